"""Several logs, or a folder of them, as one list of games."""

import glob
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from ..errors import InputError, blaming
from ..files.paths import Source, opened, user_path
from ..files.sheets import NoHeaderError, Sheet, Warnings
from ..game.choice import GameChoice
from ..valuers.valuer import Valuer
from .log import MOST_BYTES, OTHER_HEADINGS, REQUIRED, Log
from .logged_games import LoggedGame

SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".parquet", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
ON_THE_PAGE = "You"  # the page's name for a player who gave none; the terminal's logs leave it out
NOT_THE_USERS = (".", "~$")  # how the names of hidden files start, and of those with which Excel locks a workbook


@dataclass(frozen=True)
class Logs:
    valuer: Valuer  # for the game that they are of
    games: list[LoggedGame]
    warnings: list[str] | None = None
    passed_over: list[str] | None = None  # columns


@dataclass(frozen=True)
class Reading:
    """How some logs are to be read."""

    last_roll: bool | None  # see `Log`
    by_file: bool  # whether a file's name is that of its player, where its rows name none
    most_rows: int | None


def read_logs(
    given: Source | Sequence[Source],
    new_choice: Callable[[], GameChoice],
    valuer_of: Callable[[str], Valuer],
    reading: Reading,
) -> Logs:
    warnings = Warnings()
    logs = {}
    first_game = None
    passed_over = []
    files = _files_in(given, warnings)
    for place, file in enumerate(files, 1):
        name = os.fspath(file) if isinstance(file, str | os.PathLike) else f"log {place}"
        with opened(file, MOST_BYTES) as source:
            choice = new_choice()
            log = Log(source, choice, reading.last_roll, reading.most_rows)
            game = choice.settle()
            if game != (first_game := first_game or game):
                raise InputError(f"this is a log of {game}, and the others are of {first_game}; take one at a time.")
            valuer = valuer_of(game)
            logs[name] = log.replay(valuer.rules)
        if reading.by_file:
            for logged in logs[name]:
                logged.player = logged.player or Path(name).stem
        passed_over += log.passed_over
        if len(files) == 1:
            doubts = [*(warnings.listed() or []), *(log.warnings.listed() or [])]
            return Logs(valuer, logs[name], doubts or None, passed_over or None)
        for warning in log.warnings.listed() or []:
            warnings.add(f"{name}: {warning}")
    games = _joined(logs, reading.by_file, warnings)
    return Logs(valuer, games, warnings.listed(), list(dict.fromkeys(passed_over)) or None)


def _files_in(given: Source | Sequence[Source], warnings: Warnings) -> list[Source]:
    """Return the files that are named, and the logs in the folders that are. Each comes once."""
    named = given if isinstance(given, list | tuple) else [cast(Source, given)]
    sources = [source for name in named for source in _matching(name)]
    files: dict[object, Source] = {}
    for source in sources:
        for file in _logs_in(source, warnings):
            place = os.path.realpath(user_path(file)) if isinstance(file, str | os.PathLike) else id(file)
            if place in files:
                warnings.add(f"{file} is given twice, and is read once.")
            files.setdefault(place, file)
    if not files:
        raise InputError("give at least one log.")
    return list(files.values())


def _matching(source: Source) -> Sequence[Source]:
    """Expand `*` and `?`, which the shells of Windows leave to the program. A bracket is only ever part of a name."""
    if not isinstance(source, str | os.PathLike):
        return [source]
    name = str(user_path(source))
    is_a_pattern = "*" in name or "?" in name
    if not is_a_pattern or os.path.lexists(name):
        return [source]
    found = map(Path, glob.glob(name.replace("[", "[[]")))  # noqa: PTH207 - Path.glob takes no absolute pattern
    matches = sorted((path for path in found if not path.name.startswith(NOT_THE_USERS)), key=_by_number)
    if not matches:
        raise InputError(f"{source}: no file has such a name.")
    return matches


def _logs_in(source: Source, warnings: Warnings) -> Sequence[Source]:
    if not (isinstance(source, str | os.PathLike) and os.path.isdir(folder := user_path(source))):  # noqa: PTH112
        return [source]
    with blaming(folder):
        entries = sorted((path for path in folder.iterdir() if not path.name.startswith(NOT_THE_USERS)), key=_by_number)
        logs = [path for path in entries if _is_a_log(path)]
        if not logs:
            raise InputError(f"the folder has no log. A log's name ends in {', '.join(SUFFIXES)}.")
    if others := [path.name for path in entries if path not in logs]:
        warnings.add(f"{folder}: not read, since they are not logs: {', '.join(others)}.")
    return logs


def _is_a_log(path: Path) -> bool:
    """An empty file may be where this review is about to be printed, and most .txt files are notes."""
    if not (path.suffix.lower() in SUFFIXES and path.is_file() and path.stat().st_size):
        return False
    if path.suffix.lower() != ".txt":
        return True
    with path.open("rb") as file:
        try:
            Sheet(file, REQUIRED, (), MOST_BYTES, Warnings(), OTHER_HEADINGS)
        except InputError as error:
            return not isinstance(error, NoHeaderError)  # any other fault is told when the log is read
    return True


def _by_number(path: Path) -> str:
    """Put game2 before game10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), str(path).casefold())


def _joined(logs: dict[str, list[LoggedGame]], by_file: bool, warnings: Warnings) -> list[LoggedGame]:
    """Return the games of some files, by the files' names. Two downloads of a history share games, which count once."""
    games, repeats = [], 0
    earlier: set[object] = set()
    players = {game.player for logged in logs.values() for game in logged}
    anybody = ON_THE_PAGE if ON_THE_PAGE in players else ""
    for name, logged in logs.items():
        marks = [(game.player if by_file else "", _plays_of(game)) for game in logged]
        for game, mark in zip(logged, marks, strict=True):
            # The date is not compared, since a spreadsheet may have changed it. A few turns can be alike by chance.
            if mark in earlier and (game.date or game.match.over):
                repeats += 1
            else:
                player = game.player or anybody
                games.append(replace(game, id=f"{name}: {game.id}", player=player, table=(name, game.table)))
        earlier.update(marks)
    if (nameless := sum(any(not game.player for game in logged) for logged in logs.values())) > 1:
        advice = "To take each file as a player, use --by-file; or add a column named player."
        warnings.add(f"{nameless:,} logs name no player, so they are taken as one person's. {advice}")
    if repeats:
        warnings.add(f"games that are in more than one log are counted once: {repeats:,}.")
    return games


def _plays_of(game: LoggedGame) -> tuple[object, ...]:
    return tuple((now.dice, action) for now, action in game.match.history)
