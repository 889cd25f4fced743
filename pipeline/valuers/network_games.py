"""Many games of a network's own play, as a simulation and as statistics.

It plays with no look ahead and no exact endgame, which would take a hundred times as long.
"""

from dataclasses import replace

import numpy as np

from ..bulk.decisions import ColumnDecisions, table_with_columns
from ..bulk.mean import Mean
from ..bulk.simulate import Simulation
from ..files.recording import Record
from ..game.actions import every_action
from ..game.card import Card
from ..game.situation import Situation
from ..learned.adviser import Adviser
from ..learned.games import Results, play_many
from ..learned.kernel.games import BOX, EXTRA, IS_ANNOUNCED, POINTS
from ..learned.layout import NONE
from ..learned.model import ColumnModel
from ..learned.sample import sample_games
from ..lookup.stats import BoxStats, Stats, summarise
from .valuer import SeededGames


def simulate(adviser: Adviser, games: SeededGames, record: Record | None) -> Simulation:
    model = adviser.model
    start = games.start
    so_far = start.points + start.upper_bonus
    scores = Mean()
    without_luck = Mean()
    first_id = 0
    for results in play_many(
        model, adviser.network, model.tallies_of(start.filled), games.count, games.seed, games.threads
    ):
        scores.add(so_far + results.gained)
        without_luck.add(so_far + results.without_luck)
        if record:
            record(table_with_columns(start, _decisions(model, start, results, first_id)))
        first_id += len(results.gained)
    return Simulation(
        game=model.game.name,
        games=games.count,
        mean=scores.mean,
        standard_error=scores.standard_error,
        seed=games.seed,
        par=start.points + adviser.value(start),
        estimate=without_luck.mean,
        estimate_standard_error=without_luck.standard_error,
        method="learned",
    )


def sampled_stats(adviser: Adviser, start: Card, games: int, seed: int) -> Stats:
    sample = sample_games(adviser.model, adviser.network, start, games, seed, threads=None)
    boxes = []
    for box, sampled in zip(start.game.boxes, sample.boxes, strict=True):
        usual_turn = None if sampled.box_id in start.filled else 1 + int(np.argmax(sampled.turn_chances))
        boxes.append(BoxStats(box.name, sampled.mean, sampled.zero_chance, usual_turn, sampled.extra_mean))
    found = summarise(Situation.of(start), sample.distribution, boxes, sample.bonus_chance)
    return replace(found, method="sampled", games=games, standard_error=sample.standard_error)


def _decisions(model: ColumnModel, start: Card, results: Results, first_id: int) -> ColumnDecisions:
    """A throw is one decision, but a first roll after which a box is announced is two."""
    game = model.game
    in_order_of_play = np.s_[:, start.open_count - 1 :: -1]
    keeps = results.keeps[in_order_of_play]
    written = results.written[in_order_of_play]
    was_thrown = np.ones(keeps.shape, bool)
    was_thrown[..., 1:] = np.logical_and.accumulate(keeps[..., :-1] != NONE, axis=2)

    decisions = was_thrown.astype(np.int64)
    decisions[..., 0] += written[..., IS_ANNOUNCED]
    place = np.repeat(np.arange(decisions.size), decisions.ravel())
    own_game, turn, throw = np.unravel_index(place, decisions.shape)
    announces = np.diff(place, append=-1) == 0
    repeats_its_roll = np.roll(announces, 1)

    keep = keeps[own_game, turn, throw]
    ending = written[own_game, turn]
    fills_a_box = (keep == NONE) & ~announces
    first_announcement = len(every_action(game)) - len(game.announced_boxes)
    announcement = first_announcement + np.searchsorted(sorted(game.announced_boxes), ending[:, BOX])
    keeping = len(game.boxes) + keep - len(model.lattice.rolls)
    turns_rerolls = np.array([game.rerolls_with(count) for count in range(start.open_count, 0, -1)])
    return ColumnDecisions(
        id=first_id + own_game,
        roll=results.rolls[in_order_of_play][own_game, turn, throw],
        rerolls=turns_rerolls[turn] - throw,
        hand=(throw == 0) | (keeps[own_game, turn, throw - 1] == model.lattice.keep_none),
        action=np.select([announces, fills_a_box], [announcement, ending[:, BOX]], keeping),
        points=ending[:, POINTS] * fills_a_box,
        extra=ending[:, EXTRA] * fills_a_box,
        loss=np.zeros(len(place)),
        luck=results.luck[in_order_of_play][own_game, turn, throw] * ~repeats_its_roll,
        final=start.points + start.upper_bonus + results.gained[own_game],
    )
