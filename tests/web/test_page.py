import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import ask

pytestmark = pytest.mark.usefixtures("data")

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the page was not tested: no chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser, common_server):
    context, faults = browser.new_context(base_url=common_server), []
    page = context.new_page()
    expect.set_options(timeout=20_000)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: request.url.startswith((common_server, "blob:")) or faults.append(request.url))
    yield page
    context.close()
    assert faults == []


def settled(page):
    page.locator("main:not([aria-busy]) > *").wait_for()


def test_the_advisor_by_keyboard_with_two_players(page):
    page.goto("")
    name = "<img src=x>&"
    page.get_by_label("Player's name").fill(name)
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_role("button", name=name)).to_be_visible()
    page.get_by_label("Add a 6").focus()
    page.keyboard.type("6161")
    page.keyboard.press("6")
    expect(page.locator("#dice button")).to_have_text(["keep", "reroll", "keep", "reroll", "keep"])
    expect(page.locator(".option.top")).to_be_focused()
    expect(page.locator("button.option")).to_have_count(len(ask("advise", "11666")["options"]))
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="1", exact=True)).to_have_attribute("aria-pressed", "true")
    page.keyboard.type("66")
    page.get_by_role("button", name="Score yahtzee").click()
    expect(page.locator("h2").first).to_have_text(f"{name}, turn 1")
    page.reload()
    page.get_by_role("button", name="Player 1").click()
    expect(page.locator("#total")).to_have_text("50")
    page.get_by_label("Sixes").select_option("24")
    expect(page.locator("#total")).to_have_text("74")
    page.get_by_label("Yahtzee bonus").select_option("100")
    expect(page.get_by_role("alert")).to_contain_text("yahtzee_bonus cannot be 100")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#total")).to_have_text("50")
    assert page.locator("main img").count() == 0


def test_the_advisor_takes_a_target(page):
    page.goto("?game=upper&dice=11666")
    page.get_by_label("Play for a final score of").fill("100")
    page.keyboard.press("Enter")
    chance = ask("advise", "11666", "--game", "upper", "--need", 100)["options"][0]["value"]
    expect(page.locator(".option.top")).to_contain_text(f"{chance:.2%}")


def test_a_whole_game_then_its_log_downloaded_and_uploaded(page, tmp_path):
    page.goto("?view=play&seed=11")
    page.get_by_role("button", name="Die 5").click()
    page.get_by_role("button", name="Reroll the rest").click()
    expect(page.locator("h2").first).to_have_text("Turn 1, 1 reroll left")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("button.option")).to_have_count(5)
    for turn in range(2, 15):
        page.locator(".scorecard button").first.click()
        expect(page.locator("h2").first).to_contain_text(f"Turn {turn}," if turn < 14 else "Game over")
    total = page.locator("#total").inner_text()
    expect(page.locator("#review polyline")).to_be_attached()
    expect(page.locator("#review .blunder").first).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download log").click()
    download.value.save_as(tmp_path / "game.csv")
    assert ask("review", tmp_path / "game.csv")["games"][0]["final"] == int(total)

    page.get_by_role("link", name="Review").click()
    page.get_by_label("Game log").set_input_files(tmp_path / "game.csv")
    expect(page.locator("#review dd").nth(3)).to_have_text(total)
    (tmp_path / "bad.csv").write_text("dice,action\n12345,score <b>x</b>\n")
    page.get_by_label("Game log").set_input_files(tmp_path / "bad.csv")
    expect(page.get_by_role("alert")).to_contain_text("line 2: yahtzee has no box '<b>x</b>'")


def test_the_puzzle_and_the_distribution(page):
    page.goto("?view=puzzle&dice=12345")
    expect(page.locator("#dice button")).to_have_text(["keep", "keep", "reroll", "reroll", "keep"])
    expect(page.get_by_text("holds you to 20/9")).to_be_visible()
    page.goto("?view=scores&game=yahtzee")
    chance = ask("sql", "select sum(probability) as p from score_distribution where game = 'yahtzee' and score >= 300")
    expect(page.locator("output")).to_have_text(f"{chance[0]['p']:.2%}")
    expect(page.locator(".chart path")).to_be_visible()


@pytest.mark.parametrize(
    "view", ["advisor&dice=11666", "play&seed=1&action=score+ones", "review", "puzzle&dice=12345", "scores"]
)
def test_every_view_fits_a_phone(page, view):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(f"?view={view}")
    settled(page)
    expect(page.get_by_role("alert")).to_be_hidden()
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 340
