-- What are the chances of each box in a single throw?
--
-- box: of the card
-- chance: that one throw scores in it
-- mean_points: of one throw
select
    scores.box,
    sum(rolls.probability) filter (scores.points > 0) as chance,
    sum(rolls.probability * scores.points) as mean_points
from scores
inner join rolls on scores.game = rolls.game and scores.dice = rolls.dice
where scores.game = coalesce(getvariable('game'), 'yahtzee')
group by scores.box
order by chance desc, scores.box asc;
