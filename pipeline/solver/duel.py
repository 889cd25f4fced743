"""The game for two, a half-turn at a time. Stored tiles and endgames are both solved by this.

A pair is the slot of the mover with that of the opponent; pairs run mover by mover. A player's need is how far they are
behind, upper bonuses left out: the points by which they must outscore the other from here to draw level. A pair's
chances of winning are kept as `Chances`, like a target's: only for the needs that are neither certain nor impossible.
"""

from typing import NamedTuple

import numpy as np

from ..game.encoding import duel_key
from .kernel.arrays import Chances, Ints, Precision
from .model import Model

ILLEGAL = -1
DRAW = 0.5


class Layer(NamedTuple):
    """Some of the slots that a player can start one turn in."""

    card_ids: Ints
    keys: Ints  # ascending; see `duel_key`
    moves: Ints  # [slot, outcome]: its place in the player's next layer, or ILLEGAL
    least: Ints  # the points to come, however the game goes,
    most: Ints  # and at the very best

    def part(self, places: slice | Ints) -> "Layer":
        return Layer(*(column[places] for column in self))


def successors(model: Model, played: int, slots: Ints) -> Ints:
    """Return the slot that each outcome leads to from each of some slots. Slots count through their whole turn."""
    _, outcomes, uppers, turn, later = model.widgets(played)
    card, slot = _cards_and_slots(model, played, slots)
    is_legal = turn.cards[card, None] & (outcomes.needs | outcomes.bars) == outcomes.needs
    next_card = np.where(is_legal, turn.successors[card[:, None], outcomes.step], 0)
    next_total = uppers.total[turn.upper_set[card], slot][:, None] + np.maximum(outcomes.upper, 0)
    return np.where(is_legal, later.offset[next_card] + uppers.slot[later.upper_set[next_card], next_total], ILLEGAL)


def layers_of(model: Model, slots_by_turn: list[Ints]) -> list[Layer]:
    """Return a player's layers for the last turns, given each one's slots. The last is that of the finished cards."""
    layers: list[Layer] = []
    for played, slots in zip(reversed(range(len(model.turns))), reversed(slots_by_turn), strict=False):
        turn, (card, slot) = model.turns[played], _cards_and_slots(model, played, slots)
        if layers:
            later_slots = slots_by_turn[-len(layers)]
            reached = successors(model, played, slots)
            moves = np.where(reached == ILLEGAL, ILLEGAL, np.searchsorted(later_slots, reached))
            gain, is_legal = model.outcomes.gain, moves != ILLEGAL
            least = (gain + layers[0].least[moves]).min(axis=1, where=is_legal, initial=np.iinfo(np.int64).max)
            most = (gain + layers[0].most[moves]).max(axis=1, where=is_legal, initial=0)
        else:
            moves = np.full((len(slots), len(model.outcomes.gain)), ILLEGAL)
            totals = model.uppers.total[turn.upper_set[card], slot]
            least = most = np.array([model.game.upper_bonus(total) for total in totals.tolist()])
        layers.insert(0, Layer(turn.cards[card], duel_key(turn.cards[card], slot), moves, least, most))
    return layers


def _cards_and_slots(model: Model, played: int, slots: Ints) -> tuple[Ints, Ints]:
    offset = model.turns[played].offset
    card = np.searchsorted(offset, slots, side="right") - 1
    return card, slots - offset[card]


class Needs(NamedTuple):
    """For each pair, the mover's needs that are to be solved."""

    lowest: Ints
    highest: Ints

    @property
    def counts(self) -> Ints:
        return np.maximum(0, self.highest - self.lowest + 1)

    def within(self, other: "Needs") -> "Needs":
        return Needs(np.maximum(self.lowest, other.lowest), np.minimum(self.highest, other.highest))


def undecided(movers: Layer, opponents: Layer) -> Needs:
    lowest, highest = np.subtract.outer(movers.least, opponents.most), np.subtract.outer(movers.most, opponents.least)
    return Needs(lowest.ravel(), highest.ravel())


def unsolved(needs: Needs, precision: Precision) -> Chances:
    """Return room for the mover's chances."""
    start = np.concatenate([[0], np.cumsum(needs.counts)])
    return Chances(needs.lowest - 1, start, np.zeros(start[-1], precision))


def drawn(needs: Needs, precision: Precision) -> Chances:
    """Return the chances of two finished cards, for which the one undecided need is a tie."""
    chances = unsolved(needs, precision)
    chances.chances[:] = DRAW
    return chances


def for_the_other(mine: Chances) -> Chances:
    """Return the other player's chances in the same pairs. What one is behind, the other is ahead."""
    counts = np.diff(mine.start)
    mirrored = np.repeat(mine.start[:-1] + mine.start[1:] - 1, counts) - np.arange(mine.start[-1])
    theirs = (1 - mine.chances[mirrored]).clip(0, 1)  # a sum of chances can round to just over 1
    return Chances(-(mine.certain + counts) - 1, mine.start, theirs)
