"""The commands that coach: review a log, play a game, serve the page."""

import secrets
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from ..errors import InputError
from .options import FILE, common, open_reader
from .output import count, emit, print_table, say, spell

MOST_IN_DETAIL = 10  # games; a table sums up a longer log


@click.command()
@click.argument("file", type=FILE)
@common
def review(file: Path, data: Path | None, game: str, form: str) -> None:
    """Grade every decision in a game log, and split each result into luck and errors.

    The log is CSV of at most 64 MB, with the columns dice and action, and id to tell games apart.

    \b
    Example:
      rollbook review game.csv
    """
    from ..play.coach import Coach
    from ..play.log import read_log
    from ..play.review import review

    coach = Coach(open_reader(data, game), game)
    try:
        with file.open("rb") as log:
            matches = read_log(log, coach.rules)
    except (OSError, InputError) as error:
        raise InputError(f"{file}: {getattr(error, 'strerror', None) or error}") from None
    _emit_review(form, review(coach, matches), every_decision=True)


@click.command()
@click.option("--seed", type=int, help="The same seed throws the same dice.")
@click.option("--log", type=FILE, help="Save each decision to this new CSV file, as it is made.")
@click.option("--own-dice", is_flag=True, help="Type in the rolls of real dice.")
@common
def play(seed: int | None, log: Path | None, own_dice: bool, data: Path | None, game: str, form: str) -> None:
    """Play a game in the terminal, with hints, a coach, and a review at the end.

    \b
    Example:
      rollbook play --seed 7 --log game.csv
    """
    from ..play.coach import Coach
    from ..play.log import ONLY_GAME
    from ..play.review import review
    from .terminal import Session

    if own_dice and seed is not None:
        raise InputError("--seed throws the dice, so it cannot go with --own-dice.")
    coach = Coach(open_reader(data, game), game)
    if log and log.exists() and log.stat().st_size:
        raise InputError(f"{log} exists, and its game would be lost. Choose another name.")
    session = Session(coach, None if own_dice else secrets.randbelow(10**6) if seed is None else seed, log)
    with redirect_stdout(sys.stdout if form == "table" else sys.stderr):
        session.run()
    _emit_review(form, review(coach, {ONLY_GAME: session.match}), every_decision=False)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets a phone on your network in.")
@click.option("--port", type=click.IntRange(0, 65535), default=8765, show_default=True, help="0 takes any free one.")
@common
def serve(host: str, port: int, data: Path | None, game: str, form: str) -> None:
    """Serve a local web page: an advisor for the table, a game with the coach, and reviews.

    \b
    Example:
      rollbook serve --host 0.0.0.0
    """
    from ..store.folder import Folder
    from ..web.app import create_app
    from ..web.server import addresses, listen, run

    app = create_app(Folder(data), game)
    with listen(host, port) as listener:
        here, *others = addresses(listener)
        say(f"rollbook is at {here} (Ctrl-C stops it)")
        for address in others:
            say(f"On a phone on the same network: {address}")
        run(app, listener)


def _emit_review(form: str, answer: dict[str, Any], every_decision: bool) -> None:
    games = answer["games"]
    totals = ("par", "errors", "final")
    rows = [
        {"id": game["id"], **decision, "game_luck": game["luck"], **{key: game[key] for key in totals}}
        for game in (games if form == "csv" else [])
        for decision in game["decisions"]
    ]

    def for_people() -> None:
        if len(games) > MOST_IN_DETAIL:
            columns = ["id", "par", "luck", "errors", "final", "mean_loss", "finished"]
            print_table(columns, ([game[column] for column in columns] for game in games))
            say("\n--format csv and --format json have every decision.")
            return
        for game in games:
            _print_game(answer["game"], game, every_decision)

    emit(form, answer, rows, for_people)


def _print_game(name: str, game: dict[str, Any], every_decision: bool) -> None:
    say(f"{name}, game {spell(game['id'])}{'' if game['finished'] else ' (unfinished)'}")
    if every_decision:
        rows = (
            [d["turn"], d["dice"], d["action"], d["best"] if d["loss"] else "", f"{d['loss']:.2f}", d["grade"]]
            for d in game["decisions"]
        )
        print_table(["turn", "dice", "action", "best", "loss", "grade"], rows)
    final = f"Final {game['final']}" if game["finished"] else f"Expected final {game['final']:.2f}"
    luck = f"{'-' if game['luck'] < 0 else '+'} luck {abs(game['luck']):.2f}"
    say(f"{final} = par {game['par']:.2f} {luck} - errors {game['errors']:.2f}", bold=True)
    say(f"Mean loss {game['mean_loss']:.3f} over {count(game['choices'], 'real choice')}.")
    for d in game["costliest"]:
        say(f"  Turn {d['turn']}, {spell(d['dice'])}: {d['action']} lost {d['loss']:.2f}; best was {d['best']}.")
    say()
