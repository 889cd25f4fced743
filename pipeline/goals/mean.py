"""Playing for the highest mean score."""

from dataclasses import dataclass

from ..game.situation import Situation
from ..lookup.tables import GameTables
from ..lookup.worth import points_to_come
from .goal import Goal, Payoffs, Worth


@dataclass(frozen=True)
class ForTheMean(Goal):
    measure = "Expected points to come"
    aim = None

    def worth(self, tables: GameTables, situation: Situation, saved: int) -> Worth:
        return Worth(points_to_come(tables, situation.state, saved))

    def payoffs(self, tables: GameTables, situation: Situation) -> Payoffs:
        """An outcome pays its points and the value that is left, which the SQL always works out, to settle ties."""
        return Payoffs(chances=None)
