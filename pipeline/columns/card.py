"""A card with columns: its sums, and how one is read."""

from ..errors import InputError
from ..game.card import BONUS_ROLLS, EXTRA_BONUS, UPPER_BONUS, Card, ColumnSums, Entries, read_entries, spell_choices
from ..game.state import State
from ..rules.card_bits import YAHTZEE_SCORED, box_bits
from ..rules.describe import ORDERS
from ..rules.game import Game
from ..rules.outcomes import Outcome
from .rulebook import ColumnRulebook


class _Progress(State):
    """Only which boxes are filled. What else matters to the rest of the game is in layout.py."""

    @property
    def rerolls(self) -> int:
        return self.game.rerolls_with(open_boxes=len(self.game.boxes) - len(self.filled))


class ColumnCard(Card):
    """Its points are multiplied, and have each spread that is complete. The upper bonuses come at the end."""

    def __post_init__(self) -> None:
        self.state = _Progress(self.game, frozenset(self.filled))
        self._sums = [_sums(self.game, column, self.column(column)) for column in range(len(self.game.columns))]
        self._upper_bonus = sum(sums.times * sums.upper_bonus for sums in self._sums)
        self.points = sum(sums.total for sums in self._sums) - self.upper_bonus + self.extra

    def after(self, outcome: Outcome) -> "ColumnCard":
        return ColumnCard(self.game, {**self.filled, outcome.box: outcome.points}, self.extra + outcome.extra)

    @property
    def upper_bonus(self) -> int:
        return self._upper_bonus

    @property
    def columns(self) -> list[ColumnSums]:
        return self._sums

    def column(self, column: int) -> list[int | None]:
        """Return the points in a column's boxes, with None for those that are open."""
        height = len(self.game.rows)
        return [self.filled.get(box) for box in range(column * height, (column + 1) * height)]


def _sums(game: Game, place: int, points: list[int | None]) -> ColumnSums:
    column = game.columns[place]
    upper_total = sum(each or 0 for each, box in zip(points, game.rows, strict=True) if box.face)
    bonus, spread = game.upper_bonus(upper_total), None
    high, low, times = (points[row] for row in game.spread) if game.spread else (None, None, None)
    if high is not None and low is not None and times is not None:
        spread = max(high - low, 0) * times if high and low else 0
    total = sum(filter(None, points)) - (high or 0) - (low or 0) + (spread or 0) + bonus
    return ColumnSums(column.name, column.label, upper_total, bonus, spread, column.times, column.times * total)


def fillable(card: Card) -> list[int]:
    """Return the open boxes that their columns' orders allow next."""
    game, boxes = card.game, []
    for place, column in enumerate(game.columns):
        own = range(place * len(game.rows), (place + 1) * len(game.rows))
        still_open = [box for box in own if box not in card.filled]
        boxes += {"down": still_open[:1], "up": still_open[-1:], None: still_open}[column.order]
    return boxes


def overlaid(card: Card) -> int:
    """Return the columns laid over one another, as the conditions of outcomes test them."""
    game, height = card.game, len(card.game.rows)
    across = [[card.filled.get(box) for box in range(row, len(game.boxes), height)] for row in range(height)]
    is_scored = game.yahtzee_box is not None and game.remembers_yahtzee and all(across[game.yahtzee_box])
    return box_bits(row for row in range(height) if None not in across[row]) | (YAHTZEE_SCORED if is_scored else 0)


def read_card(rules: ColumnRulebook, entries: Entries) -> ColumnCard:
    """Read a card, and check that play can have led to it."""
    filled, bonuses = read_entries(rules, entries)
    card = ColumnCard(rules.game, filled, bonuses.get(EXTRA_BONUS, 0))
    _check_order(rules, card)
    if card.extra:
        _check_extra_bonus(rules, card)
    if BONUS_ROLLS in bonuses:
        raise InputError(f"{rules.game.name} has no bonus rolls.")
    if bonuses.get(UPPER_BONUS, card.upper_bonus) != card.upper_bonus:
        raise InputError(f"{UPPER_BONUS} is {bonuses[UPPER_BONUS]}, but the columns have earned {card.upper_bonus}.")
    return card


def _check_order(rules: ColumnRulebook, card: ColumnCard) -> None:
    game = rules.game
    for next_box in fillable(card):
        place, _ = rules.place_of(next_box)
        column = game.columns[place]
        for box in card.filled if column.order else ():
            if rules.place_of(box)[0] == place and (box > next_box) == (column.order == "down"):
                raise InputError(
                    f"{game.boxes[box].name} cannot be filled while {game.boxes[next_box].name} is open: "
                    f"that column is filled {ORDERS[column.order]}."
                )


def _check_extra_bonus(rules: ColumnRulebook, card: ColumnCard) -> None:
    game = rules.game
    if not game.extra_bonus:
        raise InputError(f"{game.name} has no {EXTRA_BONUS}.")
    if not overlaid(card) & YAHTZEE_SCORED:
        raise InputError(f"{EXTRA_BONUS} is only earned once the Yahtzee box holds its points in every column.")
    earning = {(each.box, each.points) for timely in rules.by_timing for each in timely.scoring.outcomes if each.extra}
    possible = {0}
    for box, points in card.filled.items():
        column, row = rules.place_of(box)
        may_have_missed = points == 0 and game.columns[column].only in ("first_roll", "hand")
        if (row, points) in earning or (may_have_missed and game.bonus_on_zero):
            possible |= {earlier + game.columns[column].times * game.extra_bonus for earlier in possible}
    if card.extra not in possible:
        choices = spell_choices(sorted(possible))
        raise InputError(f"{EXTRA_BONUS} cannot be {card.extra} on this card; it can be {choices}.")
