"""What a roll scores in a box."""

from collections import Counter
from collections.abc import Iterator

from .game import Box

Roll = tuple[int, ...]  # faces, ascending
FACES = range(1, 7)


def points(box: Box, roll: Roll) -> int:
    """Return what the roll scores in the box, without a joker."""
    matching = matching_sum(box, roll)
    return _pay(box, roll, matching) if matching else 0


def joker_points(box: Box, roll: Roll) -> int:
    """Return what a joker scores: it fits every lower box, as if each die that the box asks for were there."""
    if box.face:
        return points(box, roll)
    return _pay(box, roll, main_face(roll) * (sum(box.groups) or box.run or len(roll)))


def main_face(roll: Roll) -> int:
    """Return the face that most dice show; of several, the highest."""
    return max(FACES, key=lambda face: (roll.count(face), face))


def matching_sum(box: Box, roll: Roll) -> int:
    """Return the highest sum of dice that make the box's pattern, or 0 if the roll does not fit."""
    if box.face:
        return box.face * roll.count(box.face)
    if box.groups:
        return max(_group_sums(box.groups, Counter(roll), box.same_face), default=0)
    if box.run:
        runs = (range(low, low + box.run) for low in ([box.start] if box.start else FACES))
        return max((sum(run) for run in runs if set(run) <= set(roll)), default=0)
    return sum(roll)


def _pay(box: Box, roll: Roll, matching: int) -> int:
    if isinstance(box.points, int):
        return box.points
    return sum(roll) if box.points == "sum" else matching


def _group_sums(groups: tuple[int, ...], counts: dict[int, int], same_face: bool) -> Iterator[int]:
    """Yield the sum of every way to take the groups from the dice."""
    if not groups:
        yield 0
        return
    size = groups[0]
    for face, count in counts.items():
        if count >= size:
            rest = {**counts, face: count - size if same_face else 0}
            yield from (face * size + others for others in _group_sums(groups[1:], rest, same_face))
