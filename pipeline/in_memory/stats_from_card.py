"""The exact distribution of the final score from any state, worked out on the spot."""

import numpy as np

from ..errors import InputError
from ..game.situation import Situation
from ..lookup.stats import BoxStats, Stats, summarise
from ..machine import heavy_work
from ..solver.forward import forward_memory, run_forward
from .loaded import LoadedGame


def stats_from(loaded: LoadedGame, situation: Situation) -> Stats:
    """With a card the scores are final ones, and its filled boxes are listed too. Else they are the points to come."""
    game, card = loaded.game, situation.card
    if game.save_rerolls:
        raise InputError(f"stats do not support the saved rolls of {game.name}.")
    start = loaded.model.place_of(situation.state)
    with heavy_work(f"the score distribution of {game.name} from this card", forward_memory(loaded.model, start)):
        future = run_forward(loaded.model, loaded.values, start)

    boxes = {
        filling.box: BoxStats(
            box=game.boxes[filling.box].name,
            mean=filling.mean,
            zero_chance=filling.zero_chance,
            usual_turn=int(np.argmax(filling.turn_chances)) + 1,
            extra_mean=filling.extra_mean,
        )
        for filling in future.boxes
    }
    for box, points in card.filled.items() if card else ():
        boxes[box] = BoxStats(game.boxes[box].name, float(points), float(points == 0), None, 0.0)
    on_the_card = card.points if card else 0
    distribution = [(on_the_card + score, chance) for score, chance in enumerate(future.scores.tolist()) if chance]
    return summarise(situation, distribution, [boxes[box] for box in sorted(boxes)], future.bonus_chance)
