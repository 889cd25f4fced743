-- When should you break up a full house on the first turn?
--
-- dice: a full house
-- rerolls: left this turn
-- best: the best play
-- cost: what scoring the full house at once gives away
with
houses as (
    select
        scores.game,
        scores.dice,
        unnest(range(1, games.rerolls + sign(games.bonus_rolls) + 1)) as rerolls
    from scores
    inner join games on scores.game = games.game
    where scores.game = coalesce(getvariable('game'), 'yahtzee') and scores.box = 'full_house' and scores.points > 0
)

select
    houses.dice,
    houses.rerolls,
    arg_min(choices.action, choices.rank) as best,
    max(choices.loss) filter (choices.action = 'score full_house') as cost
from houses
cross join advise(houses.game, houses.dice, houses.rerolls) as choices
group by houses.dice, houses.rerolls
order by cost desc, houses.dice asc, houses.rerolls asc;
