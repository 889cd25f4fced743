"""The commands that coach: review a log, play a game, serve the page or write it as a site."""

from __future__ import annotations

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..results import shown_fields
from .options import FILE, book_option, card_option, common, format_option, games_option
from .output import Records, count, emit, print_table, say, spell
from .terminal import Dialogue

if TYPE_CHECKING:
    from .. import Book, GameReview, Review, ReviewSummary, Site

MOST_IN_DETAIL = 10  # games; a table sums up a longer log
MOST_INDENTED = 100  # games; JSON takes four times as long with its lines indented


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(allow_dash=True))
@click.option("--last-roll", is_flag=True, help="The log has only each turn's final dice: grade the boxes alone.")
@common
def review(book: Book, game: str | None, form: str, files: tuple[str, ...], last_roll: bool) -> None:
    """Grade every decision in game logs, split each result into luck and errors, and rate the player.

    A log is CSV, JSON, Parquet or a workbook of at most 64 MB, or - for standard input. It has the columns dice and
    action, and id or player to tell games apart. A folder stands for the logs in it.

    \b
    Example:
      rollbook review game.csv
    """
    reviewed = book.review(files, game, last_roll=last_roll)
    if form == "json" and len(reviewed) > MOST_INDENTED:
        _print_long_json(reviewed)
    else:
        emit(form, reviewed, lambda: _print_review(reviewed, every_decision=True), _decision_records)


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
    emit(form, reviewed, lambda: _print_review(reviewed, every_decision=False), _decision_records)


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


def _decision_records(reviewed: Any) -> Records:
    for game in reviewed["games"]:
        totals = {"game_luck": game["luck"], "par": game["par"], "errors": game["errors"], "final": game["final"]}
        for decision in game["decisions"]:
            notes = {"kind": decision.pop("kind", None), "aided": decision.pop("aided", False)}
            notes["for_a_goal"] = decision.pop("for_a_goal", False)
            notes["method"] = decision.pop("method", "exact")
            yield {"id": game["id"], **decision, **totals, **notes}


def _print_review(reviewed: Review, every_decision: bool) -> None:
    if len(reviewed.games) > MOST_IN_DETAIL:
        columns = ["id", "par", "luck", "errors", "final", "mean_loss", "finished"]
        print_table(columns, ([getattr(game, column) for column in columns] for game in reviewed.games))
        say("\n--format csv and --format json have every decision.\n")
    else:
        for game in reviewed.games:
            say(f"{reviewed.game}, game {spell(game.id)}{'' if game.finished else ' (unfinished)'}")
            if every_decision:
                _print_decisions(game)
            _print_result(game)
    if reviewed.summary and len(reviewed.games) > 1:
        for player, summary in (reviewed.summary.players or {"": reviewed.summary}).items():
            _print_summary(player, summary)
    if reviewed.method == "learned":
        say("These figures are learned, not exact, except in the last four turns of a game.")
    elif reviewed.method:
        say("These figures are exact.")
    if reviewed.passed_over:
        say(f"Columns passed over: {spell(reviewed.passed_over)}.")


def _print_summary(player: str, summary: ReviewSummary) -> None:
    who = spell(player) or "The player"
    if summary.loss_per_game is None or summary.rating is None:
        say(f"{who} has no rating, which needs most of a finished game played without aid.")
        return
    loss = _with_error(summary.loss_per_game, summary.standard_error)
    say(f"{who} gave away {loss} points a game, over {count(summary.games, 'game')}.", bold=True)
    if summary.games > (recent := summary.recent_games):
        rating = _with_error(summary.rating, summary.rating_standard_error)
        say(f"It was {summary.trend[recent - 1]:.1f} over the first {recent}, and is {rating} over the last {recent}.")
    if summary.unrated_games:
        say(f"Left out as unfinished or aided throughout: {count(summary.unrated_games, 'game')}.")
    if summary.kinds:
        rows = []
        for kind in summary.kinds:
            worst = kind.worst[0].decision
            example = f"{spell(worst.dice)}: {worst.action} lost {worst.loss:.2f}; best was {worst.best}"
            rows.append([kind.title, f"{kind.loss_per_game:.2f}", kind.count, example])
        print_table(["mistake", "points a game", "times", "the worst"], rows)
    say()


def _with_error(figure: float, error: float | None) -> str:
    return f"{figure:.1f}" if error is None else f"{figure:.1f} ± {error:.1f}"


def _print_decisions(game: GameReview) -> None:
    rows = []
    for each in game.decisions:
        action = f"adversary: {each.action}" if each.by == "adversary" else each.action
        rows.append([each.turn, each.dice, action, each.best if each.loss else "", f"{each.loss:.2f}", each.grade])
    print_table(["turn", "dice", "action", "best", "loss", "grade"], rows)


def _print_result(game: GameReview) -> None:
    final = f"Final {game.final}" if game.finished else f"Expected final {game.final:.2f}"
    luck = f"{'-' if game.luck < 0 else '+'} luck {abs(game.luck):.2f}"
    say(f"{final} = par {game.par:.2f} {luck} - errors {game.errors:.2f}", bold=True)
    say(f"Mean loss {game.mean_loss:.3f} over {count(game.choices, 'real choice')}.")
    if judged := sum(bool(decision.for_a_goal) for decision in game.decisions):
        say(f"Judged by the chance of winning or of a target, a point for each percent: {count(judged, 'play')}.")
    for slip in game.costliest:
        say(f"  Turn {slip.turn}, {spell(slip.dice)}: {slip.action} lost {slip.loss:.2f}; best was {slip.best}.")
    say()
