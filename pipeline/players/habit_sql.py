"""Which options a habit bars. DuckDB judges each condition once for each case that it can tell apart."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import duckdb
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..errors import InputError, blaming
from ..game.actions import Keep
from ..interrupts import interruptible
from ..lookup.frames import card_columns
from ..lookup.guard import reading_query
from ..rules.card_bits import ONE_TURN, YAHTZEE_SCORED, box_bit, box_bits
from ..rules.game import Game
from ..solver.kernel.arrays import Ints
from ..solver.kernel.habit import Bars
from ..solver.model import Model
from ..store.connection import plain_message
from ..store.reader import Reader
from .users_own import Habit

COLUMNS = (
    *("turn", "open_boxes", "yahtzee_scored", "bonus_rolls", "bonus_needs", "bonus_par"),
    *("dice", "rerolls", "box", "points", "kept", "kept_face", "kept_count", "most_alike"),
)
PAR_DICE = 3  # in each upper box, which in Yahtzee just makes the bonus
CELLS_AT_ONCE = 4_000_000  # pairs of a case and an option
_BY_CHANCE = re.compile(r"\b(random|uuid\w*|gen_random_uuid)\W*\(", re.IGNORECASE)
_QUOTED_WORD = re.compile(r"'([^']*)'")
_SEARCH_WITHIN_A_NAME = re.compile(
    r"\b(?:starts_with|ends_with|prefix|suffix|regexp_\w+|strpos|instr|position|contains(?!\s*\(\s*open_boxes))\s*\([^()]*\)"
    r"|(?:\^@|\b(?:left|right|substr\w*|split_part)\s*\([^()]*\)\s*(?:=|<>|!=))\s*'[^']*'",
    re.IGNORECASE,
)
_NONE = -1  # in place of the box and points of a keep, or the keep of a box, or the need of a bonus out of reach

Bits = NDArray[np.uint8]


class Cases(NamedTuple):
    """All that a condition can see of some states."""

    card_id: Ints
    bonus_needs: Ints

    def at(self, places: Ints | slice) -> "Cases":
        return Cases(self.card_id[places], self.bonus_needs[places])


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
    """States are alike if they agree in every column that a condition names, and so are options."""

    def __init__(self, reader: Reader, model: Model, habit: Habit) -> None:
        self._reader, self._model, self._habit = reader, model, habit
        conditions = habit.never + habit.always
        self._options = {condition: _distinct_options(model, columns_named([condition])) for condition in conditions}
        self.never_true = list(self._options)
        for condition in conditions:
            self._check(condition)

    def bars(self, played: int) -> Bars:
        """The first layer is that of all the nevers, and each always has one of its own."""
        slots = _cases_of_slots(self._model, played)
        patterns, by_slot = zip(*(self._patterns(condition, slots) for condition in self._options), strict=True)
        combinations, row = np.unique(np.column_stack(by_slot), axis=0, return_inverse=True)
        is_true = {
            condition: bits[which]
            for condition, bits, which in zip(self._options, patterns, combinations.T, strict=True)
        }
        layers = [np.bitwise_or.reduce([is_true[each] for each in self._habit.never])] if self._habit.never else []
        layers += [~is_true[each] for each in self._habit.always]
        return Bars(row.ravel(), np.stack(layers, axis=1))

    def _patterns(self, condition: str, slots: Cases) -> tuple[Bits, Ints]:
        """Return the different rows of bits that say of which options a condition is true, and each slot's row."""
        options, which_option = self._options[condition]
        cases, which_case = self._distinct(slots, columns_named([condition]))
        at_once = max(1, CELLS_AT_ONCE // len(options))
        numbers: dict[bytes, int] = {}
        patterns: list[Bits] = []
        pattern_of_case = []
        for first in range(0, len(cases.card_id), at_once):
            for is_true in self._truths(condition, cases.at(slice(first, first + at_once))):
                pattern_of_case.append(numbers.setdefault(np.packbits(is_true).tobytes(), len(numbers)))
                if len(numbers) > len(patterns):
                    patterns.append(np.packbits(is_true[which_option]))
        return np.array(patterns), np.array(pattern_of_case)[which_case]

    def _truths(self, condition: str, cases: Cases) -> NDArray[np.bool_]:
        """Return a row for each case, and a column for each kind of option and one for those that are never judged."""
        is_true = np.zeros((len(cases.card_id), len(self._options[condition][0]) + 1), bool)
        with self._session(condition, cases) as session:
            query = f"select card_number, option_number from habit_cards, habit_options where (\n{condition}\n)"
            found = interruptible(partial(_all_rows, session, query), session.interrupt)
        is_true[found["card_number"].to_numpy(), found["option_number"].to_numpy()] = True
        if len(found) and condition in self.never_true:
            self.never_true.remove(condition)
        return is_true

    def _check(self, condition: str) -> None:
        with self._session(condition, _cases_of_slots(self._model, 0)) as session:
            if not condition.strip():
                raise InputError("it is empty.")
            if _BY_CHANCE.search(condition):
                raise InputError("it depends on chance, so its cost cannot be worked out exactly.")
            duckdb.SQLExpression(condition)  # one expression, which cannot close the brackets around it
            query = reading_query(session, f"select (\n{condition}\n) from habit_cards, habit_options")
            if (kinds := [str(kind) for kind in session.sql(query).types]) != ["BOOLEAN"]:
                raise InputError(f"it must be true or false, but it gives {', '.join(kinds)}.")

    @contextmanager
    def _session(self, condition: str, cases: Cases) -> Iterator[duckdb.DuckDBPyConnection]:
        """Lend a connection that has the tables habit_cards and habit_options. Its errors name the condition."""
        game, (card_ids, needs) = self._model.game, cases
        cards = card_columns(game, card_ids)
        cards = cards.append_column("bonus_needs", pa.array(needs.astype(np.int32), mask=needs == _NONE))
        pars = [PAR_DICE * box.face * (card_ids & box_bit(index) == 0) for index, box in enumerate(game.boxes)]
        cards = cards.append_column("bonus_par", pa.array(np.sum(pars, axis=0, dtype=np.int32)))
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

    def _distinct(self, cases: Cases, columns: set[str]) -> tuple[Cases, Ints]:
        """Return a case of each kind that some columns tell apart, and the kind of each case."""
        game = self._model.game
        bits = {
            "turn": -ONE_TURN,
            "open_boxes": box_bits(range(len(game.boxes))),
            "yahtzee_scored": YAHTZEE_SCORED,
            "bonus_rolls": sum(game.bonus_roll_marks),
            "bonus_par": box_bits(index for index, box in enumerate(game.boxes) if box.face),
        }
        seen = cases.card_id & np.bitwise_or.reduce([0, *(bits[column] for column in columns & set(bits))])
        if "bonus_needs" in columns:
            seen = np.unique(seen, return_inverse=True)[1] * (game.threshold + 2) + cases.bonus_needs
        _, first, kind = np.unique(seen, return_index=True, return_inverse=True)
        return cases.at(first), kind


def _cases_of_slots(model: Model, played: int) -> Cases:
    game, turn = model.game, model.turns[played]
    card = np.repeat(np.arange(len(turn.cards)), np.diff(turn.offset))
    card_ids, slot = turn.cards[card], np.arange(len(card)) - turn.offset[card]
    needs = np.maximum(0, game.threshold - model.uppers.total[turn.upper_set[card], slot])
    most_to_come = np.zeros(len(card), np.int64)
    for box in np.unique(model.outcomes.box[model.outcomes.upper >= 0]).tolist():
        most_to_come += model.outcomes.upper[model.outcomes.box == box].max() * (card_ids & box_bit(box) == 0)
    return Cases(card_ids, np.where((needs <= most_to_come) & (game.bonus > 0), needs, _NONE))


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
    numbers |= _about_alike_dice(lattice.keeps, numbers["dice"], numbers["kept"])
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


def _about_alike_dice(keeps: Sequence[Keep], rolls: Ints, kept: Ints) -> dict[str, Ints]:
    """Return the columns on alike dice for some options, given their rolls and keeps as places in `keeps`."""
    largest_group = np.array([max(map(keep.count, keep), default=0) for keep in keeps])
    face = np.array([keep[0] if len(set(keep)) == 1 else _NONE for keep in keeps])
    keeps_alike_dice = (kept != _NONE) & (face[kept] != _NONE)
    return {
        "most_alike": largest_group[rolls],
        "kept_face": np.where(keeps_alike_dice, face[kept], _NONE),
        "kept_count": np.where(keeps_alike_dice, largest_group[kept], _NONE),
    }
