"""A game's size, counted without listing its cards, so that it is known at once even for one that is far too large."""

import math
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from ..game.rulebook import Rulebook
from ..rules.card_bits import box_bits
from ..solver.states import UpperSet, enumerate_uppers


class Counts(NamedTuple):
    """Each list has an entry for each turn, and then one for the finished cards."""

    cards: list[int]
    states: list[int]
    slots: list[int]
    open_points: list[float]  # the most points to come less the least, on average over the slots


class _Alike(NamedTuple):
    """Cards with the same upper boxes filled, as many lower ones, and the same to remember of the Yahtzee box."""

    cards: int
    played: int
    upper: UpperSet
    open_lower_points: float  # on average
    extra_yahtzees: int  # how many they can still earn


def count_game(rules: Rulebook) -> Counts:
    game, uppers = rules.game, enumerate_uppers(rules)
    open_upper_points = {upper.bits: _open_upper_points(rules, upper) for upper in uppers}
    turns = range(len(game.boxes) + 1)
    cards, states, slots, points = [0 for _ in turns], [0 for _ in turns], [0 for _ in turns], [0.0 for _ in turns]
    for alike in (_in_forced_order if game.forced_order else _in_any_order)(rules, uppers):
        own_cards = alike.cards * (1 + min(alike.played, game.bonus_rolls))  # for each count of bonus rolls spent
        own_slots = own_cards * len(alike.upper.solved)
        extra_points = alike.extra_yahtzees * game.extra_bonus
        cards[alike.played] += own_cards
        states[alike.played] += own_cards * len(alike.upper.totals)
        slots[alike.played] += own_slots
        points[alike.played] += own_slots * (
            open_upper_points[alike.upper.bits] + alike.open_lower_points + extra_points
        )
    return Counts(cards, states, slots, [total / count for total, count in zip(points, slots, strict=True)])


def _in_any_order(rules: Rulebook, uppers: list[UpperSet]) -> Iterator[_Alike]:
    game = rules.game
    remembered = _remembered_box(rules)
    plain = [_range_of(rules, index) for index, box in enumerate(game.boxes) if not box.face and index != remembered]
    for upper in uppers:
        for filled in range(len(plain) + 1):
            count, played = math.comb(len(plain), filled), upper.bits.bit_count() + filled
            points = fmean(plain or [0]) * (len(plain) - filled)
            if remembered is None:
                yield _Alike(count, played, upper, points, 0)
                continue
            other_turns = len(game.boxes) - played - 1
            yield _Alike(
                count, played, upper, points + _range_of(rules, remembered), other_turns
            )  # the Yahtzee is open,
            yield _Alike(count, played + 1, upper, points, other_turns)  # has its points,
            yield _Alike(count, played + 1, upper, points, 0)  # or has a 0


def _in_forced_order(rules: Rulebook, uppers: list[UpperSet]) -> Iterator[_Alike]:
    game, remembered = rules.game, _remembered_box(rules)
    for played in range(len(game.boxes) + 1):
        upper = uppers[2 ** sum(1 for box in game.boxes[:played] if box.face) - 1]
        points = sum(_range_of(rules, box) for box in range(played, len(game.boxes)) if not game.boxes[box].face)
        if remembered is None:
            yield _Alike(1, played, upper, points, 0)
            continue
        yield _Alike(1, played, upper, points, len(game.boxes) - max(played, remembered + 1))
        if remembered < played:
            yield _Alike(1, played, upper, points, 0)


def _remembered_box(rules: Rulebook) -> int | None:
    """Return the Yahtzee box, if a card must remember whether it has its points."""
    box = rules.game.yahtzee_box
    can_score = box is not None and rules.possible_points[box][-1] > 0
    return box if can_score and rules.game.remembers_yahtzee else None


def _open_upper_points(rules: Rulebook, upper: UpperSet) -> float:
    """Return what the open upper boxes and the bonus can still differ by, on average over the set's slots."""
    game = rules.game
    open_boxes = [index for index, box in enumerate(game.boxes) if box.face and not upper.bits & box_bits([index])]
    most = sum(rules.possible_points[box][-1] for box in open_boxes)
    at_stake = [game.upper_bonus(total + most) - game.upper_bonus(total) for total in upper.solved]
    return sum(_range_of(rules, box) for box in open_boxes) + fmean(at_stake)


def _range_of(rules: Rulebook, box: int) -> int:
    return rules.possible_points[box][-1] - rules.possible_points[box][0]
