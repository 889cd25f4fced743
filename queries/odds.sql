-- What is the exact chance of making a box in one turn, when playing for nothing else?

-- What the odds need of a game's rules, with columns or without.
create view internal.rules_for_odds as
with
roll_lists as (
    select
        keeps.of_game,
        list(keeps.dice::varchar[] order by keeps.keep_id) as roll_faces
    from internal.keeps
    inner join internal.learned_game on keeps.of_game = learned_game.of_game and len(keeps.dice) = learned_game.dice
    group by keeps.of_game
)

select
    of_game,
    boxes,
    spellings,
    spelt_boxes,
    spelt_choices,
    roll_faces,
    dice_count,
    most_rerolls,
    save_rerolls
from internal.rules
union all
select
    of_game,
    boxes,
    spellings,
    internal.only_places(places) as spelt_boxes,
    internal.choices_among(boxes, places) as spelt_choices,
    roll_faces,
    dice as dice_count,
    rerolls as most_rerolls,
    false as save_rerolls
from internal.learned_game
inner join internal.spellings using (of_game)
inner join roll_lists using (of_game);

create macro odds(game, box, dice := null, rerolls := null) as table
    with
    asked as (
        select
            box::varchar as given_box,
            internal.split_dice(dice) as given_faces,
            rerolls::double as given_rerolls
    ),

    checked as (
        select
            boxes,
            given_faces,
            internal.spelling(spellings, given_box) as spelling,
            nullif(spelt_boxes[spelling], 0) as place,
            list_position(roll_faces, list_sort(given_faces)) - 1 as given_roll,
            coalesce(given_rerolls, most_rerolls) as rerolls_left,
            case
                when of_game is null and internal.has_columns(game)
                    then concat('this network of ', game, ' has no odds. ', internal.build_command(game, ' --force'))
                when of_game is null then internal.unbuilt(game)
                when place is null then internal.box_problem(of_game, boxes, spelt_choices[spelling], given_box)
                when not internal.is_count_up_to(rerolls_left, most_rerolls)
                    then
                        printf(
                            'the rerolls left must be from 0 to %d, not %.15g%s.', most_rerolls, rerolls_left,
                            case when save_rerolls then '; odds do not support saved rolls' else '' end
                        )
                when given_faces is not null then internal.dice_problem(given_faces, dice_count)
            end as problem
        from asked
        left join internal.rules_for_odds on of_game = concat(game)
    ),

    found as (
        select
            checked.boxes[checked.place] as box_name,
            stored.keep_id,
            stored.numerator::hugeint as numerator,
            stored.denominator::hugeint as denominator,
            gcd(stored.numerator::hugeint, stored.denominator::hugeint) as common
        from checked
        inner join internal.odds as stored
            on
                case when checked.problem is null then checked.place else error(checked.problem) end = stored.box_id + 1
                and checked.rerolls_left = stored.rerolls
                and checked.given_roll is not distinct from stored.roll_id
        where stored.of_game = game
    )

    select
        found.box_name as box,
        found.numerator / found.denominator as chance,
        concat(found.numerator // found.common, '/' || nullif(found.denominator // found.common, 1)) as exact,
        held.dice as keep
    from found
    left join internal.keeps as held on found.keep_id = held.keep_id and held.of_game = game;

comment on macro table odds is 'The chance of scoring in a box this turn, and with dice the best keep for it.';
