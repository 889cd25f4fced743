"""Scoring any player, alone or against another."""

from __future__ import annotations

import os
from functools import partial
from typing import TYPE_CHECKING

from ..errors import InputError
from ..files.sources import user_path
from ..game.arguments import game_name, switch, whole, whole_between
from .base import OpenFolder, read_seed, warn
from .batches import MOST_GAMES

if TYPE_CHECKING:
    from ..build.report import Report
    from ..guides.file import GuideFile
    from ..players.games import ManyGames, OwnDice
    from ..players.kinds import AnyPlayer
    from ..players.player import Player
    from ..players.results import Evaluation, Versus

EVALUATED_GAMES = 1_000
VERSUS_GAMES = 10_000
LONGEST_MATCH = 999
MOST_ENVIRONMENTS = 10**6


class Players(OpenFolder):
    """A player is a function of a game in progress, a `Batch`, a `Habit`, a guide's file, "mean" or "greedy"."""

    def evaluate(
        self,
        policy: AnyPlayer = "mean",
        games: int | None = None,
        seed: int = 0,
        game: str | None = None,
        *,
        exact: bool | None = None,
    ) -> Evaluation:
        """Return a player's mean score, its distribution, and where the points are lost.

        It is exact, unless `games` is given, `exact` is false, or the player is a function of a game in progress.
        """
        from ..build.report import reporting
        from ..players.exact import evaluate_exactly
        from ..players.player import Strategy
        from ..players.sampled import evaluate_by_sample

        if isinstance(policy, str) and policy.strip().lower() == "win":
            raise InputError("the player win needs an opponent; use versus.")
        if games is not None and whole("games", games) < 1:
            raise InputError("evaluate takes at least one game.")
        if exact is not None and switch("exact", exact) and games is not None:
            raise InputError("an exact evaluation plays no games; give either exact or games.")

        with reporting() as report:
            player = self._player(policy, _game_of(game, policy), whole("seed", seed), report)
            wants_a_sample = games is not None or (exact is not None and not exact)
            if isinstance(player, Strategy) and not (wants_a_sample or player.loaded.game.save_rerolls):
                found = evaluate_exactly(player, report)
            elif exact and player.loaded.game.save_rerolls:
                raise InputError(f"{player.loaded.game.name} saves rolls, so a player can only be sampled.")
            elif exact:
                raise InputError("a function of a game in progress can only be sampled; see rollbook.Batch.")
            else:
                found = evaluate_by_sample(player, int(games or EVALUATED_GAMES), int(seed), report)
        warn(found.warnings)
        return found

    def versus(
        self,
        a: AnyPlayer,
        b: AnyPlayer,
        game: str | None = None,
        best_of: int = 1,
        *,
        games: int | None = None,
        seed: int | None = None,
    ) -> Versus:
        """Return how often `a` beats `b`, in one game and in a match. Either may also be "win", who plays to win.

        It is exact if `games` is not given and both could be evaluated exactly. Else each moves first in half a sample.
        """
        from ..build.report import reporting
        from ..players.player import Strategy
        from ..players.versus import exact_shares, sampled_shares, summary

        length, chosen_seed = whole_between("best_of", best_of, 1, LONGEST_MATCH), read_seed(seed, 10**9)
        if length % 2 == 0:
            raise InputError(f"best_of (--best-of) must be odd, so that the match has a winner, not {length}.")
        count = VERSUS_GAMES if games is None else whole_between("games", games, 2, MOST_GAMES)

        game = _game_of(game, a, b)
        with reporting() as report:
            one = self._player(a, game, f"{chosen_seed}/a", report)
            other = self._player(b, game, f"{chosen_seed}/b", report)
            may_be_exact = games is None and not one.loaded.game.save_rerolls
            if may_be_exact and isinstance(one, Strategy) and isinstance(other, Strategy):
                found = summary(one, other, exact_shares(one, other, report), length, None, None)
            else:
                shares = sampled_shares(one, other, count, chosen_seed, report)
                found = summary(one, other, shares, length, count, chosen_seed)
        warn(found.warnings)
        return found

    def _player(self, given: AnyPlayer, game: str | None, seed: object, report: Report) -> Player:
        from ..players.reading import read_player

        if file := _guide_file(given):
            return self._guide_player(file, game)
        return read_player(given, self._shelf.loaded(game), partial(self._shelf.adviser, game_name(game)), seed, report)

    def _guide_player(self, file: GuideFile, game: str | None) -> Player:
        from ..guides.player import GuidePlayer

        loaded = self._shelf.loaded(game)
        if loaded.game.save_rerolls:
            raise InputError(f"a guide does not support the saved rolls of {loaded.game.name}.")
        player = GuidePlayer(file.path.name, loaded, file.read(loaded.game))
        player.warnings += file.doubts(loaded.game)
        return player

    def _many_games(self, game: str | None, count: int) -> tuple[ManyGames, OwnDice]:
        """Start games for the vector environment."""
        from ..players.games import ManyGames, OwnDice

        dice = OwnDice(whole_between("num_envs", count, 1, MOST_ENVIRONMENTS))
        return ManyGames(self._shelf.loaded(game), count, dice), dice


def _guide_file(player: AnyPlayer) -> GuideFile | None:
    if not (isinstance(player, os.PathLike) or (isinstance(player, str) and player.lower().endswith(".toml"))):
        return None
    from ..guides.file import GuideFile

    return GuideFile(user_path(player))


def _game_of(game: str | None, *players: AnyPlayer) -> str | None:
    """Return the game that was asked for, or else that of the first guide."""
    files = filter(None, map(_guide_file, players))
    return game if game is not None else next((file.game for file in files if file.game), None)
