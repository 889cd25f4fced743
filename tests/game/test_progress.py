import random

import pytest

import rollbook
from rollbook.game.match import Match
from rollbook.game.rulebook import Rulebook
from tests.plain import State, keep_action, keeps_of
from tests.support import FULL, SMALL_FILES, plain, random_dice, rules_of


@pytest.mark.parametrize("game", [*FULL, *SMALL_FILES])
def test_legal_actions_and_points_are_the_plain_solvers(game):
    solver, rules, chance = plain(game), Rulebook(rules_of(game)), random.Random(game)
    for _ in range(15):
        match, state, points = Match(rules), solver.start, 0
        while not match.over:
            match.throw([*match.now.kept, *random_dice(chance, rules.game.dice - len(match.now.kept))])
            dice, rerolls = match.now.dice, match.now.rerolls
            ways = [] if rules.game.adversary and rerolls else solver.ways(state, dice, rerolls)
            keeps = keeps_of(dice, rules.game.dice - max(rules.game.adversary, 1)) if rerolls else []
            assert match.actions() == [list(solver.boxes).index(way[0]) for way in ways] + keeps
            if ways and (not keeps or chance.random() < 0.6):
                name, scored, extra = chance.choice(ways)
                match.act(f"score {name}")
                state, points = (
                    solver.after(state, name, scored, solver.unused(state, rerolls)),
                    points + scored + extra,
                )
                assert match.now.rerolls == solver.rerolls(state) + state.saved
            else:
                match.act(keep_action(chance.choice(keeps)))
        assert match.score == points + solver.value(State((), state.upper))[0]


def test_a_seed_repeats_a_game_and_the_steps_sum_to_its_score(book):
    def play(seed):
        game = book.new_game("upper", seed)
        gains = [game.step(book.advise(game="upper", **game.position)[0].action) for _ in iter(lambda: game.over, True)]
        assert sum(gains) == game.score == sum(game.card.values()) + book.value("upper", card=game.card)
        assert game.legal_actions == []
        with pytest.raises(rollbook.InputError, match="over"):
            game.step("score ones")
        return game.card

    assert play(1) == play(1) != play(2)


@pytest.mark.parametrize("action", ["keep 1 1 1 1 1 1", "score nothing", "roll", -14, 32])
def test_an_illegal_action_changes_nothing(book, action):
    game = book.new_game(seed=1)
    before = game.position
    with pytest.raises(rollbook.InputError):
        game.step(action)
    assert game.position == before
