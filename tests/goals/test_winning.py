"""Play to win with no duel tables: endgames, the estimate, and the computer opponent."""

import random
import shlex

import numpy as np
import pytest

import rollbook
from rollbook.game.rulebook import Rulebook
from rollbook.game.state import read_state
from rollbook.solver.endgame import small_endgame
from rollbook.solver.model import enumerate_model
from tests.plain import PlainTargets
from tests.support import MAX_TARGET, against, ask, cli, keywords, plain_duel, random_dice, rules_of

pytestmark = pytest.mark.usefixtures("data")


@pytest.mark.parametrize(
    ("game", "most_open"),
    [
        ("served-joker", 3),
        ("small-adversary", 1),
        ("colours", 2),
        ("one-die", 4),
        ("few-bonuses", 3),
        ("served-bonus", 2),
    ],
)
def test_endgames_match_the_plain_solver(book, game, most_open):
    solver, chance = plain_duel(game), random.Random(game)
    late = sorted(state for state in solver.states() if len(state.open) <= most_open)
    for their_open in (most_open, most_open - 1, 0):
        mine = chance.choice([state for state in late if len(state.open) == most_open])
        theirs = chance.choice([state for state in late if len(state.open) == their_open])
        lead = chance.randint(-20, 10) + round(
            book.value(game, **keywords(theirs)) - book.value(game, **keywords(mine))
        )
        lead = int(np.clip(lead, solver.leads[0], solver.leads[-1]))
        dice, rerolls = random_dice(chance, solver.game.dice), chance.randint(0, solver.rerolls(mine))
        named, place = keywords(mine) | {"against": against(theirs, lead)}, lead - solver.leads[0]
        assert book.value(game, **named) == pytest.approx(solver.value(mine._replace(other=theirs))[place], abs=1e-9)
        advice = book.advice(dice, rerolls, game, **named)
        expected = {
            action: worth[place] for action, worth in solver.options(mine._replace(other=theirs), dice, rerolls)
        }
        assert advice.method == "exact"
        assert {option.action: option.value for option in advice} == pytest.approx(expected, abs=1e-9)


def test_two_finished_cards(book):
    finished = {"open_boxes": [], "upper_total": 63}
    assert [book.value(against=rollbook.Opponent("none", 0, lead=lead), **finished) for lead in (-36, -35, -34)] == [
        0,
        0.5,
        1,
    ]


def test_the_play_to_win_is_told_from_the_play_for_the_mean():
    position = ["advise", "11112", "--roll", 3, "--open", "yahtzee,chance", "--against-open", "none", "--lead", -40]
    answer, shown = ask(*position), cli(*position).out
    assert (answer["method"], answer["options"][0]["action"], answer["best_for_mean"]) == (
        "exact",
        "score chance",
        "score yahtzee",
    )
    assert answer["options"][0]["value"] == pytest.approx(347897 / 7558272)
    assert "(exact)" in shown and "differs from the best play for the mean, score yahtzee" in shown


def test_three_boxes_each_are_always_solved_and_a_new_game_is_not():
    rules = Rulebook(rules_of("yahtzee"))
    model, widest, new = (
        enumerate_model(rules),
        read_state(rules, "fours fives sixes", 24, True),
        read_state(rules, None, 0, False),
    )
    assert small_endgame(model, widest, widest, 0) is not None
    assert small_endgame(model, new, new, 0) is None


def plain_estimate(solver, mine, gain, opponents):
    """Read each player's best chances as a distribution, and sum over the mover's points to come."""

    def distribution(state):
        return -np.diff(solver.value(state), append=0)

    to_come = solver.needs
    ahead = [
        (np.sign(np.subtract.outer(lead + gain + to_come, to_come)) + 1) / 2 @ distribution(state)
        for state, lead in opponents
    ]
    return distribution(mine) @ np.prod(ahead, axis=0)


@pytest.mark.parametrize("count", [1, 3])
def test_the_estimate_is_the_chance_of_finishing_ahead_of_everyone(book, count):
    game, chance = "served-joker", random.Random(count)
    solver = PlainTargets(rules_of(game), MAX_TARGET)
    mine, *others = chance.sample(sorted(state for state in solver.states() if len(state.open) == 3), 1 + count)
    opponents = [(state, chance.randint(-15, 15)) for state in others]
    expected = {
        f"score {name}": plain_estimate(solver, solver.after(mine, name, points), points + extra, opponents)
        for name, points, extra in solver.ways(mine, (5, 5, 5), 0)
    }
    if count == 1:  # Python would solve the endgame, but SQL does not
        arguments = [game, opponents[0][1], *keywords(mine).values(), *keywords(others[0]).values()]
        value = book.sql("select duel_value($1, $2, $3, $4, $5, $7, $8, $9, $6, $10)", arguments)[0][0].as_py()
        rows = book.sql("from duel($1, '555', 0, $2, $3, $4, $5, $7, $8, $9, $6, $10)", arguments).to_pylist()
    else:
        named = keywords(mine) | {"against": [against(*opponent) for opponent in opponents]}
        value, rows = book.value(game, **named), [vars(option) for option in book.advise("555", 0, game, **named)]
    assert value == pytest.approx(plain_estimate(solver, mine, 0, opponents), abs=1e-6)
    assert {row["action"]: row["value"] for row in rows} == pytest.approx(expected, abs=1e-6)
    assert {row["method"] for row in rows} == {"estimate"}


def test_standings_match_the_plain_solver(book):
    duel, targets = plain_duel("served"), PlainTargets(rules_of("served"), MAX_TARGET)
    empty = duel.start
    ahead, behind = duel.after(empty, "fives", 15), duel.after(empty, "fives", 0)

    two = book.standings(["none", "fives=15"], "served")
    mine = duel.value(empty._replace(other=ahead))[-15 - duel.leads[0]]
    assert (two.method, two.chances) == ("exact", pytest.approx([mine, 1 - mine], abs=1e-9))

    three = book.standings(["none", "fives=15", "fives=0"], "served")
    players = [(empty, 0), (ahead, 15), (behind, 0)]
    estimates = [
        plain_estimate(
            targets, state, 0, [(other, points - theirs) for other, theirs in players[:i] + players[i + 1 :]]
        )
        for i, (state, points) in enumerate(players)
    ]
    assert sum(estimates) == pytest.approx(1, abs=0.002)  # so scaling them to 1 changes little
    assert (three.method, three.chances) == ("estimate", pytest.approx(np.array(estimates) / sum(estimates), abs=1e-6))
    assert three.chances[1] > three.chances[0] > three.chances[2]


@pytest.mark.parametrize("opponents", [1, 2], ids=["an endgame", "the estimate"])
def test_a_play_is_explained_against_opponents(book, opponents):
    asked = {"game": "served", "card": "fives=5", "against": ["fives=15"] * opponents}
    advice = book.advice("255", explain=True, **asked)
    for option in advice:
        assert sum(ending.chance for ending in option.explain) == pytest.approx(1)
        assert sum(ending.chance * ending.success for ending in option.explain) == pytest.approx(option.value, abs=1e-6)
    shown = cli("advise", "255", "--game", "served", "--card", "fives=5", "--against", "fives=15", "--explain").out
    assert "of winning" in shown and "then winning" in shown


@pytest.mark.parametrize("built", [[], ["--max-target", 40]])
def test_missing_or_short_targets_get_a_command_that_builds_enough(fresh, built):
    ask("build", "--game", "upper", "--values-only", *built)
    question = ["value", "--game", "upper", "--against", "none", "--against", "none"]
    run = cli(*question)
    run.fails(1, "an estimate needs", "--max-target")
    ask(*shlex.split(run.err.split("Run: rollbook")[1]), "--values-only")
    assert ask(*question) == {"game": "upper", "value": pytest.approx(1 / 3, abs=0.001), "method": "estimate"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("value --against ones=1,twos=2", "filled 2 of the boxes and the mover 0"),
        ("value --card ones=1 --against none", "filled 0 of the boxes"),
        ("value --against none --lead 3", "cards give the lead"),
        ("value --card ones=1 --lead 3", "cards give the lead"),
        ("value --card ones=1 --against-open none", "give --lead too"),
        ("value --open ones --lead 3", "with --against-open"),
        ("value --open ones --against ones=1", "Give both cards"),
        ("value --against none --need 50", "not both"),
        ("value --against none --against fh=3", "opponent 2: full_house cannot hold 3"),
        ("advise 1234 --against none", "got 4"),
        ("value --game saving-joker --against none", "saved rolls"),
        ("play --game saving-joker --opponent", "saved rolls"),
    ],
)
def test_bad_input(arguments, words):
    cli(*arguments.split()).fails(2, words)


def test_the_computer_plays_to_win_and_is_undone_with_the_player(book):
    game = book.play("one-die", seed=3, opponent=True)
    while not game.scorecard.over:
        before = game.opponent.scorecard.card
        game.act(next(option.action for option in game.options_to_win() if option.action.startswith("score")))
        for used, move in enumerate(game.opponent.last_turn):
            best = book.advise(move.dice, 3 - used, "one-die", card=before, against=game.scorecard.card)[0]
            assert move.action == best.action
    ended = game.opponent
    assert ended.scorecard.over and ended.notice is None
    game.undo()
    assert game.opponent.scorecard.card == before
    game.act(game.last_action)
    assert game.opponent == ended


def test_without_targets_the_computer_says_how_it_plays(book):
    game = book.play("yahtzee", seed=1, opponent=True)
    game.act("chance")
    assert "--max-target 500" in game.opponent.notice and len(game.opponent.scorecard.card) == 1
