"""Make a game of a rules file's keys: fill in the defaults, and check that the keys go together."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from ..errors import InputError, suggest
from .card_bits import MOST_BOXES
from .columns import with_columns
from .game import UNTITLED, Box, Game, titles_in
from .names import box_name

Rules = dict[str, Any]  # a parsed file, or one of its tables

PATTERNS = ("face", "groups", "run", "rolls", "any")
TESTS = ("min_total", "max_total", "same_color")  # each is a pattern alone, or a further test on one
ONE_PATTERN = f"exactly one of {', '.join(PATTERNS)}, or else min_total, max_total or same_color"
REFINEMENTS = {"same_face": "groups", "exact": "groups", "start": "run"}  # each with the pattern that it refines


def assemble_game(rules: Rules) -> Game:
    dice, colors = rules.get("dice", 5), _colors(rules.get("colors", []))
    if (counted := rules.get("counted_dice") or dice) > dice:
        raise InputError(f"counted_dice is {counted}, but dice is {dice}.")
    boxes = tuple(_box(name, keys, counted, colors) for name, keys in rules["boxes"].items())
    boxes = tuple(replace(box, counted_dice=counted if counted < dice else 0) for box in boxes)
    _check_card(boxes)
    own_names = {alias: box.name for box in boxes for alias in box.aliases}
    boxes = tuple(replace(box, after=own_names.get(box.after, box.after)) for box in boxes)
    extra = dict(rules.get("extra_yahtzee", {}))
    if "box" in extra:
        extra["box"] = own_names.get(box_name(extra["box"]), box_name(extra["box"]))
    (threshold, bonus), *tiers = _upper_bonuses(rules.get("upper_bonus", {})) or [(0, 0)]
    game = Game(
        name=rules["name"],
        title=rules.get("title", UNTITLED),
        titles=titles_in(rules),
        dice=dice,
        rerolls=rules.get("rerolls", 2),
        boxes=boxes,
        threshold=threshold,
        bonus=bonus,
        tiers=tuple(tiers),
        yahtzee_box=_yahtzee_box(boxes, extra),
        extra_bonus=extra.get("bonus", 0),
        joker=extra.get("joker", "none"),
        joker_needs_points=extra.get("needs_points", False) and extra.get("joker") in ("forced", "free", "any"),
        bonus_on_zero=extra.get("bonus_on_zero", True) or not extra.get("bonus"),
        forced_order=rules.get("forced_order", False),
        save_rerolls=rules.get("save_rerolls", False),
        adversary=rules.get("adversary", {}).get("fewest_dice", 0),
        bonus_rolls=rules.get("bonus_rolls", 0),
    )
    _check_rerolls(game)
    return with_columns(game, rules)


def _colors(colors: list[list[int]]) -> tuple[tuple[int, ...], ...]:
    faces = [face for color in colors for face in color]
    for face in faces:
        if faces.count(face) > 1:
            raise InputError(f"colors has the face {face} twice.")
    return tuple(tuple(sorted(color)) for color in colors)


def _upper_bonuses(keys: Rules) -> list[tuple[int, int]]:
    """Return each (threshold, points), ascending."""
    if keys.get("points") == 0 and keys.get("tiers"):
        raise InputError("upper_bonus.tiers are above a first bonus, which needs upper_bonus.threshold and points.")
    if not keys or keys.get("points") == 0:
        return []
    levels = [keys, *keys.get("tiers", [])]
    for level in levels:
        if "threshold" not in level or "points" not in level:
            raise InputError(f"upper_bonus{'' if level is keys else '.tiers'} needs both threshold and points.")
    first, *tiers = ((level["threshold"], level["points"]) for level in levels)
    bonuses = [first, *sorted(tiers)]
    for (threshold, points), (next_threshold, next_points) in pairwise(bonuses):
        if next_threshold <= threshold or next_points < points:
            raise InputError(
                f"upper_bonus.tiers must rise, but {next_points} at {next_threshold} follows {points} at {threshold}."
            )
    return bonuses


def _box(name: str, keys: Rules, dice: int, colors: tuple[tuple[int, ...], ...]) -> Box:
    _check_pattern(name, keys, dice)
    if keys.get("same_color") and not colors:
        raise InputError(f"boxes.{name}.same_color needs colors, such as colors = [[1, 6], [2, 5], [3, 4]].")
    if not (keys.keys() & {"points", "face"} or keys.get("by_roll")):
        raise InputError(f'boxes.{name}.points is missing; give a number, "sum" or "matching".')
    aliases = dict.fromkeys(map(box_name, keys.get("aliases", ())))
    points, by_roll = keys.get("points", "matching"), tuple(keys.get("by_roll", ()))
    points_by_dice = _points_by_dice(name, keys) if isinstance(points, list) and not by_roll else {}
    if list(by_roll) != sorted(by_roll, reverse=True):
        raise InputError(f"boxes.{name}.by_roll may not rise from one roll to the next, but is {list(by_roll)}.")
    return Box(
        name=name,
        points=max([*by_roll, *points_by_dice.values()], default=points),
        roll_points=tuple(points_by_dice[roll] for roll in sorted(points_by_dice)),
        by_roll=by_roll,
        face=keys.get("face", 0),
        groups=tuple(keys.get("groups", ())),
        same_face=keys.get("same_face", False),
        run=keys.get("run", 0),
        start=keys.get("start", 0),
        aliases=tuple(alias for alias in aliases if alias != name),
        title=keys.get("title", ""),
        titles=titles_in(keys),
        exact=keys.get("exact", False),
        rolls=tuple(sorted({tuple(sorted(map(int, roll))) for roll in keys.get("rolls", ())})),
        min_total=keys.get("min_total", 0),
        max_total=keys.get("max_total", 0),
        colors=colors if keys.get("same_color") else (),
        plus=keys.get("plus", 0),
        first_roll=keys.get("first_roll", 0),
        after=box_name(keys.get("after", "")),
    )


def _points_by_dice(name: str, keys: Rules) -> dict[tuple[int, ...], int]:
    rolls = [tuple(sorted(map(int, roll))) for roll in keys.get("rolls", ())]
    if not rolls or not len(keys["points"]) == len(rolls) == len(set(rolls)):
        raise InputError(f"boxes.{name}.points is a list, so it needs rolls, with one different roll for each number.")
    return dict(zip(rolls, keys["points"], strict=True))


def _check_pattern(name: str, keys: Rules, dice: int) -> None:
    patterns = [pattern for pattern in PATTERNS if pattern in keys]
    if len(patterns) > 1 or not (patterns or any(keys.get(test) for test in TESTS)):
        raise InputError(f"boxes.{name} needs {ONE_PATTERN}.")
    for key, pattern in REFINEMENTS.items():
        if key in keys and pattern not in keys:
            raise InputError(f"boxes.{name}.{key} only goes with {pattern}.")
    if keys.get("same_color") and patterns not in ([], ["any"], ["groups"]):
        raise InputError(f"boxes.{name}.same_color stands alone or goes with groups, not with {patterns[0]}.")
    highest_face = (keys.get("start") or 1) + keys.get("run", 1) - 1
    if highest_face > 6:
        raise InputError(f"boxes.{name}.start is too high for a run of {keys['run']}.")
    for roll in keys.get("rolls", ()):
        if len(roll) != dice:
            raise InputError(f"boxes.{name}.rolls has {roll!r}, but the dice that count are {dice}.")
    if keys.get("max_total") and keys.get("min_total", 0) > keys["max_total"]:
        raise InputError(f"boxes.{name}.min_total is above its max_total.")


def _check_card(boxes: tuple[Box, ...]) -> None:
    if not boxes:
        raise InputError("boxes is empty; a card needs at least one box.")
    box_by_name: dict[str, str] = {}
    box_by_face: dict[int, str] = {}
    for box in boxes:
        for name in (box.name, *box.aliases):
            if name in box_by_name:
                raise InputError(f"boxes.{box.name} and boxes.{box_by_name[name]} both answer to {name}; see aliases.")
            box_by_name[name] = box.name
        if box.face in box_by_face:
            raise InputError(f"boxes.{box.name}.face is {box.face}, which {box_by_face[box.face]} already counts.")
        if box.face:
            box_by_face[box.face] = box.name
    for box in (box for box in boxes if box.title):
        owner = box_by_name.setdefault(box_name(box.title) or box.title, box.name)
        if owner != box.name:
            raise InputError(f"boxes.{box.name}.title is {box.title!r}, which would be taken for the box {owner}.")


def _yahtzee_box(boxes: tuple[Box, ...], extra: Rules) -> int | None:
    """Return the one box of which a state remembers whether it holds points: for `extra_yahtzee`, or for `after`."""
    names = [box.name for box in boxes]
    index = names.index(extra["box"]) if extra.get("box") in names else None
    has_extra_rules = extra.get("bonus", 0) or extra.get("joker", "none") != "none"
    if index is None and has_extra_rules:
        raise InputError('extra_yahtzee.box must name a box on the card, unless bonus = 0 and joker = "none".')
    if index is not None and len(boxes[index].groups) != 1:
        raise InputError("extra_yahtzee.box must be a box of one group of alike dice, such as groups = [5].")

    claimed_by = "extra_yahtzee.box" if has_extra_rules else None
    for box in (box for box in boxes if box.after):
        key = f"boxes.{box.name}.after"
        if box.after not in names:
            others = [name for name in names if name != box.name]
            raise InputError(f"{key} is {box.after!r}, which is not on the card. {suggest(box.after, others)}")
        awaited = names.index(box.after)
        if boxes[awaited].face or boxes[awaited].after:
            raise InputError(f"{key} must name a lower box that has no after of its own, not {box.after}.")
        if claimed_by and awaited != index:
            raise InputError(f"{key} and {claimed_by} name different boxes; a game can wait on only one.")
        index, claimed_by = awaited, key
    return index


def _check_rerolls(game: Game) -> None:
    if game.adversary > game.dice:
        raise InputError(f"adversary.fewest_dice is {game.adversary}, but dice is {game.dice}.")
    if game.adversary and game.save_rerolls:
        raise InputError("save_rerolls cannot go with an adversary, who spends every reroll.")
    if game.bonus_rolls and game.save_rerolls:
        raise InputError("bonus_rolls cannot go with save_rerolls, which already gives a turn more rerolls.")
    if game.bonus_rolls and game.adversary:
        raise InputError("bonus_rolls cannot go with an adversary, who spends every reroll.")
    if game.bonus_rolls and len(game.boxes) + game.bonus_rolls > MOST_BOXES:
        raise InputError(f"the boxes and the bonus_rolls are together more than the limit of {MOST_BOXES}.")
    for box in (box for box in game.boxes if box.first_roll):
        key = f"boxes.{box.name}.first_roll"
        if game.save_rerolls:
            raise InputError(f"{key} cannot go with save_rerolls.")
        if game.adversary:
            raise InputError(f"{key} cannot go with an adversary, who spends every reroll.")
