"""Signs, in a log that replays without an error, that it was not understood as it was meant."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..files.sheets import Row, Warnings, plain_number
from ..game.match import Match
from ..game.notation import spell_action

POINTS_COLUMNS = ("score", "points")
TURNS_WITHOUT_A_KEEP = 3  # fewer may well have been scored from their first rolls

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


class _Mismatch(NamedTuple):
    match: Match
    stated: int
    warning: str


class Evidence:
    def __init__(self, warnings: Warnings) -> None:
        self._warnings = warnings
        self._mismatches: list[_Mismatch] = []
        self._first_lines: dict[Match, int] = {}
        self._knowing_their_rolls: set[Match] = set()

    def note(self, match: Match, row: Row, knows_the_roll: bool) -> None:
        """Take note of a row that has just been played."""
        self._first_lines.setdefault(match, row.line)
        if knows_the_roll:
            self._knowing_their_rolls.add(match)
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

    def check_keeps(self, matches: Collection[Match]) -> None:
        """Many apps log only a turn's final dice. Taken for first rolls, those look like blunders."""
        played = [match for match in matches if match.history]
        suspects = [match for match in played if match not in self._knowing_their_rolls and _lacks_keeps(match)]
        if len(suspects) == len(played) and sum(len(match.history) for match in played) >= TURNS_WITHOUT_A_KEEP:
            what = "the log"
        elif long := [match for match in suspects if len(match.history) >= TURNS_WITHOUT_A_KEEP]:
            what = f"the game that starts on line {self._first_lines[long[0]]}"
        else:
            return
        self._warnings.add(
            f"{what} has no keeps, so each roll is graded as the first of its turn. "
            "If these are the final dice, use --last-roll to grade the boxes alone."
        )


def _lacks_keeps(match: Match) -> bool:
    return match.game.most_rerolls > 0 and not any(isinstance(action, tuple) for _, action in match.history)
