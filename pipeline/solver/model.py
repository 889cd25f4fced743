"""A game after enumeration, as the arrays that the kernels take."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..game.encoding import SCORE_CODE
from ..game.rulebook import Rulebook
from ..game.state import State
from ..rules.card_bits import BONUS_ROLL, FIRST_ROLL
from ..rules.game import Game
from ..rules.outcomes import Outcome, Scoring
from .kernel.arrays import (
    LANES,
    ON_BONUS_ROLL,
    ON_FIRST_ROLL,
    ON_REROLL,
    Codes,
    Dice,
    Ints,
    Menu,
    Outcomes,
    Scratch,
    Turn,
    Uppers,
    Widgets,
)
from .lattice import Lattice, enumerate_lattice
from .states import UpperSet, distinct_steps, enumerate_turns, enumerate_uppers


class Place(NamedTuple):
    """Where a state lies among the arrays."""

    played: int
    card: int  # in its turn's cards
    slot: int  # in that card's slots
    rank: int  # in that card's states


@dataclass(frozen=True)
class Model:
    """A turn is known by `played`, the number of turns before it."""

    game: Game
    lattice: Lattice
    scoring: Scoring
    upper_sets: list[UpperSet]
    turns: list[Turn]  # from the first; the last entry is the finished cards

    @cached_property
    def dice(self) -> Dice:
        first_choice = self.lattice.first_keep_of(self.game.most_kept)
        return Dice(
            how_many=self.game.dice,
            larger=self.lattice.larger,
            chance=self.lattice.roll_chance,
            first_choice=first_choice,
            keeps_from=len(self.game.boxes) - first_choice,
            rerolls=self.game.rerolls,
            adversary=self.game.adversary > 0,
            saving=self.game.save_rerolls,
            first_roll_bonus=any(_when(outcome) == ON_FIRST_ROLL for outcome in self.scoring.outcomes),
        )

    @cached_property
    def outcomes(self) -> Outcomes:
        outcomes = self.scoring.outcomes
        steps = distinct_steps(self.scoring)
        return Outcomes(
            needs=np.array([outcome.condition.on_the_card.needs for outcome in outcomes]),
            bars=np.array([outcome.condition.on_the_card.bars for outcome in outcomes]),
            when=np.array([_when(outcome) for outcome in outcomes]),
            box=np.array([outcome.box for outcome in outcomes]),
            gain=np.array([outcome.gain for outcome in outcomes]),
            upper=np.array([outcome.upper if self.game.boxes[outcome.box].face else -1 for outcome in outcomes]),
            step=np.array([steps.index(outcome.step) for outcome in outcomes], np.uint16),
            zero=np.array([self._is_ordinary_zero(outcome, rolls) for outcome, rolls in outcomes.items()]),
            start=np.cumsum([0, *map(len, outcomes.values())]),
            rolls=np.array(list(chain(*outcomes.values())), np.uint16),
            special=np.array(self.scoring.special, np.uint16),
            last_bonus_roll=max(self.game.bonus_roll_marks, default=0),
        )

    def _is_ordinary_zero(self, outcome: Outcome, rolls: list[int]) -> bool:
        minds_the_first_roll = (outcome.needs | outcome.bars) & FIRST_ROLL
        return outcome.points == 0 and not minds_the_first_roll and set(self.scoring.special).isdisjoint(rolls)

    @cached_property
    def uppers(self) -> Uppers:
        return self._index_totals(self.upper_sets)

    @cached_property
    def ranks(self) -> Uppers:
        """The same as `uppers`, but with a slot for every total."""
        return self._index_totals([upper._replace(merged=0) for upper in self.upper_sets])

    def _index_totals(self, upper_sets: list[UpperSet]) -> Uppers:
        cap = self.game.cap
        largest_step = max(outcome.upper for outcome in self.scoring.outcomes)
        total = np.empty((len(upper_sets), cap + 1 + LANES), np.int64)
        slot = np.full((len(upper_sets), cap + 1 + largest_step), -1)
        for number, upper in enumerate(upper_sets):
            total[number] = upper.solved[-1]
            total[number, : len(upper.solved)] = upper.solved
            slot[number, upper.totals] = upper.slots
            slot[number, cap:] = slot[number, cap]
        return Uppers(total, slot)

    @cached_property
    def menu(self) -> Menu:
        lattice, outcomes = self.lattice, self.outcomes
        roll_edges = np.arange(len(lattice.rolls) + 1)
        # `outcomes.rolls` pairs outcomes with rolls, outcome by outcome. The menu has the same pairs roll by roll.
        outcome_of_pair = np.repeat(np.arange(len(outcomes.box), dtype=np.uint16), np.diff(outcomes.start))
        by_roll = np.argsort(outcomes.rolls, kind="stable")
        may_be_chosen = lattice.keep >= self.dice.first_choice
        by_mask = np.zeros((len(lattice.rolls), 1 << self.game.dice), np.uint16)
        by_mask[lattice.roll, lattice.mask] = lattice.keep
        by_keep = np.zeros((len(lattice.rolls), len(lattice.keeps)), np.uint8)
        by_keep[lattice.roll, lattice.keep] = np.where(may_be_chosen, lattice.mask, 0)
        return Menu(
            outcome_start=np.searchsorted(outcomes.rolls[by_roll], roll_edges),
            outcome=outcome_of_pair[by_roll],
            keep_start=np.searchsorted(lattice.roll[may_be_chosen], roll_edges),
            keep=lattice.keep[may_be_chosen].astype(np.uint16),
            mask=lattice.mask[may_be_chosen].astype(np.float64),
            by_mask=by_mask,
            by_keep=by_keep,
        )

    @cached_property
    def first_state(self) -> list[Ints]:
        """For each turn, the state_id of each card's first state, and then the one after the turn's last."""
        state_counts = np.array([len(upper.totals) for upper in self.upper_sets])
        firsts, start = [], 0
        for turn in self.turns:
            firsts.append(np.cumsum(np.concatenate([[start], state_counts[turn.upper_set]])))
            start = firsts[-1][-1]
        return firsts

    @property
    def state_count(self) -> int:
        return int(self.first_state[-1][-1])

    @property
    def unfinished_state_count(self) -> int:
        return int(self.first_state[-1][0])

    def state_slots(self, played: int, first: int, last: int) -> Ints:
        """For each state of some cards, its slot counted through the whole turn."""
        turn, starts = self.turns[played], self.first_state[played][first : last + 1]
        state_counts = np.diff(starts)
        card = np.repeat(np.arange(first, last), state_counts)
        rank = np.arange(starts[0], starts[-1]) - np.repeat(starts[:-1], state_counts)
        merged = np.array([upper.merged for upper in self.upper_sets])[turn.upper_set[card]]
        slots: Ints = turn.offset[card] + np.maximum(0, rank - merged)
        return slots

    def place_of(self, state: State) -> Place:
        played, total = len(state.filled), self.game.capped(state.upper_total)
        turn = self.turns[played]
        card = int(turn.cards.searchsorted(state.card_id))
        upper_set = turn.upper_set[card]
        return Place(played, card, int(self.uppers.slot[upper_set, total]), int(self.ranks.slot[upper_set, total]))

    def places_of(self, played: int, card_ids: Ints, totals: Ints) -> tuple[Ints, Ints]:
        """Return for some states of one turn their places in its cards, and in those cards' slots."""
        card = np.searchsorted(self.turns[played].cards, card_ids)
        return card, self.slots_of(played, card, totals)

    def slots_of(self, played: int, card: Ints, totals: Ints) -> Ints:
        """Return the slots alone, for states whose places in the turn's cards are known."""
        return self.uppers.slot[self.turns[played].upper_set[card], totals]

    def no_codes(self, rows: int) -> Codes:
        """Return room for so many rows of stored codes."""
        return np.zeros((rows, (self.game.most_rerolls + 1) * len(self.lattice.rolls)), np.uint8)

    def keeps_of(self, actions: Ints) -> Ints:
        """Return the keep of each action. That of a box is the keep of no dice, which the next turn starts from."""
        return np.where(actions < len(self.game.boxes), self.lattice.keep_none, actions - self.dice.keeps_from)

    def codes_of(self, rolls: Ints, actions: Ints) -> Ints:
        """Return the byte that stores each action, which depends on its roll."""
        masks = self.menu.by_keep[rolls, self.keeps_of(actions)]
        return np.where(actions < len(self.game.boxes), SCORE_CODE + actions, masks)

    def actions_of(self, rolls: Ints, codes: Ints) -> Ints:
        """Undo `codes_of`."""
        keeps = self.menu.by_mask[rolls, np.where(codes < SCORE_CODE, codes, 0)].astype(np.int64)
        return np.where(codes < SCORE_CODE, keeps + self.dice.keeps_from, codes - SCORE_CODE)

    def rerolls_on(self, card_ids: Ints) -> Ints:
        """Return the rerolls of a turn on each of some cards, as `State.rerolls` does."""
        last_mark = self.outcomes.last_bonus_roll
        return np.where(card_ids & last_mark, self.game.rerolls, self.game.most_rerolls)

    def widgets(self, played: int) -> Widgets:
        return Widgets(self.dice, self.outcomes, self.uppers, self.turns[played], self.turns[played + 1])

    def scratch(self) -> Scratch:
        """Return new working memory for one thread."""
        from .scratch import new_scratch  # numba takes 0.5 s to load, and counting a game's states does not need it

        return new_scratch(self.dice, self.outcomes, np.float64, self.game.most_saved(len(self.game.boxes) - 1))


def _when(outcome: Outcome) -> int:
    if outcome.needs & FIRST_ROLL:
        return ON_FIRST_ROLL
    if outcome.needs & BONUS_ROLL:
        return ON_BONUS_ROLL
    return ON_REROLL if outcome.bars & FIRST_ROLL else ON_FIRST_ROLL | ON_REROLL


def enumerate_model(rules: Rulebook, slot_for_every_state: bool = False) -> Model:
    game, upper_sets = rules.game, enumerate_uppers(rules)
    if slot_for_every_state:
        upper_sets = [upper._replace(merged=0) for upper in upper_sets]
    turns = enumerate_turns(game, rules.scoring, upper_sets)
    return Model(game, enumerate_lattice(game.dice), rules.scoring, upper_sets, turns)
