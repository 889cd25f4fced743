-- Of the decisions that come up most often, which are the closest?
-- It takes the 500 most common. Exact ties are left out.
--
-- card: the filled boxes or the open ones, whichever are fewer
-- open_boxes: the same as a list; a table for people leaves it out
-- upper_total: capped at the bonus threshold
-- yahtzee_scored: whether that box holds its points
-- bonus_rolls: left as the turn began
-- dice: the roll, ascending
-- rerolls: left this turn
-- action: the best play
-- probability: of meeting this position in a game
-- runner_up: the second-best play
-- gap: what that loses
with
common as materialized (
    select
        decisions.game,
        decisions.state_id,
        states.open_boxes,
        states.upper_total,
        states.yahtzee_scored,
        states.bonus_rolls,
        decisions.dice,
        decisions.rerolls,
        decisions.action,
        decisions.probability
    from decisions
    inner join states on decisions.game = states.game and decisions.state_id = states.state_id
    where decisions.game = coalesce(getvariable('game'), 'yahtzee') and decisions.state_probability > 0.001
    order by decisions.probability desc, decisions.state_id asc, decisions.rerolls asc, decisions.dice asc
    limit 500
)

select
    card_text(common.game, common.open_boxes) as card,
    common.* exclude (game, state_id),
    runner_up.action as runner_up,
    runner_up.loss as gap
from common
cross join
    advise(
        common.game, common.dice, common.rerolls, common.open_boxes, common.upper_total, common.yahtzee_scored,
        null, common.bonus_rolls
    ) as runner_up
where runner_up.rank = 2 and runner_up.loss > 1e-9
order by gap, common.state_id, common.rerolls, common.dice
limit 25;
