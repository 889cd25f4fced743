"""Playing for the best chance of so many more points."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import product

from ..game.card import Card
from ..game.rulebook import Rulebook
from ..game.situation import Situation
from ..game.state import State
from ..lookup.built_game import GameTables
from ..lookup.worth import Arrival, chances_of_need
from ..rules.card_bits import YAHTZEE_SCORED
from ..store.parts.targets import enough_targets
from .goal import Goal, GoalFields, Payoffs, Settled, Worth, arrivals


@dataclass(frozen=True)
class ForANeed(Goal):
    need: int
    settled: Settled | None  # when no play can change whether the need is met

    measure = "Best chance"
    aim = "the target"

    @staticmethod
    def in_situation(rules: Rulebook, situation: Situation, need: int) -> "ForANeed":
        state, card = situation
        if card and rules.game.columns:
            least, most = _bounds_with_columns(rules, card)
        else:
            least, most = rules.game.upper_bonus(state.upper_total), _most_to_come(rules, state)
        if need <= least:
            return ForANeed(need, "reached")
        return ForANeed(need, "out_of_reach" if need > most else None)

    def worth(self, tables: GameTables, situation: Situation, saved: int) -> Worth:
        (chance,) = self._chances(tables, situation, [Arrival(situation.state)])
        return Worth(chance)

    def payoffs(self, tables: GameTables, situation: Situation) -> Payoffs:
        after = arrivals(tables, situation.state)
        return Payoffs(dict(zip(after, self._chances(tables, situation, after.values()), strict=True)))

    def remarks(self) -> list[str]:
        if self.settled == "reached":
            return ["the target is reached"]
        return [f"{self.need} more is out of reach" if self.settled else f"need {self.need} more"]

    def fields(self) -> GoalFields:
        return {"need": self.need, "settled": self.settled}

    def _chances(self, tables: GameTables, situation: Situation, after: Collection[Arrival]) -> list[float]:
        if self.settled:  # this needs no targets
            return [1.0 if self.settled == "reached" else 0.0] * len(after)
        most = tables.manifest.max_target
        if self.need > (most or 0) and not tables.game.save_rerolls:
            built = f"targets up to {most}" if most else "no targets"
            problem = f"a need of {self.need} is not built: {tables.name} has {built}"
            enough = enough_targets(self.need + situation.points, tables.manifest.par)
            raise tables.reader.folder.needs_build(problem, tables.name, *enough)
        return chances_of_need(tables, after, self.need)


def _most_to_come(rules: Rulebook, state: State) -> int:
    """Return the points still to come if every open box took its best. Jokers may not allow quite all of that."""
    game = rules.game
    yahtzee_is_lost = game.yahtzee_box in state.filled and not state.yahtzee_scored
    best_gain, best_upper = dict.fromkeys(range(len(game.boxes)), 0), dict.fromkeys(range(len(game.boxes)), 0)
    for outcome in rules.scoring.outcomes:
        is_ruled_out = outcome.bars & state.card_id or (yahtzee_is_lost and outcome.needs & YAHTZEE_SCORED)
        if not is_ruled_out:
            best_gain[outcome.box] = max(best_gain[outcome.box], outcome.gain)
            best_upper[outcome.box] = max(best_upper[outcome.box], outcome.upper)
    return sum(best_gain.values()) + game.upper_bonus(state.upper_total + sum(best_upper.values()))


def _bounds_with_columns(rules: Rulebook, card: Card) -> tuple[int, int]:
    """Return bounds on the points still to come. A box does its worst and best at one end of what it can hold."""
    game = rules.game
    least = most = card.extra - card.points
    may_earn_extras = game.yahtzee_box is not None and 0 not in card.row(game.yahtzee_box)
    for place, column in enumerate(game.columns):
        open_boxes = [box for box in game.boxes_of(place) if box not in card.filled]
        worst = dict.fromkeys(open_boxes, 0)
        best = {box: rules.possible_points[box][-1] for box in open_boxes}
        of_the_spread = [box for box in open_boxes if game.place_of(box).row in game.spread]
        ends = [{*rules.possible_points[box][:2], best[box]} for box in of_the_spread]

        totals = []
        for others, points in product((worst, best), product(*ends)):
            filled = {**card.filled, **others, **dict(zip(of_the_spread, points, strict=True))}
            totals.append(Card(game, filled).sums()[place].total)
        least += min(totals)
        most += max(totals) + may_earn_extras * column.times * game.extra_bonus * len(open_boxes)
    return least, most
