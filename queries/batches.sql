-- Which states does a whole table of positions name?

-- `positions` is the name of a table with the columns row_id, open_places, upper_total, yahtzee_scored, bonus_rolls,
-- roll_id and rerolls. An impossible row is left out, but one whose card is finished is not.
create macro internal.locate(game, positions) as table
    with
    named_states as (  -- noqa: ST03
        select
            rules.*,
            given.row_id,
            given.roll_id,
            given.rerolls,
            given.open_places,
            coalesce(given.upper_total, 'nan') as given_total,
            given.yahtzee_scored as given_scored,
            given.bonus_rolls as given_bonus_rolls
        from query_table(positions) as given
        cross join internal.rules
        where rules.of_game = game
    ),

    possible as (
        select
            row_id,
            card_id,
            total_place,
            capped_total,
            roll_id,
            rerolls,
            len(open_places) = 0 as finished
        from internal.judge_states('named_states')
        where
            state_problem is null
            and roll_id is not null
            and internal.is_count_up_to(rerolls, own_rerolls + most_saved)
    )

    select
        possible.row_id,
        possible.card_id,
        possible.finished,
        cards.first_state + possible.total_place - 1 as state_id,
        possible.capped_total::bigint as upper_total,
        possible.roll_id::bigint as roll_id,
        possible.rerolls::bigint as rerolls
    from possible
    inner join internal.cards on possible.card_id = cards.card_id
    where cards.of_game = game;
