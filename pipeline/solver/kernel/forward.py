"""Carry probability forward through a turn, played best or by a player's own actions."""

from typing import NamedTuple

from ...game.encoding import SCORE_CODE
from .arrays import LANES, Codes, Dice, Floats, Ints, Menu, Outcomes, Reals, Rows, Scratch, Uppers, Widgets
from .audit import Audit, audit_state
from .decide import decide
from .jit import kernel, piece
from .simd import add, if_equal, load, multiply, splat, store
from .widget import EVERY_OPTION, copy_rows, rolls_of, take_card, turns_rerolls, value_outcomes, walk, which_roll


class Reach(NamedTuple):
    """How play arrives at the start of one turn."""

    first_state: Ints  # [card], counted within the turn
    visits: Floats  # [state]: the chance of reaching it
    points: Floats  # [state]: over the ways to reach it, the sum of chance times points gained,
    squares: Floats  # and of chance times their square
    start: Ints  # [slot]: where its part of `scores` starts
    scores: Floats  # the chance of reaching a slot with each number of points; empty if that is not wanted
    top: Ints  # [slot]: the most points that it is reached with; -1 if it has no scores


class Flow(NamedTuple):
    """Where one turn takes its probability from, and where it puts it."""

    ranks: Uppers  # like the widgets' uppers, with a slot for every total
    now: Reach
    then: Reach
    tally: Floats  # [outcome]: the chance that this turn of a game ends so
    met: Reals  # [left * rolls + roll]: a vector of the chances that the turn meets this position,
    ended: Reals  # [outcome]: and that it ends so


@piece
def follow(dice: Dice, outcomes: Outcomes, menu: Menu, legal: Rows, flow: Flow, scratch: Scratch) -> None:
    """Fill `flow.met` and `flow.ended`, for a turn that is played by `scratch.codes`."""
    rolls, mass, zero = len(dice.chance), scratch.rows, splat(0.0)
    for roll in range(rolls):
        store(mass, roll, splat(dice.chance[roll]))
    for outcome in legal:
        store(flow.ended, outcome, zero)

    for left in range(turns_rerolls(dice, scratch), -1, -1):
        codes, when = scratch.codes[left * rolls :], which_roll(dice, left, scratch.bonus_roll[0])
        copy_rows(mass[:rolls], flow.met[left * rolls :])
        for outcome in legal:
            if not outcomes.when[outcome] & when:
                continue
            chance, code = load(flow.ended, outcome), splat(SCORE_CODE + outcomes.box[outcome])
            for roll in rolls_of(outcomes, outcome):
                chance = add(chance, if_equal(load(codes, roll), code, load(mass, roll), zero))
            store(flow.ended, outcome, chance)
        if left > 0:
            reroll(dice, menu, codes, mass)


@piece
def reroll(dice: Dice, menu: Menu, codes: Reals, mass: Reals) -> None:
    """Move each roll's chance to the keep that `codes` chooses, and from there to the rolls that follow."""
    rolls, keeps, zero = len(dice.chance), len(dice.larger), splat(0.0)
    for keep in range(rolls, keeps):
        store(mass, keep, zero)
    for roll in range(rolls):
        for lane in range(LANES):
            code = int(codes[roll, lane])
            if code < SCORE_CODE:
                mass[menu.by_mask[roll, code], lane] += mass[roll, lane]
    for roll in range(rolls):
        store(mass, roll, zero)

    for keep in range(keeps - 1, rolls - 1, -1):  # throw the missing dice, one at a time
        share = multiply(load(mass, keep), splat(1 / 6))
        for larger in dice.larger[keep]:
            store(mass, larger, add(load(mass, larger), share))


@piece
def pass_on(widgets: Widgets, flow: Flow, card: int, rank: int, legal: Rows) -> None:
    """Add one state's chances to the states that follow it, as `follow` found that its turn ends."""
    outcomes, uppers, turn, later = widgets.outcomes, widgets.uppers, widgets.turn, widgets.later
    now, then = flow.now, flow.then
    state, total = now.first_state[card] + rank, flow.ranks.total[turn.upper_set[card], rank]
    visit, points, squares = now.visits[state], now.points[state], now.squares[state]
    slot = uppers.slot[turn.upper_set[card], total]
    source = turn.offset[card] + slot
    scores = now.scores[now.start[source] : now.start[source] + now.top[source] + 1]
    now.top[source] = -1  # the states of a slot share its scores, which are carried once

    for outcome in legal:
        chance = flow.ended[outcome, slot % LANES]
        if chance == 0:
            continue
        after, gain = turn.successors[card, outcomes.step[outcome]], outcomes.gain[outcome]
        next_set, next_total = later.upper_set[after], total + max(outcomes.upper[outcome], 0)
        next_state = then.first_state[after] + flow.ranks.slot[next_set, next_total]
        flow.tally[outcome] += chance * visit
        then.visits[next_state] += chance * visit
        then.points[next_state] += chance * (points + gain * visit)
        then.squares[next_state] += chance * (squares + 2 * gain * points + gain * gain * visit)
        if len(scores):
            target = later.offset[after] + uppers.slot[next_set, next_total]
            then.top[target] = max(then.top[target], len(scores) - 1 + gain)
            shifted = then.scores[then.start[target] + gain :]
            for so_far in range(len(scores)):
                shifted[so_far] += chance * scores[so_far]


@piece
def read_codes(actions: Codes, scratch: Scratch) -> None:
    """Copy some rows of actions to `scratch.codes`, each to a lane."""
    for lane in range(len(actions)):
        for decision in range(actions.shape[1]):
            scratch.codes[decision, lane] = actions[lane, decision]


@kernel
def carry_cards(
    widgets: Widgets,
    later_values: Floats,
    menu: Menu,
    flow: Flow,
    actions: Codes,
    audit: Audit,
    scratch: Scratch,
    first: int,
    last: int,
) -> None:
    """Play the turn from every state of some cards that play reaches, and pass its probability on.

    `actions` has a row for each slot of those cards, and what they lose goes in `audit`. With no rows, play is best.
    """
    dice, outcomes, turn, now = widgets.dice, widgets.outcomes, widgets.turn, flow.now
    for card in range(first, last):
        card_id, upper_set = turn.cards[card], turn.upper_set[card]
        legal = scratch.legal[: take_card(outcomes, card_id, scratch)]
        own_actions = actions[turn.offset[card] - turn.offset[first] : turn.offset[card + 1] - turn.offset[first]]
        followed = -1  # the first slot of the vector that was followed last
        for rank in range(now.first_state[card + 1] - now.first_state[card]):
            visit, total = now.visits[now.first_state[card] + rank], flow.ranks.total[upper_set, rank]
            if visit == 0:
                continue
            slot = widgets.uppers.slot[upper_set, total]
            if slot - slot % LANES != followed:
                followed = slot - slot % LANES
                value_outcomes(widgets, later_values, card, followed, legal, scratch.gains)
                walk(dice, outcomes, turns_rerolls(dice, scratch), EVERY_OPTION, scratch)
                decide(dice, outcomes, menu, legal, scratch)
                if len(actions):
                    copy_rows(scratch.codes[: len(audit.best_codes)], audit.best_codes)
                    read_codes(own_actions[followed : followed + LANES], scratch)
                follow(dice, outcomes, menu, legal, flow, scratch)
            if len(actions):
                audit_state(widgets, menu, flow.met, audit, (card_id, total, slot % LANES), visit, scratch)
            pass_on(widgets, flow, card, rank, legal)
