"""Lookups in the shapes that the CLI prints as JSON."""

from dataclasses import replace
from typing import Any

from ..rules.names import builtin_games
from ..store.manifest import SHARED, Manifest
from ..store.reader import Reader
from . import advice as macros
from .arguments import Numbers
from .state import State

Answer = dict[str, Any]


def games(reader: Reader | None) -> Answer:
    """List the built-in games, and any others that are built."""
    from ..rules.load import builtin_game  # no other lookup reads a rules file

    built = {name: reader.manifest(name) for name in reader.names if name != SHARED} if reader else {}
    rows = []
    for name in sorted({*builtin_games(), *built}):
        manifest = built.get(name) or Manifest(name, builtin_game(name))
        rows.append({
            "game": name,
            "built": name in built,
            "value": manifest.value,
            "boxes": [box.name for box in manifest.game.boxes],
            "title": manifest.game.title,
            "max_target": manifest.max_target,
        })  # fmt: skip
    return {"games": rows}


def value(reader: Reader, state: State, saved: int = 0) -> Answer:
    worth = macros.value(reader, state, saved)
    return {"game": state.game.name, "value": worth, **state.final(worth), **_need(state)}


def advice(reader: Reader, state: State, dice: Numbers, rerolls: int, explain: bool = False) -> Answer:
    options = macros.advise(reader, state, dice, rerolls)
    answer = {"game": state.game.name, "dice": macros.faces_of(dice), "rerolls": rerolls}
    answer |= state.final(options[0].value) | _need(state)
    if state.need is not None:
        answer["best_for_mean"] = macros.advise(reader, replace(state, need=None), dice, rerolls)[0].action
    rows: list[Answer] = [vars(option) | state.final(option.value) for option in options]
    if explain:
        endings = macros.explain(reader, state, dice, rerolls)
        rows = [row | {"explain": endings[row["action"]]} for row in rows]
    return answer | {"options": rows}


def adversary(reader: Reader, scores: Numbers, dice: Numbers) -> Answer:
    options, faces = macros.adversary(reader, scores, dice), macros.faces_of(dice)
    options = [option | {"faces": [faces[i] for i in option["reroll"]]} for option in options]
    return {key: options[0][key] for key in ("reroll", "expected", "exact")} | {
        "dice": faces,
        "options": options,
    }


def _need(state: State) -> Answer:
    return {} if state.need is None else {"need": state.need}
