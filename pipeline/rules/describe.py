"""What a box means, in words. A build shows it, so that the author of a house rule can see that it was understood."""

from itertools import combinations_with_replacement

from .game import Box, Column, Game
from .scoring import FACES, fits, points


def describe_box(game: Game, box: Box) -> str:
    """Return one line: what fits the box, what that scores, and an example."""
    rule = f"{box.name}: {_pattern(box)}{_tests(box)}; scores {_pay(box)}{_conditions(box)}."
    fitting = [roll for roll in combinations_with_replacement(FACES, game.dice) if fits(box, roll)]
    if not fitting:
        return f"{rule} No roll fits, so it always scores 0."
    example = fitting[len(fitting) // 2]
    return f"{rule} For example, {' '.join(map(str, example))} scores {points(box, example)}."


JOKERS = {
    "none": "is no joker",
    "forced": "must go in its own upper box if that is open, and otherwise fits any lower box",
    "free": "may go in any box, and fits any lower box if its own upper box is filled",
    "any": "may go in any box, and fits any lower box",
    "highest": "scores the most that any box can, if the Yahtzee box holds its points",
    "fitting": "must go in a box that it fits while one is open, if the Yahtzee box holds its points",
}


def describe_upper_bonus(game: Game) -> str:
    bonuses = ", or ".join(f"{points} points for a total of {threshold}" for threshold, points in game.upper_bonuses)
    return f"upper_bonus: {bonuses or 'none'}."


def describe_extra_yahtzee(game: Game) -> str:
    bonus = f"earns {game.extra_bonus} points" if game.extra_bonus else "earns no bonus"
    bonus += "" if game.bonus_on_zero else " unless it scores 0"
    needs_points = " It is a joker only if the Yahtzee box holds its points." if game.joker_needs_points else ""
    return f"extra_yahtzee: each further one {bonus}, and {JOKERS[game.joker]}.{needs_points}"


ORDERS = {
    None: "in any order",
    "down": "from the top down",
    "up": "from the bottom up",
    "outward": "from the middle outward",
    "inward": "from both ends inward",
}
ONLY = {
    None: "",
    "first_roll": "; a box scores only on the first roll, and otherwise takes a 0",
    "hand": "; a box scores only if the last throw was of all the dice, and otherwise takes a 0",
    "best": "; a box scores only the best that it ever can, and otherwise takes a 0",
    "announced": "; a box must be announced after the first roll, and the turn then ends there",
    "announced or hand": "; a box must be announced after the first roll, or be filled after a throw of all the dice",
}


def describe_columns(game: Game) -> list[str]:
    """Return a line for each column, and one for each rule that only a game with columns has."""
    lines = list(map(_column, game.columns))
    if any(column.order in ("outward", "inward") for column in game.columns):
        lines.append(f"The middle of the card is just below {game.rows[game.cut - 1].name}.")
    if game.spread:
        lines.append(_spread(game))
    if game.last_turn_rerolls is not None:
        lines.append(f"The last turn's rerolls: {game.last_turn_rerolls}.")
    return lines


def describe_place(game: Game, name: str) -> str:
    """Say where a box stands, on a card that is filled in order."""
    names = [box.name for box in game.rows]
    row = names.index(name)
    if row + 1 < len(names):
        return f"{name}: stands just above {names[row + 1]} in the order of the card."
    return f'{name}: stands last in the order of the card. To put it elsewhere, add before = "BOX".'


def _spread(game: Game) -> str:
    high, low, *times = (game.rows[row].name for row in game.spread)
    if game.spread_gain == "both":
        return (
            f"In each, {high} and {low} both count, but the second to be filled takes a 0 unless {high} is then higher."
        )
    gain = f"({high} less {low}) times {times[0]}" if times else f"{high} less {low}"
    floor = "even below 0" if game.spread_gain == "signed" else "but at least 0"
    return f"In each, {high} and {low} add nothing themselves: it gains {gain}, {floor}."


def _column(column: Column) -> str:
    times = f"; its total counts {column.times} times" if column.times > 1 else ""
    return f"{column.name}: filled {ORDERS[column.order]}{ONLY[column.only]}{times}."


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
    if box.counted_dice:
        tests.append(f"among the {box.counted_dice} dice that score {'least' if box.counts_least else 'most'}")
    return "".join(f", {test}" for test in tests)


def _pay(box: Box) -> str:
    sums = {"sum": "the sum of all the dice", "matching": "the sum of those dice"}
    base = sums[box.points] if isinstance(box.points, str) else str(box.points)
    if box.by_roll:
        base = "{} on the first roll, {} on the second and {} later".format(*box.by_roll)
    elif box.roll_points:
        base = f"{' or '.join(map(str, box.roll_points))}, in that order"
    return f"{base} plus {box.plus}" if box.plus else base


def _conditions(box: Box) -> str:
    served = f", and {box.first_roll} more on the first roll" if box.first_roll else ""
    return served + (f", but only once {box.after} holds points" if box.after else "")
