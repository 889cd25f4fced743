-- Which decisions come up most often?
-- Rare states are left out; no decision is more likely than its state.
select
    decisions.turn,
    states.open_boxes,
    states.upper_total,
    decisions.dice,
    decisions.rerolls,
    decisions.action,
    decisions.probability
from decisions
inner join states on decisions.game = states.game and decisions.state_id = states.state_id
where decisions.game = coalesce(getvariable('game'), 'yahtzee') and decisions.state_probability > 0.001
order by decisions.probability desc, decisions.state_id asc, decisions.rerolls asc, decisions.dice asc
limit 25;
