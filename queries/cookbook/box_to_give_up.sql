-- Which box should you give up first?
--
-- box: filled with 0 on the first turn
-- cost: what that takes from the expected final score
select
    [box for box in games.boxes if not list_contains(states.open_boxes, box)][1] as box,
    games.value - states.value as cost
from states
inner join games on states.game = games.game
where
    states.game = coalesce(getvariable('game'), 'yahtzee')
    and states.turn = 2
    and states.upper_total = 0
    and not states.yahtzee_scored
    and states.bonus_rolls = games.bonus_rolls
order by cost;
