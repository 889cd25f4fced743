"""Game logs: a sheet with a row for each decision, in the columns `dice` and `action`."""

import unicodedata
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import IO

from ..columns.match import ColumnMatch, match_of
from ..errors import InputError
from ..files.cells import read_date, read_truth
from ..files.sheets import Row, Sheet, Warnings, plain_number
from ..game.choice import GameChoice
from ..game.match import FilledError, Match
from ..game.notation import read_action, read_boxes, read_dice, spell_action
from ..game.rulebook import Rulebook
from ..machine import check_memory
from ..text import from_text
from .coach import GoalVerdict
from .evidence import Evidence
from .style import Style

MOST_BYTES = 64 << 20  # over 60,000 games
ONLY_GAME = "1"  # the id of the game in a log without ids

BYTES_PER_ROW = 4_000  # of memory, from reading a row to printing its review
ROWS_BETWEEN_COUNTS = 50_000

REQUIRED = ("dice", "action")
ID_COLUMNS = (
    *("id", "game_id", "id_game", "game_no", "game_nr", "game_number", "game_index"),
    *("match", "match_id", "id_match", "session", "session_id"),
)
PLAYER_COLUMNS = (
    *("player", "player_id", "id_player", "player_no", "player_number", "player_name", "name", "who", "team"),
    *("player_index", "player_idx", "player_nr", "current_player", "active_player", "seat"),
    *("user", "user_id", "username", "spieler", "spelare", "spiller", "speler", "jugador", "joueur"),
)
NAMING = (*ID_COLUMNS, "game", *PLAYER_COLUMNS)  # together these tell a log's games apart
REROLL_COLUMNS = ("rerolls", "rerolls_left", "rolls_left", "roll")
RESTATING = ("turn", "open_boxes", "score", "points", *REROLL_COLUMNS)  # what the replay also knows
OTHER_HEADINGS = {
    "action": ("category", "box", "decision", "choice", "combination"),
    "held": ("hold", "keep", "kept", "keeps", "held_dice", "kept_dice", "dice_held", "dice_kept"),
    "turn": ("round",),
    "roll": ("roll_number", "roll_no", "roll_nr"),
    "points": ("pts",),
}
AIMS = ("need", "target")
GOAL_COLUMNS = ("goal_best", "goal_loss")

Key = tuple[str, ...]  # a game's cells in the NAMING columns


@dataclass
class LoggedGame:
    id: str
    match: Match
    player: str = ""
    date: datetime | None = None
    aided: set[int] = field(default_factory=set)  # the places in its history of decisions that were hinted or undone
    for_a_goal: dict[int, GoalVerdict] = field(default_factory=dict)  # by such places


class _Games:
    """The games of a log, as they come up."""

    def __init__(self, rules: Rulebook, naming: list[str]) -> None:
        self._rules, self._naming = rules, naming
        self._games: dict[Key, LoggedGame] = {}
        self._latest: dict[Key, LoggedGame] = {}  # for each key without its case, the game that last began under it

    def known_as(self, key: Key) -> LoggedGame:
        """Return a game, starting it if it is new. `ANN` continues the game of `Ann` until that is over."""
        if key in self._games:
            return self._games[key]
        caseless = tuple(cell.casefold() for cell in key)
        if caseless not in self._latest or self._latest[caseless].match.over:
            player = " / ".join(
                cell for column, cell in zip(self._naming, key, strict=True) if column in PLAYER_COLUMNS
            )
            self._games[key] = self._latest[caseless] = LoggedGame(ONLY_GAME, match_of(self._rules), player)
        return self._latest[caseless]

    def named(self) -> list[LoggedGame]:
        """Name the games in the shortest way that tells them apart."""
        by_first_cell = [key[0] if key else ONLY_GAME for key in self._games]
        by_every_cell = [" / ".join(key) for key in self._games]
        quoted = [repr(key) for key in self._games]  # for cells with slashes of their own
        ids = next(ids for ids in (by_first_cell, by_every_cell, quoted) if len(set(ids)) == len(ids))
        for name, game in zip(ids, self._games.values(), strict=True):
            game.id = name
        return list(self._games.values())


class Log:
    """A log's rows. Reading them tells `choice` which game they are of."""

    def __init__(self, file: IO[bytes], choice: GameChoice, last_roll: bool, most_rows: int | None) -> None:
        """With `last_roll`, a turn that is written without its keeps is taken to have used every ordinary reroll."""
        self.warnings, self._last_roll = Warnings(), last_roll
        optional = (*NAMING, *RESTATING, *AIMS, *GOAL_COLUMNS, "held", "hand", "card", "aided", "date")
        sheet = Sheet(file, REQUIRED, optional, MOST_BYTES, self.warnings, OTHER_HEADINGS)
        self._rows = _within_limits(sheet, most_rows)
        self.passed_over = sheet.passed_over
        self._style = Style(sheet, self._rows, self.warnings)
        self._evidence = Evidence(self.warnings)
        self._unread_date: str | None = None  # what is wrong with the first
        self._has_hand_column = "hand" in sheet.columns
        self._reroll_columns = [column for column in REROLL_COLUMNS if column in sheet.columns]
        self._restates = any(column in sheet.columns for column in RESTATING)
        if not any(map(_is_a_decision, self._rows)):
            raise InputError("the log has no decisions.")
        choice.see({row.cells.get("game") for row in self._rows if _is_a_decision(row)})
        if choice.doubt:
            self.warnings.add(f"{choice.doubt} It is taken for an id.")
        self._naming = [column for column in NAMING if column in sheet.columns and (column != "game" or choice.has_ids)]
        for column in AIMS:
            if aiming := next((row for row in self._rows if row.cells.get(column)), None):
                self.warnings.add(f"line {aiming.line}: {column} is not used; each play is graded for the mean.")

    def replay(self, rules: Rulebook) -> list[LoggedGame]:
        """Return the games, in the order in which they begin. They may be interleaved."""
        games = _Games(rules, self._naming)
        if self._has_hand_column and not rules.game.columns:
            self.passed_over = [*self.passed_over, "hand"]
        for key, row in self._keyed_rows():
            game = games.known_as(key)
            try:
                self._play(game.match, row)
            except InputError as error:
                raise InputError(f"line {row.line}: {error}{self._hint_for(error)}") from None
            self._take_notes(game, row)
        logged = games.named()
        matches = [game.match for game in logged]
        self._evidence.check_points()
        if any(column not in PLAYER_COLUMNS for column in self._naming):
            self._evidence.check_second_turns(matches, self._naming)
        self._evidence.check_keeps(matches)
        if self._unread_date and len(logged) > 1:
            self.warnings.add(f"{self._unread_date}, so the trend goes by the rows' order.")
        return logged

    def _hint_for(self, error: InputError) -> str:
        """Games that were taken for one end in a box that is filled twice, or in a row too many."""
        if not (self.passed_over and isinstance(error, FilledError)):
            return ""
        return f" Passed over: {', '.join(self.passed_over)}. If one tells the games apart, head it id or player."

    def _take_notes(self, game: LoggedGame, row: Row) -> None:
        """Read what only the summary needs."""
        if row.cells.get("aided") and (row.cells["action"] or row.cells.get("held")):
            try:
                if read_truth("aided", row.cells["aided"]):
                    game.aided.add(len(game.match.history) - 1)
            except InputError as error:
                self.warnings.add(f"line {row.line}: {error} It is taken for false.")
        if row.cells.get("goal_best") and row.cells["action"]:
            try:
                game.for_a_goal[len(game.match.history) - 1] = _goal_verdict(game.match, row)
            except InputError as error:
                self.warnings.add(f"line {row.line}: {error} The play is graded for the mean.")
        if row.cells.get("date") and game.date is None:
            try:
                game.date = read_date(row.cells["date"])
            except InputError as error:
                self._unread_date = self._unread_date or f"line {row.line}: {error}"

    def _keyed_rows(self) -> Iterator[tuple[Key, Row]]:
        """An empty naming cell is that of the row above, which may be a heading with nothing else in it."""
        above = dict.fromkeys(self._naming, "")
        while self._rows:
            row = self._rows.popleft()  # which frees its memory for the game
            for column in self._naming:
                above[column] = _name_in(row.cells[column]) or above[column]
            if _is_a_decision(row) or row.cells.get("card"):
                yield tuple(cell or ONLY_GAME for cell in above.values()), row

    def _play(self, match: Match, row: Row) -> None:
        if row.cells.get("card"):
            self._take_card(match, row)
        if not _is_a_decision(row):
            return
        if match.over:
            raise FilledError("the game is over, as every box is filled. Give the next another number in a column id.")
        dice = _faces(row.cells["dice"])
        announced_on = match.now.dice
        match.throw(dice)
        stated = [_stated_rerolls(match, row, column) for column in self._reroll_columns]
        states_its_roll = any(each is not None for each in stated)
        is_final_roll = self._last_roll and match.now.is_first_roll and not states_its_roll
        may_keep = match.now.rerolls > 0 and 0 not in stated and not is_final_roll
        action = self._style.action(match, row, dice, may_keep)
        if self._restates:
            self._check_card(match, row)
            self._check_rerolls(match, row, scores=isinstance(action, int))
        if action is None:
            match.reroll_unseen()
            return
        if is_final_roll and isinstance(action, int):
            match.spend_rerolls(match.game.rerolls)
        if announced_on not in ((), match.now.dice) and match.now.is_first_roll:
            raise InputError("an announcement throws no dice, so the next row must have the same ones and their keep.")
        if isinstance(match, ColumnMatch):
            match.fill_gaps(action, read_truth("hand", row.cells["hand"]) if row.cells.get("hand") else None)
        match.act(action)
        self._evidence.note(match, row, knows_the_roll=is_final_roll or states_its_roll or self._style.has_every_roll)

    def _take_card(self, match: Match, row: Row) -> None:
        """Go on from the card that a row states, as after boxes that were written in without their dice."""
        try:
            card = match.read_card(row.cells["card"])
        except InputError as error:
            self.warnings.add(f"line {row.line}: card is not used: {error}")
            return
        if card != match.now.card:
            match.start_turn_on(card)

    def _check_card(self, match: Match, row: Row) -> None:
        turn, open_boxes = plain_number(row.cells.get("turn", "")), row.cells.get("open_boxes")
        if turn.isdecimal() and turn.lstrip("0") != str(match.now.turn):
            self.warnings.add(f"line {row.line}: turn is {turn}, but by the rows above this is turn {match.now.turn}.")
        if open_boxes and not _are_the_open_boxes(match, open_boxes):
            self.warnings.add(f"line {row.line}: open_boxes is not what the rows above leave open, and is not used.")

    def _check_rerolls(self, match: Match, row: Row, scores: bool) -> None:
        """Compare the rerolls that a row states with those that the rows above leave."""
        for column in self._reroll_columns:
            cell, left = plain_number(row.cells.get(column, "")), match.now.rerolls
            stated = _stated_rerolls(match, row, column)
            if not _counts_rolls(match, cell, column) or stated == left:
                continue
            expected = match.now.card.state.rerolls + 1 - left if column == "roll" else left
            doubt = f"line {row.line}: {column} is {cell}, but the rows above make it {expected}."
            unwritten = 0 if stated is None else left - stated  # rerolls that the log leaves out
            if 0 < unwritten <= (left if scores else left - 1):
                match.spend_rerolls(unwritten)
                if not self._last_roll:  # which says that keeps are left out
                    self.warnings.add(
                        f"{doubt} It is graded as written, and the keeps that are not in the log count as luck."
                    )
            else:
                self.warnings.add(f"{doubt} It is graded as if it said {expected}.")


def _goal_verdict(match: Match, row: Row) -> GoalVerdict:
    """Read what the coach said of the row's play, which was for a target or for winning."""
    loss = plain_number(row.cells.get("goal_loss", "")).replace(",", ".")
    if not loss.replace(".", "", 1).isdecimal():
        raise InputError("goal_loss is not a number of 0 or more.")
    best = read_action(match.game, row.cells["goal_best"], match.history[-1].before.dice)
    return GoalVerdict(spell_action(match.game, best), float(loss))


def _within_limits(sheet: Sheet, most_rows: int | None) -> deque[Row]:
    """Return a sheet's rows, unless there are too many to review. A small packed file can hold millions."""
    rows: deque[Row] = deque()
    for row in sheet:
        if len(rows) == most_rows:
            raise InputError(f"the log has more than the limit of {most_rows:,} rows; use rollbook review.")
        rows.append(row)
        if len(rows) % ROWS_BETWEEN_COUNTS == 0:
            check_memory(f"a review of {len(rows):,} rows or more", len(rows) * BYTES_PER_ROW)
    return rows


def _counts_rolls(match: Match, cell: str, column: str) -> bool:
    """Whether a cell is meant to say how far the turn has got. A column `roll` may hold the dice instead."""
    if column == "roll" and (match.game.save_rerolls or sum(map(str.isdigit, cell)) > 1):
        return False
    return cell != ""


def _stated_rerolls(match: Match, row: Row, column: str) -> int | None:
    """Return the rerolls left by one column of a row, if it gives a number."""
    cell = plain_number(row.cells.get(column, ""))
    if not (_counts_rolls(match, cell, column) and cell.isdecimal() and len(cell) <= 2):
        return None
    return match.now.card.state.rerolls + 1 - int(cell) if column == "roll" else int(cell)


def _is_a_decision(row: Row) -> bool:
    return bool(row.cells["dice"] or row.cells["action"])


def _are_the_open_boxes(match: Match, typed: str) -> bool:
    try:
        named = set(read_boxes(match.game, typed))
    except InputError:
        return False
    return named == set(range(len(match.game.boxes))) - match.now.card.state.filled


@lru_cache(100)
def _name_in(cell: str) -> str:
    return from_text(unicodedata.normalize("NFC", cell))


@lru_cache(10_000)
def _faces(cell: str) -> list[int]:
    return read_dice(plain_number(cell))
