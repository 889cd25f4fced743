"""Single lookups from the kernel, for loops that cannot wait for SQL."""

import threading
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numba

from ..game.actions import Option, keeps_within, play_of_action
from ..game.arguments import Names, Numbers
from ..game.card import Entries
from ..game.encoding import TIE
from ..game.notation import read_roll
from ..game.situation import Given, read_situation
from ..game.state import State, check_unfinished, read_rerolls, read_saved
from ..interrupts import interruptible
from ..rules.scoring import Roll
from ..solver.kernel.arrays import Scratch
from ..solver.kernel.positions import value_position
from .solver import Solver

REMEMBERED = 4096  # states, as they were named


class _Options(NamedTuple):
    """A position's options in tie order, by the kernel's numbers for actions."""

    actions: list[int]
    worths: list[float]


class Adviser:
    """The lookups, for positions that are known to be possible. Threads may share it."""

    def __init__(self, solver: Solver) -> None:
        self._solver, self._model, self.rules = solver, solver.model, solver.tables.rules
        self._widgets = [solver.model.widgets(played) for played in range(len(solver.game.boxes))]
        self._own = threading.local()
        self._place_of = lru_cache(REMEMBERED)(solver.model.place_of)
        self._plays = lru_cache(None)(self._plays_anew)
        self._kernel = interruptible(self._load_kernel)
        if solver.held_in_memory:
            for played in range(len(solver.model.turns)):
                solver.values(played)

    def value(self, state: State, saved: int) -> float:
        played, card, slot, _ = self._place_of(state)
        turn = self._model.turns[played]
        width = turn.offset[card + 1] - turn.offset[card]
        return float(self._solver.values(played)[turn.offset[card] * turn.levels + saved * width + slot])

    def options(self, state: State, faces: Sequence[int], rerolls: int) -> list[Option]:
        actions, worths = self._listed(state, tuple(sorted(faces)), rerolls)
        names, plays = self._solver.action_names, self._plays(tuple(faces))
        side = -1 if state.game.adversary_moves(rerolls) else 1
        best = side * max(side * worth for worth in worths)
        return [
            Option(rank, names[actions[i]], plays[actions[i]], worths[i], abs(best - worths[i]))
            for rank, i in enumerate(_by_rank([side * worth for worth in worths]), 1)
        ]

    def best_action(self, state: State, roll: Roll, rerolls: int) -> str:
        actions, worths = self._listed(state, roll, rerolls)
        best = min(worths) if state.game.adversary_moves(rerolls) else max(worths)
        first = next(action for action, worth in zip(actions, worths, strict=True) if abs(best - worth) <= TIE)
        return self._solver.action_names[first]

    def _listed(self, state: State, roll: Roll, rerolls: int) -> _Options:
        scratch, (played, card, slot, _) = self._scratch(), self._place_of(state)
        later, roll_id = self._solver.values(played + 1), self.rules.roll_ids[roll]
        count = self._kernel(self._widgets[played], later, self._model.menu, card, slot, roll_id, rerolls, scratch)
        return _Options(scratch.offered[:count].tolist(), scratch.offered_worth[:count].tolist())

    def _scratch(self) -> Scratch:
        if not hasattr(self._own, "scratch"):
            self._own.scratch = self._model.scratch()
        scratch: Scratch = self._own.scratch
        return scratch

    def _load_kernel(self) -> Callable[..., int]:
        """Return the compiled code itself. Called the usual way, numba spends longer on the arguments' types."""
        example = (self._widgets[0], self._solver.values(1), self._model.menu, 0, 0, 0, 0, self._scratch())
        dispatcher: Any = value_position
        compiled: Callable[..., int] = dispatcher.compile(tuple(map(numba.typeof, example)))
        return compiled

    def _plays_anew(self, faces: tuple[int, ...]) -> dict[int, int]:
        """Return the play of each action, for dice in this order."""
        numbers = self._solver.action_numbers
        actions = [*range(len(self.rules.game.boxes)), *keeps_within(tuple(sorted(faces)), len(faces))]
        return {numbers[action]: play_of_action(action, faces) for action in actions}


class InMemory:
    """`advise` and `value` for one game, with the same answers as the book's. Get one from `Book.in_memory`."""

    def __init__(self, adviser: Adviser) -> None:
        self._adviser, self.game = adviser, adviser.rules.game.name
        self._read_state: Callable[..., State] = lru_cache(REMEMBERED)(self._read_state_anew)

    def value(
        self,
        open_boxes: Names | None = None,
        upper_total: int = 0,
        yahtzee_scored: bool = False,
        *,
        card: Entries | None = None,
        saved: int = 0,
    ) -> float:
        """Return the expected points still to come, upper bonus included, at the start of a turn."""
        state = self._state(open_boxes, upper_total, yahtzee_scored, card)
        return self._adviser.value(state, read_saved(state, saved))

    def advise(
        self,
        dice: Numbers,
        rerolls: int | None = None,
        open_boxes: Names | None = None,
        upper_total: int = 0,
        yahtzee_scored: bool = False,
        *,
        card: Entries | None = None,
    ) -> list[Option]:
        """Return every legal option, best first."""
        state = self._state(open_boxes, upper_total, yahtzee_scored, card)
        left, faces = read_rerolls(state, rerolls), read_roll(dice, state.game.dice)
        check_unfinished(state)
        return self._adviser.options(state, faces, left)

    def _state(self, open_boxes: Names | None, upper_total: int, yahtzee_scored: bool, card: Entries | None) -> State:
        given = Given(
            tuple(open_boxes) if isinstance(open_boxes, list) else open_boxes, upper_total, yahtzee_scored, card
        )
        try:
            return self._read_state(given)
        except TypeError:  # a mapping or a set cannot be looked up
            return self._read_state_anew(given)

    def _read_state_anew(self, given: Given) -> State:
        return read_situation(self._adviser.rules, given).state


def _by_rank(worths: list[float]) -> list[int]:
    """Order places as queries/ties.sql does: each rank goes to the first that ties with the best of the rest."""
    waiting = sorted(range(len(worths)), key=worths.__getitem__, reverse=True)
    ranked = []
    while waiting:
        least, tied = worths[waiting[0]] - TIE, 1
        while tied < len(waiting) and worths[waiting[tied]] >= least:
            tied += 1
        ranked.append(min(waiting[:tied]))
        waiting.remove(ranked[-1])
    return ranked
