-- Of the decisions that come up most often, which are the closest?
-- It takes the 500 most common. The gap is what the second-best play loses; exact ties are left out.
with
common as materialized (
    select
        decisions.game,
        decisions.state_id,
        states.open_boxes,
        states.upper_total,
        states.yahtzee_scored,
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
    common.* exclude (game, state_id),
    runner_up.action as runner_up,
    runner_up.loss as gap
from common
cross join
    advise(
        common.game, common.dice, common.rerolls, common.open_boxes, common.upper_total, common.yahtzee_scored
    ) as runner_up
where runner_up.rank = 2 and runner_up.loss > 1e-9
order by gap, common.state_id, common.rerolls, common.dice
limit 25;
