"""The last turns of a race for a score, solved exactly. The page's engine/race.js is its twin.

The mover is up against one opponent, who may have finished. A target is such an opponent, who loses a tie. Every pair
of cards that can come about is solved for every lead.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..solver.kernel.arrays import Floats, Ints
from .endgame import Endgame, endgame_from, work_of_a_turn
from .kernel.endgame import solve_chances
from .layout import NONE, SPOILT
from .model import ColumnModel

MOST_WORK = 24_000_000  # keeps, as in endgame.py: what the page does in a second or two


class _Side(NamedTuple):
    """A player's cards from here on."""

    endgame: Endgame
    extra: int  # the bonus for an extra Yahtzee, if one can still be earned
    least: int  # this and the next bound what can be gained, from any of those cards
    most: int
    work: float  # of a turn

    @property
    def open_boxes(self) -> int:
        return int(self.endgame.open_boxes[0])


class Race(NamedTuple):
    """The mover's best chances, while the opponent's card is as it is now. Points count a bonus once it is earned."""

    chances: Floats  # [the mover's card, lead]
    least_lead: int
    next_card: Ints  # [column, entry]: the number of the card that it leaves
    gain: Ints  # [column, entry]

    @property
    def most_lead(self) -> int:
        return self.least_lead + len(self.chances[0]) - 1

    def before_the_turn(self, leads: Ints) -> Floats:
        return self._at(0, leads)

    def after_the_turn(self, leads: Ints) -> Floats:
        """Return [column, entry, lead]. The leads are those before the turn: [column, 1, lead]."""
        return self._at(self.next_card[..., None], leads + self.gain[..., None])

    def _at(self, cards: Ints | int, leads: Ints) -> Floats:
        found: Floats = self.chances[cards, np.clip(leads, self.least_lead, self.most_lead) - self.least_lead]
        return found


def solve_race(model: ColumnModel, mover: Ints, opponent: Ints | None, tie: float) -> Race | None:
    """Solve it for these tallies, unless that is too much work. `tie` is what a tie is worth."""
    finished = model.tallies_of(dict.fromkeys(range(len(model.game.boxes)), 0))
    mine = _side_of(model, mover)
    theirs = mine and _side_of(model, finished if opponent is None else opponent)
    if mine is None or theirs is None:
        return None
    leads = np.arange(theirs.least - mine.most - 1, theirs.most - mine.least + 2)
    moves = list(_moves(mine, theirs))
    work = sum(side.work * len(own) * len(others) for side, _, own, others in moves)
    if work * len(leads) > MOST_WORK:
        return None

    # Each pair of cards comes about at only one point of the game, so one array serves for both players' moves.
    chances = np.zeros((len(theirs.endgame.open_boxes), len(mine.endgame.open_boxes), len(leads)))
    chances[:] = (leads > 0) + tie * (leads == 0)
    turns = model.new_turns(np.float64)
    room = np.zeros(len(turns.cards), np.int64)
    for side, open_boxes, own, others in reversed(moves):
        rules = (model.layout, model.outcomes, turns, model.game.rerolls_with(open_boxes), side.extra)
        for other in others:
            if side is mine:
                solve_chances(*rules, side.endgame.futures, own, chances[other], room)
            else:
                as_they_see_it = np.ascontiguousarray(1 - chances[:, other, ::-1])
                solve_chances(*rules, side.endgame.futures, own, as_they_see_it, room)
                chances[own, other] = 1 - as_they_see_it[own, ::-1]
    return Race(chances[0].copy(), int(leads[0]), *_first_steps(model, mine.endgame))


def _moves(mine: _Side, theirs: _Side) -> Iterator[tuple[_Side, int, Ints, Ints]]:
    """Yield each turn to come: whose it is, their open boxes, the cards that they may have, and the other's."""
    my_open = mine.open_boxes
    their_open = theirs.open_boxes
    while my_open or their_open:
        if my_open:
            yield mine, my_open, mine.endgame.numbers_with(my_open), theirs.endgame.numbers_with(their_open)
            my_open -= 1
        if their_open:
            yield theirs, their_open, theirs.endgame.numbers_with(their_open), mine.endgame.numbers_with(my_open)
            their_open -= 1


def _side_of(model: ColumnModel, tallies: Ints) -> _Side | None:
    endgame = endgame_from(model, tallies)
    if endgame is None:
        return None
    extra = 0 if tallies[:, SPOILT].any() else model.game.extra_bonus
    least = 0
    most = 0
    for column, times in zip(endgame.columns, model.layout.times.tolist(), strict=True):
        lows, highs = np.zeros((2, len(column.tally)), np.int64)
        for count in range(1, column.open_boxes[0] + 1):
            own = column.open_boxes == count
            later = column.leads_to[own]
            lows[own] = np.min(column.gain[own] + lows[later], axis=1, where=later != NONE, initial=0)
            highs[own] = np.max(column.gain[own] + highs[later], axis=1, where=later != NONE, initial=0) + times * extra
        least += int(lows.min())
        most += int(highs.max())
    return _Side(endgame, extra, least, most, work_of_a_turn(model, tallies))


def _first_steps(model: ColumnModel, endgame: Endgame) -> tuple[Ints, Ints]:
    """Return, by column and entry, the card that is left and what is gained."""
    next_card, gain = np.zeros((2, len(endgame.columns), len(model.layout.points)), np.int64)
    for place, column in enumerate(endgame.columns):
        next_card[place, column.entries] = np.maximum(column.leads_to[0], 0) * endgame.futures.stride[place]
        gain[place, column.entries] = column.gain[0]
    return next_card, gain
