"""Play, the computer and the chances, with no server behind them."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.support import ask
from tests.web.hands import (
    best,
    button,
    call,
    downloaded,
    go_to,
    heading,
    line,
    pause,
    take_turn,
    tap,
    totals,
    visit,
)

pytestmark = pytest.mark.slow

ASK = "return Promise.all(details.slice(1).map((asked) => source.forecast(rules, details[0], ...asked)));"


@pytest.fixture
def address(static_site):
    return static_site


def positions_of_a_game(book, game, seed):
    """Return the first position of each turn, in a game of random play."""
    played, chance, positions = book.new_game(game, seed), random.Random(seed), []
    while not played.over:
        if not positions or positions[-1]["card"] != played.card:
            positions.append(
                {"card": played.card, "dice": list(played.position.dice), "rerolls": played.position.rerolls}
            )
        played.step(chance.choice(played.legal_actions))
    return positions


def test_a_seed_throws_the_dice_that_it_does_in_the_terminal_and_is_reviewed_alike(page, book):
    game, chance, actions = book.play("yahtzee", seed=2**70), random.Random(1), []
    while not game.scorecard.over:
        actions.append(chance.choice(game.options()[:4]).action)
        game.act(actions[-1])
    visit(page)
    script = """const game = await (await use("coach/coached")).referee(rules).played(...details);
        return (await use("coach/grading")).summedUp(rules, game.decisions, game.now.card);"""
    ours, theirs = call(page, "yahtzee", script, str(2**70), actions), game.review()[0]
    assert [(each["dice"], each["kind"]) for each in ours["decisions"]] == [(d.dice, d.kind) for d in theirs.decisions]
    for figure in ("par", "luck", "errors", "final", "mean_loss"):
        assert ours[figure] == pytest.approx(getattr(theirs, figure), abs=0.02)


@pytest.mark.parametrize("game", ["upper", "served"])
def test_targets_and_the_estimate_agree_with_the_servers(page, book, game):
    visit(page)
    mine, theirs, thirds = (positions_of_a_game(book, game, seed) for seed in (1, 2, 3))
    for position, other, third in zip(mine, theirs, thirds, strict=True):
        card, dice, rerolls = position["card"], position["dice"], position["rerolls"]
        target, cards = sum(card.values()) + 25, [card, other["card"], third["card"]]
        for goal in ({"target": target}, {"against": cards[1:]}):
            ours = call(page, game, "return source.ownAdviceFor(rules, ...details);", position, goal)["options"]
            expected = {option.action: option.value for option in book.advise(dice, rerolls, game, card=card, **goal)}
            assert {option["action"]: option["value"] for option in ours} == pytest.approx(expected, abs=1e-3)
        (standings,) = call(page, game, ASK, "standings", [cards])
        assert standings["chances"] == pytest.approx(book.standings(cards, game).chances, abs=1e-3)


def test_the_strengths_and_the_meaning_of_a_rating_agree_with_exact_figures(page, book):
    visit(page)
    greedy, par = book.evaluate("greedy", game="upper", exact=True).mean, book.value(game="upper")
    (means,) = call(page, "upper", ASK, "strengths", [])
    assert means["beginner"] < means["casual"] == pytest.approx(greedy, abs=0.5)
    assert means["expert"] == pytest.approx(par, abs=0.01)
    match = book.versus("greedy", "mean", game="upper")
    assert call(page, "upper", ASK, "beatsPerfectPlay", [par - greedy], [0]) == pytest.approx(
        [match.wins + match.ties / 2, 0.5], abs=0.01
    )


def test_the_coach_never_faults_its_own_hint(page, data):
    visit(page, "?view=play&game=served&seed=2&opponent=expert")
    expect(page.locator(".tab").first).to_contain_text("%")  # with no hint, too
    button(page, "Hint").tap()
    while heading(page).inner_text().startswith("Turn"):
        before = heading(page).inner_text()
        expect(best(page)).to_contain_text("% to win")
        expect(page.locator(".computer")).to_be_in_viewport()
        best(page).tap()
        expect(heading(page)).not_to_have_text(before)
        expect(page.locator("#coach")).to_contain_text("Best play")
        pause(page)
    expect(heading(page)).to_have_text(re.compile("You win|The computer wins|A tie"))
    expect(page.locator(".computer")).to_contain_text(re.compile(r"\d+ in [A-Z]\w+"))
    expect(totals(page)).to_have_count(2)
    expect(page.locator(".review dd").last).to_have_text("0.0%")
    (game,) = ask("review", downloaded(page, "Download log"))["games"]
    assert (game["chance_lost"], game["costliest"]) == (0, [])


def test_a_game_is_kept_though_a_rematch_is_asked_for_at_once(page):
    visit(page, "?view=play&game=served&seed=2&opponent=expert")
    for turn, box in enumerate(["Fives", "Escalera", "Pair", "Triple", "Double"], 1):
        expect(heading(page)).to_contain_text(f"Turn {turn}")
        pause(page)
        take_turn(page, "", box)
    tap(page, "New game")
    pause(page)
    page.get_by_role("dialog").get_by_role("button", name="Expert").tap()
    go_to(page, "Progress")
    expect(page.get_by_text("History: 1 game")).to_be_visible()


def test_a_blunder_for_winning_comes_back_in_practice(page):
    visit(page, "?view=play&game=served&seed=2&opponent=expert")
    for turn, box in enumerate(["Double", "Triple", "Pair", "Escalera", "Fives"], 1):
        expect(heading(page)).to_contain_text(f"Turn {turn}")
        take_turn(page, "", box)
    go_to(page, "Progress")
    expect(page.locator(".games")).to_contain_text("against Expert")
    go_to(page, "Practice")
    expect(heading(page)).to_contain_text("Your mistakes")
    expect(line(page)).to_contain_text("Play to win. Your opponent has")


def test_an_adversarys_game_says_what_the_player_does(page):
    visit(page, "?view=play&game=small-adversary&seed=1")
    expect(page.locator("#coach")).to_have_text("The adversary makes every reroll. You pick the box.")
    expect(page.locator(".thrown")).to_contain_text("rerolled")
    expect(button(page, "Reroll all")).to_be_hidden()


def test_a_link_with_a_bad_seed_says_so_and_leaves_a_game_to_play(page):
    visit(page, "?view=play&game=upper&seed=abc")
    expect(page.get_by_role("alert")).to_contain_text("must be a whole number, not “abc”")
    expect(heading(page)).to_have_text("Turn 1, 2 rerolls left")
