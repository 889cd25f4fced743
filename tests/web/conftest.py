import os
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import rollbook
from tests.browser import find_chromium, launch
from tests.support import serving
from tests.web.host import Host

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def server(every_game):
    """The address of a real `rollbook serve`."""
    with serving(every_game) as address:
        yield address


@pytest.fixture(scope="session")
def slow_server(common_games):
    """The same for the small folder, with an API that takes 300 ms longer."""
    with serving(common_games, program=[sys.executable, Path(__file__).with_name("slow_server.py")]) as address:
        yield address


@pytest.fixture(scope="session")
def static_site(common_games, tmp_path_factory):
    """The address of a site that no test changes."""
    with rollbook.open(common_games) as book:
        written = book.site(
            tmp_path_factory.mktemp("site"), ["yahtzee", "upper", "served", "served-bonus", "small-adversary"]
        )
    started = Host(written.dir)
    yield f"http://127.0.0.1:{started.server_port}/"
    started.stop()


@pytest.fixture
def host(tmp_path):
    started = Host(tmp_path)
    yield started
    started.stop()


@pytest.fixture
def folder(tmp_path):
    """Where a test writes its own site: under a sub-path of `host`."""
    return tmp_path / "games/dice"


@pytest.fixture
def address(host):
    return f"http://127.0.0.1:{host.server_port}/games/dice/"


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the page was not tested: no chromium on the PATH")
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def phone(browser, address):
    """A browser on a phone. A script's error, or a request to anywhere but the module's `address`, fails the test."""
    context, faults = browser.new_context(base_url=address, **PHONE), []
    context.set_default_timeout(int(os.environ.get("WAIT", 15_000)))
    origin = "/".join(address.split("/")[:3])
    context.on("weberror", lambda event: faults.append(str(event.error)))
    context.on("request", lambda request: request.url.startswith((origin, "blob:")) or faults.append(request.url))
    yield context
    context.close()
    assert faults == []


@pytest.fixture
def page(phone):
    return phone.new_page()
