"""Split each game's result into luck and errors: final = par + luck - errors."""

import math
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from ..game.match import Match, Moment
from ..game.notation import spell_action
from ..results import Listing
from .coach import Coach, Verdict

COSTLIEST = 3


@dataclass(frozen=True)
class ReviewedDecision:
    turn: int
    dice: list[int]
    rerolls: int
    action: str
    best: str
    loss: float
    grade: str  # best, inaccuracy, mistake or blunder
    luck: float  # what the throw before it added to the expected final score
    expected: float  # the expected final score after it
    by: Literal["player", "adversary"]


@dataclass(frozen=True)
class GameReview:
    id: str
    par: float  # the game's value, or the expected final score of the card that it began with
    luck: float
    errors: float  # the sum of the player's losses
    final: float  # the score, or in an unfinished game the expected one
    finished: bool
    choices: int  # the player's decisions that had more than one legal action
    mean_loss: float  # over those
    costliest: list[ReviewedDecision]
    decisions: list[ReviewedDecision]


@dataclass(frozen=True)
class Review(Listing[GameReview]):
    """The games of a log."""

    game: str
    games: list[GameReview]
    warnings: list[str] | None = None  # what is doubtful in the log

    def _items(self) -> list[GameReview]:
        return self.games


def review(coach: Coach, matches: dict[str, Match], warnings: list[str] | None = None) -> Review:
    verdicts = iter(coach.verdicts([decision for match in matches.values() for decision in match.history]))
    games = [
        _review_game(coach, name, match, list(islice(verdicts, len(match.history)))) for name, match in matches.items()
    ]
    return Review(coach.tables.name, games, warnings)


def _par(coach: Coach, start: Moment) -> float:
    """Return the expected final score at the start of a turn."""
    return coach.par(start.card, saved=start.saved)


def _review_game(coach: Coach, name: str, match: Match, verdicts: list[Verdict]) -> GameReview:
    par = _par(coach, match.history[0].before if match.history else match.now)
    decisions, expected = [], par
    for (now, action), verdict in zip(match.history, verdicts, strict=True):
        before, expected = expected, now.card.points + verdict.played
        # What an adversary's slip gives away is the player's good fortune.
        players_loss = 0 if now.adversary_moves else verdict.loss
        decisions.append(
            ReviewedDecision(
                turn=now.turn,
                dice=list(now.dice),
                rerolls=now.rerolls,
                action=spell_action(match.game, action),
                best=verdict.best,
                loss=verdict.loss,
                grade=verdict.grade,
                luck=expected + players_loss - before,
                expected=expected,
                by="adversary" if now.adversary_moves else "player",
            )
        )
    correction = _par(coach, match.now) - expected if match.now is match.restated else 0.0
    slips = [decision for decision in decisions if decision.by == "player" and decision.loss]
    errors = math.fsum(decision.loss for decision in slips)
    choices = sum(_is_real_choice(match, now) for now, _ in match.history)
    return GameReview(
        id=name,
        par=par,
        luck=math.fsum(decision.luck for decision in decisions) + correction,
        errors=errors,
        final=match.score if match.over else expected + correction,
        finished=match.over,
        choices=choices,
        mean_loss=errors / choices if choices else 0.0,
        costliest=sorted(slips, key=lambda decision: -decision.loss)[:COSTLIEST],
        decisions=decisions,
    )


def _is_real_choice(match: Match, now: Moment) -> bool:
    return not now.adversary_moves and (now.rerolls > 0 or len(match.outcomes(now)) > 1)
