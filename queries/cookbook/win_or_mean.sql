-- Where do playing to win and playing for the mean disagree most?
-- Both players have the card's last two boxes open. It is exact after build --duel, else an estimate.
--
-- card: that of both players, who have the least upper total that it allows
-- points_ahead: the mover's lead
-- dice: the first roll, ascending
-- to_win: the best play for the chance of winning
-- for_mean: the best play for points
-- chance: of winning, with the first
-- given_away: how much of that chance the second gives away
-- method: exact, or estimate
with
late as materialized (
    select
        states.game,
        states.open_boxes,
        states.upper_total,
        states.yahtzee_scored,
        games.rerolls + sign(games.bonus_rolls) as rerolls,
        card_text(states.game, states.open_boxes) as card
    from states
    inner join games on states.game = games.game
    where states.game = coalesce(getvariable('game'), 'yahtzee') and states.open_boxes = games.boxes[-2:]
    order by states.state_id
    limit 1
),

for_the_mean as materialized (
    select
        late.*,
        turn.dice as thrown,
        turn.action as for_mean
    from late
    cross join widget(late.game, late.open_boxes, late.upper_total, late.yahtzee_scored) as turn
    where turn.rerolls = late.rerolls
)

select
    any_value(here.card) as card,
    leads.points_ahead,
    here.thrown as dice,
    arg_min(options.action, options.rank) as to_win,
    here.for_mean,
    max(options.value) as chance,
    any_value(options.loss) filter (options.action = here.for_mean) as given_away,
    any_value(options.method) as method
from for_the_mean as here
cross join (values (-40), (-20), (0), (20)) as leads (points_ahead)
cross join
    duel(
        here.game, here.thrown, here.rerolls, leads.points_ahead, here.open_boxes, here.upper_total,
        here.yahtzee_scored, here.open_boxes, here.upper_total, here.yahtzee_scored
    ) as options
group by leads.points_ahead, here.thrown, here.for_mean
order by round(given_away, 6) desc, leads.points_ahead asc, here.thrown asc
limit 20;
