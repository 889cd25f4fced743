-- What does a scored Yahtzee add to the rest of the game, turn by turn?
-- This is the worth of the extra bonuses that it makes possible. Games with none give no rows.
--
-- turn: from 1
-- mean_worth: the value with 50 in that box less the value with 0, on average
select
    scored.turn,
    avg(scored.value - zeroed.value) as mean_worth
from states as scored
inner join states as zeroed
    on
        scored.game = zeroed.game
        and scored.open_boxes = zeroed.open_boxes
        and scored.upper_total = zeroed.upper_total
        and scored.bonus_rolls = zeroed.bonus_rolls
where scored.game = coalesce(getvariable('game'), 'yahtzee') and scored.yahtzee_scored and not zeroed.yahtzee_scored
group by scored.turn
order by scored.turn;
