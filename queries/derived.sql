-- Helper tables, worked out once from the stored ones. DuckDB plans a macro anew at every call, and planning
-- is most of a lookup's time, so whatever does not depend on the position is done here.
--
-- A card_id has bit 0 for a scored Yahtzee, bit 1 + i for box i filled, and the count of filled boxes from bit 33.

-- One row for each upper total that each set of filled upper boxes can have.
create table internal.totals as
select
    of_game,
    upper_set,
    unnest(totals) as upper_total,
    unnest(slots) as slot,
    generate_subscripts(totals, 1) - 1 as rank
from internal.uppers;

-- One row for each game: what it takes to understand a position.
create table internal.rules as
with
box_lists as (
    select
        of_game,
        list(box order by box_id) as boxes,
        list((1::bigint << 33) + (2::bigint << box_id) order by box_id) as box_steps,
        flatten(list([box] || aliases order by box_id)) as spellings,
        flatten(list([box_id + 1 for spelling in [box] || aliases] order by box_id)) as spelt_boxes
    from internal.boxes
    group by of_game
),

upper_lists as (
    select
        of_game,
        max(bits) as upper_mask,
        list(bits order by upper_set) as upper_bits,
        list(totals order by upper_set) as upper_totals,
        list(slots order by upper_set) as upper_slots
    from internal.uppers
    group by of_game
),

roll_lists as (
    select
        keeps.of_game,
        list(keeps.dice::varchar[] order by keeps.keep_id) as roll_faces
    from internal.keeps
    inner join internal.game on keeps.of_game = game.of_game and len(keeps.dice) = game.dice
    group by keeps.of_game
),

joined as (
    select
        *,
        -- The bit that must be filled if the Yahtzee is scored; none if it cannot be.
        case
            when
                remembers_yahtzee and of_game not in (
                    select o.of_game from internal.outcomes as o
                    where o.step & 1 = 1
                )
                then 0
            else coalesce(2::bigint << yahtzee_box, 0)
        end as yahtzee_bit
    from internal.game
    inner join internal.parts using (of_game)
    inner join box_lists using (of_game)
    inner join upper_lists using (of_game)
    inner join roll_lists using (of_game)
)

select
    of_game,
    threshold,
    save_rerolls,
    boxes,
    box_steps,
    spellings,
    spelt_boxes,
    upper_mask,
    upper_bits,
    upper_totals,
    upper_slots,
    roll_faces,
    yahtzee_bit,
    dice as dice_count,
    rerolls as turn_rerolls,
    remembers_yahtzee::bigint as scored_bit,
    list_sum(box_steps)::bigint as full_card,
    coalesce(max_target, -1e15)::bigint as most_need,
    case
        when forced_order then [coalesce(list_sum(box_steps[:n]), 0)::bigint for n in range(len(boxes) + 1)]
    end as forced_cards,
    -- By the number of open boxes, from 0.
    [rerolls * (1 + (len(boxes) - n) * save_rerolls::integer) for n in range(len(boxes) + 1)] as most_rerolls_by_open,
    of_game || ' has no box ''{}''. Did you mean {}?' as box_message,
    case
        when yahtzee_bit = 0 then of_game || ' has no Yahtzee box to be scored.'
        else boxes[yahtzee_box + 1] || ' is open, so it cannot be scored already.'
    end as scored_message,
    case
        when save_rerolls then 'targets do not support saved rolls.'
        else 'a need of {0} is not built. Run: rollbook build --game ' || of_game || ' --max-target {0}'
    end as need_message
from joined;

-- Every option of a game has a number from 1, in tie order: the outcomes by box, then the keeps that may be chosen.
create table internal.endings as
select
    *,
    (row_number() over (partition by of_game order by box_id, points, extra, needs, bars))::integer as option
from internal.outcomes;

-- One row for each thing that a turn can add to a card, with the outcomes that do so.
create table internal.steps as
select
    of_game,
    step,
    step & 8589934591 as bits,  -- without the count of filled boxes
    list({
        'option': option, 'gain': points + extra, 'upper': upper, 'needs': needs, 'tested': needs | bars
    }) as endings
from internal.endings
group by of_game, step;

-- One row for each roll and each option that it may have. code is the option's byte in the stored strategy:
-- a mask of the dice to reroll, or 64 plus the box. chance is that of a keep becoming the roll.
create table internal.offers as
with
counts as (
    select
        of_game,
        max(option) as endings
    from internal.endings
    group by of_game
),

unnested as (
    select
        of_game,
        option,
        box_id,
        unnest(rolls) as roll_id
    from internal.endings
)

select
    links.of_game,
    links.roll_id,
    counts.endings + keeps.keep_id - game.first_choice + 1 as option,
    links.mask as code,
    links.probability as chance,
    'keep ' || coalesce(nullif(array_to_string(keeps.dice, ' '), ''), 'none') as action,
    null::varchar as box,
    keeps.dice as kept
from internal.transitions as links
inner join internal.keeps on links.of_game = keeps.of_game and links.keep_id = keeps.keep_id
inner join internal.game on links.of_game = game.of_game
inner join counts on links.of_game = counts.of_game
where keeps.keep_id >= game.first_choice
union all
select
    unnested.of_game,
    unnested.roll_id,
    unnested.option,
    64 + boxes.box_id as code,
    null as chance,
    'score ' || boxes.box as action,
    boxes.box,
    null as kept
from unnested
inner join internal.boxes on unnested.of_game = boxes.of_game and unnested.box_id = boxes.box_id;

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
        list(option order by option) filter (not is_keep) as ending_options,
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
    game.adversary > 0 as hostile
from option_lists
inner join roll_lists on option_lists.of_game = roll_lists.of_game
inner join internal.game on option_lists.of_game = game.of_game;
