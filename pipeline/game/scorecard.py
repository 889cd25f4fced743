"""A game in progress as plain data, for the terminal and the page to draw."""

from dataclasses import dataclass

from ..results import not_in_json
from .card import ColumnSums
from .match import Match


@dataclass(frozen=True)
class CardRules:
    """The few rules that drawing a card takes."""

    dice: int
    rerolls: int
    threshold: int
    bonus: int
    extra_bonus: int
    save_rerolls: bool


@dataclass(frozen=True)
class CardLine:
    box: str
    upper: bool
    points: int | None  # None while it is open
    now: int | None  # what the dice would gain there, if they may go in it
    possible: list[int]  # the points that it can hold
    title: str | None = None  # if the rules give it one


@dataclass(frozen=True)
class Scorecard:
    """A card, and the turn that is being played on it."""

    game: str
    rules: CardRules
    boxes: list[CardLine]
    card: dict[str, int]  # as `card=` takes it
    upper_total: int | list[int]  # with columns, that of each
    extra: int  # the extra Yahtzee bonuses
    score: int  # with the upper bonus only once the game is over
    turn: int
    dice: list[int]  # empty while some are still to be thrown
    kept: list[int]
    rerolls: int
    adversary_moves: bool
    over: bool
    upper_bonus: int = not_in_json()  # earned so far
    next_threshold: int = not_in_json()
    bonus_rolls: int | None = None  # left as the turn began, in a game that has some
    spends_bonus_roll: bool | None = None  # in such a game, whether a keep would spend one now
    columns: list[ColumnSums] | None = None  # in a game that has some; `boxes` has each one's in turn
    announced: str | None = None


def scorecard(match: Match) -> Scorecard:
    game = match.game
    now = match.now
    card = now.card
    columns = card.sums() if game.columns else []
    gains = {box: outcome.gain for box, outcome in match.outcomes().items()}
    lines = [
        CardLine(
            box.name,
            bool(box.face),
            card.filled.get(index),
            gains.get(index),
            match.rules.possible_points[index],
            box.title or None,
        )
        for index, box in enumerate(game.boxes)
    ]
    return Scorecard(
        game=game.name,
        rules=CardRules(game.dice, game.rerolls, game.threshold, game.bonus, game.extra_bonus, game.save_rerolls),
        boxes=lines,
        card=card.entries(),
        upper_total=[column.upper_total for column in columns] or card.state.upper_total,
        extra=card.extra,
        score=match.score,
        turn=now.turn,
        dice=list(now.dice),
        kept=list(now.kept),
        rerolls=now.rerolls,
        adversary_moves=now.adversary_moves,
        over=match.over,
        upper_bonus=card.upper_bonus,
        next_threshold=game.next_threshold(card.state.upper_total),
        bonus_rolls=card.state.bonus_rolls,
        spends_bonus_roll=card.state.keep_spends_a_bonus_roll(now.rerolls) if game.bonus_rolls else None,
        columns=columns or None,
        announced=None if now.announced is None else game.boxes[now.announced].name,
    )
