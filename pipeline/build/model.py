"""A game after enumeration: what the later stages, and the bulk lookups, hand to the kernel."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from ..kernel.arrays import LANES, Dice, Ints, Menu, Outcomes, Scratch, Turn, Uppers, vectors
from ..rules.game import Game
from .lattice import Lattice, enumerate_lattice
from .outcomes import Scoring, score_rolls
from .states import distinct_steps, enumerate_turns
from .uppers import UpperSet, enumerate_uppers


@dataclass(frozen=True)
class Model:
    game: Game
    lattice: Lattice
    scoring: Scoring
    upper_sets: list[UpperSet]
    turns: list[Turn]  # from the first; the last entry is the finished cards

    @cached_property
    def dice(self) -> Dice:
        game, lattice = self.game, self.lattice
        first = lattice.first_choice(game.adversary)
        return Dice(
            lattice.larger,
            lattice.climb,
            lattice.roll_chance,
            first,
            game.rerolls,
            game.adversary > 0,
            game.save_rerolls,
        )

    @cached_property
    def outcomes(self) -> Outcomes:
        outcomes, special = self.scoring.outcomes, set(self.scoring.special)
        steps = distinct_steps(self.scoring)
        return Outcomes(
            needs=np.array([o.needs for o in outcomes]),
            bars=np.array([o.bars for o in outcomes]),
            box=np.array([o.box for o in outcomes]),
            gain=np.array([o.points + o.extra for o in outcomes]),
            upper=np.array([o.upper if self.game.boxes[o.box].face else -1 for o in outcomes]),
            step=np.array([steps.index(o.step) for o in outcomes]),
            zero=np.array([o.points == 0 and special.isdisjoint(rolls) for o, rolls in outcomes.items()]),
            start=np.cumsum([0, *map(len, outcomes.values())]),
            rolls=np.array(list(chain(*outcomes.values())), np.uint16),
            special=np.array(self.scoring.special, np.uint16),
        )

    @cached_property
    def uppers(self) -> Uppers:
        return self._index(self.upper_sets)

    @cached_property
    def ranks(self) -> Uppers:
        """The same as `uppers`, but with a slot for every total."""
        return self._index([upper._replace(lost=0) for upper in self.upper_sets])

    def _index(self, sets: list[UpperSet]) -> Uppers:
        threshold, most = self.game.threshold, max(o.upper for o in self.scoring.outcomes)
        total = np.empty((len(sets), threshold + 1 + LANES), np.int64)
        slot = np.full((len(sets), threshold + 1 + most), -1)
        for i, upper in enumerate(sets):
            total[i] = upper.solved[-1]
            total[i, : len(upper.solved)] = upper.solved
            slot[i, upper.totals] = upper.slots
            slot[i, threshold:] = slot[i, threshold]
        return Uppers(total, slot)

    @cached_property
    def menu(self) -> Menu:
        lattice, outcomes = self.lattice, self.outcomes
        edges = np.arange(len(lattice.rolls) + 1)
        by_roll = np.argsort(outcomes.rolls, kind="stable")
        outcome = np.repeat(np.arange(len(outcomes.box), dtype=np.uint16), np.diff(outcomes.start))
        allowed = lattice.keep >= self.dice.first_choice
        return Menu(
            outcome_start=np.searchsorted(outcomes.rolls[by_roll], edges),
            outcome=outcome[by_roll],
            keep_start=np.searchsorted(lattice.roll[allowed], edges),
            keep=lattice.keep[allowed].astype(np.uint16),
            mask=lattice.mask[allowed].astype(np.float64),
        )

    @cached_property
    def first_state(self) -> list[Ints]:
        """For each turn, the state_id of each card's first state, and then the one after its last."""
        counts = np.array([len(upper.totals) for upper in self.upper_sets])
        firsts, start = [], 0
        for turn in self.turns:
            firsts.append(np.cumsum(np.concatenate([[start], counts[turn.upper_set]])))
            start = firsts[-1][-1]
        return firsts

    def state_slots(self, played: int, first: int, last: int) -> Ints:
        """For each state of some cards, its slot counted through the whole turn."""
        turn, states = self.turns[played], self.first_state[played][first : last + 1]
        counts = np.diff(states)
        card = np.repeat(np.arange(first, last), counts)
        rank = np.arange(states[0], states[-1]) - np.repeat(states[:-1], counts)
        merged = counts - np.diff(turn.offset[first : last + 1])
        slots: Ints = turn.offset[card] + np.maximum(0, rank - merged[card - first])
        return slots

    def widget(self, played: int) -> tuple[Dice, Outcomes, Uppers, Turn, Turn]:
        """Return the arguments that every kernel starts with, for the turn after so many were played."""
        return self.dice, self.outcomes, self.uppers, self.turns[played], self.turns[played + 1]

    def scratch(self) -> Scratch:
        keeps, outcomes = len(self.lattice.keeps), len(self.scoring.outcomes)
        levels = self.game.rerolls + self.turns[-2].levels
        return Scratch(
            rows=vectors(keeps),
            gains=vectors(levels * outcomes),
            worth=vectors(levels * keeps),
            codes=vectors(levels * len(self.lattice.rolls)),
            legal=np.zeros(outcomes + 1, np.uint16),
            offered=np.zeros(outcomes + keeps, np.int64),
            worths=np.zeros(outcomes + keeps),
        )


def enumerate_model(game: Game, stage: Callable[[str], AbstractContextManager[object]] = nullcontext) -> Model:
    """Run the stages that come before solving, each inside `stage(name)`."""
    with stage("rolls"):
        lattice = enumerate_lattice(game.dice)
    with stage("scores"):
        scoring = score_rolls(game, lattice.rolls)
    with stage("states"):
        uppers = enumerate_uppers(game, scoring)
        return Model(game, lattice, scoring, uppers, enumerate_turns(game, scoring, uppers))
