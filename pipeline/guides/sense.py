"""A guide must not break up four or five alike while the card has a use for them.

That comes up so seldom that it hardly changes the mean, and a search would let it pass. A beginner who saw it would
trust no other line.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from ..rules.card_bits import YAHTZEE_SCORED, box_bit, box_bits
from ..rules.scoring import FACES, Roll, main_face
from .conditions import BonusRoll, Truths
from .guide import Guide, Line
from .judge import Judge
from .patterns import Alike, Pattern, Score

MANY_ALIKE = 4


class Sense:
    """Its truths are by card, by the rerolls left, and by each roll that has many alike."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._game = judge.model.game
        self._cards = judge.moments.card_id[:, 0]
        self._rolls = [roll for roll in judge.model.lattice.rolls if roll.count(main_face(roll)) >= MANY_ALIKE]
        self._are_of_use = self._by_card_and_roll([self._has_a_use(roll) for roll in self._rolls])
        self._effects = cache(self._find_effects)

    def is_sensible(self, guide: Guide) -> bool:
        """A line that may stop the turn is passed over, as if it did not apply."""
        waiting = self._are_of_use & (self._judge.moments.left > 0)[:, None]
        for line in guide.lines:
            if not isinstance(line.pattern, Score):
                is_there, breaks_up = self._effects(line.pattern)
                applies = waiting & is_there & self._judge.holds(line)[:, :, None]
                if (applies & breaks_up).any():
                    return False
                waiting &= ~applies
        rerolls_all = waiting & ~self._judge.truths(BonusRoll())[:, :, None]
        return not rerolls_all.any()

    def mendings(self, guide: Guide, most_lines: int) -> Iterator[Guide]:
        """Yield the sensible guides that have a line which keeps alike dice, if need be in place of another."""
        shorter = [guide.without(place) for place in range(len(guide.lines))]
        for rest in shorter + [guide] * (len(guide.lines) < most_lines):
            for least in range(1, MANY_ALIKE + 1):
                trials = (rest.inserting(place, Line(Alike(least))) for place in range(len(rest.lines) + 1))
                yield from filter(self.is_sensible, trials)

    def _has_a_use(self, roll: Roll) -> Truths:
        """That is an open box for their face or for many alike, or the bonus for an extra Yahtzee."""
        boxes = box_bits(
            index
            for index, box in enumerate(self._game.boxes)
            if box.face == main_face(roll) or max(box.groups, default=0) >= MANY_ALIKE
        )
        earns_a_bonus = (self._cards & YAHTZEE_SCORED != 0) & (self._game.extra_bonus > 0)
        return np.asarray((self._cards & boxes != boxes) | earns_a_bonus)

    def _find_effects(self, pattern: Pattern) -> tuple[Truths, Truths]:
        """Say where a pattern is there, and where it would then reroll one of the alike dice."""
        upper_boxes = {box.face: box_bit(index) for index, box in enumerate(self._game.boxes) if box.face}
        filled_sets, set_of_card = np.unique(self._cards & sum(upper_boxes.values()), return_inverse=True)
        is_there, breaks_up = np.zeros((2, len(filled_sets), 1, len(self._rolls)), bool)
        for row, filled in enumerate(filled_sets.tolist()):
            open_faces = tuple(face for face in FACES if upper_boxes.get(face, 0) & ~filled)
            for place, roll in enumerate(self._rolls):
                if (keep := pattern.keep(roll, open_faces)) is not None:
                    is_there[row, 0, place] = True
                    breaks_up[row, 0, place] = keep.count(main_face(roll)) < roll.count(main_face(roll))
        return is_there[set_of_card], breaks_up[set_of_card]

    def _by_card_and_roll(self, by_roll: list[Truths]) -> Truths:
        return np.array(by_roll, bool).reshape(len(self._rolls), len(self._cards)).T[:, None, :]
