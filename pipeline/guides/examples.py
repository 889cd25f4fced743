"""An example for each line of a guide: the commonest position in which the line is followed and is the best play."""

from typing import NamedTuple

import numpy as np

from ..game.encoding import TIE
from ..game.state import State
from ..in_memory.loaded import LoadedGame
from ..solver.kernel.arrays import Floats, Ints, Positions
from .guide import Guide
from .judge import Judge
from .scored import GuideExample

CARDS_AT_ONCE = 1_000
TRIED = 200  # of a line's commonest positions among so many cards


class _Followed(NamedTuple):
    """Some positions in which a line is followed."""

    chance: Floats
    card_id: Ints
    total: Ints
    roll: Ints
    rerolls: Ints
    action: Ints


class Example(NamedTuple):
    dice: list[int]
    action: str
    position: GuideExample


def examples_of(loaded: LoadedGame, judge: Judge, guide: Guide) -> dict[int, Example]:
    """Return them by the lines' places. A line that is never followed has none."""
    examples = {}
    for place, parts in enumerate(_commonest(judge, guide)):
        followed = _Followed(*map(np.concatenate, zip(*parts, strict=True)))
        if len(followed.chance):
            examples[place] = _best_of(loaded, followed)
    return examples


def _commonest(judge: Judge, guide: Guide) -> list[list[_Followed]]:
    """Return each line's commonest positions. A card is taken with the upper total that it has most often."""
    model, visits = judge.model, judge.visits(guide, judge.values(guide), rare=0)[1]
    by_line: list[list[_Followed]] = [[] for _ in guide.lines]
    for played, turn in enumerate(model.turns[:-1]):
        by_card = np.split(visits[played], turn.offset[1:-1])
        card_chances = np.array([slots.sum() for slots in by_card])
        totals = model.uppers.total[turn.upper_set, [slots.argmax() for slots in by_card]]
        for first in range(0, len(turn.cards), CARDS_AT_ONCE):
            actions, lines, chances = judge.turns(guide, played, first, min(first + CARDS_AT_ONCE, len(turn.cards)))
            chances *= card_chances[first : first + len(chances), None, None]
            for place, parts in enumerate(by_line):
                own = np.flatnonzero((lines == place) & (chances > 0))
                own = own[np.argsort(-chances.flat[own], kind="stable")[:TRIED]]
                card, rerolls, roll = np.unravel_index(own, chances.shape)
                cards = turn.cards[first + card], totals[first + card]
                parts.append(_Followed(chances.flat[own], *cards, roll, rerolls, actions.flat[own]))
    return by_line


def _best_of(loaded: LoadedGame, followed: _Followed) -> Example:
    """Where the line is never the best play, take the position in which it comes nearest."""
    positions = Positions(followed.card_id, followed.total, followed.roll, followed.rerolls)
    verdicts = loaded.judge(positions, followed.action)
    losses = np.abs(verdicts.value - verdicts.played)
    row = int(np.argmax(followed.chance * (losses <= losses.min() + TIE)))
    card_id, total, roll, rerolls = (int(column[row]) for column in positions)
    state = State.of_card_id(loaded.game, card_id, total)
    position = GuideExample(
        state.open_boxes, total, state.yahtzee_scored, state.bonus_rolls, rerolls, is_best=bool(losses[row] <= TIE)
    )
    return Example(list(loaded.model.lattice.rolls[roll]), loaded.action_names[followed.action[row]], position)
