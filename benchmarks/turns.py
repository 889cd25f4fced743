"""How a turn ends, for any payoffs. It shares no code with the kernel."""

import numpy as np

from rollbook.solver.kernel.arrays import ON_FIRST_ROLL, ON_REROLL
from rollbook.solver.model import Model

MEAN_SETTLES_TIES = 1e-9  # the weight of a point beside a chance


class Turns:
    def __init__(self, model: Model) -> None:
        self.model, self.gain, outcomes, lattice = model, model.outcomes.gain, model.outcomes, model.lattice
        rolls, keeps = len(lattice.rolls), len(lattice.keeps)
        self.becomes = np.zeros((keeps, rolls))  # the chance that a keep becomes a roll
        self.becomes[lattice.keep, lattice.roll] = lattice.chance
        self.may_keep = (self.becomes.T > 0) & (np.arange(keeps) >= model.dice.first_choice)
        self.may_take = np.zeros((rolls, len(self.gain)), bool)
        self.may_take[outcomes.rolls, np.repeat(np.arange(len(self.gain)), np.diff(outcomes.start))] = True

    def endings(self, legal: np.ndarray, payoffs: np.ndarray) -> np.ndarray:
        """Return the chance of each legal outcome, in a turn that is played for these payoffs."""
        rerolls, choices, worths = self.model.game.rerolls, [], None
        for left in range(rerolls + 1):
            is_timely = self.model.outcomes.when[legal] & (ON_FIRST_ROLL if left == rerolls else ON_REROLL) != 0
            options = np.where(self.may_take[:, legal] & is_timely, payoffs, -1)
            if left:
                options = np.hstack([options, np.where(self.may_keep, self.becomes @ worths, -1)])
            choices.append(options.argmax(axis=1))
            worths = options.max(axis=1)
        ended, thrown = np.zeros(len(legal)), self.becomes[-1]
        for chosen in reversed(choices):
            taken = np.bincount(chosen, thrown, len(legal) + len(self.becomes))
            ended, thrown = ended + taken[: len(legal)], taken[len(legal) :] @ self.becomes
        return ended
