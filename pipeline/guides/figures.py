"""A guide's figures: its mean, and for each line what it adds and an example."""

from ..build.report import Report
from ..in_memory.loaded import LoadedGame
from ..players.exact import exact_future
from .examples import examples_of
from .guide import Guide
from .judge import Judge
from .player import GuidePlayer
from .scored import GuideBox, GuideLine, GuideReport


def report_on(loaded: LoadedGame, judge: Judge, guide: Guide, seed: int | None, doubts: list[str]) -> GuideReport:
    game, examples = loaded.game, examples_of(loaded, judge, guide)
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
