-- What is a card worth in a game with columns? This is pipeline/learned/kernel/network.py, for DuckDB clients.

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
comment on column card_columns.fill_order is 'down, up, outward or inward; null for any order.';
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

-- A network of format 4 stored no readings. These are the ones that it was learned with.
create view internal.readings_of_format_4 as
with
boxes as (
    from internal.column_boxes
    where column_id = 0 and of_game not in (select stored.of_game from internal.stored_readings as stored)
),

upper_boxes as (
    select
        of_game,
        par,
        1 << (row_number() over (partition by of_game order by row_id) - 1) as bit
    from boxes
    where face is not null
),

open_sets as (
    select
        of_game,
        part,
        sum(par) filter (part & bit > 0) as open_par
    from upper_boxes, range(1, 64) as sets (part)  -- noqa: AL05
    group by of_game, part
    having part <= sum(bit)
),

spreads as (
    select
        of_game,
        any_value(typical) filter ('high' in roles) as typical_high,
        any_value(typical) filter ('low' in roles) as typical_low,
        any_value(typical) filter ('times' in roles) as typical_factor,
        range(-any_value(most) filter ('low' in roles), 1 + any_value(most) filter ('high' in roles)) as gaps,
        range(1 + any_value(most) filter ('times' in roles)) as factors
    from boxes
    group by of_game
),

likely_gaps as (
    select
        of_game,
        part,
        amount,
        amount + typical_high * (1 - part % 2) - typical_low * (1 - part // 2) as likely
    from spreads, range(4) as filled (part), unnest(gaps) as gap (amount)  -- noqa: AL05
)

select
    of_game,
    'upper' as kind,
    part,
    amount,
    greatest(-15, least(amount + open_par - list_filter(thresholds, lambda least: least > amount)[1], 15)) as level,
    0 as guess
from open_sets
inner join internal.learned_game using (of_game)
cross join unnest(range(thresholds[-1])) as total (amount)
union all
select
    of_game,
    'gap' as kind,
    4 * column_id + likely_gaps.part as part,  -- as `Reading` in pipeline/learned/readings.py has it
    amount,
    greatest(-4, least(likely, 19)) as level,
    greatest(likely, 0) as guess
from likely_gaps
inner join internal.card_columns using (of_game)
union all
select
    of_game,
    'factor' as kind,
    column_id as part,
    amount,
    greatest(1, least(amount, 6)) as level,
    case when amount = 0 then typical_factor else amount end as guess
from spreads
inner join internal.card_columns using (of_game)
cross join unnest(factors) as factor (amount);

create view internal.readings as
from internal.stored_readings
union all
select
    of_game,
    kind,
    part::integer as part,
    amount::integer as amount,
    level::integer as level,
    guess::double as guess
from internal.readings_of_format_4;

-- For each column of those cells, its tally as in pipeline/learned/layout.py, and the bonus that it has earned.
create macro internal.read_tallies(cells) as table
    with
    placed as (
        select
            *,
            1 << greatest(count(face) over (partition by column_id order by row_id) - 1, 0) as upper_bit,
            fill_order in ('outward', 'inward') and 'above_the_cut' in roles as is_in_first_half,
            case fill_order
                when 'down' then 1
                when 'up' then -1
                when 'outward' then 1 - 2 * is_in_first_half::integer
                when 'inward' then 2 * is_in_first_half::integer - 1
            end as direction,
            lag(points is null) over (partition by column_id, is_in_first_half order by direction * row_id) as is_early
        from query_table(cells)
        inner join internal.card_columns using (of_game, column_id)
    ),

    sums as (
        select
            of_game,
            column_id,
            name,
            times,
            coalesce(sum(2::bigint << row_id) filter (points is not null), 0) as filled_bits,
            count(points) as filled,
            coalesce(list(row_id) filter (points is null), []) as open_rows,
            bool_or(direction is not null and is_early and points is not null) as has_a_gap,
            coalesce(sum(points) filter (face is not null), 0) as upper_total,
            sum(upper_bit) filter (face is not null and points is null) as open_uppers,
            sum(most) filter (face is not null and points is null) as open_most,
            any_value(points) filter ('high' in roles) as high,
            any_value(points) filter ('low' in roles) as low,
            any_value(points) filter ('times' in roles) as factor,
            bool_or(points is null and list_has_any(roles, ['high', 'low', 'times'])) as is_spread_open,
            bool_or('signed' in roles) as is_signed,
            bool_or('both' in roles) as is_limited,
            coalesce(bool_or(points = 0 and 'extra_yahtzee' in roles), false) as is_spoilt
        from placed
        group by of_game, column_id, name, times
    ),

    judged as (
        select
            *,
            len(list_filter(thresholds, lambda least: least <= upper_total)) as tier,
            len(list_filter(thresholds, lambda least: least <= upper_total + open_most)) as best_tier,
            coalesce(bonuses[tier], 0) as earned,
            coalesce(bonuses[best_tier] > earned, false) as can_earn_more,
            is_spread_open
            and not coalesce(high = 0 or low = 0 or factor = 0 or high = low or (high < low and not is_signed), false)
                as can_spread
        from sums
        inner join internal.learned_game using (of_game)
    )

    select
        of_game,
        column_id,
        times,
        filled_bits,
        filled,
        open_rows,
        tier,
        is_spoilt,
        case
            when has_a_gap then error(format('the column {} is filled in order, so it cannot have a gap.', name))
            when is_limited and high > 0 and high <= low then error(format('in {}, high must be above low.', name))
            else times * earned
        end as bonus,
        case when can_earn_more then open_uppers end as open_uppers,
        case when can_earn_more then upper_total else thresholds[-1] end as live_total,
        case when can_spread then (high is not null)::integer + 2 * (low is not null)::integer end as pair_filled,
        case when can_spread then coalesce(high, 0) - coalesce(low, 0) else 0 end as gap,
        case when can_spread then coalesce(factor, 1) else 0 end as live_factor,
        case when can_spread then coalesce(factor, 0) end as factor_points
    from judged;

-- For each of those tallies, its guess and its inputs. Columns with the same rules are sorted by their tallies first.
create macro internal.read_columns(tallies) as table
    with
    own_readings as materialized (
        from internal.readings
        where of_game = (select any_value(asked.of_game) from query_table(tallies) as asked)
    ),

    grouped as (
        select
            tally.*,
            coalesce(alike.level, column_id) as first_alike,
            row_number() over (
                partition by first_alike order by filled_bits, live_total, gap, live_factor, is_spoilt
            ) as rank,
            list_sort(list(column_id) over (partition by first_alike))[rank] as place
        from query_table(tallies) as tally
        left join own_readings as alike on alike.kind = 'alike' and column_id = alike.part
    )

    select
        bonus,
        times * (coalesce(by_upper.guess, 0) + coalesce(by_gap.guess * by_factor.guess, 0)) as guess,
        len(open_rows) as open_count,
        list_concat(list_transform(open_rows, lambda open_row: concat_ws(' ', 'open', place, open_row)), [
            concat_ws(' ', 'filled', place, filled),
            'upper ' || place || ' ' || tier || ' ' || bit_count(open_uppers::integer) || ' ' || by_upper.level,
            case when pair_filled > 0 then concat_ws(' ', 'gap', place, pair_filled, by_gap.level) end,
            case when factor_points > 0 then concat_ws(' ', 'factor', place, by_factor.level) end,
            case when is_spoilt then concat_ws(' ', 'spoilt', place) end
        ]) as inputs
    from grouped
    left join own_readings as by_upper
        on by_upper.kind = 'upper' and open_uppers = by_upper.part and live_total = by_upper.amount
    left join own_readings as by_gap
        on by_gap.kind = 'gap' and 4 * column_id + pair_filled = by_gap.part and gap = by_gap.amount
    left join own_readings as by_factor
        on by_factor.kind = 'factor' and column_id = by_factor.part and factor_points = by_factor.amount;

create macro card_value(game, card := null) as (
    with
    asked_card as (
        select
            game::varchar as game_name,
            coalesce(card::varchar, '') as card_text
    ),

    asked_cells as (from internal.read_cells('asked_card')),  -- noqa: ST03

    asked_tallies as (from internal.read_tallies('asked_cells')),  -- noqa: ST03

    whole_card as (
        select
            sum(bonus) as bonuses,
            sum(guess) as guesses,
            sum(open_count) as turns,
            list_append(flatten(list(inputs)), concat('turns ', turns)) as active
        from internal.read_columns('asked_tallies')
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
