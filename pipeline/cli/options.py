"""The options that commands share, and the book that they open."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ..errors import RollbookError

if TYPE_CHECKING:
    from .. import Book

F = TypeVar("F", bound=Callable[..., Any])
FILE = click.Path(dir_okay=False, path_type=Path)
SOURCE = click.Path(dir_okay=False, allow_dash=True)  # a file to read, or - for standard input


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def open_book(data: Path | None) -> "Book":
    from .. import Book  # 60 ms, which --help need not pay

    return Book(data, lazy=True)


def complete_games(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    book = open_book(context.params.get("data"))
    return [name for name in book.game_names() if name.startswith(start)]


def complete_boxes(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    """Complete the last of some boxes with commas between them."""
    try:
        boxes = open_book(context.params.get("data")).box_names(context.params.get("game"))
    except RollbookError:
        return []
    earlier, comma, start = typed.rpartition(",")
    return [earlier + comma + box for box in boxes if box.startswith(start)]


def _pass_book(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command `book` in place of the option `data`."""

    @wraps(command)
    def with_book(data: Path | None, **options: Any) -> Any:
        with open_book(data) as book:
            return command(book=book, **options)

    return with_book


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The data folder. Default: ROLLBOOK_DATA, else the checkout's data/, else your user data directory.",
)
book_option: Callable[[Any], Any] = together(data_option, _pass_book)
format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["table", "json", "csv"], case_sensitive=False),
    default="table",
    help="A table for people (the default), or JSON or CSV at full precision.",
)
game_option = click.option(
    "--game", metavar="NAME", shell_complete=complete_games, help="Default: ROLLBOOK_GAME, else yahtzee."
)
threads_option = click.option("--threads", type=click.IntRange(1, 1024), help="Default: one for each core.")
common: Callable[[Any], Any] = together(book_option, game_option, format_option)


def games_option(purpose: str) -> Callable[[F], F]:
    return click.option("--game", "games", metavar="NAME", multiple=True, shell_complete=complete_games, help=purpose)


def _joined(context: click.Context, parameter: click.Parameter, lists: Sequence[str]) -> str | None:
    """Make one list of an option that was given several times."""
    return ",".join(lists) if lists else None


def _boxes_option(*names: str, metavar: str, help: str) -> Callable[[F], F]:
    return click.option(
        *names, metavar=metavar, multiple=True, callback=_joined, shell_complete=complete_boxes, help=help
    )


card_option: Callable[[Any], Any] = _boxes_option(
    "--card", metavar="BOX=POINTS,...", help="The boxes filled, with yahtzee_bonus=N for extra bonuses."
)
state_options: Callable[[Any], Any] = together(
    card_option,
    _boxes_option("--open", "open_boxes", metavar="BOX,...", help="The open boxes, in place of --card."),
    click.option("--upper", "upper_total", type=int, help="With --open: the upper total. Default: 0."),
    click.option("--yahtzee-scored", is_flag=True, help="With --open: the Yahtzee box holds its points."),
    click.option("--bonus-rolls", type=int, help="The bonus rolls left as the turn began. Default: all of the game's."),
)
aim_options: Callable[[Any], Any] = together(
    click.option("--need", type=int, help="Play for the best chance of so many more points, upper bonus included."),
    click.option("--target", type=int, help="With --card: play for the best chance of this final score."),
)


def _pass_opponents(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command `against`, as `Book` takes it, in place of the options that name opponents."""

    @wraps(command)
    def with_opponents(against: Sequence[str], **options: Any) -> Any:
        from ..book.opponent_flags import OpponentFlags, read_against  # --help need not load the book

        flags = OpponentFlags(*(options.pop(name) for name in OpponentFlags._fields))
        return command(against=read_against(against, flags, options["card"], options["open_boxes"]), **options)

    return with_opponents


opponent_options: Callable[[Any], Any] = together(
    click.option(
        "--against", metavar="CARD", multiple=True, help="Play to beat this card; none is empty. May be repeated."
    ),
    _boxes_option("--against-open", metavar="BOX,...", help="One opponent's open boxes; none if they have finished."),
    click.option("--against-upper", type=int, help="With --against-open: their upper total."),
    click.option("--against-yahtzee-scored", is_flag=True, help="With --against-open: as yours."),
    click.option("--against-bonus-rolls", type=int, help="The bonus rolls that one opponent has left."),
    click.option(
        "--lead", type=int, help="With --against-open: your points less theirs, bonuses left out. Default: 0."
    ),
    _pass_opponents,
)
reroll_options: Callable[[Any], Any] = together(
    click.option(
        "--rerolls", type=int, help="Rerolls left, with saved ones or a bonus roll. Default: all of a turn's."
    ),
    click.option("--roll", type=int, help="Which roll of the turn this is, from 1; in place of --rerolls."),
)
