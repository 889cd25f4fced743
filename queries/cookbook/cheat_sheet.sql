-- How do I play the first turn, on one page?
-- Go down the column for your roll, and take the first line whose dice are among yours. That is exact, because a
-- keep is worth the same whatever else was thrown. It is not for a game in which an adversary chooses.
--
-- line: the order in which to look
-- first_roll: what to keep from the first roll; a line that scores needs all of its dice
-- second_roll: the same after one reroll
with
plays as (
    select
        games.rerolls + sign(games.bonus_rolls) - turn.rerolls + 1 as roll,
        case
            when starts_with(turn.action, 'keep') then turn.action
            else turn.action || ' with ' || array_to_string(turn.dice, ' ')
        end as play,
        max(turn.value) as worth
    from games
    cross join widget(games.game) as turn
    where games.game = coalesce(getvariable('game'), 'yahtzee') and turn.rerolls > 0
    group by roll, play
),

numbered as (
    select
        roll,
        play,
        row_number() over (partition by roll order by round(worth, 9) desc, length(play) desc, play asc) as line
    from plays
)

select
    line,
    any_value(play) filter (roll = 1) as first_roll,
    any_value(play) filter (roll = 2) as second_roll
from numbered
where roll <= 2
group by line
order by line;
