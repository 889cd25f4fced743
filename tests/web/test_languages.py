"""The page in other languages."""

import json

import pytest
from playwright.sync_api import expect

from rollbook.page import STATIC
from tests.web.conftest import PHONE
from tests.web.hands import best, button, cells, downloaded, heading, said, take_turn, visit

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("data")]

CATALOGUES = {path.stem: json.loads(path.read_text()) for path in STATIC.glob("languages/*.json")}


def test_the_browsers_language_is_the_only_one_fetched_and_works_with_no_network(book, browser, host, folder, address):
    book.site(folder, ["yahtzee"])
    context, fetched = browser.new_context(base_url=address, locale="de-AT", **PHONE), set()
    context.on("request", lambda request: fetched.add(request.url.partition("languages/")[2]))
    visit(page := context.new_page())
    expect(page.locator("footer")).to_contain_text("Dieses Spiel ist offline verfügbar")
    assert fetched == {"", "de.json"}
    host.stop()
    visit(page, "?dice=11666")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(best(page)).to_contain_text("265,11")
    expect(page.locator(".scorecard")).to_contain_text(["", "Einser"])
    page.get_by_label("Sprache").select_option("sv")
    expect(page.get_by_role("alert")).to_contain_text("noch nicht auf dem Gerät")
    context.close()


def test_a_game_goes_on_unchanged_through_every_language(book, page, folder):
    book.site(folder, ["yahtzee"])
    visit(page, "?name=Ann&name=Bob")
    take_turn(page, "66612", "Sixes")
    log = downloaded(page, "Download log").read_text()
    link = page.get_by_role("link", name="Link to this position").get_attribute("href")
    for code, words in CATALOGUES.items():
        page.locator("#language").select_option(code)
        expect(heading(page)).to_have_text(words["{name}, turn {turn}"].format(name="Bob", turn=1))
        sixes = book.rules().boxes[5].titles[code]
        expect(said(page)).to_have_text(
            words["{name} scored {points} in {box}."].format(name="Ann", points=18, box=sixes)
        )
        expect(cells(page, "total")).to_have_text(["18", "0"])
        assert downloaded(page, words["Download log"]).read_text() == log
        assert page.get_by_role("link", name=words["Link to this position"]).get_attribute("href") == link
    button(page, words["Undo"]).tap()
    expect(cells(page, "total")).to_have_text(["0", "0"])
