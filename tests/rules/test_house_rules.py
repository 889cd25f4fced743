import tomllib

import pytest

from rollbook.rules.load import house_game
from rollbook.rules.names import builtin_games
from rollbook.rules.schema import check_keys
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
