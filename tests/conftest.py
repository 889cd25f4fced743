import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers already fill the cores

import pytest
from hypothesis import settings

import rollbook
from tests.support import EVERYTHING, SAVING, SMALL, ask, rules_options

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Long files first. The first needs no `data`, so one worker runs it while the other builds that."""
    first = ["test_atomic.py", "test_damage.py", "test_review.py"]
    items.sort(key=lambda item: [*first, item.path.name].index(item.path.name))


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """A data folder with every game. Parallel workers share it: their builds take turns."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "data"
    ask("build", "--data", folder, "--game", "upper", *rules_options(SMALL), *EVERYTHING)
    ask("build", "--data", folder, *rules_options(SAVING))
    ask("build", "--data", folder, "--all", "--stats")
    return folder


@pytest.fixture(scope="session")
def book(data):
    with rollbook.open(data) as opened:
        yield opened


@pytest.fixture(autouse=True)
def environment(data, monkeypatch):
    monkeypatch.setenv("ROLLBOOK_DATA", str(data))
    monkeypatch.delenv("ROLLBOOK_GAME", raising=False)


@pytest.fixture
def fresh(tmp_path, monkeypatch, environment):
    """A data folder that does not exist yet, as the default one."""
    monkeypatch.setenv("ROLLBOOK_DATA", str(tmp_path / "data"))
    return tmp_path / "data"
