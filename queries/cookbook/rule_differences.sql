-- Where do other rule sets play an opening roll differently?
-- It compares with every other game whose strategy is built and that has as many dice and rerolls.
--
-- other_game: another built game
-- dice: an opening roll
-- action: the best play in this game
-- other_action: the best play in that one
with
openings as (
    select
        strategy.game,
        strategy.dice,
        strategy.rerolls,
        strategy.action
    from strategy
    inner join games on strategy.game = games.game and strategy.rerolls = games.rerolls + sign(games.bonus_rolls)
    where strategy.state_id = 0  -- the empty card comes first
)

select
    theirs.game as other_game,
    ours.dice,
    ours.action,
    theirs.action as other_action
from openings as ours
inner join openings as theirs on ours.dice = theirs.dice and ours.rerolls = theirs.rerolls
where ours.game = coalesce(getvariable('game'), 'yahtzee') and ours.action != theirs.action
order by other_game, ours.dice;
