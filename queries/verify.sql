-- Do the stored values satisfy the equation that defines them?

-- A seeded sample of unfinished states, as many from each turn. Each comes with a roll, a count of rerolls left,
-- a count of saved rolls and two needs that it allows. One is from all that are built, and so may well be out of reach.
-- The other is near the state's value, where the chance is seldom 0 or 1.
create macro internal.sample_positions(game, per_turn, seed) as table
    with
    chosen as (
        select
            cards.card_id,
            cards.turn,
            cards.upper_set,
            cards.first_state,
            cards.state_values
        from internal.cards
        where cards.of_game = game
        qualify row_number() over (partition by cards.turn order by hash(cards.card_id, seed)) <= per_turn
    ),

    -- draw is one random number for each card. Each choice below takes other bits of it.
    drawn as (
        select
            *,
            (hash(card_id, seed, 1) >> 8)::bigint as draw,
            draw % len(upper_totals[upper_set + 1]) as rank,
            state_values[upper_slots[upper_set + 1][rank + 1] + 1] as state_value,
            (turn - 1) * most_saved_per_turn as most_saved,
            case when internal.spent_on(card_id, boxes) < all_bonus_rolls then most_rerolls else turn_rerolls end
                as whole_turn
        from chosen
        cross join internal.rules
        where of_game = game and turn <= len(boxes)
    )

    select
        first_state + rank as state_id,
        internal.stored_state(card_id, upper_totals[upper_set + 1][rank + 1], boxes, all_bonus_rolls) as state,
        roll_faces[(draw >> 10) % len(roll_faces) + 1]::integer[] as dice,
        whole_turn,  -- its rerolls, without saved ones
        (draw >> 20) % (whole_turn + 1) as rerolls,
        (draw >> 30) % (most_saved + 1) as saved,
        1 + (draw >> 40) % greatest(1, most_need * (len(boxes) + 1 - turn) // len(boxes)) as any_need,
        greatest(1, least(most_need, state_value * (0.5 + (draw >> 40) % 101 / 100)))::bigint as near_need
    from drawn
    order by state_id;

-- What a turn is worth before its first roll. `widget` is the name of a table with the row of internal.gather.
create macro internal.before_the_roll(widget) as table
    with
    walked as (
        select
            *,
            internal.walk(keeps, roll_options, has_adversary, measures[-1]) as worths
        from query_table(widget)
    )

    -- A first roll is a reroll that keeps nothing, which is the last keep.
    select
        list_dot_product(
            internal.roll_worths(roll_options, worths, has_adversary and given_rerolls > 0), keeps[-1].chances
        ) as recomputed
    from walked;

-- A state's value, or its chance of a need, from the next turn's. `dice` is any roll; `rerolls` is all there are.
create macro internal.recomputed(game, dice, rerolls, state, need) as table
    with
    this_turn as (  -- noqa: ST03
        from internal.widget(game, dice, rerolls, state, need)
    )

    from internal.before_the_roll('this_turn');
