"""How dice, boxes and actions are written.

Every command, file, route and batch reads them here. queries/notation.sql is the same for other DuckDB clients,
and tests/known/notation.toml holds the two together.
"""

import re
from collections.abc import Iterable
from numbers import Integral

from ..errors import InputError, suggest
from ..rules.game import Game
from ..rules.names import box_name
from ..rules.scoring import FACES, Roll
from .actions import Action
from .arguments import Names, Numbers, encodable, items

_FACE_BY_TEXT = {str(face): face for face in FACES}
_DIE = re.compile(r"[^\s,\[\]]+")
_BETWEEN_BOXES = re.compile(r"[,;|\[\](){}'\"]")
_ACTION = re.compile(r"(keep|score(?=[\s:]))[\s:]*(.*)", re.DOTALL)


def read_die(typed: str) -> int:
    if typed.strip() not in _FACE_BY_TEXT:
        raise InputError(f"a die shows 1 to 6, not {typed}.")
    return _FACE_BY_TEXT[typed.strip()]


def read_dice(dice: Numbers | int) -> list[int]:
    """Return the faces of a list, or of `1 3 3`, `133`, `1,3,3` or `[1, 3, 3]`, in the order given."""
    if not isinstance(dice, str | Integral):
        return [read_die(item) for item in items("dice", dice)]
    words = _DIE.findall(encodable(str(dice)))
    written_together = len(words) == 1 and words[0].isdigit()
    return [read_die(word) for word in (words[0] if written_together else words)]


def read_roll(dice: Numbers | int, count: int) -> list[int]:
    """Read dice of which there must be so many."""
    faces = read_dice(dice)
    if len(faces) != count:
        raise InputError(f"expected {count} dice, got {len(faces)}.")
    return faces


def spell_dice(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def find_box(game: Game, typed: str) -> int | None:
    """Return the index of the box with this name or alias, if there is one."""
    wanted = box_name(typed)
    for index, box in enumerate(game.boxes):
        if wanted == box.name or wanted in box.aliases:
            return index
    return None


def read_box(game: Game, typed: str) -> int:
    index = find_box(game, typed)
    if index is None:
        hint = suggest(box_name(typed), [box.name for box in game.boxes])
        raise InputError(f"{game.name} has no box {typed!r}. {hint}")
    return index


def read_boxes(game: Game, boxes: Names) -> list[int]:
    """Return the boxes of a list, or of `ones, full house`, `ones full_house` or a printed list."""
    names = _split_boxes(game, encodable(boxes)) if isinstance(boxes, str) else items("open_boxes", boxes)
    return [read_box(game, name) for name in names]


def _split_boxes(game: Game, typed: str) -> list[str]:
    names: list[str] = []
    for piece in _BETWEEN_BOXES.split(typed):
        is_one_name = find_box(game, piece) is not None
        names += [piece] if is_one_name else piece.split()
    is_empty_list = not typed.strip(" ,[]")
    return names if names or is_empty_list else [typed]


def spell_action(game: Game, action: Action) -> str:
    """Return `keep 6 6 6`, `keep none` or `score full_house`."""
    if isinstance(action, int):
        return f"score {game.boxes[action].name}"
    return f"keep {spell_dice(action) or 'none'}"


def read_action(game: Game, typed: str, dice: Roll | None = None) -> Action:
    """Read an action, in any case and spacing. With the dice, `keep all` is understood too."""
    match = _ACTION.fullmatch(typed.strip().lower())
    if not match:
        raise InputError(f"{typed!r} is not an action such as keep 3 3, keep none or score {game.boxes[0].name}.")
    verb, rest = match.groups()
    if verb == "score":
        return read_box(game, rest)
    if rest == "all" and dice:
        return dice
    if rest in ("none", "nothing"):
        return ()
    return tuple(sorted(read_dice(rest)))
