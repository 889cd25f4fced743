"""The commands that make, list and check tables."""

from pathlib import Path
from typing import Any

import click

from .options import FILE, common, complete_games, data_option, format_option, open_reader, threads_option
from .output import emit, print_table, say


@click.command()
@click.option("--game", "games", metavar="NAME", multiple=True, shell_complete=complete_games,
              help="A game to build; may be repeated. Default: upper and yahtzee.")  # fmt: skip
@click.option("--all", "every_game", is_flag=True, help="Every built-in game but maxi-yatzy.")
@click.option("--rules", type=FILE, multiple=True, help="A rules file of your own; may be repeated.")
@click.option("--force", is_flag=True, help="Build anew, and keep only the parts asked for.")
@threads_option
@click.option("--values-only", is_flag=True, help="Leave out the stored strategy.")
@click.option("--stats", is_flag=True, help="Add the score distribution, and how often each state comes up.")
@click.option("--max-target", type=click.IntRange(1, 10**6), help="Add the chances of every need up to this.")
@data_option
@format_option
def build(data: Path | None, form: str, **request: Any) -> None:
    """Solve games and store their tables. Only what is missing or damaged is built.

    \b
    Example:
      rollbook build --game yatzy --game kniffel
      rollbook build --rules grandma.toml
    """
    from ..build import run
    from ..build.plan import Request
    from ..build.report import reporting
    from ..store.folder import Folder

    with reporting() as report:
        result = run.build(Request(**request), Folder(data), report)
    idle = [{"stage": None, "seconds": None, "cpu_seconds": None}]
    games = result["games"]
    rows = [{"game": g["game"], "value": g["value"], **stage} for g in games for stage in g["stages"] or idle]

    def for_people() -> None:
        times = [", ".join(f"{s['stage']} {s['seconds']:.2f}" for s in game["stages"]) for game in games]
        lines = ([g["game"], g["value"], spent or "up to date"] for g, spent in zip(games, times, strict=True))
        print_table(["game", "value", "seconds by stage"], lines)

    emit(form, result, rows, for_people)


@click.command()
@common
def games(data: Path | None, game: str, form: str) -> None:
    """List the games, and the value of each one that is built.

    \b
    Example:
      rollbook games --format json
    """
    from ..lookup import answers
    from ..store.folder import Folder

    answer = answers.games(open_reader(data) if Folder(data).catalog.exists() else None)
    rows = answer["games"]
    lines = ([r["game"], "yes" if r["built"] else "no", r["value"], len(r["boxes"]), r["title"]] for r in rows)
    emit(form, answer, rows, lambda: print_table(["game", "built", "value", "boxes", "title"], lines))


@click.command()
@click.option("--game", "names", metavar="NAME", multiple=True, shell_complete=complete_games,
              help="A game to check; may be repeated. Default: every built game.")  # fmt: skip
@data_option
@format_option
def verify(names: tuple[str, ...], data: Path | None, form: str) -> int:
    """Check every file against its checksum, and a seeded sample of the tables against the SQL.

    \b
    Example:
      rollbook verify
    """
    from ..lookup import verify
    from ..store.folder import Folder

    verdicts = verify.verify(Folder(data), names)

    def for_people() -> None:
        for verdict in verdicts:
            say(f"{verdict['game']}: {'ok' if verdict['ok'] else 'FAILED'}", fg="green" if verdict["ok"] else "red")
            for problem in verdict["problems"]:
                say(f"  {problem}")

    emit(form, {"games": verdicts}, verdicts, for_people)
    return 0 if all(verdict["ok"] for verdict in verdicts) else 1
