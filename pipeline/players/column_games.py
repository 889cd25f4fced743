"""Seeded games of any player of a game with columns, judged by its learned figures."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..build.report import Report
from ..bulk.decisions import ColumnDecisions, table_with_columns
from ..bulk.mean import Mean
from ..bulk.simulate import Simulation
from ..errors import InputError
from ..files.recording import Record
from ..game.actions import every_action, number_of_action
from ..game.card import Card
from ..game.match import Decision, Match
from ..game.notation import read_action
from ..game.progress import GameInProgress
from ..lookup.mistakes import Mistakes
from ..solver.kernel.arrays import Floats
from ..valuers.network import NetworkValuer
from ..valuers.valuer import SeededGames, Verdict
from .column_players import ColumnPlayer, Seat
from .evaluations import Evaluation

DEFAULT_GAMES = 200  # each takes about a tenth of a second
GAMES_PER_TABLE = 256


class _Judged(NamedTuple):
    decision: Decision
    verdict: Verdict
    luck: float  # of the throw before it


class _Game(NamedTuple):
    """One that is over."""

    match: Match
    judged: list[_Judged]

    @property
    def without_luck(self) -> float:
        return self.match.score - math.fsum(each.luck for each in self.judged)


def evaluate(player: ColumnPlayer, count: int, seed: int, report: Report) -> Evaluation:
    valuer = player.valuer
    rules = valuer.game
    mistakes = Mistakes(valuer.rules)
    scores = Mean()
    without_luck = Mean()
    finals: Counter[int] = Counter()
    by_turn = np.zeros((len(rules.boxes), 2))  # in keeps and announcements, and in boxes
    by_kind: dict[str, float] = defaultdict(float)
    bonuses = 0

    for game in _play(player, Card(rules), count, seed, report):
        scores.add(game.match.score)
        without_luck.add(game.without_luck)
        finals[game.match.score] += 1
        bonuses += sum(column.upper_bonus > 0 for column in game.match.now.card.sums())
        for (now, action), verdict, _ in game.judged:
            if verdict.loss:
                best = read_action(rules, verdict.best, now.dice, may_keep=True)
                by_turn[now.turn - 1, int(isinstance(action, int))] += verdict.loss / count
                by_kind[mistakes.kind_at(now, action, best)] += verdict.loss / count

    par = valuer.tables.manifest.par
    keeping_loss, scoring_loss = by_turn.sum(axis=0).tolist()
    return Evaluation(
        games=count,
        par=par,
        mean=scores.mean,
        standard_error=scores.standard_error,
        estimate=without_luck.mean,
        estimate_standard_error=without_luck.standard_error,
        method="sampled",
        game=rules.name,
        player=player.name,
        seed=seed,
        sd=scores.standard_error * math.sqrt(count),
        loss=par - scores.mean,
        loss_by_turn=by_turn.sum(axis=1).tolist(),
        keeping_loss=keeping_loss,
        scoring_loss=scoring_loss,
        distribution=[(score, times / count) for score, times in sorted(finals.items())],
        upper_bonus_chance=bonuses / count / len(rules.columns),
        loss_by_kind=dict(sorted(by_kind.items(), key=lambda each: -each[1])),
        yardstick="learned",
    )


def simulate(player: ColumnPlayer, games: SeededGames, record: Record | None, report: Report) -> Simulation:
    valuer = player.valuer
    start = games.start
    scores = Mean()
    without_luck = Mean()
    rows: list[tuple[float, ...]] = []
    for number, game in enumerate(_play(player, start, games.count, games.seed, report), 1):
        scores.add(game.match.score)
        without_luck.add(game.without_luck)
        if record:
            rows += _rows_of(valuer, game, number - 1)
            if number % GAMES_PER_TABLE == 0 or number == games.count:
                record(table_with_columns(start, ColumnDecisions(*map(np.array, zip(*rows, strict=True)))))
                rows = []
    return Simulation(
        game=valuer.game.name,
        games=games.count,
        mean=scores.mean,
        standard_error=scores.standard_error,
        seed=games.seed,
        par=start.points + valuer.adviser.value(start),
        estimate=without_luck.mean,
        estimate_standard_error=without_luck.standard_error,
        method="learned",
        player=None if player.name == "mean" else player.name,
    )


def shares(a: ColumnPlayer, b: ColumnPlayer, count: int, seed: int, report: Report) -> Floats:
    """Return the shares of so many games that `a` wins, ties and loses. `a` moves first in every other one."""
    valuer = a.valuer
    start = Card(valuer.game)
    totals = np.zeros(3)
    with report.stage(valuer.game.name, "games", count) as advance:
        for number in range(count):
            mine = _new_seat(valuer, start, f"{seed}/a/{number}")
            theirs = _new_seat(valuer, start, f"{seed}/b/{number}")
            sides = [(a, mine._replace(opponent=theirs.match)), (b, theirs._replace(opponent=mine.match))]
            for _ in range(start.open_count):
                for player, seat in sides[::-1] if number % 2 else sides:
                    _play_a_turn(player, [seat])
            totals[1 - np.sign(mine.match.score - theirs.match.score)] += 1
            advance(1)
    return totals / count


def _play(player: ColumnPlayer, start: Card, count: int, seed: int, report: Report) -> Iterator[_Game]:
    """Each turn is judged as soon as it is played, while the valuer still remembers its card."""
    valuer = player.valuer
    with report.stage(valuer.game.name, "games", count) as advance:
        for first in range(0, count, player.games_at_once):
            numbers = range(first, min(first + player.games_at_once, count))
            seats = [_new_seat(valuer, start, f"{seed}/{number}") for number in numbers]
            games = [_Game(seat.match, []) for seat in seats]
            for _ in range(start.open_count):
                _play_a_turn(player, seats)
                for match, judged in games:
                    judged += _judge_a_turn(valuer, match.history[len(judged) :])
            advance(len(games))
            yield from games


def _new_seat(valuer: NetworkValuer, start: Card, seed: str) -> Seat:
    match = Match(valuer.rules, start)
    return Seat(match, GameInProgress(match, seed, valuer.for_a_loop))


def _play_a_turn(player: ColumnPlayer, seats: Sequence[Seat]) -> None:
    turn = seats[0].match.now.turn
    while playing := [seat for seat in seats if seat.match.now.turn == turn]:
        for seat, action in zip(playing, player.choose(playing), strict=True):
            try:
                seat.game.step(action)
            except InputError as error:
                raise InputError(f"{player.name} chose {action!r} at {dict(seat.game.position)}: {error}") from None


def _judge_a_turn(valuer: NetworkValuer, decisions: Sequence[Decision]) -> Iterator[_Judged]:
    expected = valuer.before_the_roll(decisions[0].before.card)
    for decision in decisions:
        verdict = valuer.verdict(decision)
        yield _Judged(decision, verdict, verdict.value - expected)
        expected = verdict.played


def _rows_of(valuer: NetworkValuer, game: _Game, number: int) -> Iterator[tuple[float, ...]]:
    """Yield the cells of each decision, in the order of `ColumnDecisions`."""
    rules = valuer.rules
    numbers = {action: place for place, action in enumerate(every_action(valuer.game))}
    for (now, action), verdict, luck in game.judged:
        outcome = now.outcomes(rules)[action] if isinstance(action, int) else None
        position = rules.roll_ids[now.dice], now.rerolls, bool(now.hand)
        written = (outcome.points, outcome.extra) if outcome else (0, 0)
        play = number_of_action(numbers, action, now.dice)
        yield number, *position, play, *written, verdict.loss, luck, game.match.score
