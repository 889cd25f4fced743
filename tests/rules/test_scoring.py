import pytest

from rollbook.rules.load import builtin_game
from rollbook.rules.names import builtin_games
from rollbook.rules.scoring import points
from tests import plain


@pytest.mark.parametrize(
    ("game", "dice", "box", "expected"),
    [
        ("yahtzee", "12334", "small_straight", 30),
        ("yahtzee", "12346", "small_straight", 30),
        ("yahtzee", "23456", "small_straight", 30),
        ("yahtzee", "44445", "full_house", 0),
        ("yahtzee", "44444", "full_house", 0),
        ("yahtzee", "33333", "threes", 15),
        ("yacht", "33333", "four_of_a_kind", 12),
        ("yacht", "33333", "full_house", 0),
        ("yacht", "23456", "small_straight", 0),
        ("yacht-dice", "33333", "full_house", 15),
        ("yatzy", "12245", "two_pairs", 0),
        ("yatzy", "22555", "two_pairs", 14),
        ("yatzy", "55556", "two_pairs", 0),
        ("yatzy", "22556", "one_pair", 10),
        ("generala", "13456", "straight", 20),
        ("generala", "44444", "four_of_a_kind", 0),
        ("generala", "44444", "full_house", 0),
        ("crag", "166", "crag", 50),
        ("crag", "256", "crag", 0),
        ("crag", "256", "thirteen", 26),
        ("kismet", "11266", "two_pairs_same_color", 16),
        ("kismet", "11255", "two_pairs_same_color", 0),
        ("kismet", "13333", "two_pairs_same_color", 13),
        ("kismet", "22225", "flush", 35),
        ("kismet", "44444", "full_house_same_color", 40),
        ("maxi-yatzy", "333666", "full_house", 24),
        ("maxi-yatzy", "225555", "full_house", 19),
        ("maxi-yatzy", "225555", "three_pairs", 0),
        ("maxi-yatzy", "225555", "tower", 24),
        ("maxi-yatzy", "666666", "villa", 0),
        ("maxi-yatzy", "666666", "five_of_a_kind", 30),
        ("maxi-yatzy", "224466", "two_pairs", 20),
        ("maxi-yatzy", "123456", "small_straight", 15),
    ],
)
def test_scores_that_programs_often_get_wrong(game, dice, box, expected):
    boxes = {each.name: each for each in builtin_game(game).boxes}
    assert points(boxes[box], tuple(map(int, dice))) == expected


@pytest.mark.parametrize("name", builtin_games())
def test_every_score_matches_the_plain_scorer(name):
    game = builtin_game(name)
    for roll in plain.dice_tables(game.dice)[0]:
        assert [points(box, roll) for box in game.boxes] == [plain.points(box, roll) for box in game.boxes]
