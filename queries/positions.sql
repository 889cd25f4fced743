-- Which state and roll does a position name, and if it is impossible, why?
--
-- Arguments other than game are read first, in a step with no table, so that no column can capture them.

create macro internal.unbuilt(game) as error(concat(game, ' is not built. Run: rollbook build --game ', game));

-- The place on the card, from 1, of each of some boxes; null for a name that the game does not know.
create macro internal.box_places(spellings, spelt_boxes, typed_boxes) as list_transform(
    typed_boxes,
    lambda typed: spelt_boxes[coalesce(
        list_position(spellings, typed),
        list_position(spellings, regexp_replace(lower(trim(nfc_normalize(typed))), '[\s-]+', '_', 'g'))
    )]
);

create macro internal.filled_bits(full_card, box_steps, open_places) as
full_card - coalesce(list_sum(list_transform(open_places, lambda place: box_steps[place]))::bigint, 0);

create macro internal.unknown_box(message, spellings, typed) as format(message, coalesce(typed, ''), spellings[
    list_grade_up(list_transform(spellings, lambda known: jaro_winkler_similarity(known, lower(typed))), 'desc')[1]
]);

-- Dice as a list, or as text such as '1 1 6 6 6', '11666' or '1,1,6,6,6', become a list of one text per die.
create macro internal.split_dice(dice) as regexp_extract_all(
    dice::varchar, case when regexp_full_match(dice::varchar, '\s*\d+\s*') then '\d' else '[^\s,\[\]]+' end
);

create macro internal.dice_problem(faces, wanted) as coalesce(
    'a die shows 1 to 6, not ' || list_filter(faces, lambda face: not regexp_full_match(face, '[1-6]'))[1] || '.',
    case
        when len(faces) is distinct from wanted
            then concat('expected ', wanted, ' dice, got ', coalesce(len(faces), 0), '.')
    end
);

-- One row, with the game's rules and the arguments; none if the game is not built.
-- problem is null, or says why the state is impossible.
create macro internal.find_state(game, open_boxes, upper_total, yahtzee_scored, need, dice, rerolls) as table
    with
    asked as (
        select
            open_boxes::varchar[] as given_boxes,
            coalesce(upper_total::double, 'nan') as given_total,
            yahtzee_scored::boolean as given_scored,
            need::double as given_need,
            dice as given_faces,
            coalesce(rerolls::double, 'nan') as given_rerolls
    ),

    named as (
        select
            *,
            internal.box_places(spellings, spelt_boxes, coalesce(given_boxes, boxes)) as open_places,
            case when given_total between threshold and 'inf' then threshold else given_total end as capped_total
        from asked
        cross join internal.rules
        -- Given a bare column of games, DuckDB would judge the position under every game's rules, and raise for any.
        where of_game = concat(game)
    ),

    numbered as (
        select
            *,
            internal.filled_bits(full_card, box_steps, open_places) as filled,
            given_boxes[list_position(open_places, null)] as unknown_box
        from named
    ),

    ranked as (
        select
            *,
            filled + case when given_scored then scored_bit else 0 end as card_id,
            list_position(upper_totals[list_position(upper_bits, filled & upper_mask)], capped_total) as total_place,
            most_rerolls_by_open[len(open_places) + 1] as most_rerolls
        from numbered
    )

    select
        *,
        case
            when list_position(open_places, null) is not null
                then internal.unknown_box(box_message, spellings, unknown_box)
            when list_unique(open_places) < len(open_places) then boxes[list_mode(open_places)] || ' is named twice.'
            when given_scored is null then 'yahtzee_scored must be true or false.'
            when given_scored and filled & yahtzee_bit = 0 then scored_message
            when not list_contains(forced_cards, filled)
                then 'the order is forced, so the open boxes must be the last ones.'
            when total_place is null
                then printf('the filled upper boxes cannot make an upper total of %.15g.', given_total)
            when given_need > most_need then format(need_message, greatest(given_need, 1)::bigint)
            when given_need != floor(given_need) then 'the need must be a whole number.'
        end as problem
    from ranked;

-- The chance of meeting a need from one slot of a card's row of internal.targets. Slots count from 1 here.
create macro internal.chance(certain, starts, chances, slot, need) as case
    when need <= certain[slot] then 1.0::double
    when starts[slot] + need - certain[slot] > starts[slot + 1] then 0.0
    else chances[starts[slot] + need - certain[slot]]
end;
