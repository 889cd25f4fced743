"""Every way to end a turn, with the cards on which it is legal.

This is the only place that knows what jokers, extra bonuses, first-roll bonuses, bonus rolls, `after` and forced
order mean. The kernel, the SQL and a game in progress all just test an outcome's condition against the card.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .card_bits import ALWAYS, BONUS_ROLL, FIRST_ROLL, ONE_TURN, YAHTZEE_SCORED, Condition, box_bit, box_bits
from .game import Game
from .scoring import Roll, fits, joker_points, main_face, points


class Outcome(NamedTuple):
    """Filling one box with given points. It is legal on a card that has all of `needs` and none of `bars`."""

    box: int
    points: int
    extra: int  # the extra Yahtzee bonus that comes with it
    upper: int  # what it adds to the upper total
    step: int  # what it adds to the card's number
    needs: int
    bars: int

    @property
    def gain(self) -> int:
        return self.points + self.extra

    @property
    def spends_a_bonus_roll(self) -> bool:
        return self.needs & BONUS_ROLL != 0

    @property
    def condition(self) -> Condition:
        return Condition(self.needs, self.bars)


class Scoring(NamedTuple):
    """What every roll of a game can score. A roll is known by its place in the list that was scored."""

    scores: list[list[int]]  # [roll][box], without a joker
    outcomes: dict[Outcome, list[int]]  # in card order, each with the rolls that can take it
    special: list[int]  # the rolls that follow the rules for an extra Yahtzee


class _Case(NamedTuple):
    """What one roll scores in one box, on the cards that meet a condition."""

    points: int
    fits: bool
    condition: Condition = ALWAYS
    extra: int = 0

    def only(self, condition: Condition, points: int | None = None) -> "_Case":
        """Return the same on fewer cards, perhaps with other points."""
        return _Case(self.points if points is None else points, self.fits, self.condition.both(condition), self.extra)


def score_rolls(game: Game, rolls: list[Roll]) -> Scoring:
    scores = [[points(box, roll) for box in game.boxes] for roll in rolls]
    special = [roll_id for roll_id, roll in enumerate(rolls) if _can_be_extra_yahtzee(game, roll)]

    outcomes: dict[Outcome, list[int]] = {}
    for box in range(len(game.boxes)):
        highest = _Case(max(row[box] for row in scores), fits=any(fits(game.boxes[box], roll) for roll in rolls))
        rolls_by_case = defaultdict(list)
        for roll_id, roll in enumerate(rolls):
            score = scores[roll_id][box]
            plain = _Case(score, fits=score > 0 or (game.boxes[box].points == 0 and fits(game.boxes[box], roll)))
            for case in _yahtzee_cases(game, roll, box, plain, highest) if roll_id in special else [plain]:
                rolls_by_case[case].append(roll_id)
        for case, roll_ids in rolls_by_case.items():
            for outcome in _outcomes(game, box, case):
                outcomes[outcome] = sorted(outcomes.get(outcome, []) + roll_ids)
    return Scoring(scores, dict(sorted(outcomes.items())), special)


def _outcomes(game: Game, box: int, case: _Case) -> list[Outcome]:
    """Split a case by which roll of the turn this is, and by whether the box is still waiting for another."""
    cases = [each for served in _with_first_roll(game, box, case) for each in _with_after(game, box, served)]
    outcomes = [outcome for each in cases for outcome in _with_bonus_rolls(game, _outcome(game, box, each))]
    return [outcome for outcome in outcomes if outcome.condition.possible]


def _with_bonus_rolls(game: Game, outcome: Outcome) -> list[Outcome]:
    """An outcome that is taken from a bonus roll scores the same, and sets the first mark that the card lacks."""
    if not game.bonus_rolls or outcome.needs & FIRST_ROLL:
        return [outcome]
    outcomes = [outcome._replace(bars=outcome.bars | BONUS_ROLL)]
    earlier_marks = 0
    for mark in game.bonus_roll_marks:
        spending = outcome.condition.on_the_card.both(Condition(needs=BONUS_ROLL | earlier_marks, bars=mark))
        outcomes.append(outcome._replace(step=outcome.step + mark, needs=spending.needs, bars=spending.bars))
        earlier_marks |= mark
    return outcomes


def _with_first_roll(game: Game, box: int, case: _Case) -> list[_Case]:
    bonus = game.boxes[box].first_roll if case.fits else 0
    if bonus == 0 or game.most_rerolls == 0:  # with no rerolls, every roll is the first
        return [case._replace(points=case.points + bonus)]
    return [case.only(Condition(needs=FIRST_ROLL), points=case.points + bonus), case.only(Condition(bars=FIRST_ROLL))]


def _with_after(game: Game, box: int, case: _Case) -> list[_Case]:
    if not (game.boxes[box].after and case.points):
        return [case]
    return [case.only(Condition(needs=YAHTZEE_SCORED)), case.only(Condition(bars=YAHTZEE_SCORED), points=0)]


def _outcome(game: Game, box: int, case: _Case) -> Outcome:
    must_come_first = range(box) if game.forced_order else []
    may_be_filled = Condition(needs=box_bits(must_come_first), bars=box_bit(box))
    step = ONE_TURN + box_bit(box)
    if box == game.yahtzee_box and case.points > 0 and game.remembers_yahtzee:
        step += YAHTZEE_SCORED
    upper = case.points if game.boxes[box].face else 0
    return Outcome(
        box, case.points, game.extra_with(case.points, case.extra), upper, step, *case.condition.both(may_be_filled)
    )


def _can_be_extra_yahtzee(game: Game, roll: Roll) -> bool:
    if game.yahtzee_box is None or (game.extra_bonus == 0 and game.joker == "none"):
        return False
    return fits(game.boxes[game.yahtzee_box], roll)


def _yahtzee_cases(game: Game, roll: Roll, box: int, plain: _Case, highest: _Case) -> Iterator[_Case]:
    """Yield what a Yahtzee scores in a box while the Yahtzee box is open, holds 0, and holds its points."""
    assert game.yahtzee_box is not None
    yahtzee = box_bit(game.yahtzee_box)
    yield plain.only(Condition(bars=yahtzee))

    holds_zero = Condition(needs=yahtzee, bars=YAHTZEE_SCORED)
    holds_points = Condition(needs=yahtzee | YAHTZEE_SCORED)
    jokers = _joker_cases(game, roll, box, plain)
    for case in [plain] if game.joker_needs_points else jokers:
        yield case.only(holds_zero)
    if game.remembers_yahtzee:
        allowed = holds_points.both(_where_it_fits(game, roll, plain))
        for case in [highest] if game.joker == "highest" else jokers:
            yield case.only(allowed)._replace(extra=game.extra_bonus)


def _where_it_fits(game: Game, roll: Roll, plain: _Case) -> Condition:
    """The fitting joker may take a 0 only once every box in which it would score is filled."""
    if game.joker != "fitting" or game.forced_order or plain.points > 0:
        return ALWAYS
    return Condition(needs=box_bits(index for index, box in enumerate(game.boxes) if points(box, roll) > 0))


def _joker_cases(game: Game, roll: Roll, box: int, plain: _Case) -> list[_Case]:
    """Return what a Yahtzee scores in a box once the Yahtzee box is filled."""
    is_upper = game.boxes[box].face > 0
    wild = plain if is_upper else _Case(joker_points(game.boxes[box], roll), fits=True)
    own_box = box_bits(i for i, other in enumerate(game.boxes) if other.face == main_face(roll))  # 0 if it has none
    if game.joker in ("none", "highest", "fitting") or own_box == box_bit(box):
        return [plain]
    if game.joker == "forced" and not game.forced_order:
        # Its own upper box comes first, then the lower boxes, and the other upper boxes last.
        lower_boxes = box_bits(i for i, other in enumerate(game.boxes) if not other.face)
        return [wild.only(Condition(needs=own_box | lower_boxes if is_upper else own_box))]
    if own_box and game.joker != "any":
        return [wild.only(Condition(needs=own_box)), plain.only(Condition(bars=own_box))]
    return [wild]
