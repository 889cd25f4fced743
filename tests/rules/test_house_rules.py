import tomllib

import pytest

from rollbook.rules.load import house_game
from rollbook.rules.names import builtin_games
from rollbook.rules.schema import check_keys
from rollbook.rules.scoring import points
from tests.support import KNOWN, ROOT, ask, cli

GRANDMA = """name = "grandma"
extends = "yahtzee-plain"
rerolls = 3

[upper_bonus]
threshold = 60
points = 50

[boxes.full_house]
points = 35
"""
HEAD = 'name = "mine"\nextends = "yahtzee"\n'


@pytest.fixture
def rules(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return tmp_path / "mine.toml"

    return write


@pytest.mark.parametrize("name", builtin_games())
def test_a_built_in_game_is_a_valid_rules_file(name):
    keys = tomllib.loads((ROOT / f"data/games/{name}.toml").read_text("utf-8"))
    check_keys(keys)
    assert keys["name"] == name


def test_a_file_changes_only_what_it_names(rules):
    game = house_game(rules(GRANDMA))
    assert (game.dice, game.rerolls, game.threshold, game.bonus, len(game.boxes)) == (5, 3, 60, 50, 13)
    assert (game.boxes[8].points, game.boxes[8].groups, game.boxes[8].aliases) == (35, (3, 2), ("fh",))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_as_any_editor_saves_it(rules, encoding, line_end):
    text = 'title = "Mormors\u00a0regler på landet"\n' + GRANDMA
    assert house_game(rules(text)) == house_game(rules(text.replace("\n", line_end), encoding))


def test_a_title_may_have_emoji(rules):
    title = "Family 👨\u200d👩\u200d👧 🎲"
    assert house_game(rules(f'title = "{title}"\n{GRANDMA}')).title == title


def test_a_chain_of_files_has_a_limit(tmp_path):
    for number in range(150):
        parent = f"{number - 1}.toml" if number else "upper"
        (tmp_path / f"{number}.toml").write_text(f'name = "game{number}"\nextends = "{parent}"')
    assert len(house_game(tmp_path / "99.toml").boxes) == 6
    cli("build", "--rules", tmp_path / "149.toml").fails(2, "149.toml", "limit of 100")


def test_a_new_pattern_replaces_the_old(rules):
    box = house_game(rules(HEAD + "[boxes.full_house]\nrun = 3")).boxes[8]
    assert (box.groups, box.run, box.points) == ((), 3, 25)


@pytest.mark.parametrize("case", KNOWN["yatzy_house_rules"], ids=lambda case: "+".join(case["same_face"]))
def test_published_yatzy_house_rules(rules, fresh, case):
    text = 'name = "mine"\nextends = "yatzy"\n[boxes]\n' + "".join(f"{b}.same_face = true\n" for b in case["same_face"])
    assert round(ask("build", "--values-only", "--rules", rules(text))["games"][0]["value"], 7) == case["value"]


@pytest.mark.parametrize("case", KNOWN["jokers"], ids=lambda case: case["key"])
def test_the_jokers_of_other_programs(rules, fresh, case):
    text = f'name = "mine"\nextends = "yahtzee-free-joker"\n[extra_yahtzee]\n{case["key"]}'
    (built,) = ask("build", "--values-only", "--rules", rules(text))["games"]
    assert round(built["value"], 6) == case["value"]
    assert len(built["changed_boxes"]) == 1 and case["said"] in built["changed_boxes"][0]


@pytest.mark.parametrize("case", KNOWN["generala_house_rules"], ids=lambda case: str(case["value"]))
def test_generala_house_rules(rules, fresh, case):
    text = f'name = "mine"\nextends = "generala"\n[boxes]\n{case["boxes"]}'
    assert round(ask("build", "--values-only", "--rules", rules(text))["games"][0]["value"], 8) == case["value"]


@pytest.mark.every_game
def test_kismet(book):
    assert round(book.value("kismet"), 2) == KNOWN["house"]["kismet"]
    assert [book.value("kismet", [], total) for total in (62, 63, 70, 71, 78, 105)] == [0, 35, 35, 55, 75, 75]


def test_a_box_that_waits_holds_nothing_before_its_time(book):
    assert book.value("served", card="triple=30,double=67") > 0
    with pytest.raises(ValueError, match="double can only hold 0 until triple holds its points"):
        book.value("served", card="triple=0,double=60")


def test_a_new_title_solves_nothing_again(rules, fresh):
    text = 'name = "mine"\nextends = "upper"\n'
    ask("build", "--rules", rules(text))
    (built,) = ask("build", "--rules", rules(text + 'boxes.ones.title = "Einser"'))["games"]
    assert [stage["stage"] for stage in built["stages"]] == ["catalog"]
    assert ask("odds", "einser", "--game", "mine")["box"] == "ones"


def test_rules_are_stored_and_changed_rules_rebuild(rules, fresh):
    path = rules('name = "mine"\nextends = "upper"')
    ask("build", "--rules", path)
    assert ask("build", "--rules", path)["games"][0]["stages"] == []
    ask("build", "--rules", rules('name = "mine"\nextends = "upper"\n[upper_bonus]\npoints = 0'))
    path.unlink()
    assert ask("value", "--game", "mine")["value"] == pytest.approx(KNOWN["house"]["upper_without_bonus"], abs=1e-9)
    assert ask("build", "--game", "mine", "--force")["games"][0]["value"] == ask("value", "--game", "mine")["value"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEAD + "rerols = 3", ["rerols", "Did you mean rerolls?"]),
        (HEAD + "[upper_bonus]\ntreshold = 3", ["upper_bonus.treshold", "threshold?"]),
        (HEAD + 'rerolls = "3"', ["rerolls must be a whole number"]),
        (HEAD + "rerolls = true", ["rerolls must be"]),
        (HEAD + "rerolls = 6", ["rerolls", "0 to 5"]),
        (HEAD + "dice = 7", ["dice", "1 to 6"]),
        (HEAD + "upper_bonus = 35", ["upper_bonus must be a table"]),
        (HEAD + "boxes = 3", ["boxes must be a table"]),
        (HEAD + "[boxes.chance]\npoints = \"__import__('os')\"", ["boxes.chance.points"]),
        (HEAD + "[boxes.ful_house]\npoints = 3", ["boxes.ful_house", "full_house?"]),
        (HEAD + "[boxes.new]\nrun = 3", ["boxes.new.points is missing"]),
        (HEAD + "[boxes.new]\nrun = 3\nface = 2", ["boxes.new", "exactly one"]),
        (HEAD + "[boxes.new]\nface = 2", ["boxes.new.face", "twos"]),
        (HEAD + '[boxes.chance]\naliases = ["fh"]', ["boxes.chance", "fh"]),
        (HEAD + '[boxes."a\'; drop"]\nany = true\npoints = 1', ["is not a box name"]),
        (HEAD + "[boxes.yahtzee]\nremove = true", ["extra_yahtzee.box"]),
        (HEAD + '[extra_yahtzee]\njoker = "wild"', ["extra_yahtzee.joker", "forced"]),
        (HEAD + "dice = 2\n[adversary]\nfewest_dice = 3", ["adversary.fewest_dice"]),
        (HEAD + "save_rerolls = true\nboxes.chance.first_roll = 5", ["boxes.chance.first_roll", "save_rerolls"]),
        (HEAD + "adversary.fewest_dice = 2\nboxes.chance.first_roll = 5", ["first_roll", "adversary"]),
        (HEAD + 'boxes.chance.after = "full_house"', ["boxes.chance.after and extra_yahtzee.box", "only one"]),
        (HEAD + 'boxes.chance.after = "yatzee"', ["boxes.chance.after", "Did you mean yahtzee?"]),
        (HEAD + 'boxes.chance.after = "sixes"', ["boxes.chance.after must name a lower box"]),
        (HEAD + 'boxes.chance.after = "chance"', ["no after of its own"]),
        (HEAD + "boxes.chance.same_color = true", ["same_color needs colors"]),
        (HEAD + "colors = [[1, 2]]\nboxes.small_straight.same_color = true", ["same_color", "not with run"]),
        (HEAD + "colors = [[1, 2], [2, 3]]", ["colors has the face 2 twice"]),
        (HEAD + "boxes.chance.exact = true", ["exact only goes with groups"]),
        (HEAD + 'boxes.chance.rolls = ["1234"]', ["rolls has '1234', but the dice that count are 5"]),
        (HEAD + 'boxes.chance.rolls = ["12347"]', ["boxes.chance.rolls must be a list of rolls"]),
        (HEAD + "boxes.chance.min_total = 9\nboxes.chance.max_total = 8", ["min_total is above"]),
        (HEAD + "upper_bonus.tiers = [{ threshold = 60, points = 50 }]", ["tiers must rise"]),
        (HEAD + "upper_bonus.tiers = [{ threshold = 70 }]", ["upper_bonus.tiers needs both"]),
        (HEAD + "upper_bonus.tiers = [{ treshold = 70 }]", ["upper_bonus.tiers must be a list such as"]),
        (HEAD + "upper_bonus = { points = 0, tiers = [{ threshold = 70, points = 50 }] }", ["above a first bonus"]),
        ('name = "mine"\nextends = "generala"\nupper_bonus.tiers = [{ threshold = 70, points = 50 }]', ["upper_bonus"]),
        (HEAD + 'boxes.ones.title = "Twos"', ["boxes.ones.title", "the box twos"]),
        ('name = "mine"\nextends = "mine"', ["extends", "itself"]),
        ('name = "other"\nextends = "mine.toml"', ["extends", "itself"]),
        ('name = "mine"\nextends = "yatzi"', ["extends", "yatzy?"]),
        ('name = "../up"\nextends = "upper"', ["name must be"]),
        ('name = "mine\\n"\nextends = "upper"', ["name must be"]),
        ('name = "yatzy"\nextends = "upper"', ["name", "built-in"]),
        ('extends = "upper"', ["name is missing"]),
        ('name = "mine"', ["boxes is empty"]),
        pytest.param(HEAD + "rerolls = " + "1" * 5000, ["line 3", "limit of 2,000 characters"], id="digits"),
        pytest.param(HEAD + "dice = " + "[" * 2000 + "]" * 2000, ["limit of 2,000"], id="nested"),
        pytest.param(HEAD + "dice = " + "[\n" * 2000 + "]\n" * 2000, ["nested too deeply", "limit"], id="nested lines"),
        pytest.param(HEAD + "".join(f"boxes.b{i}.any = true\n" for i in range(2000)), ["limit", "32"], id="boxes"),
        pytest.param(HEAD + "#\n" * 200_000, ["limit of 256 kB"], id="size"),
        (HEAD + 'title = "a\\u001b[2J"', ["title must be text without control characters"]),
        ("name = ", ["not valid TOML"]),
        (
            HEAD + "[boxes]\n" + "".join(f"b{i} = {{any = true, points = 1}}\n" for i in range(27)),
            ["too large", "GB"],
        ),
    ],
)
def test_a_bad_file_is_named_with_its_key_and_nothing_is_written(rules, fresh, text, words):
    cli("build", "--game", "upper", "--rules", rules(text)).fails(2, "mine.toml", *words)
    assert not fresh.exists()


def test_a_build_says_what_each_changed_box_means(rules):
    text = 'name = "mine"\nextends = "upper"\n[boxes]\nones.remove = true\n'
    text += 'pair = { groups = [2], exact = true, min_total = 20, points = "matching", plus = 3, first_roll = 5 }\n'
    text += "never = { run = 6, points = 9 }\n"
    expected = [
        "pair: exactly 2 alike, with a sum of at least 20; scores the sum of those dice plus 3, and 5 more on the "
        "first roll. For example, 3 3 3 6 6 scores 15.",
        "never: any 6 faces in a row; scores 9. No roll fits, so it always scores 0.",
        "ones: removed.",
    ]
    assert ask("build", "--rules", rules(text), "--dry-run")["games"][0]["changed_boxes"] == expected
    printed = cli("build", "--rules", rules(text), "--values-only").out
    assert all(line in printed for line in expected)


@pytest.mark.parametrize(
    ("parent", "box", "restated", "key", "cleared", "roll"),
    [
        ("yatzy", "small_straight", "run = 4", "start = 1", "start = 0", (3, 4, 5, 6, 6)),
        ("generala", "four_of_a_kind", "groups = [4]", "exact = true", "exact = false", (2, 2, 2, 2, 2)),
    ],
)
def test_a_restated_pattern_is_warned_of_what_it_inherits(rules, parent, box, restated, key, cleared, roll):
    def read(*keys):
        path = rules(f'name = "mine"\nextends = "{parent}"\n[boxes.{box}]\n' + "\n".join(keys))
        changed = next(each for each in house_game(path).boxes if each.name == box)
        return points(changed, roll) > 0, cli("build", "--rules", path, "--dry-run").err

    fits, warning = read(restated)
    assert not fits and f"boxes.{box} keeps {key}" in warning and f"Add {cleared} to clear it" in warning
    assert [read(restated, cleared), read(restated, key)] == [(True, ""), (False, "")]


def test_a_rule_that_rollbook_lacks_is_not_taken_for_a_misspelling(rules):
    cli("build", "--rules", rules(HEAD + "locked_dice = true\n")).fails(2, "'locked_dice' is not supported")


def test_a_dry_run_names_the_limit_on_boxes(rules):
    boxes = "".join(f"b{i} = {{any = true, points = 1}}\n" for i in range(33))
    (game,) = ask("build", "--dry-run", "--rules", rules(f'name = "mine"\n[boxes]\n{boxes}'))["games"]
    assert "33 boxes, and the limit for a card is 32" in game["estimate"]["refusal"]


def test_an_inherited_box_may_be_called_by_its_alias(tmp_path):
    def game(box):
        (path := tmp_path / "house.toml").write_text(f'name = "house"\nextends = "kniffel"\n[boxes.{box}]\npoints = 60')
        return house_game(path)

    assert game("kniffel") == game("yahtzee")


def test_faces_in_a_box_point_to_rolls(tmp_path):
    (path := tmp_path / "house.toml").write_text('name = "house"\nextends = "upper"\n[boxes.even]\nfaces = [2, 4, 6]')
    cli("build", "--rules", path).fails(2, "unknown key 'boxes.even.faces'", "rolls = ")
