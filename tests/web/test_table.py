"""The Advisor at a real table, where players slip and correct themselves."""

import pytest
from playwright.sync_api import expect

from tests.web.hands import add_players, best, button, cells, check_dice, heading, pause, said, take_turn, visit

pytestmark = pytest.mark.slow

FOUR = "name=Annabella&name=Bob&name=Cy&name=Di"


@pytest.fixture
def address(static_site):
    return static_site


def write(page, place, points):
    page.get_by_label(place, exact=True).select_option(str(points))


def test_the_order_of_play_holds_whoever_began(page):
    visit(page, "?game=upper&name=Ann&name=Bob")
    button(page, "Pass the turn").tap()
    take_turn(page, "66612", "Sixes")
    take_turn(page, "55512", "Fives")
    write(page, "Fives of Ann", "")
    write(page, "Ones of Ann", 1)
    expect(heading(page)).to_have_text("Bob, turn 2")
    write(page, "Twos of Ann", 4)
    write(page, "Twos of Bob", 6)
    expect(heading(page)).to_have_text("Bob, turn 3")


def test_filling_the_movers_box_from_its_list_ends_the_turn(page):
    visit(page, "?game=upper&name=Ann&name=Bob&dice=66612")
    expect(page.get_by_label("Sixes of Ann")).to_be_visible()  # with the dice in, too
    best(page).tap()
    write(page, "Sixes of Ann", 24)
    expect(heading(page)).to_have_text("Bob, turn 1")
    check_dice(page, "")


@pytest.mark.parametrize("by_dice", [True, False])
def test_a_bonus_belongs_to_its_turn(page, by_dice):
    visit(page, "?card=yahtzee=50,fours=12")
    take_turn(page, "44444", "Small straight")
    write(page, "Small straight of Player 1", "")
    expect(cells(page, "total")).to_have_text(["62"])
    if by_dice:
        take_turn(page, "44444", "Large straight")
    else:
        write(page, "Large straight of Player 1", 40)
    expect(cells(page, "total")).to_have_text(["202"])
    write(page, "Yahtzee of Player 1", 0)
    expect(cells(page, "total")).to_have_text(["52"])
    write(page, "Yahtzee of Player 1", 50)
    expect(cells(page, "total")).to_have_text(["202"])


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
    expect(page.locator(".standings")).to_contain_text("25% to win")
    assert page.locator(".pad").bounding_box() == pad
    for part in (page.locator(".thrown"), page.locator(".pad"), best(page)):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("clicked", ["Undo", "Pass the turn", "New game", "Add"])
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


def test_a_link_keeps_the_aim_and_the_end_has_no_turn_to_pass(page):
    visit(page, "?game=served&name=Ann&name=Bob&dice=156")
    button(page, "To win").tap()
    link = page.get_by_role("link", name="Link to this position").get_attribute("href")
    button(page, "For points").tap()
    button(page, "New game").tap()
    visit(page, link)
    expect(page.locator(".summary")).to_contain_text("Best to win (an estimate)")
    full = "card=fives=5,straight=0,pair=0,triple=0,double=0"
    visit(page, f"?game=served&{full}&{full}")
    expect(heading(page)).to_contain_text("tie with 5")
    expect(button(page, "Pass the turn")).to_be_hidden()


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


def test_a_joker_keeps_its_bonus_if_its_new_box_is_filled_before_the_old_is_emptied(page):
    visit(page, "?card=yahtzee=50,fours=12")
    take_turn(page, "44444", "Small straight")
    write(page, "Large straight of Player 1", 40)
    write(page, "Small straight of Player 1", "")
    expect(cells(page, "total")).to_have_text(["202"])


def test_a_correction_says_when_it_moves_the_turn(page):
    visit(page, "?game=upper&name=Ann&name=Bob")
    take_turn(page, "66612", "Sixes")
    write(page, "Sixes of Ann", "")
    expect(said(page)).to_contain_text("It is now Ann's turn")
