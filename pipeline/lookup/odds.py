"""The chance of making a box in one turn."""

from contextlib import suppress
from dataclasses import dataclass

from ..errors import InputError
from ..game.arguments import Numbers
from ..game.notation import read_box, read_roll
from ..results import not_in_json
from ..rules.game import Game
from .built_game import GameTables


@dataclass(frozen=True, kw_only=True)
class Odds:
    """The chance of scoring more than 0 in a box this turn, when playing for nothing else."""

    box: str
    chance: float
    exact: str  # the same, as a fraction in lowest terms
    keep: list[int] | None = None  # with dice, the best ones to keep for it
    game: str = not_in_json()
    dice: list[int] | None = not_in_json()  # None before the first roll
    rerolls: int = not_in_json()
    adversary_moves: bool = not_in_json()


def odds(tables: GameTables, box: str, dice: Numbers | None, rerolls: int) -> Odds:
    tables.require_table("odds")
    game = tables.game
    name = game.boxes[_read_box(game, str(box))].name
    faces = None if dice is None else read_roll(dice, game.dice)
    (row,) = tables.rows("from odds(:game, :box, :dice, :rerolls)", box=name, dice=faces, rerolls=rerolls)
    return Odds(**row, game=game.name, dice=faces, rerolls=rerolls, adversary_moves=game.adversary_moves(rerolls))


def _read_box(game: Game, typed: str) -> int:
    """The odds are the same in all columns that take any roll, so none of those need be named."""
    try:
        return read_box(game, typed)
    except InputError:
        for column in game.columns:
            if column.only is None or column.is_announced:
                with suppress(InputError):
                    return read_box(game, f"{column.name}.{typed}")
        raise
