"""Make a game of a rules file's keys: fill in the defaults, and check that the keys go together."""

from typing import Any

from ..errors import InputError
from .game import UNTITLED, Box, Game
from .names import box_name

Rules = dict[str, Any]  # a parsed file, or one of its tables

PATTERNS = ("face", "groups", "run", "any")
ONE_PATTERN = f"exactly one of {', '.join(PATTERNS)}"
REFINEMENTS = {"same_face": "groups", "start": "run"}  # each with the pattern that it refines


def assemble_game(rules: Rules) -> Game:
    boxes = tuple(_box(name, keys) for name, keys in rules["boxes"].items())
    _check_card(boxes)
    upper, extra = rules.get("upper_bonus", {}), rules.get("extra_yahtzee", {})
    if len(upper) == 1 and upper.get("points") != 0:
        raise InputError("upper_bonus needs both threshold and points.")
    names = [box.name for box in boxes]
    game = Game(
        name=rules["name"],
        title=rules.get("title", UNTITLED),
        dice=rules.get("dice", 5),
        rerolls=rules.get("rerolls", 2),
        boxes=boxes,
        threshold=upper["threshold"] if upper.get("points") else 0,
        bonus=upper.get("points", 0),
        yahtzee_box=names.index(extra["box"]) if extra.get("box") in names else None,
        extra_bonus=extra.get("bonus", 0),
        joker=extra.get("joker", "none"),
        forced_order=rules.get("forced_order", False),
        save_rerolls=rules.get("save_rerolls", False),
        adversary=rules.get("adversary", {}).get("fewest_dice", 0),
    )
    _check_game(game)
    return game


def _box(name: str, keys: Rules) -> Box:
    if len(keys.keys() & set(PATTERNS)) != 1:
        raise InputError(f"boxes.{name} needs {ONE_PATTERN}.")
    for key, pattern in REFINEMENTS.items():
        if key in keys and pattern not in keys:
            raise InputError(f"boxes.{name}.{key} only goes with {pattern}.")
    if "points" not in keys and "face" not in keys:
        raise InputError(f'boxes.{name}.points is missing; give a number, "sum" or "matching".')
    highest_face = keys.get("start", 1) + keys.get("run", 1) - 1
    if highest_face > 6:
        raise InputError(f"boxes.{name}.start is too high for a run of {keys['run']}.")
    aliases = dict.fromkeys(map(box_name, keys.get("aliases", ())))
    return Box(
        name=name,
        points=keys.get("points", "matching"),
        face=keys.get("face", 0),
        groups=tuple(keys.get("groups", ())),
        same_face=keys.get("same_face", False),
        run=keys.get("run", 0),
        start=keys.get("start", 0),
        aliases=tuple(alias for alias in aliases if alias != name),
        title=keys.get("title", ""),
    )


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


def _check_game(game: Game) -> None:
    if game.yahtzee_box is None and (game.extra_bonus or game.joker != "none"):
        raise InputError('extra_yahtzee.box must name a box on the card, unless bonus = 0 and joker = "none".')
    if game.yahtzee_box is not None and len(game.boxes[game.yahtzee_box].groups) != 1:
        raise InputError("extra_yahtzee.box must be a box of one group of alike dice, such as groups = [5].")
    if game.adversary > game.dice:
        raise InputError(f"adversary.fewest_dice is {game.adversary}, but dice is {game.dice}.")
    if game.adversary and game.save_rerolls:
        raise InputError("save_rerolls cannot go with an adversary, who spends every reroll.")
