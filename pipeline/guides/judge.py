"""What a guide is worth, and what a further line would add to it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..solver.kernel.arrays import Floats, Ints
from ..solver.kernel.guide import (
    NONE,
    Patterns,
    Plan,
    Sheet,
    describe_cards,
    value_turn,
    visit_turn,
    weigh_patterns,
)
from ..solver.model import Model
from ..solver.solve import final_values
from .conditions import BonusRoll, Condition, Moments, Truths
from .guide import Guide, Line
from .patterns import Alike, Pattern, Score


class Turns(NamedTuple):
    """What some cards do in their turn, as [card, left, roll]."""

    actions: Ints
    lines: Ints  # the line that is followed; the number of lines if none applies
    chances: Floats  # of meeting the position, for a player who has that card


class Judge:
    """It judges guides that are made of some patterns. Threads may share it."""

    def __init__(self, model: Model, patterns: Sequence[Pattern]) -> None:
        self.model, self._numbers = model, {pattern: number for number, pattern in enumerate(patterns)}
        self._patterns = _as_arrays(model, patterns)
        self._points = np.array([outcome.points for outcome in model.scoring.outcomes], np.int32)
        self._offered = np.zeros((len(self._points), len(model.lattice.rolls)), np.int32)
        for outcome, rolls in enumerate(model.scoring.outcomes.values()):
            self._offered[outcome, rolls] = 1

        card_ids = np.concatenate([turn.cards for turn in model.turns[:-1]])[:, None]
        self.first_card = np.cumsum([0, *(len(turn.cards) for turn in model.turns[:-1])])
        self.moments = Moments(model.game, card_ids, np.arange(model.game.most_rerolls + 1), model.rerolls_on(card_ids))
        self.truths = cache(self._truths)

    def values(self, guide: Guide) -> list[Floats]:
        """Return the points that a guide can expect from each slot of each turn. The very first is its exact mean."""
        values, sheet = [final_values(self.model)], self._sheet()
        for played, plan in reversed(list(enumerate(self._plans(guide)))):
            values.insert(0, np.zeros(self.model.turns[played].size))
            value_turn(self.model.widgets(played), self.model.menu, plan, sheet, values[1], values[0])
        return values

    def mean(self, guide: Guide) -> float:
        return float(self.values(guide)[0][0])

    def visits(self, guide: Guide, values: list[Floats], rare: float) -> tuple[float, list[Floats]]:
        """Return a guide's mean, and the chance of each slot of each turn.

        To save time, the cards that have a chance of `rare` or less are taken to be worth `values`: a similar guide's.
        """
        mean, visits, sheet = 0.0, [np.ones(1)], self._sheet()
        for played, plan in enumerate(self._plans(guide)):
            visits.append(np.zeros(self.model.turns[played + 1].size))
            widgets, (now, then) = self.model.widgets(played), visits[-2:]
            mean += visit_turn(widgets, self.model.menu, plan, sheet, now, then, values[played], rare)
        return mean + float((visits[-1] * values[-1]).sum()), visits

    def gains(self, guide: Guide, cards: Ints, visits: list[Floats], values: list[Floats]) -> NDArray[np.float32]:
        """Return [card, left - 1, place, pattern]: what a turn would gain by one more line, put before that place.

        `cards` ascend, and count through all the turns. The guide is followed after that turn.
        """
        model, sheet = self.model, self._sheet()
        gains = np.zeros((len(cards), model.game.most_rerolls, len(guide.lines) + 1, len(self._numbers)), np.float32)
        edges = np.searchsorted(cards, self.first_card)
        for played, plan in enumerate(self._plans(guide)):
            rows = slice(edges[played], edges[played + 1])
            own_cards, turn = cards[rows] - self.first_card[played], (model.widgets(played), model.menu, plan, sheet)
            weigh_patterns(*turn, own_cards, visits[played], values[played + 1], gains[rows])
        for place in reversed(range(len(guide.lines))):  # a line takes over from all those after it
            gains[:, :, place] += gains[:, :, place + 1]
        return gains

    def turns(self, guide: Guide, played: int, first: int, last: int) -> Turns:
        model = self.model
        shape = last - first, model.game.most_rerolls + 1, len(model.lattice.rolls)
        found = Turns(np.zeros(shape, np.int64), np.zeros(shape, np.int64), np.zeros(shape))
        describe_cards(model.widgets(played), model.menu, self._plans(guide)[played], self._sheet(), first, *found)
        action_by_option = np.concatenate(
            [model.outcomes.box, np.arange(len(model.lattice.keeps)) + model.dice.keeps_from]
        )
        return found._replace(actions=action_by_option[found.actions])

    def card_chances(self, visits: list[Floats]) -> Floats:
        """Return the chance of each unfinished card, through all the turns."""
        turns = zip(self.model.turns[:-1], visits, strict=False)
        return np.concatenate([np.add.reduceat(chances, turn.offset[:-1]) for turn, chances in turns])

    def _truths(self, condition: Condition) -> Truths:
        return np.broadcast_to(condition.holds(self.moments), (len(self.moments.card_id), len(self.moments.left)))

    def holds(self, line: Line) -> Truths:
        """Say for each card and count of rerolls left whether a line's conditions are met."""
        holds = (self.moments.left > 0) & (self.truths(BonusRoll()) == (BonusRoll() in line.conditions))
        for condition in line.conditions:
            holds &= self.truths(condition)
        return np.asarray(holds)

    def _plans(self, guide: Guide) -> list[Plan]:
        ratings = [guide.numbers[each.box].rating(each.points) for each in self.model.scoring.outcomes]
        preference = np.argsort(np.negative(ratings), kind="stable")[::-1].astype(
            np.int32
        )  # ties go by the card's order
        patterns = np.array([self._numbers[line.pattern] for line in guide.lines], np.int64)
        holds = np.zeros((len(self.moments.card_id), len(self.moments.left), len(guide.lines)), bool)
        for place, line in enumerate(guide.lines):
            holds[:, :, place] = self.holds(line)
        by_turn = np.split(holds, self.first_card[1:-1])
        return [Plan(self._patterns, patterns, each, preference, self._points, self._offered) for each in by_turn]

    def _sheet(self) -> Sheet:
        model = self.model
        levels, rolls, keeps = model.game.most_rerolls + 1, len(model.lattice.rolls), len(model.lattice.keeps)
        best, most_points, option, line = np.zeros((4, levels, rolls), np.int32)
        return Sheet(
            legal=np.zeros(len(self._points), np.int64),
            best=best,
            most_points=most_points,
            option=option,
            line=line,
            chance=np.zeros((levels, keeps)),
            ended=np.zeros(len(self._points)),
            worth=np.zeros((levels, len(self._points) + keeps)),
            taken=np.zeros(rolls, np.int32),
        )


def _as_arrays(model: Model, patterns: Sequence[Pattern]) -> Patterns:
    game, lattice = model.game, model.lattice
    keep_ids = {keep: number for number, keep in enumerate(lattice.keeps)}
    faces = [box.face for box in game.boxes if box.face]
    keeps = np.empty((len(model.upper_sets), len(patterns), len(lattice.rolls)), np.int32)
    for number, pattern in enumerate(patterns):
        sees_the_card = isinstance(pattern, Alike) and (pattern.open_only or pattern.open_first)
        for upper_set in range(len(keeps) if sees_the_card else 1):
            open_faces = tuple(face for bit, face in enumerate(faces) if not upper_set >> bit & 1)
            found = (pattern.keep(roll, open_faces) for roll in lattice.rolls)
            keeps[upper_set:, number] = [NONE if keep is None else keep_ids[keep] for keep in found]
        if isinstance(pattern, Score):
            keeps[:, number, ~_could_score(model, pattern)] = NONE  # which spares the kernel a search

    scores = [pattern if isinstance(pattern, Score) else Score(0) for pattern in patterns]
    boxes = [NONE if score.box is None else score.box for score in scores]
    return Patterns(keeps, np.array([score.least for score in scores], np.int64), np.array(boxes, np.int64))


def _could_score(model: Model, pattern: Score) -> Truths:
    """Say for each roll whether some card lets it score enough."""
    could = np.zeros(len(model.lattice.rolls), bool)
    for outcome, rolls in model.scoring.outcomes.items():
        could[rolls] |= outcome.points >= pattern.least and pattern.box in (None, outcome.box)
    return could
