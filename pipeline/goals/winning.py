"""Playing to win, by the best means at hand: the stored duel, else an endgame solved now, else the estimate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, Protocol

from ..errors import InputError, blaming
from ..game.card import Entries
from ..game.card_text import read_card
from ..game.opponents import KnownOpponent, read_opponents
from ..game.rulebook import Rulebook
from ..game.situation import Situation
from ..game.state import State
from ..lookup.built_game import GameTables
from ..lookup.worth import Arrival, chances_in_duel, duel_has, estimated_chances
from ..machine import heavy_work
from ..results import Method
from ..rules.game import Game
from ..rules.outcomes import Outcome
from .goal import Goal, Payoffs, Worth, arrivals

if TYPE_CHECKING:
    from ..solver.endgame import Solved
    from ..solver.model import Model

ENDGAMES_REMEMBERED = 1024  # every roll of a turn asks for the same one
MODELS_REMEMBERED = 4


@dataclass(frozen=True)
class ToWin(Goal):
    opponents: tuple[KnownOpponent, ...]

    measure = "Chance of winning"
    aim = "winning"

    def worth(self, tables: GameTables, situation: Situation, saved: int) -> Worth:
        source = self._best_source(tables, situation.state)
        return Worth(source.before_the_roll(), source.method)

    def payoffs(self, tables: GameTables, situation: Situation) -> Payoffs:
        source, after = self._best_source(tables, situation.state), arrivals(tables, situation.state)
        return Payoffs(dict(zip(after, source.after_the_turn(after), strict=True)), source.method)

    def remarks(self) -> list[str]:
        return [opponent.describe() for opponent in self.opponents]

    def _best_source(self, tables: GameTables, mover: State) -> "_Source":
        if len(self.opponents) == 1:
            (opponent,) = self.opponents
            if duel_has(tables, mover, opponent):
                return _StoredDuel(tables, mover, opponent)
            if solved := _solve_endgame(mover, opponent):
                return _Endgame(solved)
        return _Estimate(tables, mover, self.opponents)


class _Source(Protocol):
    """Where the mover's chances of winning come from."""

    method: ClassVar[Method]

    def before_the_roll(self) -> float: ...

    def after_the_turn(self, after: dict[Outcome, Arrival]) -> list[float]: ...


@dataclass(frozen=True)
class _StoredDuel:
    tables: GameTables
    mover: State
    opponent: KnownOpponent
    method: ClassVar[Method] = "exact"

    def before_the_roll(self) -> float:
        """The tables hold the chance of the player who has just moved, which is now the opponent."""
        mover = KnownOpponent(self.mover, -self.opponent.lead)
        (theirs,) = chances_in_duel(self.tables, [Arrival(self.opponent.state)], mover)
        return 1 - theirs

    def after_the_turn(self, after: dict[Outcome, Arrival]) -> list[float]:
        return chances_in_duel(self.tables, after.values(), self.opponent)


@dataclass(frozen=True)
class _Endgame:
    solved: "Solved"
    method: ClassVar[Method] = "exact"

    def before_the_roll(self) -> float:
        return self.solved.value

    def after_the_turn(self, after: dict[Outcome, Arrival]) -> list[float]:
        return [self.solved.payoffs[outcome] for outcome in after]


@dataclass(frozen=True)
class _Estimate:
    tables: GameTables
    mover: State
    opponents: tuple[KnownOpponent, ...]
    method: ClassVar[Method] = "estimate"

    def before_the_roll(self) -> float:
        (chance,) = estimated_chances(self.tables, [Arrival(self.mover)], self.opponents)
        return chance

    def after_the_turn(self, after: dict[Outcome, Arrival]) -> list[float]:
        return estimated_chances(self.tables, after.values(), self.opponents)


@lru_cache(ENDGAMES_REMEMBERED)
def _solve_endgame(mover: State, opponent: KnownOpponent) -> "Solved | None":
    from ..solver.endgame import small_endgame  # numpy: 0.1 s

    endgame = small_endgame(_model(mover.game), mover, opponent.state, opponent.lead)
    if endgame is None:
        return None
    with heavy_work("this endgame", endgame.memory):
        return endgame.solve()


@lru_cache(MODELS_REMEMBERED)
def _model(game: Game) -> "Model":
    from ..solver.model import enumerate_model

    return enumerate_model(Rulebook(game))


@dataclass(frozen=True)
class Standings:
    """Each player's chance of winning at the start of a turn, in the order that their cards were given."""

    game: str
    method: Method
    chances: list[float]


def standings(rules: Rulebook, entries: Sequence[Entries], worth: Callable[[Situation, Goal], Worth]) -> Standings:
    """The first card is the mover's. `worth` says what a card is worth for a goal."""
    if len(entries) < 2:
        raise InputError("standings take at least two cards, the mover's first.")
    with blaming("the mover"):
        mover = read_card(rules, entries[0])
    everyone = [KnownOpponent.of(mover, mover.points), *read_opponents(rules, entries[1:], mover.state, mover)]

    def chance_of(place: int) -> Worth:
        player = everyone[place]
        others = everyone[:place] + everyone[place + 1 :]
        goal = ToWin(tuple(other._replace(lead=other.lead - player.lead) for other in others))
        return worth(Situation(player.state, player.card), goal)

    if len(everyone) == 2:
        chance, method = chance_of(0)
        assert method
        return Standings(rules.game.name, method, [chance, 1 - chance])
    # Each estimate halves a tie, also one of three or more, so together they may miss 1 by a little.
    estimates, methods = zip(*map(chance_of, range(len(everyone))), strict=True)
    chances = [estimate / sum(estimates) for estimate in estimates]
    return Standings(rules.game.name, "learned" if "learned" in methods else "estimate", chances)
