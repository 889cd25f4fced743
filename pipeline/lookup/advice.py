"""What a state is worth, and what each option of a position is."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from ..game.actions import Option
from ..game.arguments import Numbers
from ..game.notation import read_roll
from ..game.situation import Settled, Situation
from ..game.state import check_unfinished, read_saved
from ..results import Listing, not_in_json
from ..store.parts import TARGETS
from .tables import GameTables

_VALUE = "select state_value(:game, :open_boxes, :upper_total, :yahtzee_scored, :saved, :need) as value"
_FOR_THE_MEAN = "from internal.advise_trusted(:game, :card_id, :total, :dice, :rerolls)"
_FOR_A_NEED = "from advise(:game, :dice, :rerolls, :open_boxes, :upper_total, :yahtzee_scored, :need)"
_EXPLAIN = "from internal.explain_options(:game, :dice, :rerolls, :open_boxes, :upper_total, :yahtzee_scored, :need)"

_CHANCE_IF_SETTLED = {"reached": 1.0, "out_of_reach": 0.0}


@dataclass(frozen=True)
class Ending:
    """A box that the turn may end in after an option, if the rest of the turn is played best."""

    box: str
    chance: float
    points: float  # the mean, with any extra bonus
    value_left: float  # the mean value of the card that is then left
    success: float | None = None  # with a need, the mean chance of meeting it once the turn has ended there


@dataclass(frozen=True)
class AdvisedOption(Option):
    final: float | None = None  # the expected final score, when the card is known and there is no need
    explain: list[Ending] | None = None  # likeliest first


@dataclass(frozen=True, kw_only=True)
class Advice(Listing[AdvisedOption]):
    """A position with its options, best first."""

    game: str
    dice: list[int]  # in the order given
    rerolls: int
    final: float | None = None
    need: int | None = None
    settled: Settled | None = None  # "reached" or "out_of_reach", if no play can change that; options then rank by mean
    method: str | None = None  # against opponents: "exact" or "estimate"
    best_for_mean: str | None = None  # with a need or opponents, the action that would be best without
    options: list[AdvisedOption]
    description: str = not_in_json()  # how the state was understood
    adversary_moves: bool = not_in_json()

    def _items(self) -> list[AdvisedOption]:
        return self.options


@dataclass(frozen=True, kw_only=True)
class Valuation:
    """What a state is worth at the start of a turn."""

    game: str
    value: float
    final: float | None = None
    need: int | None = None
    settled: Settled | None = None  # "reached" or "out_of_reach", if no play can change that
    method: str | None = None  # against opponents: "exact" or "estimate"
    description: str = not_in_json()
    saved: int | None = not_in_json()  # None in a game that saves no rolls


def valuation(tables: GameTables, situation: Situation, saved: int) -> Valuation:
    _require_tables(tables, situation)
    saved = read_saved(situation.state, saved)
    (row,) = tables.rows(_VALUE, saved=saved, **state_parameters(situation))
    value = _CHANCE_IF_SETTLED[situation.settled] if situation.settled else row["value"]
    return Valuation(
        game=tables.name,
        value=value,
        final=situation.final(value),
        need=situation.need,
        settled=situation.settled,
        description=situation.describe(),
        saved=saved if tables.game.save_rerolls else None,
    )


def options(tables: GameTables, situation: Situation, dice: Numbers, rerolls: int) -> list[Option]:
    _require_tables(tables, situation)
    faces = read_roll(dice, tables.game.dice)
    state = situation.state
    check_unfinished(state)
    if situation.need is None or situation.settled:
        total = tables.game.capped(state.upper_total)
        rows = tables.rows(_FOR_THE_MEAN, card_id=state.card_id, total=total, dice=faces, rerolls=rerolls)
    else:
        rows = tables.rows(_FOR_A_NEED, dice=faces, rerolls=rerolls, **state_parameters(situation))
    ranked = [Option(**row) for row in rows]
    if situation.settled:
        return [replace(option, value=_CHANCE_IF_SETTLED[situation.settled], loss=0.0) for option in ranked]
    return ranked


def advice(tables: GameTables, situation: Situation, dice: Numbers, rerolls: int, explain: bool) -> Advice:
    faces = read_roll(dice, tables.game.dice)
    ranked = options(tables, situation, faces, rerolls)
    endings = _endings(tables, situation, faces, rerolls) if explain else {}
    best_for_mean = None
    if situation.need is not None:
        best_for_mean = options(tables, situation._replace(need=None, settled=None), faces, rerolls)[0].action
    return Advice(
        game=tables.name,
        dice=faces,
        rerolls=rerolls,
        final=situation.final(ranked[0].value),
        need=situation.need,
        settled=situation.settled,
        best_for_mean=best_for_mean,
        options=[
            AdvisedOption(**vars(option), final=situation.final(option.value), explain=endings.get(option.action))
            for option in ranked
        ],
        description=situation.describe(),
        adversary_moves=tables.game.adversary_moves(rerolls),
    )


def _endings(tables: GameTables, situation: Situation, faces: list[int], rerolls: int) -> dict[str, list[Ending]]:
    by_action = defaultdict(list)
    for row in tables.rows(_EXPLAIN, dice=faces, rerolls=rerolls, **state_parameters(situation)):
        action = row.pop("action")
        if situation.settled:
            row["success"] = _CHANCE_IF_SETTLED[situation.settled]
        by_action[action].append(Ending(**row))
    return by_action


def state_parameters(situation: Situation) -> dict[str, Any]:
    state = situation.state
    return {
        "open_boxes": ",".join(state.open_boxes),
        "upper_total": state.upper_total,
        "yahtzee_scored": state.yahtzee_scored,
        "need": None if situation.settled else situation.need,
    }


def targets_options(final_score: int, par: float = 0) -> list[str]:
    """Return the options of a build that answers for this score, for any good one, and for the next one up."""
    enough = max(final_score, 1.5 * par, 0)
    return ["--max-target", str(100 * (int(enough) // 100 + 1))]


def _require_tables(tables: GameTables, situation: Situation) -> None:
    need, most = situation.need, tables.manifest.max_target
    if need is None or situation.settled:
        tables.require()
        return
    if (most is None or need > most) and not tables.game.save_rerolls:
        built = f"targets up to {most}" if most else "no targets"
        problem = f"a need of {need} is not built: {tables.name} has {built}"
        final_score = need + (situation.card.points if situation.card else 0)
        raise tables.reader.folder.needs_build(problem, tables.name, *targets_options(final_score, tables.manifest.par))
    tables.require(TARGETS)
