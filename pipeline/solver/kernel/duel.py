"""A half-turn of a game for two: the same walk, with the mover's deficits as the lanes."""

from .arrays import LANES, Chances, Dice, Outcomes, Pairs, Scratch
from .jit import kernel
from .targets import read_chances
from .widget import list_legal, walk


@kernel
def duel_pairs(
    dice: Dice, outcomes: Outcomes, pairs: Pairs, then: Chances, now: Chances, scratch: Scratch, first: int, last: int
) -> None:
    """Write the mover's chances in some pairs to `now`. `then` has the same player's, once the turn has passed."""
    for pair in range(first, last):
        mover, waiter = divmod(pair, pairs.waiters)
        legal = scratch.legal[: list_legal(outcomes, pairs.card_ids[mover], scratch.legal)]
        for place in range(now.start[pair], now.start[pair + 1], LANES):
            deficit = now.certain[pair] + 1 + place - now.start[pair]
            for outcome in legal:
                next_pair = waiter * pairs.successors + pairs.moves[mover, outcome]
                read_chances(then, next_pair, deficit - outcomes.gain[outcome], scratch.gains, outcome)
            walk(dice, outcomes, legal, dice.rerolls, False, scratch)
            for lane in range(min(now.start[pair + 1] - place, LANES)):
                now.chances[place + lane] = scratch.expected[dice.rerolls, lane]
