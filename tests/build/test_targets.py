import random
import shlex

import pytest

from tests.plain import PlainTargets, rank
from tests.support import MAX_TARGET, SMALL, ask, cli, keywords, plain, random_dice, rules_of, sample_states, state_of


@pytest.mark.parametrize("game", ["upper", *SMALL])
def test_chances_and_advice_match_the_plain_solver(book, game):
    solver, chance = PlainTargets(rules_of(game), 200 if game == "upper" else MAX_TARGET), random.Random(game)
    query = """
        select open_boxes, upper_total, yahtzee_scored, bonus_rolls,
            certain[slot + 1] as certain, chances[starts[slot + 1] + 1:starts[slot + 2]] as chances
        from states join internal.cards on of_game = game and states.turn = cards.turn
        join internal.totals using (of_game, upper_set, upper_total) join internal.targets using (of_game, card_id)
        where game = $1 and state_id = first_state + rank
    """
    rows = book.sql(query, [game]).to_pylist()
    assert len(rows) == len(solver.states())
    for row in rows:
        by_need = ([1] * (row["certain"] + 1) + row["chances"] + [0] * len(solver.needs))[: len(solver.needs)]
        assert abs(solver.value(state_of(row)) - by_need).max() < 1e-6

    for row in sample_states(book, game, 8):
        state, need = state_of(row), max(1, round(row["value"] * chance.uniform(0.2, 1.5)))
        dice, rerolls = random_dice(chance, solver.game.dice), chance.randint(0, solver.rerolls(state))
        assert book.value(game, need=need, **keywords(state)) == pytest.approx(solver.value(state)[need], abs=1e-6)
        chances = {action: worth[need] for action, worth in solver.options(state, dice, rerolls)}
        options = book.advise(dice, rerolls, game, need=need, **keywords(state))
        assert {option.action: option.value for option in options} == pytest.approx(chances, abs=1e-6)
        side, values = -1 if solver.game.adversary and rerolls else 1, {o.action: o.value for o in options}
        by_mean = [(action, side * values[action]) for action, _ in plain(game).advise(state, dice, rerolls)]
        assert [option.action for option in options] == [action for action, _ in rank(by_mean, 1e-6)]


@pytest.mark.usefixtures("data")
def test_a_target_is_a_need_less_the_card():
    card = ["--game", "upper", "--card", "fours=16,fives=20,sixes=30"]
    assert ask("value", *card, "--target", 120) == ask("value", *card, "--need", 54)
    assert [ask("value", *card, "--need", need)["value"] for need in (-5, 35, 66)] == [1, 1, 0]
    cli("value", "--game", "upper", "--open", "ones", "--target", 99).fails(2, "takes a card")


@pytest.mark.usefixtures("data")
def test_advise_says_when_the_target_changes_the_play():
    position = ["advise", "55556", "--game", "small-forced", "--open", "chance", "--roll", 2]
    assert "differs from the best play for the mean, score chance" in cli(*position, "--need", 27).out
    assert "differs" not in cli(*position, "--need", 20).out


def test_a_need_above_what_is_built_gets_a_command_that_builds_enough(fresh):
    ask("build", "--game", "upper", "--max-target", 20)
    assert "--max-target 200" in cli("sql", "from advise('upper', '12345', 2, need := 21)").err
    run = cli("value", "--game", "upper", "--need", 30)
    run.fails(1, "a need of 30 is not built", "--max-target 200")
    built = cli(*shlex.split(run.err.split("Run: rollbook")[1]))
    assert built.status == 0 and "Estimate for upper" in built.err
    assert all(0 < ask("value", "--game", "upper", "--need", need)["value"] < 1 for need in (30, 31, 140))
    assert ask("build", "--game", "upper", "--max-target", 20)["games"][0]["stages"] == []


@pytest.mark.parametrize(
    ("target", "settled", "chance", "words"),
    [(20, "reached", 1, "the target is reached"), (5000, "out_of_reach", 0, "4950 more is out of reach")],
)
def test_a_settled_target_is_said_and_needs_no_tables(book, target, settled, chance, words):
    position = ["--card", "yahtzee=50", "--target", target]
    assert ask("value", *position) == {"game": "yahtzee", "value": chance, "need": target - 50, "settled": settled}
    options = ask("advise", "11666", *position)["options"]
    assert [(each["action"], each["value"]) for each in options] == [
        (each.action, chance) for each in book.advise("11666", card="yahtzee=50")
    ]
    assert words in cli("advise", "11666", *position, "--explain").out


@pytest.mark.parametrize("game", ["upper", "small-forced", "small-highest"])
def test_what_is_called_settled_is_so(book, game):
    for row in sample_states(book, game, 6):
        state = keywords(state_of(row))
        query = """select need, state_value($1, $2, $3, $4, 0, need, $5) as chance
            from range(0, 400, 35) as needs (need)"""
        for need, chance in zip(*book.sql(query, [game, *state.values()]).to_pydict().values(), strict=True):
            assert book.value(game, need=need, **state) == chance


def test_an_explanation_of_a_target_is_in_chances(book):
    for option in book.explain("11666", game="upper", target=100):
        assert sum(end.chance * end.success for end in option.explain) == pytest.approx(option.value, abs=1e-6)
    out = cli("advise", "11666", "--game", "upper", "--target", 100, "--explain").out
    assert "keep 6 6 6: a chance of 42.846" in out and "for the card that is left" not in out
