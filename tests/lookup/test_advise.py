import random

import pytest

from tests.support import KNOWN, SMALL, check_advice, keywords, plain, random_dice, sample_states, state_of


@pytest.mark.parametrize("game", ["upper", *SMALL])
def test_the_sql_matches_the_plain_solver_on_every_state(book, game):
    solver = plain(game)
    query = """
        with positions as materialized (
            select *, (hash(state_id, 0) % ($3 + sign(bonus_rolls) + 1))::integer as rerolls,
                [(hash(state_id, case when state_id % 3 = 0 then 1 else i end) % 6 + 1)::integer
                 for i in range($2)] as dice
            from states where game = $1 and len(open_boxes) > 0
        )
        select open_boxes, upper_total, yahtzee_scored, bonus_rolls, dice, rerolls,
            list(advice order by rank) as options
        from positions, advise($1, dice, rerolls, open_boxes, upper_total, yahtzee_scored, null, bonus_rolls)
        as advice group by all
    """
    rows = book.sql(query, [game, solver.game.dice, solver.game.rerolls]).to_pylist()
    assert len(rows) == sum(bool(state.open) for state in solver.states())
    for row in rows:
        check_advice(row["options"], solver, state_of(row), row["dice"], row["rerolls"])


@pytest.mark.parametrize("game", SMALL)
def test_python_gives_each_option_and_its_play(book, game):
    solver, chance = plain(game), random.Random(game)
    for row in sample_states(book, game, 10):
        dice, rerolls = random_dice(chance, solver.game.dice), chance.randint(0, solver.rerolls(state_of(row)))
        options = book.advise(dice, rerolls, game, **keywords(state_of(row)))
        check_advice([vars(option) for option in options], solver, state_of(row), dice, rerolls)
        for option in options:
            verb, *rest = option.action.split()
            if verb == "score":
                assert solver.game.boxes[-option.play - 1].name == rest[0]
                continue
            unspent, mask = [int(face) for face in rest if face != "none"], 0
            for i, face in enumerate(dice):
                if face in unspent:
                    unspent.remove(face)
                else:
                    mask |= 1 << i
            assert option.play == mask


@pytest.mark.parametrize("case", KNOWN["free_joker"]["openings"], ids=str)
@pytest.mark.every_game
def test_published_openings(book, case):
    values = {o.action: o.value for o in book.advise(case["dice"], case["rerolls"], "yahtzee-free-joker")}
    assert f"{values[case['action']]:.{len(case['value'].split('.')[1])}f}" == case["value"]


@pytest.mark.every_game
def test_a_forced_joker_goes_in_its_own_box_then_a_lower_one_then_any(book):
    def scorings(*open_boxes, game="yahtzee"):
        options = book.advise("44444", 0, game, open_boxes, 0, True)
        return {
            o.action[6:]: round(o.value - book.value(game, set(open_boxes) - {o.action[6:]}, 0, True)) for o in options
        }

    assert scorings("ones", "fours", "large_straight") == {"fours": 120}
    assert scorings("ones", "large_straight", "chance") == {"large_straight": 140, "chance": 120}
    assert scorings("ones", "twos") == {"ones": 100, "twos": 100}
    assert scorings("fours", "full_house", game="yahtzee-free-joker") == {"fours": 120, "full_house": 100}
    assert scorings("fives", "chance", game="kniffel") == {"fives": 75, "chance": 80}


@pytest.mark.every_game
def test_dice_and_boxes_may_be_spelt_many_ways(book):
    expected = book.advise([1, 1, 6, 6, 6], 1, "yatzy", ["ones", "full_house", "three_of_a_kind"], 63)
    for dice in ("11666", "1 1 6 6 6", "1,1,6,6,6", (1, 1, 6, 6, 6)):
        assert book.advise(dice, 1, "yatzy", ["KÅK", "Three of-a kind", " aces"], 500) == expected
    assert book.optimal_action_and_score([6, 1, 6, 1, 6], rerolls=2, game="upper")[0] == 0b01010


def test_a_card_and_its_state_have_one_value(book):
    card = {"ones": 3, "fh": 25, "yahtzee": 50, "yahtzee_bonus": 100}
    rest = [box for box in book.sql("select boxes from games where game = 'yahtzee'")[0][0].as_py()
            if box not in ("ones", "full_house", "yahtzee")]  # fmt: skip
    assert book.value(card=card) == book.value("yahtzee", rest, 3, True)
    assert book.value("upper", [], 70) == 35


@pytest.mark.every_game
def test_a_game_from_a_join_is_judged_by_its_own_rules_alone(book):
    query = """
        select action, state_id(game, ['kniffel']) > 0 as numbered
        from games, advise(game, [2, 2, 2, 2, 2], 0, ['kniffel']) where game = 'kniffel'
    """
    assert book.sql(query).to_pylist() == [{"action": "score yahtzee", "numbered": True}]


def test_every_game_of_a_join_is_judged(book):
    with pytest.raises(ValueError, match="dice, got 5"):
        book.sql("from games, advise(game, [2, 2, 2, 2, 2], 0)")
