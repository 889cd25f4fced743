"""Games as a table, with a row for each decision. The rows of a game stand together, in the order of play."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..game.actions import every_action, every_roll
from ..game.card import EXTRA_BONUS, Card
from ..game.encoding import KEEP_ALL, TIE
from ..game.notation import spell_action
from ..in_memory.loaded import LoadedGame
from ..lookup.frames import card_columns
from ..lookup.worth import points_to_come
from ..rules.game import Game
from ..solver.kernel.arrays import Floats, Ints, Positions
from ..solver.kernel.observe import find_outcomes


class ColumnDecisions(NamedTuple):
    """Those of a game with columns. Each array has a place for each decision."""

    id: Ints
    roll: Ints
    rerolls: Ints
    hand: NDArray[np.bool_]
    action: Ints  # its number
    points: Ints  # this and the next are 0 unless it fills a box
    extra: Ints
    loss: Floats
    luck: Floats
    final: Ints


def table_without_columns(
    loaded: LoadedGame, start: Card, ids: Ints, positions: Positions, actions: Ints, finals: Ints
) -> pa.Table:
    """Each array has a place for each decision. `grade` reads the table."""
    game = loaded.game
    model = loaded.model
    outcomes = np.empty(len(actions), np.int64)
    find_outcomes(model.dice, model.outcomes, model.menu, positions, actions, outcomes)
    fills_a_box = _fills_a_box(game, actions)
    by_outcome = np.array([(outcome.points, outcome.gain) for outcome in model.scoring.outcomes])
    points, gains = by_outcome[np.where(fills_a_box, outcomes, 0)].T * fills_a_box

    _, value, played = loaded.judge(positions, actions)
    gap = np.abs(value - played)
    loss = np.where(gap > TIE, gap, 0)
    before = np.roll(played - gains, 1)
    before[np.diff(ids, prepend=-1) != 0] = points_to_come(loaded.tables, start.state, saved=0)
    is_the_players = fills_a_box | (not game.adversary)  # what an adversary gives away is the player's luck
    luck = played + loss * is_the_players - before

    card_ids, which_card = np.unique(positions.card_id, return_inverse=True)
    cards = card_columns(game, card_ids).take(which_card)
    columns = {
        "id": ids,
        "turn": cards["turn"],
        "open_boxes": cards["open_boxes"],
        "upper_total": positions.total.astype(np.int32),
        "yahtzee_scored": cards["yahtzee_scored"],
        **_play_columns(game, positions.roll, positions.rerolls, actions, finals),
    }
    if game.bonus_rolls:
        columns["bonus_rolls"] = cards["bonus_rolls"]
    return pa.table(columns | _result_columns(game, actions, points, loss, luck))


def table_with_columns(start: Card, made: ColumnDecisions) -> pa.Table:
    """`review` reads the table, and so does `Book.grade`."""
    game = start.game
    fills_a_box = _fills_a_box(game, made.action)
    turns_before: Ints = np.cumsum(fills_a_box) - fills_a_box  # in all these games
    cards = _cards_by_turn(start, made.action[fills_a_box], made.points[fills_a_box], made.extra[fills_a_box])

    announces = made.action >= len(every_action(game)) - len(game.announced_boxes)
    announced_so_far: Ints = np.cumsum(announces) - announces
    turns_first_row = np.searchsorted(turns_before, turns_before)
    is_announced = announced_so_far > announced_so_far[turns_first_row]
    turns_box = made.action[fills_a_box][turns_before]

    columns = {
        "id": made.id,
        "turn": (len(start.filled) + 1 + turns_before % start.open_count).astype(np.int32),
        "card": pa.array(cards, pa.string()).take(turns_before),
        "announced": _box_names(game, turns_box, is_announced),
        "hand": made.hand,
        **_play_columns(game, made.roll, made.rerolls, made.action, made.final),
        **_result_columns(game, made.action, made.points, made.loss, made.luck),
        "method": pa.repeat("learned", len(made.id)),
    }
    return pa.table(columns)


def _cards_by_turn(start: Card, boxes: Ints, points: Ints, extras: Ints) -> list[str]:
    """Return the card at the start of each of those turns, as text."""
    names = [box.name for box in start.game.boxes]
    cards = []
    for turn, (box, written, extra) in enumerate(zip(boxes.tolist(), points.tolist(), extras.tolist(), strict=True)):
        if turn % start.open_count == 0:
            entries = [f"{names[each]}={own}" for each, own in start.filled.items()]
            bonus = start.extra
        cards.append(",".join([*entries, f"{EXTRA_BONUS}={bonus}"] if bonus else entries))
        entries.append(f"{names[box]}={written}")
        bonus += extra
    return cards


def _play_columns(game: Game, rolls: Ints, rerolls: Ints, actions: Ints, finals: Ints) -> dict[str, pa.Array]:
    names = [*(spell_action(game, action) for action in every_action(game)), "keep all"]
    return {
        "dice": pa.array(every_roll(game.dice), pa.list_(pa.int32())).take(rolls),
        "rerolls": pa.array(rerolls, pa.int32()),
        "action": pa.array(names).take(np.where(actions == KEEP_ALL, len(names) - 1, actions)),
        "final": pa.array(finals, pa.int32()),
        "game": pa.repeat(game.name, len(rolls)),
    }


def _result_columns(game: Game, actions: Ints, points: Ints, loss: Floats, luck: Floats) -> dict[str, pa.Array]:
    fills_a_box = _fills_a_box(game, actions)
    return {
        "box": _box_names(game, actions, fills_a_box),
        "points": pa.array(points, pa.int32(), mask=~fills_a_box),
        "loss": pa.array(loss),
        "luck": pa.array(luck),
    }


def _box_names(game: Game, boxes: Ints, is_named: NDArray[np.bool_]) -> pa.Array:
    return pa.array([box.name for box in game.boxes]).take(pa.array(boxes, mask=~is_named))


def _fills_a_box(game: Game, actions: Ints) -> NDArray[np.bool_]:
    return (actions >= 0) & (actions < len(game.boxes))
