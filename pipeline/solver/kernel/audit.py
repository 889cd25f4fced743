"""What a player's actions give away, beside the best ones."""

from typing import NamedTuple

from ...game.encoding import SCORE_CODE, TIE
from ...rules.card_bits import ONE_TURN
from .arrays import Floats, Ints, Menu, Reals, Scratch, Widgets
from .jit import piece
from .widget import outcome_in, turns_rerolls, which_roll

KEEPING, SCORING = 0, 1


class Audit(NamedTuple):
    """A cost is the chance of meeting a position in a game, times the points that are lost there."""

    costs: Floats  # [played, KEEPING or SCORING]: their sum, by the kind of action that was taken
    worst_costs: Floats  # the highest so far, descending
    worst: Ints  # for each of those: the card_id, the upper total, the rerolls left, the roll and the stored code
    # The player's own costs, as [open groups, what was played, the best]. Bit i of the first says that the card has an
    # open box in `groups[i]`. The second is an outcome and the third a box, or either is their count plus a keep.
    by_choice: Floats
    groups: Ints  # of boxes, as bits of a card
    best_codes: Reals  # working memory: the best player's `Scratch.codes`


@piece
def audit_state(
    widgets: Widgets, menu: Menu, met: Reals, audit: Audit, state: tuple[int, int, int], visit: float, scratch: Scratch
) -> None:
    """Add the costs of a state that has been walked and followed. It is given as its card_id, upper total and lane."""
    dice, (card_id, total, lane) = widgets.dice, state
    rolls, keeps, costs = len(dice.chance), len(dice.larger), audit.costs[card_id // ONE_TURN]
    outcomes, boxes, open_groups = len(widgets.outcomes.box), len(audit.costs), 0
    for bit, group in enumerate(audit.groups):
        open_groups |= (card_id & group != group) << bit
    for left in range(turns_rerolls(dice, scratch) + 1):
        worth, when = scratch.worth[left * keeps :], which_roll(dice, left, scratch.bonus_roll[0])
        for roll in range(rolls):
            chance, code = visit * met[left * rolls + roll, lane], int(scratch.codes[left * rolls + roll, lane])
            if chance == 0:
                continue
            if code >= SCORE_CODE:
                option = outcome_in(widgets.outcomes, menu, card_id, when, roll, code - SCORE_CODE)
                played = scratch.gains[option, lane]
            else:
                option = outcomes + int(menu.by_mask[roll, code])
                played = worth[menu.by_mask[roll, code], lane]
            loss = worth[roll, lane] - played
            if abs(loss) > TIE:  # an adversary who adapts to a player makes a loss below 0
                costs[SCORING if code >= SCORE_CODE else KEEPING] += chance * loss
                if when:  # and so it is the player's move
                    best = int(audit.best_codes[left * rolls + roll, lane])
                    best = best - SCORE_CODE if best >= SCORE_CODE else boxes + int(menu.by_mask[roll, best])
                    audit.by_choice[open_groups, option, best] += chance * loss
                if chance * loss > audit.worst_costs[-1]:
                    note_among_worst(audit, chance * loss, (card_id, total, left, roll, code))


@piece
def note_among_worst(audit: Audit, cost: float, decision: tuple[int, int, int, int, int]) -> None:
    place = len(audit.worst_costs) - 1
    while place > 0 and audit.worst_costs[place - 1] < cost:
        audit.worst_costs[place] = audit.worst_costs[place - 1]
        for column in range(len(decision)):
            audit.worst[place, column] = audit.worst[place - 1, column]
        place -= 1
    audit.worst_costs[place] = cost
    for column in range(len(decision)):
        audit.worst[place, column] = decision[column]
