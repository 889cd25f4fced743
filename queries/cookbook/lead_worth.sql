-- What is a point of lead worth, turn by turn?
-- Both players have the same card: the turn's median by value. It is exact after build --duel, else an estimate.
--
-- turn: from 1
-- card: the filled boxes or the open ones, whichever are fewer
-- level: the chance of winning of the player who moves first, when the scores are level
-- point_worth: what each point of lead adds to that chance
-- method: exact, or estimate
with
by_value as (
    select
        *,
        row_number() over (partition by turn order by value, state_id) as place,
        count(*) over (partition by turn) as places
    from states
    where game = coalesce(getvariable('game'), 'yahtzee') and len(open_boxes) > 0
),

chances as (
    select
        turn,
        leads.points_ahead,
        card_text(game, open_boxes) as card,
        duel_value(
            game, leads.points_ahead, open_boxes, upper_total, yahtzee_scored,
            open_boxes, upper_total, yahtzee_scored, bonus_rolls, bonus_rolls
        ) as chance
    from by_value
    cross join (values (-1), (0), (1)) as leads (points_ahead)
    where place = (places + 1) // 2
),

-- Every pair of equal cards has the method of the first.
first_roll as (
    select
        game,
        dice
    from rolls
    where game = coalesce(getvariable('game'), 'yahtzee')
    order by dice
    limit 1
),

how_sure as (
    select any_value(options.method) as method
    from first_roll
    cross join duel(first_roll.game, first_roll.dice, 0, 0) as options
)

select
    turn,
    card,
    any_value(chance) filter (points_ahead = 0) as level,
    sum(chance * points_ahead) / 2 as point_worth,
    any_value(how_sure.method) as method
from chances
cross join how_sure
group by turn, card
order by turn;
