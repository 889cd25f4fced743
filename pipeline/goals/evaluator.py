"""The one evaluator. It asks the goal what each outcome pays, and has the SQL work the turn out from that."""

from dataclasses import replace

from ..game.actions import Option
from ..game.state import check_unfinished, read_saved
from ..lookup.advise import Throw, explain_options, rank_options
from ..lookup.built_game import GameTables
from .answers import Advice, AdvisedOption, DuelOption, Valuation
from .goal import Payoffs
from .question import Question


def valuation(tables: GameTables, question: Question, saved: int = 0) -> Valuation:
    situation, goal = question
    saved = read_saved(situation.state, saved)
    worth = goal.worth(tables, situation, saved)
    return Valuation(
        game=tables.name,
        value=worth.value,
        final=question.final(worth.value),
        method=worth.method,
        description=question.describe(),
        saved=saved if tables.game.save_rerolls else None,
        measure=goal.measure,
        aim=goal.aim,
        **goal.fields(),
    )


def options(tables: GameTables, question: Question, throw: Throw) -> list[Option]:
    """Return every legal option, best first."""
    payoffs = _payoffs(tables, question)
    ranked = _ranked(tables, question, throw, payoffs)
    return [DuelOption(**vars(option), method=payoffs.method) for option in ranked] if payoffs.method else ranked


def advice(tables: GameTables, question: Question, throw: Throw, explain: bool) -> Advice:
    situation, goal = question
    payoffs = _payoffs(tables, question)
    ranked = _ranked(tables, question, throw, payoffs)
    state = situation.state
    endings = explain_options(tables, state, throw, payoffs.chances) if explain else {}
    return Advice(
        game=tables.name,
        dice=throw.dice,
        rerolls=throw.rerolls,
        bonus_rolls=state.bonus_rolls,
        spends_bonus_roll=state.keep_spends_a_bonus_roll(throw.rerolls) if tables.game.bonus_rolls else None,
        final=question.final(ranked[0].value),
        method=payoffs.method,
        best_for_mean=options(tables, Question(situation), throw)[0].action if goal.aim else None,
        options=[
            AdvisedOption(**vars(option), final=question.final(option.value), explain=endings.get(option.action))
            for option in ranked
        ],
        description=question.describe(),
        adversary_moves=tables.game.adversary_moves(throw.rerolls),
        measure=goal.measure,
        aim=goal.aim,
        **goal.fields(),
    )


def _payoffs(tables: GameTables, question: Question) -> Payoffs:
    check_unfinished(question.situation.state)
    payoffs = question.goal.payoffs(tables, question.situation)
    tables.require()
    return payoffs


def _ranked(tables: GameTables, question: Question, throw: Throw, payoffs: Payoffs) -> list[Option]:
    ranked = rank_options(tables, question.situation.state, throw, payoffs.chances)
    distinct = set(payoffs.chances.values()) if payoffs.chances else set()
    if len(distinct) != 1:
        return ranked
    (chance,) = distinct  # every outcome pays this, so every option is worth exactly this, with no rounding
    return [replace(option, value=chance, loss=0.0) for option in ranked]
