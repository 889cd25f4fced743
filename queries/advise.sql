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

    by_measure as (  -- noqa: ST03
        select
            *,
            worths[1] as means,
            worths[2] as chances
        from walked
    ),

    options as (
        select
            *,
            list_max(worths[-1]) as best,
            unnest(list_transform(places, lambda place, rank: { 'place': place, 'rank': rank })) as chosen
        from internal.ranked('by_measure')
    )

    select
        chosen.rank::integer as rank,
        actions[chosen.place] as action,
        internal.play(codes[chosen.place], given_faces) as play,
        case
            when chances is null then side * means[chosen.place]
            else internal.within_0_and_1(side * chances[chosen.place])
        end as value,
        least(best - worths[-1][chosen.place], case when chances is not null then 1 end) as loss
    from options
    order by rank;

create macro internal.advice_for(game, dice, rerolls, state, need) as table
    with this_turn as (from internal.widget(game, dice, rerolls, state, need))  -- noqa: ST03

    from internal.ranking('this_turn');
