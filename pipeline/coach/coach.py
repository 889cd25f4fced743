"""What the tables say about the decisions of a game."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from ..game.actions import Option
from ..game.card import Card
from ..game.encoding import TIE
from ..game.match import Decision, Moment
from ..game.notation import spell_action
from ..game.situation import Situation
from ..game.state import State
from ..lookup.advice import options, valuation
from ..lookup.tables import GameTables
from ..rules.scoring import Roll

if TYPE_CHECKING:
    from ..bulk.solver import Solver

GRADES = {"best": TIE, "inaccuracy": 1.0, "mistake": 5.0, "blunder": math.inf}  # each with the most that it loses
MOST_IN_SQL = 100  # decisions; for more, loading the kernel is quicker than a lookup for each
REMEMBERED = 2048  # positions; a page replays its whole game with every move


@dataclass(frozen=True)
class Verdict:
    """How good one action was."""

    best: str  # the best action
    value: float  # of the best action
    played: float  # the value of the action played

    @property
    def loss(self) -> float:
        gap = abs(self.value - self.played)
        return gap if gap > TIE else 0.0

    @property
    def grade(self) -> str:
        return next(grade for grade, most in GRADES.items() if self.loss <= most)


class Coach:
    def __init__(self, tables: GameTables, load_solver: Callable[[], "Solver"]) -> None:
        tables.require()
        self.tables, self.rules = tables, tables.rules
        self._load_solver = load_solver
        self._remembered_options = lru_cache(REMEMBERED)(self._look_up)

    def par(self, card: Card, saved: int) -> float:
        """Return the expected final score of optimal play from a card."""
        if not card.filled:
            return self.tables.manifest.par
        return card.points + valuation(self.tables, Situation(card.state), saved).value

    def options(self, now: Moment) -> list[Option]:
        return self._remembered_options(now.card.state, now.dice, now.rerolls)

    def verdict(self, decision: Decision) -> Verdict:
        now, action = decision
        ranked = self.options(now)
        if action == now.dice:  # keeping every die only spends a reroll
            played = self.options(now._replace(rerolls=now.rerolls - 1))[0]
        else:
            name = spell_action(self.rules.game, action)
            played = next(option for option in ranked if option.action == name)
        return Verdict(ranked[0].action, ranked[0].value, played.value)

    def verdicts(self, decisions: Sequence[Decision]) -> list[Verdict]:
        if len(decisions) <= MOST_IN_SQL:
            return [self.verdict(decision) for decision in decisions]
        solver = self._load_solver()
        found = solver.judge_decisions(decisions)
        rows = zip(found.best.tolist(), found.value.tolist(), found.played.tolist(), strict=True)
        return [Verdict(solver.action_names[best], value, played) for best, value, played in rows]

    def _look_up(self, state: State, dice: Roll, rerolls: int) -> list[Option]:
        return options(self.tables, Situation(state), dice, rerolls)
