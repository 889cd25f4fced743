-- What is each box worth when it is the last one open?
-- The upper bonus is out of reach, no Yahtzee is scored, and a bonus roll is left only where one must be.
--
-- box: the only one open
-- value: its expected points
select
    states.open_boxes[1] as box,
    arg_min(states.value, [states.upper_total, states.bonus_rolls]) as value
from states
where
    states.game = coalesce(getvariable('game'), 'yahtzee') and len(states.open_boxes) = 1 and not states.yahtzee_scored
group by box
order by value desc;
