"""What many games say of a player: a rating, its trend, and the kinds of mistake that cost most.

The page's coach/rating.js works the rating out too, and tests/known/mistakes.toml holds the two together.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from ..lookup.mistakes import KINDS
from .graded import GameReview, ReviewedDecision

RECENT = 20  # games
ENOUGH = 0.75  # of a game, played without help. A few plays say nothing of a whole game.


class Counted(NamedTuple):
    """What a game's unaided decisions lost, and what share of a whole game those are."""

    loss: float
    share: float


class Rating(NamedTuple):
    loss: float  # in a whole game
    standard_error: float | None  # one game has none


def rating_of(games: Sequence[Counted]) -> Rating:
    whole = sum(game.share for game in games)
    loss = sum(game.loss for game in games) / whole
    if len(games) == 1:
        return Rating(loss, None)
    squares = sum((game.loss - loss * game.share) ** 2 for game in games)
    return Rating(loss, math.sqrt(squares * len(games) / (len(games) - 1)) / whole)


def trend_of(games: Sequence[Counted]) -> list[float]:
    """Return the rating over the recent games, as it stood after each."""
    return [rating_of(games[max(0, played - RECENT) : played]).loss for played in range(1, len(games) + 1)]


EXAMPLES = 3


@dataclass(frozen=True)
class Example:
    id: str  # of the game
    decision: ReviewedDecision


@dataclass(frozen=True)
class KindOfMistake:
    kind: str
    title: str
    loss_per_game: float
    count: int
    worst: list[Example]


@dataclass(frozen=True)
class ReviewSummary:
    """It is of the finished games, and leaves out aided decisions. With no such game, it has no figures."""

    games: int
    unrated_games: int  # those that are unfinished, or have aid and no unaided mistake
    loss_per_game: float | None
    standard_error: float | None  # one game has none
    recent_games: int  # the last 20 at most
    # The loss per game over those, as the page shows it. There is none until they hold enough unaided plays.
    rating: float | None
    rating_standard_error: float | None
    trend: list[float]  # the rating after each game
    kinds: list[KindOfMistake]  # the costliest first
    players: "dict[str, ReviewSummary] | None" = None  # the same for each, if the logs name several
    mean_score: float | None = None
    luck_per_game: float | None = None
    wins: int | None = None  # of one of the `players`, if they played against each other; a shared first place counts


class Played(NamedTuple):
    review: GameReview
    counted: Counted
    date: datetime | None
    table: Hashable  # the same for games that were played against each other


def summarise(games: Sequence[Played]) -> ReviewSummary:
    """Games go by their dates if all have one, and otherwise by their order."""
    if all(game.date for game in games):
        games = sorted(games, key=lambda game: game.date or datetime.min)
    by_player = defaultdict(list)
    first_spellings: dict[str, str] = {}
    for game in games:
        by_player[first_spellings.setdefault(game.review.player.casefold(), game.review.player)].append(game)
    if len(by_player) < 2:
        return _summary_of(games)
    winning_scores = _winning_scores(games)
    players = {}
    for player, own in by_player.items():
        wins = sum(winning_scores.get(game.table) == game.review.final for game in own)
        players[player] = replace(_summary_of(own), wins=wins if winning_scores else None)
    return replace(_summary_of(games), players=players)


def _winning_scores(games: Sequence[Played]) -> dict[Hashable, float]:
    """Return the highest score at each table where several played, and all to the end."""
    by_table = defaultdict(list)
    for game in games:
        by_table[game.table].append(game.review)
    return {
        table: max(game.final for game in played)
        for table, played in by_table.items()
        if len(played) > 1 and all(game.finished for game in played)
    }


def _summary_of(games: Sequence[Played]) -> ReviewSummary:
    rated = [game for game in games if game.review.finished and game.counted.share > 0]
    if not rated:
        return ReviewSummary(0, len(games), None, None, 0, None, None, [], [])
    counted = [game.counted for game in rated]
    recent = counted[-RECENT:]
    overall, rating = rating_of(counted), rating_of(recent)
    can_be_rated = sum(game.share for game in recent) >= ENOUGH
    return ReviewSummary(
        games=len(rated),
        unrated_games=len(games) - len(rated),
        loss_per_game=overall.loss,
        standard_error=overall.standard_error,
        recent_games=len(recent),
        rating=rating.loss if can_be_rated else None,
        rating_standard_error=rating.standard_error if can_be_rated else None,
        trend=trend_of(counted),
        kinds=_kinds_in(rated),
        mean_score=fmean(game.review.final for game in rated),
        luck_per_game=fmean(game.review.luck for game in rated),
    )


def _kinds_in(games: Sequence[Played]) -> list[KindOfMistake]:
    by_kind = defaultdict(list)
    for game in games:
        for decision in game.review.decisions:
            if decision.kind and not decision.aided:
                by_kind[decision.kind].append(Example(game.review.id, decision))

    whole_games = sum(game.counted.share for game in games)
    kinds = [
        KindOfMistake(
            kind,
            KINDS[kind],
            loss_per_game=sum(example.decision.loss for example in made) / whole_games,
            count=len(made),
            worst=heapq.nlargest(EXAMPLES, made, key=lambda example: example.decision.loss),
        )
        for kind, made in by_kind.items()
    ]
    return sorted(kinds, key=lambda kind: -kind.loss_per_game)
