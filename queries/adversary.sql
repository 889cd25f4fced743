-- Which dice should an adversary make you reroll, when four formations have these scores?
-- All sums are whole numbers over 6^5 throws, so ties are exact.

-- Null if these are four scores; else what is wrong with them.
create macro internal.scores_problem(scores) as case
    when len(scores) is distinct from 4
        then format(
            'expected 4 scores (Yahtzee, large straight, small straight, full house), got {}.', coalesce(len(scores), 0)
        )
    else 'a score is a whole number from 0 to 10,000, not ' || [
        coalesce(score, 'null') for score in scores
        if not coalesce(regexp_full_match(score, '\d+') and try_cast(score as integer) <= 10000, false)
    ][1] || '.'
end;

create macro adversary(scores, dice) as table
    with
    asked as (
        select
            scores::varchar[] as given_scores,
            internal.split_dice(dice) as given_faces
    ),

    checked as materialized (
        select
            coalesce(internal.scores_problem(given_scores), internal.dice_problem(given_faces, 5)) as problem,
            case when problem is null then given_scores::integer[] else error(problem) end as points,
            case when problem is null then given_faces::integer[] else error(problem) end as faces
        from asked
    ),

    -- Every set of dice, by its mask. Those of fewer than two have no rows in internal.puzzle, and drop out below.
    sets as (
        select
            checked.points,
            [i::integer for i in range(5) if masks.mask >> i & 1 = 1] as reroll,
            list_sort([checked.faces[i + 1] for i in range(5) if masks.mask >> i & 1 = 0]) as kept
        from checked
        cross join range(32) as masks (mask)
    ),

    -- Over all throws, the sum of the highest score among the formations made.
    totals as (
        select
            sets.reroll,
            sum(puzzle.throws * coalesce(list_max(list_where(sets.points, puzzle.formations)), 0)) as total
        from sets
        inner join internal.puzzle on sets.kept = puzzle.kept
        group by sets.reroll
    )

    select
        (row_number() over (order by total, reroll))::integer as rank,
        reroll,
        total / internal.puzzle_throws() as expected
    from totals
    order by rank;

comment on macro table adversary is 'Every set of two or more dice to reroll, lowest expected score first.';
