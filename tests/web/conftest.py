import pytest

from tests.support import serving


@pytest.fixture(scope="session")
def server(every_game):
    """The address of a real `rollbook serve`."""
    with serving(every_game) as address:
        yield address


@pytest.fixture(scope="session")
def common_server(common_games):
    with serving(common_games) as address:
        yield address
