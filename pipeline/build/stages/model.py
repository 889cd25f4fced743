"""Stages `rolls`, `scores` and `states`: enumerate a game."""

from ...game.rulebook import Rulebook
from ...rules.game import Game
from ...solver.lattice import enumerate_lattice
from ...solver.model import Model, enumerate_model
from ..report import Report


def build_model(game: Game, report: Report) -> Model:
    """Return a game's model. The lattice and the scoring are cached, so asking for them first times them apart."""
    rules = Rulebook(game)
    with report.stage(game.name, "rolls"):
        enumerate_lattice(game.dice)
    with report.stage(game.name, "scores"):
        _ = rules.scoring
    with report.stage(game.name, "states"):
        return enumerate_model(rules)
