"""Every input gives an answer or an InputError. `make fuzz` runs these for longer, on new inputs each time."""

import io
import json
import warnings
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import rollbook
from rollbook.game.card_text import read_card
from rollbook.game.notation import read_action, read_boxes, read_dice, spell_action, spell_dice
from rollbook.game.rulebook import Rulebook
from rollbook.rules.load import builtin_game, house_game
from rollbook.rules.schema import BoxKeys
from tests.files.test_logs import SAME_AS_CLEAN
from tests.support import KNOWN, ROOT, plain

RULES = Rulebook(builtin_game("yahtzee"))
ROLL = (1, 1, 6, 6, 6)
ODD = [
    " ",
    "\u00a0",
    "\u2003",
    "\u200b",
    "\ufeff",
    "\n",
    "\r",
    "\t",
    "\x00",
    "\x1b",
    '"',
    "'",
    "\\",
    "²",
    "٣",
    "é",
    "\udc80",
]


def phrases(*words, most=8):
    """Text made of words that the parser knows, odd characters, and anything else."""
    return st.lists(st.sampled_from(words) | st.sampled_from(ODD) | st.text(max_size=2), max_size=most).map("".join)


DICE_WORDS = ("1", "6", "66", "0", "7", "-", ",", "[", "]", "⚅", ".0", " ")
BOX_WORDS = ("ones", "fh", "full", "house", "straight", "Sm.", "3", "kind", "yahtzee", "_bonus", "bonus", ",", " ")


@pytest.fixture(scope="module")
def tables(common_games):
    with rollbook.open(common_games) as book:
        yield book


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


@given(phrases(*DICE_WORDS))
def test_dice(typed):
    with suppress(rollbook.InputError):
        faces = read_dice(typed)
        assert set(faces) <= {1, 2, 3, 4, 5, 6} and read_dice(spell_dice(faces)) == faces


@given(phrases("keep", "hold", "reroll", "score", "s", "k", "all", "none", ":", *DICE_WORDS, *BOX_WORDS))
def test_actions(typed):
    with suppress(rollbook.InputError):
        action = read_action(RULES.game, typed, ROLL)
        assert read_action(RULES.game, spell_action(RULES.game, action), ROLL) == action


@given(phrases("=", "=25", "=50", "=100", "=3", "9" * 5000, *BOX_WORDS))
def test_cards_and_boxes(typed):
    with suppress(rollbook.InputError):
        assert set(read_boxes(RULES.game, typed)) <= set(range(13))
    with suppress(rollbook.InputError):
        card = read_card(RULES, typed)
        assert read_card(RULES, card.entries()) == card


LOG = "turn,player,game,rerolls,dice,action,note\n1,A,upper,2,11666,keep 666,x\n1,A,upper,1,22666,score sixes,y\n"
OTHER_FORMS = [
    SAME_AS_CLEAN["a JSON list"].encode(),
    *map(Path.read_bytes, sorted(ROOT.glob("tests/files/workbooks/*"))),
]
POSITIONS = "open_boxes,upper_total,yahtzee_scored,dice,rerolls,action,value\nsixes,40,false,11666,2,keep 666,2.5\n"
CELLS = phrases(",", ";", '"', "\n", "1,000", "nan", "-1", "keep", "upper", "die1", "dice", *DICE_WORDS, most=3)


@st.composite
def spoilt(draw, originals, pieces):
    """One of the originals, with a few stretches replaced."""
    data = draw(st.sampled_from(originals))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        piece = draw(pieces.map(lambda text: text.encode(errors="surrogateescape")) | st.binary(max_size=3))
        data = data[:start] + piece + data[start + draw(st.sampled_from([0, 1, 5, len(piece)])) :]
    return data


def plain_luck_and_final(decisions):
    """Replay a game of `upper` on the plain solver. Luck is what each throw adds to the best that can be expected."""
    solver = plain("upper")
    state, points, luck, expected = solver.start, 0, 0, KNOWN["values"]["upper"]
    for each in decisions:
        worths = dict(solver.advise(state, each.dice, each.rerolls))
        luck += points + max(worths.values()) - expected
        if each.action not in worths:  # keeping every die
            worths[each.action] = solver.advise(state, each.dice, each.rerolls - 1)[0][1]
        expected = points + worths[each.action]
        for name, scored, _ in solver.ways(state, tuple(each.dice), each.rerolls):
            if each.action == f"score {name}":
                state, points = solver.after(state, name, scored), points + scored
    return luck, expected


@example(LOG.encode())
@given(
    spoilt(
        [LOG.encode(), LOG.encode("utf-16"), SAME_AS_CLEAN["a workbook"], SAME_AS_CLEAN["parquet"], *OTHER_FORMS], CELLS
    )
)
def test_logs(tables, content):
    with suppress(rollbook.InputError), warnings.catch_warnings(action="ignore"):
        reviewed = tables.review(io.BytesIO(content))
        for game in reviewed:
            assert game.final == pytest.approx(game.par + game.luck - game.errors)
            if game.decisions and reviewed.game == "upper" and game.par == pytest.approx(KNOWN["values"]["upper"]):
                assert (game.luck, game.final) == pytest.approx(plain_luck_and_final(game.decisions))


@given(spoilt([POSITIONS.encode()], CELLS))
def test_files_of_positions(tables, content):
    with suppress(rollbook.InputError), warnings.catch_warnings(action="ignore"):
        report = tables.grade_file(io.BytesIO(content), "upper")
        assert isinstance(report, rollbook.StateReport) or report.mean_loss >= 0
        assert json.dumps(rollbook.as_json(report), allow_nan=False)


KEYS = [
    *("name", "title", "extends", "dice", "rerolls", "forced_order", "save_rerolls", "boxes", "upper_bonus"),
    *("upper_bonus.threshold", "upper_bonus.points", "adversary.fewest_dice", "extra_yahtzee.box"),
    *("extra_yahtzee.joker", "colors", "upper_bonus.tiers", "boxes.new", 'boxes."[key]"'),
    *(f"boxes.{box}.{key}" for box in ("new", "yahtzee") for key in BoxKeys.model_fields),
]
VALUES = [
    *("0", "1", "5", "-1", "1.5", "inf", "true", "false", "[]", "[2, 2]", "[[1]]", '["fh"]', "{}", "{ a = 1 }"),
    *(
        '"sum"',
        '"free"',
        '"upper"',
        '"new"',
        '"yahtzee"',
        '["12345"]',
        '"x.toml"',
        '"\\u0000.toml"',
        '""',
        "2026-01-01",
    ),
]


@given(
    st.dictionaries(st.sampled_from(KEYS), st.sampled_from(VALUES), max_size=4), st.just("") | phrases("=", "[", "a")
)
def test_rules(folder, changes, noise):
    keys = {"name": '"mine"', "extends": '"yahtzee"'} | changes
    text = "".join(f"{key} = {value}\n" for key, value in keys.items()) + noise
    (folder / "rules.toml").write_bytes(text.encode(errors="surrogateescape"))
    with suppress(rollbook.InputError):
        game = house_game(folder / "rules.toml")
        assert {outcome.box for outcome in Rulebook(game).scoring.outcomes} == set(range(len(game.boxes)))


WRAPPERS = [
    *("{}", "explain {}", "explain analyze {}", "explain (analyze) {}", "describe {}", "summarize {}", "from ({})"),
    *("with x as ({}) from x", "with x as materialized ({}) select 1", "select 1; {}", "select ({})"),
    *("pivot ({}) on a using count(*)", "with x as ({}) pivot games on game using count(*)", "from query($$ {} $$)"),
]
GAPS = st.sampled_from([" ", "\u00a0", "\u2003", "\u3000", "\ufeff", "\n", "/* ' */", "-- )\n", "\x00", "\r", ""])


@given(st.lists(st.sampled_from(WRAPPERS), max_size=3), GAPS, GAPS, st.just("") | phrases("'", "--", ";", most=2))
def test_no_query_writes(tables, folder, wrappers, before, after, noise):
    canary = folder / "canary.csv"
    canary.write_text("alive")
    query = f"copy (select 1 as a) to '{canary}'"
    for wrapper in wrappers:
        query = wrapper.format(f"{before}{query}{after}")
    with suppress(rollbook.InputError):
        tables.sql(before + query + noise)
    assert canary.read_text("utf-8") == "alive"
