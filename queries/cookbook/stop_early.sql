-- Which rolls should you score at once on the first turn, with rerolls still left?
--
-- rerolls: left unused
-- dice: the roll, ascending
-- action: the box to score
select
    rerolls,
    dice,
    action
from strategy
where
    game = coalesce(getvariable('game'), 'yahtzee')
    and state_id = 0  -- the empty card comes first
    and rerolls > 0
    and starts_with(action, 'score')
order by rerolls desc, dice asc;
