"""A half-turn of a game for two: the same walk, with the mover's needs as the lanes."""

from .arrays import Chances, Dice, Outcomes, Pairs, Scratch
from .jit import kernel
from .targets import aim
from .widget import take_card


@kernel
def duel_pairs(
    dice: Dice, outcomes: Outcomes, pairs: Pairs, then: Chances, now: Chances, scratch: Scratch, first: int, last: int
) -> None:
    """Write the mover's chances in some pairs to `now`. `then` has the same player's, once the turn has passed."""
    legal = scratch.legal[:0]
    for pair in range(first, last):
        mover, opponent = divmod(pair, pairs.opponents)
        if pair == first or opponent == 0:
            legal = scratch.legal[: take_card(outcomes, pairs.card_ids[mover], scratch)]
        for outcome in legal:
            scratch.leads_to[outcome] = opponent * pairs.successors + pairs.moves[mover, outcome]
        aim(dice, outcomes, legal, then, now, pair, scratch)
