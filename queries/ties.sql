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
        lambda leader: list_filter(range(1, leader + 1), lambda place: worths[place] >= worths[leader] - tie)
    ),
    lambda placed, party: case when list_contains(placed, party[-1]) then placed else placed || party end
);

create macro internal.first_mentions(places) as list_transform(
    [places], lambda mentioned: list_filter(mentioned, lambda place, i: list_position(mentioned, place) = i)
)[1];

-- The one rule, for a whole position: the places of its options, best first. The options are listed in tie order, and
-- more is better. `chances` is null in play for the mean. Else the chances decide, and the means settle their ties.
-- See widget.sql for the use of `list_transform([x], lambda name: ...)[1]`.
create macro internal.ranked_places(means, chances) as list_transform(
    [internal.first_mentions(internal.mentions(means, internal.tie()))],
    lambda by_mean: case
        when chances is null then by_mean
        else list_transform(
            [list_select(chances, by_mean)],
            lambda aims: list_select(by_mean, internal.first_mentions(internal.mentions(aims, internal.chance_tie())))
        )[1]
    end
)[1];
