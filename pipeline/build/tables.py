"""Stage `write`: a game's rules, dice and values as Parquet."""

from dataclasses import asdict
from typing import Any

import numpy as np

from ..kernel.arrays import Floats
from ..store.parquet import PartWriter, by_column, lists
from ..store.schema import stored_columns
from .model import Model
from .workers import spans

VALUES_PER_GROUP = 200_000  # a lookup decodes one row group for each open box


def write_rules(writer: PartWriter, model: Model, value: float) -> None:
    game, lattice, scoring = model.game, model.lattice, model.scoring
    header = asdict(game) | {
        "value": value,
        "states": model.first_state[-1][-1],
        "remembers_yahtzee": game.remembers_yahtzee,
        "first_choice": model.dice.first_choice,
    }
    small: dict[str, list[tuple[Any, ...]]] = {
        "game": [tuple(header[column] for column in stored_columns("game"))],
        "boxes": [(b, box.name, box.aliases, box.face or None) for b, box in enumerate(game.boxes)],
        "keeps": list(enumerate(lattice.keeps)),
        "scores": [(r, b, points) for r, row in enumerate(scoring.scores) for b, points in enumerate(row)],
        "outcomes": [(*outcome, rolls) for outcome, rolls in scoring.outcomes.items()],
        "uppers": [(i, upper.bits, upper.totals, upper.slots) for i, upper in enumerate(model.upper_sets)],
    }
    for table, rows in small.items():
        writer.write(table, [by_column(table, rows)])
    links = {
        "roll_id": lattice.roll,
        "keep_id": lattice.keep,
        "probability": lattice.chance,
        "mask": lattice.mask,
    }
    writer.write("transitions", [links])


def write_turn(writer: PartWriter, model: Model, played: int, values: Floats, narrow: bool) -> None:
    """Write one turn's values. With `narrow` they are stored as float32, and rounded in place to match."""
    turn = model.turns[played]
    starts = turn.offset * turn.levels

    def group(first: int, last: int) -> dict[str, object]:
        stored = values[starts[first] : starts[last]].astype(np.float32 if narrow else np.float64, copy=False)
        values[starts[first] : starts[last]] = stored
        return {
            "card_id": turn.cards[first:last],
            "turn": np.full(last - first, played + 1),
            "upper_set": turn.upper_set[first:last],
            "first_state": model.first_state[played][first:last],
            "width": np.diff(turn.offset[first : last + 1]),
            "state_values": lists(starts[first : last + 1] - starts[first], stored),
        }

    groups = (group(*span) for span in spans(starts, VALUES_PER_GROUP))
    writer.write("cards", groups, played + 1, state_values="float[]" if narrow else "double[]")
