"""Actions as text: `keep 6 6 6`, `keep none`, `score full_house`."""

import re
from itertools import combinations_with_replacement

from ..errors import InputError
from ..rules.game import Game
from .card import find_box

Action = int | tuple[int, ...]  # a box's index, or the faces kept in ascending order


def action_text(game: Game, action: Action) -> str:
    if isinstance(action, int):
        return f"score {game.boxes[action].name}"
    return f"keep {' '.join(map(str, action)) or 'none'}"


def every_action(game: Game) -> list[str]:
    """Return the actions that some position lists, in tie order."""
    sizes = range(game.dice - max(game.adversary, 1), -1, -1)
    keeps = (keep for size in sizes for keep in combinations_with_replacement(range(1, 7), size))
    actions: list[Action] = [*range(len(game.boxes)), *keeps]
    return [action_text(game, action) for action in actions]


def parse_faces(typed: str) -> list[int]:
    """Return the faces of `1 3 3`, `133`, `1,3,3` or `[1, 3, 3]`, in that order."""
    words = re.findall(r"[^\s,\[\]]+", typed)
    faces = list(words[0]) if len(words) == 1 and words[0].isdigit() else words
    for face in faces:
        if face not in ("1", "2", "3", "4", "5", "6"):
            raise InputError(f"a die shows 1 to 6, not {face}.")
    return [int(face) for face in faces]


def parse_action(game: Game, typed: str, dice: tuple[int, ...] | None = None) -> Action:
    """Read an action, in any case and spacing. With the dice, `keep all` is understood too."""
    match = re.fullmatch(r"\s*(keep|score(?=[\s:]))[\s:]*(.*?)\s*", typed, re.IGNORECASE | re.DOTALL)
    if not match:
        raise InputError(f"{typed!r} is not an action such as keep 3 3, keep none or score {game.boxes[0].name}.")
    verb, rest = match[1].lower(), match[2].lower()
    if verb == "score":
        return find_box(game, rest)
    if rest == "all" and dice:
        return dice
    return () if rest in ("none", "nothing") else tuple(sorted(parse_faces(rest)))
