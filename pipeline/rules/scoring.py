"""What a roll scores in a box, whatever the card."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from .game import Box

Roll = tuple[int, ...]  # faces, ascending
FACES = range(1, 7)


def points(box: Box, roll: Roll) -> int:
    """Return what the roll scores in the box, without a joker or a first-roll bonus."""
    if not box.counted_dice:
        return _points_of(box, roll)
    best = min if box.counts_least else max
    return best(_points_of(box, dice) for dice in _counted(box, roll))


def _points_of(box: Box, dice: Roll) -> int:
    matching = matching_sum(box, dice)
    return _pay(box, dice, matching) if matching else 0


def fits(box: Box, roll: Roll) -> bool:
    return any(matching_sum(box, dice) > 0 for dice in _counted(box, roll))


def joker_points(box: Box, roll: Roll) -> int:
    """Return what a joker scores in a lower box, which it fits as if each die that the box asks for were there."""
    best = min if box.counts_least else max
    return best(
        _pay(box, dice, main_face(roll) * (sum(box.groups) or box.run or len(dice))) for dice in _counted(box, roll)
    )


def _counted(box: Box, roll: Roll) -> set[Roll]:
    """Return each choice of the dice that count."""
    return set(combinations(roll, box.counted_dice)) if box.counted_dice else {roll}


def main_face(roll: Roll) -> int:
    """Return the face that most dice show; of several, the highest."""
    return max(FACES, key=lambda face: (roll.count(face), face))


def matching_sum(box: Box, roll: Roll) -> int:
    """Return the highest sum of dice that make the box's pattern, or 0 if the roll does not fit."""
    if sum(roll) < box.min_total or (box.max_total and sum(roll) > box.max_total):
        return 0
    highest = 0
    for dice in _matches(box, roll):
        if _has_one_color(box, dice):
            highest = max(highest, sum(dice))
    return highest


def _matches(box: Box, roll: Roll) -> Iterator[Roll]:
    """Yield each choice of the roll's dice that makes the box's pattern."""
    if box.face:
        yield (box.face,) * roll.count(box.face)
    elif box.groups:
        for dice in _groups(box.groups, Counter(roll), box.same_face):
            leaves_none_behind = all(dice.count(face) == roll.count(face) for face in dice)
            if leaves_none_behind or not box.exact:
                yield dice
    elif box.run:
        faces = set(roll)
        for low in [box.start] if box.start else faces:
            run = range(low, low + box.run)
            if faces.issuperset(run):
                yield tuple(run)
    elif not box.rolls or roll in box.rolls:
        yield roll


def _groups(sizes: tuple[int, ...], counts: dict[int, int], same_face: bool) -> Iterator[Roll]:
    """Yield the dice of every way to take groups of these sizes."""
    if not sizes:
        yield ()
        return
    for face, count in counts.items():
        if count >= sizes[0]:
            rest = {**counts, face: count - sizes[0] if same_face else 0}
            yield from ((face,) * sizes[0] + others for others in _groups(sizes[1:], rest, same_face))


def _has_one_color(box: Box, dice: Roll) -> bool:
    return not box.colors or any(set(dice) <= set(color) for color in box.colors)


def _pay(box: Box, roll: Roll, matching: int) -> int:
    if box.roll_points and roll in box.rolls:
        return box.roll_points[box.rolls.index(roll)] + box.plus
    if isinstance(box.points, int):
        return box.points + box.plus
    return (sum(roll) if box.points == "sum" else matching) + box.plus
