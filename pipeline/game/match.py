"""The rules of play for one player's game. What is legal, and what it scores, comes from the outcomes."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import InputError
from ..rules.outcomes import Outcome
from ..rules.scoring import Roll
from .actions import Action, Announcement, AnyAction, Keep, in_tie_order, keeps_within
from .card import Card, Entries, read_card
from .notation import read_any_action, spell_dice
from .rulebook import Rulebook


class FilledError(InputError):
    """A score for a box that has one."""


class Moment(NamedTuple):
    """A game between two of its steps."""

    card: Card
    kept: Keep  # the dice held from the last roll
    dice: Roll  # empty while the others are still to be thrown
    rerolls: int  # left, with any saved ones and the bonus roll that the turn may spend
    rolls_before: int = 0  # in this turn, as far as they are known
    announced: int | None = None  # this and the next matter only with columns
    hand: bool | None = True  # whether the last throw was of all the dice; None if that is not known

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


class Decision(NamedTuple):
    before: Moment
    action: AnyAction


class Match:
    """A game with its history. Its dice are thrown by the caller, or by `throw_seeded`."""

    def __init__(self, rules: Rulebook, card: Card | None = None, rerolls: int | None = None) -> None:
        self.rules, self.game = rules, rules.game
        start = card or Card(rules.game)
        self.now = Moment(start, (), (), start.state.rerolls if rerolls is None else rerolls)
        self.history: list[Decision] = []
        self.restated: Moment | None = None  # the last that `start_turn_on` led to

    def read_card(self, entries: Entries) -> Card:
        """Read a card of this game. Unless it says otherwise, it has the bonus rolls that are left now."""
        return read_card(self.rules, entries, self.now.card.state.bonus_rolls)

    @property
    def over(self) -> bool:
        return self.now.card.state.finished

    @property
    def score(self) -> int:
        """The points so far. The upper bonus comes at the end of the game."""
        card = self.now.card
        return card.points + (card.upper_bonus if self.over else 0)

    def copy(self) -> "Match":
        twin = Match(self.rules)
        twin.now, twin.history = self.now, list(self.history)
        return twin

    def outcomes(self, moment: Moment) -> dict[int, Outcome]:
        """Return the boxes that may be scored at a moment, each with what it would score."""
        if not moment.dice or moment.adversary_moves:
            return {}
        return self.rules.legal_outcomes(moment.card.state.bits_to_test(moment.rerolls), moment.dice)

    def actions(self) -> list[Action]:
        """Return the legal actions in tie order. Keeping every die is legal too, but is not listed."""
        now = self.now
        keeps = keeps_within(now.dice, self.game.most_kept) if now.dice and now.rerolls else set()
        return in_tie_order([*self.outcomes(now), *keeps])

    def has_a_choice(self, moment: Moment) -> bool:
        """Whether the player has more than one legal action."""
        return not moment.adversary_moves and (moment.rerolls > 0 or len(self.outcomes(moment)) > 1)

    def throw(self, dice: Sequence[int]) -> None:
        """Lay down the whole roll, the kept dice among it."""
        self._check_not_over()
        if len(dice) != self.game.dice:
            raise InputError(f"expected {self.game.dice} dice, got {len(dice)}.")
        if not _lies_within(self.now.kept, dice):
            raise InputError(f"the dice {spell_dice(dice)} do not hold the {spell_dice(self.now.kept)} that was kept.")
        now = self.now
        self.now = Moment(now.card, now.kept, tuple(sorted(dice)), *now[3:])  # quicker than _replace

    def throw_rest(self, dice: Sequence[int]) -> None:
        """Lay down the whole roll, or only the dice that were not kept."""
        kept = self.now.kept
        self.throw([*kept, *dice] if len(kept) + len(dice) == self.game.dice else dice)

    def throw_seeded(self, seed: object) -> None:
        """Throw the dice that are due. They depend on the seed and the place in the game, so undo keeps them."""
        now = self.now
        if self.over or now.dice:
            return
        source = random.Random(f"{seed}/{len(now.card.filled)}/{now.rerolls}")
        thrown = [1 + int(6 * source.random()) for _ in range(self.game.dice - len(now.kept))]
        self.throw([*now.kept, *thrown])

    def act(self, action: AnyAction | str) -> None:
        """Take an action, which may be given as text. An illegal one changes nothing."""
        self._check_not_over()
        if not self.now.dice:
            raise InputError("the dice have not been thrown.")
        if isinstance(action, str):
            action = read_any_action(self.game, action, self.now.dice, may_keep=self.now.rerolls > 0)
        if isinstance(action, Announcement):
            after = self._announce(action.box)
        else:
            after = self._score(action) if isinstance(action, int) else self._keep(action)
        self.history.append(Decision(self.now, action))
        self.now = after

    def start_turn_on(self, card: Card) -> None:
        """Go on from another card. The rerolls that were saved stay, as far as that card allows."""
        saved = min(self.now.saved, card.state.most_saved)
        self.now = self.restated = Moment(card, (), (), card.state.rerolls + saved)

    def spend_rerolls(self, count: int) -> None:
        """Take it that the dice on the table came after so many rerolls that are not in the history."""
        now = self.now
        if count:
            self.now = now._replace(rerolls=now.rerolls - count, rolls_before=now.rolls_before + count, hand=None)

    def reroll_unseen(self) -> None:
        """Spend a reroll without knowing which dice were kept. That is no decision of the history."""
        self._check_can_reroll()
        self.now = self.now._replace(kept=(), dice=())
        self.spend_rerolls(1)

    def undo(self) -> None:
        """Take back the player's last action, and with it any that the adversary made since."""
        players = [i for i, past in enumerate(self.history) if not past.before.adversary_moves]
        if not players:
            raise InputError("there is nothing to undo.")
        self.now = self.history[players[-1]].before
        del self.history[players[-1] :]

    def _announce(self, box: int) -> Moment:
        raise InputError(f"{self.game.name} has no announcements.")

    def _check_can_reroll(self) -> None:
        if not self.now.rerolls:
            raise InputError("no reroll is left, so a box must be scored.")

    def _keep(self, kept: Keep) -> Moment:
        now, game = self.now, self.game
        self._check_can_reroll()
        if not _lies_within(kept, now.dice):
            raise InputError(f"{spell_dice(kept)} cannot be kept from the dice {spell_dice(now.dice)}.")
        if game.dice - len(kept) < game.adversary:
            raise InputError(f"the adversary must reroll at least {game.adversary} of the dice.")
        return Moment(now.card, kept, (), now.rerolls - 1, now.rolls_before + 1, now.announced, hand=not kept)

    def _score(self, box: int) -> Moment:
        now, game = self.now, self.game
        name, legal = game.boxes[box].name, self.outcomes(now)
        if box in now.card.filled:
            raise FilledError(f"{name} is already filled.")
        if now.adversary_moves:
            raise InputError("the adversary must reroll before a box is scored.")
        if box not in legal:
            rule = "the order is forced" if game.forced_order else "this is a joker"
            allowed = " or ".join(game.boxes[other].name for other in legal)
            raise InputError(f"{rule}, so it must go in {allowed}, not {name}.")
        saved = now.rerolls if game.save_rerolls else 0
        card = now.card.after(legal[box])
        return Moment(card, (), (), card.state.rerolls + saved)

    def _check_not_over(self) -> None:
        if self.over:
            raise InputError("the game is over: every box is filled.")


def _lies_within(kept: Keep, dice: Sequence[int]) -> bool:
    for face in kept:  # noqa: SIM110 - all() takes twice as long, and a long log comes here twice for each row
        if kept.count(face) > dice.count(face):
            return False
    return True
