-- The public tables that every built game has.

create view games as
select
    game.of_game as game,
    game.value,
    game.title,
    rules.boxes,
    game.states,
    game.dice,
    game.rerolls,
    game.threshold as bonus_threshold,
    game.bonus as bonus_points,
    list_contains(parts.parts, 'strategy') as has_strategy,
    list_contains(parts.parts, 'stats') as has_stats,
    parts.max_target,
    rules.all_bonus_rolls as bonus_rolls,
    'exact' as method,
    null::bigint as training_games
from internal.game
inner join internal.rules on game.of_game = rules.of_game
inner join internal.parts on game.of_game = parts.of_game
union all
select
    of_game as game,
    value,
    title,
    boxes,
    null as states,
    dice,
    rerolls,
    coalesce(thresholds[1], 0) as bonus_threshold,
    coalesce(bonuses[1], 0) as bonus_points,
    false as has_strategy,
    of_game in (select samples.of_game from internal.samples) as has_stats,
    null as max_target,
    0 as bonus_rolls,
    'learned' as method,
    training_games
from internal.learned_game;

comment on view games is 'A built game.';
comment on column games.value is 'The expected final score of perfect play; only an estimate if it is learned.';
comment on column games.method is 'exact, or learned for a game with columns.';
comment on column games.boxes is 'The names of the boxes, in card order.';
comment on column games.states is 'How many rows the game has in states.';
comment on column games.max_target is 'The highest need that is built; null without targets.';
comment on column games.bonus_rolls is 'For the whole game. While one is left, a turn has one more than rerolls.';

create view boxes as
select
    of_game as game,
    box,
    box_id + 1 as position,
    face,
    aliases,
    null as column_name,
    title[box_id + 1] as title,
    titles[box_id + 1] as titles
from internal.boxes
inner join internal.titles using (of_game)
union all
select
    of_game as game,
    box,
    box_id + 1 as position,
    face,
    aliases,
    split_part(box, '.', 1) as column_name,
    title[box_id + 1] as title,
    titles[box_id + 1] as titles
from internal.column_boxes
inner join internal.titles using (of_game);

comment on view boxes is 'A box of a card.';
comment on column boxes.position is 'Its place on the card, from 1. Scoring it is play -position.';
comment on column boxes.column_name is 'Null in a game without columns.';
comment on column boxes.titles is 'Its title in other languages, by their codes.';
comment on column boxes.face is 'The face that an upper box counts; null for a lower box.';

create view bonuses as
select
    of_game as game,
    threshold,
    bonus as points
from internal.game
where bonus > 0
union all
select
    of_game as game,
    threshold,
    points
from internal.tiers
union all
select
    of_game as game,
    unnest(thresholds) as threshold,
    unnest(bonuses) as points
from internal.learned_game;

comment on view bonuses is 'An upper bonus. A card earns the highest whose threshold it reaches.';

create view keeps as
select
    of_game as game,
    dice
from internal.keeps;

comment on view keeps is 'Some dice that can be held, from none to all.';
comment on column keeps.dice is 'Faces, ascending.';

create view transitions as
select
    links.of_game as game,
    held.dice as kept,
    thrown.dice,
    links.probability
from internal.transitions as links
inner join internal.keeps as held on links.of_game = held.of_game and links.keep_id = held.keep_id
inner join internal.keeps as thrown on links.of_game = thrown.of_game and links.roll_id = thrown.keep_id;

comment on view transitions is 'A keep, and a roll that rerolling the other dice can give.';
comment on column transitions.probability is 'The chance that kept becomes dice.';

create view rolls as
select
    game,
    dice,
    probability
from main.transitions
where len(kept) = 0;

comment on view rolls is 'A roll of all the dice.';
comment on column rolls.dice is 'Faces, ascending.';
comment on column rolls.probability is 'The chance of throwing these faces, in any order.';

create view scores as
select
    scored.of_game as game,
    thrown.dice,
    named.box,
    scored.points
from internal.scores as scored
inner join internal.keeps as thrown on scored.of_game = thrown.of_game and scored.roll_id = thrown.keep_id
inner join internal.boxes as named on scored.of_game = named.of_game and scored.box_id = named.box_id;

comment on view scores is 'What a roll scores in a box, without a joker or a first-roll bonus.';

create view states as
with
described as (
    select
        cards.*,
        internal.open_on(cards.card_id, rules.boxes) as open_boxes,
        (rules.all_bonus_rolls - internal.spent_on(cards.card_id, rules.boxes))::integer as bonus_rolls
    from internal.cards
    inner join internal.rules on cards.of_game = rules.of_game
)

select
    described.of_game as game,
    described.first_state + totals.rank as state_id,
    described.turn,
    described.open_boxes,
    totals.upper_total,
    internal.scored_on(described.card_id) as yahtzee_scored,
    described.state_values[totals.slot + 1] as value,
    described.bonus_rolls
from described
inner join internal.totals on described.of_game = totals.of_game and described.upper_set = totals.upper_set;

comment on view states is 'A reachable state at the start of a turn, finished cards included. No rolls are saved.';
comment on column states.state_id is 'Valid for one game and one build.';
comment on column states.turn is 'From 1. A finished card has one more than the number of boxes.';
comment on column states.open_boxes is 'In card order.';
comment on column states.upper_total is 'Capped at the highest bonus threshold; 0 in a game with no bonus.';
comment on column states.yahtzee_scored is 'The Yahtzee box holds its points, in a game where that matters.';
comment on column states.value is 'Expected points still to come, upper bonus included.';
comment on column states.bonus_rolls is 'Those that are left; 0 in a game that has none.';

-- Name the filled boxes while they are few, and later the open ones.
create macro internal.spell_card(boxes, open_boxes) as case
    when len(open_boxes) = len(boxes) then 'all open'
    when len(open_boxes) = 0 then 'all filled'
    when 2 * len(open_boxes) > len(boxes)
        then 'filled: ' || array_to_string(list_filter(boxes, lambda box: not list_contains(open_boxes, box)), ', ')
    else 'open: ' || array_to_string(open_boxes, ', ')
end;

create macro card_text(game, open_boxes) as (
    select any_value(internal.spell_card(card_rules.boxes, open_boxes)) from internal.rules as card_rules
    where card_rules.of_game = game
);

comment on macro card_text is 'A list of open boxes in few words: those that are filled, or those that are open.';
