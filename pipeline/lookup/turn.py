"""A whole turn from one state: the table that a solver has to reproduce."""

from dataclasses import dataclass

from ..game.situation import Situation
from ..game.state import check_unfinished
from ..results import Listing, not_in_json
from .built_game import GameTables


@dataclass(frozen=True)
class WidgetRow:
    rerolls: int  # left
    dice: list[int]  # ascending
    action: str  # the best
    value: float


@dataclass(frozen=True)
class Widget(Listing[WidgetRow]):
    """A row for each count of rerolls left, from 0, and each roll."""

    game: str
    rows: list[WidgetRow]
    description: str = not_in_json()  # how the state was understood

    def _items(self) -> list[WidgetRow]:
        return self.rows


def widget(tables: GameTables, situation: Situation) -> Widget:
    tables.require()
    check_unfinished(situation.state)
    state = situation.state
    query = (
        "from internal.whole_turn(:game, internal.stored_state(:card_id, :total, cast(:boxes as varchar[]), :bonus))"
    )
    boxes = [box.name for box in tables.game.boxes]
    found = tables.rows(
        query, card_id=state.card_id, total=state.upper_total, boxes=boxes, bonus=tables.game.bonus_rolls
    )
    rows = [WidgetRow(**row) for row in found]
    return Widget(tables.name, rows, situation.describe())
