"""The whole of Maxi Yatzy, with saved rolls and without. It takes ten minutes, so it runs only by name."""

import rollbook

from .harness import ROLLBOOK, SCRATCH, built, disk, in_turn, process, row, timed

GAMES = 500_000
NO_SAVING = 'name = "maxi-no-saving"\nextends = "maxi-yatzy"\nsave_rerolls = false\n'
MIDDLE = "ones,threes,sixes,two_pairs,five_of_a_kind,full_straight,villa,tower,chance,maxi_yatzy"


def full_solve() -> None:
    data, rules = SCRATCH / "maxi", SCRATCH / "maxi-no-saving.toml"
    rules.write_text(NO_SAVING)
    for game, options in {"maxi-yatzy": ["--game", "maxi-yatzy"], "maxi-no-saving": ["--rules", rules]}.items():
        cost = process(ROLLBOOK, "build", *options, "--values-only", "--data", data)
        size = disk(data / "tables" / game, "*")
        row(f"`build` {game}", f"{cost.wall:.0f} s, {cost.memory / 1e9:.1f} GB, {size / 1e9:.2f} GB on disk")
        with rollbook.open(data) as book:
            value, scores = book.value(game), book.simulate(GAMES, seed=1, game=game)
        gap = f"{(scores.mean - value) / scores.standard_error:+.2f} standard errors"
        row(f"{GAMES:,} games of {game}", f"{scores.mean:.3f} ± {scores.standard_error:.3f}", f"value {value}", gap)

    command = [ROLLBOOK, "advise", "123366", "--game", "maxi-yatzy", "--data", data]
    with rollbook.open(data) as book:
        warm, whole, small = in_turn(
            11,
            lambda: timed(lambda: book.advise("123366", 8, "maxi-yatzy", MIDDLE, 44)),
            lambda: process(*command, "--open", MIDDLE, "--upper", 44, "--rerolls", 8),
            lambda: process(ROLLBOOK, "advise", "11666", "--data", built("--game", "yahtzee")),
        )
    row("`book.advise` maxi-yatzy, turn 11, 8 rerolls", f"{warm.wall * 1e3:.0f} ms")
    row("The same as `rollbook advise`", f"{whole.wall:.2f} s", f"for yahtzee {small.wall:.2f} s")
    row("`verify` maxi-yatzy", f"{process(ROLLBOOK, 'verify', '--game', 'maxi-yatzy', '--data', data).wall:.0f} s")
