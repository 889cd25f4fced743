"""How dice, boxes and actions are written.

Every command, file, route and batch reads them here. queries/notation.sql is the same for other DuckDB clients,
and tests/known/notation.toml holds the two together. Each reader takes time in proportion to its text.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from numbers import Integral

from ..errors import InputError, suggest
from ..rules.game import Game
from ..rules.names import box_name, squeezed
from ..rules.scoring import FACES, Roll
from .actions import Action, Announcement, Keep
from .arguments import Names, Numbers, encodable, items
from .spellings import column_spellings, spellings

_GLYPHS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")
_FACE_BY_TEXT = {str(face): face for face in FACES}
_DASH_AFTER_A_DIE = re.compile(r"([0-9])(?:[-\u2010-\u2015]| [-\u2010-\u2015] )")  # hyphens and dashes of every length
_DIE = re.compile(r"[^\s,;/\[\]()]+")
_BETWEEN_BOXES = re.compile(r"[,;|\[\](){}'\"]")

_VERB_AND_REST = re.compile(r"([^\W\d_]+(?:-roll)?)[\s:]*(.*)", re.DOTALL)
_KEEP = ("keep", "hold", "k")
_REROLL = ("reroll", "re-roll", "r")
_SCORE = ("score", "s")
_ANNOUNCE = re.compile(r"\s*(?:announce|a)(?:[\s:]+|$)(.*)", re.IGNORECASE | re.DOTALL)
DASHES = ("-", "--", "\u2013", "\u2014")  # what people write for nothing
_NO_DICE, _ALL_DICE = ("none", "nothing", "no dice", *DASHES), ("all", "everything")


def read_die(typed: str) -> int:
    face = _FACE_BY_TEXT.get(typed.strip().translate(_GLYPHS))
    if face is None:
        raise InputError(f"a die shows 1 to 6, not {typed}.")
    return face


def read_dice(dice: Numbers | int) -> list[int]:
    """Return the faces of a list, or of `1 3 3`, `133`, `1,3,3`, `1-3-3` or `⚀⚂⚂`, in the order given."""
    if isinstance(dice, (list, tuple)) and _are_plain_faces(dice):
        return list(dice)
    if not isinstance(dice, str | Integral):
        return [read_die(item) for item in items("dice", dice)]
    words = _DIE.findall(_DASH_AFTER_A_DIE.sub(r"\1 ", encodable(str(dice)).translate(_GLYPHS)))
    written_together = len(words) == 1 and words[0].isdigit()
    return [read_die(word) for word in (words[0] if written_together else words)]


def _are_plain_faces(dice: Iterable[object]) -> bool:
    """Say whether dice need no reading. A bot's loop comes here for every move."""
    for face in dice:  # noqa: SIM110 - all() takes twice as long
        if type(face) is not int or not 1 <= face <= 6:
            return False
    return True


def read_roll(dice: Numbers | int, count: int) -> list[int]:
    """Read dice of which there must be so many."""
    faces = read_dice(dice)
    if len(faces) != count:
        raise InputError(f"expected {count} dice, got {len(faces)}.")
    return faces


def spell_dice(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def boxes_named(game: Game, typed: str, column: int | None = None) -> list[int]:
    """Return the boxes that a name could mean, in one column or in any: none, one, or several."""
    known = spellings(game)
    boxes = known.get(box_name(typed)) or known.get(squeezed(typed), [])
    return boxes if column is None else [box for box in boxes if game.place_of(box).column == column]


@lru_cache(1024)
def read_box(game: Game, typed: str, column: int | None = None) -> int:
    boxes = boxes_named(game, typed, column)
    if not boxes and column is not None and boxes_named(game, typed):
        raise InputError(f"{typed.strip()!r} is not in the column {game.columns[column].name}.")
    if not boxes:
        hint = suggest(box_name(typed), [box.name for box in game.boxes])
        raise InputError(f"{game.name} has no box {typed.strip()!r}. {hint}")
    if len(boxes) > 1:
        raise InputError(f"{typed.strip()!r} could be {' or '.join(game.boxes[box].name for box in boxes)}.")
    return boxes[0]


@lru_cache(256)
def read_column(game: Game, typed: str) -> int:
    columns = [place for place, names in enumerate(column_spellings(game)) if squeezed(typed) in names]
    if not columns:
        hint = suggest(typed, [column.name for column in game.columns])
        raise InputError(f"{game.name} has no column {typed!r}. {hint}")
    if len(columns) > 1:
        raise InputError(f"{typed!r} could be {' or '.join(game.columns[place].name for place in columns)}.")
    return columns[0]


@lru_cache(1 << 12)
def names_a_box(game: Game, typed: str) -> bool:
    """Say whether an action is a box to score, whatever the dice."""
    text = typed.strip().lower()
    verb, rest = _verb_and_rest(text)
    return (verb != "keep" and _is_a_box_name(game, text)) or (verb in _SCORE and rest != "")


def _verb_and_rest(text: str) -> tuple[str, str]:
    match = _VERB_AND_REST.fullmatch(text)
    return (match[1], match[2]) if match else ("", text)


def read_boxes(game: Game, boxes: Names) -> list[int]:
    """Return the boxes of a list, or of `ones, full house`, `ones full_house` or a printed list."""
    names = _split_boxes(game, encodable(boxes)) if isinstance(boxes, str) else items("open_boxes", boxes)
    return [read_box(game, name) for name in names]


def _split_boxes(game: Game, typed: str) -> list[str]:
    names: list[str] = []
    for piece in _BETWEEN_BOXES.split(typed):
        is_one_name = bool(boxes_named(game, piece))
        names += [piece] if is_one_name else piece.split()
    is_empty_list = not typed.strip(" ,[]")
    return names if names or is_empty_list else [typed]


@lru_cache(1 << 12)
def spell_action(game: Game, action: Action) -> str:
    """Return `keep 6 6 6`, `keep none`, `score full_house` or `announce announced.yamb`."""
    if isinstance(action, Announcement):
        return f"announce {game.boxes[action.box].name}"
    if isinstance(action, int):
        return f"score {game.boxes[action].name}"
    return f"keep {spell_dice(action) or 'none'}"


def read_announced(game: Game, typed: str, column: int | None = None) -> int:
    """Read a box that is announced. Its column may be left out, if only one takes announcements."""
    boxes = [box for box in boxes_named(game, typed, column) if box in game.announced_boxes]
    return boxes[0] if len(boxes) == 1 else read_box(game, typed, column)


@lru_cache(1 << 14)  # a log or a bot says the same few things again and again
def read_action(game: Game, typed: str, roll: Roll, may_keep: bool = True, column: int | None = None) -> Action:
    """Read what is done with a roll: `keep 3 3`, `hold 33`, `reroll 6`, `score fh`, or just the dice or the box.

    Where no keep is legal, a face alone is its upper box, as on a card whose boxes are printed as numbers.
    A box is looked for in one `column`, if that is known.
    """
    text = typed.strip().lower()
    if game.announced_boxes and (announcing := _ANNOUNCE.fullmatch(typed)) and not boxes_named(game, typed):
        return Announcement(read_announced(game, announcing[1], column))
    if not may_keep and (box := _box_without_a_verb(game, text, column)) is not None:
        return box
    verb, rest = _verb_and_rest(text)
    if verb not in ("keep", "score") and _is_a_box_name(game, text):  # a box's name may start like a short verb
        return _bare_box(game, text, roll, column)
    if verb in _SCORE and rest:
        return read_box(game, rest, column)
    if verb in _KEEP and (rest or verb == "keep"):
        return _some_dice(rest, roll)
    if verb in _REROLL and rest:
        return _left_after_rerolling(_some_dice(rest, roll), roll)
    if text in (*_NO_DICE, *_ALL_DICE) or (text and not any(map(str.isalpha, text))):
        return _some_dice(text, roll)
    example = f"{typed.strip()!r} is not an action such as keep 3 3, keep none or score {game.boxes[0].name}"
    if verb in ("", *_KEEP, *_SCORE, *_REROLL) and not any(map(str.isalpha, rest)):
        raise InputError(f"{example}.")
    hint = suggest(box_name(text), [box.name for box in game.boxes])
    raise InputError(f"{example}, and {game.name} has no box {text!r}. {hint}")


def _is_a_box_name(game: Game, text: str) -> bool:
    """A face names its upper box, but as an action it is a keep, unless the rules make it a name of a box."""
    boxes, face = boxes_named(game, text), squeezed(text)
    if face not in _FACE_BY_TEXT:
        return bool(boxes)
    return any(face in map(squeezed, (box.name, box.title, *box.aliases)) for box in game.boxes)


def _box_without_a_verb(game: Game, text: str, column: int | None) -> int | None:
    is_a_marked_keep = squeezed(text) in _FACE_BY_TEXT and text not in _FACE_BY_TEXT  # such as [5]
    boxes = [] if is_a_marked_keep else boxes_named(game, text.translate(_GLYPHS), column)
    return boxes[0] if len(boxes) == 1 else None


def _bare_box(game: Game, text: str, roll: Roll, column: int | None) -> int:
    """Read a box's name that stands alone. A house rule may have given it an alias that reads as dice too."""
    box = read_box(game, text, column)
    digits = squeezed(text)
    if set(digits) <= set(_FACE_BY_TEXT) and Counter(map(int, digits)) <= Counter(roll):
        raise InputError(f"{text!r} could be score {game.boxes[box].name} or keep {' '.join(digits)}; write which.")
    return box


def read_kept(text: str, roll: Roll) -> Keep:
    """Read the dice that are kept from a roll, with no verb before them."""
    return _some_dice(text.strip().lower() or "none", roll)


def _some_dice(text: str, roll: Roll) -> Keep:
    if text in _NO_DICE:
        return ()
    return roll if text in _ALL_DICE else tuple(sorted(read_dice(text)))


def _left_after_rerolling(rerolled: Keep, roll: Roll) -> Keep:
    if not Counter(rerolled) <= Counter(roll):
        raise InputError(f"{spell_dice(rerolled)} cannot be rerolled from the dice {spell_dice(roll)}.")
    return tuple(sorted((Counter(roll) - Counter(rerolled)).elements()))
