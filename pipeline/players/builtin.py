"""The players `mean` and `greedy`."""

from functools import cached_property, partial

from ..interrupts import interruptible
from ..solver.kernel.arrays import Codes, Floats, Scratch, padded
from ..solver.kernel.decide import decide_cards
from ..solver.model import Model
from .player import Solved, Strategy


def decided(model: Model, played: int, later: Floats, scratch: Scratch, first: int, last: int) -> Codes:
    """Return the best actions of some cards' slots, if the next turn's slots are worth `later`."""
    offset = model.turns[played].offset
    actions = model.no_codes(offset[last] - offset[first])
    interruptible(partial(decide_cards, model.widgets(played), later, model.menu, actions, scratch, first, last))
    return actions


def with_best_adversary(solved: Solved, played: int, first: int, last: int) -> Codes:
    """Return rows for a player to fill in. Those levels on which an adversary moves have its best actions already."""
    model, offset = solved.model, solved.model.turns[played].offset
    if not model.game.adversary:
        return model.no_codes(offset[last] - offset[first])
    return decided(model, played, solved.values(played + 1), model.scratch(), first, last)


class Perfect(Strategy):
    """The best play for the mean."""

    @cached_property
    def _scratch(self) -> Scratch:
        return self.loaded.model.scratch()

    def actions(self, played: int, first: int, last: int, visits: Floats) -> Codes:
        return decided(self.loaded.model, played, self.loaded.values(played + 1), self._scratch, first, last)


class Greedy(Perfect):
    """The most points in each turn, on average, with no thought for later turns or the upper bonus."""

    def actions(self, played: int, first: int, last: int, visits: Floats) -> Codes:
        model = self.loaded.model
        greedy = decided(model, played, padded(model.turns[played + 1].size), self._scratch, first, last)
        if model.game.adversary:
            rolls = len(model.lattice.rolls)
            greedy[:, rolls:] = with_best_adversary(self.solved, played, first, last)[:, rolls:]
        return greedy
