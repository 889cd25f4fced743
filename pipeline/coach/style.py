"""How one log writes its actions. Some cells can be read only in the light of the other rows."""

import re
from collections.abc import Sequence

from ..files.sheets import Row, Sheet, Warnings, plain_number
from ..game.actions import Action
from ..game.match import Match
from ..game.notation import names_a_box, read_action, read_column, read_kept, spell_action
from ..rules.game import Game

HEADINGS_FOR_BOXES = ("category", "box", "combination")
COUNTING_COLUMNS = ("turn", "roll", "rerolls", "rerolls_left", "rolls_left")

_FACE = re.compile(r"[1-6⚀-⚅]")
_BARE_KEEP = re.compile(r"[1-6⚀-⚅](?:\W*[1-6⚀-⚅])+")
_MARKED_KEEP = re.compile(r"(?:[\[(]|(?:keep|hold|k|re-?roll|r)\b)\W*(?:[1-6⚀-⚅]|none|all|[\])])", re.IGNORECASE)
_MASK = re.compile(r"[\[(]?\s*(?:[01][\s,;]*)+[\])]?")


class Style:
    def __init__(self, sheet: Sheet, rows: Sequence[Row], warnings: Warnings) -> None:
        self._warnings, self._warned = warnings, set[str]()
        actions = {plain_number(row.cells["action"]) for row in rows}
        keeps = actions | {plain_number(row.cells.get("held", "")) for row in rows}
        # A last row with nothing beside its dice is no evidence, since no roll follows it.
        self.has_every_roll = any(
            row.cells["dice"] and not row.cells["action"] and (row is not rows[-1] or row.cells.get("held"))
            for row in rows
        )
        self._has_held_column = self.has_every_roll and "held" in sheet.columns
        self._counts_its_rows = any(column in sheet.columns for column in COUNTING_COLUMNS)
        self._has_masks = any(_MASK.fullmatch(keep) and "0" in keep and len(keep) > 1 for keep in keeps)

        # A face alone is a keep or an upper box. It is the box if the log has another way to write its keeps.
        has_bare_keeps = any(_BARE_KEEP.fullmatch(action) for action in actions)
        is_headed_for_boxes = sheet.heading("action") in HEADINGS_FOR_BOXES
        self._faces_are_boxes = (is_headed_for_boxes or self.has_every_roll) and not has_bare_keeps
        self._has_only_faces = all(_FACE.fullmatch(action) for action in actions if action)
        self._marks_its_keeps = any(_MARKED_KEEP.match(action) for action in actions) and not has_bare_keeps

    def ends_a_turn(self, game: Game, row: Row) -> bool:
        """Say whether a row fills a box in a log that may leave rolls out, as far as can be told without playing it."""
        typed = plain_number(row.cells["action"])
        if self.has_every_roll:
            return False
        if _FACE.fullmatch(typed):
            return self._faces_are_boxes or self._has_only_faces
        return names_a_box(game, typed)

    def action(self, match: Match, row: Row, dice: Sequence[int], may_keep: bool) -> Action | None:
        """Return what a row did with its dice, which are in the row's order. None is a keep that is not written."""
        typed, held = plain_number(row.cells["action"]), plain_number(row.cells.get("held", ""))
        if not typed and match.now.rerolls and self.has_every_roll:
            return self._keep_beside(match, row, dice, held)
        if self._has_masks and may_keep and (kept := _by_mask(typed, dice)) is not None:
            return kept
        column = read_column(match.game, row.cells["column"]) if row.cells.get("column") else None
        may_keep = may_keep and not self._is_a_box(match, row, typed)
        action = read_action(match.game, typed, match.now.dice, may_keep, column)
        holds_some_dice = held.strip("0[]() ,-") and held.lower() != "all" and len(_FACE.findall(held)) != len(dice)
        if self._has_held_column and isinstance(action, int) and holds_some_dice:
            self._warn_once("held", row, "dice are held beside a box. The column is read as what its own row keeps.")
        return action

    def _keep_beside(self, match: Match, row: Row, dice: Sequence[int], held: str) -> Action | None:
        if self._has_held_column:
            by_mask = _by_mask(held, dice) if self._has_masks else None
            return read_kept(held.strip("[]()"), match.now.dice) if by_mask is None else by_mask
        if not self._counts_its_rows:
            self._warn_once("blank", row, "a row with no action is taken for a roll whose keep is not written down.")
        return None

    def _is_a_box(self, match: Match, row: Row, typed: str) -> bool:
        """Say whether a cell that could be a keep of one die is that face's upper box."""
        if not ((self._faces_are_boxes or self._marks_its_keeps) and _FACE.fullmatch(typed)):
            return False
        if self._faces_are_boxes:
            return True
        box = read_action(match.game, typed, match.now.dice, may_keep=False)
        if not isinstance(box, int) or box in match.now.card.filled:
            return False
        reading = f"{typed} alone is read as {spell_action(match.game, box)}, since the log marks its keeps."
        self._warn_once("face", row, f"{reading} For a keep, write keep {typed}.")
        return True

    def _warn_once(self, doubt: str, row: Row, message: str) -> None:
        if doubt not in self._warned:
            self._warned.add(doubt)
            self._warnings.add(f"line {row.line}: {message}")


def _by_mask(typed: str, dice: Sequence[int]) -> tuple[int, ...] | None:
    """Read `10100` as keeping the first and third die. A spreadsheet may have dropped its first zeros."""
    digits = re.sub(r"\D", "", typed).zfill(len(dice))
    if not _MASK.fullmatch(typed) or len(digits) > len(dice):
        return None
    return tuple(sorted(face for face, digit in zip(dice, digits, strict=True) if digit == "1"))
