-- What is the chance of winning, once a turn has ended in some way? A tie counts half.
--
-- opponents  the name of a table with a row for each opponent: their_card, their_slot, and given_lead over them
-- outcomes   the name of a table with next_card, slot and gain: where the turn leaves the mover, and what it earned
--
-- Slots count from 1 here.

-- A row of chances, for one need. Those up to `sure` are certain, and those past the list are impossible.
create macro internal.chance_of(sure, own_chances, need) as case
    when need <= sure then 1.0::double
    else coalesce(own_chances[need - sure], 0.0)
end;

-- One slot's part of a card's row of internal.targets.
create macro internal.slots_chances(starts, chances, slot) as chances[starts[slot] + 1:starts[slot + 1]]::double[];

-- The rows of the table named `pairs`, which has this_mover and this_opponent, each with what is stored for that pair.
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
                and pair.this_opponent between tiles.first_waiter and tiles.last_waiter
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
            and located.this_opponent = stored.waiter_key
    where stored.of_game = game;

-- The rows of `outcomes`, each with its exact chance. The one opponent moves next.
create macro internal.exact_chances(game, opponents, outcomes) as table
    with
    wanted as materialized (  -- noqa: ST03
        select
            taken.*,
            internal.duel_key(opponent.their_card, opponent.their_slot - 1) as this_mover,
            internal.duel_key(taken.next_card, taken.slot - 1) as this_opponent,
            -(opponent.given_lead + taken.gain) as need
        from query_table(outcomes) as taken
        cross join query_table(opponents) as opponent
    )

    select
        * exclude (this_mover, this_opponent, need, certain, chances),
        internal.chance_of(certain, chances, need) as chance
    from internal.stored_pairs(game, 'wanted');

-- How much of the chance may hang on totals beyond the highest need that is built.
create macro internal.most_cut_off() as 0.02;

-- The rows of `outcomes`, each with its estimated chance. A player's best chances of every need are read as the
-- distribution of their points to come, and the chance is that of finishing ahead of every opponent.
-- Where the targets do not go far enough, the chance is null, and wanted_need says how far they should.
-- `their_rows` and `my_rows` name tables that have the rows of internal.targets for those players' cards.
create macro internal.estimated_chances(game, opponents, outcomes, their_rows, my_rows) as table
    with
    limits as (
        select
            most_need,
            par
        from internal.rules
        where of_game = game
    ),

    -- Only an inner join makes DuckDB skip the other row groups. The left joins below keep a row to raise an error on.
    their_cards as materialized (select distinct their_card from query_table(opponents)),

    their_targets as materialized (
        select stored.*
        from their_cards
        inner join query_table(their_rows) as stored on their_cards.their_card = stored.card_id
        where stored.of_game = game
    ),

    my_cards as materialized (
        select distinct next_card from query_table(outcomes)
        where exists (from their_cards)
    ),

    my_targets as materialized (
        select stored.*
        from my_cards
        inner join query_table(my_rows) as stored on my_cards.next_card = stored.card_id
        where stored.of_game = game
    ),

    theirs as materialized (
        select
            opponent.given_lead,
            stored.certain[opponent.their_slot] as their_sure,
            internal.slots_chances(stored.starts, stored.chances, opponent.their_slot) as their_chances
        from query_table(opponents) as opponent
        left join their_targets as stored on opponent.their_card = stored.card_id
    ),

    mine as materialized (
        select
            taken.*,
            row_number() over () as outcome_number,
            stored.certain[taken.slot] as my_sure,
            internal.slots_chances(stored.starts, stored.chances, taken.slot) as my_chances
        from query_table(outcomes) as taken
        left join my_targets as stored on taken.next_card = stored.card_id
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
        group by outcome_number
    ),

    judged as materialized (
        select
            max(most_to_come) as top,
            case
                when any_value(most_need) < 0 or max(cut_off) > internal.most_cut_off()
                    then greatest(1.8 * any_value(par) + max(widest_lead), 1.2 * any_value(most_need))::bigint
            end as wanted_need
        from cut_offs
        cross join limits
    ),

    totals as (
        select unnest(range(top + 1)) as to_come from judged
        where wanted_need is null
    ),

    -- The chance of being ahead of every opponent with each number of points to come, from 0.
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
        mine.* exclude (outcome_number, my_sure, my_chances),
        judged.wanted_need,
        case
            when judged.wanted_need is null
                then least(1, greatest(0, curve.aheads[mine.gain + mine.my_sure + 1] + list_dot_product(
                    mine.my_chances || [0.0],
                    curve.rises[mine.gain + mine.my_sure + 2:mine.gain + mine.my_sure + 1 + len(mine.my_chances)]
                    || [0.0]
                )))
        end as chance
    from mine
    cross join curve
    cross join judged;

-- The same for the public macros, which can only raise an error where there is no estimate.
-- The targets are filtered by game only after the join on the card. Else a call for each row of a table would pair
-- every one of those rows with all the game's targets.
create macro internal.estimates_or_error(game, opponents, outcomes) as table
    select
        estimated.* exclude (wanted_need, chance),
        case
            when estimated.wanted_need is null then estimated.chance
            when limits.save_rerolls then error('play against an opponent does not support saved rolls.')
            else error(concat(
                'an estimate needs ', case when limits.most_need >= 0 then 'higher ' end, 'targets. ',
                internal.build_command(
                    limits.of_game, ' --max-target ' || internal.enough_targets(estimated.wanted_need, limits.par)
                )
            ))
        end as chance
    from internal.estimated_chances(game, opponents, outcomes, 'internal.targets', 'internal.targets') as estimated
    cross join internal.rules as limits
    where limits.of_game = game;
