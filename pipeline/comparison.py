"""Rule sets side by side, each solved in memory and forgotten."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from .errors import InputError
from .game.rulebook import Rulebook
from .game.state import State
from .interrupts import wait_for
from .machine import check_memory, default_threads
from .results import Listing
from .rules.game import Game

BYTES_PER_STATE = 64  # its value, and its chances in the pass forward
BYTES_PER_CARD = 2_000  # its successors, and which outcomes it allows


@dataclass(frozen=True)
class Variant:
    """The final score of perfect play under one set of rules."""

    game: str
    setting: str | None  # the keys that were changed, such as upper_bonus.threshold=55
    mean: float
    sd: float
    upper_bonus_chance: float
    zero_chances: dict[str, float]  # for each box, that it ends with 0


@dataclass(frozen=True)
class Comparison(Listing[Variant]):
    """A row for each game and setting."""

    rows: list[Variant]
    warnings: list[str] | None = None  # the keys that change nothing

    def _items(self) -> list[Variant]:
        return self.rows


def compare_variants(games: Sequence[tuple[Game, str | None]], advance: Callable[[int], None]) -> Comparison:
    """Each game comes with the text of its setting. The pass forward takes one thread, so the games share the cores."""
    threads = min(default_threads(), len(games))
    for game, _ in games:
        _check_fits(game, threads)

    pool = ThreadPoolExecutor(threads)
    try:
        rows = [pool.submit(_solve, game, setting) for game, setting in games]
        for row in rows:
            wait_for(row)
            advance(1)
        return Comparison([row.result() for row in rows])
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _check_fits(game: Game, at_once: int) -> None:
    from .build.counts import count_game

    game.check_has_exact_tables("compare")
    if game.save_rerolls:
        raise InputError(f"compare does not support the saved rolls of {game.name}.")
    counts = count_game(Rulebook(game))
    needed = BYTES_PER_STATE * sum(counts.states) + BYTES_PER_CARD * sum(counts.cards)
    check_memory(f"solving {game.name} in memory", at_once * needed)


def _solve(game: Game, setting: str | None) -> Variant:
    from .solver.forward import run_forward  # numba: 0.5 s
    from .solver.model import enumerate_model
    from .solver.solve import solve_in_memory

    model = enumerate_model(Rulebook(game))
    values = solve_in_memory(model, threads=1)
    future = run_forward(model, values.__getitem__, model.place_of(State(game)), with_scores=False)
    zero_chances = {game.boxes[filling.box].name: filling.zero_chance for filling in future.boxes}
    return Variant(game.name, setting, float(values[0][0]), future.sd, future.bonus_chance, zero_chances)
