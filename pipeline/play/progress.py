"""A game in progress. It learns what is legal, and what it scores, from the stored outcomes."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import combinations
from numbers import Integral
from typing import Any, NamedTuple

from ..errors import InputError
from ..lookup.actions import Action, action_text, parse_action
from ..lookup.card import Card, Ending, read_endings
from ..rules.scoring import Roll
from ..store.encoding import ONE_TURN, YAHTZEE_SCORED, box_bit
from ..store.reader import Reader


@dataclass(frozen=True)
class Position(Mapping[str, Any]):
    """What a decision depends on. As a mapping, it serves as `advise(**position)` or a row of a batch."""

    open_boxes: tuple[str, ...]
    upper_total: int
    yahtzee_scored: bool
    dice: tuple[int, ...]  # ascending
    rerolls: int

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(fields(self))


class Rulebook:
    """A built game's outcomes, by roll."""

    def __init__(self, reader: Reader, game: str) -> None:
        self.game = reader.game(game)
        self.endings = reader.remembered(read_endings, game)
        rows = reader.rows("select dice from internal.keeps where of_game = :game order by keep_id", game=game)
        self.roll_ids = {tuple(row["dice"]): i for i, row in enumerate(rows) if len(row["dice"]) == self.game.dice}
        self._by_roll: list[list[Ending]] = [[] for _ in self.roll_ids]
        for ending in self.endings:
            for roll in ending.rolls:
                self._by_roll[roll].append(ending)

    def card_id(self, card: Card) -> int:
        scored = YAHTZEE_SCORED * (card.yahtzee_scored and self.game.remembers_yahtzee)
        return sum(ONE_TURN + box_bit(box) for box in card.filled) + scored

    def legal_endings(self, card: Card, dice: Roll) -> dict[int, Ending]:
        """Return the boxes that the dice may go in, each with what it would score."""
        number = self.card_id(card)
        return {e.box_id: e for e in self._by_roll[self.roll_ids[dice]] if number & (e.needs | e.bars) == e.needs}


class Moment(NamedTuple):
    card: Card
    kept: Roll  # the dice held from the last roll
    dice: Roll  # empty while the others are still to be thrown
    rerolls: int  # left, saved ones included

    @property
    def hostile(self) -> bool:
        """Whether the next action is the adversary's."""
        return bool(self.card.game.adversary and self.rerolls)


class Decision(NamedTuple):
    before: Moment
    action: Action


class Match:
    """The rules of play, for dice that somebody else throws."""

    def __init__(self, rules: Rulebook, card: Card | None = None, rerolls: int | None = None) -> None:
        self.rules, self.game = rules, rules.game
        self.now = Moment(card or Card(rules.game), (), (), rules.game.rerolls if rerolls is None else rerolls)
        self.history: list[Decision] = []

    @property
    def over(self) -> bool:
        return len(self.now.card.filled) == len(self.game.boxes)

    @property
    def score(self) -> int:
        """The points so far. The upper bonus comes at the end of the game."""
        card = self.now.card
        return card.points + self.game.bonus * (self.over and card.upper_total >= self.game.threshold)

    @property
    def adversary_moves(self) -> bool:
        return self.now.hostile and not self.over

    def throw(self, dice: Sequence[int]) -> None:
        """Lay down the whole roll, the kept dice among it."""
        self._check_not_over()
        if len(dice) != self.game.dice:
            raise InputError(f"expected {self.game.dice} dice, got {len(dice)}.")
        if Counter(self.now.kept) - Counter(dice):
            raise InputError(f"the dice {_spell(dice)} do not hold the {_spell(self.now.kept)} that was kept.")
        self.now = self.now._replace(dice=tuple(sorted(dice)))

    def actions(self) -> list[Action]:
        """Return the legal actions in tie order. Keeping every die is legal too, but is not listed."""
        if not self.now.dice:
            return []
        boxes = [] if self.adversary_moves else sorted(self.rules.legal_endings(self.now.card, self.now.dice))
        sizes = range(self.game.dice - max(self.game.adversary, 1), -1, -1) if self.now.rerolls else ()
        return [*boxes, *(keep for size in sizes for keep in sorted(set(combinations(self.now.dice, size))))]

    def act(self, typed: str) -> None:
        self._check_not_over()
        if not self.now.dice:
            raise InputError("the dice have not been thrown.")
        action = parse_action(self.game, typed, self.now.dice)
        after = self._score(action) if isinstance(action, int) else self._keep(action)
        self.history.append(Decision(self.now, action))
        self.now = after

    def undo(self) -> None:
        """Take back the last action, and with it any that the adversary made since."""
        places = [i for i, past in enumerate(self.history) if not past.before.hostile]
        if not places:
            raise InputError("there is nothing to undo.")
        self.now = self.history[places[-1]].before
        del self.history[places[-1] :]

    def _keep(self, kept: Roll) -> Moment:
        now, game = self.now, self.game
        if not now.rerolls:
            raise InputError("no reroll is left, so a box must be scored.")
        if Counter(kept) - Counter(now.dice):
            raise InputError(f"{_spell(kept)} cannot be kept from the dice {_spell(now.dice)}.")
        if len(kept) > game.dice - game.adversary:
            raise InputError(f"the adversary must reroll at least {game.adversary} of the dice.")
        return Moment(now.card, kept, (), now.rerolls - 1)

    def _score(self, box: int) -> Moment:
        now, game = self.now, self.game
        legal, name = self.rules.legal_endings(now.card, now.dice), game.boxes[box].name
        if box in now.card.filled:
            raise InputError(f"{name} is already filled.")
        if self.adversary_moves:
            raise InputError("the adversary must reroll before a box is scored.")
        if box not in legal:
            rule = "the order is forced" if game.forced_order else "this is a joker"
            raise InputError(f"{rule}, so it must go in {' or '.join(game.boxes[b].name for b in legal)}, not {name}.")
        card = replace(
            now.card, filled={**now.card.filled, box: legal[box].points}, extra=now.card.extra + legal[box].extra
        )
        return Moment(card, (), (), game.rerolls + now.rerolls * game.save_rerolls)

    def _check_not_over(self) -> None:
        if self.over:
            raise InputError("the game is over: every box is filled.")


def seeded_throw(match: Match, seed: object) -> None:
    """Throw the dice that are due. They depend on the seed and the place in the game, so undo keeps them."""
    if not match.over and not match.now.dice:
        now = match.now
        source = random.Random(f"{seed}/{len(now.card.filled)}/{now.rerolls}")
        match.throw([*now.kept, *(1 + int(6 * source.random()) for _ in range(match.game.dice - len(now.kept)))])


class GameInProgress:
    """A game with seeded dice. Get one from `Book.new_game`."""

    def __init__(self, match: Match, seed: object) -> None:
        self._match, self._seed = match, seed
        seeded_throw(self._match, seed)

    @property
    def game(self) -> str:
        return self._match.game.name

    @property
    def position(self) -> Position:
        """The position now. At the end of the game it has no dice."""
        card, _, dice, rerolls = self._match.now
        return Position(tuple(card.open_boxes), card.upper_total, card.yahtzee_scored, dice, rerolls)

    @property
    def legal_actions(self) -> list[str]:
        """The actions that `advise` would list, in tie order."""
        return [action_text(self._match.game, action) for action in self._match.actions()]

    @property
    def card(self) -> dict[str, int]:
        """The boxes filled with their points, and `yahtzee_bonus` once there is any."""
        return self._match.now.card.entries()

    @property
    def score(self) -> int:
        """The points so far. The upper bonus comes at the end of the game."""
        return self._match.score

    @property
    def over(self) -> bool:
        return self._match.over

    def step(self, action: str | int) -> int:
        """Take an action, or a play, and throw the dice that follow. Return what it added to `score`."""
        before = self.score
        self._match.act(self._play_text(int(action)) if isinstance(action, Integral) else str(action))
        seeded_throw(self._match, self._seed)
        return self.score - before

    def _play_text(self, play: int) -> str:
        game, dice = self._match.game, self._match.now.dice
        if not -len(game.boxes) <= play < 2**game.dice:
            raise InputError(f"a play is from {-len(game.boxes)} to {2**game.dice - 1}, not {play}.")
        return action_text(game, -1 - play if play < 0 else tuple(f for i, f in enumerate(dice) if not play >> i & 1))


def _spell(dice: Sequence[int]) -> str:
    return " ".join(map(str, dice))
