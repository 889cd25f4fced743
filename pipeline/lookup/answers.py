"""Lookups in the shapes that the CLI prints as JSON."""

from dataclasses import replace
from typing import Any

from ..store.reader import Reader
from . import advice as macros
from .arguments import Numbers
from .state import State

Answer = dict[str, Any]


def value(reader: Reader, state: State, saved: int = 0) -> Answer:
    worth = macros.value(reader, state, saved)
    return {"game": state.game.name, "value": worth, **state.final(worth), **_need(state)}


def advice(reader: Reader, state: State, dice: Numbers, rerolls: int) -> Answer:
    options = macros.advise(reader, state, dice, rerolls)
    answer = {"game": state.game.name, "dice": macros.faces_of(dice), "rerolls": rerolls}
    answer |= state.final(options[0].value) | _need(state)
    if state.need is not None:
        answer["best_for_mean"] = macros.advise(reader, replace(state, need=None), dice, rerolls)[0].action
    return answer | {"options": [vars(option) | state.final(option.value) for option in options]}


def adversary(reader: Reader, scores: Numbers, dice: Numbers) -> Answer:
    options, faces = macros.adversary(reader, scores, dice), macros.faces_of(dice)
    options = [option | {"faces": [faces[i] for i in option["reroll"]]} for option in options]
    return {key: options[0][key] for key in ("reroll", "expected", "exact")} | {
        "dice": faces,
        "options": options,
    }


def _need(state: State) -> Answer:
    return {} if state.need is None else {"need": state.need}
