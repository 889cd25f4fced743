"""Read a rules file, follow its `extends`, and check that the result is a game."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

from ..errors import InputError, suggest
from .game import Box, Game
from .keys import check_keys
from .names import box_name, builtin_games

Rules = dict[str, Any]  # a parsed file
PATTERNS = ("face", "groups", "run", "any")
REFINEMENTS = {"same_face": "groups", "start": "run"}


@cache
def builtin_game(name: str) -> Game:
    return _game(_builtin_rules(name))


def house_game(path: Path) -> Game:
    """Return the game in a user's rules file. Errors name the file and the key."""
    rules = _file_rules(path, ())
    with _blaming(path):
        if "name" not in rules:
            raise InputError('name is missing; add a line such as name = "grandma".')
        if rules["name"] in builtin_games():
            raise InputError(f"name {rules['name']!r} belongs to a built-in game; choose another.")
        return _game(rules)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _builtin_rules(name: str) -> Rules:
    rules = tomllib.loads(resources.files("rollbook.games").joinpath(f"{name}.toml").read_text("utf-8"))
    check_keys(rules)
    return _extend(_builtin_rules(rules["extends"]) if "extends" in rules else {}, rules)


def _file_rules(path: Path, children: tuple[Path, ...]) -> Rules:
    with _blaming(path):
        rules = tomllib.loads(path.read_text("utf-8-sig"))
        check_keys(rules)
        parent = rules.get("extends")
        if parent is None:
            return _extend({}, rules)
        if parent in builtin_games():
            return _extend(_builtin_rules(parent), rules)
        chain = (*children, path.resolve())
        if parent == rules.get("name") or (path.parent / parent).resolve() in chain:
            raise InputError(f"extends {parent!r} makes the file extend itself.")
        if not parent.endswith(".toml"):
            hint = suggest(parent, builtin_games())
            raise InputError(f"extends {parent!r} is neither a built-in game nor a .toml file. {hint}")
        return _extend(_file_rules(path.parent / parent, chain), rules)


def _extend(parent: Rules, child: Rules) -> Rules:
    """Lay the child's keys over the parent's. New boxes go at the foot of the card."""
    rules = {key: value for key, value in parent.items() if key not in ("name", "title")}
    for key, value in child.items():
        rules[key] = {**rules.get(key, {}), **value} if isinstance(value, dict) else value
    boxes = rules["boxes"] = dict(parent.get("boxes", {}))
    for name, change in child.get("boxes", {}).items():
        new_pattern = change.keys() & set(PATTERNS)
        if name not in boxes and (change.get("remove") or not new_pattern):
            hint = f" {suggest(name, boxes)}" if parent else ""
            raise InputError(f"boxes.{name} is not on the card, and a new box needs {_one_pattern()}.{hint}")
        if change.get("remove"):
            del boxes[name]
            continue
        old = boxes.get(name, {})
        if new_pattern - old.keys():
            old = {key: old[key] for key in ("points", "aliases") if key in old}
        boxes[name] = {**old, **change}
    return rules


def _one_pattern() -> str:
    return f"exactly one of {', '.join(PATTERNS)}"


def _game(rules: Rules) -> Game:
    boxes = tuple(_box(name, keys) for name, keys in rules["boxes"].items())
    _check_card(boxes)
    upper, extra = rules.get("upper_bonus", {}), rules.get("extra_yahtzee", {})
    if len(upper) == 1 and upper.get("points") != 0:
        raise InputError("upper_bonus needs both threshold and points.")
    names = [box.name for box in boxes]
    game = Game(
        name=rules["name"],
        title=rules.get("title", "House rules"),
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
    if game.yahtzee_box is None and (game.extra_bonus or game.joker != "none"):
        raise InputError('extra_yahtzee.box must name a box on the card, unless bonus = 0 and joker = "none".')
    if game.yahtzee_box is not None and len(boxes[game.yahtzee_box].groups) != 1:
        raise InputError("extra_yahtzee.box must be a box of one group of alike dice, such as groups = [5].")
    if game.adversary > game.dice:
        raise InputError(f"adversary.fewest_dice is {game.adversary}, but dice is {game.dice}.")
    if game.adversary and game.save_rerolls:
        raise InputError("save_rerolls cannot go with an adversary, who spends every reroll.")
    return game


def _box(name: str, keys: Rules) -> Box:
    if len(keys.keys() & set(PATTERNS)) != 1:
        raise InputError(f"boxes.{name} needs {_one_pattern()}.")
    for key, pattern in REFINEMENTS.items():
        if key in keys and pattern not in keys:
            raise InputError(f"boxes.{name}.{key} only goes with {pattern}.")
    if "points" not in keys and "face" not in keys:
        raise InputError(f'boxes.{name}.points is missing; give a number, "sum" or "matching".')
    if keys.get("start", 1) + keys.get("run", 1) > 7:
        raise InputError(f"boxes.{name}.start is too high for a run of {keys['run']}.")
    return Box(
        name=name,
        points=keys.get("points", "matching"),
        face=keys.get("face", 0),
        groups=tuple(keys.get("groups", ())),
        same_face=keys.get("same_face", False),
        run=keys.get("run", 0),
        start=keys.get("start", 0),
        aliases=tuple(dict.fromkeys(a for a in map(box_name, keys.get("aliases", ())) if a != name)),
    )


def _check_card(boxes: tuple[Box, ...]) -> None:
    if not boxes:
        raise InputError("boxes is empty; a card needs at least one box.")
    names: dict[str, str] = {}
    faces: dict[int, str] = {}
    for box in boxes:
        for name in (box.name, *box.aliases):
            if names.setdefault(name, box.name) != box.name:
                raise InputError(f"boxes.{box.name} and boxes.{names[name]} both answer to {name}; see aliases.")
        if box.face and faces.setdefault(box.face, box.name) != box.name:
            raise InputError(f"boxes.{box.name}.face is {box.face}, which {faces[box.face]} already counts.")
