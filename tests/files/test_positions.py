"""Tables and files of positions: a column that would change the answer is honoured or refused."""

import numpy as np
import pyarrow as pa
import pytest

import rollbook
from tests.files.test_logs import workbook
from tests.support import ask, cli

pytestmark = pytest.mark.usefixtures("data")

POSITION = {"open_boxes": None, "upper_total": 0, "yahtzee_scored": False, "dice": "11122", "rerolls": 2}
HEADER = "open_boxes,upper_total,yahtzee_scored,dice,rerolls,action"


@pytest.mark.every_game
def test_a_game_column_is_honoured(book, saved):
    rows = [POSITION | {"game": "Kniffel", "action": "score full_house"}]
    assert book.best_actions([POSITION])["action"].to_pylist() == ["keep 1 1 1"]
    assert book.best_actions(rows)["action"].to_pylist() == ["score full_house"]
    assert book.grade(rows)["loss"].to_pylist() == [0]
    np.testing.assert_array_equal(book.option_values(rows), book.option_values([POSITION], "kniffel"))
    report = ask("grade", saved(f"{HEADER},game\n,0,false,11122,2,fh,kniffel\n"))
    assert (report["game"], report["optimal"]) == ("kniffel", 1)


@pytest.mark.parametrize("call", ["best_actions", "option_values", "grade"])
@pytest.mark.parametrize(
    ("changes", "game", "words"),
    [
        ([{"game": "upper"}], "yahtzee", "says upper, but yahtzee was asked for"),
        ([{"game": "upper"}, {"game": "yahtzee"}], None, "several games"),
        ([{}, {"need": 200}], None, "the column need is not supported"),
        ([{"Target": 200}], None, "the column target is not supported"),
    ],
)
def test_a_column_that_cannot_be_honoured_is_refused(book, call, changes, game, words):
    with pytest.raises(rollbook.InputError, match=words):
        getattr(book, call)([POSITION | {"action": "keep 1"} | change for change in changes], game)


def test_labels_named_target_are_no_target(book):
    for labels in ([0.5, 254.0], [0, 1], ["keep 1", "keep 2"]):
        assert book.best_actions([POSITION | {"target": label} for label in labels])["target"].to_pylist() == labels


def test_a_dict_without_its_boxes_is_not_the_empty_card(book):
    with pytest.raises(rollbook.InputError, match="row 1: open_boxes is missing"):
        book.best_actions([POSITION, {key: POSITION[key] for key in POSITION if key != "open_boxes"}])


def test_simulated_games_name_their_game(book, tmp_path):
    book.simulate(5, 1, "small-free", output=tmp_path / "games.parquet")
    assert (book.grade_file(tmp_path / "games.parquet").game, book.review(tmp_path / "games.parquet").game) == (
        "small-free",
    ) * 2


def test_a_later_batch_may_not_change_the_game(book):
    batches = [pa.Table.from_pylist([POSITION | {"game": game}]) for game in ("upper", "yahtzee")]
    with pytest.raises(rollbook.InputError, match="several games"):
        list(book.option_values(batches))


def test_a_game_column_of_ids_is_passed_over(book):
    for ids in (["a", "b"], [1, 2]):
        assert book.best_actions([POSITION | {"game": each} for each in ids])["game"].to_pylist() == ids


def test_dice_in_columns_and_positions_as_they_come_from_a_game(book):
    spread = {key: value for key, value in POSITION.items() if key != "dice"}
    spread |= {f"die{place}": int(face) for place, face in enumerate("11122", 1)}
    assert book.best_actions([spread])["action"] == book.best_actions([POSITION])["action"]
    position = book.new_game(seed=1).position
    assert book.best_actions([position])["action"].to_pylist() == [book.advise(**position)[0].action]


def test_only_the_columns_that_the_game_needs(saved):
    path = saved("open_boxes,upper_total,dice,rerolls,action\nsixes,30,11666,2,666\n")
    assert ask("grade", path, "--game", "upper")["optimal"] == 1
    cli("grade", path).fails(2, "the column yahtzee_scored is missing")


def test_a_workbook_of_positions(saved):
    rows = [HEADER.split(","), ["sixes", 63, False, 11666, 2, 666], [None, 0, False, 11666, 2, "ones"]]
    report = ask("grade", saved(workbook(positions=rows)))
    assert (report["optimal"], report["worst"][0]["line"]) == (0.5, 3)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ('ones,"1,000",false,11666,2,ones,', ["line 2", "'1,000' is ambiguous"]),
        ('ones,63,false,11666,2,ones,"1,250"', ["line 2", "'1,250' is ambiguous"]),
        ("ones,1" + "0" * 30 + ",false,11666,2,ones,", ["line 2", "whole number"]),
        ('ones,63,false,11666,2,ones,"1\nones,63,false,11666,2,ones,', ["line 2", "quote"]),
    ],
)
def test_a_doubtful_cell_is_refused(saved, row, words):
    cli("grade", saved(f"{HEADER},value\n{row}\n")).fails(2, *words)
