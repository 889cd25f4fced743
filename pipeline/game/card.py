"""A scorecard: the boxes filled with their points, its sums, and which boxes may come next."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..rules.card_bits import YAHTZEE_SCORED, box_bits
from ..rules.game import Gain, Game
from ..rules.outcomes import Outcome
from .state import State

EXTRA_BONUS = "yahtzee_bonus"
UPPER_BONUS = "upper_bonus"
BONUS_ROLLS = "bonus_rolls"  # those that are left
_UNKNOWN: Any = None

Entries = str | Mapping[str, int | None]  # `ones=3,full_house=25`, or the same as a mapping


@dataclass(frozen=True)
class ColumnSums:
    """The sums at the foot of one column."""

    column: str
    title: str
    upper_total: int
    upper_bonus: int
    spread: int | None  # None until its boxes are filled, and in a game that has none
    times: int
    total: int  # multiplied


@dataclass(slots=True)
class Card:
    """A card is never changed."""

    game: Game
    filled: Mapping[int, int] = field(default_factory=dict)  # what is written, by box index
    extra: int = 0  # the extra Yahtzee bonuses
    bonus_rolls_spent: int = 0

    # These follow from the others. `after` gives them, which is quicker than working them out.
    state: State = field(default=_UNKNOWN, compare=False, repr=False)
    points: int = field(default=_UNKNOWN, compare=False, repr=False)  # its total without the upper bonuses

    # What the methods of these names have worked out. With columns, every play of a turn asks for them again.
    _sums: list[ColumnSums] | None = field(default=None, init=False, compare=False, repr=False)
    _fillable: list[int] | None = field(default=None, init=False, compare=False, repr=False)
    _overlaid: int | None = field(default=None, init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.state is not _UNKNOWN:
            return
        sums = self.sums()
        upper_total = sum(column.upper_total for column in sums)
        self.state = State(self.game, frozenset(self.filled), upper_total, self.yahtzee_scored, self.bonus_rolls_spent)
        self.points = sum(column.total - column.times * column.upper_bonus for column in sums) + self.extra

    def __hash__(self) -> int:
        return hash(frozenset(self.filled.items()))

    def after(self, outcome: Outcome) -> "Card":
        game = self.game
        filled = {**self.filled, outcome.box: outcome.points}
        extra = self.extra + outcome.extra
        if game.columns:  # a box may be multiplied, or be part of a spread
            return Card(game, filled, extra)
        state = self.state.after(outcome)
        return Card(game, filled, extra, state.bonus_rolls_spent, state, self.points + outcome.gain)

    @property
    def upper_bonus(self) -> int:
        """What its columns have earned so far, multiplied. It is paid at the end of the game."""
        return sum(column.times * column.upper_bonus for column in self.sums())

    @property
    def open_count(self) -> int:
        return len(self.game.boxes) - len(self.filled)

    @property
    def yahtzee_scored(self) -> bool:
        """Whether the Yahtzee box holds its points, in every column."""
        return self.game.yahtzee_box is not None and all(self.row(self.game.yahtzee_box))

    def row(self, row: int) -> list[int | None]:
        """Return what a box holds in each column, with None where it is open."""
        return [self.filled.get(box) for box in range(row, len(self.game.boxes), len(self.game.rows))]

    def sums(self) -> list[ColumnSums]:
        if self._sums is None:
            self._sums = [self._sums_of(column) for column in range(len(self.game.every_column))]
        return self._sums

    def fillable(self) -> list[int]:
        """Return the open boxes that their columns' orders allow next."""
        if self._fillable is None:
            boxes = []
            for run in self.game.runs:
                for box in run:
                    if box not in self.filled:
                        boxes.append(box)
                        break
            self._fillable = sorted(boxes)
        return self._fillable

    def breaks_its_limit(self, box: int, points: int) -> bool:
        """Whether so many points in one box of a limited pair would leave high no higher than low."""
        if not self.game.is_limited(box % len(self.game.rows)):
            return False
        column = self.game.place_of(box).column
        written = {**self.filled, box: points}
        high, low = (written.get(self.game.boxes_of(column)[each]) for each in self.game.spread)
        return bool(high and low and high <= low)

    def overlaid(self) -> int:
        """Return the columns laid over one another, as the conditions of one column's outcomes test them."""
        if self._overlaid is None:
            game = self.game
            filled_everywhere = box_bits(row for row in range(len(game.rows)) if None not in self.row(row))
            is_scored = game.remembers_yahtzee and self.yahtzee_scored
            self._overlaid = filled_everywhere | (YAHTZEE_SCORED if is_scored else 0)
        return self._overlaid

    def entries(self) -> dict[str, int]:
        """Return the card as `read_card` takes it."""
        entries = {self.game.boxes[box].name: points for box, points in sorted(self.filled.items())}
        if self.extra:
            entries[EXTRA_BONUS] = self.extra
        if self.bonus_rolls_spent:
            entries[BONUS_ROLLS] = self.game.bonus_rolls - self.bonus_rolls_spent
        return entries

    def spelt_entries(self) -> list[str]:
        """Return each entry as it is typed, such as `full_house=25`."""
        return [f"{name}={points}" for name, points in self.entries().items()]

    def _sums_of(self, place: int) -> ColumnSums:
        game = self.game
        column = game.every_column[place]
        written = [self.filled.get(box) for box in game.boxes_of(place)]
        upper_total = sum(points for points, box in zip(written, game.rows, strict=True) if points and box.face)
        bonus = game.upper_bonus(upper_total)
        counted = sum(points for row, points in enumerate(written) if points and game.counts_itself(row))
        spread = _spread_of([written[row] for row in game.spread], game.spread_gain)
        total = column.times * (counted + bonus + (spread or 0))
        return ColumnSums(column.name, column.label, upper_total, bonus, spread, column.times, total)


def _spread_of(written: list[int | None], gain: Gain) -> int | None:
    """Return what a spread gains, given what its boxes hold."""
    if not written or None in written or gain == "both":
        return None
    high, low, *times = (points or 0 for points in written)
    if high == 0 or low == 0:
        return 0
    difference = high - low if gain == "signed" else max(high - low, 0)
    return difference * times[0] if times else difference
