import csv
import io

import pytest

import rollbook
from rollbook.cli import main
from tests.support import KNOWN, ask, cli, process

pytestmark = pytest.mark.usefixtures("data")

YAHTZEE = KNOWN["values"]["yahtzee"]


def test_value_in_every_format():
    assert ask("value") == {"game": "yahtzee", "value": pytest.approx(YAHTZEE, abs=1e-9)}
    (row,) = csv.DictReader(io.StringIO(cli("value", "--format", "csv").out))
    assert float(row["value"]) == ask("value")["value"]
    assert cli("value").out.startswith("yahtzee, empty card\nExpected points to come: 254.587728734")


@pytest.mark.every_game
def test_the_game_can_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("ROLLBOOK_GAME", "upper")
    assert (ask("value")["game"], ask("value", "--game", "yacht")["game"]) == ("upper", "yacht")


def test_final_counts_a_certain_upper_bonus_once():
    answer = ask("value", "--game", "upper", "--card", "ones=5,twos=10,3s=15,fours=20,fives=25,sixes=30")
    assert (answer["value"], answer["final"]) == (35, 140)
    answer = ask("advise", "12345", "--card", "yahtzee=50,Full House=25,yahtzee_bonus=100")
    assert answer["final"] == answer["options"][0]["final"] == 175 + answer["options"][0]["value"]


def test_a_card_may_list_its_bonuses():
    card = "ones=3,twos=6,threes=9,fours=12,fives=15,sixes=18,yahtzee=50,chance=20"
    assert ask("value", "--card", f"{card},Upper Bonus=35") == ask("value", "--card", card)
    assert ask("value", "--card", f"{card},YahtzeeBonus=100") == ask("value", "--card", f"{card},yahtzee_bonus=100")
    cli("value", "--card", "ones=3,upper_bonus=35").fails(2, "an upper total of 3 earns 0")


def test_advise_starts_with_the_position_and_the_best_play():
    lines = cli("advise", "6,1,6,1,6", "--roll", 3, "--open", "FH,aces", "--upper", 40).out.splitlines()
    assert lines[0] == (
        "yahtzee, open: ones, full_house; upper total 40 of 63; Yahtzee box holds 0; dice 6 1 6 1 6; 0 rerolls left"
    )
    assert lines[1] == "Best: score full_house"
    assert ask("advise", "11666", "--roll", 2) == ask("advise", 1, 1, 6, 6, 6, "--rerolls", 1)


def test_adversary_shows_dice_and_indices():
    assert "indices 1 2, which show 4 3" in cli("adversary", "54321").out


def test_games_lists_what_is_built(fresh):
    assert not any(game["built"] for game in ask("games")["games"])
    ask("build", "--game", "upper")
    built = [(g["game"], g["value"], len(g["boxes"])) for g in ask("games")["games"] if g["built"]]
    assert built == [("upper", pytest.approx(KNOWN["values"]["upper"]), 6)]


def test_missing_tables_exit_1_with_the_command(fresh):
    cli("value", "--game", "yatzy").fails(1, "Run: rollbook build --game yatzy")
    ask("build", "--game", "upper")
    cli("advise", "11666").fails(1, "Run: rollbook build --game yahtzee")


@pytest.mark.parametrize(
    ("arguments", "python", "words"),
    [
        ("advise 1 2 3 4 7", {"dice": [1, 2, 3, 4, 7]}, "not 7"),
        ("advise 1234", {"dice": [1, 2, 3, 4]}, "expected 5 dice, got 4"),
        ("advise 12x45", {"dice": "12x45"}, "not 12x45"),
        ("advise 12345 --rerolls 3", {"rerolls": 3}, "from 0 to 2, not 3"),
        ("advise 12345 --game yatzi", {"game": "yatzi"}, "Did you mean yatzy?"),
        ("advise 12345 --open chanse", {"open_boxes": ["chanse"]}, "Did you mean chance?"),
        ("advise 12345 --open {}'", {"open_boxes": ["{}'"]}, 'no box "{}\'"'),
        ("advise 12345 --open ones,aces", {"open_boxes": ["ones", "aces"]}, "ones is named twice"),
        ("advise 12345 --card ones=1,aces=1", {"card": "ones=1,aces=1"}, "ones is named twice"),
        ("advise 12345 --card ful_house=0", {"card": {"ful_house": 0}}, "Did you mean full_house?"),
        (
            "advise 12345 --card fh=24",
            {"card": {"fh": 24}},
            "full_house cannot hold 24 in yahtzee; it scores 0 or 25.",
        ),
        ("advise 12345 --card chance=0", {"card": {"chance": 0}}, "it scores 5 to 30"),
        ("advise 12345 --card ones", {"card": "ones"}, "such as full_house=25"),
        ("advise 12345 --card yahtzee_bonus=100", {"card": {"yahtzee_bonus": 100}}, "only earned once"),
        (
            "advise 12345 --card yahtzee=50,yahtzee_bonus=100",
            {"card": "yahtzee=50,yahtzee_bonus=100"},
            "can be 0",
        ),
        ("advise 12345 --upper 5", {"upper_total": 5}, "cannot make an upper total of 5."),
        ("advise 12345 --open ones --upper 1", {"open_boxes": ["ones"], "upper_total": 1}, "total of 1"),
        ("advise 12345 --open ones --upper=-1", {"open_boxes": ["ones"], "upper_total": -1}, "total of -1"),
        ("advise 12345 --yahtzee-scored", {"yahtzee_scored": True}, "yahtzee is open"),
        ("advise 12345 --open ,", {"open_boxes": []}, "the card is full"),
        (
            "advise 12345 --game yatzy-forced --open ones",
            {"game": "yatzy-forced", "open_boxes": ["ones"]},
            "is forced",
        ),
        ("advise 12345 --card ones=1 --open twos", {"card": "ones=1", "open_boxes": ["twos"]}, "not both"),
    ],
)
@pytest.mark.every_game
def test_bad_positions_get_one_line_and_python_raises_the_same(book, arguments, python, words):
    run = cli(*arguments.split())
    run.fails(2, words)
    with pytest.raises(ValueError) as caught:
        book.advise(**{"dice": "12345", **python})
    assert isinstance(caught.value, rollbook.InputError)
    assert run.err == f"Error: {caught.value}\n"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("adversary 12345 --scores 10001,0,0,0", "not 10001"),
        ("adversary 12345 --scores=-1,0,0,0", "not -1"),
        ("adversary 12345 --scores 1.5,0,0,0", "not 1.5"),
        ("adversary 12345 --scores 1,2,3", "expected 4 scores"),
        ("adversary 12347", "not 7"),
        ("advise 12345 --roll 4", "--roll must be from 1 to 3"),
        ("advise 12345 --roll 1 --rerolls 0", "disagree"),
        ("advise", "DICE"),
        ("value --saved 1", "does not save rolls"),
        ("value --upper x", "--upper"),
        ("value --open ones --upper " + "9" * 40, "too large"),
        ("value --format xml", "--format"),
        ("valeu", "valeu"),
        ("build --game yatzi", "Did you mean yatzy?"),
        ("build --game ../x", "unknown game"),
        ("build --rules nowhere.toml", "nowhere.toml: No such file"),
    ],
)
def test_other_bad_input(arguments, words):
    cli(*arguments.split()).fails(2, words)


@pytest.mark.parametrize("command", main.commands)
def test_every_command_has_an_example(command):
    assert f"rollbook {command}" in cli(command, "--help").out.split("Example:")[1]


def test_version():
    assert process("--version").out == f"rollbook, version {rollbook.__version__}\n"
