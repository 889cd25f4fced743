-- What is a card worth in a game with columns? This is pipeline/columns/kernel/network.py, for DuckDB clients.

create view card_columns as
select
    of_game as game,
    name as column_name,
    column_id + 1 as position,
    times,
    fill_order,
    fill_only
from internal.card_columns;

comment on view card_columns is 'A column of a card, in a game that has some.';
comment on column card_columns.times is 'It multiplies the whole total of the column.';
comment on column card_columns.fill_order is 'down or up; null for any order.';
comment on column card_columns.fill_only is 'The key only of the rules file; null if it has none.';

create view network as
select
    of_game as game,
    input,
    linear,
    weights
from internal.network;

comment on view network is 'An input of the learned network of a game with columns. One more row is the output.';
comment on column network.input is 'Its kind, and then its numbers: "open 2 0" is the first box of the third column.';
comment on column network.linear is 'What it adds to the value directly.';
comment on column network.weights is 'What it adds to each rectified unit; for the output, what each unit adds.';

-- Every box with its points, which are null while it is open. `asked` has a game_name and a card_text.
create macro internal.read_cells(asked) as table
    with
    entries as (
        select
            game_name,
            trim(split_part(entry, '=', 1)) as typed_name,
            trim(split_part(entry, '=', 2)) as typed_points,
            contains(entry, '=') and regexp_full_match(typed_points, '\d{1,9}|\p{Pd}*') as is_readable,
            places[internal.spelling(spellings, typed_name)] as meant,
            trim(entry) as whole_entry
        from query_table(asked)
        inner join internal.spellings on game_name = of_game
        cross join unnest(string_split(card_text, ',')) as split (entry)
        where lower(trim(entry)) not in ('', 'none')
    ),

    named as (
        select
            case
                when not is_readable then error(format('''{}'' is not a box with its points.', whole_entry))
                when len(meant) = 1 then meant[1] - 1
                when len(meant) > 1 then error(format('''{}'' could be several boxes; write column.box.', typed_name))
                when not ends_with(lower(typed_name), 'bonus')
                    then error(format('{} has no box ''{}''.', game_name, typed_name))
            end as named_box,
            count(*) as mentions,
            any_value(try_cast(typed_points as integer)) as given_points
        from entries
        group by named_box
    )

    select
        cells.*,
        case
            when mentions > 1 then error(box || ' is named twice.')
            when not list_contains(possible, given_points) then error(format('{} cannot hold {}.', box, given_points))
            else given_points
        end as points
    from query_table(asked)
    inner join internal.column_boxes as cells on game_name = cells.of_game
    left join named on box_id = named_box;

-- For each column of those cells: the bonus that it has earned, the guess at its spread, and its inputs.
create macro internal.read_columns(cells) as table
    with
    sums as (
        select
            of_game,
            column_id,
            count(points) as filled,
            list(concat_ws(' ', 'open', column_id, row_id)) filter (points is null) as open_inputs,
            min(row_id) filter (points is null) < max(row_id) filter (points is not null) as has_gap_above,
            max(row_id) filter (points is null) > min(row_id) filter (points is not null) as has_gap_below,
            coalesce(sum(points) filter (face is not null), 0) as upper_total,
            count(*) filter (face is not null and points is null) as open_uppers,
            sum(par) filter (face is not null and points is null) as open_par,
            sum(most) filter (face is not null and points is null) as open_most,
            any_value(points) filter ('high' in roles) as high,
            any_value(points) filter ('low' in roles) as low,
            any_value(points) filter ('times' in roles) as factor,
            sum(coalesce(points, typical)) filter ('high' in roles)
            - sum(coalesce(points, typical)) filter ('low' in roles) as likely_gap,
            sum(coalesce(points, typical)) filter ('times' in roles) as likely_factor,
            bool_or(points = 0 and 'extra_yahtzee' in roles) as is_spoilt
        from query_table(cells)
        group by of_game, column_id
    ),

    judged as (
        select
            *,
            len(list_filter(thresholds, lambda least: least <= upper_total)) as tier,
            len(list_filter(thresholds, lambda least: least <= upper_total + open_most)) as best_tier,
            coalesce(bonuses[tier], 0) as earned,
            upper_total + open_par - thresholds[tier + 1] as upper_lead,
            likely_gap is not null
            and not coalesce(high = 0 or low = 0 or factor = 0 or high <= low or high + low + factor > 0, false)
                as can_spread
        from sums
        inner join internal.learned_game using (of_game)
        inner join internal.card_columns using (of_game, column_id)
    )

    select
        case
            when (fill_order = 'down' and has_gap_above) or (fill_order = 'up' and has_gap_below)
                then error(format('the column {} is filled in order, so it cannot have a gap.', name))
            else times * earned
        end as bonus,
        case when can_spread then times * greatest(likely_gap, 0) * likely_factor else 0 end as guess,
        coalesce(len(open_inputs), 0) as open_count,
        list_concat(open_inputs, [
            concat_ws(' ', 'filled', column_id, filled),
            case
                when bonuses[best_tier] > earned
                    then concat_ws(' ', 'upper', column_id, tier, open_uppers, greatest(-15, least(upper_lead, 15)))
            end,
            case
                when can_spread and coalesce(high, low) is not null
                    then concat_ws(
                        ' ', 'gap', column_id, (high is not null)::integer + 2 * (low is not null)::integer,
                        greatest(-4, least(likely_gap, 19))
                    )
            end,
            case when can_spread and factor is not null then concat_ws(' ', 'factor', column_id, least(factor, 6)) end,
            case when is_spoilt then concat_ws(' ', 'spoilt', column_id) end
        ]) as inputs
    from judged;

create macro card_value(game, card := null) as (
    with
    asked_card as (
        select
            game::varchar as game_name,
            coalesce(card::varchar, '') as card_text
    ),

    asked_cells as (from internal.read_cells('asked_card')),  -- noqa: ST03

    whole_card as (
        select
            sum(bonus) as bonuses,
            sum(guess) as guesses,
            sum(open_count) as turns,
            list_append(flatten(list(inputs)), concat('turns ', turns)) as active
        from internal.read_columns('asked_cells')
    ),

    weighed as (
        select
            linear,
            weights,
            input = 'output' as is_output
        from internal.network, asked_card, whole_card
        where of_game = game_name and (input = 'output' or list_contains(active, input))
    ),

    by_unit as (
        select
            is_output,
            unnest(weights) as weight,
            generate_subscripts(weights, 1) as unit
        from weighed
    ),

    units as (
        select greatest(sum(weight) filter (not is_output), 0) * sum(weight) filter (is_output) as response
        from by_unit
        group by unit
    )

    select
        case
            when turns is null
                then error(concat(game_name, ' is no built game with columns. For an exact game, use state_value.'))
            when turns = 0 then bonuses::double
            else bonuses + guesses + (select sum(linear) from weighed) + (select sum(response) from units)
        end
    from whole_card, asked_card
);

comment on macro card_value is 'Learned, never exact: the points to come on a card with columns, with its bonuses.';
