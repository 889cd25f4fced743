"""The rules of play: what may be done at a moment of a game, and where that leads."""

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import InputError
from ..rules.outcomes import Outcome
from ..rules.scoring import Roll
from .actions import Action, Announcement, Keep, in_tie_order, keeps_within
from .card import Card
from .notation import spell_dice
from .rulebook import Rulebook


class FilledError(InputError):
    """A score for a box that has one."""


class Moment(NamedTuple):
    """A game between two of its steps. Each step returns another moment, or raises if it is not legal."""

    card: Card
    kept: Keep  # the dice held from the last roll
    dice: Roll  # empty while the others are still to be thrown
    rerolls: int  # left, with any saved ones and the bonus roll that the turn may spend
    rolls_before: int = 0  # in this turn, as far as they are known
    announced: int | None = None  # the box in which the turn must end
    hand: bool | None = True  # whether the last throw was of all the dice; None if that is not known

    @staticmethod
    def starting_on(card: Card, saved: int = 0) -> "Moment":
        return Moment(card, (), (), card.state.rerolls + saved)

    @property
    def turn(self) -> int:
        return len(self.card.filled) + 1

    @property
    def saved(self) -> int:
        """The rerolls that are left beyond a turn's own."""
        return max(0, self.rerolls - self.card.state.rerolls)

    @property
    def is_first_roll(self) -> bool:
        return self.rolls_before == 0

    @property
    def adversary_moves(self) -> bool:
        return self.card.game.adversary_moves(self.rerolls) and not self.card.state.finished

    # What may be done

    def outcomes(self, rules: Rulebook, wanted: int | None = None) -> dict[int, Outcome]:
        """Return the boxes that may be scored, each with what it would score.

        A caller that needs only one box names it as `wanted`. With columns, the others are then left out, to save time.
        """
        card = self.card
        if not self.dice or self.adversary_moves:
            return {}
        if not card.game.columns:  # then no column has a say, and a long log comes here for each row
            return rules.legal_outcomes(card.state.bits_to_test(self.rerolls), self.dice)
        by_row = rules.of_a_column(self.rolls_before).legal_outcomes(card.overlaid(), self.dice)
        rows = len(card.game.rows)
        boxes = [box for box in self.open_to_any_dice() if wanted in (None, box)]
        return {box: self.in_its_column(rules, box, by_row[box % rows]) for box in boxes}

    def in_its_column(self, rules: Rulebook, box: int, outcome: Outcome) -> Outcome:
        """Return what an outcome of one column comes to in a box, whose column may give it a 0."""
        game = self.card.game
        column = game.column_of(box)
        takes_a_zero = (
            column.misses(self.rolls_before, self.hand)
            or (column.only == "best" and outcome.points != rules.best_points[outcome.box])
            or self.card.breaks_its_limit(box, outcome.points)
        )
        points = 0 if takes_a_zero else outcome.points
        extra = column.times * game.extra_with(points, outcome.extra)
        return Outcome(box, points, extra, *outcome[3:])  # quicker than _replace

    def open_to_any_dice(self) -> list[int]:
        """Return the boxes that their columns let be filled now."""
        if self.announced is not None:
            return [self.announced]
        game = self.card.game
        barred = ["announced"] if self.hand and not self.must_announce else ["announced", "announced or hand"]
        return [box for box in self.card.fillable() if game.column_of(box).only not in barred]

    @property
    def must_announce(self) -> bool:
        """Whether only boxes that must be announced are open, and none is yet."""
        announced_boxes = self.card.game.announced_boxes
        return bool(announced_boxes) and self.announced is None and announced_boxes.issuperset(self.card.fillable())

    def actions(self, rules: Rulebook) -> list[Action]:
        """Return the legal actions in tie order. Keeping every die is legal too, but is not listed."""
        if not self.dice:
            return []
        return self.actions_beside(self.outcomes(rules))

    def actions_beside(self, outcomes: dict[int, Outcome]) -> list[Action]:
        """Return the legal actions, given this moment's `outcomes`, so that those are not worked out twice."""
        game = self.card.game
        actions: list[Action] = [*outcomes]
        if self.rerolls and not self.must_announce:
            actions += keeps_within(self.dice, game.most_kept)
        if game.announced_boxes and self.is_first_roll and self.announced is None:
            actions += map(Announcement, game.announced_boxes.intersection(self.card.fillable()))
        return in_tie_order(actions)

    def has_a_choice(self, rules: Rulebook) -> bool:
        """Whether the player has more than one legal action."""
        if self.adversary_moves:
            return False
        return (self.rerolls > 0 and not self.must_announce) or len(self.actions(rules)) > 1

    # Steps

    def thrown(self, dice: Sequence[int]) -> "Moment":
        """Lay down the whole roll, the kept dice among it."""
        if len(dice) != self.card.game.dice:
            raise InputError(f"expected {self.card.game.dice} dice, got {len(dice)}.")
        if not _lies_within(self.kept, dice):
            raise InputError(f"the dice {spell_dice(dice)} do not hold the {spell_dice(self.kept)} that was kept.")
        return Moment(self.card, self.kept, tuple(sorted(dice)), *self[3:])  # quicker than _replace

    def after_unseen_rerolls(self, count: int) -> "Moment":
        """Take it that so many rerolls were made, of which nothing more is known."""
        if count == 0:
            return self
        return self._replace(rerolls=self.rerolls - count, rolls_before=self.rolls_before + count, hand=None)

    def after(self, rules: Rulebook, action: Action) -> "Moment":
        if isinstance(action, int):
            return self._score(rules, action)
        if isinstance(action, Announcement):
            return self._announce(action.box)
        return self._keep(action)

    def check_can_reroll(self) -> None:
        if not self.rerolls:
            raise InputError("no reroll is left, so a box must be scored.")

    def check_can_announce(self, box: int) -> None:
        self._check_is_next(box)
        if box not in self.card.game.announced_boxes:
            raise InputError(f"{self._name_of(box)} is not in a column that takes announcements.")

    def _announce(self, box: int) -> "Moment":
        if self.announced is not None:
            raise InputError(f"{self._name_of(self.announced)} is announced already.")
        if not self.is_first_roll:
            raise InputError("a box can be announced only after the first roll, before any reroll.")
        self.check_can_announce(box)
        return self._replace(announced=box)

    def _keep(self, kept: Keep) -> "Moment":
        game = self.card.game
        if self.must_announce:
            raise InputError("only boxes that must be announced are open, so announce one first.")
        self.check_can_reroll()
        if not _lies_within(kept, self.dice):
            raise InputError(f"{spell_dice(kept)} cannot be kept from the dice {spell_dice(self.dice)}.")
        if game.dice - len(kept) < game.adversary:
            raise InputError(f"the adversary must reroll at least {game.adversary} of the dice.")
        return Moment(self.card, kept, (), self.rerolls - 1, self.rolls_before + 1, self.announced, hand=not kept)

    def _score(self, rules: Rulebook, box: int) -> "Moment":
        legal = self.outcomes(rules, wanted=box)
        if box not in legal:
            self._check_is_next(box)
            raise InputError(self._why_not(box, self.outcomes(rules)))
        saved = self.rerolls if rules.game.save_rerolls else 0
        return Moment.starting_on(self.card.after(legal[box]), saved)

    def _check_is_next(self, box: int) -> None:
        game = self.card.game
        if box in self.card.filled:
            raise FilledError(f"{self._name_of(box)} is already filled.")
        column = game.column_of(box)
        allowed = [other for other in self.card.fillable() if game.column_of(other) is column]
        if box not in allowed:
            first = " or ".join(map(self._name_of, allowed))
            raise InputError(f"{column.name} is filled in order, so {first} comes before {self._name_of(box)}.")

    def _why_not(self, box: int, legal: dict[int, Outcome]) -> str:
        """Say why the dice may not go in a box that could come next."""
        game = self.card.game
        name = self._name_of(box)
        if self.adversary_moves:
            return "the adversary must reroll before a box is scored."
        if self.announced is not None:
            return f"{self._name_of(self.announced)} is announced, so the turn must end there."
        if box in game.announced_boxes:
            return f"{name} was not announced. That is done after the first roll: announce {name}."
        rule = "the order is forced" if game.forced_order else "this is a joker"
        return f"{rule}, so it must go in {' or '.join(map(self._name_of, legal))}, not {name}."

    def _name_of(self, box: int) -> str:
        return self.card.game.boxes[box].name


def _lies_within(kept: Keep, dice: Sequence[int]) -> bool:
    for face in kept:  # noqa: SIM110 - all() takes twice as long, and a long log comes here twice for each row
        if kept.count(face) > dice.count(face):
            return False
    return True
