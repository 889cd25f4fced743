"""The keys that give a card columns, and the rules that only such a card has."""

from dataclasses import replace
from typing import Any

from ..errors import InputError, suggest
from .card_bits import MOST_BOXES
from .game import Column, Game, titles_in
from .names import box_name, squeezed

MOST_COLUMNS = 12
SPREAD = ("high", "low", "times")


def with_columns(game: Game, rules: dict[str, Any]) -> Game:
    """Return a game with its boxes once in each column of a rules file, if that has any."""
    columns = tuple(_column(name, keys) for name, keys in rules.get("columns", {}).items())
    if not columns:
        _check_needs_none(game, rules)
        return game
    _check_columns(columns)
    _check_can_have_columns(game)

    rows = list(game.boxes)
    spread = _spread(game, rules.get("spread", {}))
    gain = rules.get("spread", {}).get("gain", "difference")
    if spread and gain != "both":
        low = rows[spread[1]]
        rows[spread[1]] = replace(low, counts_least=low.counted_dice > 0)
    game = replace(
        game,
        boxes=tuple(replace(box, name=f"{column.name}.{box.name}") for column in columns for box in rows),
        columns=columns,
        spread=spread,
        spread_gain=gain,
        last_turn_rerolls=rules.get("last_turn_rerolls"),
    )
    _check_has_a_cut(game)
    return game


def _check_has_a_cut(game: Game) -> None:
    for column in game.columns:
        if column.order in ("outward", "inward") and not game.cut:
            raise InputError(
                f'columns.{column.name}.order = "{column.order}" cuts the card below spread.high, or else below the '
                "last upper box, and this card has neither."
            )


def _column(name: str, keys: dict[str, Any]) -> Column:
    aliases = tuple(alias for alias in dict.fromkeys(map(box_name, keys.get("aliases", ()))) if alias != name)
    order, only = keys.get("order") or None, keys.get("only") or None
    return Column(name, keys.get("times", 1), order, only, aliases, keys.get("title", ""), titles_in(keys))


def _check_needs_none(game: Game, rules: dict[str, Any]) -> None:
    keys: list[str] = [key for key in ("spread", "last_turn_rerolls") if key in rules]
    keys += [f"boxes.{box.name}.by_roll" for box in game.boxes if box.by_roll]
    if keys:
        raise InputError(f"{keys[0]} needs columns. One is enough, such as columns.free = {{}}.")


def _check_columns(columns: tuple[Column, ...]) -> None:
    if len(columns) > MOST_COLUMNS:
        raise InputError(f"there are {len(columns)} columns, and the limit is {MOST_COLUMNS}.")
    owners: dict[str, str] = {}
    for column in columns:
        for name in filter(squeezed, (column.name, column.title, *column.aliases)):
            if (owner := owners.setdefault(squeezed(name), column.name)) != column.name:
                raise InputError(f"columns.{column.name} and columns.{owner} both answer to {name}.")


def _check_can_have_columns(game: Game) -> None:
    if len(game.boxes) > MOST_BOXES:
        raise InputError(f"a column has {len(game.boxes)} boxes, and the limit is {MOST_BOXES}.")
    if game.forced_order:
        raise InputError('forced_order cannot go with columns; give a column order = "down".')
    if game.joker in ("forced", "highest", "fitting"):
        raise InputError(f'extra_yahtzee.joker = "{game.joker}" cannot go with columns; use "free", "any" or "none".')
    others = [key for key in ("save_rerolls", "bonus_rolls", "adversary") if getattr(game, key)]
    others += [f"boxes.{box.name}.after" for box in game.boxes if box.after]
    if others:
        raise InputError(f"{others[0]} cannot go with columns.")


def _spread(game: Game, keys: dict[str, Any]) -> tuple[int, ...]:
    if not keys:
        return ()
    places = {name: place for place, box in enumerate(game.boxes) for name in (box.name, *box.aliases)}
    named = SPREAD if keys.get("times") else SPREAD[:2]
    for key in named:
        if key not in keys:
            raise InputError(f"spread.{key} is missing; a spread needs the boxes high and low.")
        if box_name(keys[key]) not in places:
            hint = suggest(keys[key], [box.name for box in game.boxes])
            raise InputError(f"spread.{key} is {keys[key]!r}, which is not on the card. {hint}")
    if keys.get("times") and keys.get("gain") == "both":
        raise InputError('spread.times cannot go with spread.gain = "both", where each box counts its own points.')

    rows = tuple(places[box_name(keys[key])] for key in named)
    if len(set(rows)) < len(rows):
        raise InputError(f"{' and '.join(f'spread.{key}' for key in named)} must all be different boxes.")
    high, low = rows[:2]
    if game.boxes[high].face or game.boxes[low].face:
        raise InputError("spread.high and spread.low must be lower boxes.")
    if game.boxes[low].by_roll or game.boxes[low].first_roll:
        raise InputError("spread.low may be best with few points, so it can have neither by_roll nor first_roll.")
    return rows
