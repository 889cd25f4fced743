"""Signs, in a log that replays without an error, that it was not understood as it was meant."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..files.sheets import Row, Warnings, plain_number
from ..game.match import Match
from ..game.notation import spell_action
from .logged_games import GameSoFar

POINTS_COLUMNS = ("score", "points")

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


class _Mismatch(NamedTuple):
    match: Match
    stated: int
    warning: str


class Evidence:
    def __init__(self, warnings: Warnings) -> None:
        self._warnings = warnings
        self._mismatches: list[_Mismatch] = []

    def note(self, match: Match, row: Row) -> None:
        """Take note of a row that has just been played."""
        for column in POINTS_COLUMNS:
            if column in row.cells and _NUMBER.fullmatch(cell := plain_number(row.cells[column])):
                self._compare_points(match, row.line, column, int(cell))

    def _compare_points(self, match: Match, line: int, column: str, stated: int) -> None:
        """The column may hold the box's points or a running total, either with its bonuses or without."""
        (before, action), card = match.history[-1], match.now.card
        in_the_box = card.filled[action] if isinstance(action, int) else 0
        with_bonus = [each.points + each.upper_bonus for each in (before.card, card)]
        gains = {in_the_box, card.points - before.card.points, with_bonus[1] - with_bonus[0]}
        totals = {card.points, before.card.points, *with_bonus} - {0}
        # Beside a keep, such a column may hold anything. But one die alone may be a box's number, or half a keep.
        if stated in gains | totals or not (
            isinstance(action, int) or (isinstance(action, tuple) and len(action) == 1)
        ):
            return
        problem = (
            f"{column} is {stated}, but {spell_action(match.game, action)} gives {in_the_box} in {match.game.name}"
        )
        advice = "Was it played by other rules? See --game." if isinstance(action, int) else "Is the action right?"
        self._mismatches.append(_Mismatch(match, stated, f"line {line}: {problem}. {advice}"))

    def check_points(self) -> None:
        for match, stated, warning in self._mismatches:
            if not (match.over and stated == match.score):  # a column may repeat the final score on every row
                self._warnings.add(warning)

    def check_second_turns(self, matches: Collection[Match], naming: Sequence[str]) -> None:
        """A column of ids that counts the rounds makes a game of every turn."""
        if len(matches) > 1 and not any(decision.before.turn > 1 for match in matches for decision in match.history):
            self._warnings.add(
                f"none of the {len(matches):,} games has a second turn. They are told apart by {' and '.join(naming)}; "
                "if a column counts the turns or the rows, head it turn, or leave it out."
            )

    def check_later_games(self, games: Sequence[GameSoFar]) -> None:
        """A game that began only because a card was full, and does not end, may be a row too many."""
        for so_far in games:
            if so_far.number > 1 and not so_far.game.match.over:
                self._warnings.add(
                    f"line {so_far.first_line}: the game before is over, so this row begins another, "
                    "which is left unfinished."
                )

    def tell_of_final_dice(self, games: Sequence[GameSoFar]) -> None:
        final = [so_far for so_far in games if so_far.has_final_dice]
        if not final:
            return
        if len(final) == len(games):
            what = "the log has no keeps, so it holds"
        elif len(final) == 1:
            what = f"the game that starts on line {final[0].first_line} has no keeps, so it holds"
        else:
            what = f"{len(final):,} games, from line {final[0].first_line} on, have no keeps, so they hold"
        self._warnings.add(
            f"{what} each turn's final dice, and only the boxes are graded. "
            "If they are first rolls, use --no-last-roll."
        )
