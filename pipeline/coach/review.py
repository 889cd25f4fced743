"""Split each game's result into luck and errors: final = par + luck - errors."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from ..build.report import Countdown, Report
from ..game.match import Decision, Match
from ..game.moment import Moment
from ..game.notation import read_action, spell_action
from ..lookup.mistakes import Mistakes
from ..results import Listing, Method
from ..valuers.valuer import Valuer, Verdict
from .for_winning import GoalVerdict
from .graded import GameReview, ReviewedDecision
from .log_files import Logs
from .logged_games import LoggedGame
from .summary import Counted, Played, ReviewSummary, summarise

COSTLIEST = 3
SECONDS_BETWEEN_REPORTS = 5


@dataclass(frozen=True)
class Review(Listing[GameReview]):
    """The games of one log, or of several."""

    game: str
    games: list[GameReview]
    warnings: list[str] | None = None  # what is doubtful in the log
    summary: ReviewSummary | None = None
    passed_over: list[str] | None = None  # the columns that were not read
    method: Method | None = None  # in a game with columns: "exact" only if every game's is
    margin: float | None = None  # if it is learned, the loss below which a play is graded "close"

    def _items(self) -> list[GameReview]:
        return self.games


def review(logs: Logs) -> Review:
    valuer = logs.valuer
    logged = logs.games
    verdicts = valuer.verdicts([decision for game in logged for decision in game.match.history])
    mistakes = Mistakes(valuer.rules)
    played = [
        _review_game(valuer, mistakes, game, list(islice(verdicts, len(game.match.history))))
        for game in _with_progress(logged)
    ]
    games = [game.review for game in played]
    method = "learned" if any(game.method == "learned" for game in games) else games[0].method
    margin = valuer.tables.manifest.margin if method == "learned" else None
    return Review(valuer.game.name, games, logs.warnings, summarise(played), logs.passed_over, method, margin)


def _with_progress(games: list[LoggedGame]) -> Iterator[LoggedGame]:
    """Yield the games, and say how far the review has got if it takes long."""
    countdown = Countdown(len(games))
    last_report = time.perf_counter()
    for game in games:
        yield game
        so_far = countdown.after(1)
        if time.perf_counter() - last_report > SECONDS_BETWEEN_REPORTS:
            Report().say(f"Reviewing {len(games):,} games: {so_far}.")
            last_report = time.perf_counter()


def _review_game(valuer: Valuer, mistakes: Mistakes, game: LoggedGame, verdicts: list[Verdict]) -> Played:
    match = game.match
    start = match.history[0].before if match.history else match.now
    par = valuer.expected_final(start)
    decisions = _graded(valuer, mistakes, game, verdicts, par)
    expected = decisions[-1].expected if decisions else par
    correction = valuer.expected_final(match.now) - expected if match.now is match.restated else 0.0
    slips = [decision for decision in decisions if decision.kind]
    errors = math.fsum(decision.loss for decision in decisions if decision.by == "player")
    chances_lost = [decision.chance_lost for decision in decisions if decision.chance_lost is not None]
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
        costliest=sorted(slips, key=lambda decision: -decision.weight)[:COSTLIEST],
        decisions=decisions,
        method=next((each.method for each in decisions if each.method == "learned"), valuer.method(start.card)),
        player=game.player,
        chance_lost=math.fsum(chances_lost) if chances_lost else None,
    )
    return Played(reviewed, _counted(match, choices), game.date, game.table)


def _graded(
    valuer: Valuer, mistakes: Mistakes, game: LoggedGame, verdicts: list[Verdict], par: float
) -> list[ReviewedDecision]:
    rules = valuer.game
    decisions = []
    expected = par
    for place, ((now, action), verdict) in enumerate(zip(game.match.history, verdicts, strict=True)):
        before = expected
        expected = now.card.points + verdict.played
        loss = verdict.loss
        by_adversary = now.adversary_moves
        players_loss = 0 if by_adversary else loss  # what an adversary's slip gives away is the player's good fortune
        decision = ReviewedDecision(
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
            aided=place in game.aided or None,
            method=verdict.method,
        )
        if place in game.for_a_goal and not by_adversary:
            decision = _for_its_goal(valuer, now, decision, game.for_a_goal[place])
        if decision.grade not in ("best", "close") and not by_adversary:
            best = read_action(rules, decision.best, now.dice, may_keep=True)
            decision = replace(decision, kind=mistakes.kind_at(now, action, best))
        decisions.append(decision)
    return decisions


def _for_its_goal(valuer: Valuer, now: Moment, by_points: ReviewedDecision, goal: GoalVerdict) -> ReviewedDecision:
    """Grade a decision by its goal. What it lost in points stays as it is."""
    points_behind = 0.0
    if goal.best != by_points.action:
        best = read_action(valuer.game, goal.best, now.dice)
        points_behind = max(0.0, by_points.loss - valuer.verdict(Decision(now, best)).loss)
    grade, chance_lost = goal.graded(points_behind, valuer.margin(now.card))
    return replace(by_points, best=goal.best, grade=grade, for_a_goal=True, chance_lost=chance_lost)


def _counted(match: Match, choices: list[ReviewedDecision]) -> Counted:
    """A game does not count if help may have taken all its mistakes away."""
    own = [decision for decision in choices if not decision.aided]
    slips = [decision for decision in own if decision.kind]
    if not slips and len(own) < len(choices):
        return Counted(0.0, 0.0)
    turns = sum(isinstance(action, int) for _, action in match.history)
    share = len(own) / (len(choices) or 1) * turns / len(match.game.boxes)
    return Counted(math.fsum(decision.loss for decision in slips), share)
