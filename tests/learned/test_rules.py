"""The keys of games with columns, in seeded random combinations and in the manual's files."""

import random
from itertools import islice

import pytest

import rollbook
from rollbook.game.rulebook import Rulebook
from rollbook.learned.adviser import Adviser
from rollbook.learned.model import ColumnModel
from rollbook.rules.load import house_game
from tests.learned.positions import random_play
from tests.plain import PlainColumns
from tests.support import ROOT, ask, cli

ORDERS = ["", "down", "up", "outward", "inward"]
ONLY = ["", "first_roll", "hand", "best", "announced", "announced or hand"]
SPREADS = ['times = "ones"', 'times = ""', 'gain = "signed"', 'gain = "signed", times = "ones"', 'gain = "both"']
TWO_PAIRS = 'name = "mine"\nextends = "yamb"\n[boxes]\ntwo_pairs = { groups = [2, 2], points = "matching"'


def random_rules(seed):
    """Each seed has another spread, order and `only`, so that a few seeds meet them all."""
    chance = random.Random(seed)
    boxes = [
        "ones = { face = 1 }",
        f'high = {{ {chance.choice(["any = true", "min_total = 6"])}, points = "sum" }}',
        f'low = {{ {chance.choice(["any = true", "max_total = 9"])}, points = "sum" }}',
        f"pair = {{ groups = [2], {chance.choice(['points = 9', 'by_roll = [12, 8, 5]'])} }}",
    ]
    chance.shuffle(boxes)
    on_zero = chance.choice(["true", "false"])
    lines = [
        'name = "random"',
        chance.choice(["dice = 2", "dice = 3\ncounted_dice = 2"]),
        f"rerolls = {chance.choice([1, 2])}",
        "upper_bonus = { threshold = 2, points = 6 }",
        f'extra_yahtzee = {{ box = "pair", bonus = 7, joker = "any", bonus_on_zero = {on_zero} }}',
        f'spread = {{ high = "high", low = "low", {SPREADS[seed % len(SPREADS)]} }}',
        f'columns.a = {{ order = "{chance.choice(ORDERS)}", only = "{ONLY[seed % len(ONLY)]}", times = 2 }}',
        f'columns.b = {{ order = "{ORDERS[seed // 2 % len(ORDERS)]}", only = "{chance.choice(ONLY)}" }}',
        "[boxes]",
    ]
    return "\n".join(lines + boxes)


@pytest.mark.parametrize("seed", [*range(6), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(6, 20))])
def test_the_endgame_of_random_rules_is_the_plain_solvers(saved, seed):
    game = house_game(saved(random_rules(seed)))
    model, plain = ColumnModel(Rulebook(game)), PlainColumns(game)
    adviser = Adviser(model, model.network_in(model.new_weights(16)))
    late = (match.now for match in random_play(game, games=9, seed=seed) if match.now.card.open_count <= 3)
    moments = list(islice(late, 20))
    assert len(moments) == 20
    for now in moments:
        card = tuple(now.card.filled.get(box) for box in range(len(game.boxes)))
        expected = plain.options(card, now.dice, now.rerolls, now.announced, now.hand)
        so_far = now.card.points - now.card.extra
        found = {option.action: so_far + option.value for option in adviser.turn(now.card).options(now).values()}
        assert found == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("before", "words"),
    [("", "stands last in the order of the card"), (', before = "3k"', "stands just above trips")],
)
def test_a_build_says_where_an_added_box_went(saved, before, words):
    assert f"two_pairs: {words}" in cli("build", "--dry-run", "--rules", saved(f"{TWO_PAIRS}{before} }}")).out


def test_boxes_take_their_places_in_any_order_of_the_file_and_forced_order_follows(saved):
    keys = 'name = "mine"\nextends = "upper"\nforced_order = true\n[boxes]\n'
    keys += 'a = { any = true, points = 1, before = "b" }\nb = { any = true, points = 2, before = "ones" }\n'
    rules = saved(keys + 'sixes.before = "twos"')
    assert [box.name for box in house_game(rules).boxes][:5] == ["a", "b", "ones", "sixes", "twos"]
    rollbook.build_tables(rules=rules, values_only=True)
    assert [option["action"] for option in ask("advise", "12345", "--roll", 3, "--game", "mine")["options"]] == [
        "score a"
    ]


@pytest.mark.parametrize(
    ("keys", "rows"),
    [('spread.times = ""', 2), ('spread.gain = "both"', 2), ('spread.gain = "signed"', 3)],
)
def test_a_spread_keeps_its_multiplier_only_where_it_can_be_meant(saved, keys, rows):
    assert len(house_game(saved(f'name = "mine"\nextends = "yamb"\n{keys}')).spread) == rows


@pytest.mark.learned
@pytest.mark.parametrize(
    ("game", "card", "in_python", "in_sql"),
    [
        ("small-middle", "out.twos=2", "filled from the middle outward", "cannot have a gap"),
        ("small-middle", "in.min=2", "filled from both ends inward", "cannot have a gap"),
        ("small-middle", "in.twos=2", "in.twos cannot hold 2", "in.twos cannot hold 2"),
        ("small-yams", "left.plus=7,left.minus=7", "left.plus must be above left.minus", "high must be above low"),
    ],
)
def test_a_card_that_breaks_the_rules_is_refused(data, game, card, in_python, in_sql):
    cli("value", "--game", game, "--card", card).fails(2, in_python)
    cli("sql", f"select card_value('{game}', '{card}')").fails(2, in_sql)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "dice", "card", "scores"),
    [
        ("serbian-yamb", "123455", "", {"free.straight": 66, "outward.max": 19, "outward.min": 15, "inward.yamb": 0}),
        ("serbian-yamb", "666652", "", {"free.trips": 38, "free.poker": 64, "hand.sixes": 24}),
        ("yams", "66655", "libre.superieur=24", {"libre.inferieur": 0, "libre.full": 25, "libre.brelan": 18}),
        ("yams", "23456", "libre.superieur=24", {"libre.inferieur": 20, "libre.grande_suite": 40}),
    ],
)
def test_the_manuals_files_score_as_their_sources_do(name, dice, card, scores):
    rollbook.build_tables(rules=ROOT / f"docs/rules/{name}.toml", training_games=48)
    with rollbook.open() as book:
        advice = book.explain(dice, game=name, card=card)
    written = {option.action.removeprefix("score "): option.explain[0].written for option in advice}
    assert {box: written[box] for box in scores} == scores
