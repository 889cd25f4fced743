"""A game's outcomes, arranged for the questions that play asks of them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache

from ..rules.card_bits import Condition
from ..rules.game import Box, Game
from ..rules.outcomes import Outcome, Scoring, score_rolls
from ..rules.scoring import Roll
from .actions import every_roll

TIMINGS = 3  # a box can tell apart the first roll, the second, and the later ones


class Rulebook:
    """A game, with what its rules imply. Each part is worked out when it is first needed.

    Outcomes are those of one column. So where there are several, ask one of `by_timing` for them.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self._upper_totals: dict[tuple[int, ...], list[int]] = {(): [0]}

    @cached_property
    def rolls(self) -> list[Roll]:
        return every_roll(self.game.dice)

    @cached_property
    def roll_ids(self) -> dict[Roll, int]:
        return {roll: roll_id for roll_id, roll in enumerate(self.rolls)}

    @cached_property
    def scoring(self) -> Scoring:
        return _scoring_of(self.game)

    @cached_property
    def numbered_outcomes(self) -> list[Outcome]:
        """The outcomes in the order in which the SQL numbers them."""
        return sorted(
            self.scoring.outcomes, key=lambda each: (each.box, each.points, each.extra, each.needs, each.bars)
        )

    @cached_property
    def _card_conditions(self) -> list[tuple[Condition, Outcome]]:
        return [(outcome.condition.on_the_card, outcome) for outcome in self.scoring.outcomes]

    @cached_property
    def by_timing(self) -> list["Rulebook"]:
        """The rules of one column on the first roll, on the second and later. It ends where they no longer change.

        A game without columns is its own one column, whose outcomes know the first roll by a condition.
        """
        if not self.game.columns:
            return [self]
        games = [_one_column(self.game, timing) for timing in range(TIMINGS)]
        at_least = 2 if any(column.only == "first_roll" for column in self.game.columns) else 1
        while len(games) > at_least and games[-1] == games[-2]:
            games.pop()
        return list(map(Rulebook, games))

    def of_a_column(self, rolls_before: int) -> "Rulebook":
        """Return the rules of one column, for a roll that has so many before it in its turn."""
        return self.by_timing[min(rolls_before, len(self.by_timing) - 1)]

    @cached_property
    def possible_points(self) -> list[list[int]]:
        """For each box, the points that it can hold, ascending."""
        possible = []
        for column in self.game.every_column:
            timely = self.by_timing[:1] if column.only == "first_roll" else self.by_timing
            own = _points_by_row(timely, with_zero=column.can_miss)
            if column.only == "best":
                own = [sorted({0, best}) for best in self.best_points]
            for row in self.game.spread[:2]:
                own[row] = sorted({0, *own[row]})  # as on paper, it can be crossed out
            possible += own
        return possible

    @cached_property
    def row_points(self) -> list[list[int]]:
        """For each row, the points that it can hold in any column, and 0, ascending."""
        return _points_by_row(self.by_timing, with_zero=True)

    @cached_property
    def best_points(self) -> list[int]:
        """For each row, the most that it can hold. For the spread's low box that is the least above 0."""
        lows = self.game.spread[1:2]
        return [min(own[1:], default=0) if row in lows else own[-1] for row, own in enumerate(self.row_points)]

    @cached_property
    def most_points(self) -> int:
        """A number that no final score exceeds."""
        best = [0] * len(self.game.boxes)
        for outcome in self.scoring.outcomes:
            best[outcome.box] = max(best[outcome.box], outcome.gain)
        return sum(best) + self.game.upper_bonus(self.game.cap)

    @cached_property
    def _outcomes_by_roll(self) -> dict[Roll, list[tuple[int, int, Outcome]]]:
        """Each comes with the bits of a card that its condition tests, and what those must be.

        A long log needs that test millions of times, so `legal_outcomes` makes it without calling `holds_on`.
        """
        by_roll: dict[Roll, list[tuple[int, int, Outcome]]] = {roll: [] for roll in self.rolls}
        for outcome, roll_ids in self.scoring.outcomes.items():
            for roll_id in roll_ids:
                by_roll[self.rolls[roll_id]].append((outcome.needs | outcome.bars, outcome.needs, outcome))
        return by_roll

    def legal_outcomes(self, bits: int, roll: Roll) -> dict[int, Outcome]:
        """Return the boxes that a roll may go in, each with what it would score. `bits` is `State.bits_to_test`."""
        return {each.box: each for tested, needs, each in self._outcomes_by_roll[roll] if bits & tested == needs}

    def outcomes_on(self, card_id: int) -> list[Outcome]:
        """Return every way in which a turn on this card can end."""
        return [outcome for condition, outcome in self._card_conditions if condition.holds_on(card_id)]

    def upper_totals(self, filled: Iterable[int]) -> list[int]:
        """Return the capped upper totals that a card with these boxes filled can have, ascending."""
        upper = tuple(sorted(box for box in filled if self.game.boxes[box].face))
        if upper not in self._upper_totals:
            *earlier, last = upper
            sums = {total + points for total in self.upper_totals(earlier) for points in self.possible_points[last]}
            self._upper_totals[upper] = sorted(set(map(self.game.capped, sums)))
        return self._upper_totals[upper]


@lru_cache(maxsize=32)
def _scoring_of(game: Game) -> Scoring:
    """This is most of what a book works out for its first answer, so books that have the same game share it."""
    return score_rolls(game, every_roll(game.dice))


def _one_column(game: Game, timing: int) -> Game:
    def timed(box: Box) -> Box:
        points = box.by_roll[timing] if box.by_roll else box.points
        plus = box.plus + (box.first_roll if timing == 0 else 0)
        return replace(box, points=points, plus=plus, by_roll=(), first_roll=0)

    return replace(
        game,
        boxes=tuple(map(timed, game.rows)),
        columns=(),
        spread=(),
        spread_gain="difference",
        last_turn_rerolls=None,
    )


def _points_by_row(timely: list[Rulebook], with_zero: bool) -> list[list[int]]:
    points: list[set[int]] = [{0} if with_zero else set() for _ in timely[0].game.boxes]
    for rules in timely:
        for outcome in rules.scoring.outcomes:
            points[outcome.box].add(outcome.points)
    return [sorted(each) for each in points]
