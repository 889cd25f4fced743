"""What a roll scores in a game with columns.

The outcomes are those of one column, from rules/outcomes.py. Their conditions are tested on the columns laid over one
another: there a box is filled if it is in every column, and the Yahtzee box holds its points if it does in every one.
"""

from dataclasses import replace
from functools import cached_property

from ..game.rulebook import Rulebook
from ..game.scorekeeping import GameRules, SheetColumn, game_rules
from ..game.spellings import column_spellings
from ..rules.game import Box, Game
from ..rules.outcomes import Outcome
from ..rules.scoring import Roll

TIMINGS = 3  # a box can tell apart the first roll, the second, and the later ones


class ColumnRulebook(Rulebook):
    """A box is known by its place in `game.boxes`, and a row by its place in `game.rows`."""

    @cached_property
    def by_timing(self) -> list[Rulebook]:
        """The rules of one column on the first roll, on the second and later. It ends where they no longer change."""
        games = [_one_column(self.game, timing) for timing in range(TIMINGS)]
        at_least = 2 if any(column.only == "first_roll" for column in self.game.columns) else 1
        while len(games) > at_least and games[-1] == games[-2]:
            games.pop()
        return list(map(Rulebook, games))

    @cached_property
    def row_points(self) -> list[list[int]]:
        """For each row, the points that it can hold in any column, and 0, ascending."""
        by_row = zip(*(rules.possible_points for rules in self.by_timing), strict=True)
        return [sorted({0}.union(*points)) for points in by_row]

    @cached_property
    def possible_points(self) -> list[list[int]]:
        possible = []
        for column in self.game.columns:
            timely = self.by_timing[:1] if column.only == "first_roll" else self.by_timing
            missed = {0} if column.only in ("first_roll", "hand") else set()
            by_row = zip(*(rules.possible_points for rules in timely), strict=True)
            possible += [sorted(missed.union(*points)) for points in by_row]
        return possible

    def place_of(self, box: int) -> tuple[int, int]:
        """Return a box's column and row."""
        return divmod(box, len(self.game.rows))

    def row_outcomes(self, overlaid: int, roll: Roll, rolls_before: int) -> dict[int, Outcome]:
        """Return what a roll scores in each row that is open somewhere, before any column's own rule."""
        return self.by_timing[min(rolls_before, len(self.by_timing) - 1)].legal_outcomes(overlaid, roll)

    def sheet_rules(self) -> GameRules:
        """Return what it takes to keep score."""
        game, rows = self.game, len(self.game.rows)
        timely = [game_rules(self.by_timing[min(timing, len(self.by_timing) - 1)]) for timing in range(TIMINGS)]
        distinct = {repr(outcome): outcome for rules in timely for outcome in rules.outcomes}.values()
        timings = [[timing for timing, rules in enumerate(timely) if each in rules.outcomes] for each in distinct]
        columns = [
            SheetColumn(
                each.name,
                each.label,
                each.times,
                each.order,
                each.only,
                self.possible_points[at : at + rows],
                dict(each.titles) or None,
                names,
            )
            for each, at, names in zip(
                game.columns, range(0, len(game.boxes), rows), column_spellings(game), strict=True
            )
        ]
        return replace(
            timely[0],
            boxes=[replace(box, possible=points) for box, points in zip(timely[0].boxes, self.row_points, strict=True)],
            outcomes=[replace(each, timings=when) for each, when in zip(distinct, timings, strict=True)],
            columns=columns,
            spread=list(game.spread) or None,
            last_turn_rerolls=game.last_turn_rerolls,
        )


def sheet_rules(rules: Rulebook) -> GameRules:
    return rules.sheet_rules() if isinstance(rules, ColumnRulebook) else game_rules(rules)


def rulebook_of(game: Game) -> Rulebook:
    return ColumnRulebook(game) if game.columns else Rulebook(game)


def _one_column(game: Game, timing: int) -> Game:
    def timed(box: Box) -> Box:
        points = box.by_roll[timing] if box.by_roll else box.points
        return replace(box, points=points, by_roll=(), plus=box.plus + (timing == 0) * box.first_roll, first_roll=0)

    return replace(game, boxes=tuple(map(timed, game.rows)), columns=(), spread=(), last_turn_rerolls=None)
