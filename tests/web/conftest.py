import subprocess

import pytest

from tests.support import COMMAND


@pytest.fixture(scope="session")
def server(data):
    """The address of a real `rollbook serve`."""
    with subprocess.Popen(
        [*COMMAND, "serve", "--port", "0", "--data", data], stdout=subprocess.PIPE, text=True
    ) as child:
        yield child.stdout.readline().split()[3]
        child.terminate()
