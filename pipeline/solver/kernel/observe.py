"""Positions as a bot sees them, and the actions that it answers with."""

import numpy as np
from numpy.typing import NDArray

from .arrays import Dice, Ints, Menu, Outcomes, Positions
from .jit import kernel
from .widget import bonus_roll_on, is_offered, outcome_in, which_roll

ILLEGAL, KEEPS_DICE = -1, -2  # in place of an outcome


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

        when = which_roll(dice, left, bonus_roll_on(outcomes, card_id))
        for outcome in menu.outcome[menu.outcome_start[roll] : menu.outcome_start[roll + 1]]:
            mask[outcomes.box[outcome]] |= is_offered(outcomes, outcome, card_id, when)
        if left > 0:
            for keep in menu.keep[menu.keep_start[roll] : menu.keep_start[roll + 1]]:
                mask[keep + dice.keeps_from] = 1


@kernel
def find_outcomes(dice: Dice, outcomes: Outcomes, menu: Menu, positions: Positions, actions: Ints, found: Ints) -> None:
    """Write the outcome that each action takes, or KEEPS_DICE, or ILLEGAL."""
    boxes = outcomes.box[-1] + 1
    for row in range(len(actions)):
        card_id, roll, left, action = positions.card_id[row], positions.roll[row], positions.rerolls[row], actions[row]
        keep = action - dice.keeps_from
        if 0 <= action < boxes:
            when = which_roll(dice, left, bonus_roll_on(outcomes, card_id))
            found[row] = outcome_in(outcomes, menu, card_id, when, roll, action)
        elif action >= boxes and left > 0 and keep < len(dice.larger) and menu.by_keep[roll, keep]:
            found[row] = KEEPS_DICE
        else:
            found[row] = ILLEGAL
