"""The history, the rating and practice."""

import random
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support import ROOT, ask
from tests.web.hands import (
    advise_for,
    button,
    call,
    double_tap,
    downloaded,
    from_menu,
    go_to,
    heading,
    line,
    options,
    pause,
    restore,
    take_turn,
    totals,
    visit,
)

pytestmark = [pytest.mark.usefixtures("data"), pytest.mark.slow]

UPPER = ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"]
ROLLS = ["11166", "22213", "33312", "44412", "55512", "66612"]
NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
def address(static_site):
    return static_site


@pytest.fixture
def log(book, tmp_path):
    """Three games from the terminal, with some hints."""
    for seed in range(3):
        game, chance = book.play("upper", seed=seed, log=tmp_path / "games.csv"), random.Random(seed)
        while not game.scorecard.over:
            card = game.scorecard
            if chance.random() < 0.2:
                game.act(game.options()[0].action)
            elif card.rerolls:
                game.act(f"keep {card.dice[0]}")
            else:
                game.act(chance.choice([line.box for line in card.boxes if line.points is None]))
    return tmp_path / "games.csv"


def load(page, file, answer):
    page.get_by_label("Load a history").set_input_files(file)
    expect(page.get_by_text(answer)).to_be_visible(timeout=90_000)


def finish_a_game(page, advice):
    visit(page, "?view=advisor&game=upper")
    advise_for(page, advice)
    for dice, box in zip(ROLLS, UPPER, strict=True):
        take_turn(page, dice, box)


def test_the_page_and_the_command_line_sum_a_history_up_alike(page, log):
    summary = ask("review", log)["summary"]
    visit(page, "?view=progress&game=upper")
    load(page, log, "Added 3 games.")
    expect(page.locator("dd").first).to_have_text(f"{summary['rating']:.1f} ± {summary['rating_standard_error']:.1f}")
    expect(page.locator(".kind summary")).to_have_text(
        [f"{kind['title']}: {kind['loss_per_game']:.1f}" for kind in summary["kinds"]]
    )
    page.locator(".kind summary").first.tap()
    expect(page.locator(".kind table").first).to_contain_text(
        f"{summary['kinds'][0]['worst'][0]['decision']['loss']:.2f}"
    )
    expect(page.get_by_text(re.compile(r"beats perfect play in (about|under) \d+%"))).to_be_visible()
    expect(page.locator(".chart polyline")).to_be_attached()

    history = downloaded(page, "Download history")
    load(page, history, "Added 0 games. Already here: 3.")
    assert ask("review", history, log)["summary"]["trend"] == pytest.approx(summary["trend"])

    log.write_text(
        re.sub(r"T[\d:.+]+", "", log.read_text("utf-8"))
    )  # as a spreadsheet that shows only the day saves it
    visit(page, "?view=progress&game=upper")
    load(page, log, "Added 0 games. Already here: 3.")


def test_games_of_one_date_keep_the_order_of_their_rows(page, log):
    log.write_text(re.sub(r"\d{4}-\d\d-\d\dT[\d:.+]+", "2025-01-01", log.read_text("utf-8")))
    visit(page, "?view=progress&game=upper")
    load(page, log, "Added 3 games.")
    page.reload()
    history = downloaded(page, "Download history")
    assert len(set(re.findall(r"2025-01-01T[\d:.]+", history.read_text("utf-8")))) == 3
    assert ask("review", history)["summary"]["trend"] == pytest.approx(ask("review", log)["summary"]["trend"])


def test_a_finished_game_is_kept_reviewed_and_deleted_and_advised_plays_do_not_count(page):
    finish_a_game(page, "For points")
    from_menu(page, "New game")
    finish_a_game(page, "Off")
    go_to(page, "Progress")
    expect(page.locator(".games span")).to_have_text(
        [re.compile("98. Mistakes cost"), re.compile("98. Not rated: plays")]
    )
    button(page, "Review").first.tap()
    expect(page.locator(".review dd").nth(3)).to_have_text("98")

    go_to(page, "Progress")
    double_tap(page, button(page, "Delete all (You)"))
    visit(page, "?view=advisor&game=upper")  # the finished game is still on the table
    go_to(page, "Progress")
    expect(page.get_by_text("History: 0 games")).to_be_visible()
    expect(page.get_by_text("Deleted 2 games (You).")).to_be_visible()
    button(page, "Undo").tap()
    expect(page.get_by_text("History: 2 games")).to_be_visible()


def test_hinted_and_undone_plays_are_marked_in_the_log(page):
    visit(page, "?view=play&game=upper&seed=1")
    for turn, (box, keys) in enumerate([("Ones", "hh"), ("Twos", ""), ("Twos", "u"), ("Threes", "")]):
        expect(heading(page)).to_contain_text(f"Turn {[1, 2, 3, 3][turn]},")
        page.keyboard.type(keys, delay=100)
        pause(page)
        take_turn(page, "", box)
    expect(heading(page)).to_contain_text("Turn 4,")
    (game,) = ask("review", downloaded(page, "Download log"))["games"]
    assert [decision.get("aided", False) for decision in game["decisions"]] == [True, True, False]


def test_full_storage_gets_a_message_and_loses_nothing(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }")
    finish_a_game(page, "Off")
    expect(page.get_by_role("alert")).to_contain_text("storage is full or blocked")
    go_to(page, "Progress")
    assert ask("review", downloaded(page, "Download history"))["games"][0]["final"] == 98


def test_a_history_with_an_impossible_game_adds_nothing(page, log):
    log.write_text(log.read_text("utf-8") + "1 2 3 4 5,keep 6,upper,,x,2025-01-01,\n")
    visit(page, "?view=progress&game=upper")
    load(page, log, "cannot be played with the dice 1 2 3 4 5. Nothing was added.")
    expect(page.get_by_text("History: 0 games")).to_be_visible()


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_learnt(page, book, saved):
    rows = [f"a,2025-01-01,upper,0,{dice},score {box.lower()}" for dice, box in zip(ROLLS, UPPER, strict=True)]
    rows[0] = rows[0].replace("11166", "16666")  # the one mistake
    page.clock.set_fixed_time(NOON)
    visit(page, "?view=progress&game=upper")
    load(page, saved("\n".join(["id,date,game,rerolls,dice,action", *rows])), "Added 1 game.")

    def practise(day, box):
        page.clock.set_fixed_time(NOON + timedelta(days=day))
        visit(page, "?view=practice&game=upper")
        expect(heading(page)).to_contain_text("Your mistakes: 1 due" if box else "Today's position 1 of 10")
        if box:
            expect(page.locator(".option.top")).to_be_hidden()
            take_turn(page, "", box)
            expect(page.locator("#verdict")).to_contain_text("Right" if box == "Sixes" else "Best: Score Sixes")
            with options(page):
                expect(page.locator(".why")).to_contain_text("scores 24 now")

    for day, box in [
        (0, "Ones"),
        (0, None),
        (1, "Sixes"),
        (3, None),
        (4, "Sixes"),
        (10, None),
        (11, "Sixes"),
        (99, None),
    ]:
        practise(day, box)


def test_the_days_ten_can_be_chosen_while_mistakes_are_due_and_end_in_a_result(page, log):
    visit(page, "?view=progress&game=upper")
    load(page, log, "Added 3 games.")
    go_to(page, "Practice")
    expect(heading(page)).to_contain_text("Your mistakes")
    button(page, "Today's ten").tap()
    for number in range(1, 11):
        expect(heading(page)).to_have_text(f"Today's position {number} of 10")
        pause(page)
        expect(line(page)).to_contain_text("What do you play?")
        page.locator(".cell.offer:visible").first.tap()
        expect(page.locator(".tally")).to_have_accessible_name(re.compile(f" of {number}."))
        pause(page)
        button(page, "Next").tap()
    expect(page.locator(".result")).to_contain_text(
        re.compile(r"You got \d of 10 right.Your streak: 1 day. .* tomorrow.")
    )


def test_a_days_positions_are_ten_and_the_same_for_everyone(page):
    script = """const drills = await (await use("state/drills")).positionsOfTheDay(rules, details[0]);
        return drills.map((drill) => drill.position());"""
    visit(page)
    today = call(page, "yahtzee", script, "2030-01-01")
    page.reload()
    assert call(page, "yahtzee", script, "2030-01-01") == today != call(page, "yahtzee", script, "2030-01-02")
    assert len({str(position) for position in today}) == 10


def test_what_the_page_of_format_3_saved_opens(page):
    restore(page, ROOT / "tests/formats/3/browser.json")
    visit(page, "?view=advisor&game=upper")
    expect(totals(page)).to_have_text(["98"])
    go_to(page, "Play")
    expect(heading(page)).to_have_text("Turn 2, 2 rerolls left")
    go_to(page, "Progress")
    expect(page.locator(".games span")).to_contain_text("98. Mistakes cost")
    go_to(page, "Practice")
    expect(heading(page)).to_contain_text("Your mistakes")
