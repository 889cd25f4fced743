"""A scorecard: the boxes filled with their points, and how one is written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from math import isnan
from typing import Any

from ..errors import InputError
from ..rules.game import Game
from ..rules.names import squeezed
from ..rules.outcomes import Outcome
from .arguments import items, whole
from .notation import DASHES, boxes_named, read_box
from .rulebook import Rulebook
from .state import State, check_reachable, read_spent

EXTRA_BONUS = "yahtzee_bonus"
UPPER_BONUS = "upper_bonus"
BONUS_ROLLS = "bonus_rolls"  # those that are left
_UNKNOWN: Any = None
_OPEN = ("", *DASHES)

Entries = str | Mapping[str, int | None]  # `ones=3,full_house=25`, or the same as a mapping


@dataclass(frozen=True)
class ColumnSums:
    """The sums at the foot of one column."""

    column: str
    title: str
    upper_total: int
    upper_bonus: int
    spread: int | None  # None until its three boxes are filled, and in a game that has none
    times: int
    total: int  # multiplied


@dataclass(slots=True)
class Card:
    """A card is never changed."""

    game: Game
    filled: Mapping[int, int] = field(default_factory=dict)  # points, by box index
    extra: int = 0  # the extra Yahtzee bonuses
    bonus_rolls_spent: int = 0

    # These follow from the others. `after` gives them, which is quicker than working them out.
    state: State = field(default=_UNKNOWN, compare=False, repr=False)
    points: int = field(default=_UNKNOWN, compare=False, repr=False)  # without the upper bonus, which comes at the end

    def __post_init__(self) -> None:
        if self.state is not _UNKNOWN:
            return
        game = self.game
        upper_total = sum(points for box, points in self.filled.items() if game.boxes[box].face)
        yahtzee_scored = game.yahtzee_box is not None and self.filled.get(game.yahtzee_box, 0) > 0
        self.state = State(game, frozenset(self.filled), upper_total, yahtzee_scored, self.bonus_rolls_spent)
        self.points = sum(self.filled.values()) + self.extra

    def after(self, outcome: Outcome) -> "Card":
        filled, state = {**self.filled, outcome.box: outcome.points}, self.state.after(outcome)
        extra, points = self.extra + outcome.extra, self.points + outcome.gain
        return Card(self.game, filled, extra, state.bonus_rolls_spent, state, points)

    @property
    def upper_bonus(self) -> int:
        """What it has earned so far."""
        return self.game.upper_bonus(self.state.upper_total)

    @property
    def columns(self) -> list[ColumnSums]:
        return []

    def entries(self) -> dict[str, int]:
        """Return the card as `read_card` takes it."""
        entries = {self.game.boxes[box].name: points for box, points in sorted(self.filled.items())}
        if self.extra:
            entries[EXTRA_BONUS] = self.extra
        if self.bonus_rolls_spent:
            entries[BONUS_ROLLS] = self.game.bonus_rolls - self.bonus_rolls_spent
        return entries


def read_entries(rules: Rulebook, entries: Entries) -> tuple[dict[int, int], dict[str, int]]:
    """Return the points of each filled box, which it can hold, and those of each bonus that is named."""
    game = rules.game
    by_box: dict[int, int | None] = {}
    by_bonus: dict[str, int | None] = {}
    for name, points in _pairs(entries):
        if bonus := _bonus_named(game, name):
            if bonus in by_bonus:
                raise InputError(f"{bonus} is named twice.")
            by_bonus[bonus] = points
        else:
            if (box := read_box(game, name)) in by_box:
                raise InputError(f"{game.boxes[box].name} is named twice.")
            by_box[box] = points
    filled = {box: points for box, points in by_box.items() if points is not None}
    bonuses = {bonus: points for bonus, points in by_bonus.items() if points is not None}
    _move_extra_bonus_out_of_its_box(rules, filled, bonuses)
    for box, points in filled.items():
        if points not in rules.possible_points[box]:
            possible = spell_choices(rules.possible_points[box])
            times = game.column_of(box).times if game.columns else 1
            hint = f" Points are written before they are multiplied by {times}." if times > 1 else ""
            raise InputError(f"{game.boxes[box].name} cannot hold {points} in {game.name}; it scores {possible}.{hint}")
    return filled, bonuses


def read_card(rules: Rulebook, entries: Entries, bonus_rolls: int | None = None) -> Card:
    """Read a card, and check that play can have led to it. `bonus_rolls` are those left, unless the card says."""
    game = rules.game
    filled, bonuses = read_entries(rules, entries)
    card = Card(game, filled, bonuses.get(EXTRA_BONUS, 0), read_spent(game, bonuses.get(BONUS_ROLLS, bonus_rolls)))
    for box, points in filled.items():
        if points and game.boxes[box].after and not card.state.yahtzee_scored:
            raise InputError(f"{game.boxes[box].name} can only hold 0 until {game.boxes[box].after} holds its points.")
    if card.extra:
        _check_extra_bonus(rules, card)
    if UPPER_BONUS in bonuses:
        _check_upper_bonus(card, bonuses[UPPER_BONUS])
    check_reachable(rules, card.state)
    return card


def _pairs(entries: Entries) -> list[tuple[str, int | None]]:
    """Return each name with its points, or with None for a box that is written down as open."""
    if isinstance(entries, Mapping):
        return [(str(name), _points(str(name), points)) for name, points in entries.items()]
    if isinstance(entries, str) and entries.strip().lower() == "none":
        return []
    pairs = []
    for entry in items("card", entries):
        name, equals, typed = (part.strip() for part in entry.partition("="))
        try:
            pairs.append((name, None if equals and typed in _OPEN else _points(name, int(typed))))
        except ValueError:
            raise InputError(f"{entry!r} is not a box with its points, such as full_house=25.") from None
    return pairs


def _points(name: str, given: object) -> int | None:
    is_open = (
        given is None or (isinstance(given, str) and given in _OPEN) or (isinstance(given, float) and isnan(given))
    )
    return None if is_open else whole(f"the points of {name}", given)


def _move_extra_bonus_out_of_its_box(rules: Rulebook, filled: dict[int, int], bonuses: dict[str, int]) -> None:
    """Players often write 150 in the Yahtzee box, for its own 50 and a bonus of 100."""
    game, box = rules.game, rules.game.yahtzee_box
    if game.columns or box is None or box not in filled:
        return
    if not game.extra_bonus or filled[box] in rules.possible_points[box]:
        return
    written = filled[box]
    fitting = [
        own for own in rules.possible_points[box] if 0 < own < written and (written - own) % game.extra_bonus == 0
    ]
    if len(fitting) != 1:
        return
    filled[box], extra = fitting[0], written - fitting[0]
    if bonuses.setdefault(EXTRA_BONUS, extra) != extra:
        name = game.boxes[box].name
        raise InputError(f"{name}={written} has a bonus of {extra} in it, but {EXTRA_BONUS} is {bonuses[EXTRA_BONUS]}.")


def _bonus_named(game: Game, typed: str) -> str | None:
    """Return the bonus that an entry names, if any. The extra one may go by the game's name for its box."""
    if boxes_named(game, typed):
        return None
    if squeezed(typed) in (squeezed(UPPER_BONUS), "bonus"):
        return UPPER_BONUS
    if squeezed(typed) in (squeezed(BONUS_ROLLS), "bonusroll"):
        return BONUS_ROLLS
    names = {EXTRA_BONUS}
    if game.yahtzee_box is not None:
        box = game.boxes[game.yahtzee_box]
        names |= {f"{name}_bonus" for name in (box.name, *box.aliases)}
    return EXTRA_BONUS if squeezed(typed) in map(squeezed, names) else None


def _check_upper_bonus(card: Card, stated: int) -> None:
    """The upper bonus follows from the boxes, so an entry for it adds nothing, and must only agree."""
    total = card.state.upper_total
    earned = card.game.upper_bonus(total)
    if stated != earned:
        raise InputError(f"{UPPER_BONUS} is {stated}, but an upper total of {total} earns {earned}.")


def _check_extra_bonus(rules: Rulebook, card: Card) -> None:
    game = rules.game
    if not game.extra_bonus:
        raise InputError(f"{game.name} has no {EXTRA_BONUS}.")
    if not card.state.yahtzee_scored:
        raise InputError(f"{EXTRA_BONUS} is only earned once the Yahtzee box holds its points.")
    could_earn_one = {(outcome.box, outcome.points) for outcome in rules.scoring.outcomes if outcome.extra}
    most_bonuses = len(could_earn_one & set(card.filled.items()))
    possible = [count * game.extra_bonus for count in range(most_bonuses + 1)]
    if card.extra not in possible:
        raise InputError(f"{EXTRA_BONUS} cannot be {card.extra} on this card; it can be {spell_choices(possible)}.")


def spell_choices(numbers: list[int]) -> str:
    """Return ascending numbers as `0 or 25`, or `0 or 5 to 30`."""
    choices = []
    # Along a run of consecutive numbers, a number less its place stays the same.
    for _, group in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in group]
        choices += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    *most, last = choices
    return f"{', '.join(most)} or {last}" if most else last
