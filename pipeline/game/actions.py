"""What a player can do with a roll, and the one order that settles ties.

As a number, an action is its place in `every_action`: in kernels, in arrays of games, and for bots. Two other forms
stay at the edges: the play of an `Option`, which is converted here, and the byte that a strategy stores, in `Model`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement

from ..errors import InputError
from ..rules.game import Game
from ..rules.scoring import FACES, Roll
from .encoding import KEEP_ALL, NO_ACTION

Keep = tuple[int, ...]  # the faces that are not rerolled, ascending


@dataclass(frozen=True)
class Announcement:
    """Naming the box in which the turn will end."""

    box: int


Action = int | Keep | Announcement  # an int is the index of the box to score


@dataclass(frozen=True)
class Option:
    """One legal action in a position."""

    rank: int  # 1 for the best
    action: str  # such as "keep 6 6 6", "keep none" or "score full_house"
    play: int  # the action as one integer: a mask of the dice to reroll, or minus the box's place on the card
    value: float  # expected points still to come, upper bonus included; with a need, the chance of meeting it
    loss: float  # its distance from the best value


def in_tie_order(actions: Iterable[Action]) -> list[Action]:
    """Sort actions: boxes in card order, then keeps of more dice first, then by their faces, then announcements."""

    def place(action: Action) -> tuple[int, int, Keep]:
        if isinstance(action, int):
            return 0, action, ()
        if isinstance(action, Announcement):
            return 2, action.box, ()
        return 1, -len(action), action

    return sorted(actions, key=place)


@cache
def every_keep(most_dice: int) -> list[Keep]:
    """Return every keep of up to so many dice, in tie order."""
    keeps = (keep for size in range(most_dice + 1) for keep in combinations_with_replacement(FACES, size))
    return [keep for keep in in_tie_order(keeps) if isinstance(keep, tuple)]


def every_roll(dice: int) -> list[Roll]:
    """Return every roll, in tie order. A roll's place here is its roll_id."""
    return [keep for keep in every_keep(dice) if len(keep) == dice]


def keeps_within(roll: Roll, most_dice: int) -> set[Keep]:
    return {keep for size in range(most_dice + 1) for keep in combinations(roll, size)}


def every_action(game: Game) -> list[Action]:
    """Return the actions that some position lists, in tie order."""
    announcements = map(Announcement, sorted(game.announced_boxes))
    return [*range(len(game.boxes)), *every_keep(game.most_kept), *announcements]


def number_of_action(numbers: Mapping[Action, int], action: Action, roll: Roll) -> int:
    """Return an action's number, given that of each of `every_action`."""
    return KEEP_ALL if action == roll else numbers.get(action, NO_ACTION)


def play_of_action(game: Game, action: Action, dice: Sequence[int]) -> int:
    """Encode an action as a play, for dice in the order given. Of equal dice, the earlier are kept."""
    if isinstance(action, int):
        return -action - 1
    if isinstance(action, Announcement):
        return -len(game.boxes) - action.box - 1
    return sum(1 << i for i, face in enumerate(dice) if dice[:i].count(face) >= action.count(face))


def action_of_play(game: Game, play: int, dice: Roll) -> Action:
    """Decode a play: minus a box's place on the card, or a mask in which bit i rerolls the i-th die."""
    boxes = len(game.boxes)
    least = -boxes - max(game.announced_boxes, default=-1) - 1
    if not least <= play < 2**game.dice:
        raise InputError(f"a play is from {least} to {2**game.dice - 1}, not {play}.")
    if play < -boxes:  # the plays that announce come after those that score
        return Announcement(-play - boxes - 1)
    if play < 0:
        return -play - 1
    return tuple(face for i, face in enumerate(dice) if not play & (1 << i))
