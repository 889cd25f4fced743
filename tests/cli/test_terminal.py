import builtins
import re

import pytest

from tests.support import ask, cli

pytestmark = pytest.mark.usefixtures("data")

BOXES = ["ones", "s twos", "score 3s", "Fours", "5s", "sixes"]


@pytest.fixture
def play(monkeypatch):
    def run(lines, *options):
        """Type the lines. One that is a function is called between two prompts instead."""
        waiting = iter(lines)

        def typed():
            for line in waiting:
                if not callable(line):
                    return line
                line()
            raise EOFError

        monkeypatch.setattr(builtins, "input", typed)
        return cli("play", *options)

    return run


def test_a_whole_game_is_repeatable_logged_as_it_goes_and_reviewed(play, tmp_path):
    log, sizes = tmp_path / "game.csv", []
    lines = ["hint", "keep none", lambda: sizes.append(len(log.read_text("utf-8").splitlines())), "nonsense", *BOXES]
    run = play(lines, "--game", "upper", "--seed", 5, "--log", log)
    (game,) = ask("review", log, "--game", "upper")["games"]
    assert (run.status, sizes, game["finished"], len(game["decisions"])) == (0, [2], True, 7)
    assert all(
        words in run.out for words in ("expected final", "Coach: ", "no box 'nonsense'", f"Final {game['final']} =")
    )
    detour = ["none", "none", "undo", "undo", "undo", "none", *BOXES]
    (again,) = play(detour, "--game", "upper", "--seed", 5, "--format", "json").json()["games"]
    assert again["decisions"][1].pop("aided") and again["decisions"] == game["decisions"]  # that one was undone
    play([], "--log", log).fails(2, "a log of upper")


def test_a_game_against_the_computer_has_its_moves_and_a_result(play):
    run = play(
        ["hint", "twos", "undo", "fours", "twos", "pair", "any_face"], "--game", "one-die", "--opponent", "--seed", 3
    )
    assert run.status == 0 and run.out.count("The computer threw") == 5 and "chance to win (exact)" in run.out
    mine, theirs = map(int, re.findall(r"^total +(\d+) +(\d+)", run.out, re.MULTILINE)[-1])
    assert mine < theirs and f"The computer wins, {theirs} to {mine}." in run.out


def test_own_dice(play):
    lines = ["1234", "11666", "666", "12345", "26", "undo", "k 666", "6 6 6 6 2", "sixes"]
    run = play(lines, "--own-dice", "--format", "json")
    assert [(d["dice"], d["action"]) for d in run.json()["games"][0]["decisions"]] == [
        ([1, 1, 6, 6, 6], "keep 6 6 6"),
        ([2, 6, 6, 6, 6], "score sixes"),
    ]
    assert "expected 5 dice" in run.err and "do not hold the 6 6 6" in run.err


@pytest.mark.every_game
def test_the_program_is_the_adversary(play):
    run = play(["keep none", "chance", "undo", "ones"], "--game", "yahtzee-adversary", "--seed", 1, "--format", "json")
    decisions = run.json()["games"][0]["decisions"]
    assert [(d["by"], d["action"][:5]) for d in decisions] == [
        ("adversary", "keep "),
        ("player", "score"),
        ("adversary", "keep "),
    ]
    assert decisions[0]["loss"] == decisions[2]["loss"] == 0 and "no reroll is left" in run.err
