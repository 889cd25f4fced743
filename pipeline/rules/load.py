"""Read a rules file, and lay it over the files that it extends."""

import io
import os
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import resources
from pathlib import Path

from ..errors import InputError, blaming, suggest
from ..text import decode
from .assemble import ONE_PATTERN, PATTERNS, REFINEMENTS, TESTS, Rules, assemble_game
from .card_bits import MOST_BOXES
from .game import Game
from .names import box_name, builtin_games, squeezed

LARGEST_FILE = 256 << 10  # bytes
LONGEST_LINE = 2_000  # characters
LONGEST_CHAIN = 100  # files that extend one another
MOST_NAMED_BOXES = 100  # those that a file removes among them

NOT_INHERITED = ("name", "title", "titles")
OUTLIVE_A_PATTERN = (
    "points",
    "by_roll",
    "plus",
    "first_roll",
    "after",
    "aliases",
    "title",
    "titles",
)  # the keys that a box keeps when it is given another pattern


@cache
def builtin_game(name: str) -> Game:
    return assemble_game(_builtin_rules(name))


def with_todays_titles(game: Game) -> Game:
    """Return a stored game with the titles that it has now, if it is a built-in one that an earlier release built."""
    today = builtin_game(game.name) if game.name in builtin_games() else None
    return today if today and today.has_same_tables(game) else game


def is_outdated_builtin(game: Game) -> bool:
    """Whether a stored game is a built-in one from before `bonus_on_zero` corrected it, and not a house rule."""
    if game.name not in builtin_games():
        return False
    today = builtin_game(game.name)
    return not today.bonus_on_zero and replace(today, bonus_on_zero=True).has_same_tables(game)


def game_titled(typed: str) -> str | None:
    """Return the built-in game that has a title, in any language."""
    games = map(builtin_game, builtin_games())
    titled = (
        game.name for game in games if squeezed(typed) in map(squeezed, (game.title, *dict(game.titles).values()))
    )
    return next(titled, None)


@dataclass
class Changes:
    """What a user's files do to the built-in game that they extend."""

    boxes: list[str] = field(default_factory=list)  # those that they name
    placed: list[str] = field(default_factory=list)  # those that they add to a card, or move on it
    keys: set[str] = field(default_factory=set)  # those that they have at the top level
    doubts: list[str] = field(default_factory=list)


def house_game(path: Path, changes: Changes | None = None) -> Game:
    """Return the game in a user's rules file, and note its `changes`. Errors name the file and the key."""
    rules = _file_rules(path, Changes() if changes is None else changes)
    with blaming(path):
        if "name" not in rules:
            raise InputError('name is missing; add a line such as name = "grandma".')
        # House rules of earlier releases may have the name of a built-in game with columns, and keep it.
        if rules["name"] in builtin_games() and not builtin_game(rules["name"]).is_learned:
            raise InputError(f"name {rules['name']!r} belongs to a built-in game; choose another.")
        return assemble_game(rules)


def varied_game(source: str | Path, keys: Rules) -> Game:
    """Return a built-in game, or that of a rules file, with some keys changed as a file that extends it would."""
    from .schema import check_keys

    check_keys(keys)
    rules = _builtin_rules(source) if isinstance(source, str) else _file_rules(source, Changes())
    return assemble_game(_extend(rules, _by_own_names(keys, rules)) | {"name": rules["name"]})


def _builtin_rules(name: str) -> Rules:
    """Return a built-in game's keys. A test checks these files against the schema, so that a build need not."""
    rules = tomllib.loads(resources.files("rollbook.games").joinpath(f"{name}.toml").read_text("utf-8"))
    parent = _builtin_rules(rules["extends"]) if "extends" in rules else {}
    return _extend(parent, rules)


def _file_rules(path: Path, changes: Changes) -> Rules:
    """Return a file's keys, laid over those of all that it extends."""
    chain = [(path, _parse(path))]  # each file, and then the one that it extends
    while (parent := _parent_file(chain)) is not None:
        if len(chain) == LONGEST_CHAIN:
            raise InputError(f"{path}: extends leads through more files than the limit of {LONGEST_CHAIN}.")
        with blaming(chain[-1][0]):
            chain.append((parent, _parse(parent)))
    _, oldest = chain[-1]
    rules = _builtin_rules(oldest["extends"]) if "extends" in oldest else {}
    for file, written in reversed(chain):
        with blaming(file):
            keys = _by_own_names(written, rules)
        changes.doubts += [f"{file}: {doubt}" for doubt in _inherited_unawares(rules, keys)]
        if inherited := rules.get("boxes"):
            changes.placed += [name for name, box in keys["boxes"].items() if name not in inherited or "before" in box]
        with blaming(file):
            rules = _extend(rules, keys)
        if keys.keys() & {"dice", "colors", "counted_dice"}:  # these change what fits any box
            changes.boxes += rules["boxes"]
        changes.boxes += keys.get("boxes", {})
        changes.keys.update(keys)
    return rules


def _by_own_names(child: Rules, parent: Rules) -> Rules:
    """Return a file's keys, with each inherited box that it calls by an alias under that box's own name."""
    inherited, changes = parent.get("boxes", {}), child.get("boxes", {})
    # An alias is free for a new box if the file removes its box, or gives that other aliases.
    keeping_theirs = [name for name in inherited if not changes.get(name, {}).keys() & {"remove", "aliases"}]
    owners = {box_name(alias): name for name in keeping_theirs for alias in inherited[name].get("aliases", ())}
    boxes: dict[str, Rules] = {}
    for written, change in changes.items():
        name = written if written in inherited else owners.get(written, written)
        if name in boxes:
            raise InputError(f"boxes.{written} is the box {name}, which the file changes twice.")
        boxes[name] = change
    return child | {"boxes": boxes}


def _inherited_unawares(parent: Rules, child: Rules) -> Iterator[str]:
    """A box or a spread that is stated again keeps the inherited keys that refine it, which is easy to overlook."""
    spread, times = child.get("spread", {}), parent.get("spread", {}).get("times")
    says_nothing_of_it = not spread.keys() & {"times", "remove"} and spread.get("gain") != "both"
    if times and spread.keys() & {"high", "low", "gain"} and says_nothing_of_it:
        yield (
            f'spread keeps times = "{times}" from the game that it extends, so the difference is multiplied. '
            f'Add times = "" for the plain difference, or times = "{times}" to say that it is meant.'
        )
    for name, change in child.get("boxes", {}).items():
        old = parent.get("boxes", {}).get(name, {})
        if change.get("remove") or not change.keys() & old.keys() & set(PATTERNS):
            continue
        for key in (*REFINEMENTS, *TESTS):
            if old.get(key) and key not in change:
                value, cleared = ("true", "false") if old[key] is True else (old[key], 0)
                yield (
                    f"boxes.{name} keeps {key} = {value} from the game that it extends. "
                    f"Add {key} = {cleared} to clear it, or {key} = {value} to say that it is meant."
                )


def _parent_file(chain: list[tuple[Path, Rules]]) -> Path | None:
    """Return the file that the last of a chain extends, if it extends one."""
    path, rules = chain[-1]
    parent = rules.get("extends")
    if parent is None or parent in builtin_games():
        return None
    with blaming(path):
        file: Path = path.parent / parent
        if parent == rules.get("name") or os.path.realpath(file) in (os.path.realpath(child) for child, _ in chain):
            raise InputError(f"extends {parent!r} makes the file extend itself.")
        if not parent.endswith(".toml"):
            hint = suggest(parent, builtin_games())
            raise InputError(f"extends {parent!r} is neither a built-in game nor a .toml file. {hint}")
        return file


def _parse(path: Path) -> Rules:
    from .schema import check_keys  # pydantic takes 0.16 s to load, and built-in games do not need it

    with blaming(path):
        try:
            rules = tomllib.loads(_read_within_limits(path))
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"not valid TOML: {error}.") from None
        except RecursionError:
            raise InputError("lists or tables are nested too deeply; no key needs more than the limit of 2.") from None
        check_keys(rules)
    return rules


def _read_within_limits(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise InputError(f"the file is larger than the limit of {LARGEST_FILE >> 10} kB.")
    lines = io.StringIO(decode(data), newline=None).readlines()  # which also makes every line end the same
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise InputError(f"line {number} is longer than the limit of {LONGEST_LINE:,} characters.")
    return "".join(lines)


def _extend(parent: Rules, child: Rules) -> Rules:
    """Lay the child's keys over the parent's."""
    rules = {key: value for key, value in parent.items() if key not in NOT_INHERITED}
    for key, value in child.items():
        rules[key] = rules.get(key, {}) | value if isinstance(value, dict) else value
    bonus = child.get("upper_bonus", {})
    if bonus.get("points") == 0 and "tiers" not in bonus:
        rules["upper_bonus"].pop("tiers", None)  # the inherited ones go with the bonus
    spread = child.get("spread", {})
    if spread.get("gain") == "both" and "times" not in spread:
        rules["spread"].pop("times", None)  # it takes none
    if spread.get("remove"):
        del rules["spread"]
    rules["boxes"] = _extend_boxes(parent.get("boxes", {}), child.get("boxes", {}))
    rules["columns"] = _extend_columns(parent.get("columns", {}), child.get("columns", {}))
    return rules


def _extend_columns(inherited: dict[str, Rules], changes: dict[str, Rules]) -> dict[str, Rules]:
    """Change, remove and add columns. New ones go on the right."""
    columns = dict(inherited)
    owners = {box_name(alias): name for name, keys in inherited.items() for alias in keys.get("aliases", ())}
    for written, change in changes.items():
        name = written if written in columns or owners.get(written) not in columns else owners[written]
        if not change.get("remove"):
            columns[name] = _changed(columns.get(name, {}), change)
        elif columns.pop(name, None) is None:
            raise InputError(f"columns.{name} is not on the card, so it cannot be removed. {suggest(name, inherited)}")
    return columns


def _extend_boxes(inherited: dict[str, Rules], changes: dict[str, Rules]) -> dict[str, Rules]:
    """Change, remove and add boxes. New ones go at the foot of the card, unless they say where."""
    if (named := len(inherited | changes)) > MOST_NAMED_BOXES:
        raise InputError(f"there are {named:,} boxes, and the limit for a card is {MOST_BOXES}.")
    boxes = dict(inherited)
    for name, change in changes.items():
        patterns = change.keys() & set(PATTERNS)
        if name not in boxes and (change.get("remove") or not (patterns or change.keys() & set(TESTS))):
            hint = f" {suggest(name, boxes)}" if inherited else ""
            raise InputError(f"boxes.{name} is not on the card, and a new box needs {ONE_PATTERN}.{hint}")
        if change.get("remove"):
            del boxes[name]
            continue
        old = boxes.get(name, {})
        if patterns - old.keys():
            old = {key: old[key] for key in OUTLIVE_A_PATTERN if key in old}
        if "points" in change:
            old = {key: value for key, value in old.items() if key != "by_roll"}
        boxes[name] = _changed(old, change)
    return _in_their_places(boxes)


def _in_their_places(boxes: dict[str, Rules]) -> dict[str, Rules]:
    """Move each box that has `before` to just above that one. The key is then spent, and is not inherited."""
    owners = {box_name(alias): name for name, keys in boxes.items() for alias in keys.get("aliases", ())}
    below: dict[str, str] = {}
    for name, keys in boxes.items():
        if written := keys.pop("before", ""):
            below[name] = box_name(written) if box_name(written) in boxes else owners.get(box_name(written), "")
            if not below[name]:
                hint = suggest(written, [other for other in boxes if other != name])
                raise InputError(f"boxes.{name}.before is {written!r}, which is not on the card. {hint}")

    order = [name for name in boxes if name not in below]
    while below:
        ready = [name for name in below if below[name] in order]
        if not ready:
            raise InputError(f"boxes.{next(iter(below))}.before leads round in a circle, so the box has no place.")
        order.insert(order.index(below.pop(ready[0])), ready[0])
    return {name: boxes[name] for name in order}


def _changed(old: Rules, change: Rules) -> Rules:
    """Lay the keys of a box or a column over those that it inherits. A new title replaces it in every language."""
    inherited = {} if "title" in change else old.get("titles", {})
    return old | change | {"titles": inherited | change.get("titles", {})}
