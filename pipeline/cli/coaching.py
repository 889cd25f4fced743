"""The commands that coach: review a log, play a game, serve the page or write it as a site."""

from __future__ import annotations

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..results import shown_fields
from .options import FILE, book_option, card_option, common, format_option, games_option
from .output import emit, print_table, say, spell
from .reviews import decision_records, print_league_as_csv, print_played, print_review
from .terminal import Dialogue

if TYPE_CHECKING:
    from .. import Book, Review, Site

MOST_INDENTED = 100  # games; JSON takes four times as long with its lines indented


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(allow_dash=True))
@click.option(
    "--last-roll/--no-last-roll",
    default=None,
    help="Whether a turn without keeps shows its final dice. Default: yes, in three or more turns with no keep.",
)
@click.option("--by-file", is_flag=True, help="Take each log that names no player for a player of its own.")
@click.option(
    "--each-game",
    is_flag=True,
    help="Show the single games too, where there are more than two. In CSV, in place of a league.",
)
@common
def review(
    book: Book,
    game: str | None,
    form: str,
    files: tuple[str, ...],
    last_roll: bool | None,
    by_file: bool,
    each_game: bool,
) -> None:
    """Grade every decision in game logs, split each result into luck and errors, and rate or rank the players.

    A log is CSV, JSON, Parquet or a workbook of at most 64 MB, or - for standard input. It has the columns dice and
    action, and id or player to tell games apart. A folder stands for the logs in it, and *.csv works on any system.

    \b
    Example:
      rollbook review game.csv
    """
    reviewed = book.review(files, game, last_roll=last_roll, by_file=by_file)
    if form == "json" and len(reviewed) > MOST_INDENTED:
        _print_long_json(reviewed)
    elif form == "csv" and reviewed.summary and reviewed.summary.players and not each_game:
        print_league_as_csv(reviewed.summary.players, reviewed.method)
    else:
        emit(form, reviewed, lambda: print_review(reviewed, each_game), decision_records)


@click.command()
@click.option("--seed", type=int, help="The same seed throws the same dice.")
@click.option("--log", type=FILE, help="Add the game to this CSV file, saving each decision as it is made.")
@click.option("--own-dice", is_flag=True, help="Type in the rolls of real dice.")
@click.option("--opponent", is_flag=True, help="Play against the computer, which starts from the same card.")
@card_option
@common
def play(
    book: Book,
    game: str | None,
    form: str,
    seed: int | None,
    log: Path | None,
    own_dice: bool,
    opponent: bool,
    card: str | None,
) -> None:
    """Play a game in the terminal, with hints, a coach, and a review at the end.

    \b
    Example:
      rollbook play --seed 7 --log game.csv
    """
    coached = book.play(game, seed, card=card, own_dice=own_dice, opponent=opponent, log=log)
    with redirect_stdout(sys.stdout if form == "table" else sys.stderr):
        Dialogue(coached).run()
    reviewed = coached.review()
    emit(form, reviewed, lambda: print_played(reviewed), decision_records)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets a phone on your network in.")
@click.option("--port", type=click.IntRange(0, 65535), default=8765, show_default=True, help="0 takes any free one.")
@common
def serve(book: Book, game: str | None, form: str, host: str, port: int) -> None:
    """Serve a local web page: an advisor for the table, a game with the coach, and reviews.

    \b
    Example:
      rollbook serve --host 0.0.0.0
    """
    from ..web.app import create_app  # FastAPI and uvicorn: 0.5 s
    from ..web.server import addresses, listen, run

    app = create_app(book, game)
    with listen(host, port) as listener:
        here, *others = addresses(listener)
        say(f"rollbook is at {here} (Ctrl-C stops it)")
        for address in others:
            say(f"On a phone on the same network: {address}")
        run(app, listener)


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@games_option("A game to include; may be repeated. Default: every built game that is small enough.")
@book_option
@format_option
def site(book: Book, folder: Path, games: tuple[str, ...], form: str) -> None:
    """Write the page as static files for any web host. After one visit it works with no network.

    \b
    Example:
      rollbook site public --game yahtzee
    """
    written = book.site(folder, games)
    emit(form, written, lambda: _print_site(written), lambda document: document["games"])


def _print_site(written: Site) -> None:
    print_table(["game", "MB"], ([game.game, f"{game.bytes / 1e6:.2f}"] for game in written.games))
    say(f"Wrote {spell(written.dir)}. A first visit downloads {written.first_visit_bytes / 1e6:.2f} MB.", bold=True)
    say("Copy it to a host that serves https, open it once on the phone, and add it to the home screen.")


def _print_long_json(reviewed: Review) -> None:
    """Write a game at a time, each on a line, so that the text of all of them is never in memory."""
    encode = json.JSONEncoder(default=shown_fields, check_circular=False).encode
    others = {name: value for name, value in shown_fields(reviewed).items() if name != "games"}
    sys.stdout.write(encode(others).removesuffix("}") + ', "games": [')
    for place, game in enumerate(reviewed.games):
        sys.stdout.write(f"{',' if place else ''}\n{encode(game)}")
    sys.stdout.write("\n]}\n")
