"""Game logs: a sheet with a row for each decision, in the columns `dice` and `action`."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import IO

from ..errors import InputError
from ..files.sheets import Row, Sheet, Warnings, plain_number
from ..game.choice import GameChoice
from ..game.match import Match
from ..game.notation import read_action, read_boxes, read_dice, spell_action, spell_dice
from ..game.rulebook import Rulebook
from ..rules.names import GAME_NAME
from ..text import from_text

MOST_BYTES = 64 << 20  # over 60,000 games
ONLY_GAME = "1"  # the id of the game in a log without ids

NAMING = ("id", "game", "player")  # together these tell a log's games apart
RESTATING = ("turn", "rerolls", "rerolls_left", "rolls_left", "roll", "open_boxes")  # what the replay also knows
AIMS = ("need", "target")

Key = tuple[str, ...]  # a game's cells in the NAMING columns


class Log:
    """A log's rows. Reading them tells `choice` which game they are of."""

    def __init__(self, file: IO[bytes], choice: GameChoice) -> None:
        self.warnings, self._choice = Warnings(), choice
        sheet = Sheet(file, ("dice", "action"), (*NAMING, *RESTATING, *AIMS), MOST_BYTES, self.warnings)
        self._rows = list(sheet)
        if not self._rows:
            raise InputError("the log has no decisions.")
        self._naming = [column for column in NAMING if column in sheet.columns]
        if "game" in sheet.columns:
            self._read_game_column()
        for column in AIMS:
            if aiming := next((row for row in self._rows if row.cells.get(column)), None):
                self.warnings.add(f"line {aiming.line}: {column} is not used; each play is graded for the mean.")

    def replay(self, rules: Rulebook) -> dict[str, Match]:
        """Return each game by its id. Games may be interleaved."""
        matches: dict[Key, Match] = {}
        latest_spelling: dict[Key, Key] = {}  # for each key without case, the game that last began under it
        for key, row in self._keyed_rows():
            if key not in matches:  # `ANN` continues the game of `Ann` until that is over
                caseless = tuple(cell.casefold() for cell in key)
                alike = latest_spelling.get(caseless)
                if alike is not None and not matches[alike].over:
                    key = alike
                else:
                    latest_spelling[caseless], matches[key] = key, Match(rules)
            try:
                self._play(matches[key], row)
            except InputError as error:
                raise InputError(f"line {row.line}: {error}") from None
        return dict(zip(_ids(list(matches)), matches.values(), strict=True))

    def _read_game_column(self) -> None:
        cells = {row.cells["game"] for row in self._rows} - {""}
        self._choice.see(cells)
        if all(map(self._choice.game_named, cells)):
            self._naming.remove("game")
        elif len(cells) == 1 and GAME_NAME.fullmatch(only := cells.pop()):
            self.warnings.add(f"the column game says {only}, which is no game here, so it is taken for an id.")

    def _keyed_rows(self) -> Iterator[tuple[Key, Row]]:
        """An empty naming cell is that of the row above."""
        above = dict.fromkeys(self._naming, "")
        for row in self._rows:
            for column in self._naming:
                above[column] = from_text(unicodedata.normalize("NFC", row.cells[column])) or above[column]
            yield tuple(cell or ONLY_GAME for cell in above.values()), row

    def _play(self, match: Match, row: Row) -> None:
        if match.over:
            raise InputError("the game is over, as every box is filled. Give the next game another id.")
        match.throw(_faces(row.cells["dice"]))
        action = read_action(match.game, plain_number(row.cells["action"]), match.now.dice)
        self._check_card(match, row)
        self._check_rerolls(match, row, scores=isinstance(action, int))
        match.act(action)

    def _check_card(self, match: Match, row: Row) -> None:
        turn, open_boxes = plain_number(row.cells.get("turn", "")), row.cells.get("open_boxes")
        if turn.isdecimal() and turn.lstrip("0") != str(match.now.turn):
            self.warnings.add(f"line {row.line}: turn is {turn}, but by the rows above this is turn {match.now.turn}.")
        if open_boxes and not _are_the_open_boxes(match, open_boxes):
            self.warnings.add(f"line {row.line}: open_boxes is not what the rows above leave open, and is not used.")

    def _check_rerolls(self, match: Match, row: Row, scores: bool) -> None:
        """Compare the rerolls that a row states with those that the rows above leave."""
        for column, stated in _stated_rerolls(match, row):
            left = match.now.rerolls
            if stated == left:
                continue
            doubt = (
                f"line {row.line}: {column} is {row.cells[column]}, but by the rows above the rerolls left are {left}"
            )
            if scores and 0 <= stated < left:  # only the roll that was scored has been written down
                match.spend_rerolls(left - stated)
                self.warnings.add(f"{doubt}. The keeps that are not in the log count as luck.")
            else:
                self.warnings.add(f"{doubt}, and it is graded so.")


def _stated_rerolls(match: Match, row: Row) -> Iterator[tuple[str, int]]:
    for column in ("rerolls", "rerolls_left", "rolls_left", "roll"):
        cell = plain_number(row.cells.get(column, ""))
        if cell.isdecimal() and len(cell) <= 2:  # a longer `roll` is the dice
            if column != "roll":
                yield column, int(cell)
            elif not match.game.save_rerolls:
                yield column, match.game.rerolls + 1 - int(cell)


def _are_the_open_boxes(match: Match, typed: str) -> bool:
    try:
        named = set(read_boxes(match.game, typed))
    except InputError:
        return False
    return named == set(range(len(match.game.boxes))) - match.now.card.state.filled


def _ids(keys: list[Key]) -> list[str]:
    """Name games by their first naming cell if that tells them apart, and else by all."""
    for length in (1, len(NAMING)):
        ids = [" / ".join(key[:length]) or ONLY_GAME for key in keys]
        if len(set(ids)) == len(ids):
            return ids
    return [repr(key) for key in keys]  # the cells have slashes of their own


@lru_cache(10_000)
def _faces(cell: str) -> list[int]:
    return read_dice(plain_number(cell))


def log_text(match: Match) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["dice", "action", "game"])
    for now, action in match.history:
        writer.writerow([spell_dice(now.dice), spell_action(match.game, action), match.game.name])
    return text.getvalue()
