"""Titles in other languages."""

import pytest

from rollbook.game.arguments import game_name
from rollbook.game.notation import read_action
from rollbook.rules.load import builtin_game, house_game
from rollbook.rules.names import builtin_games
from tests.support import ask


@pytest.mark.parametrize("name", builtin_games())
def test_every_built_in_title_may_be_typed(name):
    game = builtin_game(name)
    assert all(game_name(title) == name for _, title in game.titles)
    for index, box in enumerate(game.boxes):
        column = game.columns[index // len(game.rows)] if game.columns else None
        for language, title in box.titles:
            typed = f"{dict(column.titles).get(language, column.name)} {title}" if column else title
            assert read_action(game, typed, (1,) * game.dice) == index, typed


def test_a_users_title_wins_over_those_that_are_inherited(saved):
    keys = 'name = "mine"\nextends = "upper"\n[boxes]\nones.title = "Augen"\ntwos.titles = { it = "Due" }'
    ones, twos, *_ = house_game(saved(keys)).boxes
    assert (ones.label, ones.titles) == ("Augen", ())
    assert dict(twos.titles).items() >= {"it": "Due", "de": "Zweier"}.items()


def test_titles_are_typed_on_the_command_line_and_stand_in_the_catalog(data):
    in_french = ask("value", "--game", "Yahtzee, règles officielles", "--card", "Brelan=20,Carré=0")
    assert in_french == ask("value", "--card", "3k=20,4k=0")
    query = "select title, titles['sv'] as sv from boxes where game = 'yahtzee' and box = 'full_house'"
    assert ask("sql", query) == [{"title": "Full house", "sv": "Kåk"}]
