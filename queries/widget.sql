-- What is every option of this turn worth? This is one widget, recomputed from the next turn's values.
--
-- worths    a list with an entry for each option of the game (see options.sql); null where it is illegal
-- level     the worths with one count of rerolls left
-- measure   what a worth counts: expected points, or the chance of meeting a need or of winning

-- Each roll's worth: that of the player's best option, or of the adversary's.
create macro internal.roll_worths(roll_options, worths, adversary_moves) as list_transform(
    roll_options,
    lambda options: case
        when adversary_moves then list_min(list_select(worths, options))
        else list_max(list_select(worths, options))
    end
);

-- Each keep's worth: the mean over the rolls that it can become.
--
-- A macro's argument is pasted in wherever it is named, and inside a lambda it would be worked out again for each
-- element. `list_transform([x], lambda name: ...)[1]` is the way round that: it works x out once, and gives it a name.
create macro internal.keep_worths(keeps, worths_of_rolls) as list_transform(
    [worths_of_rolls],
    lambda rolls: list_transform(keeps, lambda keep: list_dot_product(list_select(rolls, keep.rolls), keep.chances))
)[1];

-- Every option's worth with the most rerolls left. `levels` has the outcomes' worths with 0, 1, ... rerolls left.
-- A level's options are its outcomes, and then the keeps, which are valued by the level below.
-- The adversary moves on every level that has keeps, and so is longer than a list of outcomes.
create macro internal.walk(keeps, roll_options, has_adversary, levels) as list_reduce(
    levels,
    lambda below, outcomes: outcomes || internal.keep_worths(
        keeps, internal.roll_worths(roll_options, below, has_adversary and len(below) > len(outcomes))
    )
);

-- The bit that marks a roll with so many rerolls left, in a turn that began with own_rerolls.
-- If those are more than every turn has, the last is a bonus roll.
create macro internal.bit_of_roll(rerolls, own_rerolls, turn_rerolls) as case
    when rerolls = own_rerolls then internal.first_roll_bit()
    when rerolls = 0 and own_rerolls > turn_rerolls then internal.bonus_roll_bit()
    else 0
end;

-- Whether an outcome of internal.steps can be taken on such a roll.
create macro internal.is_timely(roll_needs, roll_tested, rerolls, own_rerolls, turn_rerolls) as
roll_needs = roll_tested & internal.bit_of_roll(rerolls, own_rerolls, turn_rerolls);

-- One row: a position as numbers, beside its game's row of internal.rules. An impossible one raises an error.
create macro internal.checked_position(game, dice, rerolls, state, need) as table
    with
    judged as (
        select
            *,
            coalesce(problem, internal.dice_problem(given_faces, dice_count), case
                when open_places = [] then 'the card is full, so there is nothing left to play.'
                when not internal.is_count_up_to(given_rerolls, own_rerolls + most_saved)
                    then
                        printf(
                            'the rerolls left must be from 0 to %d, not %.15g.',
                            own_rerolls + most_saved, given_rerolls
                        )
            end) as any_problem
        from internal.find_state(game, state, need, internal.split_dice(dice), rerolls)
    )

    -- The error takes the place of the card, because DuckDB would skip one that no result depends on.
    select
        * replace (case when any_problem is null then card_id else error(any_problem) end as card_id),
        try_cast(capped_total as integer) as start_total,
        given_need::bigint as whole_need,
        try_cast(coalesce(given_rerolls, own_rerolls) as integer) as rerolls_left
    from judged;

-- One row for each outcome that is legal on a position's card, with the next turn's stored values for the card that it
-- leads to, and the slot in them.
create macro internal.legal_outcomes(game, dice, rerolls, state, need) as table
    with
    checked as (from internal.checked_position(game, dice, rerolls, state, need)),

    -- The few cards that the turn can lead to. DuckDB reads only the row groups that hold them.
    successors as (
        select
            card_id,
            start_total,
            given_faces,
            list_position(roll_faces, list_sort(given_faces)) as roll,
            rerolls_left,
            whole_need,
            upper_cap,
            turn_rerolls,
            own_rerolls,
            save_rerolls,
            outcomes,
            card_id + step as next_card,
            upper_totals[list_position(upper_bits, (card_id | bits) & upper_mask)] as next_totals,
            upper_slots[list_position(upper_bits, (card_id | bits) & upper_mask)] as next_slots
        from checked
        cross join internal.steps
        where steps.of_game = game and card_id & bits = 0
    ),

    with_stored_rows as (
        select
            successors.*,
            stored.first_state,
            stored.width,
            stored.state_values,
            unnest(successors.outcomes) as outcome
        from successors
        inner join internal.cards as stored on successors.next_card = stored.card_id
        where stored.of_game = game
    )

    select
        given_faces,
        roll,
        rerolls_left,
        whole_need,
        turn_rerolls,
        own_rerolls,
        outcome,
        outcome.gain as gain,  -- noqa: AL09
        next_card,
        state_values,
        list_position(next_totals, least(start_total + outcome.upper, upper_cap)) as next_place,
        next_slots[next_place] + 1 as slot,
        first_state + next_place - 1 as next_state_id,
        -- How far on in state_values the same slot lies with one more reroll saved.
        case when save_rerolls then width else 0 end as saving_stride
    from with_stored_rows
    where card_id & outcome.tested = outcome.needs;

-- One row: the game's row of internal.lattices, the roll, and measures, which has the `levels` of each measure.
-- `paid` is the name of a table of internal.legal_outcomes with a column chance, which is null in play for the mean.
create macro internal.gather(game, paid) as table
    with
    -- legal_worths[i][level][measure] is the worth of the outcome legal_options[i]; null on a level that it is not for.
    gathered as (
        select
            any_value(given_faces) as given_faces,
            any_value(roll) as roll,
            coalesce(any_value(rerolls_left), internal.unbuilt(game)) as given_rerolls,
            case when any_value(chance) is null then [1] else [1, 2] end as wanted_measures,
            list(outcome.option) as legal_options,
            list(list_transform(
                range(rerolls_left + 1),
                lambda unused_rerolls: case
                    when
                        internal.is_timely(
                            outcome.roll_needs, outcome.roll_tested, unused_rerolls, own_rerolls, turn_rerolls
                        )
                        then [gain + state_values[unused_rerolls * saving_stride + slot], chance]
                end
            )) as legal_worths
        from query_table(paid)
    )

    -- Turn that inside out, to measures[measure][level][option]. While the adversary moves, no outcome is legal.
    select
        lattices.*,
        gathered.given_faces,
        gathered.roll,
        gathered.given_rerolls,
        list_transform(
            gathered.wanted_measures,
            lambda measure: list_transform(
                range(1, gathered.given_rerolls + 2),
                lambda level: list_transform(
                    lattices.outcome_options,
                    lambda option: case
                        when level = 1 or not lattices.has_adversary
                            then gathered.legal_worths[list_position(gathered.legal_options, option)][level][measure]
                    end
                )
            )
        ) as measures
    from gathered
    left join internal.lattices on lattices.of_game = game;

-- That row for a position, in play for the mean or for a need.
create macro internal.widget(game, dice, rerolls, state, need) as table
    with
    stored_chances as (
        select * from internal.targets
        where of_game = game and need is not null
    ),

    for_the_need as (  -- noqa: ST03
        select
            legal.*,
            internal.chance(certain, starts, chances, slot, whole_need - gain) as chance
        from internal.legal_outcomes(game, dice, rerolls, state, need) as legal
        left join stored_chances on legal.next_card = stored_chances.card_id
    )

    from internal.gather(game, 'for_the_need');
