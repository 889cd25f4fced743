"""A turn that is played for the estimated chance of winning. queries/winning.sql has the same estimate."""

from typing import NamedTuple

from .arrays import Chances, Codes, Floats, Ints, Menu, Reals, Scratch, Widgets
from .decide import decide, write_codes
from .jit import kernel, piece
from .simd import add, fill, load, load_at, load_between, multiply, store
from .widget import EVERY_OPTION, take_card, turns_rerolls, value_outcomes, walk

POINTS_FOR_A_WIN = 1e6  # a payoff is the mean plus the chance times this, so the mean only settles ties


class Rivalry(NamedTuple):
    """Some games for two, at the start of the mover's turn."""

    card: Ints  # [game]: the mover's, in its turn's cards
    slot: Ints  # [game]: in that card's slots
    lead: Ints
    their_slot: Ints  # [game]: counted through the opponent's whole turn
    mine: Chances  # the targets of the mover's next turn
    theirs: Chances  # and of the opponent's


class Curve(NamedTuple):
    """Working memory, in float32 like the targets."""

    rises: Reals  # [points to come]: what one more adds to the chance of finishing ahead
    sums: Reals  # one vector


@piece
def chance_of(targets: Chances, slot: int, need: int) -> float:
    place = targets.start[slot] + need - targets.certain[slot] - 1
    if need <= targets.certain[slot]:
        return 1.0
    return float(targets.chances[place]) if place < targets.start[slot + 1] else 0.0


@piece
def ahead(theirs: Chances, slot: int, margin: int) -> float:
    """Return the chance that an opponent does not make up a margin. A tie counts half."""
    return 1 - (chance_of(theirs, slot, margin) + chance_of(theirs, slot, margin + 1)) / 2


@piece
def gained_by_luck(mine: Chances, slot: int, sure: int, curve: Curve) -> float:
    """Sum over each point beyond the `sure` ones: the chance of getting it, times what it adds to that of winning."""
    first, end, lanes = mine.start[slot], mine.start[slot + 1], curve.sums.shape[1]
    fill(curve.sums, 0, 0)
    sums = load(curve.sums, 0)
    for place in range(first, end, lanes):
        chances = load_between(mine.chances, place, first, end, 0, 0)
        sums = add(sums, multiply(chances, load_at(curve.rises, sure + place - first)))
    store(curve.sums, 0, sums)
    total = 0.0
    for lane in range(lanes):
        total += curve.sums[0, lane]
    return total


@kernel
def decide_to_win(
    widgets: Widgets,
    later_values: Floats,
    menu: Menu,
    rivalry: Rivalry,
    actions: Codes,
    curve: Curve,
    scratch: Scratch,
    first: int,
    last: int,
) -> None:
    """Write a row of `actions` for each of some games."""
    dice, outcomes, uppers, turn, later = widgets
    for game in range(first, last):
        card, slot, lead, their_slot = (
            rivalry.card[game],
            rivalry.slot[game],
            rivalry.lead[game],
            rivalry.their_slot[game],
        )
        for to_come in range(len(curve.rises)):
            falls = chance_of(rivalry.theirs, their_slot, lead + to_come)
            curve.rises[to_come] = (falls - chance_of(rivalry.theirs, their_slot, lead + to_come + 2)) / 2

        legal = scratch.legal[: take_card(outcomes, turn.cards[card], scratch)]
        value_outcomes(widgets, later_values, card, slot, legal, scratch.gains)
        for outcome in legal:
            after = turn.successors[card, outcomes.step[outcome]]
            next_total = uppers.total[turn.upper_set[card], slot] + max(outcomes.upper[outcome], 0)
            next_slot = later.offset[after] + uppers.slot[later.upper_set[after], next_total]
            sure = outcomes.gain[outcome] + rivalry.mine.certain[next_slot]
            chance = ahead(rivalry.theirs, their_slot, lead + sure) + gained_by_luck(
                rivalry.mine, next_slot, sure, curve
            )
            fill(scratch.gains, outcome, scratch.gains[outcome, 0] + POINTS_FOR_A_WIN * chance)

        walk(dice, outcomes, turns_rerolls(dice, scratch), EVERY_OPTION, scratch)
        decide(dice, outcomes, menu, legal, scratch)
        write_codes(dice, scratch, actions[game : game + 1])
