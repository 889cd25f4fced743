"""A habit as a player: the game is solved again with the habit's options barred."""

from functools import cached_property, partial

import numpy as np

from ..build.report import Report
from ..in_memory.loaded import LoadedGame
from ..interrupts import interruptible
from ..solver.kernel.arrays import Codes, Floats, Scratch, padded, vectors
from ..solver.kernel.habit import Allowed, Bars, solve_barred_cards
from ..solver.solve import final_values
from ..solver.workers import Workers
from .habit_sql import Conditions, columns_named, unknown_boxes
from .player import SLOTS_AT_ONCE, Solved, Strategy, as_players_see_it
from .users_own import Habit


class HabitPlayer(Strategy):
    """An adversary, if the game has one, adapts to the habit too."""

    def __init__(self, name: str, loaded: LoadedGame, habit: Habit, report: Report) -> None:
        super().__init__(name, loaded)
        self._sees_yahtzee = "yahtzee_scored" in columns_named(habit.never + habit.always)
        model = self.solved.model
        conditions = Conditions(loaded.tables.reader, model, habit)

        self._bars: dict[int, Bars] = {}
        self._values = {len(model.game.boxes): final_values(model)}
        slots = sum(turn.size for turn in model.turns[:-1])
        with report.stage(loaded.game.name, "habit", slots) as advance, Workers(model.scratch) as workers:
            for played, turn in reversed(list(enumerate(model.turns[:-1]))):
                self._bars[played], self._values[played] = conditions.bars(played), padded(turn.size)
                workers.run(partial(self._solve_values, played), turn.offset, SLOTS_AT_ONCE, advance)
        boxes = ", ".join(box.name for box in loaded.game.boxes)
        self.warnings += [
            f"the condition {each!r} names {word!r}, but the boxes are {boxes}."
            for each in habit.never + habit.always
            for word in unknown_boxes(loaded.game, each)
        ]
        self.warnings += [
            f"the condition {each!r} is true of no option, so it changes nothing." for each in conditions.never_true
        ]

    @cached_property
    def solved(self) -> Solved:
        game = self.loaded.game
        if self._sees_yahtzee and not game.remembers_yahtzee:
            return as_players_see_it(game, slot_for_every_state=False)
        return Solved(self.loaded.model, self.loaded.values)

    def actions(self, played: int, first: int, last: int, visits: Floats) -> Codes:
        """They are worked out again, since keeping them all from the solve would take hundreds of megabytes."""
        return interruptible(partial(self._solve, played, self.solved.model.scratch(), first, last))

    def _solve_values(self, played: int, scratch: Scratch, first: int, last: int) -> None:
        self._solve(played, scratch, first, last)

    def _solve(self, played: int, scratch: Scratch, first: int, last: int) -> Codes:
        model = self.solved.model
        offset, menu = model.turns[played].offset, model.menu
        actions = model.no_codes(offset[last] - offset[first])
        most_options = (model.game.most_rerolls + 1) * (len(menu.outcome) + len(menu.keep))
        allowed = Allowed(
            start=np.zeros(actions.shape[1] + 1, np.int64),
            option=np.zeros(most_options, np.uint16),
            code=np.zeros(most_options),
            bit=np.zeros(most_options, np.int64),
            worth=vectors(len(model.outcomes.box) + len(model.lattice.keeps)),
        )
        turn = model.widgets(played), self._values[played + 1], menu, self._bars[played]
        solve_barred_cards(*turn, self._values[played], actions, allowed, scratch, first, last)
        return actions
