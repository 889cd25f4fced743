-- How many states does each turn have, and how far apart are their values?
--
-- turn: from 1; the last is the finished cards
-- states: how many it can start from
-- least: the lowest value among them
-- most: the highest
select
    turn,
    count(*) as states,
    min(value) as least,
    max(value) as most
from states
where game = coalesce(getvariable('game'), 'yahtzee')
group by turn
order by turn;
