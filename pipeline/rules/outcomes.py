"""Every way to end a turn, with the cards on which it is legal.

This is the only place that knows what jokers, extra bonuses and forced order mean. The kernel, the SQL
and a game in progress all just test an outcome's condition against the card.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .conditions import ALWAYS, ONE_TURN, YAHTZEE_SCORED, Condition, box_bit, box_bits
from .game import Game
from .scoring import Roll, joker_points, main_face, points


class Outcome(NamedTuple):
    """Filling one box with given points. It is legal on a card that has all of `needs` and none of `bars`."""

    box: int
    points: int
    extra: int  # the extra Yahtzee bonus that comes with it
    upper: int  # what it adds to the upper total
    step: int  # what it adds to the card's number
    needs: int
    bars: int

    @property
    def gain(self) -> int:
        return self.points + self.extra

    @property
    def condition(self) -> Condition:
        return Condition(self.needs, self.bars)


class Scoring(NamedTuple):
    """What every roll of a game can score. A roll is known by its place in the list that was scored."""

    scores: list[list[int]]  # [roll][box], without a joker
    outcomes: dict[Outcome, list[int]]  # in card order, each with the rolls that can take it
    special: list[int]  # the rolls that follow the rules for an extra Yahtzee


class _Way(NamedTuple):
    """What one roll scores in one box, on the cards that meet a condition."""

    points: int
    condition: Condition = ALWAYS
    extra: int = 0


def score_rolls(game: Game, rolls: list[Roll]) -> Scoring:
    scores = [[points(box, roll) for box in game.boxes] for roll in rolls]
    special = [roll_id for roll_id, roll in enumerate(rolls) if _can_be_extra_yahtzee(game, roll)]

    outcomes: dict[Outcome, list[int]] = {}
    for box in range(len(game.boxes)):
        highest = max(row[box] for row in scores)
        rolls_by_way = defaultdict(list)
        for roll_id, roll in enumerate(rolls):
            ways = _yahtzee_ways(game, roll, box, highest) if roll_id in special else [_Way(scores[roll_id][box])]
            for way in ways:
                rolls_by_way[way].append(roll_id)
        for way, roll_ids in rolls_by_way.items():
            outcome = _outcome(game, box, way)
            if outcome.condition.possible:
                outcomes[outcome] = sorted(outcomes.get(outcome, []) + roll_ids)
    return Scoring(scores, dict(sorted(outcomes.items())), special)


def _outcome(game: Game, box: int, way: _Way) -> Outcome:
    must_come_first = range(box) if game.forced_order else []
    may_be_filled = Condition(needs=box_bits(must_come_first), bars=box_bit(box))
    step = ONE_TURN + box_bit(box)
    if box == game.yahtzee_box and way.points > 0 and game.remembers_yahtzee:
        step += YAHTZEE_SCORED
    upper = way.points if game.boxes[box].face else 0
    return Outcome(box, way.points, way.extra, upper, step, *way.condition.both(may_be_filled))


def _can_be_extra_yahtzee(game: Game, roll: Roll) -> bool:
    if game.yahtzee_box is None or (game.extra_bonus == 0 and game.joker == "none"):
        return False
    return roll.count(main_face(roll)) >= game.boxes[game.yahtzee_box].groups[0]


def _yahtzee_ways(game: Game, roll: Roll, box: int, highest: int) -> Iterator[_Way]:
    """Yield what a Yahtzee scores in a box while the Yahtzee box is open, holds 0, and holds its points."""
    assert game.yahtzee_box is not None
    yahtzee = box_bit(game.yahtzee_box)
    yield _Way(points(game.boxes[box], roll), Condition(bars=yahtzee))

    holds_zero = Condition(needs=yahtzee, bars=YAHTZEE_SCORED)
    holds_points = Condition(needs=yahtzee | YAHTZEE_SCORED)
    for joker in _joker_ways(game, roll, box):
        yield _Way(joker.points, joker.condition.both(holds_zero))
        if game.remembers_yahtzee:
            scored = highest if game.joker == "highest" else joker.points
            yield _Way(scored, joker.condition.both(holds_points), game.extra_bonus)


def _joker_ways(game: Game, roll: Roll, box: int) -> list[_Way]:
    """Return what a Yahtzee scores in a box once the Yahtzee box is filled."""
    plain, wild = points(game.boxes[box], roll), joker_points(game.boxes[box], roll)
    own_box = box_bits(i for i, other in enumerate(game.boxes) if other.face == main_face(roll))  # 0 if it has none
    if game.joker in ("none", "highest") or own_box == box_bit(box):
        return [_Way(plain)]
    if game.joker == "forced" and not game.forced_order:
        # Its own upper box comes first, then the lower boxes, and the other upper boxes last.
        lower_boxes = box_bits(i for i, other in enumerate(game.boxes) if not other.face)
        filled_first = own_box | lower_boxes if game.boxes[box].face else own_box
        return [_Way(wild, Condition(needs=filled_first))]
    if own_box:
        return [_Way(wild, Condition(needs=own_box)), _Way(plain, Condition(bars=own_box))]
    return [_Way(wild)]
