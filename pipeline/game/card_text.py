"""How a card is written, and whether play can have led to it. tests/known/cards.toml holds the page to the same."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import dropwhile, groupby
from math import isnan

from ..errors import InputError
from ..rules.describe import ORDERS
from ..rules.game import Game
from ..rules.names import squeezed
from .arguments import items, whole
from .card import BONUS_ROLLS, EXTRA_BONUS, UPPER_BONUS, Card, Entries
from .notation import DASHES, boxes_named, read_box
from .rulebook import Rulebook
from .state import check_bonus_rolls, check_forced_order, check_unfinished, read_spent

_OPEN = ("", *DASHES)


def read_card(rules: Rulebook, entries: Entries, bonus_rolls: int | None = None) -> Card:
    """`bonus_rolls` are those left, unless the card says."""
    game = rules.game
    filled, bonuses = _read_entries(rules, entries)
    card = Card(game, filled, bonuses.get(EXTRA_BONUS, 0), read_spent(game, bonuses.get(BONUS_ROLLS, bonus_rolls)))
    for box, points in filled.items():
        if points and game.boxes[box].after and not card.yahtzee_scored:
            raise InputError(f"{game.boxes[box].name} can only hold 0 until {game.boxes[box].after} holds its points.")
    if card.extra:
        _check_extra_bonus(rules, card)
    if UPPER_BONUS in bonuses:
        _check_upper_bonus(card, bonuses[UPPER_BONUS])
    _check_columns_orders(card)
    _check_limits(card)
    check_forced_order(card.state)
    check_bonus_rolls(card.state)
    return card


def starting_card(rules: Rulebook, entries: Entries | None) -> Card:
    """Return a card to play on from, which is by default the empty one."""
    card = read_card(rules, {} if entries is None else entries)
    check_unfinished(card.state)
    return card


def _read_entries(rules: Rulebook, entries: Entries) -> tuple[dict[int, int], dict[str, int]]:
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
            times = game.column_of(box).times
            hint = f" Points are written before they are multiplied by {times}." if times > 1 else ""
            raise InputError(f"{game.boxes[box].name} cannot hold {points} in {game.name}; it scores {possible}.{hint}")
    return filled, bonuses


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
    if len(game.every_column) > 1 or box is None or box not in filled:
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


@lru_cache(1024)  # a log may have the whole card in every row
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
        box = game.rows[game.yahtzee_box]
        names |= {f"{name}_bonus" for name in (box.name, *box.aliases)}
    return EXTRA_BONUS if squeezed(typed) in map(squeezed, names) else None


def _check_upper_bonus(card: Card, stated: int) -> None:
    """The upper bonus follows from the boxes, so an entry for it adds nothing, and must only agree."""
    if stated != card.upper_bonus:
        totals = " and ".join(str(column.upper_total) for column in card.sums())
        raise InputError(f"{UPPER_BONUS} is {stated}, but an upper total of {totals} earns {card.upper_bonus}.")


def _check_columns_orders(card: Card) -> None:
    game = card.game
    for run in game.runs:
        from_the_next = list(dropwhile(card.filled.__contains__, run))
        if too_soon := [box for box in from_the_next if box in card.filled]:
            raise InputError(
                f"{game.boxes[too_soon[0]].name} cannot be filled while {game.boxes[from_the_next[0]].name} is open: "
                f"that column is filled {ORDERS[game.column_of(run[0]).order]}."
            )


def _check_limits(card: Card) -> None:
    game = card.game
    for box, points in card.filled.items():
        if card.breaks_its_limit(box, points):
            own = game.boxes_of(game.place_of(box).column)
            high, low = (game.boxes[own[row]].name for row in game.spread)
            raise InputError(f"{high} must be above {low}, or else the one that was filled second holds 0.")


def _check_extra_bonus(rules: Rulebook, card: Card) -> None:
    game = rules.game
    if not game.extra_bonus:
        raise InputError(f"{game.name} has no {EXTRA_BONUS}.")
    if not card.yahtzee_scored:
        everywhere = " in every column" if len(game.every_column) > 1 else ""
        raise InputError(f"{EXTRA_BONUS} is only earned once the Yahtzee box holds its points{everywhere}.")

    outcomes = (outcome for timely in rules.by_timing for outcome in timely.scoring.outcomes)
    could_earn_one = {(outcome.box, outcome.points) for outcome in outcomes if outcome.extra}
    possible = {0}
    for box, points in card.filled.items():
        column = game.column_of(box)
        row = game.place_of(box).row
        may_have_missed = points == 0 and (column.can_miss or game.is_limited(row)) and game.bonus_on_zero
        if may_have_missed or (row, points) in could_earn_one:
            possible |= {earlier + column.times * game.extra_bonus for earlier in possible}
    if card.extra not in possible:
        choices = spell_choices(sorted(possible))
        raise InputError(f"{EXTRA_BONUS} cannot be {card.extra} on this card; it can be {choices}.")


def spell_choices(numbers: list[int]) -> str:
    """Return ascending numbers as `0 or 25`, or `0 or 5 to 30`."""
    choices = []
    # Along a run of consecutive numbers, a number less its place stays the same.
    for _, group in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in group]
        choices += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    *most, last = choices
    return f"{', '.join(most)} or {last}" if most else last
