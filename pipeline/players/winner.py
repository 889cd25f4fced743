"""The player `win`, who plays for the estimated chance of beating one opponent."""

from functools import partial

import numpy as np

from ..game.opponents import KnownOpponent
from ..game.state import State
from ..in_memory.loaded import LoadedGame
from ..lookup.worth import Arrival, estimated_chances
from ..machine import check_memory
from ..solver.kernel.arrays import VECTOR_BYTES, Codes, Scratch, vectors
from ..solver.kernel.estimate import Curve, Rivalry, decide_to_win
from ..solver.workers import Workers
from ..store.parquet import read_targets
from .many_games import Chooser, ManyGames
from .player import Player

GAMES_PER_TASK = 2_000
UNPACKED = 3  # targets take up to so many times the memory of their files


class Winner(Player):
    games_at_once = 20_000

    def __init__(self, name: str, loaded: LoadedGame) -> None:
        super().__init__(name, loaded)
        tables, start = loaded.tables, State(loaded.game)
        estimated_chances(tables, [Arrival(start)], [KnownOpponent(start, 0)])  # it says which targets to build, if any
        stored_bytes = sum(file.bytes for file in tables.manifest.files_of("targets"))
        check_memory(f"playing {tables.name} to win", UNPACKED * stored_bytes)
        turns = range(1, len(loaded.model.turns) + 1)
        self._targets = [read_targets(tables.reader.folder, tables.manifest, turn) for turn in turns]

    def chooser(self, games: ManyGames, played: int, opponents: ManyGames | None) -> Chooser:
        assert opponents is not None
        return games.following(self.actions(games, played, opponents))

    def actions(self, games: ManyGames, played: int, opponents: ManyGames) -> Codes:
        """Return a row for each game."""
        model, they_played = self.loaded.model, int(opponents.played[0])
        card, slot = model.places_of(played, games.card_id, games.total)
        their_card, their_slot = model.places_of(they_played, opponents.card_id, opponents.total)
        mine = self._targets[played + 1]
        rivalry = Rivalry(
            card=card,
            slot=slot,
            lead=games.points - opponents.points,
            their_slot=model.turns[they_played].offset[their_card] + their_slot,
            mine=mine,
            theirs=self._targets[they_played],
        )
        most_to_come = int(model.outcomes.gain.max() + (mine.certain + np.diff(mine.start)).max())
        actions = model.no_codes(len(card))
        decide = partial(
            decide_to_win, model.widgets(played), self.loaded.values(played + 1), model.menu, rivalry, actions
        )

        def task(scratch: Scratch, first: int, last: int) -> None:
            rises = np.zeros(most_to_come + VECTOR_BYTES, np.float32)  # a vector may read past the last
            decide(Curve(rises, vectors(1, np.float32)), scratch, first, last)

        with Workers(model.scratch) as workers:
            workers.run(task, np.arange(len(card) + 1), GAMES_PER_TASK)
        return actions
