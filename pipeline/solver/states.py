"""The states of a game: the cards that each turn can start from, their upper totals, and where their values lie.

Totals that can no longer reach the bonus all play alike, so they share one slot. Every other total has its own.
"""

from typing import NamedTuple

import numpy as np

from ..game.rulebook import Rulebook
from ..rules.card_bits import Condition, box_bits
from ..rules.game import Game
from ..rules.outcomes import Scoring
from .kernel.arrays import Ints, Turn


class UpperSet(NamedTuple):
    """A set of filled upper boxes. Its number has bit i set when the card's i-th upper box is filled."""

    bits: int  # the same boxes as bits of a card
    totals: list[int]  # ascending, capped at the threshold
    merged: int  # how many of the lowest totals have no slot of their own, and share that of the next

    @property
    def slots(self) -> list[int]:
        """For each total, its slot."""
        return [max(0, rank - self.merged) for rank in range(len(self.totals))]

    @property
    def solved(self) -> list[int]:
        """For each slot, a total that stands for it."""
        return self.totals[self.merged :]


def enumerate_uppers(rules: Rulebook) -> list[UpperSet]:
    game = rules.game
    upper_boxes = [index for index, box in enumerate(game.boxes) if box.face]
    upper_sets = []
    for number in range(2 ** len(upper_boxes)):
        filled = [box for i, box in enumerate(upper_boxes) if number & (1 << i)]
        most_to_come = sum(rules.possible_points[box][-1] for box in upper_boxes if box not in filled)
        totals = rules.upper_totals(filled)
        hopeless = [total for total in totals if total + most_to_come < game.threshold]
        upper_sets.append(UpperSet(box_bits(filled), totals, merged=max(0, len(hopeless) - 1)))
    return upper_sets


def distinct_steps(scoring: Scoring) -> list[int]:
    """Return what an outcome can add to a card. A turn's `successors` has a column for each."""
    return sorted({outcome.step for outcome in scoring.outcomes})


def enumerate_turns(game: Game, scoring: Scoring, uppers: list[UpperSet]) -> list[Turn]:
    """Return every turn from the first, and then the finished cards."""
    steps = distinct_steps(scoring)
    moves = [(step, condition) for step in steps for condition in _loosest_conditions(scoring, step)]
    slot_counts = np.array([len(upper.solved) for upper in uppers])
    turns = []
    cards = np.zeros(1, np.int64)  # the empty card
    for played in range(len(game.boxes) + 1):
        later = _distinct([_meeting(cards, condition) + step for step, condition in moves])
        successors = np.empty((len(cards), len(steps)), np.uint32)
        for column, step in enumerate(steps):
            successors[:, column] = np.searchsorted(later, cards + step)
        upper_set = _upper_sets(cards, uppers)
        offset = np.concatenate([[0], np.cumsum(slot_counts[upper_set])])
        turns.append(Turn(cards, upper_set, offset, successors, levels=1 + game.most_saved(played)))
        cards = later
    return turns


def _loosest_conditions(scoring: Scoring, step: int) -> list[Condition]:
    """Return the conditions under which a step is taken. One that implies another reaches no card of its own."""
    conditions = {outcome.condition.on_the_card for outcome in scoring.outcomes if outcome.step == step}
    return [one for one in conditions if not any(one.implies(other) for other in conditions - {one})]


def _meeting(cards: Ints, condition: Condition) -> Ints:
    met: Ints = cards[cards & (condition.needs | condition.bars) == condition.needs]
    return met


def _distinct(groups: list[Ints]) -> Ints:
    """Return the cards of all the groups, ascending, each once. np.unique hashes, which is slower here."""
    cards = np.sort(np.concatenate(groups))
    differs_from_last = np.diff(cards, prepend=-1) > 0
    distinct: Ints = cards[differs_from_last]
    return distinct


def _upper_sets(cards: Ints, uppers: list[UpperSet]) -> Ints:
    bits = np.array([upper.bits for upper in uppers])  # ascending
    every_upper_box = bits[-1]
    return np.asarray(np.searchsorted(bits, cards & every_upper_box), np.int64)
