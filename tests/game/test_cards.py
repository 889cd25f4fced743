"""Cards and box names as people write them."""

from dataclasses import replace

import pytest

from rollbook import InputError
from rollbook.game.card_text import read_card
from rollbook.game.notation import read_box
from rollbook.game.rulebook import Rulebook
from tests.support import CARDS, rules_of

YAHTZEE = Rulebook(rules_of("yahtzee"))


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        ("ones=3,fives=-", "ones=3"),
        ("ones=3, fives= ,sixes=\u2013", "ones=3"),
        ({"ones": 3, "fives": None, "sixes": float("nan")}, "ones=3"),
        ("yahtzee=150,fours=20", "yahtzee=50,fours=20,yahtzee_bonus=100"),
        ("yahtzee=150,fours=20,yahtzee_bonus=100", "yahtzee=50,fours=20,yahtzee_bonus=100"),
    ],
)
def test_it_reads_as_a_clean_card(written, clean):
    assert read_card(YAHTZEE, written) == read_card(YAHTZEE, clean)


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("fives=-,fives=10", "named twice"),
        ("fives", "not a box with its points"),
        ("yahtzee=100", "cannot hold 100"),
        ("yahtzee=150", "yahtzee_bonus cannot be 100"),
        ("yahtzee=150,fours=20,ones=5,yahtzee_bonus=200", "has a bonus of 100 in it"),
    ],
)
def test_it_is_refused(written, words):
    with pytest.raises(InputError, match=words):
        read_card(YAHTZEE, written)


PRINTED = {
    "kniffel": {"Gr. Straße": "large_straight", "KL. STRASSE": "small_straight", "3er Pasch": "three_of_a_kind"},
    "yatzy": {
        "Tvaor": "twos",
        "kak": "full_house",
        "Enere": "ones",
        "Hus": "full_house",
        "Sjanse": "chance",
        "Ét par": "one_pair",
        "Fire ens": "four_of_a_kind",
        "Hoj": "large_straight",
    },
    "maxi-yatzy": {"Hus": "villa", "Hytte": "full_house", "Taarn": "tower"},
    "yacht-dice": {"Big Straight": "large_straight", "Four Dice": "four_of_a_kind", "S. Straight": "small_straight"},
}


@pytest.mark.parametrize("name", PRINTED)
def test_a_game_answers_to_its_printed_card(name):
    game = rules_of(name)
    assert {typed: game.boxes[read_box(game, typed)].name for typed in PRINTED[name]} == PRINTED[name]


def test_a_title_may_be_typed_without_its_accents():
    ones, *others = rules_of("upper").boxes
    assert read_box(replace(rules_of("upper"), boxes=(replace(ones, title="Carré"), *others)), "carre") == 0


@pytest.mark.parametrize(("game", "text", "entries"), CARDS["read"])
def test_a_card_is_read_as_the_page_reads_it(game, text, entries):
    assert read_card(Rulebook(rules_of(game)), text).entries() == entries


@pytest.mark.parametrize(("game", "text"), CARDS["refused"])
def test_a_card_is_refused_as_the_page_refuses_it(game, text):
    with pytest.raises(InputError):
        read_card(Rulebook(rules_of(game)), text)
