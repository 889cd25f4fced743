"""The keys of a rules file, and the values that each may hold.

Every key is optional, since a file may inherit it; `load.py` has the defaults. A field's description
finishes the sentence "KEY must be ...".
"""

import json
import re
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from ..errors import InputError, printable, suggest
from .game import Gain, Joker, Only, Order
from .names import GAME_NAME, box_name

MOST_POINTS = 10_000
BOX_NAME = re.compile(r"[^\W_]\w*")

# Keys that people try for rules which rollbook lacks. Offering the nearest known key would mislead them.
UNSUPPORTED = {
    "dice other than fair six-sided ones": ("sides", "faces", "dice_sides", "die_sides", "weights", "wild", "wilds"),
    "dice that stay locked once they are kept": ("lock", "locked", "locked_dice", "lock_dice"),
    "an extra turn": ("extra_turn", "extra_turns"),
    "an instant win": ("instant_win", "win", "wins"),
    "a number of players; opponents are named when you ask for advice": ("players",),
    "points below 0": ("penalty", "penalties", "minus"),
}


def _key(wanted: str, **limits: Any) -> Any:
    return Field(default=None, description=wanted, **limits)


def _whole(low: int, high: int) -> Any:
    return _key(f"a whole number from {low} to {high:,}", ge=low, le=high)


def _switch() -> Any:
    return _key("true or false")


def _one_of(words: Any) -> Any:
    return _key(f"one of {', '.join(map(json.dumps, get_args(words)))}")


def _must(holds: Any) -> AfterValidator:
    def check(value: Any) -> Any:
        if not holds(value):
            raise ValueError
        return value

    return AfterValidator(check)


Face = Annotated[int, Field(ge=1, le=6)]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Text = Annotated[str, _must(lambda text: printable(text) == text)]
Alias = Annotated[str, _must(lambda alias: BOX_NAME.fullmatch(box_name(alias)))]
BoxName = Annotated[str, _must(lambda name: BOX_NAME.fullmatch(name) and name == box_name(name))]


Titles = dict[Annotated[str, Field(pattern="^[a-z]{2,3}(-[A-Za-z]{2,4})?$")], Annotated[Text, Field(max_length=100)]]
TITLES = 'titles by the codes of their languages, such as { de = "Einser" }'


class Table(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class NamedKeys(Table):
    aliases: list[Alias] = _key("a list of names made of letters, digits and _")
    title: Text = _key("text without control characters", max_length=100)
    titles: Titles = _key(TITLES)
    remove: bool = _switch()


class BoxKeys(NamedKeys):
    face: int = _whole(1, 6)
    groups: list[Face] = _key("a list of group sizes from 1 to 6, such as [3, 2]", min_length=1, max_length=6)
    same_face: bool = _switch()
    run: int = _whole(1, 6)
    start: int = _whole(0, 6)
    exact: bool = _switch()
    rolls: list[Annotated[str, Field(pattern="^[1-6]{1,6}$")]] = _key(
        'a list of rolls, such as ["12345", "34561"]', min_length=1
    )
    min_total: int = _whole(0, 36)
    max_total: int = _whole(0, 36)
    same_color: bool = _switch()
    any: Annotated[bool, _must(bool)] = _key("true")
    points: Points | Literal["sum", "matching"] | list[Points] = _key(
        f'a whole number from 0 to {MOST_POINTS:,}, "sum" or "matching", or beside rolls a number for each of them'
    )
    by_roll: Annotated[list[Points], _must(lambda points: len(points) in (0, 3))] = _key(
        "three numbers, such as [66, 56, 46]"
    )
    plus: int = _whole(0, MOST_POINTS)
    first_roll: int = _whole(0, MOST_POINTS)
    after: Text = _key("the name of a box")
    before: Text = _key("the name of a box")


class ColumnKeys(NamedKeys):
    times: int = _whole(1, 100)
    order: Order | Literal[""] = _one_of(Order)
    only: Only | Literal[""] = _one_of(Only)


class SpreadKeys(Table):
    high: Text = _key("the name of a box")
    low: Text = _key("the name of a box")
    times: Text = _key('the name of a box, or "" for none')
    gain: Gain = _one_of(Gain)
    remove: bool = _switch()


class TierKeys(Table):
    threshold: int = _whole(0, 1000)
    points: int = _whole(0, MOST_POINTS)


class UpperBonusKeys(TierKeys):
    tiers: list[TierKeys] = _key("a list such as [{ threshold = 71, points = 55 }]", max_length=20)


class ExtraYahtzeeKeys(Table):
    box: Text = _key("text without control characters")
    bonus: int = _whole(0, MOST_POINTS)
    joker: Joker = _key(f"one of {', '.join(get_args(Joker))}")
    needs_points: bool = _switch()
    bonus_on_zero: bool = _switch()


class AdversaryKeys(Table):
    fewest_dice: int = _whole(0, 6)


class RulesFile(Table):
    name: Annotated[str, _must(GAME_NAME.fullmatch)] = _key(
        "at most 64 lower-case letters, digits, _ or -, starting with a letter", max_length=64
    )
    title: Text = _key("text without control characters")
    titles: Titles = _key(TITLES)
    extends: Text = _key("text without control characters")
    dice: int = _whole(1, 6)
    rerolls: int = _whole(0, 5)
    counted_dice: int = _whole(0, 6)
    last_turn_rerolls: int = _whole(0, 5)
    bonus_rolls: int = _whole(0, 6)
    forced_order: bool = _switch()
    save_rerolls: bool = _switch()
    colors: list[list[Face]] = _key("a list of lists of faces, such as [[1, 6], [2, 5], [3, 4]]")
    upper_bonus: UpperBonusKeys = _key("a table, [upper_bonus]")
    extra_yahtzee: ExtraYahtzeeKeys = _key("a table, [extra_yahtzee]")
    adversary: AdversaryKeys = _key("a table, [adversary]")
    boxes: dict[BoxName, BoxKeys] = _key("a table, [boxes]")
    columns: dict[BoxName, ColumnKeys] = _key("a table, [columns]")
    spread: SpreadKeys = _key("a table, [spread]")


def check_keys(rules: dict[str, Any]) -> None:
    """Raise for the first unknown key, or value of the wrong kind, in one parsed file."""
    try:
        RulesFile.model_validate(rules)
    except ValidationError as error:
        raise InputError(_explain(error.errors()[0], rules)) from None


def _explain(error: ErrorDetails, rules: dict[str, Any]) -> str:
    """Follow an error's path through the file and the models, to the key that is at fault."""
    if error["loc"][-1] == "[key]" and error["type"] == "value_error":
        table, thing = ("columns", "column") if error["loc"][0] == "columns" else ("boxes", "box")
        return f"{table}.{error['input']!r} is not a {thing} name; use lower-case letters, digits and _."
    kind: Any = RulesFile
    value: Any = rules
    path: list[str] = []
    for key in map(str, error["loc"]):
        path.append(key)
        if get_origin(kind) is dict:  # the key is the name of a box or a column
            kind, wanted = get_args(kind)[1], f"a table, [{'.'.join(path)}]"
        elif key in kind.model_fields:
            kind, wanted = kind.model_fields[key].annotation, kind.model_fields[key].description
        elif kind is BoxKeys and key.lower() == "faces":
            return (
                f'unknown key {".".join(path)!r}. A box takes one face, or lists what fits it, as in rolls = ["22446"].'
            )
        elif key.lower() in ("multiplier", "multipliers"):
            return (
                f"unknown key {'.'.join(path)!r}. A column is multiplied by its times, as in columns.double.times = 2."
            )
        elif idea := next((idea for idea, keys in UNSUPPORTED.items() if key.lower() in keys), None):
            return f"the key {'.'.join(path)!r} is not supported: rollbook has no rule for {idea}."
        else:
            return f"unknown key {'.'.join(path)!r}. {suggest(key, kind.model_fields)}"
        value = value[key]
        holds_keys = (get_origin(kind) is dict and kind != Titles) or hasattr(kind, "model_fields")
        if not (holds_keys and isinstance(value, dict)):
            break
    return f"{'.'.join(path)} must be {wanted}, not {json.dumps(value, default=str, ensure_ascii=False)}."
