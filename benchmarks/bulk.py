"""A million positions from real play, and simulation."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

import rollbook

from .harness import (
    ROLLBOOK,
    SCRATCH,
    agree,
    both_releases,
    built,
    in_turn,
    peer,
    process,
    row,
    row_beside_release,
    timed,
)

POSITIONS = 1_000_000
GAMES = 20_000


def million_positions() -> None:
    data, solver, path = built("--game", "yahtzee"), peer("yahtzee"), SCRATCH / "played.parquet"
    process(ROLLBOOK, "simulate", "--games", 27_500, "--seed", 1, "--output", path, "--data", data)
    positions = pq.read_table(path).slice(0, POSITIONS)
    with rollbook.open(data) as book:
        arrays = _peer_arrays(positions, book.sql("select boxes from games")[0][0].as_py())
        earned = 35 * (arrays["upper"] == 63)  # the peer counts the bonus when it is earned
        ours = np.sort(book.option_values(positions.slice(0, 50_000)), axis=1)
        theirs = np.sort(solver.option_values_batch(**{k: v[:50_000] for k, v in arrays.items()})[1], axis=1)
        gaps = np.nan_to_num(ours[:, : theirs.shape[1]] - earned[:50_000, None]) - np.nan_to_num(theirs)
        agree("the option values", np.abs(gaps).max())
        agree(
            "the best actions",
            pc.sum(pc.not_equal(book.best_actions(positions)["action"], positions["action"])).as_py(),
        )
        works = {
            "`best_actions`": lambda: book.best_actions(positions),
            "`option_values`": lambda: book.option_values(positions),
            "`option_values`, float32": lambda: book.option_values(positions, dtype="float32"),
            "`grade`": lambda: book.grade(positions),
        }
        batch, *costs = in_turn(
            3,
            *(
                lambda work=work: timed(work)
                for work in [lambda: solver.option_values_batch(**arrays), *works.values()]
            ),
        )
    for work, cost in zip(works, costs, strict=True):
        ratio = f"{batch.wall / cost.wall:.1f}x the rate"
        row(f"{work}, {len(positions):,} positions", f"{cost.wall:.2f} s", f"peer {batch.wall:.1f} s", ratio)


def _peer_arrays(positions, boxes):
    lists = positions["open_boxes"].combine_chunks()
    bits = 1 << pc.index_in(lists.flatten(), pa.array(boxes)).to_numpy()
    return {
        "filled": (2 ** len(boxes) - 1 - np.bincount(pc.list_parent_indices(lists), bits)).astype(np.uint32),
        "upper": np.array(positions["upper_total"], np.uint16),
        "armed": np.array(positions["yahtzee_scored"]),
        "dice": np.array(pc.list_flatten(positions["dice"]), np.uint8).reshape(-1, 5),
        "rolls_left": np.array(positions["rerolls"], np.uint8),
    }


def simulation() -> None:
    data, solver = built("--game", "yahtzee"), peer("yahtzee")

    def ours(games, *options):
        return process(ROLLBOOK, "simulate", "--games", games, "--seed", 1, "--data", data, *options)

    mine, theirs = in_turn(3, lambda: ours(GAMES), lambda: timed(lambda: solver.simulate(GAMES, seed=1)))
    ratio = f"{theirs.wall / mine.wall:.1f}x faster"
    row(
        f"`simulate` {GAMES:,} games, whole process",
        f"{mine.wall:.2f} s",
        f"peer's call alone {theirs.wall:.1f} s",
        ratio,
    )
    now, before, mine, theirs = both_releases(3, "simulate", "--games", 1_000_000, "--seed", 1)
    agree("the games of a seed", max(abs(mine[figure] - theirs[figure]) for figure in ("mean", "standard_error")))
    row_beside_release("`simulate` 1,000,000 games", now, before)
    cost = ours(1_000_000, "--output", SCRATCH / "games.parquet")
    row("The same, with every decision written to Parquet", f"{cost.wall:.1f} s, {cost.memory / 1e6:.0f} MB")


def reviews() -> None:
    data, played, log = built("--game", "yahtzee"), SCRATCH / "log.parquet", SCRATCH / "log.csv"
    process(ROLLBOOK, "simulate", "--games", 10_000, "--seed", 1, "--output", played, "--data", data)
    query = f"select id, array_to_string(dice, ' ') as dice, action from '{played}'"
    process(ROLLBOOK, "sql", query, "--output", log, "--data", data)
    now, before, ours, theirs = both_releases(3, "review", log)
    pairs = zip(ours["games"], theirs["games"], strict=True)
    agree("the reviews", max(abs(one[figure] - other[figure]) for one, other in pairs for figure in ("final", "luck")))
    row_beside_release("`review` 10,000 games, as JSON", now, before)
