"""Positions as a bot sees them, and the actions that it answers with.

An action is a column here: a box, or the number of boxes plus a keep's place among those that may be chosen.
"""

import numpy as np
from numpy.typing import NDArray

from .arrays import Dice, Ints, Menu, Outcomes, Positions
from .jit import inline, kernel
from .widget import bonus_roll_on, is_legal, outcome_in, which_roll

ILLEGAL = -1


@inline
def boxes_timing(dice: Dice, outcomes: Outcomes, card_id: int, left: int) -> int:
    """Return the bit that an outcome must have to be taken now. While an adversary moves, none can."""
    return 0 if dice.adversary and left > 0 else which_roll(dice, left, bonus_roll_on(outcomes, card_id))


@kernel
def observe_positions(
    dice: Dice,
    outcomes: Outcomes,
    menu: Menu,
    face_counts: Ints,
    positions: Positions,
    scored: Ints,
    observations: Ints,
    masks: NDArray[np.int8],
) -> None:
    """Write each position's observation, as rollbook.gym describes it, and a 1 in `masks` for each legal action."""
    boxes = outcomes.box[-1] + 1
    for row in range(len(observations)):
        card_id, roll, left = positions.card_id[row], positions.roll[row], positions.rerolls[row]
        seen, mask = observations[row], masks[row]
        for box in range(boxes):
            seen[box] = 1 - (card_id >> (box + 1) & 1)
        seen[boxes], seen[boxes + 1], seen[boxes + 2] = positions.total[row], scored[row], left
        for face in range(6):
            seen[boxes + 3 + face] = face_counts[roll, face]
        if outcomes.last_bonus_roll:
            seen[-1], mark = 0, 2 << boxes
            while mark <= outcomes.last_bonus_roll:
                seen[-1] += card_id & mark == 0
                mark <<= 1

        when = boxes_timing(dice, outcomes, card_id, left)
        for outcome in menu.outcome[menu.outcome_start[roll] : menu.outcome_start[roll + 1]]:
            mask[outcomes.box[outcome]] |= (outcomes.when[outcome] & when != 0) & is_legal(outcomes, outcome, card_id)
        if left > 0:
            for keep in menu.keep[menu.keep_start[roll] : menu.keep_start[roll + 1]]:
                mask[boxes + keep - dice.first_choice] = 1


@kernel
def find_options(dice: Dice, outcomes: Outcomes, menu: Menu, positions: Positions, actions: Ints, found: Ints) -> None:
    """Write the option that each action takes: an outcome, or the number of outcomes plus a keep, or ILLEGAL."""
    boxes = outcomes.box[-1] + 1
    for row in range(len(actions)):
        card_id, roll, left, action = positions.card_id[row], positions.roll[row], positions.rerolls[row], actions[row]
        keep = action - boxes + dice.first_choice
        if 0 <= action < boxes:
            found[row] = outcome_in(outcomes, menu, card_id, boxes_timing(dice, outcomes, card_id, left), roll, action)
        elif action >= boxes and left > 0 and keep < len(dice.larger) and menu.by_keep[roll, keep]:
            found[row] = len(outcomes.box) + keep
        else:
            found[row] = ILLEGAL
