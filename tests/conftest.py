"""The built folders that tests share. A test waits only for the one that it asks for, if any."""

import gc
import os
import shutil
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers already fill the cores
os.environ.setdefault("NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING", "1")  # it colours errors that it never shows

import pytest
from filelock import FileLock
from hypothesis import settings

import rollbook
from tests.support import COLUMN_FILES, FULL, MAX_TARGET, SAVING, SMALL, SMALL_FILES, WITH_STATS

COMMON = ["upper", "yahtzee"]  # the built-in games that are in the small folder
# These games differ from others only in their outcomes, which all the rest of the code takes as data. So their rules
# and values are always tested, and what is built on those only by `make test-sweep`.
VARIANTS = [name for name in FULL if name not in (*COMMON, "generala", "yahtzee-free-joker")]
VARIANTS += ["served", "small-free", "small-no-joker", "small-no-reroll", "small-fitting"]
VARIANTS += ["small-any", "served-highest", "small-no-zero"]

# These compile kernels of their own, or wait for the plain solver, so they are left to `make test-slow`.
SLOW_FOLDERS = ("players", "guides")
SLOW_FILES = ("build/test_duel.py", "build/test_saving.py", "build/test_dry_run.py")

# Two workers start by building different folders, so neither waits for the other. Nor does a long file end the run.
FIRST_FILES = ["test_targets", "test_built_in", "test_answers", "test_node"]

# These send signals, open terminals and set limits, in ways that Windows does not have.
collect_ignore = ["cli/test_processes.py", "store/test_atomic.py"] if os.name == "nt" else []

gc.set_threshold(100_000)  # the plain solver keeps millions of small objects, which are not garbage

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.register_profile("long", deadline=None, max_examples=30_000, database=None)  # for `make fuzz`
settings.load_profile(os.environ.get("FUZZ_PROFILE", "seeded"))


def game_of(test):
    return test.callspec.params.get("game") if hasattr(test, "callspec") else None


def needs_every_game(test):
    game = game_of(test)
    is_for_another_game = game in FULL and game not in COMMON
    return "data" in test.fixturenames and (is_for_another_game or bool(test.get_closest_marker("every_game")))


def takes_long(test):
    folder = test.path.parent.name
    checks_a_part_in_another_game = folder == "build" and game_of(test) not in (None, "upper")
    return folder in SLOW_FOLDERS or f"{folder}/{test.path.name}" in SLOW_FILES or checks_a_part_in_another_game


def place_of_its_file(test):
    return FIRST_FILES.index(test.path.stem) if test.path.stem in FIRST_FILES else len(FIRST_FILES)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes the tests that wait for every game, and starts with them. The others go a file at a time."""
    items.sort(key=lambda test: (not needs_every_game(test), place_of_its_file(test), "data" in test.fixturenames))
    for test in items:
        test.add_marker(pytest.mark.xdist_group("every_game" if needs_every_game(test) else test.path.stem))
        if needs_every_game(test) or takes_long(test):
            test.add_marker(pytest.mark.slow)
        if game_of(test) in VARIANTS and test.path.parent.name not in ("rules", "solver"):
            test.add_marker(pytest.mark.sweep)


def pytest_collection_finish():
    gc.freeze()  # what the imports have made is no garbage, and need not be searched again and again


def without_variants(request, games):
    """Leave out the variants, unless this run has the sweep."""
    is_a_sweep = any(test.get_closest_marker("sweep") for test in request.session.items)
    return [name for name in games if is_a_sweep or name not in VARIANTS]


def built_once(tmp_path_factory, name, build):
    """Return a folder that parallel workers share. The first to ask builds it.

    Runs of the same code can share it too, if TEST_TABLES names a folder for that.
    """
    base = tmp_path_factory.getbasetemp()
    this_runs = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    folder = Path(os.environ.get("TEST_TABLES", this_runs), name)
    with FileLock(f"{folder}.lock"):
        if not folder.with_suffix(".done").exists():
            build(folder)
            folder.with_suffix(".done").touch()
    return folder


@pytest.fixture(scope="session")
def common_games(request, tmp_path_factory):
    """The small games, `upper` and `yahtzee`."""

    def build(folder):
        with_targets = {*without_variants(request, SMALL), "served"}  # the tests of estimates play that one
        rollbook.build_tables(None, folder, rules=[SMALL_FILES[name] for name in SAVING])
        rollbook.build_tables(["yahtzee"], folder, rules=[SMALL_FILES[name] for name in SMALL], stats=True)
        rollbook.build_tables(
            ["upper"],
            folder,
            rules=[SMALL_FILES[name] for name in sorted(with_targets)],
            stats=True,
            max_target=MAX_TARGET,
        )

    return built_once(tmp_path_factory, "common", build)


@pytest.fixture(scope="session")
def every_game(request, tmp_path_factory, common_games):
    """Every built-in game that is quick to solve."""
    with_stats = [name for name in without_variants(request, FULL) if name in WITH_STATS]

    def build(folder):
        for name in COMMON:
            shutil.copytree(common_games / "tables" / name, folder / "tables" / name)
        rollbook.build_tables(with_stats, folder, stats=True)
        rollbook.build_tables(None, folder, all=True)

    return built_once(tmp_path_factory, "every", build)


@pytest.fixture(scope="session")
def learned_games(tmp_path_factory):
    """The small cards with columns."""

    def build(folder):
        rollbook.build_tables(None, folder, rules=COLUMN_FILES.values(), training_games=10_000)

    return built_once(tmp_path_factory, "learned", build)


@pytest.fixture(scope="session")
def built_in_columns(tmp_path_factory):
    """The built-in games with columns, hardly learned."""
    games = ["triple-yahtzee", "yamb", "yamb-six"]
    return built_once(
        tmp_path_factory, "columns", lambda folder: rollbook.build_tables(games, folder, training_games=500)
    )


@pytest.fixture(autouse=True)
def environment(tmp_path, monkeypatch):
    """Keep a test away from the developer's own tables."""
    monkeypatch.setenv("ROLLBOOK_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("ROLLBOOK_GAME", raising=False)


@pytest.fixture
def data(request, environment, monkeypatch):
    """A built folder, as the default one: `every_game` if the test's marker or its `game` asks for that."""
    exact = "every_game" if needs_every_game(request.node) else "common_games"
    folder = request.getfixturevalue("learned_games" if request.node.get_closest_marker("learned") else exact)
    monkeypatch.setenv("ROLLBOOK_DATA", str(folder))
    if request.node.get_closest_marker("learned"):
        # The small cards are cheap to solve whole, and then their networks would never be asked.
        monkeypatch.setattr("rollbook.learned.endgame.MOST_WORK", 0)
    return folder


@pytest.fixture(scope="session")
def open_books():
    books = {}
    yield books
    for book in books.values():
        book.close()


@pytest.fixture
def book(data, open_books):
    if data not in open_books:
        open_books[data] = rollbook.open(data)
    return open_books[data]


@pytest.fixture
def fresh(request, tmp_path, monkeypatch):
    """A data folder that does not exist yet, as the default one."""
    if "data" in request.fixturenames:
        request.getfixturevalue("data")  # first, so that this one is the default
    monkeypatch.setenv("ROLLBOOK_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def saved(tmp_path):
    """A function that saves text or bytes as a user's file."""

    def save(content):
        (tmp_path / "log.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "log.csv"

    return save
