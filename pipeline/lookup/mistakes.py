"""What kind of mistake a play is. The page has its twin: tests/known/mistakes.toml holds the two together."""

from collections.abc import Collection
from typing import Literal

from ..game.actions import Action, Announcement, Keep
from ..game.moment import Moment
from ..game.rulebook import Rulebook

KINDS = {
    "wrong_face": "Chased the wrong face",
    "straight_chased": "Chased a straight",
    "straight_given_up": "Gave up a straight",
    "full_house_chased": "Chased a full house",
    "full_house_given_up": "Gave up a full house",
    "wrong_keep": "Kept too many dice, or too few",
    "stopped_early": "Stopped too soon",
    "stopped_late": "Rerolled a good roll",
    "wrong_box": "Filled the wrong box",
    "wrong_zero": "Zeroed the wrong box",
    "wrong_announcement": "Announced wrongly, or not at all",
}

Shape = Literal["straight", "full_house"]
SHAPES: tuple[Shape, ...] = ("straight", "full_house")


class Mistakes:
    """Tells the kinds apart in one game. It goes by what the boxes score, and not by their names."""

    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules
        shapes = [_box_shape(rules.by_timing[0], box) for box in range(len(rules.game.rows))]
        self._box_shapes = shapes * len(rules.game.every_column)

    def boxes_for(self, shape: Shape) -> list[int]:
        return [box for box, each in enumerate(self._box_shapes) if each == shape]

    def open_shapes(self, filled: Collection[int]) -> list[Shape]:
        return [shape for shape in SHAPES if any(box not in filled for box in self.boxes_for(shape))]

    def kind_at(self, now: Moment, played: Action, best: Action) -> str:
        scores = isinstance(played, int) and now.outcomes(self._rules)[played].points > 0
        return self.kind(self.open_shapes(now.card.filled), played, best, scores)

    def kind(self, open_shapes: Collection[Shape], played: Action, best: Action, scores: bool) -> str:
        """`scores` says whether what was played wrote any points."""
        if isinstance(played, Announcement) or isinstance(best, Announcement):
            return "wrong_announcement"
        if isinstance(played, int):
            if not isinstance(best, int):
                return "stopped_early"
            return "wrong_box" if scores else "wrong_zero"

        shape, best_shape = self._shape(open_shapes, played), self._shape(open_shapes, best)
        if shape and shape != best_shape:
            return f"{shape}_chased"
        if best_shape and shape != best_shape:
            return f"{best_shape}_given_up"
        if isinstance(best, int):
            return "stopped_late"
        are_alike = len(set(played)) == len(set(best)) == 1
        return "wrong_face" if are_alike and played[0] != best[0] else "wrong_keep"

    def _shape(self, open_shapes: Collection[Shape], action: int | Keep) -> Shape | None:
        """Return the shape that an action scores or draws to, if a box for it is open."""
        if isinstance(action, int):
            return self._box_shapes[action]
        shape = _drawn_to(action)
        return shape if shape in open_shapes else None


def _pairs_in(dice: Keep) -> int:
    return sum(dice.count(face) > 1 for face in set(dice))


def _drawn_to(kept: Keep) -> Shape | None:
    if _pairs_in(kept) > 1:
        return "full_house"
    is_a_draw = len(kept) > 2 or (len(kept) == 2 and all(1 < face < 6 for face in kept))
    return "straight" if is_a_draw and _pairs_in(kept) == 0 else None


def _box_shape(rules: Rulebook, box: int) -> Shape | None:
    """Return the shape that a box asks for, going by the rolls that score in it with no joker."""
    scoring = [ids for outcome, ids in rules.scoring.outcomes.items() if outcome.box == box and outcome.points > 0]
    rolls = [rules.rolls[roll_id] for ids in scoring for roll_id in ids if len(set(rules.rolls[roll_id])) > 1]
    if not rolls:
        return None
    if all(len(set(roll)) >= max(3, rules.game.dice - 1) for roll in rolls):
        return "straight"
    are_grouped = all(_pairs_in(roll) > 1 or len(set(roll)) == 2 for roll in rolls)
    return "full_house" if are_grouped and any(_pairs_in(roll) > 1 for roll in rolls) else None
