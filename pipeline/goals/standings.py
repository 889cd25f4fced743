"""Every player's chance of winning."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError, blaming
from ..game.card import Entries, read_card
from ..game.opponents import KnownOpponent, read_opponents
from ..game.situation import Situation
from ..lookup.tables import GameTables
from .goal import Method, Worth
from .winning import ToWin


@dataclass(frozen=True)
class Standings:
    """Each player's chance of winning at the start of a turn, in the order that their cards were given."""

    game: str
    method: Method
    chances: list[float]


def standings(tables: GameTables, entries: Sequence[Entries]) -> Standings:
    """The first card is the mover's."""
    if len(entries) < 2:
        raise InputError("standings take at least two cards, the mover's first.")
    with blaming("the mover"):
        mover = read_card(tables.rules, entries[0])
    everyone = [KnownOpponent(mover.state, 0), *read_opponents(tables.rules, entries[1:], mover.state, mover)]

    def worth(place: int) -> Worth:
        player, others = everyone[place], everyone[:place] + everyone[place + 1 :]
        goal = ToWin(tuple(KnownOpponent(other.state, other.lead - player.lead) for other in others))
        return goal.worth(tables, Situation(player.state), saved=0)

    if len(everyone) == 2:
        chance, method = worth(0)
        assert method
        return Standings(tables.name, method, [chance, 1 - chance])
    # Each estimate halves a tie, also one of three or more, so together they may miss 1 by a little.
    estimates = [worth(place).value for place in range(len(everyone))]
    return Standings(tables.name, "estimate", [estimate / sum(estimates) for estimate in estimates])
