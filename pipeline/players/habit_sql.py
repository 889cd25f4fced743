"""Which options a habit bars. DuckDB judges each condition once for each case that it can tell apart."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import duckdb
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..errors import InputError, blaming
from ..interrupts import interruptible
from ..lookup.frames import card_columns
from ..lookup.guard import reading_query
from ..rules.card_bits import ONE_TURN, YAHTZEE_SCORED, box_bits
from ..rules.game import Game
from ..solver.kernel.arrays import Ints
from ..solver.kernel.habit import Bars
from ..solver.model import Model
from ..store.connection import plain_message
from ..store.reader import Reader

COLUMNS = ("turn", "open_boxes", "yahtzee_scored", "bonus_rolls", "dice", "rerolls", "box", "points", "kept")
_BY_CHANCE = re.compile(r"\b(random|uuid\w*|gen_random_uuid)\W*\(", re.IGNORECASE)
_QUOTED_WORD = re.compile(r"'([^']*)'")
_SEARCH_WITHIN_A_NAME = re.compile(
    r"\b(?:starts_with|ends_with|prefix|suffix|regexp_\w+|strpos|instr|position|contains(?!\s*\(\s*open_boxes))\s*\([^()]*\)"
    r"|(?:\^@|\b(?:left|right|substr\w*|split_part)\s*\([^()]*\)\s*(?:=|<>|!=))\s*'[^']*'",
    re.IGNORECASE,
)
_NONE = -1  # in place of the box and points of a keep, or the keep of a box


def columns_named(conditions: Sequence[str]) -> set[str]:
    """Return the columns that some conditions may read. No other is offered to them."""
    return set(re.findall(r"\w+", " ".join(conditions).lower())) & set(COLUMNS)


def unknown_boxes(game: Game, condition: str) -> list[str]:
    """Return the quoted words of a condition about boxes that are no box, or no part of one where a part is sought."""
    if not columns_named([condition]) & {"box", "open_boxes"}:
        return []
    names = [box.name for box in game.boxes]
    parts = _QUOTED_WORD.findall(" ".join(_SEARCH_WITHIN_A_NAME.findall(condition)))
    wholes = _QUOTED_WORD.findall(_SEARCH_WITHIN_A_NAME.sub(" ", condition))
    unknown = [word for word in wholes if word not in names]
    unknown += [word for word in parts if not any(word in name for name in names)]
    return [word for word in unknown if re.fullmatch(r"[\w -]+", word)]  # any other is a pattern


class Conditions:
    """Cards are alike if they agree in every column that a condition names, and so are options."""

    def __init__(self, reader: Reader, model: Model, conditions: Sequence[str]) -> None:
        self._reader, self._model = reader, model
        self._options = {condition: _distinct_options(model, columns_named([condition])) for condition in conditions}
        self.never_true = list(self._options)
        for condition in conditions:
            self._check(condition)

    def bars(self, played: int) -> Bars:
        card_ids = self._model.turns[played].cards
        examples, row = self._distinct_cards(card_ids, columns_named(list(self._options)))
        barred = np.bitwise_or.reduce([self._bits(condition, examples) for condition in self._options])
        return Bars(row, barred)

    def _bits(self, condition: str, card_ids: Ints) -> NDArray[np.uint8]:
        """Return for each card and option whether a condition is true, packed."""
        options, which_option = self._options[condition]
        examples, which_card = self._distinct_cards(card_ids, columns_named([condition]))
        is_true = np.zeros((len(examples), len(options) + 1), bool)  # the last is for options that are never judged
        with self._session(condition, examples) as session:
            query = f"select card_number, option_number from habit_cards, habit_options where (\n{condition}\n)"
            found = interruptible(partial(_all_rows, session, query), session.interrupt)
        is_true[found["card_number"].to_numpy(), found["option_number"].to_numpy()] = True
        if len(found) and condition in self.never_true:
            self.never_true.remove(condition)
        bits: NDArray[np.uint8] = np.packbits(is_true[:, which_option], axis=1)[which_card]
        return bits

    def _check(self, condition: str) -> None:
        with self._session(condition, self._model.turns[0].cards) as session:
            if not condition.strip():
                raise InputError("it is empty.")
            if _BY_CHANCE.search(condition):
                raise InputError("it depends on chance, so its cost cannot be worked out exactly.")
            duckdb.SQLExpression(condition)  # one expression, which cannot close the brackets around it
            query = reading_query(session, f"select (\n{condition}\n) from habit_cards, habit_options")
            if (kinds := [str(kind) for kind in session.sql(query).types]) != ["BOOLEAN"]:
                raise InputError(f"it must be true or false, but it gives {', '.join(kinds)}.")

    @contextmanager
    def _session(self, condition: str, card_ids: Ints) -> Iterator[duckdb.DuckDBPyConnection]:
        """Lend a connection that has the tables habit_cards and habit_options. Its errors name the condition."""
        cards = card_columns(self._model.game, card_ids)
        cards = cards.select([name for name in cards.column_names if name in columns_named([condition])])
        numbered = pa.table(
            {"card_number": np.arange(len(card_ids), dtype=np.int32)}
            | dict(zip(cards.column_names, cards.columns, strict=True))
        )
        with self._reader.session() as session, blaming(f"the condition {condition!r}"):
            session.register("habit_cards", numbered)
            session.register("habit_options", self._options[condition][0])
            try:
                yield session
            except duckdb.Error as error:
                problem = plain_message(error).split(" Candidate bindings")[0]
                known = f" The columns are {', '.join(COLUMNS)}." if "Referenced column" in problem else ""
                raise InputError(problem + known) from None
            finally:
                session.unregister("habit_cards")
                session.unregister("habit_options")

    def _distinct_cards(self, card_ids: Ints, columns: set[str]) -> tuple[Ints, Ints]:
        """Return a card of each kind that some columns tell apart, and the kind of each card."""
        game = self._model.game
        bits = {
            "turn": -ONE_TURN,
            "open_boxes": box_bits(range(len(game.boxes))),
            "yahtzee_scored": YAHTZEE_SCORED,
            "bonus_rolls": sum(game.bonus_roll_marks),
        }
        seen = card_ids & sum(mask for column, mask in bits.items() if column in columns)
        _, first, kind = np.unique(seen, return_index=True, return_inverse=True)
        return card_ids[first], kind


def _all_rows(session: duckdb.DuckDBPyConnection, query: str) -> pa.Table:
    return session.sql(query).to_arrow_table()


def _distinct_options(model: Model, columns: set[str]) -> tuple[pa.Table, Ints]:
    """Return an option of each kind that some columns tell apart, and for each bit of `Bars` its kind.

    A keep is never judged if no reroll is left, or if it is the adversary's. Its kind is one past the last.
    """
    game, menu, lattice = model.game, model.menu, model.lattice
    rolls, levels = np.arange(len(lattice.rolls)), game.most_rerolls + 1
    points = np.array([outcome.points for outcome in model.scoring.outcomes])
    for_boxes, for_keeps = np.full(len(menu.outcome), _NONE), np.full(len(menu.keep), _NONE)
    one_level = {
        "dice": [np.repeat(rolls, np.diff(menu.outcome_start)), np.repeat(rolls, np.diff(menu.keep_start))],
        "box": [model.outcomes.box[menu.outcome], for_keeps],
        "points": [points[menu.outcome], for_keeps],
        "kept": [for_boxes, menu.keep],
    }
    numbers = {name: np.tile(np.concatenate(parts), levels) for name, parts in one_level.items()}
    numbers["rerolls"] = np.repeat(np.arange(levels), len(for_boxes) + len(for_keeps))
    is_keep, has_rerolls = numbers["kept"] != _NONE, numbers["rerolls"] > 0
    is_judged = ~is_keep & ~has_rerolls if game.adversary else ~is_keep | has_rerolls

    named = {name: column[is_judged] for name, column in numbers.items() if name in columns}
    seen = np.column_stack([np.zeros(is_judged.sum(), np.int64), *named.values()])
    _, first, judged_kind = np.unique(seen, axis=0, return_index=True, return_inverse=True)
    kind = np.full(len(is_judged), len(first))
    kind[is_judged] = judged_kind.ravel()

    dice_lists = pa.array(lattice.keeps, pa.list_(pa.int32()))
    meanings = {"dice": dice_lists, "kept": dice_lists, "box": pa.array([box.name for box in game.boxes])}
    table = {"option_number": pa.array(np.arange(len(first), dtype=np.int32))}
    for name, column in named.items():
        cells = pa.array(column[first].astype(np.int32), mask=column[first] == _NONE)
        table[name] = meanings[name].take(cells) if name in meanings else cells
    return pa.table(table), kind
