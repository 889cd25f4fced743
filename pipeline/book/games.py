"""Whole games: playing them, and reviewing them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ..errors import InputError
from ..files.export import PathName
from ..files.sources import Source
from ..game.arguments import Numbers, switch, whole
from ..game.card import Entries, read_card
from ..game.notation import read_dice
from ..game.opponents import check_allows_opponents
from ..game.state import read_rerolls
from .base import OpenFolder, read_seed, warn

if TYPE_CHECKING:
    from ..coach.review import Review
    from ..coach.session import CoachedGame
    from ..game.progress import GameInProgress
    from ..game.scorecard import Scorecard


class WholeGames(OpenFolder):
    def new_game(
        self,
        game: str | None = None,
        seed: int | None = None,
        *,
        card: Entries | None = None,
        dice: Numbers | None = None,
    ) -> GameInProgress:
        """Start a game for a bot, from `card` and with `dice` as its first roll if they are given.

        The same seed and actions give the same dice.
        """
        from ..game.match import Match
        from ..game.progress import GameInProgress

        tables = self._shelf.tables(game)
        match = Match(tables.rules, self._start(game, card))
        if dice is not None:
            match.throw(read_dice(dice))
        return GameInProgress(match, read_seed(seed, 2**62), partial(self._shelf.adviser, tables.name))

    def play(
        self,
        game: str | None = None,
        seed: int | None = None,
        *,
        card: Entries | None = None,
        own_dice: bool = False,
        opponent: bool = False,
        log: PathName | None = None,
    ) -> CoachedGame:
        """Start a game with the coach. Each decision is saved to the CSV file `log` as it is made.

        The file is new, or a log that `play` wrote before, to which the game is added.
        With `opponent`, the computer takes a turn after each of the player's, from the same card, and plays to win.
        """
        from ..coach.logbook import Logbook
        from ..coach.session import CoachedGame

        if own_dice and seed is not None:
            raise InputError("--seed throws the dice, so it cannot go with --own-dice.")
        coach = self._shelf.coach(game)
        logbook = None if log is None else Logbook(self._destination(log), coach.tables.name)
        start, chosen_seed = self._start(game, card), read_seed(seed, 10**6)
        if opponent:
            check_allows_opponents(coach.rules.game)
        return CoachedGame(coach, start, None if own_dice else chosen_seed, logbook, chosen_seed if opponent else None)

    def scorecard(
        self,
        game: str | None = None,
        card: Entries | None = None,
        dice: Numbers | None = None,
        rerolls: int | None = None,
        action: str | None = None,
    ) -> Scorecard:
        """Return a card with what the dice would score in each box; with an action, the card that follows."""
        from ..game.match import Match
        from ..game.scorecard import scorecard

        rules = self._shelf.tables(game).rules
        filled = read_card(rules, {} if card is None else card)
        match = Match(rules, filled, read_rerolls(filled.state, rerolls))
        if dice is not None:
            match.throw(read_dice(dice))
        if action is not None:
            match.act(action)
        return scorecard(match)

    def review(
        self,
        file: Source | Sequence[Source],
        game: str | None = None,
        *,
        default: str | None = None,
        last_roll: bool = False,
        most_rows: int | None = None,
    ) -> Review:
        """Grade every decision of a game log, split each result into luck and errors, and sum the games up.

        `file` may also be a folder of logs, or a list.
        The game is `game`, else the one that the logs name, else `default`.
        With `last_roll`, a turn that is logged without its keeps is taken to have used every reroll.
        A log of more than `most_rows` is refused, as a server must.
        """
        from ..coach.library import read_logs
        from ..coach.review import review

        new_choice = partial(self._choice, game, default)
        limit = None if most_rows is None else whole("most_rows", most_rows)
        logs = read_logs(file, new_choice, self._shelf.coach, switch("last_roll", last_roll), limit)
        warn(logs.warnings)
        return review(logs)
