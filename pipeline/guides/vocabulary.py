"""The patterns and conditions that a search may use. They follow from what a game's boxes ask for."""

from collections.abc import Iterator
from typing import NamedTuple

from ..game.rulebook import Rulebook
from ..rules.game import Box
from ..rules.scoring import FACES
from .conditions import BonusRoll, Condition, FewOpen, FirstRoll, Open, upper_boxes
from .patterns import EVERY_FACE, Alike, Different, Pairs, Pattern, Run, Score, Showing

MOST_THRESHOLDS = 4  # of the points at which one box is scored


class Vocabulary(NamedTuple):
    patterns: list[Pattern]
    conditions: list[Condition]


def vocabulary_of(rules: Rulebook) -> Vocabulary:
    patterns = [*_groups(rules), *_straights(rules), *_sums_and_colours(rules), *_stops(rules)]
    return Vocabulary(list(dict.fromkeys(patterns)), list(dict.fromkeys(_conditions(rules))))


def _is_straight(box: Box) -> bool:
    return box.run > 1 or any(len(set(roll)) == len(roll) for roll in box.rolls)


def _groups(rules: Rulebook) -> Iterator[Pattern]:
    game = rules.game
    for least in range(1, game.dice + 1):
        for lowest in FACES:
            faces = EVERY_FACE[lowest - 1 :]
            yield Alike(least, faces)
            if upper_boxes(game):
                yield Alike(least, faces, open_only=True)
            if upper_boxes(game) and len(faces) > 1 and 2 * least <= game.dice:
                yield Alike(least, faces, open_first=True)
    yield from (Pairs(len(box.groups)) for box in game.boxes if len(box.groups) in (2, 3))


def _straights(rules: Rulebook) -> Iterator[Pattern]:
    game = rules.game
    if any(map(_is_straight, game.boxes)):
        yield from map(Run, range(3, game.dice + 1))
        stretches = [EVERY_FACE[low : low + length] for length in range(2, 7) for low in range(7 - length)]
        listed = [roll for box in game.boxes for roll in box.rolls if len(set(roll)) == len(roll)]
        for faces in stretches + listed:
            yield from (
                Different(least, faces) for least in range(max(2, len(faces) - 2), min(len(faces), game.dice) + 1)
            )


def _sums_and_colours(rules: Rulebook) -> Iterator[Pattern]:
    game = rules.game
    face_sets = [colour for box in game.boxes for colour in box.colors]
    if any(box.points == "sum" or box.min_total for box in game.boxes):
        face_sets += [EVERY_FACE[3:], EVERY_FACE[4:]]
    if any(box.max_total for box in game.boxes):
        face_sets += [EVERY_FACE[:2], EVERY_FACE[:3]]
    yield from (Showing(least, faces) for faces in face_sets for least in range(1, game.dice + 1))


def _stops(rules: Rulebook) -> Iterator[Pattern]:
    for index, box in enumerate(rules.game.boxes):
        points = [each for each in rules.possible_points[index] if each > 0]
        if not box.face:
            thresholds = points[:: -(-len(points) // MOST_THRESHOLDS) or 1]
            yield from (Score(least, index) for least in thresholds)
            yield from (Score(least) for least in points[-MOST_THRESHOLDS:] if len(points) <= MOST_THRESHOLDS)


def _conditions(rules: Rulebook) -> Iterator[Condition]:
    game = rules.game
    lower = [index for index, box in enumerate(game.boxes) if not box.face]
    straights = tuple(index for index in lower if _is_straight(game.boxes[index]))
    of_a_kind = tuple(index for index in lower if game.boxes[index].groups in ((3,), (4,)) and game.dice > 4)
    box_sets = [*((box,) for box in range(len(game.boxes))), upper_boxes(game), straights, of_a_kind]
    for wanted in (True, False):
        yield from (Open(boxes, wanted) for boxes in box_sets if boxes)
        yield from (FewOpen(most, wanted) for most in range(1, len(game.boxes)))
        if game.rerolls > 1:
            yield FirstRoll(wanted)
    if game.bonus_rolls:
        yield BonusRoll()
