-- What is the chance of winning, once a turn has ended in some way? A tie counts half.
--
-- rivals    the name of a table with a row for each opponent: rival_card, rival_slot, and given_lead over them
-- ends      the name of a table with next_card, slot and gain: where the turn leaves the mover, and what it earned
--
-- Slots count from 1 here.

-- A row of chances, for one need or deficit. Those up to `sure` are certain, and those past the list are impossible.
create macro internal.chance_of(sure, own_chances, need) as case
    when need <= sure then 1.0::double
    else coalesce(own_chances[need - sure], 0.0)
end;

-- One slot's part of a card's row of internal.targets.
create macro internal.slots_chances(starts, chances, slot) as chances[starts[slot] + 1:starts[slot + 1]]::double[];

-- A table of rivals, from a list of [card_id, capped upper total, lead] for states that are known to be possible.
create macro internal.listed_players(game, players) as table
    with
    listed as (select unnest(players::bigint[][]) as player),

    with_uppers as (
        select
            *,
            list_position(upper_bits, player[1] & upper_mask) as upper_place
        from listed
        cross join internal.rules
        where of_game = game
    )

    select
        player[1] as rival_card,
        upper_slots[upper_place][list_position(upper_totals[upper_place], player[2])] + 1 as rival_slot,
        player[3] as given_lead
    from with_uppers;

-- The rows of the table named `pairs`, which has this_mover and this_waiter, each with what is stored for that pair.
-- Tiles count from 1 and files from 0, and the view has two empty files in front.
create macro internal.stored_pairs(game, pairs) as table
    with
    located as materialized (
        select
            pair.*,
            (tiles.tile + 1)::ubigint as this_file
        from query_table(pairs) as pair
        inner join internal.tiles
            on
                pair.this_mover between tiles.first_mover and tiles.last_mover
                and pair.this_waiter between tiles.first_waiter and tiles.last_waiter
        where tiles.of_game = game
    )

    select
        located.* exclude (this_file),
        stored.certain,
        stored.chances
    from located
    inner join internal.duels as stored
        on
            located.this_file = stored.file_index
            and located.this_mover = stored.mover_key
            and located.this_waiter = stored.waiter_key
    where stored.of_game = game;

-- The rows of `ends`, each with its exact chance. The one rival moves next.
create macro internal.exact_chances(game, rivals, ends) as table
    with
    wanted as materialized (  -- noqa: ST03
        select
            ending.*,
            internal.duel_key(rival.rival_card, rival.rival_slot - 1) as this_mover,
            internal.duel_key(ending.next_card, ending.slot - 1) as this_waiter,
            -(rival.given_lead + ending.gain) as deficit
        from query_table(ends) as ending
        cross join query_table(rivals) as rival
    )

    select
        * exclude (this_mover, this_waiter, deficit, certain, chances),
        internal.chance_of(certain, chances, deficit) as chance
    from internal.stored_pairs(game, 'wanted');

-- How much of the chance may hang on totals beyond the highest need that is built.
create macro internal.most_cut_off() as 0.02;

-- The rows of `ends`, each with its estimated chance. A player's best chances of every need are read as if they were
-- the distribution of their points to come, and the chance is that of finishing ahead of every rival.
create macro internal.estimated_chances(game, rivals, ends) as table
    with
    limits as (
        select
            of_game,
            most_need,
            save_rerolls,
            good_score
        from internal.rules
        where of_game = game
    ),

    -- Only an inner join makes DuckDB skip the other row groups. The left joins below keep a row to raise an error on.
    their_cards as materialized (select distinct rival_card from query_table(rivals)),

    their_targets as materialized (
        select stored.*
        from their_cards
        inner join internal.targets as stored on their_cards.rival_card = stored.card_id
        where stored.of_game = game
    ),

    my_cards as materialized (
        select distinct next_card from query_table(ends)
        where exists (from their_cards)
    ),

    my_targets as materialized (
        select stored.*
        from my_cards
        inner join internal.targets as stored on my_cards.next_card = stored.card_id
        where stored.of_game = game
    ),

    theirs as materialized (
        select
            rival.given_lead,
            stored.certain[rival.rival_slot] as their_sure,
            internal.slots_chances(stored.starts, stored.chances, rival.rival_slot) as their_chances
        from query_table(rivals) as rival
        left join their_targets as stored on rival.rival_card = stored.card_id
    ),

    mine as materialized (
        select
            ending.*,
            row_number() over () as ending_number,
            stored.certain[ending.slot] as my_sure,
            internal.slots_chances(stored.starts, stored.chances, ending.slot) as my_chances
        from query_table(ends) as ending
        left join my_targets as stored on ending.next_card = stored.card_id
        where exists (from theirs)
    ),

    -- The tables stop at most_need. That matters when one player passes it and the other comes as far.
    cut_offs as (
        select
            max(abs(given_lead)) as widest_lead,
            sum(
                internal.chance_of(my_sure, my_chances, most_need)
                * internal.chance_of(their_sure, their_chances, most_need + least(0, given_lead + gain))
                + internal.chance_of(their_sure, their_chances, most_need)
                * internal.chance_of(my_sure, my_chances, most_need - greatest(0, given_lead + gain))
            ) as cut_off,
            any_value(gain + my_sure + len(my_chances)) as most_to_come
        from mine
        cross join theirs
        cross join limits
        group by ending_number
    ),

    judged as (
        select
            max(most_to_come) as top,
            max(cut_off) as worst_cut_off,
            greatest(1.2 * any_value(good_score) + max(widest_lead), 1.2 * any_value(most_need))::bigint as wanted_need,
            100 * (wanted_need // 100 + 1) as enough_need,
            case
                when any_value(save_rerolls) then 'play against an opponent does not support saved rolls.'
                when any_value(most_need) < 0 or worst_cut_off > internal.most_cut_off()
                    then
                        format(
                            'an estimate needs {0}targets. Run: rollbook build --game {1} --max-target {2}',
                            case when any_value(most_need) < 0 then '' else 'higher ' end,
                            any_value(of_game), enough_need
                        )
            end as problem
        from cut_offs
        cross join limits
    ),

    totals as (
        select unnest(range(case when problem is null then top + 1 else error(problem) end)) as to_come from judged
    ),

    -- The chance of being ahead of every rival with each number of points to come, from 0.
    by_points as (
        select
            to_come,
            product(1 - (
                internal.chance_of(their_sure, their_chances, given_lead + to_come)
                + internal.chance_of(their_sure, their_chances, given_lead + to_come + 1)
            ) / 2) as ahead
        from totals
        cross join theirs
        group by to_come
    ),

    curve as (
        select
            list(ahead order by to_come) as aheads,
            list_transform(aheads, lambda ahead, place: ahead - aheads[place - 1]) as rises
        from by_points
    )

    -- What the certain points give; and for each further point, its chance times what it adds.
    select
        mine.* exclude (ending_number, my_sure, my_chances),
        curve.aheads[mine.gain + mine.my_sure + 1] + list_dot_product(
            mine.my_chances || [0.0],
            curve.rises[mine.gain + mine.my_sure + 2:mine.gain + mine.my_sure + 1 + len(mine.my_chances)] || [0.0]
        ) as chance
    from mine
    cross join curve;
