"""A turn that is played by a guide. A guide does not look at the upper total, so one walk serves a whole card.

An option is a column of `Sheet.worth`, which has the outcomes and then the keeps.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints, Menu, Widgets
from .jit import inline, kernel, piece
from .widget import bonus_roll_on, is_legal, outcome_in, which_roll

NONE = -1

Small = NDArray[np.int32]  # the loops over rolls are vectorised, and narrow numbers fill a vector better


class Patterns(NamedTuple):
    """What lines look for in the dice."""

    keeps: Small  # [upper set, pattern, roll]: the keep, which is the roll itself to stop; NONE if it does not apply
    least_points: Ints  # [pattern]: what a box must score for it to apply; 0 if it only looks at the dice
    box: Ints  # [pattern]: that box, which is then filled; NONE for any


class Plan(NamedTuple):
    """A guide, for the cards of one turn."""

    patterns: Patterns
    pattern: Ints  # [line]
    holds: NDArray[np.bool_]  # [card, left, line]: whether the line's conditions do
    preference: Small  # the outcomes, from the least wanted to the most
    points: Small  # [outcome]
    offered: Small  # [outcome, roll]: 1 if the roll can take it, and else 0


class Sheet(NamedTuple):
    """Working memory: one card's turn."""

    legal: Ints  # the outcomes that the card allows, the most wanted last
    best: Small  # [left, roll]: the outcome that is most wanted
    most_points: Small  # [left, roll]: in any box
    option: Small  # [left, roll]: the one that is taken
    line: Small  # [left, roll]: that is followed; the number of lines if none applies
    chance: Floats  # [left, keep]: that the turn meets this roll, or holds this keep before the throw
    ended: Floats  # [outcome]: the chance that the turn ends so
    worth: Floats  # [left, option]
    taken: Small  # [roll]: the option of one pattern


@piece
def rate_boxes(plan: Plan, timings: Ints, legal: Ints, when: int, best: Small, most_points: Small) -> None:
    most_points[:] = 0
    for outcome in legal:
        if timings[outcome] & when:
            offered, number, points = plan.offered[outcome], np.int32(outcome), plan.points[outcome]
            for roll in range(len(best)):
                best[roll] = number if offered[roll] else best[roll]
            for roll in range(len(best)):
                most_points[roll] = max(most_points[roll], points if offered[roll] else np.int32(0))


@piece
def try_pattern(widgets: Widgets, menu: Menu, plan: Plan, sheet: Sheet, at: tuple[int, int, int], pattern: int) -> None:
    """Set `sheet.taken` to each roll's option by a pattern, or NONE. `at` is the card, the rerolls and the timing."""
    card, left, when = at
    keeps, taken = plan.patterns.keeps[widgets.turn.upper_set[card], pattern], sheet.taken
    best, most_points = sheet.best[left], sheet.most_points[left]
    least, box, outcomes = plan.patterns.least_points[pattern], plan.patterns.box[pattern], len(plan.points)
    for roll in range(len(taken)):
        stop = best[roll] if most_points[roll] >= least else NONE
        taken[roll] = NONE if keeps[roll] == NONE else stop if keeps[roll] == roll else outcomes + keeps[roll]

    for roll in range(len(taken) if box != NONE else 0):
        if taken[roll] != NONE:
            outcome = outcome_in(widgets.outcomes, menu, widgets.turn.cards[card], when, roll, box)
            taken[roll] = outcome if outcome != NONE and plan.points[outcome] >= least else NONE


@piece
def choose(widgets: Widgets, menu: Menu, plan: Plan, card: int, sheet: Sheet) -> int:
    """Fill in what a card does in every position, and return the count of its legal outcomes."""
    dice, outcomes, card_id, taken = widgets.dice, widgets.outcomes, widgets.turn.cards[card], sheet.taken
    lines, bonus_roll, count = len(plan.pattern), bonus_roll_on(outcomes, card_id), 0
    for outcome in plan.preference:
        sheet.legal[count] = outcome
        count += is_legal(outcomes, outcome, card_id)

    keep_none = len(outcomes.box) + len(dice.larger) - 1
    for left in range(dice.rerolls + bonus_roll + 1):
        when, best, most_points = which_roll(dice, left, bonus_roll), sheet.best[left], sheet.most_points[left]
        if left <= bonus_roll or dice.first_roll_bonus:
            rate_boxes(plan, outcomes.when, sheet.legal[:count], when, best, most_points)
        else:
            copy(sheet.best[left - 1], best)
            copy(sheet.most_points[left - 1], most_points)

        option, followed = sheet.option[left], sheet.line[left]
        followed[:], option[:] = lines, keep_none
        if left <= bonus_roll:
            copy(best, option)
        for line in range(lines - 1, -1, -1):  # so that the first line that applies has the last word
            if plan.holds[card, left, line]:
                try_pattern(widgets, menu, plan, sheet, (card, left, when), plan.pattern[line])
                for roll in range(len(taken)):
                    option[roll] = option[roll] if taken[roll] == NONE else taken[roll]
                for roll in range(len(taken)):
                    followed[roll] = followed[roll] if taken[roll] == NONE else line
    return count


@piece
def copy(source: Small, target: Small) -> None:
    for place in range(len(source)):
        target[place] = source[place]


@piece
def follow(widgets: Widgets, card: int, sheet: Sheet) -> None:
    """Fill in `sheet.chance` and `sheet.ended`, for a card that has chosen."""
    dice, outcomes = widgets.dice, len(widgets.outcomes.box)
    rolls, keeps = len(dice.chance), len(dice.larger)
    rerolls = dice.rerolls + bonus_roll_on(widgets.outcomes, widgets.turn.cards[card])
    sheet.ended[:], sheet.chance[:] = 0, 0
    for roll in range(rolls):
        sheet.chance[rerolls, roll] = dice.chance[roll]
    for left in range(rerolls, -1, -1):
        met, after, options, ended = sheet.chance[left], sheet.chance[max(left - 1, 0)], sheet.option[left], sheet.ended
        for roll in range(rolls):
            if options[roll] < outcomes:
                ended[np.uint32(options[roll])] += met[roll]  # numba would test a signed index for wrapping around
            else:
                after[np.uint32(options[roll] - outcomes)] += met[roll]
        for keep in range(keeps - 1, rolls - 1 if left else keeps, -1):  # throw the missing dice, one at a time
            share = after[keep] * (1 / 6)
            if share > 0:
                for larger in dice.larger[keep]:
                    after[larger] += share


@inline
def next_slots(widgets: Widgets, card: int, outcome: int) -> tuple[int, Ints]:
    """Return where the slots of an outcome's next card start, and its slot for each upper total that this card has."""
    after = widgets.turn.successors[card, widgets.outcomes.step[outcome]]
    by_total = widgets.uppers.slot[widgets.later.upper_set[after]]
    return widgets.later.offset[after], by_total[max(widgets.outcomes.upper[outcome], 0) :]


@kernel
def value_turn(widgets: Widgets, menu: Menu, plan: Plan, sheet: Sheet, later_values: Floats, values: Floats) -> None:
    """Write the points that the guide can expect from each slot of a turn."""
    turn = widgets.turn
    for card in range(len(turn.cards)):
        legal = sheet.legal[: choose(widgets, menu, plan, card, sheet)]
        follow(widgets, card, sheet)
        own, totals = values[turn.offset[card] : turn.offset[card + 1]], widgets.uppers.total[turn.upper_set[card]]
        for outcome in legal:
            chance = sheet.ended[outcome]
            if chance > 0:
                start, slots = next_slots(widgets, card, outcome)
                for slot in range(len(own)):
                    own[slot] += chance * (widgets.outcomes.gain[outcome] + later_values[start + slots[totals[slot]]])


@kernel
def visit_turn(
    widgets: Widgets,
    menu: Menu,
    plan: Plan,
    sheet: Sheet,
    visits: Floats,
    later_visits: Floats,
    values: Floats,
    rare: float,
) -> float:
    """Carry the chance of each slot through a turn, and return the mean points that it gains.

    A card with a chance of `rare` or less is not played. It gains its `values` instead, for the whole rest of the game.
    """
    turn, gained = widgets.turn, 0.0
    for card in range(len(turn.cards)):
        own, totals = visits[turn.offset[card] : turn.offset[card + 1]], widgets.uppers.total[turn.upper_set[card]]
        reached = own.sum()
        if reached <= rare:
            for slot in range(len(own)):
                gained += own[slot] * values[turn.offset[card] + slot]
            continue
        legal = sheet.legal[: choose(widgets, menu, plan, card, sheet)]
        follow(widgets, card, sheet)
        for outcome in legal:
            chance = sheet.ended[outcome]
            if chance > 0:
                gained += reached * chance * widgets.outcomes.gain[outcome]
                start, slots = next_slots(widgets, card, outcome)
                for slot in range(len(own)):
                    later_visits[start + slots[totals[slot]]] += chance * own[slot]
    return gained


@kernel
def describe_cards(
    widgets: Widgets, menu: Menu, plan: Plan, sheet: Sheet, first: int, options: Ints, lines: Ints, chances: Floats
) -> None:
    """For some cards from the `first` on, write [card, left, roll]: its option, its line, and its chance."""
    for row in range(len(options)):
        choose(widgets, menu, plan, first + row, sheet)
        follow(widgets, first + row, sheet)
        for left in range(options.shape[1]):
            for roll in range(options.shape[2]):
                options[row, left, roll], lines[row, left, roll] = sheet.option[left, roll], sheet.line[left, roll]
                chances[row, left, roll] = sheet.chance[left, roll]


@piece
def value_options(widgets: Widgets, card: int, legal: Ints, own: Floats, later_values: Floats, sheet: Sheet) -> None:
    """Fill in `sheet.worth`: each option's points to come, over a card's slots as often as each comes up."""
    dice, outcomes = widgets.dice, len(widgets.outcomes.box)
    rolls, totals = len(dice.chance), widgets.uppers.total[widgets.turn.upper_set[card]]
    for outcome in legal:
        start, slots = next_slots(widgets, card, outcome)
        later = 0.0
        for slot in range(len(own)):
            later += own[slot] * later_values[start + slots[totals[slot]]]
        sheet.worth[:, outcome] = widgets.outcomes.gain[outcome] + later / own.sum()

    for left in range(1, dice.rerolls + bonus_roll_on(widgets.outcomes, widgets.turn.cards[card]) + 1):
        by_keep = sheet.worth[left, outcomes:]
        for roll in range(rolls):
            by_keep[roll] = sheet.worth[left - 1, sheet.option[left - 1, roll]]
        for keep in range(rolls, len(dice.larger)):
            by_keep[keep] = 0
            for larger in dice.larger[keep]:
                by_keep[keep] += by_keep[larger] * (1 / 6)


@kernel
def weigh_patterns(
    widgets: Widgets,
    menu: Menu,
    plan: Plan,
    sheet: Sheet,
    cards: Ints,
    visits: Floats,
    later_values: Floats,
    gains: NDArray[np.float32],
) -> None:
    """Write gains[card, left - 1, line, pattern]: what a turn would gain if the pattern took over from that line."""
    dice, turn = widgets.dice, widgets.turn
    for row, card in enumerate(cards):
        legal = sheet.legal[: choose(widgets, menu, plan, card, sheet)]
        follow(widgets, card, sheet)
        value_options(widgets, card, legal, visits[turn.offset[card] : turn.offset[card + 1]], later_values, sheet)
        bonus_roll = bonus_roll_on(widgets.outcomes, turn.cards[card])
        for left in range(1, dice.rerolls + bonus_roll + 1):
            worth, when = sheet.worth[left], which_roll(dice, left, bonus_roll)
            chance, option, line = sheet.chance[left], sheet.option[left], sheet.line[left]
            for pattern in range(gains.shape[3]):
                try_pattern(widgets, menu, plan, sheet, (card, left, when), pattern)
                by_line = gains[row, left - 1, :, pattern]
                for roll, taken in enumerate(sheet.taken):
                    if taken != NONE and taken != option[roll]:
                        by_line[line[roll]] += chance[roll] * (worth[taken] - worth[option[roll]])
