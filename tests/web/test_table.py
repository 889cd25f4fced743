"""The Advisor at a real table, where players slip and correct themselves."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.hands import (
    add_players,
    advise_for,
    best,
    button,
    check_dice,
    choose_game,
    from_menu,
    go_to,
    heading,
    line,
    link_of,
    open_menu,
    pause,
    rerolls,
    said,
    take_turn,
    tap,
    totals,
    visit,
    write,
)

pytestmark = pytest.mark.slow

FOUR = "name=Annabella&name=Bob&name=Cy&name=Di"


@pytest.fixture
def address(static_site):
    return static_site


def test_three_players_get_a_plain_score_sheet_in_a_few_taps_and_again_in_another_game(page):
    visit(page, "?game=yahtzee")
    tap(page, "Add players")
    page.keyboard.type("Ann\nBo\nCy")
    tap(page, "Just keep score")
    expect(page.locator(".tray")).to_be_hidden()
    tap(page, "Full house of Ann: –")
    tap(page, "25")
    expect(heading(page)).to_have_text("Bo, turn 1")
    expect(totals(page)).to_have_text(["25", "0", "0"])
    tap(page, "Advice")
    expect(line(page)).to_contain_text("Bo can expect 254.59")

    choose_game(page, "upper")
    tap(page, "Add players")
    tap(page, "+ Ann, Bo and Cy")
    tap(page, "With advice")
    expect(page.locator(".tab .name")).to_have_text(["Ann", "Bo", "Cy"])


@pytest.mark.parametrize("mending", ["Empty", ["Move to", "Ann", "Threes: 9"]])
def test_a_score_in_the_wrong_card_is_mended_and_the_turn_is_that_of_paper(page, mending):
    visit(page, "?game=upper&name=Ann&name=Bob")
    write(page, "Threes of Bob", 9)
    expect(heading(page)).to_have_text("Ann, turn 1")
    write(page, "Threes of Bob", mending)
    if mending == "Empty":
        write(page, "Threes of Ann", 9)
    expect(heading(page)).to_have_text("Bob, turn 1")
    expect(totals(page)).to_have_text(["9", "0"])


def test_a_score_that_is_written_again_in_mid_turn_leaves_the_turn_and_the_dice(page):
    visit(page, "?game=upper&name=Ann&name=Bob&card=ones=1,twos=2&card=ones=1&dice=66612")
    for cell in ("Twos of Ann", "Ones of Bob"):
        write(page, cell, "Empty")
        expect(page.locator(".offer:visible")).to_have_count(0)  # the dice are not for that card
        write(page, cell, 4)
        expect(heading(page)).to_have_text("Bob, turn 2")
        check_dice(page, "66612")


def test_the_editor_sets_the_mark_of_a_bonus(page):
    visit(page, "?card=yahtzee=50&tray=folded")
    write(page, "Fours of Player 1", 20)  # which only five alike can score
    expect(button(page, "Fours of Player 1: 20, Yahtzee bonus")).to_have_text("20★")
    tap(page, "Chance of Player 1: –")
    page.get_by_role("dialog").get_by_label("Yahtzee bonus +100").check()
    page.keyboard.type("20\n")
    expect(totals(page)).to_have_text(["290"])
    write(page, "Fours of Player 1", "Empty")
    expect(totals(page)).to_have_text(["170"])


def test_the_page_asks_whether_a_lone_roll_was_served(page):
    visit(page, "?game=served&aim=off&name=Ann")
    take_turn(page, "456", "Escalera")
    expect(page.get_by_role("dialog").locator(".button")).to_have_text(["Roll 2 or 3: 20", "Roll 1: 25"])
    tap(page, "Roll 1: 25")
    expect(totals(page)).to_have_text(["25"])


def test_back_closes_the_editor(page):
    visit(page, "?view=progress&game=upper")
    go_to(page, "Advisor")
    tap(page, "Ones of Player 1: –")
    page.go_back()
    expect(heading(page)).to_have_text("Progress")
    page.go_forward()
    expect(heading(page)).to_have_text("Player 1, turn 1")
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_a_game_of_numbers_has_a_result_and_no_grades(page):
    visit(page, "?game=upper&name=Ann")
    for box in ("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"):
        write(page, f"{box} of Ann", 6 if box == "Sixes" else 0)
    go_to(page, "Progress")
    expect(page.locator(".games")).to_contain_text("Scored 6. Not rated: no dice were tapped in.")
    tap(page, "Review")
    expect(page.locator(".review dt")).to_have_text(["Final"])


def test_the_focus_stays_where_the_player_is(page):
    visit(page, "?view=play&game=upper&seed=1")
    page.get_by_role("button", name=" in Sixes").press("Enter")
    expect(page.get_by_role("button", name=re.compile("^Sixes: "))).to_be_focused()

    pause(page)
    button(page, "Menu").press("Enter")
    for chooser, first in ((page.locator("#game"), "upper"), (page.locator("#language"), "en")):
        pause(page)
        chooser.press("ArrowDown")
        expect(chooser).not_to_have_value(first)
        expect(chooser).to_be_focused()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("#language")).to_be_focused()


@pytest.mark.parametrize(("motion", "is_moving"), [("no-preference", True), ("reduce", False)])
def test_what_has_changed_is_marked_and_moves_only_if_that_is_welcome(page, motion, is_moving):
    page.emulate_media(reduced_motion=motion)
    visit(page, "?view=play&game=upper&seed=1&opponent=beginner")
    take_turn(page, "", "Sixes")
    expect(page.locator(".cell.changed:visible")).to_have_accessible_name(re.compile("^Sixes: "))
    for part in (page.locator(".cell.changed:visible"), page.locator(".computer b")):
        assert (part.evaluate("(each) => getComputedStyle(each).animationName") != "none") == is_moving


def test_a_moved_score_takes_its_dice_along_and_what_changed_is_in_view(page):
    visit(page, "?card=yahtzee=50,fours=12")
    take_turn(page, "44444", "Small straight")
    write(page, "Small straight of Player 1", ["Move to", "Large straight: 40"])
    expect(totals(page)).to_have_text(["202"])
    expect(said(page)).to_contain_text("moved to Large straight, for 40")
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
    rerolls(page).select_option("0 rerolls left")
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
    expect(page.locator(".tab .name")).to_have_text(["Player 1", "Bob"])
    expect(totals(page)).to_have_text(["18", "0"])


def test_a_wide_screen_has_every_card_side_by_side_and_the_ranking_beside_them(page):
    page.set_viewport_size({"width": 1200, "height": 760})
    visit(page, f"?{FOUR}&dice=11666")
    expect(page.locator(".names th[scope=colgroup]:visible")).to_have_text(["Annabella", "Bob", "Cy", "Di"])
    for part in (page.locator(".total td:visible").last, page.locator(".option.top"), page.locator(".pad")):
        expect(part).to_be_in_viewport(ratio=0.95)


def test_dice_pad_and_best_play_fit_one_screen_and_stay_put(page):
    visit(page, f"?{FOUR}")
    pad = page.locator(".pad").bounding_box()
    for face in "11666":
        button(page, f"Add a {face}").tap()
    expect(page.locator(".tab").first).to_contain_text("25%")
    assert page.locator(".pad").bounding_box() == pad
    for part in (page.locator(".thrown"), page.locator(".pad"), best(page)):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("clicked", ["Undo", "All cards", "Add a 1"])
def test_enter_plays_the_best_after_a_click(page, clicked):
    visit(page, "?game=upper&name=Ann&name=Bob")
    take_turn(page, "11112", "Ones")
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
    advise_for(page, "To win")
    link = link_of(page)
    advise_for(page, "For points")
    from_menu(page, "New game")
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
    expect(totals(page)).to_have_text(["18"])
    button(page, "Keep my game").tap()
    page.reload()
    expect(totals(page)).to_have_text(["18"])
    open_menu(page)
    expect(button(page, "Download log")).to_be_enabled()


def test_the_page_says_why_a_play_is_best(page, book):
    visit(page, "?dice=11666")
    tap(page, "Options and reasons")
    pause(page)
    page.get_by_text("Why is it best?").tap()
    likeliest = book.explain("11666")[0].explain[0]
    expect(page.locator(".why tbody tr").first).to_contain_text(f"Sixes{likeliest.chance:.0%}{likeliest.points:.1f}")
