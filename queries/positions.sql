-- Which state does a position name, and if play cannot reach it, why not? This is pipeline/game/state.py.

create macro internal.unbuilt(game) as error(case
    when internal.has_columns(game) then concat(game, ' has columns, so its values are learned. Use card_value.')
    else concat(game, ' is not built. ', internal.build_command(game, ''))
end);

create macro internal.is_count_up_to(number, most) as number between 0 and most and number = floor(number);

-- A state as a caller names it. Internal macros pass this one struct on, and only internal.find_state opens it.
create macro internal.named_state(open_boxes, upper_total, yahtzee_scored, bonus_rolls) as {
    'given_boxes': open_boxes::varchar,
    'given_total': coalesce(upper_total::double, 'nan'),
    'given_scored': yahtzee_scored::boolean,
    'given_bonus_rolls': bonus_rolls::double
};

-- The same for a stored state. `boxes` is the list of the game's boxes.
create macro internal.stored_state(card_id, upper_total, boxes, all_bonus_rolls) as internal.named_state(
    internal.open_on(card_id, boxes), upper_total, internal.scored_on(card_id),
    all_bonus_rolls - internal.spent_on(card_id, boxes)
);

-- Judge any number of states. `named` is the name of a table that has the game's row of internal.rules beside
-- open_places, given_total, given_scored and given_bonus_rolls. state_problem is null, or says why the state is
-- impossible. own_rerolls are those of its turn, with the bonus roll that it may spend.
create macro internal.judge_states(named) as table
    with
    numbered as (
        select
            *,
            full_card - coalesce(list_sum(list_transform(open_places, lambda p: box_steps[p]))::bigint, 0) as filled,
            -- A total that is missing is NaN, which DuckDB sorts above infinity.
            case when given_total between upper_cap and 'inf' then upper_cap else given_total end as capped_total,
            coalesce(all_bonus_rolls - given_bonus_rolls, 0) as spent,
            least(all_bonus_rolls, len(boxes) - len(open_places)) as most_spent
        from query_table(named)
    ),

    placed as (
        select
            *,
            case when spent between 1 and most_spent then (1 << spent::integer) - 1 else 0 end as spent_marks,
            filled + case when given_scored then scored_step else 0 end
            + spent_marks * internal.box_bit(len(boxes)) as card_id,
            case when spent < all_bonus_rolls then most_rerolls else turn_rerolls end as own_rerolls,
            list_position(upper_totals[list_position(upper_bits, filled & upper_mask)], capped_total) as total_place,
            (len(boxes) - len(open_places)) * most_saved_per_turn as most_saved
        from numbered
    )

    select
        *,
        case
            -- A box that is taken off twice borrows from other bits, and an unknown one clears none.
            when bit_count(filled & (internal.one_turn() - 1)) != len(boxes) - len(open_places)
                then concat(boxes[list_mode(open_places)], ' is named twice.')
            when given_scored is null then 'yahtzee_scored must be true or false.'
            when given_scored and filled & yahtzee_bit = 0 then scored_message
            when not list_contains(forced_cards, filled)
                then 'the order is forced, so the open boxes must be the last ones.'
            when total_place is null
                then printf('the filled upper boxes cannot make an upper total of %.15g.', given_total)
            when internal.is_count_up_to(spent, most_spent) then null
            when all_bonus_rolls = 0 then of_game || ' has no bonus rolls.'
            when most_spent = 0
                then printf(
                    'no box is filled, so no bonus roll is spent: %d left, not %.15g.',
                    all_bonus_rolls, given_bonus_rolls
                )
            else printf(
                'the bonus rolls left must be from %d to %d, not %.15g; each filled box may have spent one.',
                all_bonus_rolls - most_spent, all_bonus_rolls, given_bonus_rolls
            )
        end as state_problem
    from placed;

-- One row, with the game's rules and a macro's arguments; none if the game is not built.
-- problem is null, or says what is wrong with the state or the need. The caller judges the dice and the rerolls.
create macro internal.find_state(game, state, need, faces, rerolls) as table
    with
    -- The arguments are read in a step with no table, so that no column can capture them.
    asked as (
        select
            unnest(state),  -- noqa: AL03
            need::double as given_need,
            faces as given_faces,
            rerolls::double as given_rerolls
    ),

    spelt as (
        select
            *,
            coalesce(internal.split_boxes(spellings, given_boxes), boxes) as open_names
        from asked
        cross join internal.rules
        -- Given a bare column of games, DuckDB would judge the position under every game's rules, and raise for any.
        where of_game = concat(game)
    ),

    with_places as (  -- noqa: ST03
        select
            *,
            list_transform(open_names, lambda name: internal.spelling(spellings, name)) as open_spellings,
            list_transform(open_spellings, lambda spelling: coalesce(spelt_boxes[spelling], 0)) as open_places,
            list_position(open_places, 0) as unread
        from spelt
    )

    select
        *,
        open_names[unread] as unread_name,
        case
            when unread is not null
                then internal.box_problem(of_game, boxes, spelt_choices[open_spellings[unread]], unread_name)
            when state_problem is not null then state_problem
            when given_need > most_need and save_rerolls then 'targets do not support saved rolls.'
            when given_need > most_need
                then
                    concat(
                        'a need of ', given_need::bigint, ' is not built. ',
                        internal.build_command(of_game, ' --max-target ' || internal.enough_targets(given_need, par))
                    )
            when given_need != floor(given_need) then 'the need must be a whole number.'
        end as problem
    from internal.judge_states('with_places');
