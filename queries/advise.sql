-- What is the best play in a position, and what does each other play lose?

-- Order the places of a list of worths, which are in tie order. Each rank goes to the first remaining place that is
-- within `tie` of the best remaining one. So each leader in turn, unless it is placed already, brings along the
-- earlier places that tie with it. Only the first mention of a place counts.
create macro internal.mentions(worths, tie) as list_reduce(
    list_transform(
        list_grade_up(worths, 'desc'),
        lambda leader: list_filter(range(1, leader + 1), lambda place: worths[place] >= worths[leader] - tie)
    ),
    lambda placed, tied: case when list_contains(placed, tied[-1]) then placed else placed || tied end
);

create macro internal.first_mentions(places) as list_filter(places, lambda place, i: list_position(places, place) = i);

-- A stored code as a play: a mask over the dice as given, of which the earlier of equals are kept; or minus the box.
create macro internal.play(code, faces) as case
    when code >= 64 then 63 - code
    else list_sum(list_transform(
        list_grade_up(list_transform(faces, lambda face, i: (face, i))),
        lambda given, ascending: (code >> (ascending - 1) & 1) << (given - 1)
    ))::integer
end;

create macro advise(
    game, dice, rerolls, open_boxes := null, upper_total := 0, yahtzee_scored := false, need := null
) as table
    with
    -- worths has this roll's options for each measure. The adversary's are negated, so that more is always better.
    walked as (
        select
            given_faces,
            list_select(actions, roll_options[roll]) as actions,
            roll_codes[roll] as codes,
            case when hostile and given_rerolls > 0 then -1 else 1 end as side,
            list_transform(measures, lambda levels: list_transform(
                list_select(internal.walk(keeps, roll_options, hostile, levels), roll_options[roll]),
                lambda worth: side * worth
            )) as worths
        from internal.widget(game, dice, rerolls, open_boxes, upper_total, yahtzee_scored, need)
    ),

    by_mean as (
        select
            *,
            internal.mentions(worths[1], 1e-9) as mean_mentions
        from walked
    ),

    -- Without a need there is one measure, and it is ranked already.
    chances as (
        select
            *,
            list_select(worths[-1], mean_mentions) as last_worths
        from by_mean
    ),

    by_chance as (
        select
            *,
            case
                when len(worths) = 1 then mean_mentions
                else list_select(mean_mentions, internal.mentions(last_worths, 1e-6))
            end as mentions
        from chances
    ),

    options as (
        select
            *,
            list_max(last_worths) as best,
            unnest(list_transform(internal.first_mentions(mentions), lambda place, i: [place, i])) as ranked
        from by_chance
    )

    select
        ranked[2]::integer as rank,
        actions[ranked[1]] as action,
        internal.play(codes[ranked[1]], given_faces) as play,
        side * worths[-1][ranked[1]] as value,
        best - side * value as loss
    from options
    order by rank;

comment on macro table advise is 'Every legal option in a position, best first.';
