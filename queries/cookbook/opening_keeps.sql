-- What is the best keep for each opening roll?
--
-- dice: an opening roll
-- action: the best play
-- value: the expected final score after it
-- probability: of the roll
select
    rolls.dice,
    best.action,
    best.value,
    rolls.probability
from rolls
cross join advise(rolls.game, rolls.dice) as best
where rolls.game = coalesce(getvariable('game'), 'yahtzee') and best.rank = 1
order by rolls.dice;
