-- Which opening rolls are the closest calls?
-- Exact ties are left out.
--
-- dice: an opening roll
-- best: the best play
-- runner_up: the second best
-- gap: what that loses
select
    rolls.dice,
    arg_min(choices.action, choices.rank) as best,
    arg_max(choices.action, choices.rank) as runner_up,
    max(choices.loss) as gap
from rolls
cross join advise(rolls.game, rolls.dice) as choices
where rolls.game = coalesce(getvariable('game'), 'yahtzee') and choices.rank <= 2
group by rolls.dice
having gap > 1e-9
order by gap, rolls.dice
limit 20;
