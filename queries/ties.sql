-- How are options ranked when some of them tie?
--
-- Rank 1 goes to the first option, in tie order, that is within `tie` of the best; rank 2 is the same choice among
-- the rest; and so on. That is not a sort, since an option may tie with two others that do not tie with each other.
-- tests/known/ties.toml holds this file to the kernel and the page.

-- Given worths in tie order, list their places by rank. A place may be mentioned again later, which counts for nothing.
-- The options take the lead one by one, from the best. Each leader brings along the earlier places that tie with it,
-- unless it has been brought along itself.
create macro internal.mentions(worths, tie) as list_reduce(
    list_transform(
        list_grade_up(worths, 'desc'),
        lambda leader: list_filter(
            range(1, leader + 1), lambda place: worths[place] between worths[leader] - tie and worths[leader]
        )
    ),
    lambda placed, party: case when list_contains(placed, party[-1]) then placed else placed || party end
);

create macro internal.first_mentions(places) as list_filter(places, lambda place, i: list_position(places, place) = i);

-- The one rule. `offered` is the name of a table with the lists means and chances: the options in tie order, with more
-- better. Each row gets `places`, those of its options from the best down.
-- The chances are null in play for the mean. Else they decide, and the means settle their ties.
create macro internal.ranked(offered) as table
    with
    ranked_by_mean as (
        select
            *,
            internal.mentions(means, internal.tie()) as by_mean
        from query_table(offered)
    ),

    aimed as (
        select
            *,
            list_select(chances, by_mean) as aims
        from ranked_by_mean
    ),

    ranked_by_chance as (
        select
            *,
            coalesce(list_select(by_mean, internal.mentions(aims, internal.chance_tie())), by_mean) as mentioned
        from aimed
    )

    select
        *,
        internal.first_mentions(mentioned) as places
    from ranked_by_chance;
