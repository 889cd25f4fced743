"""Single lookups from the kernel, for loops that cannot wait for SQL."""

import threading
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

import numba

from ..game.arguments import Names, Numbers
from ..game.card import Entries
from ..game.moment import Moment
from ..game.notation import read_roll
from ..game.ranking import Ranking, named_actions
from ..game.situation import SituationKeywords, read_situation
from ..game.state import State, check_unfinished, read_rerolls, read_saved
from ..interrupts import interruptible
from ..solver.kernel.arrays import Scratch
from ..solver.kernel.positions import value_position
from .loaded import LoadedGame

REMEMBERED = 4096  # states, as they were named


class Adviser:
    """The lookups, for positions that are known to be possible. Threads may share it."""

    def __init__(self, loaded: LoadedGame) -> None:
        self._loaded, self._model, self.rules = loaded, loaded.model, loaded.tables.rules
        self._widgets = [loaded.model.widgets(played) for played in range(len(loaded.game.boxes))]
        self._own = threading.local()
        self._place_of = lru_cache(REMEMBERED)(loaded.model.place_of)
        self._roll_id = cache(lambda dice: self.rules.roll_ids[tuple(sorted(dice))])
        self._named_actions = named_actions(loaded.game)
        self._kernel = interruptible(self._load_kernel)
        if loaded.held_in_memory:
            for played in range(len(loaded.model.turns)):
                loaded.values(played)

    def value(self, state: State, saved: int) -> float:
        played, card, slot, _ = self._place_of(state)
        turn = self._model.turns[played]
        width = turn.offset[card + 1] - turn.offset[card]
        return float(self._loaded.values(played)[turn.offset[card] * turn.levels + saved * width + slot])

    def options(self, state: State, faces: Sequence[int], rerolls: int) -> Ranking:
        played, card, slot, _ = self._place_of(state)
        dice = tuple(faces)
        widgets, later, scratch = self._widgets[played], self._loaded.values(played + 1), self._scratch()
        count, best = self._kernel(widgets, later, self._model.menu, card, slot, self._roll_id(dice), rerolls, scratch)
        numbers, values = scratch.offered[:count].tolist(), scratch.offered_worth[:count].tolist()
        return Ranking(self._named_actions, dice, numbers, values, best)

    def options_at(self, now: Moment) -> Ranking:
        return self.options(now.card.state, now.dice, now.rerolls)

    def _scratch(self) -> Scratch:
        if not hasattr(self._own, "scratch"):
            self._own.scratch = self._model.scratch()
        scratch: Scratch = self._own.scratch
        return scratch

    def _load_kernel(self) -> Callable[..., tuple[int, float]]:
        """Return the compiled code itself. Called the usual way, numba spends longer on the arguments' types."""
        example = (self._widgets[0], self._loaded.values(1), self._model.menu, 0, 0, 0, 0, self._scratch())
        dispatcher: Any = value_position
        compiled: Callable[..., tuple[int, float]] = dispatcher.compile(tuple(map(numba.typeof, example)))
        return compiled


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
        bonus_rolls: int | None = None,
        card: Entries | None = None,
        saved: int = 0,
    ) -> float:
        """Return the expected points still to come, upper bonus included, at the start of a turn."""
        state = self._state(open_boxes, upper_total, yahtzee_scored, bonus_rolls, card)
        return self._adviser.value(state, read_saved(state, saved))

    def advise(
        self,
        dice: Numbers,
        rerolls: int | None = None,
        open_boxes: Names | None = None,
        upper_total: int = 0,
        yahtzee_scored: bool = False,
        *,
        bonus_rolls: int | None = None,
        card: Entries | None = None,
    ) -> Ranking:
        """Return every legal option, best first."""
        state = self._state(open_boxes, upper_total, yahtzee_scored, bonus_rolls, card)
        left, faces = read_rerolls(state, rerolls), read_roll(dice, state.game.dice)
        check_unfinished(state)
        return self._adviser.options(state, faces, left)

    def _state(self, open_boxes: Names | None, *others: Any) -> State:
        """The arguments are the values of `SituationKeywords`, in its order."""
        boxes = tuple(open_boxes) if isinstance(open_boxes, list) else open_boxes
        try:
            return self._read_state(boxes, *others)
        except TypeError:  # a mapping or a set cannot be looked up
            return self._read_state_anew(boxes, *others)

    def _read_state_anew(self, *values: Any) -> State:
        given: Any = dict(zip(SituationKeywords.__annotations__, values, strict=True))
        return read_situation(self._adviser.rules, given).state
