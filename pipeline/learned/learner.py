"""Learning a game's network by playing it.

In each round a few teams of games are played on frozen weights, while a copy of the weights is fitted to the games of
the last few rounds. So no task waits for another, and the threads change nothing.
"""

from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import pairwise, product

import numpy as np

from ..solver.kernel.arrays import Floats, Ints
from ..solver.workers import Workers
from .games import TEAM, Team
from .kernel.games import Games
from .kernel.training import MEAN_DECAY, SQUARE_DECAY, Adam, Lessons, Windows, fit
from .model import UNITS_PER_VECTOR, ColumnModel

TEAMS = 3  # in a round. Fitting takes about as long as one or two of them, so the four tasks keep two cores busy.
ROUND = TEAMS * TEAM  # games
WANDERERS = 6  # one game in so many starts from a card that is partly filled at random, as people's are

MOST_UNITS = 256
MOST_WEIGHTS = 500_000  # so that a phone downloads little
FIRST_SIZE = 0.3  # of the weights that do not start at 0

DISCOUNT = 0.6  # of a later turn's error
REMEMBERED = 5  # rounds. With only the last, the fit would lag one round behind play, and swing.
LESSONS_PER_TURN = 2  # that are drawn from those, for each turn that is played
BATCHES = 16  # the steps of a round
RATE = 0.007  # at first; it falls to 0
LINEAR_PACE = 3.0  # this and the next three are shares of the rate
OUTPUT_PACE = 0.3
LEVEL_PACE = 0.4  # of an input that is also in some windows
WINDOW_PACE = 0.3
WINDOWS = (4, 8)  # the levels in one. Each overlaps the next by half.
MOST_ERROR = 8.0
USUAL_BOX = 20  # this and the next are points, in the games for which these numbers were chosen
LARGE_BONUS = 70

FITTING = (0, 0)  # in place of a span of games


class Learner:
    def __init__(self, model: ColumnModel, games: int) -> None:
        self._model = model
        self.rounds = -(-games // ROUND)
        self._random = np.random.default_rng(0)
        affordable = MOST_WEIGHTS // len(model.input_names) // UNITS_PER_VECTOR * UNITS_PER_VECTOR
        units = max(UNITS_PER_VECTOR, min(MOST_UNITS, affordable))
        self._adam = Adam(*(model.new_weights(units) for _ in Adam._fields))
        self._frozen = model.new_weights(units)
        self.network = model.network_in(self._adam.weights)
        self._layers = model.new_games(1, self.network).layers

        # A house rule may count in thousands. Whatever is in points grows with it.
        layout = model.layout
        sizes = (layout.typical.mean() / USUAL_BOX, layout.bonus[-1] / LARGE_BONUS)
        self._scale = max(1.0, layout.times.mean() * max(sizes))
        self._set_paces()
        self._windows = self._new_windows(units)
        self._start_weights()
        self._lessons: deque[Lessons] = deque(maxlen=REMEMBERED * TEAMS)

    def _set_paces(self) -> None:
        inputs = self._model.inputs
        pace = self._model.network_in(self._adam.pace)
        pace.hidden[1:] = 1
        pace.linear[1:] = LINEAR_PACE * self._scale
        pace.output[:] = OUTPUT_PACE * self._scale
        for levels in (inputs.upper, inputs.gap):
            pace.hidden[levels] *= LEVEL_PACE
            pace.linear[levels] *= LEVEL_PACE

    def _new_windows(self, units: int) -> Windows:
        model = self._model
        spans = [(0, 0)]  # an empty one, so that a game with no levels has a window too
        for levels in (model.inputs.upper, model.inputs.gap):
            count = levels.shape[-1]
            for lowest, size in product(levels[..., 0].ravel().tolist(), WINDOWS):
                starts = range(0, count - size // 2, size // 2)
                spans += [(lowest + start, lowest + min(start + size, count)) for start in starts]

        adam = Adam(*(model.new_weights(units, len(spans)) for _ in Adam._fields))
        pace = model.network_in(adam.pace, len(spans))
        pace.hidden[:] = WINDOW_PACE
        pace.linear[:] = WINDOW_PACE * LINEAR_PACE * self._scale
        first, last = np.array(spans).T.copy()
        steps = model.network_in(adam.weights, len(spans))
        return Windows(first, last, adam, steps, sums=model.network_in(adam.gradient, len(spans)))

    def _start_weights(self) -> None:
        """An open box starts at its typical points. The inputs that few cards have start at 0, and so do no harm."""
        game = self._model.game
        layout = self._model.layout
        inputs = self._model.inputs
        hidden, linear, output = self.network
        counts_itself = [game.counts_itself(row) for row in range(len(game.rows))]
        linear[inputs.open] = np.outer(layout.times, layout.typical * counts_itself)
        for common in (inputs.turns, inputs.open, inputs.filled):
            hidden[common] = self._random.normal(0, FIRST_SIZE, hidden[common].shape)
        output[:] = self._random.normal(0, FIRST_SIZE * self._scale, output.shape)

    def learn(self, threads: int | None) -> Iterator[Floats]:
        """Yield after each round the scores of its whole games, with the luck taken out."""
        model = self._model
        boxes = len(model.game.boxes)
        spans = [FITTING, *pairwise(range(0, ROUND + 1, TEAM))]
        with Workers(partial(Team, model, model.network_in(self._frozen), shuffles=True), threads) as workers:
            for number in range(self.rounds):
                self._frozen[:] = self._adam.weights
                begins_at = np.full(ROUND, boxes)
                begins_at[::WANDERERS] = self._random.integers(1, boxes + 1, ROUND // WANDERERS)
                played = [each for _, each in workers.map(partial(self._work, number, begins_at), spans) if each]
                self._lessons.extend(lessons for lessons, _ in played)
                yield np.concatenate([scores for _, scores in played])[begins_at == boxes]
        self._fit(self.rounds - 1)

    def _work(self, number: int, begins_at: Ints, team: Team, first: int, last: int) -> tuple[Lessons, Floats] | None:
        """Do one task of a round."""
        if (first, last) != FITTING:
            card = self._model.empty_tallies()
            results = team.play(card, "learning", number * ROUND + first, begins_at[first:last])
            return _lessons_of(team.games), results.without_luck
        if number > 0:
            self._fit(number - 1)
        return None

    def _fit(self, number: int) -> None:
        """Take the steps that follow a round."""
        lessons = Lessons(*map(np.concatenate, zip(*self._lessons, strict=True)))
        shuffled = np.random.default_rng(number).permutation(len(lessons.target))
        batches = np.resize(shuffled, (BATCHES, LESSONS_PER_TURN * ROUND * len(self._model.game.boxes) // BATCHES))
        steps = number * BATCHES + 1 + np.arange(BATCHES)
        unbiased = np.sqrt(1 - SQUARE_DECAY**steps) / (1 - MEAN_DECAY**steps)
        rates = RATE * (1 - number / self.rounds) * unbiased
        sums = self._model.network_in(self._adam.gradient)
        most_error = MOST_ERROR * self._scale
        fit(self.network, sums, self._adam, self._windows, lessons, batches, rates, most_error, self._layers)


def _lessons_of(games: Games) -> Lessons:
    """A card should be worth its turn, and a share of each later turn's error."""
    turn = np.arange(len(games.error))
    shares = np.tril(DISCOUNT ** np.abs(turn[:, None] - turn))
    targets = games.learned + np.einsum("tu,ul->tl", shares, games.error)
    was_played = turn[:, None] < games.begins_at
    return Lessons(games.listed[was_played], games.active[was_played], targets[was_played])
