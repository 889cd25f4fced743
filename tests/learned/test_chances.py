"""Targets and winning in games with columns."""

import random
import shutil

import pytest

import rollbook
from benchmarks.trust import sloppy_card
from rollbook.game.rulebook import Rulebook
from rollbook.learned import race
from tests.learned.positions import keywords_of, random_play
from tests.plain import PlainRace
from tests.support import COLUMN_FILES, ROOT, ask, cli, rules_of

pytestmark = [pytest.mark.learned, pytest.mark.usefixtures("data")]


def side_of(card):
    return tuple(card.filled.get(box) for box in range(len(card.game.boxes))), card.extra


def late_matches(game, open_boxes, count):
    late = (match.copy() for match in random_play(rules_of(game), 20) if match.now.card.open_count == open_boxes)
    return [match for match, _ in zip(late, range(3 * count), strict=False)][::3]


def check_options(book, game, match, plain, other, **goal):
    now = match.now
    own = side_of(now.card)
    expected = plain.turn(own, other, 1).options(own[0], now.dice, now.rerolls, now.announced, now.hand)
    advice = book.advice(game=game, **keywords_of(match), **goal)
    assert advice.method == "exact"
    assert {option.action: option.value for option in advice} == pytest.approx(expected, abs=1e-9)
    assert book.value(game, card=now.card.entries(), **goal) == pytest.approx(plain.chance(own, other), abs=1e-9)
    return advice[0].value


@pytest.mark.parametrize("game", COLUMN_FILES)
def test_the_last_turns_for_a_target_are_the_plain_solvers(book, game):
    chances = []
    nothing = ((0,) * len(rules_of(game).boxes), 0)
    for match in late_matches(game, 2, 3):
        target = round(book.valuation(game, card=match.now.card.entries()).final) + 1
        plain = PlainRace(match.game, lambda total, target=target: float(total >= target))
        chances.append(check_options(book, game, match, plain, nothing, target=target))
    assert any(0 < chance < 1 for chance in chances)


@pytest.mark.parametrize("game", COLUMN_FILES)
@pytest.mark.parametrize(("my_open", "their_open"), [(1, 1), (2, 1), (2, 0)])
def test_the_last_turns_against_an_opponent_are_the_plain_solvers(book, game, my_open, their_open):
    (match,) = late_matches(game, my_open, 1)
    mine = book.valuation(game, card=match.now.card.entries()).final
    chance = random.Random(0)
    others = [sloppy_card(match.rules, chance, their_open) for _ in range(40)]
    other = min(others, key=lambda card: abs(book.valuation(game, card=card.entries()).final - mine))
    plain = PlainRace(match.game, lambda lead: (lead > 0) + (lead == 0) / 2)
    check_options(book, game, match, plain, side_of(other), against=other.entries())


@pytest.mark.parametrize("game", ["small-yams", "small-dry"])
def test_a_learned_chance_is_close_to_that_of_sampled_play(book, game):
    rules, chance, gaps = Rulebook(rules_of(game)), random.Random(1), []
    for _ in range(12):
        card = sloppy_card(rules, chance, 6).entries()
        sample = book.stats(game, card=card, games=4000)
        target = sample.percentiles[chance.choice(["25", "50", "75"])]
        found = book.valuation(game, card=card, target=target)
        assert found.method == "learned"
        gaps.append(abs(found.value - sum(share for score, share in sample.distribution if score >= target)))
    assert sum(gaps) / len(gaps) < 0.08  # such small cards are far from normal; benchmarks/ measures real ones


def test_a_race_that_is_too_much_work_is_learned_and_says_so(book, monkeypatch):
    monkeypatch.setattr(race, "MOST_WORK", 0)
    card = "left.sixes=6,left.plus=11,left.minus=3,left.pair=10,right.sixes=0"
    words = cli("advise", "66", "--game", "small-yams", "--card", card, "--target", 55, "--explain").out
    assert "(learned, not exact)" in words
    assert "of the target" in words


def test_an_explanation_of_a_chance_adds_up_and_ties_go_by_points(book):
    for option in book.explain("14", game="small-yams", against="none"):
        assert sum(end.chance * end.success for end in option.explain) == pytest.approx(option.value, abs=1e-9)
    hopeless = book.advice("14", game="small-yams", target=10_000)
    assert hopeless.settled == "out_of_reach"
    assert [option.action for option in hopeless] == [option.action for option in book.advise("14", game="small-yams")]


def test_points_on_the_card_are_not_safe_while_a_signed_spread_can_lose_some(book):
    assert book.valuation("small-middle", card="out.max=2", need=0).settled is None
    assert book.valuation("small-middle", card="out.max=2", need=-100).settled == "reached"


def test_standings_favour_the_better_card(book):
    found = book.standings(["left.pair=10", "left.pair=0", "left.pair=0"], "small-yams")
    assert found.method == "learned"
    assert found.chances[0] > found.chances[1] == pytest.approx(found.chances[2])
    assert sum(found.chances) == pytest.approx(1)
    cli("value", "--game", "small-yams", "--against-open", "none").fails(2, "give their card")


def test_the_computer_plays_to_win_and_the_review_goes_by_that(book):
    game = book.play("small-yams", seed=3, opponent=True)
    while not game.scorecard.over:
        game.act(game.options_to_win()[-1].action)
    assert game.opponent.scorecard.over
    assert game.review()[0].chance_lost > 0


def test_a_network_of_format_4_answers_what_it_can_and_names_the_build_for_the_rest(tmp_path):
    shutil.unpack_archive(ROOT / "tests/formats/4/data.tar.xz", tmp_path)
    old = ("--game", "small-yamb", "--data", tmp_path / "data")
    for question in (("value", "--target", 40), ("odds", "down.max"), ("build", "--stats")):
        failure = cli(*question, *old)
        assert "earlier release" in failure.err
        assert "rollbook build --game small-yamb --force" in failure.err
    assert ask("value", "--card", "down.max=11,down.min=3,called.ones=2", "--target", 40, *old)["method"] == "exact"
    assert ask("stats", "--games", 100, *old)["method"] == "sampled"
    with rollbook.open(tmp_path / "data") as book:
        assert "--force" in book.play("small-yamb", seed=1, opponent=True).opponent.notice
