"""The search for a good guide: add the best line until there are enough, and then swap one line at a time.

The plays and conditions on offer follow from the game's boxes. A pass over a sample of cards says roughly what each
line would add in each place, and the most promising are played through. The ratings are tuned between swaps. A guide
that would break up four or five alike is then mended, even though that costs a little: no beginner would trust it.

A guide never looks at the upper total. That keeps it short, and lets one walk serve every state of a card. With an
adversary it has only its ratings, which are tuned as if the dice were thrown once. Its mean is still exact.

The work is counted in steps and never timed, so a seed gives the same guide however fast the machine is.
"""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..game.state import State
from ..in_memory.loaded import LoadedGame
from ..interrupts import wait_for
from ..machine import default_threads
from ..players.many_games import seeded
from ..solver.forward import run_forward
from ..solver.kernel.arrays import Floats
from .guide import MOST_NUMBER, Guide, Line, Numbers
from .judge import Judge
from .scout import Scout
from .sense import Sense
from .vocabulary import Vocabulary

CLIMBS = 2  # each with a seed of its own; the best one wins
SWAPS_PER_LINE = 20
MOST_SWAPS, FEWEST_SWAPS = 240, 60  # the most are for a game of up to USUAL_CARDS, and a larger game gets fewer
USUAL_CARDS = 12_288
SWAPS_BETWEEN_TUNINGS = 60
SWAPS_AFTER_MENDING = 30
# Numbers that are tuned to fewer lines suit poor play, and the search does not get away from them.
LINES_BEFORE_TUNING = 8
TRIED = 4  # of the most promising lines
RARE = 3e-4  # the chance of a card below which a trial does not play it
SETBACK = 0.08  # the points that an early swap may lose, on average, so that the search can leave a local peak
LEAST_GAIN = 1e-3  # points; a line, a condition or a change of numbers that adds less is not worth having


class Judged(NamedTuple):
    guide: Guide
    values: list[Floats]

    @property
    def mean(self) -> float:
        return float(self.values[0][0])


class _CalledOffError(Exception):
    """Ends a climb after Ctrl-C."""


def steps_of_search(judge: Judge, lines: int) -> int:
    return CLIMBS * (lines + _swaps(judge, lines))


def _swaps(judge: Judge, lines: int) -> int:
    return min(
        SWAPS_PER_LINE * lines, max(FEWEST_SWAPS, MOST_SWAPS * USUAL_CARDS // max(USUAL_CARDS, judge.first_card[-1]))
    )


def search(
    loaded: LoadedGame, judge: Judge, vocabulary: Vocabulary, lines: int, seed: int, advance: Callable[[int], None]
) -> Guide:
    start, called_off = Guide((), _first_numbers(loaded)), threading.Event()
    climbs = [_Climb(judge, vocabulary, seeded(f"{seed}/{number}"), called_off) for number in range(CLIMBS)]
    with ThreadPoolExecutor(default_threads()) as pool:
        try:
            peaks: list[Future[Judged]] = [pool.submit(climb.run, start, lines, advance) for climb in climbs]
            for peak in peaks:
                wait_for(peak)
        finally:
            called_off.set()
    best = max((peak.result() for peak in peaks), key=lambda peak: peak.mean).guide
    return made_sensible(judge, vocabulary, best, lines)


def made_sensible(judge: Judge, vocabulary: Vocabulary, guide: Guide, lines: int) -> Guide:
    """Return the best guide of at most so many lines that is like this one, and breaks up no four or five alike."""
    sense = Sense(judge)
    if lines == 0 or sense.is_sensible(guide):
        return guide
    climb = _Climb(judge, vocabulary, seeded("sense"), threading.Event(), allows=sense.is_sensible)
    return climb.from_the_best_of(sense.mendings(guide, lines), like=guide, swaps=SWAPS_AFTER_MENDING)


def _first_numbers(loaded: LoadedGame) -> tuple[Numbers, ...]:
    """Start from perfect play. A box costs most of its usual score, and upper points count towards the bonus too."""
    model, game = loaded.model, loaded.game
    perfect = run_forward(model, loaded.values, model.place_of(State(game)), with_scores=False)
    upper_times = min(5, 1 + round(3 * game.bonus / max(1, game.threshold))) if game.threshold else 1
    times = [upper_times if box.face else 1 for box in game.boxes]
    return tuple(
        Numbers(times[each.box], min(MOST_NUMBER, round(0.8 * times[each.box] * each.mean))) for each in perfect.boxes
    )


class _Climb:
    def __init__(
        self,
        judge: Judge,
        vocabulary: Vocabulary,
        random: np.random.Generator,
        called_off: threading.Event,
        allows: Callable[[Guide], bool] = lambda guide: True,
    ) -> None:
        self._judge, self._scout, self._random = judge, Scout(judge, vocabulary, random), random
        self._called_off = called_off
        self._allows = allows

    def run(self, start: Guide, lines: int, advance: Callable[[int], None]) -> Judged:
        now = self._judged(start)
        for count in range(1, lines + 1):
            now = self._judged(self._with_a_line(now.guide, now))
            if count == LINES_BEFORE_TUNING:
                now = self._tuned(now, step=2)
            advance(1)
        best = now = self._tuned(self._tuned(now, step=3), step=1)

        swaps = _swaps(self._judge, lines)
        for swap in range(1, swaps + 1):
            now = self._swapped(now, setback=SETBACK * self._random.exponential() * (1 - swap / swaps))
            if swap % SWAPS_BETWEEN_TUNINGS == 0:
                now = self._tuned(now, step=1)
            best = max(best, now, key=lambda each: each.mean)
            advance(1)
        return self._simplified(self._tuned(best, step=1))

    def from_the_best_of(self, trials: Iterable[Guide], like: Guide, swaps: int) -> Guide:
        """Climb a little way from the best of some guides that are like another."""
        similar = self._judged(like)
        now = self._judged(max(trials, key=lambda trial: self._roughly(trial, similar), default=like))
        for _ in range(swaps):
            now = self._swapped(now, setback=0)
        return self._tuned(now, step=1).guide

    def _judged(self, guide: Guide) -> Judged:
        if self._called_off.is_set():
            raise _CalledOffError
        return Judged(guide, self._judge.values(guide))

    def _roughly(self, guide: Guide, like: Judged) -> float:
        if self._called_off.is_set():
            raise _CalledOffError
        return self._judge.visits(guide, like.values, RARE)[0]

    def _with_a_line(self, guide: Guide, like: Judged) -> Guide:
        """Return the guide with the best further line that is found, other than one which gives `like` again."""
        _, visits = self._judge.visits(guide, like.values, RARE)
        trials = [trial for trial in self._scout.promising(guide, visits, like.values) if trial != like.guide]
        allowed = islice(filter(self._allows, trials), TRIED)
        return max(allowed, key=lambda trial: self._roughly(trial, like), default=like.guide)

    def _swapped(self, now: Judged, setback: float) -> Judged:
        """Take out a line at random, and put in the best other one, unless that loses more than a setback."""
        trial = self._with_a_line(now.guide.without(int(self._random.integers(len(now.guide.lines)))), now)
        if self._roughly(trial, now) < now.mean - setback:
            return now
        after = self._judged(trial)
        return after if after.mean >= now.mean - setback else now

    def _tuned(self, now: Judged, step: int) -> Judged:
        """Move each box's numbers for as long as that helps."""
        guide, mean = now.guide, now.mean
        for box in self._random.permutation(len(guide.numbers)).tolist():
            for more_times, more_cost in self._moves(guide, box, step):
                while True:
                    numbers = Numbers(guide.numbers[box].times + more_times, guide.numbers[box].cost + more_cost)
                    if not (1 <= numbers.times <= MOST_NUMBER and 0 <= numbers.cost <= MOST_NUMBER):
                        break
                    trial = guide.renumbering(box, numbers)
                    if (trials_mean := self._roughly(trial, now)) < mean + LEAST_GAIN:
                        break
                    guide, mean = trial, trials_mean
        return max(now, self._judged(guide), key=lambda each: each.mean)

    def _moves(self, guide: Guide, box: int, step: int) -> list[tuple[int, int]]:
        """A change of `times` goes with one of the cost, so that a usual score keeps about its rating."""
        usual = round(guide.numbers[box].cost / guide.numbers[box].times)
        shifts = (0, -2, 2) if self._judge.model.game.boxes[box].face else (0,)
        moves = [(0, step), *((1, usual + shift) for shift in shifts)]
        return [(sign * times, sign * cost) for times, cost in moves for sign in (1, -1)]

    def _simplified(self, now: Judged) -> Judged:
        """Leave out the lines and the conditions that add nothing."""
        for place in reversed(range(len(now.guide.lines))):
            pattern, conditions = now.guide.lines[place]
            others = now.guide.without(place)
            shorter = [
                Line(pattern, conditions[:dropped] + conditions[dropped + 1 :]) for dropped in range(len(conditions))
            ]
            for trial in (others, *(others.inserting(place, line) for line in shorter)):
                if (simpler := self._judged(trial)).mean > now.mean - LEAST_GAIN:
                    now = simpler
                    break
        return now
