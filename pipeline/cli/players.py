"""The commands that score players, and that compare rules."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..errors import InputError
from .options import FILE, common, data_option, format_option, games_option
from .output import Records, emit, percent, points, print_table, say, spell
from .usercode import load_player

if TYPE_CHECKING:
    from .. import Book, Comparison, Evaluation, Versus

SHOWN_POSITIONS = 5

never_option = click.option(
    "--never",
    metavar="CONDITION",
    multiple=True,
    help="A SQL condition on options that are not taken; may be repeated.",
)
always_option = click.option(
    "--always",
    metavar="CONDITION",
    multiple=True,
    help="A SQL condition on options of which one is taken whenever it is legal; may be repeated.",
)
games_count = click.option("--games", type=click.IntRange(1, 10**12), metavar="N", help="Sample so many games.")


def read_player(name: str, never: Sequence[str] = (), always: Sequence[str] = ()) -> Any:
    """Return a player as `Book` takes it."""
    from .. import Habit

    if (never or always) and name.lower() != "mean":
        flag = "--never" if never else "--always"
        raise InputError(f"{flag} gives a habit to the player mean, so it cannot go with {name}.")
    if never or always:
        return Habit(never, always)
    return load_player(name) if ":" in name and not name.lower().endswith(".toml") else name


@click.command()
@click.argument("players", metavar="[PLAYER]...", nargs=-1)
@never_option
@always_option
@click.option("--plot", type=FILE, help="Also draw the players' scores to a .png or .svg file.")
@games_count
@click.option(
    "--seed", type=int, default=0, show_default=True, help="With --games: the same seed throws the same dice."
)
@common
def evaluate(
    book: Book,
    game: str | None,
    form: str,
    players: tuple[str, ...],
    never: tuple[str, ...],
    always: tuple[str, ...],
    plot: Path | None,
    games: int | None,
    seed: int,
) -> None:
    """Score a player exactly, and show where the points are lost. Several are shown side by side.

    PLAYER is mean (the default), greedy, a guide's .toml file, or a batch function of your own as module:function.
    A habit goes to the first player, who must be mean. A game with columns is sampled, against learned play.

    \b
    Example:
      rollbook evaluate greedy
      rollbook evaluate --never "box = 'yahtzee' and points = 0"
      rollbook evaluate mean greedy --plot players.png
      rollbook evaluate mybot:choose --games 100000
    """
    first, *others = players or ["mean"]
    found = book.evaluate([read_player(first, never, always), *map(read_player, others)], games, seed, game, plot=plot)
    if others:
        emit(form, {"players": found}, lambda: _print_side_by_side(found), _records_by_player)
    else:
        emit(form, found[0], lambda: _print_evaluation(found[0]), _evaluation_records)


def _records_by_player(found: Any) -> Records:
    for each in found["players"]:
        yield from ({"player": each["player"], **record} for record in _evaluation_records(each))


def _print_side_by_side(found: list[Evaluation]) -> None:
    def mean(each: Evaluation) -> str:
        return f"{each.mean:.2f}" if each.method == "exact" else f"{each.mean:.2f} ± {each.standard_error:.2f}"

    say(f"{found[0].game}; {_what_is_expected(found[0])}.")
    rows = [
        [each.player, each.method, mean(each), f"{each.sd:.2f}", percent(each.upper_bonus_chance)] for each in found
    ]
    print_table(["player", "method", "mean", "sd", "upper bonus"], rows)
    if kinds := dict.fromkeys(kind for each in found for kind in each.loss_by_kind):
        say("\nPoints lost in a game:")
        rows = [[kind, *(f"{each.loss_by_kind.get(kind, 0):.2f}" for each in found)] for kind in kinds]
        print_table(["mistake", *(spell(each.player)[:24] for each in found)], rows)


def _what_is_expected(found: Evaluation) -> str:
    if found.yardstick:
        return f"learned play expects {found.par:.1f}; the losses are learned too, not exact"
    return f"perfect play expects {found.par:.4f}"


def _evaluation_records(found: Any) -> Records:
    """Yield a row for each figure. JSON alone has the costliest positions."""
    listed = {"distribution": dict(found["distribution"]), "loss_by_turn": dict(enumerate(found["loss_by_turn"], 1))}
    for figure, values in (found | listed).items():
        if not isinstance(values, list):
            by_name = values if isinstance(values, dict) else {None: values}
            yield from ({"figure": figure, "of": name, "value": value} for name, value in by_name.items())


def _print_evaluation(found: Evaluation) -> None:
    if found.method == "exact":
        say(f"{found.game}, {spell(found.player)}; exact")
        say(f"Mean {found.mean:.4f}, standard deviation {found.sd:.4f}", bold=True)
    else:
        say(f"{found.game}, {spell(found.player)}; a sample of {found.games:,}; seed {found.seed}")
        say(f"Mean {found.mean:.2f} ± {found.standard_error:.2f}, standard deviation {found.sd:.2f}", bold=True)
        say(f"With most of the luck left out, the mean is {found.estimate:.2f} ± {found.estimate_standard_error:.2f}.")
    keeping, scoring = found.keeping_loss, found.scoring_loss
    if found.upper_bonus_chance:
        counted = "columns" if found.yardstick else "games"
        say(f"It earns the upper bonus in {percent(found.upper_bonus_chance)} of {counted}.")
    say(f"{_what_is_expected(found).capitalize()}.")
    lost, in_keeps, in_boxes = (points(each, found.yardstick, 4) for each in (keeping + scoring, keeping, scoring))
    say(f"Points lost in a game: {lost}, of which {in_keeps} in keeps and {in_boxes} in boxes.")
    if max(found.loss_by_turn) < 1e-9:
        return

    say()
    print_table(["turn", "lost"], ([turn, f"{loss:.2f}"] for turn, loss in enumerate(found.loss_by_turn, 1)))
    say()
    print_table(["mistake", "lost"], ([kind, f"{loss:.2f}"] for kind, loss in found.loss_by_kind.items()))
    if found.loss_by_box:
        say()
        print_table(["box", "below perfect play"], ([box, f"{loss:.2f}"] for box, loss in found.loss_by_box.items()))
    if found.costliest:
        say("\nThe costliest positions, by how often they come up and what they lose:")
    for each in (found.costliest or [])[:SHOWN_POSITIONS]:
        card = "empty card" if each.turn == 1 else f"open {spell(each.open_boxes)}; upper total {each.upper_total}"
        say(f"  Turn {each.turn}, {card}; dice {spell(each.dice)}; rerolls {each.rerolls}")
        say(f"    {each.action} loses {each.loss:.2f} in {percent(each.probability)} of games; best is {each.best}.")


@click.command()
@click.argument("a")
@click.argument("b", required=False)
@never_option
@always_option
@click.option("--best-of", type=int, default=1, help="Also give the chance of winning a match of so many games.")
@games_count
@click.option("--seed", type=int, help="For a sample. Default: a random one, which is shown.")
@common
def versus(
    book: Book,
    game: str | None,
    form: str,
    a: str,
    b: str | None,
    never: tuple[str, ...],
    always: tuple[str, ...],
    best_of: int,
    games: int | None,
    seed: int | None,
) -> None:
    """Show how often player A beats player B.

    A player is one that evaluate takes, or win, who plays to win. It is exact unless one of them is win, or --games is
    given. With --never or --always, A is the player who has that habit, and only B need be named.

    \b
    Example:
      rollbook versus mean greedy --best-of 7
      rollbook versus --never "kept = []" mean
      rollbook versus win mean --games 100000
    """
    if b is None and not never + always:
        raise InputError("name two players, such as: rollbook versus mean greedy")
    first, second = ("mean", a) if b is None else (a, b)
    found = book.versus(read_player(first, never, always), read_player(second), game, best_of, games=games, seed=seed)
    emit(form, found, lambda: _print_versus(found), lambda document: [document])


def _print_versus(found: Versus) -> None:
    how = "exact" if found.games is None else f"a sample of {found.games:,}, in both seatings; seed {found.seed}"
    error = "" if found.standard_error is None else f" ± {100 * found.standard_error:.2f}"
    say(f"{found.game}, {spell(found.a)} against {spell(found.b)}; {how}")
    say(f"Wins {percent(found.wins)}{error}, ties {percent(found.ties)}, loses {percent(found.losses)}", bold=True)
    if found.best_of > 1 and found.wins + found.losses > 0:
        share = percent(found.match) if found.games is None else f"roughly {found.match:.0%}"
        say(f"Wins {share} of matches for the best of {found.best_of}, with ties replayed.")
    if found.yardstick:
        say("In this game the best play is learned, not perfect.")
    if found.by_estimate:
        say("The player win goes by the estimated chance of winning, and solves no endgames.")


@click.command()
@games_option("A game to solve; may be repeated. Default: yahtzee, unless --rules is given.")
@click.option("--rules", type=FILE, multiple=True, help="A rules file of your own; may be repeated.")
@click.option(
    "--set",
    metavar="KEY=VALUES",
    multiple=True,
    help="A key of the rules file, with a range such as 55..70 or a list such as 25,30. May be repeated.",
)
@click.option("--plot", type=FILE, help="Also draw the means and standard deviations to a .png or .svg file.")
@data_option
@format_option
def compare(
    games: tuple[str, ...],
    data: Path | None,
    form: str,
    rules: tuple[Path, ...],
    set: tuple[str, ...],
    plot: Path | None,
) -> None:
    """Show what a change of rules does to the scores of perfect play. It needs no tables, and stores none.

    \b
    Example:
      rollbook compare --game yahtzee --game yatzy
      rollbook compare --set upper_bonus.threshold=55..70 --plot thresholds.png
    """
    from .. import compare as compare_rules  # see open_book

    found = compare_rules(games, data, rules=rules, set=set, plot=plot)
    emit(form, found, lambda: _print_comparison(found), _variant_records)


def _variant_records(found: Any) -> Records:
    boxes = dict.fromkeys(box for row in found["rows"] for box in row["zero_chances"])
    for row in found["rows"]:
        zero_chances = row.pop("zero_chances")
        yield row | {f"zero_{box}": zero_chances.get(box) for box in boxes}


def _print_comparison(found: Comparison) -> None:
    boxes = dict.fromkeys(box for row in found for box in row.zero_chances)
    has_settings, rows = found[0].setting is not None, []
    for row in found:
        zeros = [f"{row.zero_chances[box]:.0%}" if box in row.zero_chances else "" for box in boxes]
        figures = [f"{row.mean:.2f}", f"{row.sd:.2f}", f"{row.upper_bonus_chance:.1%}", *zeros]
        rows.append([row.game, *[row.setting] * has_settings, *figures])
    print_table(["game", *["setting"] * has_settings, "mean", "sd", "bonus", *boxes], rows)
    say("Under bonus is the chance of the upper bonus, and under each box the chance that it ends with 0.")
