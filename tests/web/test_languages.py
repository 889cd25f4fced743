"""The page in other languages."""

import json

import pytest
from playwright.sync_api import expect

from rollbook.page import STATIC
from tests.web.conftest import PHONE
from tests.web.hands import (
    best,
    button,
    downloaded,
    heading,
    link_of,
    open_menu,
    said,
    take_turn,
    totals,
    visit,
)

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("data")]

CATALOGUES = {path.stem: json.loads(path.read_text("utf-8")) for path in STATIC.glob("languages/*.json")}


def test_the_browsers_language_and_any_other_work_with_no_network(book, browser, host, folder, address):
    book.site(folder, ["yahtzee"])
    context = browser.new_context(base_url=address, locale="de-AT", **PHONE)
    visit(page := context.new_page())
    expect(page.locator("#offline")).to_contain_text("Dieses Spiel ist offline verfügbar")
    host.stop()
    visit(page, "?dice=11666")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(best(page)).to_contain_text("265,11")
    expect(page.locator(".sheet")).to_contain_text("Einser")
    open_menu(page)
    page.get_by_label("Sprache").select_option("sv")
    expect(page.locator(".sheet")).to_contain_text("Ettor")
    context.close()


@pytest.mark.parametrize(
    ("locale", "code", "number"),
    [("es-MX", "es", "265.11"), ("de-CH", "de", "265.11"), ("bs", "hr", "265,11"), ("sr-Latn-RS", "hr", "265,11")],
)
def test_numbers_are_written_as_in_the_browsers_own_country(book, page, folder, locale, code, number):
    book.site(folder, ["yahtzee"])
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{ value: ['{locale}', 'en'] }})")
    visit(page, "?dice=11666")
    expect(page.locator("html")).to_have_attribute("lang", code)
    expect(best(page)).to_contain_text(number)


def test_a_game_goes_on_unchanged_through_every_language(book, page, folder):
    book.site(folder, ["yahtzee"])
    visit(page, "?name=Ann&name=Bob")
    take_turn(page, "66612", "Sixes")
    log = downloaded(page, "Download log").read_text("utf-8")
    link = link_of(page)
    for code, words in CATALOGUES.items():
        open_menu(page)
        page.locator("#language").select_option(code)
        expect(heading(page)).to_have_text(words["{name}, turn {turn}"].format(name="Bob", turn=1))
        sixes = book.rules().boxes[5].titles[code]
        expect(said(page)).to_have_text(
            words["{name} scored {points} in {box}."].format(name="Ann", points=18, box=sixes)
        )
        expect(totals(page)).to_have_text(["18", "0"])
        assert downloaded(page, words["Download log"]).read_text("utf-8") == log
        assert link_of(page) == link
    button(page, words["Undo"]).tap()
    expect(totals(page)).to_have_text(["0", "0"])
