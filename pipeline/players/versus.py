"""One player against another."""

import math
from dataclasses import replace

import numpy as np

from ..build.report import Report
from ..rules.game import Game
from ..solver.kernel.arrays import Floats
from . import column_games
from .column_players import ColumnPlayer
from .evaluations import Versus
from .exact import exact_future
from .many_games import ManyGames, shared_dice
from .player import Player, Strategy
from .winner import Winner

DEFAULT_GAMES = 10_000


def play_off(a: Player, b: Player, best_of: int, games: int | None, seed: int, report: Report) -> Versus:
    """It is exact if `games` is not given and both players could be evaluated exactly."""
    game = a.loaded.game
    if games is None and not game.save_rerolls and isinstance(a, Strategy) and isinstance(b, Strategy):
        found = summary(game, a.name, b.name, exact_shares(a, b, report), best_of, None, None)
    else:
        count = games or DEFAULT_GAMES
        found = summary(game, a.name, b.name, sampled_shares(a, b, count, seed, report), best_of, count, seed)
    either_plays_to_win = isinstance(a, Winner) or isinstance(b, Winner)
    return replace(found, warnings=a.warnings + b.warnings or None, by_estimate=either_plays_to_win)


def play_off_with_columns(
    a: ColumnPlayer, b: ColumnPlayer, best_of: int, games: int | None, seed: int, report: Report
) -> Versus:
    count = games or column_games.DEFAULT_GAMES
    shares = column_games.shares(a, b, count, seed, report)
    return replace(summary(a.valuer.game, a.name, b.name, shares, best_of, count, seed), yardstick="learned")


def exact_shares(a: Strategy, b: Strategy, report: Report) -> Floats:
    """Return the chances that `a` wins, ties and loses. Neither looks at the other, so their scores are independent."""
    mine, theirs = exact_future(a, report).scores, exact_future(b, report).scores
    by_margin, level = np.convolve(mine, theirs[::-1]), len(theirs) - 1
    return np.array([by_margin[level + 1 :].sum(), by_margin[level], by_margin[:level].sum()]).clip(0, 1)


def sampled_shares(a: Player, b: Player, count: int, seed: int, report: Report) -> Floats:
    """Return the shares of so many games that `a` wins, ties and loses. `a` moves first in half of them."""
    loaded, dice, totals = a.loaded, shared_dice(seed), np.zeros(3)
    turns, at_once = len(loaded.game.boxes), min(a.games_at_once, b.games_at_once)
    with report.stage(loaded.game.name, "games", count * turns) as advance:
        for a_starts, seated in ((True, count - count // 2), (False, count // 2)):
            for first in range(0, seated, at_once):
                mine, theirs = (ManyGames(loaded, min(at_once, seated - first), dice) for _ in "ab")
                seats = [(a, mine, theirs), (b, theirs, mine)]
                for played in range(turns):
                    for player, own, others in seats if a_starts else seats[::-1]:
                        own.play_turn(played, player.chooser(own, played, others))
                    advance(len(mine.roll))
                totals += np.bincount(1 - np.sign(mine.scores - theirs.scores), minlength=3)
    return totals / count


def summary(game: Game, a: str, b: str, shares: Floats, best_of: int, games: int | None, seed: int | None) -> Versus:
    """`games` is None if the shares are exact."""
    wins, ties, losses = shares.tolist()
    return Versus(
        game=game.name,
        a=a,
        b=b,
        method="exact" if games is None else "sampled",
        wins=wins,
        ties=ties,
        losses=losses,
        match=_match_chance(wins / (wins + losses), best_of) if wins + losses else math.nan,
        best_of=best_of,
        games=games,
        seed=seed,
        standard_error=None if games is None else _standard_error(wins, games),
    )


def _standard_error(share: float, games: int) -> float:
    """A sample with no wins, or nothing but wins, is still not exact. It is taken to have one more win and loss."""
    if share in (0, 1):
        share = 1 / (games + 2)
    return math.sqrt(share * (1 - share) / games)


def _match_chance(chance: float, games: int) -> float:
    """Playing every game, even once the match is decided, gives the same winner."""
    most_of_them = range(games // 2 + 1, games + 1)
    return min(1.0, sum(math.comb(games, won) * chance**won * (1 - chance) ** (games - won) for won in most_of_them))
