"""A user's function of many positions, as a player."""

from functools import cached_property

import numpy as np

from ..errors import InputError, blaming
from ..game.actions import every_action
from ..game.encoding import SCORE_CODE
from ..game.notation import spell_action, spell_dice
from ..game.situation import Situation
from ..game.state import State
from ..in_memory.loaded import LoadedGame
from ..rules.card_bits import YAHTZEE_SCORED
from ..solver.kernel.arrays import Codes, Floats, Ints, Positions
from ..solver.kernel.observe import ILLEGAL
from .builtin import with_best_adversary
from .many_games import Chooser, ManyGames
from .observations import Observer
from .player import Solved, Strategy, as_players_see_it
from .users_own import Batch

POSITIONS_AT_ONCE = 16_384  # about; their arrays then stay in the processor's cache


class BatchPlayer(Strategy):
    def __init__(self, name: str, loaded: LoadedGame, batch: Batch) -> None:
        super().__init__(name, loaded)
        self._function = batch.function

    @cached_property
    def solved(self) -> Solved:
        return as_players_see_it(self.loaded.game, slot_for_every_state=True)

    @cached_property
    def _observer(self) -> Observer:
        return Observer(self.solved.model)

    def chooser(self, games: ManyGames, played: int, opponents: ManyGames | None) -> Chooser:
        def choose(rows: Ints) -> Ints:
            if self.loaded.game.adversary_moves(games.rerolls[rows[0]]):  # in such a game, all the rows keep step
                return games.best_keeps(rows)
            parts = np.array_split(rows, 1 + len(rows) // POSITIONS_AT_ONCE)
            return np.concatenate(
                [self._ask(games.observer, games.positions(part), games.scored[part]) for part in parts]
            )

        return choose

    def actions(self, played: int, first: int, last: int, visits: Floats) -> Codes:
        model = self.solved.model
        turn = model.turns[played]
        card = np.repeat(np.arange(first, last), np.diff(turn.offset[first : last + 1]))
        slot = np.arange(turn.offset[first], turn.offset[last]) - turn.offset[card]
        card_ids, totals = turn.cards[card], model.uppers.total[turn.upper_set[card], slot]

        actions, reached = with_best_adversary(self.solved, played, first, last), np.flatnonzero(visits)
        for states in np.array_split(reached, 1 + len(reached) * len(model.lattice.rolls) // POSITIONS_AT_ONCE):
            actions[states] = self._play_out(card_ids[states], totals[states], actions[states])
        return actions

    def _play_out(self, card_ids: Ints, totals: Ints, actions: Codes) -> Codes:
        """Fill in the rows of some states from the first roll down, asking only about the positions that come up."""
        model = self.solved.model
        rolls, first_rerolls = len(model.lattice.rolls), model.rerolls_on(card_ids)
        by_level = actions.reshape(len(actions), -1, rolls)
        is_kept = np.zeros((len(actions), len(model.lattice.keeps)), np.float32)

        for left in reversed(range(by_level.shape[1])):
            is_met = is_kept @ self._can_become > 0
            is_met[first_rerolls == left] = True
            state, roll = np.divmod(np.flatnonzero(is_met), rolls)
            if len(state) and not model.game.adversary_moves(left):
                positions = Positions(card_ids[state], totals[state], roll, np.full(len(roll), left))
                by_level[state, left, roll] = model.codes_of(roll, self._ask_twice(positions))
            if left:
                codes = by_level[state, left, roll]
                keeps = codes < SCORE_CODE
                is_kept[:] = 0
                is_kept[state[keeps], model.menu.by_mask[roll[keeps], codes[keeps]]] = 1
        return actions

    @cached_property
    def _can_become(self) -> Floats:
        """[keep, roll]: 1 if the keep lies within the roll."""
        return (self.solved.model.menu.by_keep.T > 0).astype(np.float32, order="C")

    def _ask_twice(self, positions: Positions) -> Ints:
        """An exact score holds only if a position has one answer, whatever its row and whenever it is asked."""
        actions = self._ask(self._observer, positions, positions.card_id & YAHTZEE_SCORED)
        reordered = Positions(*(np.roll(column, 1) for column in positions))
        again = np.roll(self._answers(self._observer, reordered, reordered.card_id & YAHTZEE_SCORED), -1)
        if len(differing := np.flatnonzero(actions != again)):
            row = int(differing[0])
            raise InputError(
                f"{self.name} chose {actions[row]} and then {again[row]} in {self._describe(positions, row)}. "
                "Such a player has no exact score; sample it with --games, or games= in Python."
            )
        return actions

    def _ask(self, observer: Observer, positions: Positions, scored: Ints) -> Ints:
        """Return the function's action in each position, once they are known to be legal."""
        actions = self._answers(observer, positions, scored)
        if len(illegal := np.flatnonzero(observer.outcomes(positions, actions) == ILLEGAL)):
            row = int(illegal[0])
            position = self._describe(positions._replace(card_id=positions.card_id | scored), row)
            raise self._illegal(int(actions[row]), position)
        return actions

    def _answers(self, observer: Observer, positions: Positions, scored: Ints) -> Ints:
        answer = self._function(*observer.observe(positions, scored))
        with blaming(self.name):
            return observer.read_actions(answer, len(scored))

    def _describe(self, positions: Positions, row: int) -> str:
        card_id, total, roll, rerolls = (int(column[row]) for column in positions)
        dice = spell_dice(self.loaded.model.lattice.rolls[roll])
        state = State.of_card_id(self.loaded.game, card_id, total)
        return Situation(state).describe(f"dice {dice}", f"rerolls {rerolls}")

    def _illegal(self, action: int, position: str) -> InputError:
        game, known = self.loaded.game, every_action(self.loaded.game)
        if not 0 <= action < len(known):
            return InputError(f"{self.name} chose {action}, but actions go from 0 to {len(known) - 1}; in {position}.")
        return InputError(
            f"{self.name} chose {action} ({spell_action(game, known[action])}), which is illegal in {position}."
        )
