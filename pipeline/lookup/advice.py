"""The lookups for one position. Each is one call of a macro."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..store.manifest import SHARED, VALUES
from ..store.reader import Reader
from .arguments import Numbers, dice_text, whole, words
from .state import State, require_tables

STATE = "open_boxes := :open_boxes, upper_total := :upper_total, yahtzee_scored := :yahtzee_scored, need := :need"
THROWS = 6**5


@dataclass(frozen=True)
class Option:
    """One legal action in a position."""

    rank: int  # 1 for the best
    action: str  # such as "keep 6 6 6", "keep none" or "score full_house"
    play: int  # the action as one integer: a mask of the dice to reroll, or minus the box's place on the card
    value: float  # expected points still to come, upper bonus included; with a need, the chance of meeting it
    loss: float  # its distance from the best value


def faces_of(dice: Numbers) -> list[int]:
    """Return the faces, in the order given, of dice that a lookup has accepted."""
    return [int(face) for face in re.findall(r"\d", dice_text(dice))]


def value(reader: Reader, state: State, saved: int = 0) -> float:
    require_tables(reader, state)
    query = f"select state_value(:game, saved := :saved, {STATE}) as value"
    return float(reader.rows(query, saved=whole("saved", saved), **state.parameters())[0]["value"])


def advise(reader: Reader, state: State, dice: Numbers, rerolls: int | None) -> list[Option]:
    require_tables(reader, state)
    left = state.game.rerolls if rerolls is None else whole("rerolls", rerolls)
    query = f"from advise(:game, :dice, :rerolls, {STATE})"
    return [Option(**row) for row in reader.rows(query, dice=dice_text(dice), rerolls=left, **state.parameters())]


def explain(reader: Reader, state: State, dice: Numbers, rerolls: int) -> dict[str, list[dict[str, Any]]]:
    """Return for each action the boxes where the turn then ends, likeliest first. `advise` must have passed."""
    query = "from internal.explain_options(:game, :dice, :rerolls, :open_boxes, :upper_total, :yahtzee_scored, :need)"
    endings: dict[str, list[dict[str, Any]]] = {}
    for row in reader.rows(query, dice=dice_text(dice), rerolls=rerolls, **state.parameters()):
        endings.setdefault(row.pop("action"), []).append(row)
    return endings


def adversary(reader: Reader, scores: Numbers, dice: Numbers) -> list[dict[str, Any]]:
    """Return every set of dice to reroll, best for the adversary first."""
    reader.require(SHARED, VALUES)
    rows = reader.rows("from adversary(:scores, :dice)", scores=words("scores", scores), dice=dice_text(dice))
    # A whole number below 2^27 divided by THROWS, so a double gives it back exactly.
    return [row | {"exact": str(Fraction(round(row["expected"] * THROWS), THROWS))} for row in rows]
