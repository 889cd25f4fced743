"""Whole games, side by side in the lanes and turn by turn, with the network's best play."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...solver.kernel.arrays import Floats, Ints, Reals, Rows
from ...solver.kernel.jit import inline, kernel, piece
from ...solver.kernel.play import draw
from ..layout import Inputs, Layout, Menu, Ways
from .network import Network, appraise
from .sheet import column_of, fillable, has, open_boxes, put_column, write
from .turn import NO_CARD, Turns, advance, begin_turns, misses, timing_of, walk

FACES = 6


class Board(NamedTuple):
    """All that the kernel knows of a game's rules."""

    layout: Layout
    ways: Ways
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
    ending: Ints  # [lane]: this turn's column, score and way


@inline
def _thrown(menu: Menu, keep: int, faces: Ints) -> int:
    roll = np.int64(keep)
    for die in range(menu.dice - menu.kept_dice[keep]):
        roll = np.int64(menu.larger[roll, faces[die]])
    return int(roll)


@piece
def _play_out(board: Board, turns: Turns, lane: int, faces: Ints, heeds_hand: np.bool_, ending: Ints) -> None:
    """Play one lane's turn by the walk at hand, and note how it ends. `faces` has a row for each throw."""
    layout, ways, menu, _ = board
    keep = no_dice = len(menu.larger) - 1
    for throw in range(len(faces)):
        roll, left = _thrown(menu, keep, faces[throw]), len(faces) - 1 - throw
        timing, hand = timing_of(ways, throw), 1 if heeds_hand and keep == no_dice else 0
        gains, best, way = turns.gains[timing, hand], -math.inf, 0
        for each in menu.way[menu.first_way[roll] : menu.first_way[roll + 1]]:
            if gains[each, lane] > best:
                best, way = gains[each, lane], int(each)
        stops = True
        for each in menu.keep[menu.first_keep[roll] : menu.first_keep[roll + 1] if left else 0]:
            if turns.kept[left - 1, each, lane] > best:
                best, keep, stops = turns.kept[left - 1, each, lane], int(each), False
        if stops:
            column = turns.columns[timing, hand, way, lane]
            is_missed = misses(layout.only[column], timing, hand)
            ending[0], ending[2] = column, way
            ending[1] = layout.first_score[ways.row[way]] if is_missed else ways.score[way]
            return


@piece
def _fill(layout: Layout, card: Ints, column: int, row: int, score: int) -> int:
    after, gain = write(layout, column_of(card, column), row, layout.points[score])
    put_column(card, column, after)
    return int(layout.times[column] * gain)


@piece
def _fill_at_random(board: Board, card: Ints, random: NDArray[np.uint64], lane: int) -> None:
    """Give any box that may be filled any of its scores, or half the time that of a single throw."""
    layout, ways, menu, _ = board
    column, row = draw(random, lane) % len(card), draw(random, lane) % len(layout.most)
    while not has(fillable(layout, card, column), row):
        column, row = draw(random, lane) % len(card), draw(random, lane) % len(layout.most)
    score = layout.first_score[row] + draw(random, lane) % (layout.first_score[row + 1] - layout.first_score[row])
    if draw(random, lane) % 2:
        roll = len(menu.larger) - 1
        for _ in range(menu.dice):
            roll = int(menu.larger[roll, draw(random, lane) % FACES])
        for way in menu.way[menu.first_way[roll] : menu.first_way[roll + 1]]:
            score = ways.score[way] if ways.row[way] == row else score
    _fill(layout, card, column, row, score)


@piece
def _play_turns(board: Board, network: Network, turns: Turns, games: Games, still_open: int) -> None:
    layout, ways, menu, inputs = board
    lanes, turn = range(len(turns.cards)), still_open - 1
    rerolls = ways.rerolls if turn else ways.last_rerolls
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
        heeds_hand = walk(layout, ways, turns, rerolls)
        for lane in lanes:
            first_roll = _thrown(menu, len(menu.larger) - 1, games.faces[lane, 0])
            if turns.announced[lane] != NO_CARD and turns.rows[first_roll, lane] > turns.best[first_roll, lane]:
                _play_out(board, turns, lane, games.faces[lane, : rerolls + 1], heeds_hand, games.ending[lane])
        goes_on = advance(layout, turns)

    for lane in lanes:
        if games.begins_at[lane] < still_open:
            _fill_at_random(board, turns.cards[lane], games.random, lane)
            continue
        column, score, way = games.ending[lane, 0], games.ending[lane, 1], games.ending[lane, 2]
        extra = layout.times[column] * (ways.extra[way] if score == ways.score[way] else ways.extra_if_missed[way])
        games.error[turn, lane] += turns.expected[0, lane]
        games.luck[lane] += turns.worth[lane, column, score] + extra - turns.expected[0, lane]
        games.gained[lane] += extra + _fill(layout, turns.cards[lane], column, ways.row[way], score)


@kernel
def play_games(board: Board, network: Network, turns: Turns, games: Games) -> None:
    """Play every lane's card to the end. They must all have as many boxes open."""
    for still_open in range(open_boxes(board.layout, turns.cards[0]), 0, -1):
        _play_turns(board, network, turns, games, still_open)
