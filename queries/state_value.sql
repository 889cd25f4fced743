-- What is a state worth, and what is its state_id?

-- The chance of meeting a need from one slot of a card's row of internal.targets. Slots count from 1 here.
create macro internal.chance(certain, starts, chances, slot, need) as case
    when need <= certain[slot] then 1.0::double
    when starts[slot] + need - certain[slot] > starts[slot + 1] then 0.0
    else chances[starts[slot] + need - certain[slot]]
end;

-- One row: where a state lies in the stored tables. An impossible one raises an error.
create macro internal.checked_state(game, state, need, saved) as table
    with
    found as (
        select
            *,
            coalesce(problem, case
                when internal.is_count_up_to(given_rerolls, most_saved) then null
                when not save_rerolls then of_game || ' does not save rolls.'
                else printf('the saved rolls must be from 0 to %d, not %.15g.', most_saved, given_rerolls)
            end) as any_problem
        from internal.find_state(game, state, need, null, coalesce(saved::double, 'nan'))
    )

    select
        case when any_problem is null then card_id else error(any_problem) end as card_id,
        total_place,
        upper_slots[list_position(upper_bits, filled & upper_mask)][total_place] + 1 as slot,
        try_cast(given_rerolls as integer) as given_saved,
        given_need::bigint as given_need
    from found;

create macro internal.id_of(game, state) as (
    select coalesce(any_value(stored_cards.first_state + found_state.total_place - 1), internal.unbuilt(game))
    from internal.checked_state(game, state, null, 0) as found_state
    inner join internal.cards as stored_cards on found_state.card_id = stored_cards.card_id
    where stored_cards.of_game = game
);

create macro internal.value_of(game, state, saved, need) as (
    with
    found_state as materialized (
        from internal.checked_state(game, state, need, saved)
    ),

    -- One row: the value without a need, or the chance with one.
    answers as (
        select stored.state_values[found_state.given_saved * stored.width + found_state.slot] as answer
        from found_state
        inner join internal.cards as stored on found_state.card_id = stored.card_id
        where stored.of_game = game and found_state.given_need is null
        union all
        select internal.chance(stored.certain, stored.starts, stored.chances, found_state.slot, found_state.given_need)
        from found_state
        inner join internal.targets as stored on found_state.card_id = stored.card_id
        where stored.of_game = game and need is not null
    )

    select coalesce(any_value(answer), internal.unbuilt(game)) from answers
);
