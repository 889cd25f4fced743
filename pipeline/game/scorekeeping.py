"""A game's rules as a score sheet needs them: its boxes, and its outcomes with their conditions."""

from dataclasses import dataclass, replace

from ..rules.card_bits import ONE_TURN
from .rulebook import TIMINGS, Rulebook
from .spellings import column_spellings, spellings


@dataclass(frozen=True)
class SheetBox:
    name: str
    title: str  # as people read it
    upper: bool
    possible: list[int]  # the points that it can hold
    spellings: list[str]
    titles: dict[str, str] | None = None  # by language
    waits: bool | None = None  # true if it scores only once the Yahtzee box holds its points


@dataclass(frozen=True)
class SheetOutcome:
    """One way to end a turn.

    A card has bit 0 if its Yahtzee is scored and that matters, bit 1 + i if box i is filled, and bit 48 during a
    turn's first roll. The bits after those of the boxes mark the bonus rolls that are spent, and a card has bit 49
    while the dice are those of a bonus roll.
    """

    box: int
    points: int
    extra: int  # the extra Yahtzee bonus that comes with it
    upper: int  # what it adds to the upper total
    sets: int  # the bits that it adds to the card
    needs: int  # it is legal on a card that has all of these bits,
    bars: int  # and none of these
    rolls: list[int]  # those that can take it, by their places in `GameRules.rolls`
    timings: list[int] | None = None  # with columns, when it holds: 0 is the first roll, 1 the second, 2 any later one


@dataclass(frozen=True)
class SheetColumn:
    name: str
    title: str
    times: int
    order: str | None
    only: str | None
    possible: list[list[int]]  # for each box, the points that it can hold here
    titles: dict[str, str] | None = None
    spellings: list[str] | None = None
    runs: list[list[int]] | None = None  # its boxes, in lists of which each is filled in its own order


@dataclass(frozen=True)
class UpperBonus:
    threshold: int
    points: int


@dataclass(frozen=True)
class GameRules:
    """All that it takes to keep score in a game without knowing any of its rules."""

    game: str
    title: str
    dice: int
    rerolls: int
    most_kept: int
    adversary: bool
    save_rerolls: bool
    upper_bonuses: list[UpperBonus]  # ascending; a card earns the highest that it reaches
    yahtzee_box: int | None
    extra_bonus: int
    has_joker: bool
    boxes: list[SheetBox]
    rolls: list[str]  # each as its faces, ascending
    extra_yahtzees: list[int]  # the rolls that are one, once the Yahtzee box is filled
    outcomes: list[SheetOutcome]
    bonus_rolls: int | None = None  # for the whole game, if it has any
    columns: list[SheetColumn] | None = None  # `boxes` and `outcomes` are then those of one column
    spread: list[int] | None = None  # the boxes high and low, and then times if it has a multiplier
    spread_gain: str | None = None
    last_turn_rerolls: int | None = None
    forced_order: bool = False
    bonus_on_zero: bool = True  # whether an extra Yahtzee earns its bonus even where it scores 0
    titles: dict[str, str] | None = None


def game_rules(rules: Rulebook) -> GameRules:
    game = rules.game
    if not game.columns:
        return _of_one_column(rules)
    timely = [_of_one_column(rules.of_a_column(timing)) for timing in range(TIMINGS)]
    distinct = {repr(outcome): outcome for each in timely for outcome in each.outcomes}.values()
    outcomes = [
        replace(outcome, timings=[timing for timing, each in enumerate(timely) if outcome in each.outcomes])
        for outcome in distinct
    ]
    return replace(
        timely[0],
        boxes=[replace(box, possible=points) for box, points in zip(timely[0].boxes, rules.row_points, strict=True)],
        outcomes=outcomes,
        columns=[_sheet_column(rules, place) for place in range(len(game.columns))],
        spread=list(game.spread) or None,
        spread_gain=game.spread_gain if game.spread else None,
        last_turn_rerolls=game.last_turn_rerolls,
    )


def _sheet_column(rules: Rulebook, place: int) -> SheetColumn:
    column = rules.game.columns[place]
    return SheetColumn(
        name=column.name,
        title=column.label,
        times=column.times,
        order=column.order,
        only=column.only,
        possible=[rules.possible_points[box] for box in rules.game.boxes_of(place)],
        titles=dict(column.titles) or None,
        spellings=column_spellings(rules.game)[place],
        runs=[list(run) for run in rules.game.runs_of(column)],
    )


def _of_one_column(rules: Rulebook) -> GameRules:
    game = rules.game
    known = spellings(game)
    boxes = [
        SheetBox(
            name=box.name,
            title=box.label,
            upper=bool(box.face),
            possible=rules.possible_points[index],
            spellings=sorted(spelling for spelling, meant in known.items() if meant == [index]),
            titles=dict(box.titles) or None,
            waits=bool(box.after) or None,
        )
        for index, box in enumerate(game.boxes)
    ]
    outcomes = [
        SheetOutcome(each.box, each.points, each.extra, each.upper, each.step - ONE_TURN, each.needs, each.bars, rolls)
        for each, rolls in rules.scoring.outcomes.items()
    ]
    return GameRules(
        game=game.name,
        title=game.label,
        dice=game.dice,
        rerolls=game.rerolls,
        most_kept=game.most_kept,
        adversary=game.adversary > 0,
        save_rerolls=game.save_rerolls,
        upper_bonuses=[UpperBonus(*bonus) for bonus in game.upper_bonuses],
        yahtzee_box=game.yahtzee_box,
        extra_bonus=game.extra_bonus,
        has_joker=game.joker != "none",
        boxes=boxes,
        rolls=["".join(map(str, roll)) for roll in rules.rolls],
        extra_yahtzees=rules.scoring.special,
        outcomes=outcomes,
        bonus_rolls=game.bonus_rolls or None,
        forced_order=game.forced_order,
        bonus_on_zero=game.bonus_on_zero,
        titles=dict(game.titles) or None,
    )
