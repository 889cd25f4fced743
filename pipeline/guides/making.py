"""What `rollbook guide` does: find a guide or read one, score it, and write it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..build.report import reporting
from ..errors import InputError
from ..files.paths import Destination, PathName, user_path
from ..game.arguments import whole, whole_between
from ..game.encoding import TIE
from ..game.rulebook import Rulebook
from ..in_memory.loaded import LoadedGame
from ..solver.model import enumerate_model
from .figures import report_on
from .file import GuideFile, as_toml, check_is_a_guide
from .guide import MOST_LINES, Guide, check_takes_a_guide
from .judge import Judge
from .page import as_html, as_markdown, page_of
from .scored import GuideReport
from .search import search, steps_of_search
from .vocabulary import vocabulary_of

USUAL_LINES = 12


def make_guide(
    load: Callable[[str | None], LoadedGame],
    game: str | None,
    lines: int | None,
    seed: int,
    file: PathName | None,
    destinations: Sequence[Destination],
    force: bool,
) -> GuideReport:
    if file is not None and lines is not None:
        raise InputError("a guide's file has its own lines; give either the file or --lines.")
    count = whole_between("lines", USUAL_LINES if lines is None else lines, 0, MOST_LINES)
    for destination in destinations:
        destination.check_writable()  # now, and not after minutes of search
    replaced = [user_path(each.path) for each in destinations if each.suffix == ".toml" and each.holds_something]
    for path in replaced:
        check_is_a_guide(path)

    given = None if file is None else GuideFile(user_path(file))
    loaded = load(given.game if given and game is None else game)
    check_takes_a_guide(loaded.game)
    to_beat = (
        {} if force else {path: _mean_to_beat(loaded, GuideFile(path), None if given else count) for path in replaced}
    )
    if given:
        guide = given.read(loaded.game)
        judge = Judge(loaded.model, [line.pattern for line in guide.lines])
        report, command = report_on(loaded, judge, guide, None, given.doubts(loaded.game)), None
    else:
        judge, guide = _search(loaded, count, whole("seed", seed))
        report = report_on(loaded, judge, guide, int(seed), [])
        command = f"rollbook guide --game {report.game} --lines {count} --seed {report.seed}"

    for destination in destinations:
        mean = to_beat.get(user_path(destination.path), 0)
        if report.mean > mean - TIE:
            _write(destination, loaded, report, command)
        else:
            doubt = f"{destination.path} is not replaced, since its guide scores more: {mean:.4f}. --force replaces it."
            report = replace(report, warnings=[*(report.warnings or ()), doubt])
    return report


def _mean_to_beat(loaded: LoadedGame, file: GuideFile, lines: int | None) -> float:
    """Return what a guide that would be replaced scores. It took minutes to find, so refuse now what would lose it."""
    advice = "Choose another name, or use --force."
    if file.game not in (None, loaded.game.name):
        raise InputError(f"{file.path} is a guide to {file.game}, and would be lost. {advice}")
    guide = file.read(loaded.game)
    if lines is not None and lines < len(guide.lines):
        raise InputError(f"{file.path} is a longer guide, of {len(guide.lines)} lines, and would be lost. {advice}")
    return Judge(loaded.model, [line.pattern for line in guide.lines]).mean(guide)


def _search(loaded: LoadedGame, lines: int, seed: int) -> tuple[Judge, Guide]:
    game, vocabulary = loaded.game, vocabulary_of(loaded.tables.rules)
    if game.adversary or not game.most_rerolls:
        lines = 0  # the player chooses no keeps
    # An adversary's keeps depend on the upper total, which a judge does not follow. So the search leaves them out.
    model = enumerate_model(Rulebook(replace(game, adversary=0, rerolls=0))) if game.adversary else loaded.model
    judge = Judge(model, vocabulary.patterns)
    with reporting() as report, report.stage(game.name, "searching", steps_of_search(judge, lines)) as advance:
        return judge, search(loaded, judge, vocabulary, lines, seed, advance)


def _write(destination: Destination, loaded: LoadedGame, report: GuideReport, command: str | None) -> None:
    if destination.suffix == ".toml":
        text = as_toml(report, command)
    else:
        text = (as_html if destination.suffix == ".html" else as_markdown)(page_of(loaded.tables.rules, report))
    with destination.draft() as draft:
        draft.write_text(text, "utf-8")
