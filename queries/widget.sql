-- What is every option of this turn worth? This is one widget, recomputed from the next turn's values.
--
-- Worths are lists with an entry for each option of the game (see internal.endings), null where it is illegal.

-- Each roll's worth: that of the player's best option, or of the adversary's.
create macro internal.roll_worths(roll_options, worths, adversary_moves) as list_transform(
    roll_options,
    lambda options: case
        when adversary_moves then list_min(list_select(worths, options))
        else list_max(list_select(worths, options))
    end
);

-- `levels` has the outcomes' worths with 0, 1, ... rerolls left. Each step up averages the level below into
-- the keeps' worths, and puts those after the outcomes'. The result is every option's worth at the last level.
create macro internal.walk(keeps, roll_options, hostile, levels) as list_reduce(
    levels,
    lambda below, endings: endings || list_transform(
        [internal.roll_worths(roll_options, below, hostile and len(below) > len(endings))],
        lambda rolls: list_transform(keeps, lambda keep: list_dot_product(list_select(rolls, keep.rolls), keep.chances))
    )[1]
);

-- One row: the game's lattice, the roll, and measures. That holds the `levels` of expected points and, with
-- a need, those of the chance of meeting it. An impossible position raises an error.
create macro internal.widget(game, dice, rerolls, open_boxes, upper_total, yahtzee_scored, need) as table
    with
    checked as (
        select
            card_id,
            threshold,
            save_rerolls,
            upper_mask,
            upper_bits,
            upper_totals,
            upper_slots,
            given_faces,
            try_cast(capped_total as integer) as start_total,
            given_need::bigint as whole_need,
            try_cast(given_rerolls as integer) as rerolls_left,
            list_position(roll_faces, list_sort(given_faces)) as roll,
            coalesce(problem, internal.dice_problem(given_faces, dice_count), case
                when open_places = [] then 'the card is full, so there is nothing left to play.'
                when list_contains(range(most_rerolls + 1), given_rerolls) then null
                else printf('the rerolls left must be from 0 to %d, not %.15g.', most_rerolls, given_rerolls)
            end) as any_problem
        from
            internal.find_state(game, open_boxes, upper_total, yahtzee_scored, need, internal.split_dice(dice), rerolls)
    ),

    -- The few cards that the turn can lead to. DuckDB reads only the row groups that hold them.
    successors as (
        select
            checked.* exclude (upper_mask, upper_bits, upper_totals, upper_slots, any_problem),
            endings,
            card_id + step as next_card,
            upper_totals[list_position(upper_bits, (card_id | bits) & upper_mask)] as totals,
            upper_slots[list_position(upper_bits, (card_id | bits) & upper_mask)] as slots
        from checked
        cross join internal.steps
        where of_game = game and case when any_problem is null then card_id else error(any_problem) end & bits = 0
    ),

    stored_chances as (
        select * from internal.targets
        where of_game = game and need is not null
    ),

    later as (
        select
            successors.*,
            stored.width,
            stored.state_values,
            stored_chances.certain,
            stored_chances.starts,
            stored_chances.chances,
            unnest(successors.endings) as ending
        from successors
        inner join internal.cards as stored on successors.next_card = stored.card_id
        left join stored_chances on successors.next_card = stored_chances.card_id
        where stored.of_game = game
    ),

    legal as (
        select
            given_faces,
            roll,
            rerolls_left,
            save_rerolls,
            whole_need,
            width,
            state_values,
            certain,
            starts,
            chances,
            ending,
            slots[list_position(totals, least(start_total + ending.upper, threshold))] + 1 as slot,
            whole_need - ending.gain as next_need
        from later
        where card_id & ending.tested = ending.needs
    ),

    gathered as (
        select
            any_value(given_faces) as given_faces,
            any_value(roll) as roll,
            coalesce(any_value(rerolls_left), internal.unbuilt(game)) as given_rerolls,
            any_value(whole_need) is not null as aiming,
            list(ending.option) as legal_options,
            list(list_transform(
                range(rerolls_left + 1),
                lambda unused: [
                    ending.gain + state_values[case when save_rerolls then unused * width else 0 end + slot],
                    internal.chance(certain, starts, chances, slot, next_need)
                ]
            )) as legal_worths
        from legal
    )

    select
        lattices.*,
        gathered.given_faces,
        gathered.roll,
        gathered.given_rerolls,
        list_transform(
            case when gathered.aiming then [1, 2] else [1] end,
            lambda measure: list_transform(
                range(1, gathered.given_rerolls + 2),
                lambda level: list_transform(
                    lattices.ending_options,
                    lambda option: case
                        when level = 1 or not lattices.hostile
                            then gathered.legal_worths[list_position(gathered.legal_options, option)][level][measure]
                    end
                )
            )
        ) as measures
    from gathered
    left join internal.lattices on lattices.of_game = game;
