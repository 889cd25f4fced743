"""The players of a game with columns. Its cards cannot be listed, so each is asked about games in progress."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import InputError, blaming, suggest
from ..game.actions import every_action
from ..game.card import Card
from ..game.match import Match
from ..game.notation import spell_action
from ..game.opponents import KnownOpponent
from ..game.progress import GameInProgress
from ..goals.winning import ToWin
from ..valuers.network import NetworkValuer
from .choosing import BUILT_IN, name_of
from .column_observations import observe
from .observations import Observer
from .users_own import AnyPlayer, Batch

BATCH_OF_GAMES = 32  # the valuer remembers the cards of so many


class Seat(NamedTuple):
    """One player's side of a game."""

    match: Match
    game: GameInProgress  # the same, as bots see it
    opponent: Match | None = None


class ColumnPlayer(NamedTuple):
    name: str
    valuer: NetworkValuer
    choose: Callable[[Sequence[Seat]], Sequence[str | int]]  # an action or a play for each
    games_at_once: int = 1


def read_column_player(given: AnyPlayer, valuer: NetworkValuer) -> ColumnPlayer:
    if isinstance(given, Batch):
        name = name_of(given.function)
        return ColumnPlayer(name, valuer, _ask_a_batch(name, given, valuer), BATCH_OF_GAMES)
    if callable(given):
        return ColumnPlayer(name_of(given), valuer, lambda seats: [given(seat.game) for seat in seats])
    if not isinstance(given, str):
        valuer.game.check_has_exact_tables("a habit")

    built_in: dict[str, Callable[[Seat], str]] = {
        "mean": lambda seat: valuer.best_action(seat.match.now),
        "greedy": lambda seat: valuer.greedy_action(seat.match.now),
        "win": lambda seat: _to_win(valuer, seat),
    }
    name = str(given).strip().lower()
    if name not in built_in:
        raise InputError(f"unknown player {given!r}. {suggest(name, BUILT_IN)}")
    return ColumnPlayer(name, valuer, lambda seats: [*map(built_in[name], seats)])


def now_and_then_at_random(player: ColumnPlayer, share: float, seed: int) -> ColumnPlayer:
    chance = random.Random(f"{seed}/epsilon")

    def choose(seats: Sequence[Seat]) -> list[str | int]:
        own_choices = zip(seats, player.choose(seats), strict=True)
        return [chance.choice(seat.game.legal_actions) if chance.random() < share else own for seat, own in own_choices]

    return player._replace(choose=choose)


def _to_win(valuer: NetworkValuer, seat: Seat) -> str:
    assert seat.opponent
    now = seat.match.now
    if now.card.open_count > valuer.plays_to_win_from:
        return valuer.best_action(now)
    theirs: Card = seat.opponent.now.card
    return valuer.options_at(now, ToWin((KnownOpponent.of(theirs, now.card.points),)))[0].action


def _ask_a_batch(name: str, batch: Batch, valuer: NetworkValuer) -> Callable[[Sequence[Seat]], list[str]]:
    game = valuer.game
    boxes = [box.name for box in game.boxes]
    actions = every_action(game)
    numbers = {action: number for number, action in enumerate(actions)}

    def choose(seats: Sequence[Seat]) -> list[str]:
        masks = np.zeros((len(seats), len(actions)), np.int8)
        for mask, seat in zip(masks, seats, strict=True):
            mask[[numbers[action] for action in seat.match.actions()]] = 1
        answer = batch.function(np.array([observe(boxes, seat.game) for seat in seats]), masks)
        with blaming(name):
            chosen = Observer.read_actions(answer, len(seats)).tolist()
        for number in chosen:
            if not 0 <= number < len(actions):
                raise InputError(f"{name} chose {number}, but actions go from 0 to {len(actions) - 1}.")
        return [spell_action(game, actions[number]) for number in chosen]

    return choose
