"""Read a rules file, and lay it over the files that it extends."""

import tomllib
from functools import cache
from importlib import resources
from pathlib import Path

from ..errors import InputError, blaming, suggest
from ..text import decode
from .assemble import ONE_PATTERN, PATTERNS, Rules, assemble_game
from .game import Game
from .names import builtin_games

NOT_INHERITED = ("name", "title")
OUTLIVE_A_PATTERN = ("points", "aliases")  # the keys that a box keeps when it is given another pattern


@cache
def builtin_game(name: str) -> Game:
    return assemble_game(_builtin_rules(name))


def house_game(path: Path) -> Game:
    """Return the game in a user's rules file. Errors name the file and the key."""
    rules = _file_rules(path, extended_by=())
    with blaming(path):
        if "name" not in rules:
            raise InputError('name is missing; add a line such as name = "grandma".')
        if rules["name"] in builtin_games():
            raise InputError(f"name {rules['name']!r} belongs to a built-in game; choose another.")
        return assemble_game(rules)


def _builtin_rules(name: str) -> Rules:
    """Return a built-in game's keys. A test checks these files against the schema, so that a build need not."""
    rules = tomllib.loads(resources.files("rollbook.games").joinpath(f"{name}.toml").read_text("utf-8"))
    parent = _builtin_rules(rules["extends"]) if "extends" in rules else {}
    return _extend(parent, rules)


def _file_rules(path: Path, extended_by: tuple[Path, ...]) -> Rules:
    with blaming(path):
        rules = _parse(path)
        parent = rules.get("extends")
        if parent is None:
            return _extend({}, rules)
        if parent in builtin_games():
            return _extend(_builtin_rules(parent), rules)
        chain = (*extended_by, path.resolve())
        if parent == rules.get("name") or (path.parent / parent).resolve() in chain:
            raise InputError(f"extends {parent!r} makes the file extend itself.")
        if not parent.endswith(".toml"):
            hint = suggest(parent, builtin_games())
            raise InputError(f"extends {parent!r} is neither a built-in game nor a .toml file. {hint}")
        return _extend(_file_rules(path.parent / parent, chain), rules)


def _parse(path: Path) -> Rules:
    from .schema import check_keys  # pydantic takes 0.16 s to load, and built-in games do not need it

    try:
        rules = tomllib.loads(decode(path.read_bytes()))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"not valid TOML: {error}.") from None
    check_keys(rules)
    return rules


def _extend(parent: Rules, child: Rules) -> Rules:
    """Lay the child's keys over the parent's."""
    rules = {key: value for key, value in parent.items() if key not in NOT_INHERITED}
    for key, value in child.items():
        rules[key] = rules.get(key, {}) | value if isinstance(value, dict) else value
    rules["boxes"] = _extend_boxes(parent.get("boxes", {}), child.get("boxes", {}))
    return rules


def _extend_boxes(inherited: dict[str, Rules], changes: dict[str, Rules]) -> dict[str, Rules]:
    """Change, remove and add boxes. New ones go at the foot of the card."""
    boxes = dict(inherited)
    for name, change in changes.items():
        patterns = change.keys() & set(PATTERNS)
        if name not in boxes and (change.get("remove") or not patterns):
            hint = f" {suggest(name, boxes)}" if inherited else ""
            raise InputError(f"boxes.{name} is not on the card, and a new box needs {ONE_PATTERN}.{hint}")
        if change.get("remove"):
            del boxes[name]
            continue
        old = boxes.get(name, {})
        if patterns - old.keys():
            old = {key: old[key] for key in OUTLIVE_A_PATTERN if key in old}
        boxes[name] = old | change
    return boxes
