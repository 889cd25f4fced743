"""A player's loss by kind of mistake, from the costs of their choices."""

from collections import defaultdict

import numpy as np

from ..game.actions import Action
from ..in_memory.loaded import LoadedGame
from ..lookup.mistakes import SHAPES, Mistakes
from ..rules.card_bits import box_bits
from ..solver.kernel.arrays import Floats
from ..solver.model import Model


def shape_groups(loaded: LoadedGame) -> list[int]:
    """Return the boxes of each shape, as bits of a card. A mistake's kind depends on whether one of them is open."""
    mistakes = Mistakes(loaded.tables.rules)
    return [box_bits(mistakes.boxes_for(shape)) for shape in SHAPES]


def loss_by_kind(loaded: LoadedGame, model: Model, by_choice: Floats) -> dict[str, float]:
    """Sum an `Audit.by_choice` that was kept for `shape_groups`. The costliest kind comes first."""
    mistakes, outcomes = Mistakes(loaded.tables.rules), list(model.scoring.outcomes)
    played: list[Action] = [*(outcome.box for outcome in outcomes), *model.lattice.keeps]
    best: list[Action] = [*range(len(model.game.boxes)), *model.lattice.keeps]
    losses: dict[str, float] = defaultdict(float)
    for open_groups, option, best_option in np.argwhere(by_choice).tolist():
        open_shapes = [shape for bit, shape in enumerate(SHAPES) if open_groups >> bit & 1]
        scores = option < len(outcomes) and outcomes[option].points > 0
        kind = mistakes.kind(open_shapes, played[option], best[best_option], scores)
        losses[kind] += float(by_choice[open_groups, option, best_option])
    return dict(sorted(losses.items(), key=lambda each: -each[1]))
