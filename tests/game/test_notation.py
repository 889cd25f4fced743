"""One notation and one set of rules for a position, in Python, SQL and the batches."""

import re
import tomllib

import pyarrow as pa
import pytest

import rollbook
from rollbook.game import encoding
from rollbook.lookup import puzzle
from rollbook.rules import card_bits
from rollbook.store.parts.targets import enough_targets
from tests.support import ROOT

CASES = tomllib.loads((ROOT / "tests/known/notation.toml").read_text("utf-8"))
POSITION = CASES["position"]
ADVISE = """
    select action, value from advise('yahtzee', $dice, $rerolls, $open_boxes, $upper_total, $yahtzee_scored)
    where rank = 1
"""


def by_python(book, position):
    best = book.advise(**position)[0]
    return best.action, best.value


def by_sql(book, position):
    return tuple(book.sql(ADVISE, position).to_pylist()[0].values())


def by_batch(book, position):
    table = book.best_actions(pa.Table.from_pylist([position]))
    return table["action"][0].as_py(), book.grade(table)["best_value"][0].as_py()


@pytest.mark.parametrize("ask", [by_python, by_sql, by_batch])
@pytest.mark.parametrize("case", CASES["cases"], ids=str)
def test_a_position(book, ask, case):
    position = POSITION | {key: value for key, value in case.items() if key in POSITION}
    if "refused" in case:
        with pytest.raises(rollbook.InputError, match=re.escape(case["refused"])):
            ask(book, position)
    else:
        assert ask(book, position) == pytest.approx(by_python(book, POSITION | case.get("means", {})), abs=1e-9)


def loss_in_a_game(book, action):
    card = {"twos": 6, "threes": 9, "fours": 12, "fives": 15, "sixes": 24, "3k": 0, "4k": 0, "ss": 0, "ls": 0, "5k": 50}
    after = book.scorecard(card=card, dice=POSITION["dice"], rerolls=POSITION["rerolls"], action=action)
    filled = [f"score {box}" for box in POSITION["open_boxes"] if box in after.card]
    played = filled[0] if filled else f"keep {' '.join(map(str, after.kept)) or 'none'}"
    return next(option.loss for option in book.advise(**POSITION) if option.action == played)


def loss_in_a_batch(book, action):
    return book.grade(pa.Table.from_pylist([POSITION | {"action": action}]))["loss"][0].as_py()


@pytest.mark.parametrize("loss", [loss_in_a_game, loss_in_a_batch])
@pytest.mark.parametrize("case", CASES["actions"], ids=str)
def test_an_action(book, loss, case):
    if "refused" in case:
        with pytest.raises(rollbook.InputError, match=re.escape(case["refused"])):
            loss(book, case["action"])
    else:
        (expected,) = (option.loss for option in book.advise(**POSITION) if option.action == case["means"])
        assert loss(book, case["action"]) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("in_sql", "in_python"),
    [
        ("scored_bit()", card_bits.YAHTZEE_SCORED),
        ("box_bit(31)", card_bits.box_bit(31)),
        ("one_turn()", card_bits.ONE_TURN),
        ("first_roll_bit()", card_bits.FIRST_ROLL),
        ("tie()", encoding.TIE),
        ("score_code()", encoding.SCORE_CODE),
        ("puzzle_throws()", puzzle.THROWS),
    ],
)
def test_the_constants_agree(book, in_sql, in_python):
    assert book.sql(f"select internal.{in_sql}")[0][0].as_py() == in_python


@pytest.mark.parametrize(("wanted", "par"), [(0, 0), (99, 0), (100, 0), (280, 254.6), (-5, 71.9), (401, 254.6)])
def test_the_sql_offers_the_same_targets(book, wanted, par):
    in_sql = book.sql("select internal.enough_targets(?, ?)", [wanted, par])[0][0].as_py()
    assert enough_targets(wanted, par) == ["--max-target", str(in_sql)]
    assert in_sql > max(wanted, par)
