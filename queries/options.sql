-- What are a game's options, and which rolls have them?
--
-- An option is an outcome, or a keep that may be chosen. Each has a number from 1, and those numbers are the tie
-- order: first the outcomes by box, then the keeps by keep_id.

-- Rulebook.numbered_outcomes lists the outcomes in the same order.
create table internal.outcome_options as
select
    *,
    (row_number() over (partition by of_game order by box_id, points, extra, needs, bars))::integer as option
from internal.outcomes;

create macro internal.roll_bits() as internal.first_roll_bit() | internal.bonus_roll_bit();

-- One row for each thing that a turn can add to a card_id, with the outcomes that do so.
create table internal.steps as
select
    of_game,
    step,
    step - internal.one_turn() as bits,
    list({
        'option': option,
        'gain': points + extra,
        'upper': upper,
        -- It is legal on a card whose tested bits are those of needs,
        'needs': needs & ~internal.roll_bits(),
        'tested': (needs | bars) & ~internal.roll_bits(),
        -- and on a roll for which the same holds; see internal.is_timely.
        'roll_needs': needs & internal.roll_bits(),
        'roll_tested': (needs | bars) & internal.roll_bits()
    }) as outcomes
from internal.outcome_options
group by of_game, step;

-- One row for each roll and each option that it may have. chance is that of a keep becoming the roll.
create table internal.offers as
with
outcome_counts as (
    select
        of_game,
        max(option) as outcomes
    from internal.outcome_options
    group by of_game
),

keep_offers as (
    select
        links.of_game,
        links.roll_id,
        outcome_counts.outcomes + keeps.keep_id - game.first_choice + 1 as option,
        links.mask as code,
        links.probability as chance,
        'keep ' || coalesce(nullif(array_to_string(keeps.dice, ' '), ''), 'none') as action,
        null::varchar as box,
        keeps.dice as kept
    from internal.transitions as links
    inner join internal.keeps on links.of_game = keeps.of_game and links.keep_id = keeps.keep_id
    inner join internal.game on links.of_game = game.of_game
    inner join outcome_counts on links.of_game = outcome_counts.of_game
    where keeps.keep_id >= game.first_choice
),

outcome_offers as (
    select
        outcomes.of_game,
        unnest(outcomes.rolls) as roll_id,
        outcomes.option,
        internal.score_code() + boxes.box_id as code,
        null as chance,
        'score ' || boxes.box as action,
        boxes.box,
        null as kept
    from internal.outcome_options as outcomes
    inner join internal.boxes on outcomes.of_game = boxes.of_game and outcomes.box_id = boxes.box_id
)

select * from keep_offers
union all
select * from outcome_offers;

-- One row for each game: its offers as lists, for walking a widget. Rolls count from 1 here.
create table internal.lattices as
with
by_option as (
    select
        of_game,
        option,
        any_value(action) as action,
        any_value(kept) is not null as is_keep,
        list(roll_id + 1 order by roll_id) as rolls,
        list(chance order by roll_id) as chances
    from internal.offers
    group by of_game, option
),

by_roll as (
    select
        of_game,
        roll_id,
        list(option order by option) as options,
        list(code order by option) as codes
    from internal.offers
    group by of_game, roll_id
),

option_lists as (
    select
        of_game,
        list(action order by option) as actions,
        list(option order by option) filter (not is_keep) as outcome_options,
        -- For each keep, the rolls that it can become and the chance of each.
        list({ 'rolls': rolls, 'chances': chances } order by option) filter (is_keep) as keeps
    from by_option
    group by of_game
),

roll_lists as (
    select
        of_game,
        list(options order by roll_id) as roll_options,
        list(codes order by roll_id) as roll_codes
    from by_roll
    group by of_game
)

select
    option_lists.*,
    roll_lists.roll_options,
    roll_lists.roll_codes,
    game.adversary > 0 as has_adversary
from option_lists
inner join roll_lists on option_lists.of_game = roll_lists.of_game
inner join internal.game on option_lists.of_game = game.of_game;
