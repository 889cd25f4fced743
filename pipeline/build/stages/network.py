"""Stage `learn`: the network of a game with columns, and the game's small tables."""

from dataclasses import replace
from functools import partial

import numpy as np

from ...game.card import Card
from ...game.rulebook import Rulebook
from ...interrupts import interruptible
from ...learned.adviser import Adviser
from ...learned.kernel.foresight import appraise_with_foresight
from ...learned.learner import ROUND, Learner
from ...learned.measure import calibrate, margin_of
from ...learned.model import ColumnModel
from ...learned.variance import fit_variance
from ...machine import default_threads
from ...rules.columns import SPREAD
from ...rules.game import Game
from ...solver.kernel.ahead import compiling_ahead
from ...store.editor import Editor
from ...store.manifest import Manifest
from ...store.parquet import PartWriter, by_column
from ...store.parts.network import ENOUGH_GAMES, GRAIN, NETWORK, TRAINING_GAMES
from ..estimate import Estimate
from ..report import Countdown, Report
from .odds import write_odds

REPORTS = 10  # of the score so far
LEAST_ROUNDS_TOLD = 10


def learn(manifest: Manifest, cost: Estimate, editor: Editor, report: Report, threads: int | None) -> Manifest:
    """Return the manifest with a new network."""
    name = manifest.name
    games = manifest.training_games
    assert games
    threads = threads or default_threads()
    if cost.long:
        report.say(f"Estimate for {name}, {cost.describe(min(threads, 2))}.")
    with report.stage(name, "scores"):
        model = ColumnModel(Rulebook(manifest.game))
    with report.stage(name, "compile"):
        with compiling_ahead(appraise_with_foresight, partial(_warm_up_advice, manifest.game), threads):
            list(Learner(model, 2 * ROUND).learn(threads))  # the second round has every kind of task
        learner = Learner(model, games)
        adviser = interruptible(lambda: Adviser(model, learner.network))
        interruptible(adviser.warm_up)

    with report.stage(name, "learn", learner.rounds) as advance:
        countdown = Countdown(learner.rounds)
        recent = []
        for scores in learner.learn(threads):
            advance(1)
            recent.append(scores)
            if len(recent) == max(LEAST_ROUNDS_TOLD, learner.rounds // REPORTS):
                mean = np.concatenate(recent).mean()
                report.say(f"{name}: the latest games score about {mean:,.1f}; {countdown.after(len(recent))}.")
                recent = []

    with report.stage(name, "measure"):
        learner.network.hidden[:] = np.rint(learner.network.hidden / GRAIN) * GRAIN
        score = calibrate(adviser, games, threads)
        value = Card(model.game).upper_bonus + score.mean
        margin = margin_of(adviser)
    if games < ENOUGH_GAMES:
        report.say(f"{name}: {games:,} games are too few for a good player. The default is {TRAINING_GAMES:,}.")

    with report.stage(name, "variance"):
        variance = fit_variance(model, learner.network, games, threads)

    with report.stage(name, "write"):
        writer = PartWriter(editor, name, NETWORK)
        _write_rules(writer, model, value, games)
        writer.write("stored_readings", [by_column("stored_readings", model.readings)])
        writer.write("network", [model.columns_of(learner.network)])
        writer.write("variance", [by_column("variance", variance.items())])
        writer.write("keeps", [by_column("keeps", enumerate(model.lattice.keeps))])
        write_odds(writer, model.rules)
    return replace(manifest, value=value, margin=margin).with_part(NETWORK, writer.files)


def _warm_up_advice(game: Game) -> None:
    model = ColumnModel(Rulebook(game))
    Adviser(model, Learner(model, ROUND).network).warm_up()


def _write_rules(writer: PartWriter, model: ColumnModel, value: float, training_games: int) -> None:
    game = model.game
    thresholds = [threshold for threshold, _ in game.upper_bonuses]
    bonuses = [points for _, points in game.upper_bonuses]
    names = [box.name for box in game.boxes]
    summary = (game.title, value, game.dice, game.rerolls, names, thresholds, bonuses, training_games)
    columns = [(place, each.name, each.times, each.order, each.only) for place, each in enumerate(game.columns)]

    boxes = []
    for place, box in enumerate(game.boxes):
        column, row = game.place_of(place)
        scoring = (model.rules.possible_points[place], _roles_of(model, row), model.rules.row_points[row][-1])
        boxes.append((place, column, row, box.name, box.aliases, box.face or None, *scoring, None, None))

    writer.write("learned_game", [by_column("learned_game", [summary])])
    writer.write("card_columns", [by_column("card_columns", columns)])
    writer.write("column_boxes", [by_column("column_boxes", boxes)])


def _roles_of(model: ColumnModel, row: int) -> list[str]:
    """Return what queries/network.sql must know of a row."""
    game = model.game
    roles = [role for role, its_row in zip(SPREAD, game.spread, strict=False) if its_row == row]
    if row in game.spread[:2]:
        roles.append(game.spread_gain)
    if row == model.layout.yahtzee:
        roles.append("extra_yahtzee")
    if row < game.cut:
        roles.append("above_the_cut")
    return roles
