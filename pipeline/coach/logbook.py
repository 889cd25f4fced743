"""Write a game down as a log, alone or after the games that were played before it."""

import csv
import io
import os
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from itertools import count

from ..errors import InputError
from ..files.paths import Destination, opened, read_within
from ..game.notation import spell_action, spell_dice
from ..text import decode
from .log import GOAL_COLUMNS, MOST_BYTES
from .logged_games import ONLY_GAME, LoggedGame

PLAIN_COLUMNS = ("dice", "action", "game")
COLUMNS = (*PLAIN_COLUMNS, "card", "id", "date", "aided")
LAST_COLUMNS = ("rerolls", *GOAL_COLUMNS)  # each is written if a row has it

Cells = dict[str, str]


def log_text(game: LoggedGame) -> str:
    rows = _rows_of(game)
    return _csv_text([*PLAIN_COLUMNS, *_used(["card", *LAST_COLUMNS], rows)], rows)


def _used(columns: Sequence[str], rows: Sequence[Cells]) -> list[str]:
    return [column for column in columns if any(column in row for row in rows)]


class Logbook:
    """A file of games of one kind, to which one more is being added."""

    def __init__(self, destination: Destination, game: str) -> None:
        self._destination, self._game = destination, game
        self._date = _spell_date(datetime.now(UTC))
        self._id: str | None = None  # it gets one with its first decision

    def save(self, game: LoggedGame) -> None:
        """The file is read anew each time, so a game that another terminal has added meanwhile stays."""
        others = [row for row in self._stored_rows() if (row["id"], row["date"]) != (self._id, self._date)]
        taken = {row["id"] for row in others}
        if self._id is None or self._id in taken:
            self._id = next(str(number) for number in count(len(taken) + 1) if str(number) not in taken)
        own = [
            row | {"id": self._id, "date": self._date, "aided": "true" if place in game.aided else ""}
            for place, row in enumerate(_rows_of(game))
        ]
        self._id = self._id if own else None
        with self._destination.draft() as draft:
            draft.write_text(_csv_text([*COLUMNS, *_used(LAST_COLUMNS, others + own)], others + own), "utf-8")

    def _stored_rows(self) -> list[Cells]:
        path = self._destination.path
        if not self._destination.holds_something:
            return []
        with opened(path, MOST_BYTES) as file:
            rows = _read_own_log(decode(read_within(file, MOST_BYTES)))
            if other := next((row["game"] for row in rows if row["game"] != self._game), None):
                raise InputError(f"it is a log of {other}, and a log holds one kind of game. Choose another name.")
            saved_at = datetime.fromtimestamp(os.fstat(file.fileno()).st_mtime, UTC)
        label = {"id": ONLY_GAME, "date": _spell_date(saved_at)}  # for a log of one game, which has neither
        return [label | row for row in rows]


def _read_own_log(text: str) -> list[Cells]:
    foreign = InputError(
        "it is not a log as `rollbook play` writes it, and its text would be lost. Choose another name."
    )
    try:
        header, *lines = (line for line in csv.reader(io.StringIO(text, newline=""), strict=True) if line)
        rows = [dict(zip(header, line, strict=True)) for line in lines]
    except (csv.Error, ValueError):
        raise foreign from None
    first_columns = tuple(column for column in header if column not in LAST_COLUMNS)
    if first_columns not in (PLAIN_COLUMNS, (*PLAIN_COLUMNS, "card"), COLUMNS):
        raise foreign
    return rows


def _spell_date(date: datetime) -> str:
    return date.isoformat(timespec="milliseconds")


def _rows_of(game: LoggedGame) -> list[Cells]:
    match = game.match
    rows = [
        {
            "dice": spell_dice(now.dice),
            "action": spell_action(match.game, action),
            "game": match.game.name,
            "rerolls": str(now.rerolls),
        }
        for now, action in match.history
    ]
    for place, verdict in game.for_a_goal.items():
        rows[place] |= {"goal_best": verdict.best, "goal_loss": f"{verdict.loss:.4f}"}
    if rows and (start := match.history[0].before.card).filled:
        rows[0]["card"] = ",".join(start.spelt_entries())
    return rows


def _csv_text(columns: Sequence[str], rows: Iterable[Cells]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
