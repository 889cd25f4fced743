-- What is one more upper point worth, turn by turn?
-- This is its share of the bonus, on top of the point itself, over all pairs of states one point apart.
--
-- turn: from 1
-- mean_worth: what the point adds to the expected bonus, on average
-- most_worth: the most that it adds
select
    lower_state.turn,
    avg(higher_state.value - lower_state.value) as mean_worth,
    max(higher_state.value - lower_state.value) as most_worth
from states as lower_state
inner join states as higher_state
    on
        lower_state.game = higher_state.game
        and lower_state.open_boxes = higher_state.open_boxes
        and lower_state.yahtzee_scored = higher_state.yahtzee_scored
        and lower_state.bonus_rolls = higher_state.bonus_rolls
        and lower_state.upper_total + 1 = higher_state.upper_total
where lower_state.game = coalesce(getvariable('game'), 'yahtzee')
group by lower_state.turn
order by lower_state.turn;
