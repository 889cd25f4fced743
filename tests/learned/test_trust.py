"""Learned advice on cards that good play does not reach, and how sure it says that it is."""

import random
from itertools import product

import pytest

import rollbook
from benchmarks.trust import sloppy_card
from rollbook.game.rulebook import Rulebook
from rollbook.learned.model import ColumnModel
from rollbook.learned.readings import HAS_HIGH, HAS_LOW
from rollbook.rules.load import house_game
from tests.learned.positions import keywords_of, random_play
from tests.support import ask, cli, rules_of

BIG_BONUS = 'name = "big"\nextends = "upper"\nupper_bonus.points = 5000\ncolumns = { left = {}, right = {} }'
BEST_COLUMN = 'columns.best.only = "best"'


def swapped(card):
    return {("right" if box.startswith("left") else "left") + box[box.find(".") :]: card[box] for box in card}


@pytest.mark.learned
def test_columns_with_the_same_rules_are_worth_exactly_the_same(book):
    for match in random_play(rules_of("small-yams"), games=6):
        position = keywords_of(match)
        position["card"].pop("yahtzee_bonus", None)
        other = position | {"card": swapped(position["card"])}
        values = [[option.value for option in book.advise(game="small-yams", **each)] for each in (position, other)]
        assert values[0] == pytest.approx(values[1], abs=1e-12)

    on_an_empty_card = {option.action: option.value for option in book.advise("66", 0, "small-yams")}
    assert on_an_empty_card["score left.sixes"] == on_an_empty_card["score right.sixes"]


@pytest.mark.learned
def test_the_value_of_a_build_is_what_its_player_scores(book):
    played = book.simulate(20_000, 1, "small-triple")
    (row,) = ask("sql", "select value from games where game = 'small-triple'")
    assert row["value"] == pytest.approx(played.estimate, abs=0.1)
    assert row["value"] == pytest.approx(book.value("small-triple"), abs=1e-3)


@pytest.mark.learned
def test_a_loss_within_the_margin_is_close_and_no_mistake(book, saved):
    game = "small-yams"
    margin = book.advice("12", game=game).margin
    cards = [sloppy_card(Rulebook(rules_of(game)), random.Random(seed), 6).entries() for seed in range(20)]
    options = [
        (card, roll, each)
        for card in cards
        for roll in ("12", "34", "56")
        for each in book.advise(roll, game=game, card=card)
    ]
    for grade, is_within in (("close", True), ("inaccuracy", False)):
        card, roll, option = next(
            each for each in options if 0 < each[2].loss < 1 and (each[2].loss < margin) == is_within
        )
        entries = ",".join(f"{box}={points}" for box, points in card.items())
        log = saved(f'dice,action,rerolls,card\n{roll},{option.action},2,"{entries}"\n')
        reviewed = book.review(log, game)
        assert (reviewed.margin, reviewed[0].decisions[0].grade) == (margin, grade)
        assert (reviewed[0].costliest == []) == is_within
    assert f"less than {margin:.1f} is graded close" in cli("review", log, "--game", game).out
    assert book.advice("12", game=game, card="left.plus=9,left.minus=3,left.sixes=6,left.pair=0").margin is None


def test_a_card_is_solved_whenever_that_is_cheap(built_in_columns):
    with rollbook.open(built_in_columns) as book:
        rules, chance = book._opened.valuer("triple-yahtzee").rules, random.Random(0)
        for open_boxes, method in ((5, "exact"), (12, "learned")):
            cards = [sloppy_card(rules, chance, open_boxes).entries() for _ in range(10)]
            assert {book.valuation("triple-yahtzee", card=card).method for card in cards} == {method}


def test_a_build_that_is_too_short_says_so():
    assert "too few for a good player" in cli("build", "--game", "triple-yahtzee", "--training-games", 100).err


@pytest.mark.slow
def test_a_bonus_of_thousands_is_learned_as_well_as_a_small_one(saved, tmp_path):
    one_column = saved(BIG_BONUS.replace(", right = {}", ""))
    exact = rollbook.build_tables(rules=saved(BIG_BONUS.partition("\ncolumns")[0]), data_dir=tmp_path / "exact")
    learned = rollbook.build_tables(rules=one_column, data_dir=tmp_path / "learned")
    assert learned[0].value == pytest.approx(exact[0].value, rel=0.005)


@pytest.mark.slow
def test_a_larger_multiplier_is_worth_more_even_beside_a_hopeless_max_or_min(tmp_path):
    rollbook.build_tables("yamb", tmp_path, training_games=10_000)
    with rollbook.open(tmp_path) as book:
        for column, (box, points) in product(("free", "announced"), (("max", 11), ("min", 25))):
            cards = [{f"{column}.ones": ones, f"{column}.{box}": points} for ones in range(6)]
            finals = [book.valuation("yamb", card=card).final for card in cards]
            assert finals == sorted(finals), cards[0]


def readings_of(saved, *rules):
    """Return a house rule's readings, and the names of its columns."""
    game = house_game(saved("\n".join(['name = "house"', *rules])))
    return ColumnModel(Rulebook(game)).board.readings, [column.name for column in game.columns]


def test_the_guess_at_a_spread_goes_by_what_its_column_takes(saved):
    readings, columns = readings_of(saved, 'extends = "yamb"', 'columns.hand.only = "hand"', BEST_COLUMN)
    on_an_empty_card = readings.gap_guess[:, 0, -readings.least_gap] * readings.factor_guess[:, 0]
    guesses = dict(zip(columns, on_an_empty_card, strict=True))
    assert guesses["best"] < 1  # good play gives that spread up
    assert guesses["hand"] == pytest.approx(29, rel=0.25)  # what the learned player makes of it
    assert guesses["free"] == pytest.approx(58, rel=0.25)


def test_a_spare_die_makes_the_best_score_likelier(saved):
    five, six = (readings_of(saved, f'extends = "{game}"', BEST_COLUMN)[0] for game in ("yamb", "yamb-six"))
    assert six.factor_guess[-1, 0] > 2 * five.factor_guess[-1, 0]


def test_a_gap_below_zero_is_not_expected_to_be_multiplied(saved):
    readings, _ = readings_of(saved, 'extends = "yamb"', 'spread.gain = "signed"')
    with_only_ones_open = readings.gap_guess[:, HAS_HIGH + HAS_LOW]
    assert (with_only_ones_open.min(), with_only_ones_open.max()) == (0, 25)


@pytest.mark.parametrize("card", ["", "single.ones=2,double.chance=20", "double.yahtzee=0,triple.sixes=24"])
def test_fixed_points_go_in_the_highest_column_and_a_zero_in_the_lowest(built_in_columns, card):
    with rollbook.open(built_in_columns) as book:
        actions = [option.action for option in book.advise("12346", 0, "triple-yahtzee", card=card)]

    def columns_for(row):
        return [action.removeprefix("score ").partition(".")[0] for action in actions if action.endswith(row)]

    assert columns_for("small_straight") == ["triple", "double", "single"]
    assert columns_for("large_straight") == columns_for("full_house") == ["single", "double", "triple"]
