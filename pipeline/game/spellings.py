"""The names that people give to boxes. The catalog stores this table too, so SQL knows the same ones."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product

from ..rules.game import Box, Game
from ..rules.names import squeezed

# The names on printed cards. An alias is part of the stored rules, so adding these to the rules files would make every
# built folder out of date. A card is known by an alias that only it has, which a house rule inherits.
_NORDIC = {  # Swedish is in the rules files; this adds Norwegian, Danish and Finnish
    "ones": ["enere", "ettere", "1'ere", "1:or", "ykköset"],
    "twos": ["toere", "2'ere", "2:or", "kakkoset"],
    "threes": ["treere", "3'ere", "3:or", "kolmoset"],
    "fours": ["firere", "4'ere", "4:or", "neloset"],
    "fives": ["femmere", "5'ere", "5:or", "viitoset", "vitoset"],
    "sixes": ["seksere", "6'ere", "6:or", "kuutoset", "kutoset"],
    "one_pair": ["1 par", "ét par", "pari", "yksi pari"],
    "two_pairs": ["2 par", "to par", "kaksi paria"],
    "three_pairs": ["3 par", "kolme paria"],
    "three_of_a_kind": ["tre lika", "3 lika", "tre like", "3 like", "tre ens", "3 ens", "kolme samaa", "kolmoisluku"],
    "four_of_a_kind": ["fyra lika", "4 lika", "fire like", "4 like", "fire ens", "4 ens", "neljä samaa", "neloisluku"],
    "five_of_a_kind": ["fem lika", "5 lika", "fem like", "5 like", "fem ens", "5 ens", "viisi samaa"],
    "small_straight": ["lille straight", "lav straight", "lille", "lav", "liten", "pieni suora"],
    "large_straight": ["store straight", "høj straight", "stor", "høj", "iso suora", "suuri suora"],
    "full_straight": ["täyssuora"],
    "full_house": ["hus", "fullt hus", "fuldt hus", "hytte", "täyskäsi"],
    "tower": ["tårn", "torni"],
    "chance": ["sjanse", "chancen", "sattuma"],
}
_GERMAN = {
    "ones": ["1er", "nur Einser zählen"],
    "twos": ["2er", "nur Zweier zählen"],
    "threes": ["3er", "nur Dreier zählen"],
    "fours": ["4er", "nur Vierer zählen"],
    "fives": ["5er", "nur Fünfer zählen"],
    "sixes": ["6er", "nur Sechser zählen"],
    "three_of_a_kind": ["3er Pasch", "3 Pasch", "drei Gleiche"],
    "four_of_a_kind": ["4er Pasch", "4 Pasch", "vier Gleiche"],
    "full_house": ["volles Haus"],
    "small_straight": ["kl. Straße", "kleine Str.", "kl. Str."],
    "large_straight": ["gr. Straße", "große Str.", "gr. Str."],
}
_SPANISH = {
    "ones": ["unos", "uno", "ases"],
    "twos": ["doses", "dos"],
    "threes": ["treses", "tres"],
    "fours": ["cuatros", "cuatro"],
    "fives": ["cincos", "cinco"],
    "sixes": ["seises", "seis"],
}

# For an alias, the names of the boxes on any card that has it.
PRINTED_NAMES = {"ettor": _NORDIC, "kåk": _NORDIC, "dreierpasch": _GERMAN, "einser": _GERMAN, "escalera": _SPANISH}

# What players say at the table, in any game that has a box or a column of that name.
_NICKNAMES = {
    "full_house": ["boat", "full boat"],
    "three_of_a_kind": ["trips", "triling"],
    "trips": ["triling"],
    "four_of_a_kind": ["quads"],
    "poker": ["quads", "kare"],
    "max": ["maximum", "maksimum", "maks"],
    "min": ["minimum"],
}
_COLUMN_NICKNAMES = {
    "down": ["nadole", "nadolje", "dole", "odozgo"],
    "up": ["nagore", "odozdo"],
    "free": ["slobodna", "slobodan"],
    "announced": ["najava", "najavljena"],
    "hand": ["ručna", "ručno", "iz ruke"],
}

MOST_FORMS = 64  # of one name

# What may stand for a word of a box's name. The word itself always may.
_SHORT_FORMS = {
    "small": ["sm", "sml", "s", "little"],
    "large": ["lg", "lge", "lrg", "l", "big"],
    "straight": ["str", "strt", "street"],
    "chance": ["c"],
    "yahtzee": ["y", "yz"],
    "yatzy": ["y", "yz"],
    "yamb": ["y"],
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
    if game.columns:
        return _in_columns(game)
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
    # Of two that are spelt alike, the later counts.
    known = _nicknamed(game) | _translated(game) | _printed(game) | shortened | whole
    plain: dict[str, set[int]] = defaultdict(set)
    for spelling, boxes in known.items():
        for form in _without_accents(spelling):
            plain[form] |= boxes
    looser = {spelling: sorted(boxes) for spelling, boxes in (plain | known).items()}
    return own | {spelling: boxes for spelling, boxes in looser.items() if spelling and spelling not in own}


def _in_columns(game: Game) -> dict[str, list[int]]:
    """A box goes by any name of its column and any of its own: `up.yamb`, `yamb up` or `Y in Up`.

    Its own name alone could mean any column's.
    """
    of_rows = spellings(replace(game, boxes=game.rows, columns=()))
    column_first: dict[str, set[int]] = defaultdict(set)
    box_first: dict[str, set[int]] = defaultdict(set)
    for spelling, rows in of_rows.items():
        own_name = squeezed(spelling)
        for place, column_names in enumerate(column_spellings(game)):
            boxes = {place * len(game.rows) + row for row in rows}
            column_first[own_name] |= boxes
            for column_name in column_names:
                column_first[column_name + own_name] |= boxes
                box_first[own_name + column_name] |= boxes
                box_first[f"{own_name}in{column_name}"] |= boxes
    own = {box.name: [index] for index, box in enumerate(game.boxes)}
    return own | {spelling: sorted(boxes) for spelling, boxes in (box_first | column_first).items()}


@lru_cache(64)
def column_spellings(game: Game) -> list[list[str]]:
    """Return each column's names, `squeezed`. A nickname counts only if no column has it as a name of its own."""
    own = [
        _every_form([column.name, column.title, *column.aliases, *dict(column.titles).values()])
        for column in game.columns
    ]
    taken = set().union(*own)
    return [
        sorted(names | (_every_form(_COLUMN_NICKNAMES.get(column.name, [])) - taken))
        for column, names in zip(game.columns, own, strict=True)
    ]


def _every_form(names: Iterable[str]) -> set[str]:
    whole = set(map(squeezed, names))
    return whole.union(*map(_without_accents, whole)) - {""}


def _nicknamed(game: Game) -> dict[str, set[int]]:
    boxes = defaultdict(set)
    for index, box in enumerate(game.boxes):
        for nickname in _NICKNAMES.get(box.name, ()):
            boxes[squeezed(nickname)].add(index)
    return dict(boxes)


def _translated(game: Game) -> dict[str, set[int]]:
    boxes = defaultdict(set)
    for index, box in enumerate(game.boxes):
        for _, title in box.titles:
            boxes[squeezed(title)].add(index)
    return dict(boxes)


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
