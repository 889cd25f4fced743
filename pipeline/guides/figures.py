"""A guide's figures: its mean, and for each line what it adds and an example."""

import numpy as np

from ..build.report import Report
from ..game.actions import every_action
from ..game.notation import spell_action
from ..in_memory.loaded import LoadedGame
from ..players.exact import exact_future
from .guide import Guide
from .judge import Judge
from .player import GuidePlayer
from .scored import GuideBox, GuideLine, GuideReport

CARDS_AT_ONCE = 1_000

Example = tuple[list[int], str]  # a roll, and the action that is taken


def report_on(loaded: LoadedGame, judge: Judge, guide: Guide, seed: int | None, doubts: list[str]) -> GuideReport:
    game, examples = loaded.game, _examples(judge, guide)
    mean = exact_future(GuidePlayer("", loaded, guide), Report()).mean if game.adversary else judge.mean(guide)
    lines = [
        GuideLine(
            line.words(game),
            line.text(game),
            mean - judge.mean(guide.without(place)),
            *examples.get(place, (None, None)),
        )
        for place, line in enumerate(guide.lines)
    ]
    unused = [
        f"line {place + 1} of the guide is never followed." for place in range(len(lines)) if place not in examples
    ]
    boxes = [GuideBox(box.name, *numbers) for box, numbers in zip(game.boxes, guide.numbers, strict=True)]
    return GuideReport(game.name, mean, loaded.tables.manifest.par, lines, boxes, seed, doubts + unused or None)


def _examples(judge: Judge, guide: Guide) -> dict[int, Example]:
    """Return for each line the position in which it is followed most often."""
    model, examples, most_often = judge.model, {}, np.zeros(len(guide.lines))
    card_chances = judge.card_chances(judge.visits(guide, judge.values(guide), rare=0)[1])
    for played, turn in enumerate(model.turns[:-1]):
        for first in range(0, len(turn.cards), CARDS_AT_ONCE):
            actions, lines, chances = judge.turns(guide, played, first, min(first + CARDS_AT_ONCE, len(turn.cards)))
            chances *= card_chances[judge.first_card[played] + first :][: len(chances), None, None]
            for place in range(len(guide.lines)):
                own = np.where(lines == place, chances, 0)
                if own.max() > most_often[place]:
                    position = np.unravel_index(own.argmax(), own.shape)
                    most_often[place] = own.max()
                    action = spell_action(model.game, every_action(model.game)[actions[position]])
                    examples[place] = list(model.lattice.rolls[position[-1]]), action
    return examples
