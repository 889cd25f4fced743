"""What a phone keeps of a site, through updates and from hosts that misbehave."""

import tarfile

import pytest
from playwright.sync_api import expect

from rollbook import site
from tests.support import ROOT
from tests.web.hands import (
    best,
    button,
    choose_game,
    heading,
    open_menu,
    take_turn,
    tap,
    totals,
    visit,
    wait_until_kept,
)

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def only_the_first_game_is_kept_at_once(monkeypatch):
    monkeypatch.setattr(site, "KEPT_AT_ONCE", 0)


def check_with_no_network(host, page, total):
    host.stop()
    page.context.set_offline(True)
    visit(page, "?game=served")
    expect(totals(page)).to_have_text([total])
    page.keyboard.type("555")
    expect(best(page)).to_contain_text("Triple")


def test_an_update_arrives_past_the_http_cache_and_keeps_every_game(book, host, page, folder):
    host.cache_control = "max-age=600"
    book.site(folder, ["upper", "served"])
    visit(page, "?game=served")  # by a link, so that it is fetched before the worker has the page
    take_turn(page, "456", "Escalera")
    tap(page, "Roll 1: 25")
    wait_until_kept(page)

    book.site(folder, ["upper", "one-die", "served"])
    visit(page, "?game=upper")
    expect(page.get_by_text("There is a new version")).to_be_in_viewport()
    button(page, "Reload").tap()
    expect(page.locator("#game option")).to_have_count(3)
    check_with_no_network(host, page, "25")


@pytest.mark.parametrize("site_of", sorted(ROOT.glob("tests/formats/*/site.tar.xz")), ids=lambda path: path.parent.name)
def test_an_update_from_a_released_site_keeps_its_game(book, host, page, folder, site_of):
    with tarfile.open(site_of) as released:
        released.extractall(folder, filter="data")
    visit(page)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    visit(page, "?game=served&dice=456")
    button(page, "Write 25 in Escalera").tap()
    page.keyboard.type("555")
    page.locator(".option.top").wait_for()
    button(page, "Clear").tap()
    (old_cache,) = page.evaluate("() => caches.keys()")

    book.site(folder, ["upper", "served"])
    visit(page, "?game=upper")
    page.evaluate("async () => { await (await navigator.serviceWorker.ready).update(); }")
    while old_cache in page.evaluate("() => caches.keys()"):
        page.wait_for_timeout(100)
    check_with_no_network(host, page, "25")
    open_menu(page)
    page.locator("#language").select_option("de")  # which the earlier site had not kept
    expect(heading(page)).to_have_text("Spieler 1, Runde 2")


def test_an_update_that_lacked_a_file_arrives_once_the_file_is_back(book, host, page, folder):
    book.site(folder, ["served"])
    visit(page)
    wait_until_kept(page)

    book.site(folder, ["served", "upper"])
    missing = (folder / "ui/dom.js").rename(folder / "elsewhere")
    page.reload()
    page.context.set_offline(True)
    visit(page)
    page.context.set_offline(False)
    missing.rename(folder / "ui/dom.js")
    page.reload()
    is_offered_or_running = ".news:visible, body:has(#game [value=upper])"
    expect(page.locator(is_offered_or_running).first).to_be_visible(timeout=30_000)


def test_an_update_that_the_browser_leaves_waiting_still_takes_over(book, page, folder):
    book.site(folder, ["served"])
    visit(page)
    wait_until_kept(page)

    book.site(folder, ["served", "upper"])
    lose_the_first_request = """
        const skipWaiting = self.skipWaiting.bind(self);
        self.skipWaiting = async () => { self.skipWaiting = skipWaiting; };
    """
    worker = folder / "offline.js"
    worker.write_bytes(lose_the_first_request.encode() + worker.read_bytes())
    page.reload()
    expect(page.get_by_text("There is a new version")).to_be_visible(timeout=30_000)


def test_a_link_to_a_game_that_is_not_kept_leaves_ones_own_alone(book, host, page, folder):
    book.site(folder, ["upper", "yahtzee"])
    visit(page)
    wait_until_kept(page)
    host.stop()
    page.goto("?game=yahtzee&card=ones=3")
    expect(page.get_by_role("alert")).to_contain_text("not on this device yet")
    expect(page.locator("#offline")).to_contain_text("There is no network.")
    choose_game(page, "upper")
    expect(totals(page)).to_have_text(["0"])


@pytest.mark.parametrize("fault", ["busy", "fallback"])
def test_a_file_that_the_host_fails_to_send_is_asked_for_again(book, host, page, folder, fault):
    book.site(folder, ["served"])
    host.faults["served.bin"] = [fault] * 4
    visit(page)
    wait_until_kept(page)
    check_with_no_network(host, page, "0")


def test_a_download_that_hangs_is_given_up_and_tried_again(book, host, page, folder):
    book.site(folder, ["served"])
    host.faults["served.bin"] = ["hang"]
    page.clock.install()
    page.add_init_script("delete Navigator.prototype.serviceWorker")  # so that the request which hangs is the page's
    visit(page, "?dice=555")
    while host.faults["served.bin"]:
        page.wait_for_timeout(50)
    page.clock.run_for(15_000)
    expect(best(page)).to_contain_text("Triple")


def test_a_file_that_the_host_has_changed_is_named(book, page, folder):
    book.site(folder, ["served"])
    (folder / "app.js").write_bytes((folder / "app.js").read_bytes().replace(b"\n", b"\r\n"))
    visit(page)
    expect(page.locator("#offline")).to_contain_text("did not send app.js as it was written")


def test_a_site_below_another_is_ready_only_once_it_is_kept(book, host, page, folder):
    book.site(folder, ["upper"])
    book.site(folder / "sub", ["served"])
    visit(page)
    wait_until_kept(page)
    visit(page, "sub/")
    wait_until_kept(page)
    host.stop()
    visit(page, "sub/?dice=555")
    expect(best(page)).to_contain_text("Triple")


def test_a_worker_that_fails_to_load_is_started_again(book, host, page, folder):
    book.site(folder, ["served"])
    host.faults["worker.js"] = ["busy"]
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    visit(page, "?name=Ann&name=Bob")
    expect(page.locator(".tab").first).to_contain_text("50%")


def test_a_browser_that_is_too_old_is_told_so(book, page, folder):
    book.site(folder, ["served"])
    page.add_init_script("delete window.DecompressionStream")
    page.goto("")
    expect(page.get_by_role("alert")).to_contain_text("too old")


def test_the_page_asks_for_storage_that_lasts(book, page, folder):
    book.site(folder, ["served"])
    page.add_init_script("navigator.storage.persist = async () => { window.hasAsked = true; }")
    visit(page)
    wait_until_kept(page)
    assert page.evaluate("window.hasAsked")
