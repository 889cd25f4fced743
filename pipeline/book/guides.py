"""A strategy on one page."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from ..errors import InputError
from ..files.export import Destination, PathName
from ..files.sources import user_path
from ..game.arguments import whole, whole_between
from .base import OpenFolder, warn

if TYPE_CHECKING:
    from ..guides.guide import Guide
    from ..guides.judge import Judge
    from ..guides.results import GuideReport
    from ..memory.loaded import LoadedGame

USUAL_LINES = 12


class Guides(OpenFolder):
    def guide(
        self,
        game: str | None = None,
        lines: int | None = None,
        *,
        seed: int = 0,
        file: PathName | None = None,
        output: PathName | Iterable[PathName] | None = None,
    ) -> GuideReport:
        """Search for a strategy of at most so many lines, by default 12, and score it exactly.

        With `file`, a guide's .toml file, there is no search: that guide is scored.
        The guide is written to each `output`: a .toml file, which is a player, or a .md or .html page.
        """
        from ..guides.figures import report_on
        from ..guides.file import GuideFile, check_is_a_guide
        from ..guides.guide import MOST_LINES
        from ..guides.judge import Judge

        if file is not None and lines is not None:
            raise InputError("a guide's file has its own lines; give either the file or --lines.")
        count = whole_between("lines", USUAL_LINES if lines is None else lines, 0, MOST_LINES)
        paths = [output] if isinstance(output, str | os.PathLike) else list(output or ())
        destinations = [self._destination(path, ".toml", ".md", ".html") for path in paths]
        for destination in destinations:
            destination.check_writable()  # now, and not after minutes of search
            if destination.suffix == ".toml" and destination.holds_something:
                check_is_a_guide(user_path(destination.path))

        given = None if file is None else GuideFile(user_path(file))
        loaded = self._shelf.loaded(given.game if given and game is None else game)
        if loaded.game.save_rerolls:
            raise InputError(f"a guide does not support the saved rolls of {loaded.game.name}.")

        if given:
            guide = given.read(loaded.game)
            judge = Judge(loaded.model, [line.pattern for line in guide.lines])
            report, command = report_on(loaded, judge, guide, None, given.doubts(loaded.game)), None
        else:
            judge, guide = _search(loaded, count, whole("seed", seed))
            report = report_on(loaded, judge, guide, int(seed), [])
            command = f"rollbook guide --game {report.game} --lines {count} --seed {report.seed}"
        for destination in destinations:
            _write(destination, loaded, report, command)
        warn(report.warnings)
        return report


def _search(loaded: LoadedGame, lines: int, seed: int) -> tuple[Judge, Guide]:
    from ..build.report import reporting
    from ..game.rulebook import Rulebook
    from ..guides.judge import Judge
    from ..guides.search import search, steps_of_search
    from ..guides.vocabulary import vocabulary_of
    from ..solver.model import enumerate_model

    game, vocabulary = loaded.game, vocabulary_of(loaded.tables.rules)
    if game.adversary or not game.most_rerolls:
        lines = 0  # the player chooses no keeps
    # An adversary's keeps depend on the upper total, which a judge does not follow. So the search leaves them out.
    model = enumerate_model(Rulebook(replace(game, adversary=0, rerolls=0))) if game.adversary else loaded.model
    judge = Judge(model, vocabulary.patterns)
    with reporting() as report, report.stage(game.name, "searching", steps_of_search(judge, lines)) as advance:
        return judge, search(loaded, judge, vocabulary, lines, seed, advance)


def _write(destination: Destination, loaded: LoadedGame, report: GuideReport, command: str | None) -> None:
    from ..guides.file import as_toml
    from ..guides.page import as_html, as_markdown, page_of

    if destination.suffix == ".toml":
        text = as_toml(report, command)
    else:
        text = (as_html if destination.suffix == ".html" else as_markdown)(page_of(loaded.game, report))
    with destination.draft() as draft:
        draft.write_text(text, "utf-8")
