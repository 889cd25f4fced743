"""Lookups from the kernel, alone and in a game in progress."""

import copy
import pickle
import random

import pytest

import rollbook
from tests.support import SMALL_FILES, keywords, random_dice, rules_of, sample_states, state_of


def close_to(options):
    return [
        (o.rank, o.action, o.play, pytest.approx(o.value, abs=1e-10), pytest.approx(o.loss, abs=1e-9)) for o in options
    ]


def fields(options):
    return [(o.rank, o.action, o.play, o.value, o.loss) for o in options]


@pytest.mark.parametrize("game", ["upper", "yahtzee", *SMALL_FILES])
def test_in_memory_equals_the_sql(book, game):
    quick, rules, chance = book.in_memory(game), rules_of(game), random.Random(1)
    for state in map(state_of, sample_states(book, game, 4)):
        saved = chance.randint(0, rules.rerolls) if rules.save_rerolls and len(state.open) < len(rules.boxes) else 0
        dice, rerolls = random_dice(chance, rules.dice), chance.randint(0, rules.rerolls + bool(state.bonus) + saved)
        named = keywords(state)
        assert fields(quick.advise(dice, rerolls, **named)) == close_to(book.advise(dice, rerolls, game, **named))
        assert quick.value(saved=saved, **named) == pytest.approx(book.value(game, saved=saved, **named), abs=1e-10)


def test_a_ranking_reads_as_a_list_and_outlasts_the_next_lookup(book):
    quick = book.in_memory()
    ranking, listed = quick.advise("11666"), list(quick.advise("11666"))
    assert quick.advise("12345") != ranking == listed == pickle.loads(pickle.dumps(ranking))
    assert (len(ranking), ranking[-1], ranking[1:4], repr(ranking)) == (24, listed[23], listed[1:4], repr(listed))
    assert ranking[2] == rollbook.Option(**vars(ranking[2])) and ranking.index(listed[2]) == ranking[2].rank - 1
    with pytest.raises(IndexError, match="24 options"):
        ranking[24]


@pytest.mark.parametrize(
    "position",
    [
        {"dice": "1234"},
        {"dice": "12345", "rerolls": 3},
        {"dice": "12345", "open_boxes": ["chanse"]},
        {"dice": "12345", "open_boxes": []},
        {"dice": "12345", "upper_total": 5},
        {"dice": "12345", "card": {"fh": 24}},
    ],
)
def test_in_memory_refuses_what_the_book_refuses(book, position):
    with pytest.raises(rollbook.InputError) as slow:
        book.advise(**position)
    with pytest.raises(rollbook.InputError) as quick:
        book.in_memory().advise(**position)
    assert str(quick.value) == str(slow.value)


@pytest.mark.parametrize("name", ["upper", "small-adversary", "saving-joker"])
def test_a_game_in_progress_is_advised_for_its_own_rules(book, name):
    game = book.new_game(name, seed=2)
    while not game.over:
        advice = book.advise(game=name, **game.position)
        assert (fields(game.options), game.best_action) == (close_to(advice), advice[0].action)
        game.step(game.best_action)
    assert game.options == []


def test_a_step_takes_given_dice_and_bad_ones_change_nothing(book):
    game = book.new_game(card="ones=3", dice="11666")
    game.step("keep 6 6 6", dice=[6, 2])
    assert (game.position.dice, game.position.rerolls) == ((2, 6, 6, 6, 6), 1)
    before = game.position
    for dice in ["12345", "9", "12"]:
        with pytest.raises(rollbook.InputError):
            game.step("keep 6 6 6 6", dice=dice)
        assert game.position == before
    assert game.step("score sixes", dice="12345") == 24
    assert (game.card, game.score, game.position.dice) == ({"ones": 3, "sixes": 24}, 27, (1, 2, 3, 4, 5))


def played_out(game):
    while not game.over:
        game.step(game.best_action)
    return game.card


def test_a_copy_goes_on_by_itself(book):
    game = book.new_game(seed=1)
    start = game.position
    same = [played_out(each) for each in (game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game)))]
    assert game.copy(seed=2).position == game.position == start
    assert played_out(game.copy(seed=2)) == played_out(game.copy(seed=2)) != played_out(game.copy(seed=3))
    assert same == [played_out(game)] * 3
