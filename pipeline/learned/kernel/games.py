"""Whole games, side by side in the lanes and turn by turn, with the network's best play."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...solver.kernel.arrays import Floats, Ints, Reals, Rows
from ...solver.kernel.compiler import passed_whole
from ...solver.kernel.jit import kernel, piece
from ...solver.kernel.play import draw
from ..layout import NONE, Menu
from .network import Board, Network, appraise
from .sheet import fill_box, fillable, has, is_barred, open_boxes, put_tally, tally_of
from .turn import NO_CARD, Turns, advance, begin_turns, misses, timing_of, walk

FACES = 6
COLUMN, OUTCOME, IS_MISSED = range(3)  # the fields of a turn's ending
BOX, POINTS, EXTRA, IS_ANNOUNCED = range(4)  # those of what it wrote
WRITTEN_FIELDS = 4


@passed_whole
class Games(NamedTuple):
    """A game in each lane, with a record of its turns, which are counted by the boxes that are open, less one."""

    random: NDArray[np.uint64]  # [lane]: the state of its dice
    begins_at: Ints  # [lane]: the open boxes with which play begins. Until then they are filled at random.
    gained: Ints  # [lane]: points since then
    luck: Floats  # [turn, lane, throw]: how much more it was worth than could be expected
    rolls: Ints  # [turn, lane, throw]
    keeps: Ints  # [turn, lane, throw]: what was kept of that roll; NONE if the turn ended there, or earlier
    written: Ints  # [turn, lane, field]
    error: Floats  # [turn, lane]: the turn's worth less the network's value of its card
    learned: Floats  # [turn, lane]: that value, without the guess
    listed: Ints  # [turn, lane]: how many inputs the card has
    active: Rows  # [turn, lane, place]: those inputs
    layers: Reals  # room for three
    faces: Ints  # [lane, throw, die]: what this turn's throws will show
    ending: Ints  # [lane, field]: of this turn


@piece
def _thrown(menu: Menu, keep: int, faces: Ints) -> int:
    roll = np.int64(keep)
    for die in range(menu.dice - menu.kept_dice[keep]):
        roll = np.int64(menu.larger[roll, faces[die]])
    return int(roll)


@piece
def _play_out(
    board: Board, turns: Turns, games: Games, turn: int, lane: int, throws: int, heeds_hand: np.bool_
) -> None:
    """Play one lane's turn by the walk at hand, and note how it goes."""
    menu = board.menu
    faces = games.faces[lane, :throws]
    ending = games.ending[lane]
    games.written[turn, lane, IS_ANNOUNCED] = turns.announced[lane] != NONE
    for throw in range(throws):
        games.luck[turn, lane, throw] = 0
        games.keeps[turn, lane, throw] = NONE

    expected = 0.0  # that of the first throw is known only after the turn's last walk
    no_dice = len(menu.larger) - 1
    keep = no_dice
    for throw in range(len(faces)):
        roll = _thrown(menu, keep, faces[throw])
        left = len(faces) - 1 - throw
        timing = timing_of(board.outcomes, throw)
        hand = 1 if heeds_hand and keep == no_dice else 0

        gains = turns.gains[timing, hand]
        best = -math.inf
        outcome = 0
        for each in menu.outcome[menu.first_outcome[roll] : menu.first_outcome[roll + 1]]:
            if gains[each, lane] > best:
                best = gains[each, lane]
                outcome = int(each)

        stops = True
        if left > 0:
            for each in menu.keep[menu.first_keep[roll] : menu.first_keep[roll + 1]]:
                if turns.kept[left - 1, each, lane] > best:
                    best = turns.kept[left - 1, each, lane]
                    keep = int(each)
                    stops = False

        games.rolls[turn, lane, throw] = roll
        games.luck[turn, lane, throw] = best - expected
        if stops:
            ending[COLUMN] = turns.columns[timing, hand, outcome, lane]
            ending[OUTCOME] = outcome
            ending[IS_MISSED] = misses(board.layout.only[ending[COLUMN]], timing, hand)
            return
        games.keeps[turn, lane, throw] = keep
        expected = best


@piece
def _fill_at_random(board: Board, card: Ints, random: NDArray[np.uint64], lane: int) -> None:
    """Give any box that may be filled any of its entries, or half the time that of a single throw."""
    layout, outcomes, menu, _, _ = board
    while True:
        column = draw(random, lane) % len(card)
        row = draw(random, lane) % len(layout.best)
        if has(fillable(layout, card, column), row):
            break

    entry = layout.first_entry[row] + draw(random, lane) % (layout.first_entry[row + 1] - layout.first_entry[row])
    if draw(random, lane) % 2:
        roll = len(menu.larger) - 1
        for _ in range(menu.dice):
            roll = int(menu.larger[roll, draw(random, lane) % FACES])
        for outcome in menu.outcome[menu.first_outcome[roll] : menu.first_outcome[roll + 1]]:
            if outcomes.row[outcome] == row:
                entry = outcomes.entry[outcome]

    points = layout.points[entry]
    fill_box(layout, card, column, row, 0 if is_barred(layout, column, tally_of(card, column), row, points) else points)


@piece
def _shuffle_alike_columns(alike: Ints, card: Ints, random: NDArray[np.uint64], lane: int) -> None:
    """Advice sorts such columns before it asks the network, so that must have met them in every order."""
    for column in range(len(card)):
        if alike[column] != column and draw(random, lane) % 2:
            own = tally_of(card, column)
            put_tally(card, column, tally_of(card, alike[column]))
            put_tally(card, alike[column], own)


@piece
def _begin_turn(board: Board, network: Network, turns: Turns, games: Games, turn: int, lane: int, throws: int) -> None:
    """Appraise one lane's card, and draw the dice of its turn."""
    card = turns.cards[lane]
    _shuffle_alike_columns(board.readings.alike, card, games.random, lane)
    value, guess, listed = appraise(board, network, card, games.active[turn, lane], games.layers, turns.worth[lane])
    games.error[turn, lane] = -value
    games.learned[turn, lane] = value - guess
    games.listed[turn, lane] = listed
    for throw in range(throws):
        faces = draw(games.random, lane)
        for die in range(board.menu.dice):
            faces, games.faces[lane, throw, die] = divmod(faces, FACES)


@piece
def _end_turn(board: Board, turns: Turns, games: Games, turn: int, lane: int) -> None:
    """Fill the box in which one lane's turn has ended, and take note of its luck."""
    layout, outcomes, _, _, _ = board
    card = turns.cards[lane]
    column = games.ending[lane, COLUMN]
    outcome = games.ending[lane, OUTCOME]
    row = outcomes.row[outcome]
    entry = outcomes.entry[outcome]
    extra = outcomes.extra[outcome]
    if games.ending[lane, IS_MISSED] or is_barred(layout, column, tally_of(card, column), row, layout.points[entry]):
        entry = layout.first_entry[row]
        extra = outcomes.extra_if_missed[outcome]
    extra *= layout.times[column]

    games.error[turn, lane] += turns.expected[0, lane]
    games.luck[turn, lane, 0] -= turns.expected[0, lane]
    games.written[turn, lane, BOX] = column * len(layout.best) + row
    games.written[turn, lane, POINTS] = layout.points[entry]
    games.written[turn, lane, EXTRA] = extra
    games.gained[lane] += extra + fill_box(layout, card, column, row, layout.points[entry])


@piece
def _play_turns(board: Board, network: Network, turns: Turns, games: Games, still_open: int) -> None:
    layout, outcomes, menu, _, _ = board
    lanes = range(len(turns.cards))
    turn = still_open - 1
    rerolls = outcomes.rerolls if still_open > 1 else outcomes.last_rerolls
    for lane in lanes:
        if games.begins_at[lane] >= still_open:
            _begin_turn(board, network, turns, games, turn, lane, rerolls + 1)
    begin_turns(layout, turns, len(turns.cards))
    for lane in lanes:
        if games.begins_at[lane] < still_open:
            turns.announced[lane] = NO_CARD

    # The first roll is known, so each lane plays out whichever walk is its best so far.
    goes_on = True
    while goes_on:
        heeds_hand = walk(layout, outcomes, turns, rerolls)
        for lane in lanes:
            first_roll = _thrown(menu, len(menu.larger) - 1, games.faces[lane, 0])
            if turns.announced[lane] != NO_CARD and turns.rows[first_roll, lane] > turns.best[first_roll, lane]:
                _play_out(board, turns, games, turn, lane, rerolls + 1, heeds_hand)
        goes_on = advance(layout, turns)

    for lane in lanes:
        if games.begins_at[lane] < still_open:
            _fill_at_random(board, turns.cards[lane], games.random, lane)
        else:
            _end_turn(board, turns, games, turn, lane)


@kernel
def play_games(board: Board, network: Network, turns: Turns, games: Games) -> None:
    """Play every lane's card to the end. They must all have as many boxes open."""
    for still_open in range(open_boxes(board.layout, turns.cards[0]), 0, -1):
        _play_turns(board, network, turns, games, still_open)
