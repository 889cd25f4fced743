"""Split each game's result into luck and errors: final = par + luck - errors."""

import math
from dataclasses import dataclass
from itertools import islice

from ..game.actions import Action
from ..game.match import Match
from ..game.moment import Moment
from ..game.notation import read_action, spell_action
from ..lookup.mistakes import Mistakes
from ..results import Listing, Method
from ..valuers.valuer import Valuer, Verdict
from .graded import GameReview, ReviewedDecision
from .log_files import Logs
from .logged_games import LoggedGame
from .summary import Counted, Played, ReviewSummary, summarise

COSTLIEST = 3


@dataclass(frozen=True)
class Review(Listing[GameReview]):
    """The games of one log, or of several."""

    game: str
    games: list[GameReview]
    warnings: list[str] | None = None  # what is doubtful in the log
    summary: ReviewSummary | None = None
    passed_over: list[str] | None = None  # the columns that were not read
    method: Method | None = None  # in a game with columns: "exact" only if every game's is

    def _items(self) -> list[GameReview]:
        return self.games


def review(logs: Logs) -> Review:
    valuer = logs.valuer
    logged = logs.games
    verdicts = valuer.verdicts([decision for game in logged for decision in game.match.history])
    mistakes = Mistakes(valuer.rules)
    played = [_review_game(valuer, mistakes, game, list(islice(verdicts, len(game.match.history)))) for game in logged]
    games = [game.review for game in played]
    method = "learned" if any(game.method == "learned" for game in games) else games[0].method
    return Review(valuer.game.name, games, logs.warnings, summarise(played), logs.passed_over, method)


def _review_game(valuer: Valuer, mistakes: Mistakes, game: LoggedGame, verdicts: list[Verdict]) -> Played:
    match = game.match
    start = match.history[0].before if match.history else match.now
    par = valuer.expected_final(start)
    decisions = _graded(valuer, mistakes, game, verdicts, par)
    expected = decisions[-1].expected if decisions else par
    correction = valuer.expected_final(match.now) - expected if match.now is match.restated else 0.0
    slips = [decision for decision in decisions if decision.kind]
    errors = math.fsum(decision.loss for decision in slips)
    choices = [each for each, (now, _) in zip(decisions, match.history, strict=True) if now.has_a_choice(match.rules)]
    reviewed = GameReview(
        id=game.id,
        par=par,
        luck=math.fsum(decision.luck for decision in decisions) + correction,
        errors=errors,
        final=match.score if match.over else expected + correction,
        finished=match.over,
        choices=len(choices),
        mean_loss=errors / len(choices) if choices else 0.0,
        costliest=sorted(slips, key=lambda decision: -decision.loss)[:COSTLIEST],
        decisions=decisions,
        method=next((each.method for each in decisions if each.method == "learned"), valuer.method(start.card)),
        player=game.player,
    )
    return Played(reviewed, _counted(match, choices), game.date, game.table)


def _graded(
    valuer: Valuer, mistakes: Mistakes, game: LoggedGame, verdicts: list[Verdict], par: float
) -> list[ReviewedDecision]:
    rules = valuer.game
    decisions = []
    expected = par
    for place, ((now, action), by_points) in enumerate(zip(game.match.history, verdicts, strict=True)):
        verdict = game.for_a_goal[place].over(by_points) if place in game.for_a_goal else by_points
        before = expected
        expected = now.card.points + verdict.played
        loss = verdict.loss
        by_adversary = now.adversary_moves
        players_loss = 0 if by_adversary else loss  # what an adversary's slip gives away is the player's good fortune
        best = read_action(rules, verdict.best, now.dice, may_keep=True) if players_loss else None
        decisions.append(
            ReviewedDecision(
                turn=now.turn,
                dice=list(now.dice),
                rerolls=now.rerolls,
                action=spell_action(rules, action),
                best=verdict.best,
                loss=loss,
                grade=verdict.grade,
                luck=expected + players_loss - before,
                expected=expected,
                by="adversary" if by_adversary else "player",
                kind=None if best is None else _kind(mistakes, game.match, now, action, best),
                aided=place in game.aided or None,
                for_a_goal=place in game.for_a_goal or None,
                method=valuer.method(now.card),
            )
        )
    return decisions


def _kind(mistakes: Mistakes, match: Match, now: Moment, played: Action, best: Action) -> str:
    scores = isinstance(played, int) and now.outcomes(match.rules)[played].points > 0
    return mistakes.kind(mistakes.open_shapes(now.card.filled), played, best, scores)


def _counted(match: Match, choices: list[ReviewedDecision]) -> Counted:
    own = [decision for decision in choices if not decision.aided]
    turns = sum(isinstance(action, int) for _, action in match.history)
    share = len(own) / (len(choices) or 1) * turns / len(match.game.boxes)
    return Counted(math.fsum(decision.loss for decision in own), share)
