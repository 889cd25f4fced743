-- How is a whole turn played, and how can it end?

-- Every option of a widget on every level. `widget` is the name of a table with the row of internal.widget.
-- spare is the count of rerolls left, and chance is null in play for the mean.
create macro internal.option_worths(widget) as table
    with
    spares as (
        select
            *,
            unnest(range(given_rerolls + 1)) as spare
        from query_table(widget)
    ),

    levels as (
        select
            spare,
            case when has_adversary and spare > 0 then -1 else 1 end as side,
            list_transform(
                measures, lambda each: internal.walk(keeps, roll_options, has_adversary, each[:spare + 1])
            ) as worths
        from spares
    )

    select
        spare,
        side,
        generate_subscripts(worths[1], 1) as option,
        unnest(worths[1]) as mean,
        unnest(worths[2]) as chance
    from levels;

-- Each roll's choice: the option that advise ranks first.
-- `legal` is the name of a table of internal.option_worths, with a row for each roll that may take the option.
create macro internal.choices(legal) as table
    with
    -- Ranking takes long, and an option that is this far from the best cannot be first.
    close_to_the_best as (
        select * from query_table(legal)
        qualify
            side * coalesce(chance, mean)
            >= max(side * coalesce(chance, mean)) over (partition by spare, roll_id) - internal.chance_tie()
    ),

    by_roll as (  -- noqa: ST03
        select
            spare,
            roll_id,
            list({ 'option': option, 'action': action, 'mean': mean } order by option) as offered,
            list(side * mean order by option) as means,
            list(side * chance order by option) filter (chance is not null) as chances
        from close_to_the_best
        group by spare, roll_id
    ),

    chosen as (
        select
            spare,
            roll_id,
            offered[places[1]] as best
        from internal.ranked('by_roll')
    )

    select
        spare,
        roll_id,
        best.option,
        best.action,
        best.mean
    from chosen;

-- A widget is the same for every roll, but internal.widget asks for one.
create macro internal.any_roll(game) as (
    select any_value(first_keep.dice) from internal.keeps as first_keep
    where first_keep.of_game = game and first_keep.keep_id = 0
);

create macro internal.whole_turn(game, state) as table
    with
    whole_turn as materialized (  -- noqa: ST03
        from internal.widget(game, internal.any_roll(game), null, state, null)
    ),

    legal_options as (  -- noqa: ST03
        select
            worths.*,
            offers.roll_id,
            offers.action
        from internal.option_worths('whole_turn') as worths
        inner join internal.offers on worths.option = offers.option
        where offers.of_game = game and worths.mean is not null
    )

    select
        chosen.spare::integer as rerolls,
        thrown.dice,
        chosen.action,
        chosen.mean as value
    from internal.choices('legal_options') as chosen
    inner join internal.keeps as thrown on chosen.roll_id = thrown.keep_id
    where thrown.of_game = game
    order by chosen.spare, chosen.roll_id;

create macro internal.outcomes_of_roll(game, dice, rerolls, state) as table
    with
    legal as materialized (
        from internal.legal_outcomes(game, dice, rerolls, state, null)
    ),

    -- With no legal outcome at all, the game is not built.
    found as (
        select coalesce(any_value(roll), internal.unbuilt(game)) - 1 as roll_id from legal
    )

    select
        named.box,
        scored.points,
        scored.extra,
        legal.next_state_id,
        legal.outcome.gain + legal.state_values[legal.rerolls_left * legal.saving_stride + legal.slot] as value
    from found
    left join legal
        on internal.is_timely(
            legal.outcome.roll_needs, legal.outcome.roll_tested,
            legal.rerolls_left, legal.own_rerolls, legal.turn_rerolls
        )
    left join internal.outcome_options as scored on legal.outcome.option = scored.option and scored.of_game = game
    left join internal.boxes as named on scored.box_id = named.box_id and named.of_game = game
    left join internal.lattices on lattices.of_game = game
    where
        (found.roll_id is null or list_contains(scored.rolls, found.roll_id))
        and not (coalesce(lattices.has_adversary, false) and legal.rerolls_left > 0)
    order by scored.box_id;
