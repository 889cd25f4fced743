"""A guide as a player."""

import numpy as np

from ..in_memory.loaded import LoadedGame
from ..players.builtin import with_best_adversary
from ..players.player import Strategy
from ..solver.kernel.arrays import Codes, Floats
from .guide import Guide
from .judge import Judge


class GuidePlayer(Strategy):
    def __init__(self, name: str, loaded: LoadedGame, guide: Guide) -> None:
        super().__init__(name, loaded)
        self._guide, self._judge = guide, Judge(loaded.model, [line.pattern for line in guide.lines])

    def actions(self, played: int, first: int, last: int, visits: Floats) -> Codes:
        model = self.loaded.model
        rolls = np.arange(len(model.lattice.rolls))
        codes = model.codes_of(rolls, self._judge.turns(self._guide, played, first, last).actions)
        widths = np.diff(model.turns[played].offset[first : last + 1])
        own = np.repeat(codes.astype(np.uint8).reshape(len(codes), -1), widths, axis=0)
        if model.game.adversary:
            own[:, len(rolls) :] = with_best_adversary(self.solved, played, first, last)[:, len(rolls) :]
        return own
