-- Which decisions come up most often?
-- Rare states are left out; no decision is more likely than its state.
--
-- turn: from 1
-- card: the filled boxes or the open ones, whichever are fewer
-- open_boxes: the same as a list; a table for people leaves it out
-- upper_total: capped at the bonus threshold
-- dice: the roll, ascending
-- rerolls: left this turn
-- action: the best play
-- probability: of meeting this position in a game
select
    decisions.turn,
    card_text(states.game, states.open_boxes) as card,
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
