"""The options that commands share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ..errors import InputError, RollbookError
from ..rules.names import DEFAULT_GAME, builtin_games

if TYPE_CHECKING:
    from ..lookup.state import State
    from ..rules.game import Game
    from ..store.reader import Reader

F = TypeVar("F", bound=Callable[..., Any])
FILE = click.Path(dir_okay=False, path_type=Path)


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def complete_games(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    from ..store.folder import Folder
    from ..store.manifest import SHARED

    names = {*builtin_games(), *Folder(context.params.get("data")).names()} - {SHARED}
    return sorted(name for name in names if name.startswith(start))


def complete_boxes(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    """Complete the last of some boxes with commas between them."""
    from ..rules.load import builtin_game
    from ..store.folder import Folder

    name = context.params.get("game") or os.environ.get("ROLLBOOK_GAME") or DEFAULT_GAME
    try:
        manifest = Folder(context.params.get("data")).manifest(name)
    except RollbookError:
        return []
    game = manifest.rules if manifest else builtin_game(name) if name in builtin_games() else None
    earlier, comma, start = typed.rpartition(",")
    return [earlier + comma + box.name for box in (game.boxes if game else ()) if box.name.startswith(start)]


data_option = click.option(
    "--data", type=click.Path(file_okay=False, path_type=Path), metavar="DIR",
    help="The data folder. Default: ROLLBOOK_DATA, else the checkout's data/, else your user data directory.",
)  # fmt: skip
format_option = click.option(
    "--format", "form", type=click.Choice(["table", "json", "csv"], case_sensitive=False), default="table",
    help="A table for people (the default), or JSON or CSV at full precision.",
)  # fmt: skip
game_option = click.option(
    "--game", metavar="NAME", envvar="ROLLBOOK_GAME", default=DEFAULT_GAME, shell_complete=complete_games,
    help=f"Default: ROLLBOOK_GAME, else {DEFAULT_GAME}.",
)  # fmt: skip
threads_option = click.option("--threads", type=click.IntRange(1, 1024), help="Default: one for each core.")
common = together(data_option, game_option, format_option)

state_options = together(
    click.option("--card", metavar="BOX=POINTS,...", multiple=True, shell_complete=complete_boxes,
                 help="The boxes filled, with yahtzee_bonus=N for extra bonuses."),
    click.option("--open", "open_boxes", metavar="BOX,...", multiple=True, shell_complete=complete_boxes,
                 help="The open boxes, in place of --card."),
    click.option("--upper", "upper_total", type=int, help="With --open: the upper total. Default: 0."),
    click.option("--yahtzee-scored", is_flag=True, help="With --open: the Yahtzee box holds its 50."),
    click.option("--need", type=int, help="Play for the best chance of so many more points, upper bonus included."),
    click.option("--target", type=int, help="With --card: play for the best chance of this final score."),
)  # fmt: skip
reroll_options = together(
    click.option("--rerolls", type=int, help="Rerolls left, saved ones included. Default: all of a turn's."),
    click.option("--roll", type=int, help="Which roll of the turn this is, from 1; in place of --rerolls."),
)


def open_reader(data: Path | None, game: str | None = None, *build_options: str) -> "Reader":
    """Open the tables until the command ends."""
    from ..store.folder import Folder
    from ..store.reader import Reader

    return click.get_current_context().with_resource(Reader(Folder(data), game, *build_options))


def open_state(
    data: Path | None, game: str, card: tuple[str, ...], open_boxes: tuple[str, ...], **rest: Any
) -> tuple["Reader", "State"]:
    """Open the tables, and name the state that `state_options` describe."""
    from ..lookup.state import name_state

    aim = rest["need"] or rest["target"]
    reader = open_reader(data, game, *(["--max-target", str(max(aim, 1))] if aim else []))
    on_card = ",".join(card) if card or (rest["target"] is not None and not open_boxes) else None
    return reader, name_state(reader, game, ",".join(open_boxes) if open_boxes else None, card=on_card, **rest)


def rerolls_left(game: "Game", rerolls: int | None, roll: int | None) -> int:
    if roll is None:
        return game.rerolls if rerolls is None else rerolls
    if not 1 <= roll <= game.rerolls + 1:
        raise InputError(f"--roll must be from 1 to {game.rerolls + 1}, not {roll}.")
    if rerolls not in (None, game.rerolls + 1 - roll):
        raise InputError(f"--roll {roll} and --rerolls {rerolls} disagree; give one of them.")
    return game.rerolls + 1 - roll
