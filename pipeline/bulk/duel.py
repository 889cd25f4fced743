"""Play to win, by the best means at hand: the stored duel, else an endgame solved now, else the estimate."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..errors import InputError, blaming
from ..game.arguments import Numbers
from ..game.card import Entries, read_card
from ..game.notation import read_roll
from ..game.opponents import Rival, read_rivals
from ..game.situation import Situation
from ..game.state import State, check_unfinished, read_saved
from ..lookup import advice, duel
from ..lookup.advice import Advice, AdvisedOption, Valuation
from ..lookup.duel import DuelOption, Method
from ..lookup.tables import GameTables
from ..solver.endgame import Solved, small_endgame
from ..solver.model import Model, enumerate_model

REMEMBERED = 1024  # endgames; every roll of a turn asks for the same one


@dataclass(frozen=True)
class Standings:
    """Each player's chance of winning at the start of a turn, in the order that their cards were given."""

    game: str
    method: Method
    chances: list[float]


class Duelist:
    """The answers against opponents for one game. Threads may share it."""

    def __init__(self, tables: GameTables) -> None:
        self._tables = tables
        self._endgame = lru_cache(REMEMBERED)(self._solve_endgame)

    def valuation(self, situation: Situation, saved: int) -> Valuation:
        read_saved(situation.state, saved)
        chance, method = self._chance(situation.state, situation.rivals)
        return Valuation(
            game=self._tables.name, value=chance, method=method, description=situation.describe(), saved=None
        )

    def options(self, situation: Situation, dice: Numbers, rerolls: int) -> list[DuelOption]:
        tables, state, (rival, *others) = self._tables, situation.state, situation.rivals
        faces = read_roll(dice, tables.game.dice)
        check_unfinished(state)
        if not others and duel.is_stored(tables, state, rival):
            return duel.stored_options(tables, state, rival, faces, rerolls)
        if not others and (solved := self._endgame(state, rival)):
            return duel.paid_options(tables, state, solved.payoffs, faces, rerolls)
        return duel.estimated_options(tables, state, situation.rivals, faces, rerolls)

    def advice(self, situation: Situation, dice: Numbers, rerolls: int) -> Advice:
        tables, faces = self._tables, read_roll(dice, self._tables.game.dice)
        ranked = self.options(situation, faces, rerolls)
        return Advice(
            game=tables.name,
            dice=faces,
            rerolls=rerolls,
            method=ranked[0].method,
            best_for_mean=advice.options(tables, Situation(situation.state), faces, rerolls)[0].action,
            options=[AdvisedOption(each.rank, each.action, each.play, each.value, each.loss) for each in ranked],
            description=situation.describe(),
            adversary_moves=tables.game.adversary_moves(rerolls),
        )

    def standings(self, entries: Sequence[Entries]) -> Standings:
        """The first card is the mover's."""
        if len(entries) < 2:
            raise InputError("standings take at least two cards, the mover's first.")
        name, rules = self._tables.name, self._tables.rules
        with blaming("the mover"):
            mover = read_card(rules, entries[0])
        rivals = read_rivals(rules, entries[1:], mover.state, mover)
        if len(rivals) == 1:
            chance, method = self._chance(mover.state, rivals)
            return Standings(name, method, [chance, 1 - chance])
        everyone = [Rival(mover.state, 0), *rivals]
        estimates = []
        for place, player in enumerate(everyone):
            others = [Rival(other.state, other.lead - player.lead) for i, other in enumerate(everyone) if i != place]
            estimates.append(duel.estimated_value(self._tables, player.state, others))
        return Standings(name, "estimate", [estimate / sum(estimates) for estimate in estimates])

    def _chance(self, state: State, rivals: Sequence[Rival]) -> tuple[float, Method]:
        rival, *others = rivals
        if not others and duel.is_stored(self._tables, state, rival):
            return duel.stored_value(self._tables, state, rival), "exact"
        if not others and (solved := self._endgame(state, rival)):
            return solved.value, "exact"
        return duel.estimated_value(self._tables, state, rivals), "estimate"

    def _solve_endgame(self, state: State, rival: Rival) -> Solved | None:
        endgame = small_endgame(self._model, state, rival.state, rival.lead)
        return endgame.solve() if endgame else None

    @cached_property
    def _model(self) -> Model:
        return enumerate_model(self._tables.rules)
