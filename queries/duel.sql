-- What is the best play against an opponent, and what is the chance of winning?

-- One row: both players' slots, the lead, and whether the exact tables have them. A bad position raises an error.
create macro internal.face_off(game, lead, state, theirs) as table
    with
    asked_lead as (select lead::double as any_lead),

    my_state as materialized (from internal.checked_state(game, state, null, 0)),

    their_state as materialized (from internal.checked_state(game, theirs, null, 0)),

    both_states as (
        select
            asked_lead.any_lead,
            my_state.card_id as mover_card,
            my_state.slot as mover_slot,
            their_state.card_id as any_card,
            their_state.slot as their_slot,
            their_state.card_id // internal.one_turn() - my_state.card_id // internal.one_turn() as turns_ahead,
            their_state.card_id >= game_rules.full_card as has_finished,
            list_contains(built.parts, 'duel') as has_duel
        from asked_lead
        cross join my_state
        cross join their_state
        cross join internal.rules as game_rules
        cross join internal.parts as built
        where game_rules.of_game = game and built.of_game = game
    )

    select
        mover_card,
        mover_slot,
        their_slot,
        case
            when not coalesce(internal.is_count_up_to(abs(any_lead), 1e9), false)
                then error('the lead must be a whole number of points.')
            when turns_ahead in (0, 1) or has_finished then any_card
            else error('an opponent must have filled as many boxes as the mover, or one more, or all.')
        end as their_card,
        try_cast(any_lead as bigint) as given_lead,
        has_duel and turns_ahead in (0, 1) as is_exact
    from both_states;

-- The options of a position, as advise gives them, by the chances in `paid`: rows of internal.legal_outcomes.
create macro internal.options_to_win(game, paid) as table
    with to_win as (from internal.gather(game, paid))  -- noqa: ST03

    from internal.ranking('to_win');

-- The rows of internal.legal_outcomes, each with the chance of winning. `facing` names a table of internal.face_off.
create macro internal.duel_outcomes(game, dice, rerolls, state, facing) as table
    with
    legal as materialized (  -- noqa: ST03
        from internal.legal_outcomes(game, dice, rerolls, state, null)
    ),

    exact_opponents as (  -- noqa: ST03
        select * from query_table(facing)
        where is_exact
    ),

    other_opponents as (  -- noqa: ST03
        select * from query_table(facing)
        where not is_exact
    )

    from internal.exact_chances(game, 'exact_opponents', 'legal')
    union all
    from internal.estimates_or_error(game, 'other_opponents', 'legal');

create macro internal.duel_options(game, dice, rerolls, lead, state, theirs) as table
    with
    the_two as materialized (from internal.face_off(game, lead, state, theirs)),

    paid_outcomes as materialized (  -- noqa: ST03
        from internal.duel_outcomes(game, dice, rerolls, state, 'the_two')
    )

    select
        ranked.*,
        case when the_two.is_exact then 'exact' else 'estimate' end as method
    from internal.options_to_win(game, 'paid_outcomes') as ranked
    cross join the_two
    order by ranked.rank;

-- One row if `facing` is exact, else none: the mover's stored chance, which is what the opponent lacks.
create macro internal.stored_chance(game, facing) as table
    with
    as_keys as materialized (  -- noqa: ST03
        select
            internal.duel_key(mover_card, mover_slot - 1) as this_mover,
            internal.duel_key(their_card, their_slot - 1) as this_opponent,
            given_lead
        from query_table(facing)
        where is_exact
    )

    select 1 - internal.chance_of(certain, chances, given_lead) as chance
    from internal.stored_pairs(game, 'as_keys');

create macro internal.duel_chance(game, lead, state, theirs) as (
    with
    the_two as materialized (from internal.face_off(game, lead, state, theirs)),

    not_stored as materialized (  -- noqa: ST03
        select
            *,
            mover_card as next_card,
            mover_slot as slot,
            0 as gain
        from the_two
        where not is_exact
    ),

    as_it_stands as (  -- noqa: ST03
        select
            next_card,
            slot,
            gain
        from not_stored
    ),

    answers as (
        select chance from internal.stored_chance(game, 'the_two')
        union all
        select chance from internal.estimates_or_error(game, 'not_stored', 'as_it_stands')
    )

    select coalesce(any_value(chance), internal.unbuilt(game)) from answers
);

-- For verify: the stored chance of a state against itself, and the same from the next half-turn's. `dice` is any roll.
create macro internal.recomputed_duel(game, dice, rerolls, lead, state) as table
    with
    the_two as materialized (from internal.face_off(game, lead, state, state)),  -- noqa: ST03

    legal as materialized (  -- noqa: ST03
        from internal.legal_outcomes(game, dice, rerolls, state, null)
    ),

    paid_outcomes as (from internal.exact_chances(game, 'the_two', 'legal')),  -- noqa: ST03

    to_win as (from internal.gather(game, 'paid_outcomes'))  -- noqa: ST03

    select
        turn.recomputed,
        stored.chance as stored_chance
    from internal.before_the_roll('to_win') as turn
    cross join internal.stored_chance(game, 'the_two') as stored;
