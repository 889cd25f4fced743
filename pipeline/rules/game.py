"""A game's rules as plain data."""

import hashlib
import json
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ..errors import InputError
from .card_bits import box_bit

Joker = Literal["none", "forced", "free", "highest", "fitting", "any"]
Order = Literal["down", "up", "outward", "inward"]
Only = Literal["first_roll", "hand", "best", "announced", "announced or hand"]
Gain = Literal["difference", "signed", "both"]
Titles = tuple[tuple[str, str], ...]  # each language's code with the title in it

UNTITLED = "House rules"


@dataclass(frozen=True)
class Box:
    """One box of the card. It asks for a face, groups of alike dice, a run, listed rolls, or nothing."""

    name: str
    points: int | Literal["sum", "matching"]
    face: int = 0  # the face that an upper box counts; 0 for a lower box
    groups: tuple[int, ...] = ()
    same_face: bool = False  # whether several groups may show one face
    run: int = 0
    start: int = 0  # the lowest face of the run; 0 for any
    aliases: tuple[str, ...] = ()
    title: str = ""  # in the player's own language
    exact: bool = False  # whether a group may not be part of a larger one
    rolls: tuple[tuple[int, ...], ...] = ()
    min_total: int = 0  # of all the dice
    max_total: int = 0  # 0 for no limit
    colors: tuple[tuple[int, ...], ...] = ()  # the faces of each, if the matching dice must have one colour
    plus: int = 0  # added when the roll fits
    first_roll: int = 0  # added when it fits and no reroll has been used
    after: str = ""  # the box that must hold points before this one can; it is then the game's `yahtzee_box`
    roll_points: tuple[int, ...] = ()  # for each of `rolls`, if they score differently; `points` is then the most
    counted_dice: int = 0  # it takes the best so many of the dice; 0 for all of them
    counts_least: bool = False  # whether the best are those that score least
    by_roll: tuple[int, ...] = ()  # in place of `points`: on the first roll, the second, and any later one
    titles: Titles = ()

    @property
    def label(self) -> str:
        """The box's name as people read it."""
        return _label(self.name, self.title)


@dataclass(frozen=True)
class Column:
    """One column of a card. It has every box, and an upper bonus of its own."""

    name: str
    times: int = 1  # multiplies its whole total
    order: Order | None = None
    only: Only | None = None
    aliases: tuple[str, ...] = ()
    title: str = ""
    titles: Titles = ()

    @property
    def label(self) -> str:
        return _label(self.name, self.title)

    @property
    def is_announced(self) -> bool:
        return self.only in ("announced", "announced or hand")

    @property
    def can_miss(self) -> bool:
        """Whether a box may take a 0 with dice that fit it."""
        return self.only in ("first_roll", "hand", "best")

    def misses(self, rolls_before: int, hand: bool | None) -> bool:
        """Whether a box takes a 0 whatever the dice. `hand` says that the last throw was of all of them."""
        return (self.only == "first_roll" and rolls_before > 0) or (self.only == "hand" and not hand)


ONLY_COLUMN = Column("")  # that of a card which has no others


class Place(NamedTuple):
    """Where a box is on the card, counted from 0."""

    column: int
    row: int


def titles_in(keys: dict[str, Any]) -> Titles:
    return tuple(sorted(keys.get("titles", {}).items()))


def _label(name: str, title: str) -> str:
    return title or name.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Game:
    """The rules of one game, with everything that it inherits filled in."""

    name: str
    title: str
    dice: int
    rerolls: int
    boxes: tuple[Box, ...]  # with columns, those of each in turn, named column.box
    threshold: int = 0  # the upper total that earns the bonus; 0 when there is no bonus
    bonus: int = 0
    yahtzee_box: int | None = None  # an index into the boxes of one column
    extra_bonus: int = 0
    joker: Joker = "none"
    forced_order: bool = False
    save_rerolls: bool = False
    adversary: int = 0  # the fewest dice that the adversary must reroll; 0 when there is no adversary
    tiers: tuple[tuple[int, int], ...] = ()  # higher upper bonuses as (threshold, points), ascending
    bonus_rolls: int = 0  # for the whole game; a turn may spend one, as one more reroll after its last
    columns: tuple[Column, ...] = ()
    spread: tuple[int, ...] = ()  # the rows high and low, and then times if it has a multiplier
    spread_gain: Gain = "difference"
    last_turn_rerolls: int | None = None
    joker_needs_points: bool = False  # a Yahtzee box that holds 0 gives no joker
    bonus_on_zero: bool = True  # whether an extra Yahtzee earns its bonus even where it scores 0
    titles: Titles = ()

    def __hash__(self) -> int:
        return hash(self.name)  # caches look a game up for every row of a log, and hashing each box would be slow

    @property
    def label(self) -> str:
        """The game's name as people read it."""
        return f"{UNTITLED}: {self.name}" if self.title == UNTITLED else self.title

    @cached_property
    def rows(self) -> tuple[Box, ...]:
        """The boxes of one column, by their own names."""
        first_column = self.boxes[: len(self.boxes) // len(self.every_column)]
        return tuple(replace(box, name=box.name.rpartition(".")[2]) for box in first_column)

    @cached_property
    def every_column(self) -> tuple[Column, ...]:
        """To the rules of play, a card without columns has one."""
        return self.columns or (ONLY_COLUMN,)

    @cached_property
    def announced_boxes(self) -> frozenset[int]:
        """Those of the columns that take announcements."""
        return frozenset(box for box in range(len(self.boxes)) if self.column_of(box).is_announced)

    @property
    def cut(self) -> int:
        """How many rows are above the line from which a column is filled outward."""
        if self.spread:
            return self.spread[0] + 1
        return max((row + 1 for row, box in enumerate(self.rows) if box.face), default=0)

    def runs_of(self, column: Column) -> list[range]:
        """Return a column's rows as runs. Each run is filled in its own order, whatever is done in the others."""
        every_row = range(len(self.rows))
        above = every_row[: self.cut]
        below = every_row[self.cut :]
        by_order = {
            "down": [every_row],
            "up": [every_row[::-1]],
            "outward": [above[::-1], below],
            "inward": [above, below[::-1]],
            None: [range(row, row + 1) for row in every_row],
        }
        return [run for run in by_order[column.order] if run]

    @cached_property
    def runs(self) -> list[list[int]]:
        """The same for the whole card, as boxes."""
        return [
            [self.boxes_of(place)[row] for row in run]
            for place, column in enumerate(self.every_column)
            for run in self.runs_of(column)
        ]

    def counts_itself(self, row: int) -> bool:
        """Whether a row's points count as they stand, and not only in the spread."""
        return self.spread_gain == "both" or row not in self.spread[:2]

    def is_limited(self, row: int) -> bool:
        """Whether a row is one of a pair, of which the second takes a 0 unless high is then above low."""
        return self.spread_gain == "both" and row in self.spread

    @property
    def is_learned(self) -> bool:
        """A card with columns has too many states to list, so it has a network in place of exact tables."""
        return bool(self.columns)

    def check_has_exact_tables(self, question: str) -> None:
        """This is the one place that refuses a question because the game is learned."""
        if self.is_learned:
            raise InputError(f"{question} needs exact tables, but {self.name} has columns, so its values are learned.")

    def place_of(self, box: int) -> Place:
        return Place(*divmod(box, len(self.rows)))

    def column_of(self, box: int) -> Column:
        return self.every_column[box // len(self.rows)]

    def boxes_of(self, column: int) -> range:
        return range(column * len(self.rows), (column + 1) * len(self.rows))

    def rerolls_with(self, open_boxes: int) -> int:
        """Return the ordinary rerolls of a turn that starts with so many boxes open."""
        return self.rerolls if open_boxes > 1 or self.last_turn_rerolls is None else self.last_turn_rerolls

    def has_same_tables(self, other: "Game | None") -> bool:
        """Whether the two differ at most in the titles of their boxes and columns, which no table holds."""

        def untitled(game: Game) -> Game:
            boxes = tuple(replace(box, title="", titles=()) for box in game.boxes)
            columns = tuple(replace(column, title="", titles=()) for column in game.columns)
            return replace(game, boxes=boxes, columns=columns, titles=())

        return other is not None and untitled(self) == untitled(other)

    def extra_with(self, points: int, extra: int) -> int:
        """Return what is paid of an extra Yahtzee's bonus, if the roll scores so many points in its box."""
        return extra if points > 0 or self.bonus_on_zero else 0

    @property
    def remembers_yahtzee(self) -> bool:
        """Whether later play depends on the Yahtzee box holding its points."""
        for_the_joker = self.joker in ("highest", "fitting") or self.joker_needs_points
        return self.extra_bonus > 0 or for_the_joker or any(box.after for box in self.boxes)

    @property
    def upper_bonuses(self) -> tuple[tuple[int, int], ...]:
        """Each (threshold, points), ascending. A card earns the highest that it reaches."""
        return ((self.threshold, self.bonus), *self.tiers) if self.bonus else ()

    @property
    def cap(self) -> int:
        """The upper total beyond which more points change no bonus."""
        return self.tiers[-1][0] if self.tiers else self.threshold

    @property
    def most_kept(self) -> int:
        """The most dice that a reroll may leave lying."""
        return self.dice - max(self.adversary, 1)

    @property
    def most_rerolls(self) -> int:
        """The rerolls of a turn that may spend a bonus roll, if the game has any. Saved ones are not counted."""
        return self.rerolls + (self.bonus_rolls > 0)

    @property
    def bonus_roll_marks(self) -> list[int]:
        """The bit that a card gains with each bonus roll that it spends, from the first."""
        return [box_bit(len(self.boxes) + spent) for spent in range(self.bonus_rolls)]

    def capped(self, upper_total: int) -> int:
        """Return an upper total as a state holds it."""
        return min(upper_total, self.cap)

    def next_threshold(self, upper_total: int) -> int:
        """Return the threshold that an upper total is heading for, or the last one."""
        return next((threshold for threshold, _ in self.upper_bonuses if upper_total < threshold), self.cap)

    def upper_bonus(self, upper_total: int) -> int:
        """Return the bonus that an upper total earns."""
        return max((points for threshold, points in self.upper_bonuses if upper_total >= threshold), default=0)

    def most_saved(self, played: int) -> int:
        """Return the most rerolls that so many turns can have saved."""
        return played * self.rerolls if self.save_rerolls else 0

    def adversary_moves(self, rerolls: int) -> bool:
        """Whether the adversary acts with so many rerolls left. It spends them all, and the player then scores."""
        return self.adversary > 0 and rerolls > 0

    def as_dict(self) -> dict[str, Any]:
        """Return the rules as they are stored in a manifest."""
        stored: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        return stored

    def with_titles(self, titles_by_name: dict[str, dict[str, str]]) -> "Game":
        """Add the `titles` that format 4 kept beside the rules, by the names of boxes and columns."""

        def titles_of(name: str) -> Titles:
            return tuple(sorted(titles_by_name.get(name, {}).items()))

        boxes = tuple(replace(box, titles=titles_of(box.name)) for box in self.boxes)
        columns = tuple(replace(column, titles=titles_of(column.name)) for column in self.columns)
        return replace(self, boxes=boxes, columns=columns, titles=titles_of(""))

    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.as_dict(), sort_keys=True).encode()).hexdigest()

    @staticmethod
    def from_dict(stored: dict[str, Any]) -> "Game":
        """A field that an earlier format lacks has its default."""
        boxes = tuple(Box(**_with_tuples(box)) for box in stored["boxes"])
        columns = tuple(Column(**_with_tuples(column)) for column in stored.get("columns", ()))
        return Game(**_with_tuples(stored | {"boxes": boxes, "columns": columns}))


def _with_tuples(stored: Any) -> Any:
    """Return what JSON gave back with its lists made tuples again."""
    if isinstance(stored, dict):
        return {key: _with_tuples(value) for key, value in stored.items()}
    return tuple(map(_with_tuples, stored)) if isinstance(stored, list) else stored
