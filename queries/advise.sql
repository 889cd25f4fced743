-- What is the best play in a position, and what does each other play lose?

-- For each die in ascending order, its place from 1 among the dice as given. Of equal dice, the earlier comes first.
create macro internal.ascending_places(faces) as list_grade_up(list_transform(faces, lambda face, i: (face, i)));

-- A stored code as a play: minus the box's place on the card, or the mask moved to the dice as they were given.
create macro internal.play(code, faces) as case
    when code >= internal.score_code() then -(code - internal.score_code() + 1)
    else list_sum(list_transform(
        internal.ascending_places(faces), lambda given, ascending: (code >> (ascending - 1) & 1) << (given - 1)
    ))::integer
end;

-- The options of a roll, best first. `widget` is the name of a table with the row of internal.gather.
create macro internal.ranking(widget) as table
    with
    -- This roll's options, as lists in tie order. worths has one for the mean, and may have one for a chance.
    -- The adversary's worths are negated, so that more is always better for whoever moves.
    walked as (
        select
            given_faces,
            list_select(actions, roll_options[roll]) as actions,
            roll_codes[roll] as codes,
            case when has_adversary and given_rerolls > 0 then -1 else 1 end as side,
            list_transform(measures, lambda levels: list_transform(
                list_select(internal.walk(keeps, roll_options, has_adversary, levels), roll_options[roll]),
                lambda worth: side * worth
            )) as worths
        from query_table(widget)
    ),

    ranked_by_mean as (
        select
            *,
            internal.mentions(worths[1], internal.tie()) as by_mean
        from walked
    ),

    -- The aim is what is played for: the last measure. It is listed by mean, so that the mean settles its ties.
    aimed as (
        select
            *,
            list_select(worths[-1], by_mean) as aims
        from ranked_by_mean
    ),

    ranked_by_aim as (
        select
            *,
            case
                when len(worths) = 1 then by_mean
                else list_select(by_mean, internal.mentions(aims, internal.chance_tie()))
            end as by_aim
        from aimed
    ),

    options as (
        select
            *,
            list_max(aims) as best,
            unnest(list_transform(
                internal.first_mentions(by_aim), lambda place, rank: { 'place': place, 'rank': rank }
            )) as chosen
        from ranked_by_aim
    )

    select
        chosen.rank::integer as rank,
        actions[chosen.place] as action,
        internal.play(codes[chosen.place], given_faces) as play,
        side * worths[-1][chosen.place] as value,
        best - side * value as loss
    from options
    order by rank;

create macro advise(
    game, dice, rerolls := null, open_boxes := null, upper_total := 0, yahtzee_scored := false, need := null
) as table
    with
    this_turn as (  -- noqa: ST03
        from internal.widget(game, dice, rerolls, open_boxes, upper_total, yahtzee_scored, need)
    )

    from internal.ranking('this_turn');

comment on macro table advise is 'Every legal option in a position, best first.';

-- The same in play for the mean, for a position that Python has read. It skips the checks, so there is less to plan.
create macro internal.advise_trusted(game, card, capped_total, faces, rerolls) as table
    with
    trusted as (  -- noqa: ST03
        select
            *,
            card::bigint as card_id,
            capped_total::integer as start_total,
            faces::varchar[] as given_faces,
            rerolls::integer as rerolls_left,
            null::bigint as whole_need
        from internal.rules
        where of_game = game
    ),

    for_the_mean as (  -- noqa: ST03
        select
            *,
            null::double as chance
        from internal.outcomes_from(game, 'trusted')
    ),

    this_turn as (from internal.gather(game, 'for_the_mean'))  -- noqa: ST03

    from internal.ranking('this_turn');
