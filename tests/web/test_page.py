"""The page on a phone, with real keys and taps, against an API that is 300 ms late."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import ROOT, ask
from tests.web.hands import (
    add_players,
    advise_for,
    best,
    button,
    check_dice,
    close,
    double_tap,
    downloaded,
    from_menu,
    go_to,
    heading,
    line,
    link_of,
    open_menu,
    options,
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

pytestmark = [pytest.mark.usefixtures("data"), pytest.mark.slow]

UPPER = ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"]


@pytest.fixture
def address(slow_server):
    return slow_server


def test_the_game_resumes_at_the_bare_address(phone, page):
    visit(page, "?game=upper")
    take_turn(page, "66612", "Sixes")
    page.keyboard.type("34")
    page.close()
    visit(page := phone.new_page())
    expect(totals(page)).to_have_text(["18"])
    check_dice(page, "34")
    page.keyboard.type("uuu")
    check_dice(page, "66612")


def test_correcting_a_card_leaves_the_turn_alone(page):
    visit(page)
    add_players(page, "Ann", "Bob")
    take_turn(page, "66612", "Sixes")
    page.keyboard.type("345")
    write(page, "Sixes of Ann", 24)
    write(page, "Ones of Ann", 2)
    expect(heading(page)).to_have_text("Bob, turn 1")
    check_dice(page, "345")
    expect(totals(page)).to_have_text(["26", "0"])


def test_a_corrected_turn_leaves_the_log_and_the_review_ends_on_the_sheets_total(page):
    visit(page, "?game=upper")
    for dice, box in zip(["11123", "22213", "33312", "44412", "55512", "66123"], UPPER, strict=True):
        take_turn(page, dice, box)
    write(page, "Twos of Player 1", 8)
    write(page, "Sixes of Player 1", 18)
    expect(heading(page)).to_have_text("Player 1 finished with 100")
    (game,) = ask("review", downloaded(page, "Download log"))["games"]
    assert [each["action"] for each in game["decisions"]] == [
        f"score {box}" for box in ("ones", "threes", "fours", "fives")
    ]
    assert game["final"] == 100 == pytest.approx(game["par"] + game["luck"] - game["errors"])


def test_the_standings_have_chances_and_advice_can_be_for_winning(page):
    visit(page, "?game=served&name=Ann&name=Bob&card=&card=fives%3D15&dice=156")
    position = ["--game", "served", "--against", "fives=15"]
    expect(page.locator(".tab").first).to_have_text(f"Ann 0 {ask('value', *position)['value']:.0%}")
    with options(page) as panel:
        expect(panel).to_contain_text("before the roll, and exact.")
        tap(page, "To win")
        expect(panel).to_contain_text("Best to win (exact)")
    expect(best(page)).to_contain_text(f"{ask('advise', '156', *position)['options'][0]['value']:.1%} to win")
    advise_for(page, "For points")
    expect(best(page)).to_contain_text(f"{ask('advise', '156', '--game', 'served')['options'][0]['value']:.2f}")


def test_a_game_against_the_computer(page):
    visit(page, "?view=play&game=one-die")
    expect(heading(page)).to_contain_text("Turn 1")
    expect(page.locator(".computer")).to_be_empty()
    tap(page, "New game")
    pause(page)
    page.get_by_role("dialog").get_by_role("button", name="Expert").tap()
    expect(page.locator(".computer")).to_contain_text("You move first")
    for turn, box in enumerate(["Twos", "Fours", "Pair", "Any face"], 1):
        expect(heading(page)).to_contain_text(f"Turn {turn}")
        pause(page)
        take_turn(page, "", box)
    expect(heading(page)).to_have_text(re.compile("You win|The computer wins|A tie"))
    expect(page.locator(".computer")).to_contain_text("Computer:")
    expect(page.locator(".total td:visible")).to_have_count(2)
    expect(page.locator(".result")).to_contain_text("Your dice were worth")
    tap(page, "Rematch")
    expect(totals(page)).to_have_text(["0", "0"])
    go_to(page, "Progress")
    expect(page.locator(".games")).to_contain_text(re.compile(r"(Won|Lost|Tied) \w+ \d+ against Expert \(\d+\)"))


def test_clear_takes_back_the_roll_and_then_the_turn(page):
    visit(page, "?dice=11666")
    best(page).tap()
    page.keyboard.type("23")
    button(page, "Clear").tap()
    check_dice(page, "666")
    pause(page)
    button(page, "Clear").tap()
    check_dice(page, "")
    expect(rerolls(page)).to_have_value("2 rerolls left")


def test_a_link_to_the_position_at_hand_keeps_the_log(page):
    visit(page)
    take_turn(page, "12345", "Large straight")
    open_menu(page)
    page.get_by_role("link", name="Link to this position").tap()
    visit(page, page.get_by_label("Address of this position").input_value())
    open_menu(page)
    expect(button(page, "Download log")).to_be_enabled()


def test_a_game_for_two_has_standings_a_winner_and_a_log_for_each(page):
    visit(page, "?game=upper")
    add_players(page, "Ann", "=Bob, Jr")
    write(page, "Ones of Ann", 1)
    write(page, "Twos of Ann", 2)
    for ann, bob in zip([None, *UPPER[2:], None], UPPER, strict=True):
        expect(heading(page)).to_contain_text("=Bob, Jr")  # who catches up first
        take_turn(page, "12366", bob)
        if ann:
            expect(page.locator(".tab").first).to_contain_text("%")
            page.keyboard.type("34456")
            button(page, "Reroll all").tap()
            take_turn(page, "34556", ann)
    expect(heading(page)).to_have_text("Ann wins with 26")
    expect(totals(page)).to_have_text(["26", "18"])
    expect(page.locator(".result")).to_contain_text("The lead of 8 came above all from Fives +10 and Fours +4.")

    reviewed = ask("review", downloaded(page, "Download log"))
    assert [(game["id"], game["final"]) for game in reviewed["games"]] == [("Ann", 26), ("=Bob, Jr", 18)]
    assert "warnings" not in reviewed
    button(page, "Review").tap()
    page.get_by_label("Game in the log").select_option("=Bob, Jr")
    expect(page.locator(".review dd").nth(3)).to_have_text("18")


def test_a_double_tap_is_one_move_and_removing_can_be_undone(page):
    visit(page)
    add_players(page, "Ann", "Bob", "Cy")
    page.keyboard.type("12345")
    double_tap(page, best(page))
    expect(heading(page)).to_have_text("Bob, turn 1")
    check_dice(page, "")
    tap(page, "Players")
    pause(page)
    double_tap(page, button(page, "Remove Ann"))
    close(page)
    expect(totals(page)).to_have_text(["0", "0"])
    from_menu(page, "New game")
    page.keyboard.type("uu")
    expect(totals(page)).to_have_text(["40", "0", "0"])


def test_a_double_tap_on_reroll_is_one_reroll(page):
    visit(page, "?view=play&seed=11")
    page.get_by_role("button", name="Die 5").tap()
    double_tap(page, button(page, "Reroll the rest"))
    expect(heading(page)).to_have_text("Turn 1, 1 reroll left")
    button(page, "Undo").tap()
    expect(heading(page)).to_have_text("Turn 1, 2 rerolls left")


def test_quick_typing_in_the_puzzle(page):
    visit(page, "?view=puzzle&dice=12345")
    expect(page.locator(".thrown button")).to_have_text(["keep", "keep", "reroll", "reroll", "keep"])
    expect(page.get_by_text("holds you to 20/9")).to_be_visible()
    page.get_by_label("Yahtzee").select_text()
    for key in ("1", "0", "Tab", "2", "0", "Tab", "3", "5"):
        page.keyboard.press(key, delay=60)
    answer = ask("adversary", "12345", "--scores", "10,20,35,25")
    expect(page.get_by_text(f"holds you to {answer['exact']}")).to_be_visible()
    assert [field.input_value() for field in page.locator("main input").all()] == ["10", "20", "35", "25"]
    assert page.get_by_label("Full house").bounding_box()["y"] < page.locator(".option.top").bounding_box()["y"]


def test_quick_boxes_and_dice_all_count(page):
    visit(page)
    for face, box in enumerate(UPPER[:4], 1):
        write(page, f"{box} of Player 1", 3 * face)
    page.get_by_role("button", name="Fours of Player 1").focus()
    page.keyboard.type("14")
    for face in "666":
        button(page, f"Add a {face}").tap()
    check_dice(page, "14666")
    expect(totals(page)).to_have_text(["30"])


def test_the_game_outlasts_the_network(phone, page):
    phone.route("**/api/page-values*", lambda route: route.abort())
    visit(page)
    take_turn(page, "12345", "Large straight")
    page.keyboard.type("11333")
    expect(line(page)).to_contain_text("not answering")
    expect(totals(page)).to_have_text(["40"])
    phone.unroute_all()
    expect(best(page)).to_contain_text(f"{ask('advise', '11333', '--card', 'ls=40')['final']:.2f}")


def test_play_in_a_game_too_large_to_download_recovers_from_a_lost_request(phone, page):
    phone.route("**/api/page-values*", lambda route: route.fulfill(body=""))
    visit(page, "?view=play&seed=11")
    expect(heading(page)).to_have_text("Turn 1, 2 rerolls left")
    phone.set_offline(True)
    button(page, "Reroll all").tap()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(page.get_by_role("button", name=" in Chance").last).to_be_disabled()  # those dice are no longer the game's
    phone.set_offline(False)
    expect(heading(page)).to_have_text("Turn 1, 1 reroll left")
    expect(page.get_by_role("button", name=" in Chance").last).to_be_enabled()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_undo_takes_back_the_last_thing_and_says_what(page):
    visit(page)
    take_turn(page, "66612", "Sixes")
    page.keyboard.type("34")
    button(page, "Undo").tap()
    expect(said(page)).to_have_text("Undone: A 4 was added.")
    expect(totals(page)).to_have_text(["18"])
    page.keyboard.type("UU")
    expect(said(page)).to_have_text("Undone: Player 1 scored 18 in Sixes.")


def test_a_target_is_one_players_and_is_named(page):
    visit(page, "?game=upper")
    add_players(page, "Ann", "Bob")

    def aim(name, points):
        with options(page):
            page.get_by_label(f"Target of {name}").fill(str(points))
            page.get_by_label(f"Target of {name}").blur()

    aim("Ann", 100)
    page.keyboard.type("11666")
    chance = ask("advise", "11666", "--game", "upper", "--need", 100)["options"][0]["value"]
    expect(best(page)).to_contain_text(f"{chance:.1%} for 100")
    expect(page.locator(".summary")).to_contain_text("Best for the target of 100")
    aim("Ann", 900)
    expect(page.locator(".summary")).to_contain_text("Ann can no longer reach 900")
    expect(best(page)).not_to_contain_text("%")
    button(page, "Write 18 in Sixes").tap()
    expect(line(page)).to_contain_text("Bob can expect 71.95")
    take_turn(page, "11666", "Ones")
    aim("Ann", 10)
    expect(line(page)).to_contain_text("Ann has reached 10")
    from_menu(page, "New game")
    expect(page.get_by_label("Target of Ann")).to_have_value("10")


def test_points_and_jokers_are_shown_and_confirmed(page):
    visit(page, "?card=yahtzee=50,fours=12&dice=12346&rerolls=0")
    with options(page):
        page.get_by_role("button", name="Show all").tap()
        expect(page.get_by_role("button", name="Score 0 in Four of a kind")).to_be_visible()
    button(page, "Clear").tap()
    page.keyboard.type("44444")
    expect(page.locator(".notice")).to_contain_text("earns a bonus of 100. As a joker it may go only in")
    expect(page.locator(".offer:visible")).to_have_count(6)
    button(page, "Write 40 + 100 in Large straight").tap()
    expect(said(page)).to_have_text("Player 1 scored 40 in Large straight, and a bonus of 100.")
    expect(totals(page)).to_have_text(["202"])


def test_any_play_is_recorded_by_its_dice(page):
    visit(page, "?dice=61616")
    expect(page.locator(".thrown button")).to_have_text(["keep", "reroll", "keep", "reroll", "keep"])
    for place in (2, 5):
        page.get_by_role("button", name=f"Die {place}").tap()
    button(page, "Reroll the rest").tap()
    expect(said(page)).to_have_text("Player 1 kept 1 6.")
    check_dice(page, "16")
    expect(rerolls(page)).to_have_value("1 reroll left")


def test_the_keys_alone_play_the_best_line(page):
    visit(page)
    page.keyboard.type("61616")
    expect(best(page)).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.type("66")
    expect(best(page)).to_contain_text("Score 50 in Yahtzee")
    page.keyboard.press("Enter")
    expect(totals(page)).to_have_text(["50"])


def test_advice_for_earlier_dice_is_never_shown(page):
    visit(page)
    page.keyboard.type("12345")
    page.keyboard.press("Backspace")
    page.keyboard.type("1")
    best(page).wait_for()
    assert f"{ask('advise', '12341')['options'][0]['value']:.2f}" in best(page).inner_text()


def test_a_whole_game_with_the_coach_in_sight(page):
    visit(page, "?view=play&seed=11&game=upper")
    expect(heading(page)).to_contain_text("Turn 1,")
    page.keyboard.type("H")
    with options(page):
        expect(page.locator("button.option:visible")).to_have_count(5)
    page.keyboard.type("5R")
    expect(heading(page)).to_have_text("Turn 1, 1 reroll left")
    for turn, box in enumerate(reversed(UPPER), 2):
        pause(page)
        take_turn(page, "", box)
        expect(heading(page)).to_contain_text(f"Turn {turn}," if turn < 7 else "Game over")
        expect(page.locator("#coach")).to_contain_text(f"Score {box}")
    tap(page, "The game so far")
    expect(page.locator(".review polyline")).to_be_attached()
    close(page)
    expect(totals(page)).to_have_text([str(ask("review", downloaded(page, "Download log"))["games"][0]["final"])])


def test_a_review_says_what_it_is_of(page, saved):
    visit(page, "?view=review")
    log = "dice,action,game\n11666,keep 1 1,small-adversary\n11234,chance,\n"
    page.get_by_label("Choose a log").set_input_files(saved(log))
    expect(page.get_by_text("Graded as: House rules: small-adversary.")).to_be_visible()
    expect(page.get_by_text("Par is the mean score of perfect play. Luck is")).to_be_visible()
    page.get_by_text("Every decision").tap()
    expect(page.locator("details").get_by_text("Adversary:")).to_have_count(1)
    page.get_by_label("Choose a log").set_input_files(saved("dice,action\n12345,score <b>x</b>\n"))
    expect(page.get_by_role("alert")).to_contain_text("line 2: yahtzee has no box '<b>x</b>'")
    expect(page.locator(".review")).to_be_hidden()
    button(page, "Close").tap()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_names(page):
    visit(page)
    add_players(page, "<img src=x>&", "Bob")
    expect(page.locator(".tab .name")).to_have_text(["<img src=x>&", "Bob"])
    for name, words in {"  ": "Type a name", "BOB": "playing already"}.items():
        from_menu(page, "Players")
        page.get_by_label("New player").fill(name)
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text(words)
        close(page)
    expect(totals(page)).to_have_count(2)
    expect(page.locator("#game option:checked")).to_have_text("Yahtzee, official rules")
    assert page.locator("main img").count() == 0


def test_an_old_address_opens_as_before_and_can_be_undone(page):
    visit(page)
    take_turn(page, "12345", "Large straight")
    visit(page, "?view=advisor&name=Ann&name=Bob&card=ones%3D3&card=fh%3D25&player=1&dice=11666&rerolls=1")
    button(page, "Open the link").tap()
    expect(heading(page)).to_have_text("Bob, turn 2")
    expect(best(page)).to_contain_text(f"{ask('advise', '11666', '--roll', 2, '--card', 'fh=25')['final']:.2f}")
    link = link_of(page)
    page.reload()
    button(page, "Undo").tap()
    expect(totals(page)).to_have_text(["40"])
    visit(page, link)
    button(page, "Open the link").tap()
    expect(totals(page)).to_have_text(["3", "25"])
    check_dice(page, "11666")
    visit(page, "?card=ones%3D7")
    expect(page.get_by_role("alert")).to_contain_text("cannot have “ones=7”")
    expect(totals(page)).to_have_text(["3", "25"])


def test_saved_rolls_carry_over(page):
    visit(page, "?game=saving-six")
    take_turn(page, "123456", "Full straight")
    expect(rerolls(page)).to_have_value("4 rerolls left")
    value = ask("value", "--game", "saving-six", "--card", "full_straight=21", "--saved", 2)["final"]
    expect(line(page)).to_contain_text(f"{value:.2f}")


def test_the_distribution(page):
    visit(page, "?view=scores")
    (row,) = ask("sql", "select sum(probability) as p from score_distribution where game = 'yahtzee' and score >= 300")
    expect(page.locator("output")).to_have_text(f"{row['p']:.2%}")
    expect(page.locator(".chart path")).to_be_visible()
    visit(page, "?view=scores&game=saving-six")
    expect(page.locator("main")).to_contain_text("saved rolls")


def test_a_first_roll_bonus_and_a_title(page):
    visit(page, "?game=served&dice=156")
    expect(button(page, "Write 25 in Escalera")).to_be_visible()
    rerolls(page).select_option("1 reroll left")
    button(page, "Write 20 in Escalera").tap()
    expect(said(page)).to_have_text("Player 1 scored 20 in Escalera.")


def test_the_sheet_counts_the_bonus_roll(page):
    visit(page, "?game=served-bonus&card=triple=0,pair=0,fives=0,double=0&dice=122&rerolls=1")
    left = page.get_by_role("button", name="Bonus rolls left of Player 1")
    expect(left).to_have_text("1")
    expect(best(page)).to_contain_text("spends a bonus roll")
    button(page, "Bonus roll: all").tap()
    take_turn(page, "456", "Escalera")
    expect(left).to_have_text("0")
    expect(totals(page)).to_have_text(["23"])
    visit(page, "?game=served-bonus&card=fives=0,bonus_rolls=0")
    expect(rerolls(page).locator("option")).to_have_text(["1 reroll left", "0 rerolls left"])


def test_chances_show_where_no_targets_are_built(page):
    visit(page, "?name=Ann&name=Bob&card=&card=chance%3D30&dice=11666&aim=win")
    expect(page.locator(".tab").first).to_contain_text("≈")
    expect(best(page)).to_contain_text("for points")
    tap(page, "Options and reasons")
    expect(page.get_by_role("dialog")).to_contain_text("a rough estimate")
    expect(page.locator(".summary")).to_contain_text("This advice is for points until 6 boxes are left.")
    tap(page, "For points")
    page.get_by_label("Target of Ann").fill("600")
    page.get_by_label("Target of Ann").blur()
    expect(page.locator(".summary")).to_contain_text("chance of 600 or more. This advice is for points")
    assert "rollbook build" not in page.locator("main").inner_text()


def test_a_slow_upload_is_waited_for_and_outlasts_a_reload(page, saved):
    held = []
    page.clock.install()
    page.route("**/api/review*", held.append)
    visit(page, "?view=review")
    page.get_by_label("Choose a log").set_input_files(saved("dice,action\n11666,keep 1 1\n"))
    expect(page.get_by_text("Grading…")).to_be_visible()
    page.clock.run_for(60_000)
    expect(page.get_by_role("alert")).to_be_hidden()
    (request,) = held
    request.continue_()
    expect(page.locator(".review")).to_contain_text("Blunder")
    page.unroute_all()
    page.reload()
    expect(page.locator(".review")).to_contain_text("Blunder")
    with page.expect_request("**/api/review*last_roll=true"):
        page.get_by_label("Final dice only").check()


def test_the_puzzle_names_a_bad_score_at_its_field(page):
    visit(page, "?view=puzzle&dice=12345")
    expect(page.locator(".option.top")).to_contain_text("3 and 4")
    page.get_by_label("Full house").fill("-5")
    expect(page.locator("label", has_text="Full house")).to_contain_text("A whole number from 0")
    expect(page.get_by_text("Working it out…")).to_be_hidden()


def test_scores_appear_once_they_are_built_and_show_only_what_the_game_has(page):
    page.route("**/api/stats*", lambda route: route.fulfill(status=409, json={"detail": "not built"}), times=1)
    visit(page, "?view=scores&game=small-no-reroll")
    expect(page.get_by_text("not built")).to_be_visible()
    expect(page.locator(".chart path")).to_be_visible()
    expect(page.get_by_text("not built")).to_be_hidden()
    has_bonus = ask("stats", "--game", "small-no-reroll")["upper_bonus_chance"] > 0
    expect(page.get_by_text("Upper bonus")).to_have_count(int(has_bonus))
    visit(page, "?view=scores&game=yahtzee")
    page.locator("main input").fill("1500")
    expect(page.locator("output")).not_to_have_text(re.compile(r"^(0\.00%)?$"))


def test_games_saved_by_the_page_of_format_2_go_on(page):
    restore(page, ROOT / "tests/formats/2/browser.json")
    visit(page, "?view=advisor&game=yahtzee")
    expect(heading(page)).to_have_text("Ann, turn 3")
    expect(totals(page)).to_have_text(["170", "27"])
    check_dice(page, "235")
    assert [len(game["decisions"]) for game in ask("review", downloaded(page, "Download log"))["games"]] == [2, 2]
    page.keyboard.type("uuuuu")
    expect(totals(page)).to_have_text(["50", "24"])

    visit(page, "?view=play&game=upper")
    expect(heading(page)).to_have_text("Turn 2, 2 rerolls left")
    expect(totals(page).first).to_have_text("4")
    expect(page.locator(".computer")).to_contain_text("Computer:")
