"""The rules of play for a game with columns: where a roll may go, and announcing."""

from ..errors import InputError
from ..game.actions import Announcement, AnyAction, Keep, in_tie_order, keeps_within
from ..game.card import Card, Entries
from ..game.match import FilledError, Match, Moment
from ..game.rulebook import Rulebook
from ..game.state import check_unfinished
from ..rules.game import Column
from ..rules.outcomes import Outcome
from .card import ColumnCard, fillable, overlaid, read_card
from .rulebook import ColumnRulebook


class ColumnMatch(Match):
    rules: ColumnRulebook

    def __init__(self, rules: ColumnRulebook, card: Card | None = None, rerolls: int | None = None) -> None:
        super().__init__(rules, card or ColumnCard(rules.game))
        self.spend_rerolls(0 if rerolls is None else self.now.rerolls - rerolls)

    def read_card(self, entries: Entries) -> Card:
        return read_card(self.rules, entries)

    def outcomes(self, moment: Moment) -> dict[int, Outcome]:
        if not moment.dice:
            return {}
        by_row, outcomes = self.rules.row_outcomes(overlaid(moment.card), moment.dice, moment.rolls_before), {}
        for box in self._open_to(moment):
            column, outcome = self._column_of(box), by_row[self.rules.place_of(box)[1]]
            points = 0 if column.misses(moment.rolls_before, moment.hand) else outcome.points
            extra = column.times * self.game.extra_with(points, outcome.extra)
            outcomes[box] = outcome._replace(box=box, points=points, extra=extra)
        return outcomes

    def legal_actions(self, moment: Moment) -> list[AnyAction]:
        """Return them in tie order, which has the announcements last."""
        may_reroll = moment.rerolls > 0 and not self.must_announce(moment)
        keeps = keeps_within(moment.dice, self.game.most_kept) if may_reroll else set()
        may_announce = moment.is_first_roll and moment.announced is None
        announced = [box for box in fillable(moment.card) if may_announce and self._column_of(box).is_announced]
        return [*in_tie_order([*self._open_to(moment), *keeps]), *map(Announcement, announced)]

    def has_a_choice(self, moment: Moment) -> bool:
        return len(self.legal_actions(moment)) > 1

    def must_announce(self, moment: Moment) -> bool:
        return moment.announced is None and all(self._column_of(box).is_announced for box in fillable(moment.card))

    def fill_gaps(self, action: AnyAction, hand: bool | None) -> None:
        """Before a log's action, supply what its rows leave out: the hand, and an announcement on an unwritten roll."""
        if hand is not None and self.now.hand not in (None, hand):
            raise InputError(f"hand is {str(hand).lower()}, but the rows above say otherwise.")
        has_unwritten_rolls = self.now.hand is None
        now = self.now = self.now if hand is None else self.now._replace(hand=hand)
        if not (isinstance(action, int) and has_unwritten_rolls and action in fillable(now.card)):
            return
        column = self._column_of(action)
        if column.is_announced and now.announced is None and action not in self._open_to(now):
            self.now = now._replace(announced=action)
        elif hand is None and self.outcomes(now).get(action) != self.outcomes(now._replace(hand=True)).get(action):
            raise InputError(
                f"{column.name} scores only after a throw of all the dice; say if it was one in a column hand."
            )

    def check_can_announce(self, box: int) -> None:
        self._check_is_next(box)
        if not self._column_of(box).is_announced:
            raise InputError(f"{self.game.boxes[box].name} is not in a column that takes announcements.")

    def _column_of(self, box: int) -> Column:
        return self.game.columns[self.rules.place_of(box)[0]]

    def _open_to(self, moment: Moment) -> list[int]:
        """Return the boxes that may be filled now, whatever the dice."""
        if moment.announced is not None:
            return [moment.announced]
        barred = ["announced"] if moment.hand and not self.must_announce(moment) else ["announced", "announced or hand"]
        return [box for box in fillable(moment.card) if self._column_of(box).only not in barred]

    def _check_is_next(self, box: int) -> None:
        name, column, allowed = self.game.boxes[box].name, self._column_of(box), fillable(self.now.card)
        if box in self.now.card.filled:
            raise FilledError(f"{name} is already filled.")
        if box not in allowed:
            (first,) = (self.game.boxes[other].name for other in allowed if self._column_of(other) is column)
            raise InputError(f"{column.name} is filled in order, so {first} comes before {name}.")

    def _announce(self, box: int) -> Moment:
        now = self.now
        if now.announced is not None:
            raise InputError(f"{self.game.boxes[now.announced].name} is announced already.")
        if not now.is_first_roll:
            raise InputError("a box can be announced only after the first roll, before any reroll.")
        self.check_can_announce(box)
        return now._replace(announced=box)

    def _keep(self, kept: Keep) -> Moment:
        if self.must_announce(self.now):
            raise InputError("only boxes that must be announced are open, so announce one first.")
        return super()._keep(kept)

    def _score(self, box: int) -> Moment:
        now, name = self.now, self.game.boxes[box].name
        self._check_is_next(box)
        if now.announced not in (None, box):
            raise InputError(f"{self.game.boxes[now.announced].name} is announced, so the turn must end there.")
        if box not in (legal := self.outcomes(now)):
            raise InputError(f"{name} was not announced. That is done after the first roll: announce {name}.")
        card = now.card.after(legal[box])
        return Moment(card, (), (), card.state.rerolls)


def match_of(rules: Rulebook, card: Card | None = None, rerolls: int | None = None) -> Match:
    """Start a match of any game."""
    return ColumnMatch(rules, card, rerolls) if isinstance(rules, ColumnRulebook) else Match(rules, card, rerolls)


def starting_card(rules: Rulebook, entries: Entries | None) -> Card:
    """Return a card of any game to play on from, which is by default the empty one."""
    card = match_of(rules).read_card({} if entries is None else entries)
    check_unfinished(card.state)
    return card
