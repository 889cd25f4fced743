"""The cards that each turn can start from, and where their values lie."""

import numpy as np

from ..rules.conditions import Condition
from ..rules.game import Game
from ..rules.outcomes import Scoring
from .kernel.arrays import Ints, Turn
from .uppers import UpperSet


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
