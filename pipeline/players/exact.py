"""A strategy's exact score, by carrying the chance of every state forward through the game."""

import numpy as np

from ..build.report import Report
from ..game.card import EXTRA_BONUS, UPPER_BONUS
from ..game.state import State
from ..in_memory.loaded import LoadedGame
from ..lookup.advise import Throw, rank_options
from ..machine import check_memory
from ..rules.game import Game
from ..solver.forward import Future, forward_memory, run_forward
from ..solver.kernel.audit import KEEPING, SCORING, Audit
from .builtin import Perfect
from .evaluations import CostlyPosition, Evaluation
from .kinds import loss_by_kind, shape_groups
from .player import Strategy


def exact_future(strategy: Strategy, report: Report) -> Future:
    model, values = strategy.solved
    start = model.place_of(State(model.game))
    check_memory(f"an exact evaluation in {model.game.name}", forward_memory(model, start))
    choose = None if type(strategy) is Perfect else strategy.actions
    with report.stage(model.game.name, f"following {strategy.name[:20]}", model.unfinished_state_count) as advance:
        return run_forward(model, values, start, advance, choose, groups=shape_groups(strategy.loaded))


def evaluate_exactly(strategy: Strategy, report: Report) -> Evaluation:
    loaded, future = strategy.loaded, exact_future(strategy, report)
    game, par, costs = loaded.game, loaded.tables.manifest.par, future.audit.costs
    perfect = future
    if costs.any():
        perfect = run_forward(loaded.model, loaded.values, loaded.model.place_of(State(game)), with_scores=False)
    best_means, means = _means_by_box(game, perfect), _means_by_box(game, future)
    return Evaluation(
        games=0,
        par=par,
        mean=future.mean,
        standard_error=0.0,
        estimate=future.mean,
        estimate_standard_error=0.0,
        method="exact",
        game=game.name,
        player=strategy.name,
        sd=future.sd,
        loss=par - future.mean if costs.any() else 0.0,
        loss_by_turn=costs.sum(axis=1).tolist(),
        keeping_loss=float(costs[:, KEEPING].sum()),
        scoring_loss=float(costs[:, SCORING].sum()),
        loss_by_box={name: best_means[name] - means[name] for name in means},
        costliest=_costliest(loaded, future.audit),
        distribution=[(score, chance) for score, chance in enumerate(future.scores.tolist()) if chance],
        warnings=strategy.warnings or None,
        upper_bonus_chance=future.bonus_chance,
        loss_by_kind=loss_by_kind(loaded, strategy.solved.model, future.audit.by_choice),
    )


def _means_by_box(game: Game, future: Future) -> dict[str, float]:
    means = {game.boxes[filling.box].name: filling.mean for filling in future.boxes}
    if game.bonus:
        means[UPPER_BONUS] = means.get(UPPER_BONUS, 0) + future.bonus_mean
    if game.extra_bonus:
        means[EXTRA_BONUS] = means.get(EXTRA_BONUS, 0) + sum(filling.extra_mean for filling in future.boxes)
    return means


def _costliest(loaded: LoadedGame, audit: Audit) -> list[CostlyPosition]:
    game, found = loaded.game, []
    for cost, (card_id, total, rerolls, roll, code) in zip(
        audit.worst_costs.tolist(), audit.worst.tolist(), strict=True
    ):
        if cost == 0:
            break
        state, dice = State.of_card_id(game, card_id, total), loaded.model.lattice.rolls[roll]
        action = loaded.action_names[loaded.model.actions_of(np.array(roll), np.array(code)).item()]
        options = rank_options(loaded.tables, state, Throw(list(dice), rerolls), None)
        loss = next(option.loss for option in options if option.action == action)
        found.append(
            CostlyPosition(
                turn=len(state.filled) + 1,
                open_boxes=state.open_boxes,
                upper_total=total,
                yahtzee_scored=state.yahtzee_scored,
                bonus_rolls=state.bonus_rolls,
                dice=list(dice),
                rerolls=rerolls,
                action=action,
                best=options[0].action,
                loss=loss,
                probability=cost / loss,
                cost=cost,
            )
        )
    return found
