"""The names that people give to boxes. The catalog stores this table too, so SQL knows the same ones."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from ..rules.game import Box, Game
from ..rules.names import squeezed

MOST_FORMS = 64  # of one name

# What may stand for a word of a box's name. The word itself always may.
_SHORT_FORMS = {
    "small": ["sm", "sml", "s"],
    "large": ["lg", "lge", "lrg", "l"],
    "straight": ["str", "strt"],
    "of_a": ["of", ""],
    "pairs": ["pair"],
    "one": ["1"],
    "two": ["2"],
    "three": ["3"],
    "four": ["4"],
    "five": ["5"],
    "six": ["6"],
    "ones": ["one"],
    "twos": ["two"],
    "threes": ["three"],
    "fours": ["four"],
    "fives": ["five"],
    "sixes": ["six"],
}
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
        for form in (squeezed(box.title), *_shortened(box)):
            shortened[form].add(index)
        for word in _WORD.findall(box.name):
            by_word[word].add(index)
    # One word of a name is too little to go by, but `straight` should be told that there are two.
    for word, boxes in by_word.items():
        if len(boxes | shortened.get(word, set())) > 1:
            shortened[word] |= boxes
    looser = {spelling: sorted(boxes) for spelling, boxes in (shortened | whole).items()}
    return own | {spelling: boxes for spelling, boxes in looser.items() if spelling and spelling not in own}


def _shortened(box: Box) -> Iterator[str]:
    choices = [[word, *_SHORT_FORMS.get(word, [])] for word in _WORD.findall(box.name)]
    return (squeezed("".join(words)) for words in islice(product(*choices), MOST_FORMS))
