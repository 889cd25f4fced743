"""Chances in a game with columns: how near they come to sampled play, and what playing to win gains."""

import math
import random
import statistics
from collections import defaultdict
from itertools import chain, permutations

import numpy as np

import rollbook
from rollbook.game.card import Card
from rollbook.game.match import Match
from rollbook.game.opponents import KnownOpponent
from rollbook.goals.winning import ToWin
from rollbook.store.parts.network import TRAINING_GAMES

from .harness import SCRATCH, row
from .learning import build
from .trust import sloppy_card

GAME = "yamb"
OPEN_BOXES = (40, 26, 13, 8, 5, 3)
CARDS = 8  # of each kind, for each of those
SAMPLED_GAMES = 2_500  # from each card. Their own noise is about 0.8 percentage points.
MATCHES = 7_600  # about forty minutes
AUDITED_MATCHES = 40


def learned_chances() -> None:
    build(GAME, TRAINING_GAMES, SCRATCH / GAME)
    with rollbook.open(SCRATCH / GAME) as book:
        against_sampled_play(book)
        gain_of_playing_to_win(book._opened.valuer(GAME))


def against_sampled_play(book) -> None:
    """Exact chances are left out: they are those of play for the goal, and the sample is of play for points."""
    valuer = book._opened.valuer(GAME)
    chance = random.Random(3)
    kinds = {
        "Well played": lambda seed, open_boxes: _played(valuer, f"good/{seed}", open_boxes).now.card,
        "Sloppy": lambda seed, open_boxes: sloppy_card(valuer.rules, chance, open_boxes),
    }
    for kind, new_card in kinds.items():
        errors = {"a target": {}, "winning": {}}
        for open_boxes in OPEN_BOXES:
            cards = [new_card(seed, open_boxes).entries() for seed in range(CARDS)]
            samples = [(card, book.stats(GAME, card=card, games=SAMPLED_GAMES)) for card in cards]
            errors["a target"][open_boxes] = list(_target_errors(book, samples))
            errors["winning"][open_boxes] = list(_winning_errors(book, samples))
        for goal, by_boxes in errors.items():
            means = {count: 100 * statistics.fmean(each) for count, each in by_boxes.items() if each}
            overall = 100 * statistics.fmean(chain(*by_boxes.values()))
            parts = ", ".join(f"{mean:.1f} with {count} open" for count, mean in means.items())
            row(f"{kind} cards: how far a learned chance of {goal} is off", f"{overall:.1f} percentage points", parts)


def _target_errors(book, samples):
    for card, sample in samples:
        for percentile in ("10", "25", "50", "75", "90"):
            target = sample.percentiles[percentile]
            sampled = sum(share for score, share in sample.distribution if score >= target)
            if (found := book.valuation(GAME, card=card, target=target)).method == "learned":
                yield abs(found.value - sampled)


def _winning_errors(book, samples):
    """Only the closer half of the pairs count, since a game that is decided is easy to call."""
    pairs = sorted(permutations(samples, 2), key=lambda pair: abs(pair[0][1].mean - pair[1][1].mean))
    for (card, mine), (their_card, theirs) in pairs[: len(pairs) // 2]:
        (my_scores, my_shares), (their_scores, their_shares) = (
            np.array(each.distribution).T for each in (mine, theirs)
        )
        results = (1 + np.sign(my_scores[:, None] - their_scores)) / 2
        if (found := book.valuation(GAME, card=card, against=their_card)).method == "learned":
            yield abs(found.value - my_shares @ results @ their_shares)


def gain_of_playing_to_win(valuer, matches=MATCHES) -> None:
    """Each match is played twice on the same dice: with one side playing to win, and with both playing for points."""
    late = valuer.plays_to_win_from
    gains = []
    for number in range(matches):
        seeds = [f"match/{number}/{side}" for side in "ab"]
        before = [_played(valuer, seed, late) for seed in seeds]
        side = number % 2
        to_win, for_points = (_finish(valuer, before, seeds, winner) for winner in (side, None))
        gains.append((to_win - for_points) * (1 - 2 * side))
    error = statistics.stdev(gains) / math.sqrt(matches)
    work = f"Playing to win in the last {late} turns, in {matches:,} matches on the same dice: the gain"
    row(work, f"{100 * statistics.fmean(gains):.2f} ± {100 * error:.2f} percentage points")

    by_phase = defaultdict(float)
    for number in range(AUDITED_MATCHES):
        for open_boxes, loss in _chances_given_away(valuer, f"audit/{number}"):
            by_phase[open_boxes > late] += 100 * loss / AUDITED_MATCHES
    row(
        "What play for points gives away by its own chances, before those turns; in them",
        f"{by_phase[True]:.2f}; {by_phase[False]:.2f}",
    )


def _played(valuer, seed, open_boxes) -> Match:
    match = Match(valuer.rules)
    while match.now.card.open_count > open_boxes:
        _take_a_turn(match, seed, valuer.best_action)
    return match


def _take_a_turn(match, seed, choose) -> None:
    card = match.now.card
    while match.now.card is card:
        match.throw_seeded(seed)
        match.act(choose(match.now))


def _options_to_win(valuer, now, theirs: Card):
    return valuer.options_at(now, ToWin((KnownOpponent.of(theirs, now.card.points),)))


def _finish(valuer, matches, seeds, winner) -> float:
    """Return the first player's result. `winner` is the side that plays to win, if one does."""
    matches = [match.copy() for match in matches]
    while not matches[1].over:
        for side, match in enumerate(matches):
            theirs = matches[1 - side].now.card

            def to_win(now, theirs=theirs):
                return _options_to_win(valuer, now, theirs)[0].action

            _take_a_turn(match, seeds[side], to_win if side == winner else valuer.best_action)
    return (1 + np.sign(matches[0].score - matches[1].score)) / 2


def _chances_given_away(valuer, seed):
    mine, theirs = Match(valuer.rules), Match(valuer.rules)
    while not mine.over:
        done = len(mine.history)
        _take_a_turn(mine, f"{seed}/a", valuer.best_action)
        for now, _ in mine.history[done:]:
            losses = {option.action: option.loss for option in _options_to_win(valuer, now, theirs.now.card)}
            yield now.card.open_count, losses[valuer.best_action(now)]
        _take_a_turn(theirs, f"{seed}/b", valuer.best_action)
