"""What earlier releases stored, read and offered. tests/formats has a folder for each format's release."""

import json
import shlex
import shutil
import subprocess
import sys

import pyarrow as pa
import pytest

import rollbook
from rollbook.learned import endgame
from rollbook.learned.adviser import Adviser
from tests.support import ROOT, ask, rules_options, snapshot

pytestmark = pytest.mark.slow  # each test builds or opens a folder of its own

FIXTURES = {path.name: path for path in (ROOT / "tests/formats").glob("[0-9]*")}
LOGS = ROOT / "tests/formats/logs"  # one log, in every form that a release has read


@pytest.fixture(params=sorted(FIXTURES))
def released(request, fresh, monkeypatch):
    """The answers that a release gave. Its folder is the default one."""
    if request.param == "4":
        ask_the_network_alone(monkeypatch)
    shutil.unpack_archive(FIXTURES[request.param] / "data.tar.xz", fresh.parent)
    return json.loads((FIXTURES[request.param] / "answers.json").read_text("utf-8"))


def ask_the_network_alone(monkeypatch):
    """That release solved only four boxes, and did not look ahead. Without those, its network must answer as it did."""
    with_foresight = Adviser.appraise

    def appraise(adviser, tallies):
        found = with_foresight(adviser, tallies)
        return found._replace(worth=found.worth - found.foresight[:, adviser.model.row_of_entry])

    monkeypatch.setattr(Adviser, "appraise", appraise)
    monkeypatch.setattr(endgame, "MOST_WORK", 0)


def check_still_holds(found, stored):
    """Check an answer against a stored one. It may have gained keys."""
    if isinstance(stored, dict):
        for key in stored:
            check_still_holds(found[key], stored[key])
    elif isinstance(stored, list):
        for pair in zip(found, stored, strict=True):
            check_still_holds(*pair)
    else:
        assert found == pytest.approx(stored, abs=1e-9)


def check_answers(answers):
    for command, answer in answers.items():
        check_still_holds(ask(*shlex.split(command)), answer)
    assert all(game["ok"] for game in ask("verify")["games"])


def test_it_answers_as_before_without_being_written_to(released, fresh):
    for path in [fresh, *fresh.rglob("*")]:
        path.chmod(0o555)
    before = snapshot(fresh)
    check_answers(released)
    assert snapshot(fresh) == before


def test_it_takes_a_new_game_without_solving_the_old_ones_again(released):
    old = [game["game"] for game in ask("games")["games"] if game["built"]]
    built = rollbook.build_tables([*old, "upper"], values_only=True)
    assert {game.game for game in built if game.stages} == {"upper"}
    check_answers(released)


@pytest.mark.parametrize("released", ["1"], indirect=True)
def test_the_first_format_gets_todays_macros(released):
    position = {"open_boxes": "sixes chance", "upper_total": 0, "yahtzee_scored": False, "dice": "66666", "rerolls": 0}
    with rollbook.open() as book:
        (best,) = book.best_actions(pa.Table.from_pylist([position]), "small-forced")["action"].to_pylist()
        in_sql = book.sql("select action from advise('small-forced', '66666', 0, 'sixes chance') where rank = 1")
        assert best == in_sql[0][0].as_py() == book.explain(game="small-forced", **position)[0].action == "score sixes"
        assert book.sql("select sum(probability) from decisions where turn = 1 and rerolls = 3")[0][0].as_py() == (
            pytest.approx(1)
        )


@pytest.mark.parametrize("released", ["1"], indirect=True)
def test_a_folder_of_the_first_format_takes_a_duel(released):
    ask("build", *rules_options(["one-die"]), "--duel")
    check_answers(released)
    later = json.loads((FIXTURES["2"] / "answers.json").read_text("utf-8"))
    check_answers({command: answer for command, answer in later.items() if "one-die" in command})


@pytest.mark.parametrize("program", sorted(ROOT.glob("tests/formats/*/program.py")), ids=lambda path: path.parent.name)
def test_a_released_program_gives_its_answers(program, tmp_path):
    run = subprocess.run([sys.executable, program], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    check_still_holds(json.loads(run.stdout), json.loads(program.with_suffix(".json").read_text("utf-8")))


@pytest.mark.parametrize("name", sorted(path.name for path in LOGS.iterdir()))
def test_every_form_of_log_is_still_read(data, name):
    reviewed = ask("review", LOGS / name)
    (game,) = reviewed["games"]
    assert (game["id"], round(game["final"], 2), round(game["errors"], 2)) == ("Åsa", 250.82, 9.46)
    assert "warnings" not in reviewed
