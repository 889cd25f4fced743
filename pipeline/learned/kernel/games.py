"""Whole games, side by side in the lanes and turn by turn, with the network's best play."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...solver.kernel.arrays import Floats, Ints, Reals, Rows
from ...solver.kernel.jit import inline, kernel, piece
from ...solver.kernel.play import draw
from ..layout import Inputs, Layout, Menu, Outcomes
from .network import Network, appraise
from .sheet import fillable, has, open_boxes, put_tally, tally_of, write
from .turn import NO_CARD, Turns, advance, begin_turns, misses, timing_of, walk

FACES = 6


class Board(NamedTuple):
    """All that the kernel knows of a game's rules."""

    layout: Layout
    outcomes: Outcomes
    menu: Menu
    inputs: Inputs


class Games(NamedTuple):
    """A game in each lane, with a record of its turns, which are counted by the boxes that are open, less one."""

    random: NDArray[np.uint64]  # [lane]: the state of its dice
    begins_at: Ints  # [lane]: the open boxes with which play begins. Until then they are filled at random.
    gained: Ints  # [lane]: points since then
    luck: Floats  # [lane]: how much the turns' results have differed from their worths
    error: Floats  # [turn, lane]: the turn's worth less the network's value of its card
    learned: Floats  # [turn, lane]: that value, without the guess at the spreads
    listed: Ints  # [turn, lane]: how many inputs the card has
    active: Rows  # [turn, lane, place]: those inputs
    layers: Reals  # room for three
    faces: Ints  # [lane, throw, die]: what this turn's throws will show
    ending: Ints  # [lane]: this turn's column, entry and outcome


@inline
def _thrown(menu: Menu, keep: int, faces: Ints) -> int:
    roll = np.int64(keep)
    for die in range(menu.dice - menu.kept_dice[keep]):
        roll = np.int64(menu.larger[roll, faces[die]])
    return int(roll)


@piece
def _play_out(board: Board, turns: Turns, lane: int, faces: Ints, heeds_hand: np.bool_, ending: Ints) -> None:
    """Play one lane's turn by the walk at hand, and note how it ends. `faces` has a row for each throw."""
    layout, outcomes, menu, _ = board
    keep = no_dice = len(menu.larger) - 1
    for throw in range(len(faces)):
        roll, left = _thrown(menu, keep, faces[throw]), len(faces) - 1 - throw
        timing, hand = timing_of(outcomes, throw), 1 if heeds_hand and keep == no_dice else 0
        gains, best, outcome = turns.gains[timing, hand], -math.inf, 0
        for each in menu.outcome[menu.first_outcome[roll] : menu.first_outcome[roll + 1]]:
            if gains[each, lane] > best:
                best, outcome = gains[each, lane], int(each)
        stops = True
        for each in menu.keep[menu.first_keep[roll] : menu.first_keep[roll + 1] if left else 0]:
            if turns.kept[left - 1, each, lane] > best:
                best, keep, stops = turns.kept[left - 1, each, lane], int(each), False
        if stops:
            column = turns.columns[timing, hand, outcome, lane]
            is_missed = misses(layout.only[column], timing, hand)
            ending[0], ending[2] = column, outcome
            ending[1] = layout.first_entry[outcomes.row[outcome]] if is_missed else outcomes.entry[outcome]
            return


@piece
def _fill(layout: Layout, card: Ints, column: int, row: int, entry: int) -> int:
    after, gain = write(layout, tally_of(card, column), row, layout.points[entry])
    put_tally(card, column, after)
    return int(layout.times[column] * gain)


@piece
def _fill_at_random(board: Board, card: Ints, random: NDArray[np.uint64], lane: int) -> None:
    """Give any box that may be filled any of its entries, or half the time that of a single throw."""
    layout, outcomes, menu, _ = board
    column, row = draw(random, lane) % len(card), draw(random, lane) % len(layout.most)
    while not has(fillable(layout, card, column), row):
        column, row = draw(random, lane) % len(card), draw(random, lane) % len(layout.most)
    entry = layout.first_entry[row] + draw(random, lane) % (layout.first_entry[row + 1] - layout.first_entry[row])
    if draw(random, lane) % 2:
        roll = len(menu.larger) - 1
        for _ in range(menu.dice):
            roll = int(menu.larger[roll, draw(random, lane) % FACES])
        for outcome in menu.outcome[menu.first_outcome[roll] : menu.first_outcome[roll + 1]]:
            entry = outcomes.entry[outcome] if outcomes.row[outcome] == row else entry
    _fill(layout, card, column, row, entry)


@piece
def _play_turns(board: Board, network: Network, turns: Turns, games: Games, still_open: int) -> None:
    layout, outcomes, menu, inputs = board
    lanes, turn = range(len(turns.cards)), still_open - 1
    rerolls = outcomes.rerolls if turn else outcomes.last_rerolls
    begin_turns(layout, turns, len(turns.cards))
    for lane in lanes:
        if games.begins_at[lane] < still_open:
            turns.announced[lane] = NO_CARD
            continue
        active, worth = games.active[turn, lane], turns.worth[lane]
        value, guess, listed = appraise(layout, inputs, network, turns.cards[lane], active, games.layers, worth)
        games.error[turn, lane], games.learned[turn, lane], games.listed[turn, lane] = -value, value - guess, listed
        for throw in range(rerolls + 1):
            faces = draw(games.random, lane)
            for die in range(menu.dice):
                faces, games.faces[lane, throw, die] = divmod(faces, FACES)

    # The first roll is known, so each lane plays out whichever walk is its best so far.
    goes_on = True
    while goes_on:
        heeds_hand = walk(layout, outcomes, turns, rerolls)
        for lane in lanes:
            first_roll = _thrown(menu, len(menu.larger) - 1, games.faces[lane, 0])
            if turns.announced[lane] != NO_CARD and turns.rows[first_roll, lane] > turns.best[first_roll, lane]:
                _play_out(board, turns, lane, games.faces[lane, : rerolls + 1], heeds_hand, games.ending[lane])
        goes_on = advance(layout, turns)

    for lane in lanes:
        if games.begins_at[lane] < still_open:
            _fill_at_random(board, turns.cards[lane], games.random, lane)
            continue
        column, entry, outcome = games.ending[lane, 0], games.ending[lane, 1], games.ending[lane, 2]
        extra = layout.times[column] * (
            outcomes.extra[outcome] if entry == outcomes.entry[outcome] else outcomes.extra_if_missed[outcome]
        )
        games.error[turn, lane] += turns.expected[0, lane]
        games.luck[lane] += turns.worth[lane, column, entry] + extra - turns.expected[0, lane]
        games.gained[lane] += extra + _fill(layout, turns.cards[lane], column, outcomes.row[outcome], entry)


@kernel
def play_games(board: Board, network: Network, turns: Turns, games: Games) -> None:
    """Play every lane's card to the end. They must all have as many boxes open."""
    for still_open in range(open_boxes(board.layout, turns.cards[0]), 0, -1):
        _play_turns(board, network, turns, games, still_open)
