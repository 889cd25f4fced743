"""One player's game, with its history. moment.py has the rules of play."""

import random
from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from ..errors import InputError
from ..rules.outcomes import Outcome
from .actions import Action
from .card import Card, Entries
from .card_text import read_card
from .moment import Moment
from .notation import read_action
from .rulebook import Rulebook


@lru_cache(1)  # the rows of one turn all state the same card
def _read_card_unless_current(rules: Rulebook, typed: str, current: Card) -> Card:
    """A log may state its card in every row. Mostly its plays have led to that very card, which needs no reading."""
    if sorted(typed.split(",")) == sorted(current.spelt_entries()):
        return current
    return read_card(rules, typed, current.state.bonus_rolls)


class Decision(NamedTuple):
    before: Moment
    action: Action


class Match:
    """Its dice are thrown by the caller, or by `throw_seeded`."""

    def __init__(self, rules: Rulebook, card: Card | None = None, rerolls: int | None = None) -> None:
        """It starts in a turn with so many `rerolls` left, which are by default all."""
        self.rules = rules
        self.game = rules.game
        self.history: list[Decision] = []
        self.restated: Moment | None = None  # the last that `start_turn_on` led to

        start = card or Card(rules.game)
        beyond_its_own = 0 if rerolls is None else rerolls - start.state.rerolls
        self.now = Moment.starting_on(start, saved=max(beyond_its_own, 0))
        self.spend_rerolls(max(-beyond_its_own, 0))

    def read_card(self, entries: Entries) -> Card:
        """Read a card of this game. Unless it says otherwise, it has the bonus rolls that are left now."""
        current = self.now.card
        if isinstance(entries, str):
            return _read_card_unless_current(self.rules, entries, current)
        return read_card(self.rules, entries, current.state.bonus_rolls)

    @property
    def over(self) -> bool:
        return self.now.card.state.finished

    @property
    def score(self) -> int:
        """The points so far. The upper bonus comes at the end of the game."""
        card = self.now.card
        return card.points + (card.upper_bonus if self.over else 0)

    def copy(self) -> "Match":
        twin = copy(self)
        twin.history = list(self.history)
        return twin

    def outcomes(self) -> dict[int, Outcome]:
        return self.now.outcomes(self.rules)

    def actions(self) -> list[Action]:
        return self.now.actions(self.rules)

    def throw(self, dice: Sequence[int]) -> None:
        """Lay down the whole roll, the kept dice among it."""
        self._check_not_over()
        self.now = self.now.thrown(dice)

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

    def act(self, action: Action | str) -> None:
        """Take an action, which may be given as text. An illegal one changes nothing."""
        self._check_not_over()
        before = self.now
        if not before.dice:
            raise InputError("the dice have not been thrown.")
        if isinstance(action, str):
            action = read_action(self.game, action, before.dice, may_keep=before.rerolls > 0)
        self.now = before.after(self.rules, action)
        self.history.append(Decision(before, action))

    def undo(self) -> None:
        """Take back the player's last action, and with it any that the adversary made since."""
        players = [i for i, past in enumerate(self.history) if not past.before.adversary_moves]
        if not players:
            raise InputError("there is nothing to undo.")
        self.now = self.history[players[-1]].before
        del self.history[players[-1] :]

    # For logs, which may leave steps out

    def start_turn_on(self, card: Card, saved: int | None = None) -> None:
        """Go on from another card. By default the rerolls that were saved stay, as far as that card allows."""
        if saved is None:
            saved = min(self.now.saved, card.state.most_saved)
        self.now = self.restated = Moment.starting_on(card, saved)

    def spend_rerolls(self, count: int) -> None:
        """Take it that the dice on the table came after so many rerolls that are not in the history."""
        self.now = self.now.after_unseen_rerolls(count)

    def reroll_unseen(self) -> None:
        """Spend a reroll without knowing which dice were kept. That is no decision of the history."""
        self.now.check_can_reroll()
        self.now = self.now._replace(kept=(), dice=()).after_unseen_rerolls(1)

    def fill_gaps(self, action: Action, hand: bool | None) -> None:
        """Before an action, supply what unseen rerolls leave open: the hand, and whether its box was announced."""
        now = self.now
        if now.hand is not None:
            if hand not in (None, now.hand):
                raise InputError(f"hand is {str(hand).lower()}, but the rows above say otherwise.")
            return
        if hand is not None:
            self.now = now = now._replace(hand=hand)
        if not isinstance(action, int) or self.game.column_of(action).only is None or action not in now.card.fillable():
            return
        if action in self.game.announced_boxes and now.announced is None and action not in now.open_to_any_dice():
            self.now = now._replace(announced=action)
        elif hand is None and self.outcomes().get(action) != now._replace(hand=True).outcomes(self.rules).get(action):
            column = self.game.column_of(action).name
            raise InputError(f"{column} scores only after a throw of all the dice; say if it was one in a column hand.")

    def _check_not_over(self) -> None:
        if self.over:
            raise InputError("the game is over: every box is filled.")
