"""The upper totals that each set of filled upper boxes can have, and which of them need solving."""

from typing import NamedTuple

from ..rules.game import Game
from ..store.encoding import box_bit
from .outcomes import Scoring


class UpperSet(NamedTuple):
    """A set of filled upper boxes. Its number has bit i set when the card's i-th upper box is filled."""

    bits: int  # the same boxes as bits of a card
    totals: list[int]  # ascending, capped at the threshold
    lost: int  # how many of the totals can no longer reach the bonus; they share one value

    @property
    def slots(self) -> list[int]:
        """For each total, its place among the totals that are solved."""
        return [max(0, i - max(0, self.lost - 1)) for i in range(len(self.totals))]

    @property
    def solved(self) -> list[int]:
        """For each slot, a total that stands for it."""
        return self.totals[max(0, self.lost - 1) :]


def enumerate_uppers(game: Game, scoring: Scoring) -> list[UpperSet]:
    gains = {b: {o.upper for o in scoring.outcomes if o.box == b} for b, box in enumerate(game.boxes) if box.face}
    sets = [(0, {0}, sum(map(max, gains.values())))]  # bits, totals, the most that can still be added
    for box, added in gains.items():
        sets += [
            (
                bits | box_bit(box),
                {min(t + a, game.threshold) for t in totals for a in added},
                room - max(added),
            )
            for bits, totals, room in sets
        ]
    return [
        UpperSet(bits, sorted(totals), sum(total + room < game.threshold for total in totals))
        for bits, totals, room in sets
    ]
