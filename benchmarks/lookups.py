"""One position at a time."""

import sys
from pathlib import Path
from timeit import timeit

import rollbook

from .harness import (
    BASELINE,
    ROLLBOOK,
    Cost,
    agree,
    built,
    built_by_release,
    called_apart,
    in_turn,
    installed,
    peer,
    process,
    row,
    timed,
)

OPENING = "dice 1 1 6 6 6 | rolls 2 | upper 0 | filled -"


def _in_memory(book, solver) -> None:
    quick, dice = book.in_memory("yahtzee"), [1, 1, 6, 6, 6]
    agree("the opening in memory", abs(quick.advise(dice)[0].value - book.advise(dice)[0].value))

    def thousand(lookup):
        """The seconds that a thousand lookups take are the milliseconds of one."""
        return lambda: timed(lambda: timeit(lookup, number=1000))

    best, every, theirs = in_turn(
        101,
        thousand(lambda: quick.advise(dice)[0]),
        thousand(lambda: list(quick.advise(dice))),
        thousand(lambda: solver.option_values(OPENING)),
    )
    for what, mine in {"the best option": best, "every option": every}.items():
        row(
            f"`in_memory().advise`, reading {what}",
            f"{mine.wall:.3f} ms",
            f"peer {theirs.wall:.3f} ms",
            f"{mine.wall / theirs.wall:.2f}x the time",
        )


def single_lookups() -> None:
    data, solver = built("--game", "yahtzee"), peer("yahtzee")
    with rollbook.open(data) as book:
        best = max(value for _, value in solver.option_values(OPENING))
        agree("the opening 11666", abs(book.advise("11666")[0].value - best))
        mine, theirs = in_turn(
            200, lambda: timed(lambda: book.advise("11666")), lambda: timed(lambda: solver.option_values(OPENING))
        )
        row(
            "`book.advise`, warm",
            f"{mine.wall * 1e3:.1f} ms",
            f"peer {theirs.wall * 1e3:.3f} ms",
            f"{mine.wall / theirs.wall:.0f}x the time",
        )
        _in_memory(book, solver)
        query = "from strategy where game = 'yahtzee' and state_id = 300000"
        (state,) = in_turn(30, lambda: timed(lambda: book.sql(query)))
        row("One state of `strategy`", f"{state.wall * 1e3:.0f} ms")
    mine, imports = in_turn(
        21,
        lambda: process(ROLLBOOK, "advise", "11666", "--data", data),
        lambda: process(sys.executable, "-c", "import duckdb, sqlalchemy, click"),
    )
    row(
        "`rollbook advise`, whole process",
        f"{mine.wall:.3f} s",
        f"importing duckdb, sqlalchemy and click {imports.wall:.3f} s",
        f"{mine.wall / imports.wall:.2f}x the time",
    )


def beside_the_release() -> None:
    _compare_advice("`book.advise`", {}, tolerance=1e-9)
    _compare_advice("`book.advise` by the estimate, from empty cards", {"card": "", "against": ""}, tolerance=1e-5)


def _compare_advice(work: str, question: dict[str, str], tolerance: float) -> None:
    options = "--game", "yahtzee", "--max-target", "500"
    ours, theirs, values = built(*options), built_by_release(*options), []

    def ask(folder: Path, release: Path | None = None) -> Cost:
        value, cost = called_apart(timed_advice, str(folder), question, release=release)
        values.append(value)
        return Cost(*cost)

    now, before = in_turn(5, lambda: ask(ours), lambda: ask(theirs, installed(BASELINE)))
    agree(work, max(values) - min(values), tolerance)
    beside = f"{BASELINE} {before.wall * 1e3:.1f} ms"
    row(work, f"{now.wall * 1e3:.1f} ms", beside, f"{now.wall / before.wall:.2f}x the time")


def timed_advice(folder: str, question: dict[str, str]) -> tuple[float, Cost]:
    """Return the best option's value, and what it costs to ask."""
    with rollbook.open(folder) as book:
        value = book.advise("11666", **question)[0].value
        (cost,) = in_turn(30, lambda: timed(lambda: book.advise("11666", **question)))
    return value, cost


def a_policy() -> None:
    def never_break_a_full_house(game):
        now = game.position
        is_full_house = sorted(map(now.dice.count, set(now.dice))) == [2, 3]
        return "score full_house" if is_full_house and "full_house" in now.open_boxes else game.best_action

    with rollbook.open(built("--game", "yahtzee")) as book:
        cost = timed(lambda: book.evaluate(never_break_a_full_house, games=10_000, seed=1))
    row("`evaluate` 10,000 games of a policy that asks for `best_action`", f"{cost.wall:.0f} s")
