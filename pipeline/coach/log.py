"""Game logs: CSV with a row for each decision, in the columns `dice`, `action` and optionally `id`."""

import csv
import io
import unicodedata
from functools import lru_cache
from typing import IO

from ..errors import InputError
from ..files.sheets import plain_number, read_sheet
from ..game.match import Match
from ..game.notation import read_dice, spell_action, spell_dice
from ..game.rulebook import Rulebook
from ..text import from_text

MOST_BYTES = 64 << 20  # over 60,000 games
ONLY_GAME = "1"  # the id of the game in a log without ids


class _Matches:
    """The games of a log, by id."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self.by_id: dict[str, Match] = {}
        self._latest_spelling: dict[str, str] = {}  # for each id without case, the game that last began under it

    def named(self, name: str) -> Match:
        """Return a game, starting it if it is new. `ANN` continues the game of `Ann` until that is over."""
        if name not in self.by_id:
            alike = self._latest_spelling.get(name.casefold())
            if alike is not None and not self.by_id[alike].over:
                return self.by_id[alike]
            self._latest_spelling[name.casefold()] = name
            self.by_id[name] = Match(self.rules)
        return self.by_id[name]


def read_log(file: IO[bytes], rules: Rulebook) -> dict[str, Match]:
    """Replay each game of a log. Games may be interleaved, and an empty id is that of the row above."""
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise InputError(f"the log is larger than the limit of {MOST_BYTES >> 20} MB; split it.")
    matches, match = _Matches(rules), None
    for line, cells in read_sheet(data, ("dice", "action"), ("id",)):
        if cells.get("id") or match is None:
            match = matches.named(from_text(unicodedata.normalize("NFC", cells.get("id") or ONLY_GAME)))
        try:
            if match.over:
                raise InputError("the game is over, as every box is filled. Give the next game another id.")
            match.throw(_faces(cells["dice"]))
            match.act(cells["action"])
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None
    if not matches.by_id:
        raise InputError("the log has no decisions.")
    return matches.by_id


@lru_cache(10_000)
def _faces(cell: str) -> list[int]:
    return read_dice(plain_number(cell))


def log_text(match: Match) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["dice", "action"])
    writer.writerows((spell_dice(now.dice), spell_action(match.game, action)) for now, action in match.history)
    return text.getvalue()
