-- Which dice should the adversary make you reroll, for each of the 252 rolls?
-- The formations have their Yahtzee scores.
--
-- dice: the roll, ascending
-- reroll: the dice to reroll, as indices from 0
-- expected: the player's expected score after that
with
five_dice as (
    select distinct list_sort([throws.throw // (6 ** die)::integer % 6 + 1 for die in range(5)]) as dice
    from range(7776) as throws (throw)  -- noqa: AL05
)

select
    five_dice.dice,
    answer.reroll,
    answer.expected
from five_dice
cross join adversary([50, 40, 30, 25], five_dice.dice) as answer
where answer.rank = 1
order by five_dice.dice;
