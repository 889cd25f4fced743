"""The Advisor at a real table, where players slip and correct themselves."""

import pytest
from playwright.sync_api import expect

from tests.web.hands import (
    add_players,
    best,
    button,
    cells,
    check_dice,
    go_to,
    heading,
    pause,
    said,
    take_turn,
    visit,
    write,
)

pytestmark = pytest.mark.slow

FOUR = "name=Annabella&name=Bob&name=Cy&name=Di"


@pytest.fixture
def address(static_site):
    return static_site


def test_the_turn_passes_with_a_new_score_or_a_tap_on_a_name_and_with_nothing_else(page):
    visit(page, "?game=upper&name=Ann&name=Bob")
    write(page, "Threes of Bob", 9)
    write(page, "Fours of Ann", 12)
    expect(heading(page)).to_have_text("Bob, turn 2")
    write(page, "Fours of Ann", ["Move to", "Threes: 12"])
    write(page, "Threes of Ann", "Empty")
    expect(heading(page)).to_have_text("Bob, turn 2")
    button(page, "Give the turn to Ann").tap()
    expect(heading(page)).to_have_text("Ann, turn 1")


def test_a_moved_score_takes_its_dice_along_and_what_changed_is_in_view(page):
    visit(page, "?card=yahtzee=50,fours=12")
    take_turn(page, "44444", "Small straight")
    write(page, "Small straight of Player 1", ["Move to", "Large straight: 40"])
    expect(cells(page, "total")).to_have_text(["202"])
    expect(page.locator(".latest")).to_contain_text("moved to Large straight, for 40")
    expect(page.locator(".latest")).to_be_in_viewport(ratio=0.95)
    write(page, "Yahtzee of Player 1", 0)
    expect(page.get_by_text("Check Yahtzee bonus of Player 1")).to_be_visible()


def test_no_key_writes_a_score_until_it_is_chosen(page):
    visit(page, "?game=upper&name=Ann&name=Bob")
    page.get_by_role("button", name="Ones of Ann:").focus()
    for key in ("ArrowDown", "Space", "ArrowDown", "Escape"):
        page.keyboard.press(key)
    expect(heading(page)).to_have_text("Ann, turn 1")


def test_the_last_roll_alone_spends_no_bonus_roll(page):
    visit(page, "?game=served-bonus&dice=555")
    button(page, "0").tap()
    take_turn(page, "", "Fives")
    expect(page.get_by_role("button", name="Bonus rolls left of Player 1")).to_have_text("1")


def test_a_link_adds_nothing_to_the_history_and_gives_no_name_unasked(page):
    visit(page, "?game=upper&name=Player+1&card=ones=1,twos=2,threes=3,fours=4,fives=5,sixes=6")
    go_to(page, "Progress")
    expect(page.get_by_text("History: 0 games")).to_be_visible()
    go_to(page, "Advisor")
    button(page, "Add to Progress").tap()
    go_to(page, "Progress")
    expect(page.get_by_text("History: 1 game")).to_be_visible()
    expect(page.get_by_label("Player", exact=True)).to_have_value("You")


def test_a_link_asks_during_the_first_turn_too(page):
    visit(page, "?game=upper")
    page.keyboard.type("12")
    visit(page, "?game=upper&name=Zed")
    button(page, "Keep my game").tap()
    check_dice(page, "12")


def test_a_newcomer_gets_a_card_of_their_own(page):
    visit(page, "?game=upper")
    take_turn(page, "66612", "Sixes")
    add_players(page, "Bob")
    expect(page.locator(".names th[scope=col]")).to_have_text(["Player 1", "Bob"])
    expect(cells(page, "total")).to_have_text(["18", "0"])


@pytest.mark.parametrize("width", [320, 360])
def test_the_movers_column_is_in_view_under_its_name(page, width):
    page.set_viewport_size({"width": width, "height": 640})
    visit(page, f"?{FOUR}&player=3&dice=11666")
    page.locator("tr.total").evaluate("(row) => row.scrollIntoView({ block: 'end' })")
    name, total = page.locator(".names .moves"), page.locator("tr.total .moves")
    expect(name).to_have_text("Di")
    expect(name).to_be_in_viewport(ratio=0.95)
    expect(total).to_be_in_viewport(ratio=0.95)
    assert name.bounding_box()["x"] == pytest.approx(total.bounding_box()["x"], abs=1)


def test_dice_pad_and_best_play_fit_one_screen_and_stay_put(page):
    visit(page, f"?{FOUR}")
    pad = page.locator(".pad").bounding_box()
    for face in "11666":
        button(page, f"Add a {face}").tap()
    expect(page.locator(".standings")).to_contain_text("(25%)")
    assert page.locator(".pad").bounding_box() == pad
    for part in (page.locator(".thrown"), page.locator(".pad"), best(page)):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("clicked", ["Undo", "Give the turn to Ann", "Add a 1", "New game", "Add"])
def test_enter_plays_the_best_after_a_click(page, clicked):
    visit(page, "?game=upper&name=Ann&name=Bob")
    take_turn(page, "11112", "Ones")
    page.get_by_label("New player").fill("Cy")
    pause(page)
    button(page, clicked).click()
    page.keyboard.press("Backspace")
    button(page, "Clear").evaluate("(clear) => clear.click()")
    page.keyboard.type("66666")
    expect(best(page)).to_contain_text("Sixes")
    page.keyboard.press("Enter")
    expect(said(page)).to_contain_text("scored 30 in Sixes")


def test_a_link_keeps_the_aim_and_the_end_names_a_tie(page):
    visit(page, "?game=served&name=Ann&name=Bob&dice=156")
    button(page, "To win").tap()
    link = page.get_by_role("link", name="Link to this position").get_attribute("href")
    button(page, "For points").tap()
    button(page, "New game").tap()
    visit(page, link)
    expect(page.locator(".summary")).to_contain_text("Best to win (an estimate)")
    full = "card=fives=5,straight=0,pair=0,triple=0,double=0"
    visit(page, f"?game=served&{full}&{full}")
    button(page, "Open the link").tap()
    expect(heading(page)).to_contain_text("tie with 5")


def test_a_link_asks_before_it_replaces_a_game(page):
    visit(page, "?game=upper")
    take_turn(page, "66612", "Sixes")
    visit(page, "?game=upper&card=ones=3")
    expect(cells(page, "total")).to_have_text(["18"])
    button(page, "Keep my game").tap()
    page.reload()
    expect(cells(page, "total")).to_have_text(["18"])
    expect(button(page, "Download log")).to_be_enabled()


def test_the_page_says_why_a_play_is_best(page, book):
    visit(page, "?dice=11666")
    page.get_by_text("Why is it best?").tap()
    likeliest = book.explain("11666")[0].explain[0]
    expect(page.locator(".why tbody tr").first).to_contain_text(f"Sixes{likeliest.chance:.0%}{likeliest.points:.1f}")
