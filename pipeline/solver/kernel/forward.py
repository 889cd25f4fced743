"""Carry probability forward through a turn of optimal play."""

from typing import NamedTuple

from ...game.encoding import SCORE_CODE
from .arrays import LANES, Dice, Floats, Ints, Menu, Outcomes, Reals, Rows, Scratch, Uppers, Widgets
from .jit import kernel, piece
from .options import decide
from .simd import add, if_equal, load, multiply, splat, store
from .widget import EVERY_OPTION, rolls_of, take_card, turns_rerolls, value_outcomes, walk, which_roll


class Reach(NamedTuple):
    """How optimal play arrives at the start of one turn."""

    first_state: Ints  # [card], counted within the turn
    visits: Floats  # [state]: the chance of reaching it
    row: Ints  # [slot]: its row of `scores`
    scores: Floats  # [row, points]: the chance of reaching the slot with so many points on the card
    top: Ints  # [slot]: the most points that it is reached with; -1 if it never is


class Flow(NamedTuple):
    """Where one turn takes its probability from, and where it puts it."""

    ranks: Uppers  # like the widgets' uppers, with a slot for every total
    now: Reach
    then: Reach
    tally: Floats  # [outcome]: the chance that this turn of a game ends so


@piece
def follow(dice: Dice, outcomes: Outcomes, menu: Menu, legal: Rows, scratch: Scratch) -> None:
    """Set `scratch.gains` to the chance of each outcome, when the turn is played by `scratch.codes`."""
    rolls, mass, zero = len(dice.chance), scratch.rows, splat(0.0)
    for roll in range(rolls):
        store(mass, roll, splat(dice.chance[roll]))
    for outcome in legal:
        store(scratch.gains, outcome, zero)
    for left in range(turns_rerolls(dice, scratch), -1, -1):
        codes = scratch.codes[left * rolls :]
        for outcome in legal:
            if not outcomes.when[outcome] & which_roll(dice, left, scratch):
                continue
            chance, code = load(scratch.gains, outcome), splat(SCORE_CODE + outcomes.box[outcome])
            for roll in rolls_of(outcomes, outcome):
                chance = add(chance, if_equal(load(codes, roll), code, load(mass, roll), zero))
            store(scratch.gains, outcome, chance)
        if left > 0:
            reroll(dice, menu, codes, mass)


@piece
def reroll(dice: Dice, menu: Menu, codes: Reals, mass: Reals) -> None:
    """Move each roll's chance to the keep that `codes` chooses, and from there to the rolls that follow."""
    rolls, keeps, zero = len(dice.chance), len(dice.larger), splat(0.0)
    for keep in range(rolls, keeps):
        store(mass, keep, zero)
    for roll in range(rolls):
        for i in range(menu.keep_start[roll], menu.keep_start[roll + 1]):
            chosen = if_equal(load(codes, roll), splat(menu.mask[i]), load(mass, roll), zero)
            store(mass, menu.keep[i], add(load(mass, menu.keep[i]), chosen))
        store(mass, roll, zero)
    for keep in range(keeps - 1, rolls - 1, -1):  # throw the missing dice, one at a time
        share = multiply(load(mass, keep), splat(1 / 6))
        for larger in dice.larger[keep]:
            store(mass, larger, add(load(mass, larger), share))


@piece
def pass_on(widgets: Widgets, flow: Flow, card: int, rank: int, legal: Rows, chances: Reals) -> None:
    """Add one state's visits and scores to the states that follow it. `chances` is what `follow` found."""
    outcomes, uppers, turn, later = widgets.outcomes, widgets.uppers, widgets.turn, widgets.later
    now, then = flow.now, flow.then
    visit, total = now.visits[now.first_state[card] + rank], flow.ranks.total[turn.upper_set[card], rank]
    slot = uppers.slot[turn.upper_set[card], total]
    source = turn.offset[card] + slot
    scores = now.scores[now.row[source], : now.top[source] + 1]
    now.top[source] = -1  # the states of a slot share its scores, which are carried once
    for outcome in legal:
        chance = chances[outcome, slot % LANES]
        if chance == 0:
            continue
        after, gain = turn.successors[card, outcomes.step[outcome]], outcomes.gain[outcome]
        next_set, next_total = later.upper_set[after], total + max(outcomes.upper[outcome], 0)
        flow.tally[outcome] += visit * chance
        then.visits[then.first_state[after] + flow.ranks.slot[next_set, next_total]] += visit * chance
        if len(scores):
            target = later.offset[after] + uppers.slot[next_set, next_total]
            then.top[target] = max(then.top[target], len(scores) - 1 + gain)
            shifted = then.scores[then.row[target], gain:]
            for points in range(len(scores)):
                shifted[points] += chance * scores[points]


@kernel
def carry_cards(
    widgets: Widgets, later_values: Floats, menu: Menu, flow: Flow, scratch: Scratch, first: int, last: int
) -> None:
    """Play the turn from every state of some cards that play reaches, and pass its probability on."""
    dice, outcomes, turn, now = widgets.dice, widgets.outcomes, widgets.turn, flow.now
    for card in range(first, last):
        legal, upper_set = scratch.legal[: take_card(outcomes, turn.cards[card], scratch)], turn.upper_set[card]
        followed = -1  # the first slot of the vector whose chances are in `scratch.gains`
        for rank in range(now.first_state[card + 1] - now.first_state[card]):
            if now.visits[now.first_state[card] + rank] == 0:
                continue
            slot = widgets.uppers.slot[upper_set, flow.ranks.total[upper_set, rank]]
            if slot - slot % LANES != followed:
                followed = slot - slot % LANES
                value_outcomes(widgets, later_values, card, followed, legal, scratch.gains)
                walk(dice, outcomes, turns_rerolls(dice, scratch), EVERY_OPTION, scratch)
                decide(dice, outcomes, menu, legal, scratch)
                follow(dice, outcomes, menu, legal, scratch)
            pass_on(widgets, flow, card, rank, legal, scratch.gains)
