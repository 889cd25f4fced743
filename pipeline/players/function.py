"""A user's function of one game in progress, as a player."""

from collections.abc import Callable

import numpy as np

from ..errors import InputError
from ..game.actions import number_of_action
from ..game.card import Card
from ..game.match import Decision, Match
from ..game.progress import Advises, GameInProgress
from ..in_memory.loaded import LoadedGame
from ..solver.kernel.arrays import Ints
from .many_games import Chooser, ManyGames
from .player import Player
from .users_own import Policy


class FunctionPlayer(Player):
    """The function plays each game to its end, with dice of its own. The games are then replayed side by side."""

    games_at_once = 2_000

    def __init__(
        self, name: str, loaded: LoadedGame, policy: Policy, load_adviser: Callable[[], Advises], seed: object
    ) -> None:
        super().__init__(name, loaded)
        self._policy, self._load_adviser, self._seed = policy, load_adviser, seed
        self._games_played = 0
        self._to_replay: list[list[Decision]] = []  # for each game, its decisions from the last back

    def chooser(self, games: ManyGames, played: int, opponents: ManyGames | None) -> Chooser:
        if played == len(games.first_card.filled):
            self._to_replay = [self._play(games.first_card).history[::-1] for _ in games.roll]

        def choose(rows: Ints) -> Ints:
            decisions = [self._to_replay[row].pop() for row in rows.tolist()]
            games.roll[rows] = [self.loaded.tables.rules.roll_ids[now.dice] for now, _ in decisions]
            return np.array([number_of_action(self.loaded.action_numbers, each, now.dice) for now, each in decisions])

        return choose

    def _play(self, start: Card) -> Match:
        """Play one game. An adversary, if there is one, plays its best."""
        match, number = Match(self.loaded.tables.rules, start), self._games_played
        game = GameInProgress(match, f"{self._seed}/{number}", self._load_adviser)
        self._games_played += 1
        while not game.over:
            if match.now.adversary_moves:
                game.step(game.best_action)
                continue
            action = self._policy(game)
            try:
                game.step(action)
            except InputError as error:
                raise InputError(f"the policy chose {action!r} in game {number}, at {game.position}: {error}") from None
        return match
