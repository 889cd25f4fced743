"""Stage `scores`: every way to end a turn, with the cards on which it is legal.

This is the only place that knows what jokers, extra bonuses and forced order mean. The kernel, the SQL
and a game in progress all just test an outcome's condition against the card.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..rules.game import Game
from ..rules.scoring import Roll, joker_points, main_face, points
from ..store.encoding import ONE_TURN, YAHTZEE_SCORED, box_bit


class Outcome(NamedTuple):
    """Filling one box with given points. It is legal on a card that has all of `needs` and none of `bars`."""

    box: int
    points: int
    extra: int  # the extra Yahtzee bonus that comes with it
    upper: int  # what it adds to the upper total
    step: int  # what it adds to the card's number
    needs: int
    bars: int


class Scoring(NamedTuple):
    scores: list[list[int]]  # [roll][box], without a joker
    outcomes: dict[Outcome, list[int]]  # in card order, each with the rolls that can take it
    special: list[int]  # the rolls that follow the rules for an extra Yahtzee


def score_rolls(game: Game, rolls: list[Roll]) -> Scoring:
    scores = [[points(box, roll) for box in game.boxes] for roll in rolls]
    highest = [max(column) for column in zip(*scores, strict=True)]
    special = []
    if game.yahtzee_box is not None and (game.extra_bonus or game.joker != "none"):
        alike = game.boxes[game.yahtzee_box].groups[0]
        special = [r for r, roll in enumerate(rolls) if roll.count(main_face(roll)) >= alike]

    outcomes = defaultdict(list)
    for r, roll in enumerate(rolls):
        for b, box in enumerate(game.boxes):
            ways = _extra_yahtzee(game, roll, b, highest[b]) if r in special else [(scores[r][b], 0, 0, 0)]
            for scored, extra, needs, bars in ways:
                needs |= box_bit(b) - box_bit(0) if game.forced_order else 0
                bars |= box_bit(b)
                remembered = b == game.yahtzee_box and scored > 0 and game.remembers_yahtzee
                step = ONE_TURN + box_bit(b) + remembered * YAHTZEE_SCORED
                if not needs & bars:
                    outcomes[Outcome(b, scored, extra, scored if box.face else 0, step, needs, bars)].append(r)
    return Scoring(scores, dict(sorted(outcomes.items())), special)


def _extra_yahtzee(game: Game, roll: Roll, b: int, highest: int) -> Iterator[tuple[int, int, int, int]]:
    """Yield (points, extra, needs, bars) for each kind of card on which a Yahtzee may go in box b."""
    assert game.yahtzee_box is not None
    yahtzee, plain = box_bit(game.yahtzee_box), points(game.boxes[b], roll)
    yield plain, 0, 0, yahtzee
    for scored, needs, bars in _joker(game, roll, b):
        yield scored, 0, needs | yahtzee, bars | YAHTZEE_SCORED
        if game.remembers_yahtzee:
            scored = highest if game.joker == "highest" else scored
            yield scored, game.extra_bonus, needs | yahtzee | YAHTZEE_SCORED, bars


def _joker(game: Game, roll: Roll, b: int) -> list[tuple[int, int, int]]:
    """Return (points, needs, bars) for a Yahtzee in box b, once the Yahtzee box is filled."""
    box = game.boxes[b]
    plain, wild = points(box, roll), joker_points(box, roll)
    own = sum(box_bit(i) for i, other in enumerate(game.boxes) if other.face == main_face(roll))
    lower = sum(box_bit(i) for i, other in enumerate(game.boxes) if not other.face)
    if game.joker in ("none", "highest") or own == box_bit(b):
        return [(plain, 0, 0)]
    if game.joker == "forced" and not game.forced_order:
        return [(wild, own | lower if box.face else own, 0)]
    return [(wild, own, 0), (plain, 0, own)] if own else [(wild, 0, 0)]
