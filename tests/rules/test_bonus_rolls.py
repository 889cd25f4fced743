"""Bonus rolls and the fitting joker, as users meet them. Other tests hold every part to the plain solver."""

import pytest

import rollbook
from rollbook.gym import YahtzeeEnv
from tests.support import KNOWN, ask, cli

GAME = ["--game", "served-bonus"]  # three dice, one reroll and one bonus roll
CARD = ["--card", "fives=5"]


@pytest.mark.every_game
def test_the_known_values(book):
    assert round(book.value("yahtzee-bonus-roll"), 2) == KNOWN["bonus_rolls"]["yahtzee"]
    stats = book.stats("kniffel-tournament", card={})
    assert {"mean": round(stats.mean, 2), "sd": round(stats.sd, 1)} == KNOWN["kniffel_tournament"]


@pytest.mark.parametrize(("count", "value"), KNOWN["bonus_rolls"]["upper"].items())
def test_upper_with_bonus_rolls(fresh, saved, count, value):
    rules = saved(f'name = "more"\nextends = "upper"\nbonus_rolls = {count}')
    assert rollbook.build_tables(rules=rules, values_only=True)[0].value == pytest.approx(value, abs=1e-9)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("bonus_rolls = 7", "from 0 to 6"),
        ("bonus_rolls = 1\nsave_rerolls = true", "cannot go with save_rerolls"),
        ("bonus_rolls = 1\nadversary.fewest_dice = 2", "cannot go with an adversary"),
    ],
)
def test_rules_that_are_refused(fresh, saved, keys, words):
    cli("build", "--rules", saved(f'name = "more"\nextends = "upper"\n{keys}')).fails(2, "bonus_rolls", words)


def test_with_none_left_it_is_the_game_without_them(book):
    for card in ("fives=5", "fives=10,triple=30"):  # the games differ in what the first roll pays in fives
        assert book.value("served-bonus", card=card, bonus_rolls=0) == book.value("served-joker", card=card)
        assert book.value("served-bonus", card=card) > book.value("served-joker", card=card)


@pytest.mark.usefixtures("data")
def test_the_count_may_be_a_flag_or_on_the_card():
    by_flag = ask("advise", 246, *GAME, *CARD, "--bonus-rolls", 0)
    assert by_flag == ask("advise", 246, *GAME, "--card", "fives=5,bonus_rolls=0")
    assert (by_flag["rerolls"], by_flag["bonus_rolls"], ask("advise", 246, *GAME, *CARD)["rerolls"]) == (1, 0, 2)

    flagged = ask("value", *GAME, *CARD, "--against", "pair=0", "--against-bonus-rolls", 0)
    assert flagged == ask("value", *GAME, *CARD, "--against", "pair=0,bonus_rolls=0")
    assert flagged["value"] > ask("value", *GAME, *CARD, "--against", "pair=0")["value"]


@pytest.mark.usefixtures("data")
def test_advice_says_when_a_keep_spends_one():
    spends = [ask("advise", 246, *GAME, "--roll", roll)["spends_bonus_roll"] for roll in (1, 2, 3)]
    assert spends == [False, True, False]
    assert "That spends a bonus roll." in cli("advise", 122, *GAME, "--open", "straight", "--roll", 2).out
    assert "This roll has spent a bonus roll." in cli("advise", 123, *GAME, "--rerolls", 0).out
    assert "Any keep would spend a bonus roll." in cli("advise", 123, *GAME, "--roll", 2).out
    assert "bonus" not in cli("advise", 11666, "--format", "json").out


@pytest.mark.parametrize(
    ("game", "boxes", "left", "words"),
    [
        ("few-bonuses", ["pair", "run", "high"], 1, "must be from 2 to 3, not 1"),
        ("few-bonuses", ["pair"], 4, "must be from 0 to 3, not 4"),
        ("few-bonuses", ["pair"], -1, "must be from 0 to 3, not -1"),
        ("served", ["pair"], 1, "served has no bonus rolls"),
    ],
)
def test_an_impossible_count_gets_one_message_everywhere(book, game, boxes, left, words):
    state = {"open_boxes": boxes, "upper_total": 0, "yahtzee_scored": False, "bonus_rolls": left}
    for question in (
        lambda: book.value(game, **state),
        lambda: book.sql("select state_value(?, ?, bonus_rolls := ?)", [game, boxes, left]),
        lambda: book.option_values([state | {"dice": [1] * book.rules(game).dice, "rerolls": 0}], game),
    ):
        with pytest.raises(rollbook.InputError, match=words):
            question()


@pytest.mark.usefixtures("data")
def test_other_bad_input():
    cli("value", *GAME, "--card", "fives=5,bonus_rolls=0", "--bonus-rolls", 1).fails(2, "the card says 0")
    cli("advise", 246, *GAME, *CARD, "--bonus-rolls", 0, "--roll", 3).fails(2, "from 1 to 2")


def test_a_game_spends_it_with_the_last_roll(book):
    game = book.new_game("served-bonus", seed=1)
    game.step("keep none")
    game.step("score fives")
    assert (game.position.bonus_rolls, game.position.rerolls) == (1, 2)
    for action in ("keep none", "keep none", "score pair"):
        game.step(action)
    assert (game.position["bonus_rolls"], game.position.rerolls, game.card["bonus_rolls"]) == (0, 1, 0)
    assert book.scorecard("served-bonus", game.card).bonus_rolls == 0
    assert "bonus_rolls" not in book.new_game("served").position


def test_a_log_may_use_it_once(book, saved):
    spending = "124,keep none,1\n126,keep none,2\n555,fives,3\n"
    (game,) = book.review(saved(f"dice,action,roll\n{spending}124,keep 1 2,1\n123,straight,2"), "served-bonus")
    assert [decision.rerolls for decision in game.decisions] == [2, 1, 0, 1, 0]
    assert game.final == pytest.approx(15 + 23 + book.value("served-bonus", card="fives=15,straight=23,bonus_rolls=0"))
    cli("review", saved(f"dice,action,note\n{spending * 2}"), *GAME).fails(2, "line 6", "no reroll is left")


def test_a_file_of_positions_may_have_the_column(book, saved):
    rows = "".join(f"straight,0,false,{left},122,1,keep 1 2\n" for left in (0, 1, ""))
    file = saved(f"open_boxes,upper_total,yahtzee_scored,Bonus rolls,dice,rerolls,action\n{rows}")
    batches = []
    book.grade_file(file, "served-bonus", on_batch=batches.append)
    assert len(batches[0]) == 3 and batches[0]["bonus_rolls"].to_pylist() == [0, 1, None]


@pytest.mark.usefixtures("data")
def test_an_observation_ends_with_the_count():
    with YahtzeeEnv("few-bonuses") as env:
        assert env.reset(seed=1)[0][-1] == 3
        env.step(env.actions.index("keep none"))
        assert env.step(env.actions.index("score run"))[0][-1] == 2


@pytest.mark.every_game
def test_the_fitting_joker(book):
    def scorings(open_boxes, scored=True):
        query = "select box, points + extra from endings('kniffel-tournament', '44444', ?, 0, ?)"
        return dict(zip(*book.sql(query, [open_boxes, scored]).to_pydict().values(), strict=True))

    assert scorings("ones fours 3k fh ls chance") == {"fours": 70, "three_of_a_kind": 70, "chance": 70}
    assert scorings("ones fh ls") == {"ones": 50, "full_house": 50, "large_straight": 50}
    assert scorings("ones fours ls", scored=False) == {"ones": 0, "fours": 20, "large_straight": 0}


def cook(name):
    return ask("sql", "--name", name, *GAME)


def test_the_cookbook_says_when_it_is_spent(book):
    rows = cook("bonus_roll")
    query = """
        select sum(probability) from decisions join states using (game, state_id, turn)
        where game = 'served-bonus' and bonus_rolls = 1 and rerolls = 0 group by turn order by turn
    """
    assert [row["chance_spent"] for row in rows] == pytest.approx(book.sql(query)[0].to_pylist())
    assert sum(row["chance_spent"] for row in rows) + rows[-1]["chance_left"] == pytest.approx(1)
    assert rows[0]["worth_saving"] > rows[-1]["worth_saving"] == 0


def test_a_turn_with_a_bonus_roll_starts_with_one_more_reroll(book):
    rows = cook("opening_keeps")
    assert sum(row["value"] * row["probability"] for row in rows) == pytest.approx(book.value("served-bonus"))
    assert len(cook("box_to_give_up")) == 5
