-- When is a bonus roll worth spending, and in which turn does best play spend it?
-- Spend one if the reroll gains more than saving it is worth. Games with no bonus rolls give no rows.
--
-- turn: from 1
-- worth_saving: what one that is kept back adds to the later turns, on average over the games that have it
-- chance_spent: that best play spends one in this turn
-- chance_left: that one is still left after this turn
with
reached as (
    select
        states.*,
        visits.probability
    from visits
    inner join states on visits.game = states.game and visits.state_id = states.state_id
    where visits.game = coalesce(getvariable('game'), 'yahtzee')
),

by_turn as (
    select
        turn,
        sum(probability * bonus_rolls) as mean_left,
        sum(probability * sign(bonus_rolls)) as chance_left
    from reached
    group by turn
),

worths as (
    select
        saved.turn,
        weighted_avg(saved.value - spent.value, saved.probability) as worth_saving
    from reached as saved
    inner join reached as spent
        on
            saved.open_boxes = spent.open_boxes
            and saved.upper_total = spent.upper_total
            and saved.yahtzee_scored = spent.yahtzee_scored
            and saved.bonus_rolls = spent.bonus_rolls + 1
    group by saved.turn
)

select
    this_turn.turn,
    worths.worth_saving,
    this_turn.mean_left - next_turn.mean_left as chance_spent,
    next_turn.chance_left
from by_turn as this_turn
inner join by_turn as next_turn on this_turn.turn + 1 = next_turn.turn
inner join worths on next_turn.turn = worths.turn
order by this_turn.turn;
