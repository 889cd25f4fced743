"""Games with columns on a phone, with no server behind them."""

import re

import pytest
from playwright.sync_api import expect

import rollbook
from tests.support import ROOT, ask
from tests.web.hands import (
    advise_for,
    best,
    button,
    close,
    downloaded,
    go_to,
    heading,
    line,
    pause,
    rerolls,
    restore,
    said,
    take_turn,
    tap,
    totals,
    visit,
    write,
)
from tests.web.test_small_screens import check_fits

pytestmark = [pytest.mark.slow, pytest.mark.learned, pytest.mark.usefixtures("data")]

TWO = "name=Ann&name=Bob"


@pytest.fixture(autouse=True)
def small_site(book, folder):
    book.site(folder)


def test_a_game_for_two_is_kept_announced_corrected_and_reviewed_on_the_command_line(page):
    visit(page, f"?game=small-yamb&{TWO}")
    page.keyboard.type("561")
    expect(best(page)).to_contain_text("learned")
    expect(page.locator(".cell.next")).to_have_text(["+11"])
    page.locator(".cell.announce").first.tap()
    expect(page.get_by_text("Max (Najava) is announced")).to_be_visible()
    expect(page.locator(".cell.offer")).to_have_count(1)
    button(page, "Undo").tap()
    expect(page.locator(".cell.offer")).to_have_count(4)

    page.keyboard.type("r")
    while "wins" not in heading(page).inner_text() and "tie" not in heading(page).inner_text():
        page.keyboard.type("561")
        expect(best(page)).to_be_visible()
        pause(page)
        best(page).tap()
    finals = list(map(int, totals(page).all_inner_texts()))
    reviewed = ask("review", downloaded(page, "Download log"))
    assert [game["final"] for game in reviewed["games"]] == finals and "warnings" not in reviewed

    write(page, "Min (Down) of Ann", "Empty")
    expect(page.get_by_text("Check Ones (Down) of Ann")).to_be_visible()


def test_the_page_asks_about_a_throw_that_it_did_not_see(page):
    visit(page, "?game=small-dry&dice=555")
    rerolls(page).select_option("0 rerolls left")
    tap(page, "Write 0 in Fives (Hand)")
    tap(page, "all the dice thrown: 15")
    expect(totals(page)).to_have_text(["66"])  # 15 and a bonus of 7, three times
    (game,) = ask("review", downloaded(page, "Download log"))["games"]
    assert game["final"] > 66


def test_with_no_dice_a_box_is_announced_and_binds_and_min_is_crossed_out(page):
    visit(page, "?game=small-yamb&name=Ann&tray=folded")
    write(page, "Min (Najava) of Ann", "Announce")
    tap(page, "Max (Down) of Ann: –")
    expect(page.get_by_role("dialog")).to_contain_text("Min (Najava) is announced, so the turn ends there.")
    close(page)
    write(page, "Min (Najava) of Ann", 0)
    expect(heading(page)).to_have_text("Ann, turn 2")

    write(page, "Max (Najava) of Ann", "Announce")
    tap(page, "Tap in dice")
    tap(page, "Clear")
    expect(said(page)).to_have_text("Max (Najava) is no longer announced.")


def test_a_link_into_an_announced_turn_gives_a_log_that_can_be_reviewed(page):
    visit(page, "?game=small-yamb&dice=566&rerolls=0&announced=called.max")
    take_turn(page, "", "Max (Najava)")
    (game,) = ask("review", downloaded(page, "Download log"))["games"]
    assert [decision["action"] for decision in game["decisions"]] == ["score called.max"]


def test_the_bonus_of_an_extra_yahtzee_is_that_of_its_column(page):
    visit(page, "?game=small-triple&card=single.triple=25,double.triple=25,double.run=20&dice=666")
    expect(page.locator(".notice")).to_contain_text("a bonus of 30 or 60")
    take_turn(page, "", "Sixes (Double)")
    expect(said(page)).to_contain_text("and a bonus of 100")  # with twice the upper bonus of 20


def test_play_progress_and_practice(page):
    visit(page, "?view=play&game=small-yamb&seed=1&opponent=casual")
    expect(line(page)).to_contain_text("must be announced")
    while not re.search("win|tie", heading(page).inner_text()):
        pause(page)
        expect(page.locator(".sheet")).to_have_attribute("aria-disabled", "false")
        if page.locator(".cell.offer").count():
            page.locator(".cell.offer").last.tap()
    expect(page.locator(".result")).to_contain_text("learned, not perfect")
    expect(page.locator(".review")).to_contain_text("learned, not perfect")
    pause(page)
    reviewed = ask("review", downloaded(page, "Download log"))
    (game,) = reviewed["games"]
    expect(page.locator(".review dd").nth(2)).to_contain_text(f"{game['errors']:.1f}")
    go_to(page, "Progress")
    expect(page.locator("dd").first).to_have_text(f"{reviewed['summary']['rating']:.1f}")
    go_to(page, "Practice")
    expect(heading(page)).to_contain_text("Your mistakes")
    button(page, "Today's ten").tap()
    expect(heading(page)).to_contain_text("Today's position 1")


def test_four_columns_fit_a_phone(page, folder, built_in_columns):
    with rollbook.open(built_in_columns) as book:
        assert all(game.bytes < 500_000 for game in book.site(folder).games)
    visit(page, f"?game=yamb&{TWO}&dice=66666&card=free.yamb=80,free.poker=64,free.max=30,free.min=5,free.ones=5")
    expect(best(page)).to_be_visible()
    assert page.locator(".sheet").evaluate("(sheet) => sheet.scrollWidth <= sheet.clientWidth")
    check_fits(page)


def test_twelve_columns_slide_sideways_and_the_last_can_be_played(page, folder, saved, tmp_path):
    columns = ", ".join(f"extra{number} = {{}}" for number in range(8))
    rules = saved(f'name = "wide"\nextends = "yamb"\ncolumns = {{ {columns} }}')
    rollbook.build_tables(None, tmp_path / "wide", rules=rules, training_games=48)
    with rollbook.open(tmp_path / "wide") as book:
        book.site(folder)
    visit(page, f"?game=wide&{TWO}")
    page.keyboard.type("66666")
    expect(best(page)).to_be_visible()
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
    take_turn(page, "", "Yamb (Extra7)")
    expect(totals(page)).to_have_text(["80", "0"])


def test_chances_of_winning_and_of_a_target_are_pythons_and_say_when_they_are_learned(page, book):
    visit(page, f"?game=small-yams&{TWO}")
    chance = book.standings([{}, {}], "small-yams").chances[0]
    expect(page.locator(".tab:visible").first).to_contain_text(f"≈{chance:.0%}")
    page.keyboard.type("14")
    advise_for(page, "To win")
    to_win = book.advice("14", game="small-yams", against="none")[0].value
    expect(best(page)).to_contain_text(f"≈{to_win:.1%} to win")
    expect(best(page)).to_contain_text("learned")

    card = "left.sixes=6,left.plus=11,left.minus=3,left.pair=10,right.sixes=0,right.pair=0"
    page.evaluate("() => localStorage.clear()")
    visit(page, f"?game=small-yams&card={card}&target=50&dice=14")
    exact = book.advice("14", game="small-yams", card=card, target=50)[0].value
    expect(best(page)).to_contain_text(f"{exact:.1%} for 50")
    expect(best(page)).not_to_contain_text("≈")


def test_what_the_page_of_format_5_saved_opens(page):
    restore(page, ROOT / "tests/formats/5/browser.json")
    visit(page, "?view=advisor&game=small-yams")
    expect(heading(page)).to_have_text("Bob, turn 2")
    expect(totals(page)).to_have_text(["21", "0"])
    assert [len(game["decisions"]) for game in ask("review", downloaded(page, "Download log"))["games"]] == [2, 1]


def test_what_the_page_of_format_4_saved_opens(page):
    restore(page, ROOT / "tests/formats/4/browser.json")
    visit(page, "?view=advisor&game=small-yamb")
    expect(heading(page)).to_have_text("Bob, turn 2")
    expect(page.get_by_text("Max (Najava) is announced")).to_be_visible()
    assert [len(game["decisions"]) for game in ask("review", downloaded(page, "Download log"))["games"]] == [2, 1]
