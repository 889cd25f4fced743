"""Game logs: a sheet with a row for each decision, in the columns `dice` and `action`."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import IO

from ..errors import InputError
from ..files.cells import read_truth
from ..files.dates import Dates
from ..files.sheets import Row, Sheet, Warnings, plain_number
from ..game.choice import GameChoice
from ..game.match import Match
from ..game.moment import FilledError
from ..game.notation import read_action, read_boxes, read_dice, spell_action
from ..game.rulebook import Rulebook
from ..machine import check_memory
from ..rules.game import Game
from .evidence import Evidence
from .for_winning import GoalVerdict
from .logged_games import ID_COLUMNS, NAMING, ONLY_GAME, GameSoFar, Key, LoggedGame, caseless, keyed, name_games
from .style import Style

MOST_BYTES = 64 << 20  # over 60,000 games

BYTES_PER_ROW = 4_000  # of memory, from reading a row to printing its review
ROWS_BETWEEN_COUNTS = 50_000
# So many turns without a keep are final dice. Fewer may well have been scored from their first rolls.
KEEPLESS_IN_A_LOG = 3
KEEPLESS_IN_A_GAME = 6  # where the log's other games have keeps

REQUIRED = ("dice", "action")
REROLL_COLUMNS = ("rerolls", "rerolls_left", "rolls_left", "roll")
RESTATING = ("turn", "open_boxes", "score", "points", *REROLL_COLUMNS)  # what the replay also knows
OTHER_HEADINGS = {
    "action": ("category", "box", "decision", "choice", "combination"),
    "held": ("hold", "keep", "kept", "keeps", "held_dice", "kept_dice", "dice_held", "dice_kept"),
    "turn": ("round",),
    "roll": ("roll_number", "roll_no", "roll_nr"),
    "points": ("pts",),
    "column": ("col", "column_name", "kolona", "stupac", "colonne", "spalte", "columna", "kolumn"),
}
AIMS = ("need", "target")
GOAL_COLUMNS = ("goal_best", "goal_loss")
ONLY_WITH_COLUMNS = ("hand", "column")
OTHERS = ("held", "card", "aided", "date")


class Log:
    """A log's rows. Reading them tells `choice` which game they are of."""

    def __init__(self, file: IO[bytes], choice: GameChoice, last_roll: bool | None, most_rows: int | None) -> None:
        """With `last_roll`, a turn that is written without its keeps is taken to have used every ordinary reroll.

        If it is None, that goes for the games that have no keep, and do not say which roll theirs are.
        """
        self.warnings = Warnings()
        self._last_roll = last_roll
        optional = (*NAMING, *RESTATING, *AIMS, *GOAL_COLUMNS, *ONLY_WITH_COLUMNS, *OTHERS)
        sheet = Sheet(file, REQUIRED, optional, MOST_BYTES, self.warnings, OTHER_HEADINGS)
        self._rows = _within_limits(sheet, most_rows)
        self._columns = sheet.columns
        self.passed_over = sheet.passed_over
        self._style = Style(sheet, self._rows, self.warnings)
        self._evidence = Evidence(self.warnings)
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
        if not rules.game.columns:
            self._pass_over([column for column in ONLY_WITH_COLUMNS if column in self._columns])
        games = self._play_every_row(rules)
        self._read_dates(games)
        name_games(games, self._naming)

        self._evidence.check_points()
        if any(column in ID_COLUMNS for column in self._naming):
            self._evidence.check_second_turns([so_far.game.match for so_far in games], self._naming)
        self._evidence.check_later_games(games)
        if self._last_roll is None:
            self._evidence.tell_of_final_dice(games)
        return [so_far.game for so_far in games]

    def _pass_over(self, columns: list[str]) -> None:
        self.passed_over += columns
        for column in columns:
            for row in self._rows:
                del row.cells[column]

    def _play_every_row(self, rules: Rulebook) -> list[GameSoFar]:
        """A decision that comes after a full card begins that player's next game."""
        rolls = _RollsShown(self._rows_that_show_their_rolls(rules.game), self._last_roll)
        games: list[GameSoFar] = []
        latest: dict[Key, GameSoFar] = {}  # by caseless key
        begun: Counter[Key] = Counter()
        for key, date, row in keyed(self._drained_rows(), self._naming):
            is_a_decision = _is_a_decision(row)
            if not (is_a_decision or row.cells.get("card")):
                continue
            so_far = latest.get(caseless(key))
            if so_far is None or (so_far.game.match.over and is_a_decision):
                begun[key] += 1
                so_far = GameSoFar(LoggedGame(ONLY_GAME, Match(rules)), key, begun[key], row.line)
                latest[caseless(key)] = so_far
                games.append(so_far)
            so_far.note_date(date, is_its_own=bool(row.cells.get("date")))

            match = so_far.game.match
            try:
                if row.cells.get("card"):
                    self._take_card(match, row)
                if is_a_decision:
                    rolls.come_to(so_far)
                    self._play(match, row, bool(so_far.has_final_dice))
            except InputError as error:
                raise InputError(f"line {row.line}: {error}{self._hint_for(error)}") from None
            self._take_notes(so_far.game, row)
        return games

    def _drained_rows(self) -> Iterator[Row]:
        while self._rows:
            yield self._rows.popleft()  # which frees its memory for the game

    def _rows_that_show_their_rolls(self, game: Game) -> dict[Key, deque[bool]]:
        """Say of each caseless key's decisions whether it is a keep, or says which roll it is."""
        shown: dict[Key, deque[bool]] = defaultdict(deque)
        if self._last_roll is None:
            for key, _, row in keyed(self._rows, self._naming):
                if _is_a_decision(row):
                    states_its_roll = any(_counts_rolls(game, row, column) for column in self._reroll_columns)
                    is_final = game.most_rerolls > 0 and not states_its_roll and self._style.ends_a_turn(game, row)
                    shown[caseless(key)].append(not is_final)
        return shown

    def _read_dates(self, games: list[GameSoFar]) -> None:
        dated = [so_far for so_far in games if so_far.date]
        dates = Dates({so_far.date for so_far in dated})
        doubts = []
        for so_far in dated:
            try:
                so_far.game.date = dates[so_far.date]
            except InputError as error:
                doubts.append(f"line {so_far.first_line}: {error}")
        if dated and not doubts:
            doubts = [f"line {so_far.first_line}: this game has no date" for so_far in games if not so_far.date]
        if doubts and len(games) > 1:
            self.warnings.add(f"{doubts[0]}, so the trend goes by the rows' order.")

    def _hint_for(self, error: InputError) -> str:
        """Games that were taken for one end in a box that is filled twice."""
        if not isinstance(error, FilledError):
            return ""
        if not self.passed_over:
            return " If this row begins another game, give that another number in a column id."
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

    def _play(self, match: Match, row: Row, has_final_dice: bool) -> None:
        """Throw a row's dice, read its action, make up for the rerolls that the log leaves out, and then act."""
        dice = _faces(row.cells["dice"])
        dice_of_the_announcement = match.now.dice  # after any other action the dice are still to be thrown
        match.throw(dice)

        # Whether a keep is still possible decides how some actions are read.
        stated = [_stated_rerolls(match, row, column) for column in self._reroll_columns]
        states_its_roll = any(each is not None for each in stated)
        is_final_roll = has_final_dice and match.now.is_first_roll and not states_its_roll
        may_keep = match.now.rerolls > 0 and 0 not in stated and not is_final_roll
        action = self._style.action(match, row, dice, may_keep)

        if self._restates:
            self._check_card(match, row)
            self._follow_stated_rerolls(match, row, scores=isinstance(action, int))
        if action is None:
            match.reroll_unseen()
            return
        if is_final_roll and isinstance(action, int):
            match.spend_rerolls(match.game.rerolls_with(match.now.card.open_count))
        if dice_of_the_announcement not in ((), match.now.dice) and match.now.is_first_roll:
            raise InputError("an announcement throws no dice, so the next row must have the same ones and their keep.")
        match.fill_gaps(action, read_truth("hand", row.cells["hand"]) if row.cells.get("hand") else None)
        match.act(action)
        self._evidence.note(match, row)

    def _take_card(self, match: Match, row: Row) -> None:
        """Go on from the card that a row states, as after boxes that were written in without their dice."""
        try:
            card = match.read_card(row.cells["card"])
        except InputError as error:
            self.warnings.add(f"line {row.line}: card is not used: {error}")
            return
        if card != match.now.card:
            match.start_turn_on(card)

        # The turns that are left out may have saved rerolls.
        stated = _stated_rerolls(match, row, "rerolls") if "rerolls" in self._reroll_columns else None
        most = card.state.rerolls + card.state.most_saved
        if stated is not None and match.now.is_first_roll and match.now.rerolls < stated <= most:
            match.start_turn_on(card, saved=stated - card.state.rerolls)

    def _check_card(self, match: Match, row: Row) -> None:
        turn, open_boxes = plain_number(row.cells.get("turn", "")), row.cells.get("open_boxes")
        if turn.isdecimal() and turn.lstrip("0") != str(match.now.turn):
            self.warnings.add(f"line {row.line}: turn is {turn}, but by the rows above this is turn {match.now.turn}.")
        if open_boxes and not _are_the_open_boxes(match, open_boxes):
            self.warnings.add(f"line {row.line}: open_boxes is not what the rows above leave open, and is not used.")

    def _follow_stated_rerolls(self, match: Match, row: Row, scores: bool) -> None:
        """If a row states fewer rerolls than the rows above leave, spend the others. Warn of any other count."""
        for column in self._reroll_columns:
            cell, left = plain_number(row.cells.get(column, "")), match.now.rerolls
            stated = _stated_rerolls(match, row, column)
            if not _counts_rolls(match.game, row, column) or stated == left:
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


class _RollsShown:
    """Many apps log only a turn's final dice. Taken for first rolls, those would look like blunders."""

    def __init__(self, to_come: dict[Key, deque[bool]], last_roll: bool | None) -> None:
        self._to_come = to_come
        self._last_roll = last_roll
        self._is_all_final_dice = _are_final_dice(
            [shown for own in to_come.values() for shown in own], KEEPLESS_IN_A_LOG
        )

    def come_to(self, so_far: GameSoFar) -> None:
        """Come to a game's next decision. At its first, look ahead over as many as it has boxes open."""
        if self._last_roll is not None:
            so_far.has_final_dice = self._last_roll
            return
        to_come = self._to_come[caseless(so_far.key)]
        if so_far.has_final_dice is None:
            ahead = list(islice(to_come, so_far.game.match.now.card.open_count))
            so_far.has_final_dice = self._is_all_final_dice or _are_final_dice(ahead, KEEPLESS_IN_A_GAME)
        to_come.popleft()


def _are_final_dice(show_their_rolls: list[bool], least: int) -> bool:
    return len(show_their_rolls) >= least and not any(show_their_rolls)


def _goal_verdict(match: Match, row: Row) -> GoalVerdict:
    """Read what the coach said of the row's play, which was for a target or for winning."""
    loss = plain_number(row.cells.get("goal_loss", "")).replace(",", ".")
    if not loss.replace(".", "", 1).isdecimal():
        raise InputError("goal_loss is not a number of 0 or more.")
    best = read_action(match.game, row.cells["goal_best"], match.history[-1].before.dice)
    spelt = spell_action(match.game, best)
    if best not in match.history[-1].before.actions(match.rules):
        raise InputError(f"goal_best is {spelt}, which cannot be played here.")
    return GoalVerdict(spelt, float(loss))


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


def _counts_rolls(game: Game, row: Row, column: str) -> bool:
    """Whether a cell is meant to say how far the turn has got. A column `roll` may hold the dice instead."""
    cell = plain_number(row.cells.get(column, ""))
    if column == "roll" and (game.save_rerolls or sum(map(str.isdigit, cell)) > 1):
        return False
    return cell != ""


def _stated_rerolls(match: Match, row: Row, column: str) -> int | None:
    """Return the rerolls left by one column of a row, if it gives a number."""
    cell = plain_number(row.cells.get(column, ""))
    if not (_counts_rolls(match.game, row, column) and cell.isdecimal() and len(cell) <= 2):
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


@lru_cache(10_000)
def _faces(cell: str) -> list[int]:
    return read_dice(plain_number(cell))
