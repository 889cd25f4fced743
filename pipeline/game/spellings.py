"""The names that people give to boxes. The catalog stores this table too, so SQL knows the same ones."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from ..rules.game import Box, Game
from ..rules.names import squeezed
from .printed_names import PRINTED_NAMES

MOST_FORMS = 64  # of one name

# What may stand for a word of a box's name. The word itself always may.
_SHORT_FORMS = {
    "small": ["sm", "sml", "s", "little"],
    "large": ["lg", "lge", "lrg", "l", "big"],
    "straight": ["str", "strt", "street"],
    "chance": ["c"],
    "yahtzee": ["y", "yz"],
    "yatzy": ["y", "yz"],
    "of_a": ["of", ""],
    "kind": ["dice", "times"],
    "color": ["colour"],
    "pairs": ["pair"],
    "one": ["1"],
    "two": ["2"],
    "three": ["3"],
    "four": ["4"],
    "five": ["5"],
    "six": ["6"],
    "ones": ["one"],
    "twos": ["two"],
    "threes": ["three", "treys"],
    "fours": ["four"],
    "fives": ["five"],
    "sixes": ["six"],
}
# How letters are typed on a keyboard that lacks them: as German does, as Danish does, and as the nearest letter.
_WITHOUT_THE_LETTER = [
    str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}),
    str.maketrans({"å": "aa", "ø": "oe", "æ": "ae"}),
    str.maketrans({"ß": "ss", "ø": "o", "æ": "ae"}),
]
_WORD = re.compile(r"of_a(?=_)|[^_]+")


@lru_cache(64)
def spellings(game: Game) -> dict[str, list[int]]:
    """Return each spelling with the boxes that it could mean. One that could mean several names none of them.

    A name or alias as it is stored comes first, and always means its own box. Every other spelling is `squeezed`.
    """
    own = {name: [index] for index, box in enumerate(game.boxes) for name in (box.name, *box.aliases)}
    whole, shortened, by_word = defaultdict(set), defaultdict(set), defaultdict(set)
    for index, box in enumerate(game.boxes):
        for name in (box.name, *box.aliases):
            whole[squeezed(name)].add(index)
        for form in (squeezed(box.title), str(box.face or ""), *_shortened(box)):
            shortened[form].add(index)
        for word in _WORD.findall(box.name):
            by_word[word].add(index)
    # One word of a name is too little to go by, but `straight` should be told that there are two.
    for word, boxes in by_word.items():
        if len(boxes | shortened.get(word, set())) > 1 and not word.isdecimal():
            shortened[word] |= boxes
    known = _printed(game) | shortened | whole  # of two that are spelt alike, the later counts
    plain: dict[str, set[int]] = defaultdict(set)
    for spelling, boxes in known.items():
        for form in _without_accents(spelling):
            plain[form] |= boxes
    looser = {spelling: sorted(boxes) for spelling, boxes in (plain | known).items()}
    return own | {spelling: boxes for spelling, boxes in looser.items() if spelling and spelling not in own}


def _printed(game: Game) -> dict[str, set[int]]:
    cards = [PRINTED_NAMES[alias] for box in game.boxes for alias in box.aliases if alias in PRINTED_NAMES]
    return {
        squeezed(name): {index}
        for card in cards
        for index, box in enumerate(game.boxes)
        for name in card.get(box.name, ())
    }


def _without_accents(spelling: str) -> set[str]:
    taken_apart = (unicodedata.normalize("NFD", spelling.translate(letters)) for letters in _WITHOUT_THE_LETTER)
    return {squeezed("".join(each for each in form if not unicodedata.combining(each))) for form in taken_apart}


def _shortened(box: Box) -> Iterator[str]:
    choices = [[word, *_SHORT_FORMS.get(word, [])] for word in _WORD.findall(box.name)]
    return (squeezed("".join(words)) for words in islice(product(*choices), MOST_FORMS))
