-- Which states and rolls does a whole table of positions name, and what is the best action in each?

-- `positions` names a table with the columns row_id, open_boxes, upper_total, yahtzee_scored, dice and rerolls.
-- An impossible row is left out; advise can say why.
create macro internal.locate(game, positions) as table
    with
    -- Each distinct way to write the dice is read once.
    spelt_rolls as (
        select
            spelt.dice,
            list_position(rules.roll_faces, list_sort(internal.split_dice(spelt.dice))) - 1 as roll_id
        from (select distinct dice from query_table(positions)) as spelt
        cross join internal.rules
        where rules.of_game = game
    ),

    named as (
        select
            given.row_id,
            given.upper_total,
            given.yahtzee_scored,
            given.dice,
            given.rerolls,
            rules.*,
            internal.box_places(
                rules.spellings, rules.spelt_boxes, coalesce(given.open_boxes::varchar[], rules.boxes)
            ) as open_places
        from query_table(positions) as given
        cross join internal.rules
        where rules.of_game = game
    ),

    numbered as (
        select
            row_id,
            dice,
            rerolls,
            internal.filled_bits(full_card, box_steps, open_places) + yahtzee_scored::integer * scored_bit as card_id,
            case when upper_total between threshold and 1e300 then threshold else upper_total end as capped_total,
            -- A box named twice borrows from other bits, and an unknown one clears none: the count shows both.
            len(boxes) - len(open_places) = bit_count(card_id & 8589934590)
            and len(open_places) > 0
            and (not yahtzee_scored or card_id & yahtzee_bit != 0)
            and rerolls between 0 and most_rerolls_by_open[len(open_places) + 1]
            and rerolls = floor(rerolls) as possible
        from named
    )

    select
        numbered.row_id,
        numbered.card_id,
        cards.first_state + totals.rank as state_id,
        totals.upper_total,
        spelt_rolls.roll_id,
        numbered.rerolls::integer as rerolls
    from numbered
    inner join spelt_rolls on numbered.dice = spelt_rolls.dice
    inner join internal.cards on numbered.card_id = cards.card_id
    inner join internal.totals on cards.upper_set = totals.upper_set and numbered.capped_total = totals.upper_total
    where cards.of_game = game and totals.of_game = game and numbered.possible and spelt_rolls.roll_id is not null;

-- `located` names a table of what internal.locate gave.
create macro internal.best_actions(game, located) as table
    with
    wanted as (
        select
            found.row_id,
            found.roll_id,
            found.state_id,
            found.rerolls * len(rules.roll_faces) + found.roll_id + 1 as place
        from query_table(located) as found
        cross join internal.rules
        where rules.of_game = game
    ),

    coded as (
        select
            wanted.row_id,
            wanted.roll_id * 128 + internal.code(stored.actions, wanted.place) as roll_code
        from internal.strategies as stored
        inner join wanted on stored.state_id = wanted.state_id
        where stored.of_game = game
    )

    select
        coded.row_id,
        actions.action
    from coded
    inner join internal.actions on coded.roll_code = actions.roll_code
    where actions.of_game = game;
