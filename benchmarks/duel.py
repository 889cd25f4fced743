"""The game for two: building it, looking it up, and what other policies give away against it."""

import statistics
from functools import cache

import numpy as np
import pyarrow.parquet as pq

import rollbook
from rollbook.game.opponents import KnownOpponent
from rollbook.game.state import State
from rollbook.lookup.worth import Arrival, estimated_chances
from rollbook.solver.duel import ILLEGAL, layers_of
from rollbook.solver.endgame import small_endgame

from .builds import build
from .harness import ROLLBOOK, SCRATCH, agree, built, disk, in_turn, process, row, timed
from .turns import MEAN_SETTLES_TIES, Turns

GAME, GAMES, MOST_NEED = "generala", 600, 400
FIRST_PLAYER = 0.4947  # by a separate solver


def duels() -> None:
    cost, data = build(GAME, "--duel"), SCRATCH / GAME
    size = f"{cost.memory / 1e9:.1f} GB, {disk(data, 'duels-*') / 1e6:.0f} MB on disk"
    row(f"`build --duel` {GAME}", f"{cost.wall:.0f} s, {size}")
    process(ROLLBOOK, "build", "--game", GAME, "--max-target", MOST_NEED, "--data", data)
    with rollbook.open(data) as book:
        agree("the first player's chance", abs(book.value(GAME, against="none") - FIRST_PLAYER), tolerance=5e-5)
        middle = {"card": "ones=2,twos=6,threes=9,fours=8", "against": "ones=3,fours=12,fives=15,sixes=12,twos=4"}
        (stored,) = in_turn(20, lambda: timed(lambda: book.advise("11666", 2, GAME, **middle)))
        row("`book.advise` against an opponent, from the duel's tables", f"{stored.wall * 1e3:.0f} ms")
        several = middle | {"against": [middle["against"]] * 2}
        (estimated,) = in_turn(20, lambda: timed(lambda: book.advise("11666", 2, GAME, **several)))
        row("The same against two, by the estimate", f"{estimated.wall * 1e3:.0f} ms")
        _against_perfection(_Referee(book))
    _endgame()


def _endgame() -> None:
    """Three costly boxes of Yahtzee: wide totals, with a bonus at stake and extra Yahtzees."""
    state = {"open_boxes": "fours fives sixes", "upper_total": 24, "yahtzee_scored": True}
    leads = iter(range(100))  # a new one each time, so that nothing is remembered
    with rollbook.open(built("--game", "yahtzee")) as book:
        (cost,) = in_turn(
            5,
            lambda: timed(lambda: book.advise("11666", against=rollbook.Opponent(**state, lead=next(leads)), **state)),
        )
    row("An endgame of yahtzee with the fours, fives and sixes open for both", f"{cost.wall:.2f} s")


def _against_perfection(referee: "_Referee") -> None:
    for policy in ("the mean", "the estimate alone", "the estimate with its endgames"):
        random, errors = np.random.default_rng(1), []
        losses = [100 * referee.play(policy, number % 2, random, errors) for number in range(GAMES)]
        shown = f"; chance off by {100 * np.mean(errors):.2f}, at most {100 * max(errors):.1f}" if errors else ""
        spread = statistics.stdev(losses) / GAMES**0.5
        row(f"Given away in a game by {policy}, points", f"{statistics.mean(losses):.3f} ± {spread:.4f}{shown}")


class _Referee:
    """Plays a policy against perfect play. A slot is its place in its turn; the game has one to a card."""

    def __init__(self, book: rollbook.Book) -> None:
        self.solver = solver = book._opened.loaded(GAME)
        self.model = model = solver.model
        self.layers = layers_of(model, [np.arange(turn.size) for turn in model.turns])
        self.gain, self.endings = model.outcomes.gain, Turns(model).endings

        self.stored = {}
        for path in (book.data_dir / "tables" / GAME).glob("duels-*"):
            tile = pq.read_table(path).combine_chunks()
            lists = tile["chances"].chunk(0)
            chances = np.split(lists.values.to_numpy(), lists.offsets.to_numpy()[1:-1])
            pairs = zip(tile["mover_key"].to_pylist(), tile["waiter_key"].to_pylist(), strict=True)
            self.stored.update(zip(pairs, zip(tile["certain"].to_pylist(), chances, strict=True), strict=True))
        targets = book.sql(
            "select card_id, certain[1] as sure, chances from internal.targets where of_game = ?", [GAME]
        )
        self.distributions = {
            each["card_id"]: -np.diff([1.0] * (each["sure"] + 1) + each["chances"], append=0)
            for each in targets.to_pylist()
        }
        self.margins = cache(self.margins)
        for mine, theirs, lead in [((0, 0), (1, 3), -9), ((5, 17), (5, 100), 12)]:
            opponent = KnownOpponent(self.state(*theirs), lead)
            (in_sql,) = estimated_chances(solver.tables, [Arrival(self.state(*mine))], [opponent])
            agree("the estimate", abs(in_sql - self.estimate(mine, theirs, lead)), tolerance=1e-6)

    def play(self, policy: str, seat: int, random: np.random.Generator, errors: list[float]) -> float:
        """Return what the policy gives away in one game, and add the errors of the chances that it shows."""
        mine, theirs, lead, given_away = (0, 0), (0, 0), 0, 0.0
        for half_turn in range(2 * len(self.model.game.boxes)):
            played, slot = mine
            moves = self.layers[played].moves[slot]
            legal = np.flatnonzero(moves != ILLEGAL)
            ends = [((played + 1, moves[outcome]), theirs, lead + self.gain[outcome]) for outcome in legal]
            exact = np.array([self.exact(*end) for end in ends])
            mean = MEAN_SETTLES_TIES * (self.gain[legal] + self.solver.values(played + 1)[moves[legal]])
            endings = perfect = self.endings(legal, exact + mean)
            if half_turn % 2 == seat and policy == "the mean":
                endings = self.endings(legal, mean)
            elif half_turn % 2 == seat and not (policy.endswith("endgames") and self.is_endgame(mine, theirs, lead)):
                endings = self.endings(legal, np.array([self.estimate(*end) for end in ends]) + mean)
                errors.append(abs(self.estimate(mine, theirs, lead) - perfect @ exact))
            given_away += (perfect - endings) @ exact
            theirs, mine, lead = ends[random.choice(len(ends), p=endings)]
            lead = -lead
        return given_away

    def exact(self, waiter, mover, lead) -> float:
        certain, chances = self.stored[self.layers[mover[0]].keys[mover[1]], self.layers[waiter[0]].keys[waiter[1]]]
        place = -lead - certain - 1
        return 1.0 if place < 0 else float(chances[place]) if place < len(chances) else 0.0

    def estimate(self, mine, theirs, lead) -> float:
        margins, chances = self.margins(*(self.layers[played].card_ids[slot] for played, slot in (mine, theirs)))
        return chances @ (np.sign(margins + lead) + 1) / 2

    def margins(self, my_card, their_card):
        mine, theirs = self.distributions[my_card], self.distributions[their_card]
        return np.arange(1 - len(theirs), len(mine)), np.convolve(mine, theirs[::-1])

    def is_endgame(self, mine, theirs, lead) -> bool:
        return small_endgame(self.model, self.state(*mine), self.state(*theirs), int(lead)) is not None

    def state(self, played, slot) -> State:
        game, card_id = self.model.game, self.layers[played].card_ids[slot]
        return State(game, frozenset(box for box in range(len(game.boxes)) if card_id & (2 << box)))
