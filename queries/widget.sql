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
    position as (
        select
            *,
            coalesce(problem, internal.dice_problem(given_faces, dice_count), case
                when len(open_places) = 0 then 'the card is full, so there is nothing left to play.'
                when list_contains(range(turn_rerolls + most_saved + 1), given_rerolls) then null
                else printf(
                    'the rerolls left must be from 0 to %d, not %.15g.',
                    turn_rerolls + most_saved, coalesce(given_rerolls, 'nan')
                )
            end) as any_problem
        from
            internal.find_state(game, open_boxes, upper_total, yahtzee_scored, need, internal.split_dice(dice), rerolls)
    ),

    -- The few cards that the turn can lead to. DuckDB reads only the row groups that hold them.
    successors as (
        select
            position.card_id,
            position.threshold,
            position.capped_total::integer as upper_total,
            position.given_need::bigint as given_need,
            position.given_rerolls::integer as given_rerolls,
            position.save_rerolls,
            position.given_faces,
            list_position(position.roll_faces, list_sort(position.given_faces)) as roll,
            steps.endings,
            position.card_id + steps.step as next_card,
            list_position(position.upper_bits, next_card & position.upper_mask) as next_set,
            position.upper_totals[next_set] as totals,
            position.upper_slots[next_set] as slots
        from position
        cross join internal.steps
        where
            steps.of_game = game
            and case when position.any_problem is null then position.card_id else error(position.any_problem) end
            & steps.step & 8589934591 = 0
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
            *,
            slots[list_position(totals, least(upper_total + ending.upper, threshold))] + 1 as slot,
            given_need - ending.gain as next_need
        from later
        where card_id & ending.tested = ending.needs
    ),

    gathered as (
        select
            any_value(given_faces) as given_faces,
            any_value(roll) as roll,
            coalesce(any_value(given_rerolls), internal.unbuilt(game)) as given_rerolls,
            any_value(given_need) is not null as aiming,
            list(ending.option) as legal_options,
            list(list_transform(
                range(given_rerolls + 1),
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
