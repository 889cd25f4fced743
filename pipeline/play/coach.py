"""What the tables say about the decisions of a game."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..lookup.actions import action_text
from ..lookup.advice import Option, advise
from ..lookup.state import State
from ..rules.scoring import Roll
from ..store.encoding import TIE
from ..store.reader import Reader
from .progress import Decision, Match, Moment, Rulebook, seeded_throw

GRADES = {"best": TIE, "inaccuracy": 1.0, "mistake": 5.0, "blunder": float("inf")}  # each with the most that it loses
MOST_IN_SQL = 100  # decisions; for more, loading the kernel is quicker than a lookup for each


class Verdict(NamedTuple):
    best: str
    value: float  # of the best option
    played: float  # the value of the action played

    @property
    def loss(self) -> float:
        gap = abs(self.value - self.played)
        return gap if gap > TIE else 0.0

    @property
    def grade(self) -> str:
        return next(grade for grade, most in GRADES.items() if self.loss <= most)


class Coach:
    def __init__(self, reader: Reader, game: str) -> None:
        self.reader, self.rules = reader, reader.remembered(Rulebook, game)
        self.par = reader.manifest(game).value or 0.0
        self._advise = lru_cache(2048)(self._look_up)  # a page replays its whole game with every move

    def options(self, now: Moment) -> list[Option]:
        return self._advise(
            tuple(now.card.open_boxes), now.card.upper_total, now.card.yahtzee_scored, now.dice, now.rerolls
        )

    def _look_up(self, open_boxes: tuple[str, ...], total: int, scored: bool, dice: Roll, rerolls: int) -> list[Option]:
        return advise(self.reader, State(self.rules.game, list(open_boxes), total, scored), dice, rerolls)

    def verdict(self, decision: Decision) -> Verdict:
        now, action = decision
        options = self.options(now)
        if action == now.dice:  # keeping every die only spends a reroll
            played = self.options(now._replace(rerolls=now.rerolls - 1))[0]
        else:
            played = next(option for option in options if option.action == action_text(self.rules.game, action))
        return Verdict(options[0].action, options[0].value, played.value)

    def verdicts(self, decisions: Sequence[Decision]) -> list[Verdict]:
        if len(decisions) <= MOST_IN_SQL:
            return [self.verdict(decision) for decision in decisions]
        from ..bulk.evaluate import judge_decisions
        from ..bulk.solver import Solver

        solver = Solver.of(self.reader, self.rules.game.name)
        found = judge_decisions(solver, self.rules, decisions)
        rows = zip(*(column.tolist() for column in found), strict=True)
        return [Verdict(solver.names[best], *values) for best, *values in rows]

    def advance(self, match: Match, seed: int | None) -> list[Decision]:
        """Throw the seeded dice, if any, and move for the adversary until the player is needed. Return its moves."""
        start = len(match.history)
        while True:
            if seed is not None:
                seeded_throw(match, seed)
            if not (match.now.dice and match.adversary_moves):
                return match.history[start:]
            match.act(self.options(match.now)[0].action)
