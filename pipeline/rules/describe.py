"""What a box means, in words. A build shows it, so that the author of a house rule can see that it was understood."""

from itertools import combinations_with_replacement

from .game import Box, Game
from .scoring import FACES, fits, points


def describe_box(game: Game, box: Box) -> str:
    """Return one line: what fits the box, what that scores, and an example."""
    rule = f"{box.name}: {_pattern(box)}{_tests(box)}; scores {_pay(box)}{_conditions(box)}."
    fitting = [roll for roll in combinations_with_replacement(FACES, game.dice) if fits(box, roll)]
    if not fitting:
        return f"{rule} No roll fits, so it always scores 0."
    example = fitting[len(fitting) // 2]
    return f"{rule} For example, {' '.join(map(str, example))} scores {points(box, example)}."


def _pattern(box: Box) -> str:
    if box.face:
        return f"any dice that show {box.face}"
    if box.groups:
        groups = " and ".join(f"{'exactly' if box.exact else 'at least'} {size} alike" for size in box.groups)
        faces = ", of the same or different faces" if box.same_face else ", of different faces"
        return groups + (faces if len(box.groups) > 1 else "")
    if box.run and box.start:
        return f"the run {'-'.join(map(str, range(box.start, box.start + box.run)))}, and no other run"
    if box.run:
        return f"any {box.run} faces in a row"
    if box.rolls:
        return "the roll " + " or ".join("".join(map(str, roll)) for roll in box.rolls)
    return "any roll"


def _tests(box: Box) -> str:
    tests = ["in one colour"] if box.colors else []
    if box.min_total:
        tests.append(f"with a sum of at least {box.min_total}")
    if box.max_total:
        tests.append(f"with a sum of at most {box.max_total}")
    return "".join(f", {test}" for test in tests)


def _pay(box: Box) -> str:
    sums = {"sum": "the sum of all the dice", "matching": "the sum of those dice"}
    base = sums[box.points] if isinstance(box.points, str) else str(box.points)
    return f"{base} plus {box.plus}" if box.plus else base


def _conditions(box: Box) -> str:
    served = f", and {box.first_roll} more on the first roll" if box.first_roll else ""
    return served + (f", but only once {box.after} holds points" if box.after else "")
