"""Where players are scored: against a game's exact tables, or with columns against its learned figures."""

from dataclasses import dataclass
from functools import partial

from ..build.report import Report
from ..bulk.simulate import Simulation
from ..errors import InputError
from ..files.recording import Record
from ..guides.file import guide_file
from ..guides.player import GuidePlayer
from ..players import column_games, sampled
from ..players.choosing import read_player
from ..players.column_players import ColumnPlayer, now_and_then_at_random, read_column_player
from ..players.evaluations import Evaluation, Versus
from ..players.exact import evaluate_exactly
from ..players.player import Player, Strategy
from ..players.users_own import AnyPlayer
from ..players.versus import play_off, play_off_with_columns
from ..valuers.network import NetworkValuer
from ..valuers.valuer import SeededGames
from .opened import OpenTables

EVALUATED_GAMES = 1_000


@dataclass(frozen=True)
class TableArena:
    opened: OpenTables
    game: str
    report: Report

    def evaluate(self, given: AnyPlayer, games: int | None, seed: int, exact: bool | None) -> Evaluation:
        """With `exact` None, it is exact where it can be."""
        player = self._player(given, seed)
        saves_rolls = player.loaded.game.save_rerolls
        wants_a_sample = games is not None or exact is False
        if isinstance(player, Strategy) and not (wants_a_sample or saves_rolls):
            return evaluate_exactly(player, self.report)
        if exact and saves_rolls:
            raise InputError(f"{self.game} saves rolls, so a player can only be sampled.")
        if exact:
            raise InputError("a function of a game in progress can only be sampled; see rollbook.Batch.")
        return sampled.evaluate_by_sample(player, games or EVALUATED_GAMES, seed, self.report)

    def versus(self, a: AnyPlayer, b: AnyPlayer, best_of: int, games: int | None, seed: int) -> Versus:
        return play_off(self._player(a, f"{seed}/a"), self._player(b, f"{seed}/b"), best_of, games, seed, self.report)

    def simulate(self, given: AnyPlayer, games: SeededGames, record: Record | None) -> Simulation:
        return sampled.simulate(self._player(given, games.seed), games, record, self.report)

    def _player(self, given: AnyPlayer, seed: object) -> Player:
        loaded = self.opened.loaded(self.game)
        if file := guide_file(given):
            player = GuidePlayer(file.path.name, loaded, file.read(loaded.game))
            player.warnings += file.doubts(loaded.game)
            return player
        return read_player(given, loaded, partial(self.opened.adviser, self.game), seed, self.report)


@dataclass(frozen=True)
class ColumnArena:
    """Its methods are those of `TableArena`."""

    valuer: NetworkValuer
    report: Report

    def evaluate(self, given: AnyPlayer, games: int | None, seed: int, exact: bool | None) -> Evaluation:
        if exact:
            self.valuer.game.check_has_exact_tables("an exact evaluation")
        return column_games.evaluate(self._player(given), games or column_games.DEFAULT_GAMES, seed, self.report)

    def versus(self, a: AnyPlayer, b: AnyPlayer, best_of: int, games: int | None, seed: int) -> Versus:
        return play_off_with_columns(self._player(a), self._player(b), best_of, games, seed, self.report)

    def simulate(self, given: AnyPlayer, games: SeededGames, record: Record | None) -> Simulation:
        player = self._player(given)
        if games.epsilon:
            player = now_and_then_at_random(player, games.epsilon, games.seed)
        return column_games.simulate(player, games, record, self.report)

    def _player(self, given: AnyPlayer) -> ColumnPlayer:
        if guide_file(given):
            self.valuer.game.check_has_exact_tables("a guide")
        return read_column_player(given, self.valuer)


Arena = TableArena | ColumnArena


def arena_for(opened: OpenTables, game: str | None, report: Report) -> Arena:
    valuer = opened.valuer(game)
    if isinstance(valuer, NetworkValuer):
        return ColumnArena(valuer, report)
    return TableArena(opened, valuer.game.name, report)
