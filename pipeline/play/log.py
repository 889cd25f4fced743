"""Game logs: CSV with a row for each decision, in the columns `dice`, `action` and optionally `id`."""

import csv
import io
import unicodedata
from functools import lru_cache
from typing import IO

from ..errors import InputError
from ..lookup.actions import action_text, parse_faces
from ..lookup.sheets import plain_number, read_sheet
from ..lookup.text import FORMULA
from .progress import Match, Rulebook

MOST_BYTES = 64 << 20  # over 60,000 games
ONLY_GAME = "1"  # the id of the game in a log without ids


def read_log(file: IO[bytes], rules: Rulebook) -> dict[str, Match]:
    """Replay each game of a log. Games may be interleaved, and an empty id is that of the row above."""
    if file.seek(0, io.SEEK_END) > MOST_BYTES:
        raise InputError(f"the log is larger than the limit of {MOST_BYTES >> 20} MB; split it.")
    file.seek(0)
    matches: dict[str, Match] = {}
    spellings: dict[str, str] = {}  # for each id without case, the game that last began under it
    name = ONLY_GAME
    for line, cells in read_sheet(file, ("dice", "action"), ("id",)):
        typed = unicodedata.normalize("NFC", cells.get("id") or name)
        name = typed[1:] if typed.startswith("'") and FORMULA.match(typed[1:]) else typed
        if name not in matches:
            alike = spellings.get(name.casefold())
            if alike is not None and not matches[alike].over:  # Ann, then ANN
                name = alike
            else:
                spellings[name.casefold()], matches[name] = name, Match(rules)
        match = matches[name]
        try:
            if match.over:
                raise InputError("the game is over, as every box is filled. Give the next game another id.")
            match.throw(_faces(cells["dice"]))
            match.act(cells["action"])
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None
    if not matches:
        raise InputError("the log has no decisions.")
    return matches


@lru_cache(10_000)
def _faces(cell: str) -> list[int]:
    return parse_faces(plain_number(cell))


def log_text(match: Match) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["dice", "action"])
    writer.writerows((" ".join(map(str, now.dice)), action_text(match.game, action)) for now, action in match.history)
    return text.getvalue()
