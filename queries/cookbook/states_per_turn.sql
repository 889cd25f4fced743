-- How many states does each turn have, and how far apart are their values?
select
    turn,
    count(*) as states,
    min(value) as least,
    max(value) as most
from states
where game = coalesce(getvariable('game'), 'yahtzee')
group by turn
order by turn;
