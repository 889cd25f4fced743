-- How often is the upper bonus already earned at the start of each turn?
--
-- turn: from 1; the last is the finished card
-- chance: that the upper total has reached the bonus by then
select
    visits.turn,
    coalesce(sum(visits.probability) filter (states.upper_total >= games.bonus_threshold), 0) as chance
from visits
inner join states on visits.game = states.game and visits.state_id = states.state_id
inner join games on visits.game = games.game
where visits.game = coalesce(getvariable('game'), 'yahtzee') and games.bonus_points > 0
group by visits.turn
order by visits.turn;
