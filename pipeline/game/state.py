"""States and positions, and which of them play can reach. queries/positions.sql is the same for SQL."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple, TypedDict

from ..errors import InputError
from ..rules.card_bits import BONUS_ROLL, FIRST_ROLL, ONE_TURN, YAHTZEE_SCORED, box_bit, box_bits
from ..rules.game import Game
from ..rules.outcomes import Outcome
from .arguments import Names, switch, whole
from .notation import read_boxes
from .rulebook import Rulebook


class StateFields(TypedDict, total=False):
    """A state as callers name it, in keywords or in a table's columns. What is left out is as on the empty card."""

    open_boxes: Names | None
    upper_total: int | None
    yahtzee_scored: bool
    bonus_rolls: int | None  # left as the turn began


class State(NamedTuple):
    """All of a card that matters to the rest of the game, and the key of the exact tables.

    Of a card with columns it is not all, and only its boxes and rerolls are of use.
    """

    game: Game
    filled: frozenset[int] = frozenset()  # indices of boxes
    upper_total: int = 0  # as it was given, so it may be beyond the bonus threshold
    yahtzee_scored: bool = False
    bonus_rolls_spent: int = 0

    @staticmethod
    def of_card_id(game: Game, card_id: int, upper_total: int) -> "State":
        filled = frozenset(box for box in range(len(game.boxes)) if card_id & box_bit(box))
        spent = (card_id & sum(game.bonus_roll_marks)).bit_count()
        return State(game, filled, upper_total, bool(card_id & YAHTZEE_SCORED), spent)

    @property
    def open_boxes(self) -> list[str]:
        return [box.name for index, box in enumerate(self.game.boxes) if index not in self.filled]

    @property
    def finished(self) -> bool:
        return len(self.filled) == len(self.game.boxes)

    @property
    def card_id(self) -> int:
        """The card as one integer; see rules/card_bits.py."""
        scored = YAHTZEE_SCORED if self.yahtzee_scored and self.game.remembers_yahtzee else 0
        marks = sum(self.game.bonus_roll_marks[: self.bonus_rolls_spent]) if self.bonus_rolls_spent else 0
        return len(self.filled) * ONE_TURN + _bits_of(self.filled) + scored + marks

    @property
    def bonus_rolls(self) -> int | None:
        """Those that are left; None in a game that has none."""
        return self.game.bonus_rolls - self.bonus_rolls_spent if self.game.bonus_rolls else None

    @property
    def rerolls(self) -> int:
        """Those of a turn from here, with the bonus roll that it may spend, and without saved ones."""
        game = self.game
        return game.rerolls_with(len(game.boxes) - len(self.filled)) + (self.bonus_rolls_spent < game.bonus_rolls)

    def bits_to_test(self, rerolls: int) -> int:
        """Return the card with the bits that say which roll it is, as the conditions of outcomes test it."""
        is_bonus_roll = rerolls == 0 and self.bonus_rolls
        return self.card_id | (FIRST_ROLL if rerolls == self.rerolls else 0) | (BONUS_ROLL if is_bonus_roll else 0)

    def keep_spends_a_bonus_roll(self, rerolls: int) -> bool:
        return rerolls == 1 and bool(self.bonus_rolls)

    @property
    def most_saved(self) -> int:
        return self.game.most_saved(len(self.filled))

    @property
    def fields(self) -> StateFields:
        """The state as `read_state` takes it."""
        return {
            "open_boxes": tuple(self.open_boxes),
            "upper_total": self.upper_total,
            "yahtzee_scored": self.yahtzee_scored,
            "bonus_rolls": self.bonus_rolls,
        }

    def after(self, outcome: Outcome) -> "State":
        scores_the_yahtzee = outcome.box == self.game.yahtzee_box and outcome.points > 0
        return State(
            self.game,
            filled=_with_box(self.filled, outcome.box),
            upper_total=self.upper_total + outcome.upper,
            yahtzee_scored=self.yahtzee_scored or scores_the_yahtzee,
            bonus_rolls_spent=self.bonus_rolls_spent + outcome.spends_a_bonus_roll,
        )


# A long log comes to the same few thousand sets of boxes again and again, and its states share them.
_bits_of = lru_cache(1 << 15)(box_bits)


@lru_cache(1 << 16)
def _with_box(filled: frozenset[int], box: int) -> frozenset[int]:
    return filled | {box}


def read_state(
    rules: Rulebook,
    open_boxes: Names | None = None,
    upper_total: int | None = 0,
    yahtzee_scored: bool = False,
    bonus_rolls: int | None = None,
) -> State:
    """Return the state with these boxes open, or with all of them for None."""
    game = rules.game
    every_box = range(len(game.boxes))
    opened = every_box if open_boxes is None else read_boxes(game, open_boxes)
    for box, mentions in Counter(opened).items():
        if mentions > 1:
            raise InputError(f"{game.boxes[box].name} is named twice.")
    filled = frozenset(every_box) - frozenset(opened)
    total, scored = whole("upper_total", upper_total), switch("yahtzee_scored", yahtzee_scored)
    state = State(game, filled, total, scored, read_spent(game, bonus_rolls))
    _check_reachable(rules, state)
    return state


def read_spent(game: Game, bonus_rolls: int | None) -> int:
    """Return the bonus rolls that are spent, given those that are left. By default none is."""
    return 0 if bonus_rolls is None else game.bonus_rolls - whole("bonus_rolls", bonus_rolls)


def _check_reachable(rules: Rulebook, state: State) -> None:
    game = rules.game
    if state.yahtzee_scored:
        box = game.yahtzee_box
        if box is None or (game.remembers_yahtzee and rules.possible_points[box] == [0]):
            raise InputError(f"{game.name} has no Yahtzee box to be scored.")
        if box not in state.filled:
            raise InputError(f"{game.boxes[box].name} is open, so it cannot be scored already.")
    check_forced_order(state)
    if game.capped(state.upper_total) not in rules.upper_totals(state.filled):
        raise InputError(f"the filled upper boxes cannot make an upper total of {state.upper_total}.")
    check_bonus_rolls(state)


def check_forced_order(state: State) -> None:
    if state.game.forced_order and state.filled != set(range(len(state.filled))):
        raise InputError("the order is forced, so the open boxes must be the last ones.")


def check_bonus_rolls(state: State) -> None:
    game = state.game
    if state.bonus_rolls_spent and not game.bonus_rolls:
        raise InputError(f"{game.name} has no bonus rolls.")
    most_spent = min(game.bonus_rolls, len(state.filled))
    if state.bonus_rolls_spent and not most_spent:
        raise InputError(
            f"no box is filled, so no bonus roll is spent: {game.bonus_rolls} left, not {state.bonus_rolls}."
        )
    if not 0 <= state.bonus_rolls_spent <= most_spent:
        raise InputError(
            f"the bonus rolls left must be from {game.bonus_rolls - most_spent} to {game.bonus_rolls}, "
            f"not {state.bonus_rolls}; each filled box may have spent one."
        )


def check_unfinished(state: State) -> None:
    if state.finished:
        raise InputError("the card is full, so there is nothing left to play.")


def read_rerolls(state: State, rerolls: int | None, roll: int | None = None) -> int:
    """Return the rerolls left, given as such or as the number of the roll. By default they are a whole turn's."""
    in_a_turn = state.rerolls
    if roll is not None:
        if not 1 <= whole("roll", roll) <= in_a_turn + 1:
            raise InputError(f"--roll must be from 1 to {in_a_turn + 1}, not {roll}.")
        after_roll = in_a_turn + 1 - int(roll)
        if rerolls not in (None, after_roll):
            raise InputError(f"--roll {roll} and --rerolls {rerolls} disagree; give one of them.")
        return after_roll
    left = in_a_turn if rerolls is None else whole("rerolls", rerolls)
    most = in_a_turn + state.most_saved
    if not 0 <= left <= most:
        raise InputError(f"the rerolls left must be from 0 to {most}, not {left}.")
    return left


def read_saved(state: State, saved: int) -> int:
    """Return the rerolls saved from earlier turns."""
    count = whole("saved", saved)
    if count != 0 and not state.game.save_rerolls:
        raise InputError(f"{state.game.name} does not save rolls.")
    if not 0 <= count <= state.most_saved:
        raise InputError(f"the saved rolls must be from 0 to {state.most_saved}, not {count}.")
    return count
