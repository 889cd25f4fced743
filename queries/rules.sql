-- What does it take to understand a position of each game?
--
-- DuckDB plans a macro anew at every call, and planning is most of a lookup's time. So whatever does not depend
-- on the position is worked out here and in options.sql, once, and kept as lists in one row for each game.

-- The boxes that are open on a card, in card order.
create macro internal.open_on(card_id, boxes) as
list_filter(boxes, lambda box, place: card_id & internal.box_bit(place - 1) = 0);

create macro internal.scored_on(card_id) as card_id & internal.scored_bit() != 0;

-- The bonus rolls that a card has spent. Their marks come after the bits of the boxes.
create macro internal.spent_on(card_id, boxes) as bit_count((card_id % internal.one_turn()) >> (len(boxes) + 1));

-- One row for each upper total that each set of filled upper boxes can have.
create table internal.totals as
select
    of_game,
    upper_set,
    unnest(totals) as upper_total,
    unnest(slots) as slot,
    generate_subscripts(totals, 1) - 1 as rank
from internal.uppers;

-- `places` has, for each spelling, the places on the card that it could mean.
create macro internal.only_places(places) as [case when len(meant) = 1 then meant[1] else 0 end for meant in places];

create macro internal.choices_among(boxes, places) as
[array_to_string(list_select(boxes, meant), ' or ') for meant in places];

create table internal.rules as
with
box_lists as (
    select
        of_game,
        list(box order by box_id) as boxes,
        list(internal.one_turn() + internal.box_bit(box_id) order by box_id) as box_steps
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

tops as (
    select
        of_game,
        max(threshold) as top_threshold
    from internal.tiers
    group by of_game
),

marks as (
    select
        of_game,
        bool_or(internal.scored_on(step)) as can_be_remembered,
        bit_or(step) as every_mark
    from internal.outcomes
    group by of_game
)

select
    of_game,
    coalesce(top_threshold, threshold) as upper_cap,  -- more upper points than this change no bonus
    save_rerolls,
    dice as dice_count,
    rerolls as turn_rerolls,  -- without a bonus roll
    internal.spent_on(every_mark, boxes)::integer as all_bonus_rolls,
    rerolls + least(all_bonus_rolls, 1) as most_rerolls,
    case when save_rerolls then rerolls else 0 end as most_saved_per_turn,
    roll_faces,  -- each roll as a list of texts, by roll_id + 1
    boxes,
    box_steps,  -- what filling each box adds to a card_id
    list_sum(box_steps)::bigint as full_card,
    spellings,  -- every way to write a box,
    -- the place on the card of the box that it names, or 0 if it could be several,
    internal.only_places(places) as spelt_boxes,
    -- and the boxes that it could be.
    internal.choices_among(boxes, places) as spelt_choices,
    upper_mask,
    upper_bits,  -- each set of filled upper boxes,
    upper_totals,  -- the totals that it can have,
    upper_slots,  -- and their slots
    -- The bit of the box that must be filled if the Yahtzee is scored; 0 if it cannot be.
    case
        when yahtzee_box is null or (remembers_yahtzee and not can_be_remembered) then 0
        else internal.box_bit(yahtzee_box)
    end as yahtzee_bit,
    -- What a scored Yahtzee adds to a card_id.
    case when remembers_yahtzee then internal.scored_bit() else 0 end as scored_step,
    -- The only cards of a game with a forced order; null in any other.
    case
        when forced_order then [coalesce(list_sum(box_steps[:n]), 0)::bigint for n in range(len(boxes) + 1)]
    end as forced_cards,
    -- The highest need that is built. Without targets it is below any need.
    coalesce(max_target, -1e15)::bigint as most_need,
    value as par,
    case
        when yahtzee_bit = 0 then of_game || ' has no Yahtzee box to be scored.'
        else boxes[yahtzee_box + 1] || ' is open, so it cannot be scored already.'
    end as scored_message
from internal.game
inner join internal.parts using (of_game)
inner join internal.spellings using (of_game)
inner join box_lists using (of_game)
inner join upper_lists using (of_game)
inner join roll_lists using (of_game)
inner join marks using (of_game)
left join tops using (of_game);
