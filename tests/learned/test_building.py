"""The keys for columns, and the stage that learns."""

import pytest

import rollbook
from rollbook.game.actions import every_roll
from rollbook.game.rulebook import Rulebook
from rollbook.rules.scoring import points
from tests.learned.positions import keywords_of, random_play
from tests.support import COLUMN_FILES, ask, cli, listing, rules_of

SMALL_YAMB = ["--rules", COLUMN_FILES["small-yamb"]]


@pytest.mark.parametrize(
    ("game", "dice", "expected"),
    [
        ("yamb", "12345", {"straight": 35, "max": 15, "min": 15}),
        ("yamb", "23456", {"straight": 45}),
        ("yamb", "66666", {"trips": 28, "full_house": 0, "poker": 64, "yamb": 80}),
        ("yamb-six", "123456", {"straight": 50, "max": 20, "min": 15}),
        ("yamb-six", "222555", {"trips": 35, "full_house": 59}),
        ("yamb-six", "666666", {"sixes": 30, "poker": 74, "yamb": 90}),
    ],
)
def test_the_built_in_games_score_as_their_sources_do(game, dice, expected):
    rows = {box.name: box for box in Rulebook(rules_of(game)).by_timing[0].game.boxes}
    assert {name: points(rows[name], tuple(map(int, dice))) for name in expected} == expected


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('extends = "yahtzee"\ncolumns.a = {}', 'joker = "forced" cannot go with columns'),
        ('extends = "yamb"\nbonus_rolls = 1', "bonus_rolls cannot go with columns"),
        ('extends = "yamb"\ncolumns.free.only = "never"', "columns.free.only must be one of"),
        ('extends = "yamb"\ncolumns.left.remove = true', "columns.left is not on the card"),
        ('extends = "yamb"\nboxes.max.remove = true', "spread.high is 'max', which is not on the card"),
        ('extends = "yamb"\nboxes.straight.by_roll = [1, 2, 3]', "may not rise"),
        ('extends = "yamb"\nboxes.straight.points = [1]', "one different roll for each number"),
        ('extends = "upper"\nlast_turn_rerolls = 4', "last_turn_rerolls needs columns"),
        ('extends = "upper"\ncounted_dice = 6', "counted_dice is 6, but dice is 5"),
        ('extends = "upper"\n' + "".join(f"columns.c{n} = {{}}\n" for n in range(13)), "the limit is 12"),
        ('extends = "yamb"\nboxes.poker.before = "trip"', "boxes.poker.before is 'trip', which is not on the card"),
        ('extends = "yamb"\nboxes.poker.before = "poker"', "boxes.poker.before leads round in a circle"),
        ('extends = "yamb"\nspread = { gain = "both", times = "ones" }', "spread.times cannot go with spread.gain"),
        ('extends = "yamb"\nspread.gain = "sum"', "spread.gain must be one of"),
        ('extends = "upper"\ncolumns.a = {}\nspread.gain = "signed"', "spread.high is missing"),
        ('columns.a.order = "inward"\nboxes.pair = { groups = [2], points = 1 }', "columns.a.order"),
    ],
)
def test_keys_that_do_not_go_together_are_refused(saved, keys, cause):
    cli("build", "--dry-run", "--rules", saved(f'name = "mine"\n{keys}')).fails(2, cause)


def test_a_build_says_what_the_columns_mean_and_all_leaves_them_out():
    assert "up: filled from the bottom up." in cli("build", "--dry-run", "--game", "yamb").out
    assert not any("columns" in game for game in ask("build", "--dry-run", "--all")["games"])
    cli("build", "--training-games", 5).fails(2, "is for a game with columns")


def test_house_rules_keep_a_name_that_a_built_in_game_has_since_taken(fresh, saved):
    rollbook.build_tables(rules=saved('name = "yamb"\nextends = "upper"\nrerolls = 1'), values_only=True)
    assert ask("build", "--game", "yamb", "--values-only")["games"][0]["stages"] == []
    assert "method" not in ask("value", "--game", "yamb")


def test_any_number_of_threads_gives_the_same_bytes_and_damage_is_mended(tmp_path):
    for threads in (1, 3):
        ask("build", *SMALL_YAMB, "--training-games", 600, "--threads", threads, "--data", tmp_path / str(threads))
    before, folder = listing(tmp_path / "1"), ["--data", tmp_path / "1"]
    assert before == listing(tmp_path / "3")  # a file's name has its checksum

    (network,) = tmp_path.glob("1/tables/small-yamb/network-*")
    network.write_bytes(network.read_bytes()[::-1])
    assert cli("verify", *folder).status == 1
    cli("value", "--game", "small-yamb", *folder).fails(1, "does not match its checksum")
    ask("build", "--game", "small-yamb", *folder)
    assert listing(tmp_path / "1") == before and cli("verify", *folder).status == 0


@pytest.mark.slow
@pytest.mark.every_game
def test_yahtzee_as_one_column_is_learned_almost_perfectly(book, tmp_path, saved):
    rules = saved('name = "one-column"\nextends = "yahtzee-plain"\ncolumns.free = {}')
    rollbook.build_tables(rules=rules, data_dir=tmp_path)
    exact, losses = book.in_memory("yahtzee-plain"), []
    with rollbook.open(tmp_path) as learned:
        assert learned.simulate(10_000, 1, "one-column").estimate == pytest.approx(245.87, abs=0.2)
        for match in random_play(learned._opened.any_tables("one-column").game, games=40):
            position = keywords_of(match)
            chosen = learned.advise(game="one-column", **position)[0].action.replace("free.", "")
            card = {box.removeprefix("free."): points for box, points in position["card"].items()}
            options = exact.advise(position["dice"], position["rerolls"], card=card)
            losses.append(next(option.loss for option in options if option.action == chosen))
    assert sum(losses) / len(losses) < 0.03


def test_fewer_games_than_are_stored_need_force(fresh, saved):
    ask("build", *SMALL_YAMB, "--training-games", 200)
    before = listing(fresh)
    changed = saved(COLUMN_FILES["small-yamb"].read_text("utf-8").replace("rerolls = 1", "rerolls = 2"))
    for game in (["--game", "small-yamb"], ["--rules", changed]):
        cli("build", *game, "--training-games", 100).fails(2, "has learned from 200 games", "--force")
    assert listing(fresh) == before
    assert ask("build", *SMALL_YAMB, "--training-games", 100, "--force")["games"][0]["stages"]


def test_a_spread_that_is_stated_again_warns_of_what_it_inherits(saved):
    rules = saved('name = "mine"\nextends = "yamb"\n[spread]\nhigh = "max"\nlow = "min"')
    assert 'spread keeps times = "ones"' in cli("build", "--dry-run", "--rules", rules).err


def test_an_endgame_that_is_too_much_work_is_left_to_the_network(fresh, saved):
    rolls = ["".join(map(str, roll)) for roll in every_roll(5)]
    box = f"{{ rolls = {rolls}, points = {[1 + place**2 // 7 + place for place in range(len(rolls))]} }}"
    spread = 'spread = { high = "high", low = "low", times = "ones" }'
    keys = f'name = "wide"\n{spread}\ncolumns = {{ a = {{}}, b = {{}} }}\nboxes.ones.face = 1\n'
    keys += "".join(
        f"boxes.{name} = {box}\n".replace(", ", ",\n").replace(",\npoints", ", points") for name in ("high", "low")
    )
    rollbook.build_tables(rules=saved(keys), training_games=48)
    assert ask("value", "--game", "wide", "--card", "a.ones=3,b.ones=3")["method"] == "learned"
    assert ask("value", "--game", "wide", "--card", "a.ones=3,b.ones=3,b.low=1")["method"] == "exact"
