-- How often does perfect play meet each position?
--
-- Only the chance of each state is stored. The chances within its turn are worked out here, by following the stored
-- strategy from the first roll down. See widget.sql for the use of `list_transform([x], lambda name: ...)[1]`.

-- One row for each game: its transitions as lists, for carrying probability forward. Keeps count from 1 in tie order.
create table internal.flows as
with
by_roll as (
    select
        offers.of_game,
        offers.roll_id,
        list(offers.option - len(lattices.outcome_options) order by offers.option) as keeps,
        list(offers.code order by offers.option) as codes,
        list(offers.chance order by offers.option) as chances
    from internal.offers
    inner join internal.lattices on offers.of_game = lattices.of_game
    where offers.kept is not null and offers.of_game in (select built.of_game from internal.box_stats as built)
    group by offers.of_game, offers.roll_id
)

select
    by_roll.of_game,
    -- For each roll, the keeps within it: their numbers, their codes, and the chance that each becomes the roll.
    list({ 'keeps': by_roll.keeps, 'codes': by_roll.codes, 'chances': by_roll.chances } order by roll_id) as rolls,
    -- A first roll is a reroll that keeps nothing, which is every roll's last keep.
    list(by_roll.chances[-1] order by by_roll.roll_id) as first_chances
from by_roll
group by by_roll.of_game;

-- For each roll, the keep that a state's stored actions choose; null where they score. `before` is the number of
-- bytes that come before those for this count of rerolls.
create macro internal.chosen_keeps(rolls, actions, before) as list_transform(
    rolls, lambda roll, r: roll.keeps[list_position(roll.codes, internal.code(actions, before + r))]
);

-- For each keep, the chance that it is held: the sum over the rolls that choose it of the chance of meeting them.
create macro internal.held_chances(keep_rolls, chosen_keeps, met) as list_transform(
    [chosen_keeps],
    lambda chosen: list_transform(
        keep_rolls,
        lambda within, k: list_sum(list_transform(within, lambda r: case when chosen[r] = k then met[r] else 0 end))
    )
)[1];

-- For each roll, the chance of meeting it once the other dice are thrown.
create macro internal.thrown_chances(rolls, held_chances) as list_transform(
    [held_chances],
    lambda held: list_transform(rolls, lambda roll: list_dot_product(list_select(held, roll.keeps), roll.chances))
)[1];

-- internal.actions, with the ways in which one that fills a box can score there: a joker has several.
create table internal.described_actions as
with
by_code as (
    select
        offers.of_game,
        offers.roll_id * internal.code_count() + offers.code as roll_code,
        list({ 'points': outcomes.points, 'needs': outcomes.needs, 'tested': outcomes.needs | outcomes.bars }) as ways
    from internal.offers
    inner join internal.outcome_options as outcomes
        on offers.of_game = outcomes.of_game and offers.option = outcomes.option
    group by all
)

select
    actions.*,
    by_code.ways
from internal.actions
left join by_code on actions.of_game = by_code.of_game and actions.roll_code = by_code.roll_code
where actions.of_game in (select flows.of_game from internal.flows);

-- The points of the way that is legal, given the bits of the card and of the roll.
create macro internal.written(ways, bits) as list_filter(ways, lambda way: bits & way.tested = way.needs)[1].points;

-- The rows of the view `decisions` for one game.
create macro internal.decisions_of(game) as table
    with
    lists as (
        select
            flows.rolls,
            list_transform(lattices.keeps, lambda keep: keep.rolls) as keep_rolls,
            flows.first_chances,
            rules.turn_rerolls
        from internal.flows
        inner join internal.rules on flows.of_game = rules.of_game
        inner join internal.lattices on flows.of_game = lattices.of_game
        where flows.of_game = game
    ),

    cards_by_state as (
        select
            cards.card_id,
            cards.first_state + totals.rank as state_id
        from internal.cards
        inner join internal.totals on cards.of_game = totals.of_game and cards.upper_set = totals.upper_set
        where cards.of_game = game
    ),

    -- rounds is what list_reduce runs over: the first roll's chances to start from, and an empty entry for each reroll.
    -- met starts with the chance of each roll of the latest throw. Each reroll puts its own chances in front, which
    -- leaves them all in the order of the stored actions: the fewest rerolls left first.
    visited as (
        select
            reached.state_id,
            reached.turn,
            reached.probability as state_probability,
            stored.actions,
            cards_by_state.card_id,
            lists.turn_rerolls,
            octet_length(stored.actions) // len(lists.rolls) - 1 as own_rerolls,
            list_resize([lists.first_chances], octet_length(stored.actions) // len(lists.rolls), []) as rounds,
            list_reduce(rounds, lambda met, unused: internal.thrown_chances(
                lists.rolls,
                internal.held_chances(
                    lists.keep_rolls,
                    internal.chosen_keeps(lists.rolls, stored.actions, octet_length(stored.actions) - len(met)),
                    met
                )
            ) || met) as chances
        from internal.strategies as stored
        inner join internal.visits as reached on stored.state_id = reached.state_id
        inner join cards_by_state on stored.state_id = cards_by_state.state_id
        cross join lists
        where stored.of_game = game and reached.of_game = game
    ),

    unpacked as (
        select
            state_id,
            turn,
            state_probability,
            actions,
            card_id,
            turn_rerolls,
            own_rerolls,
            unnest(range(1, octet_length(actions) + 1)) as place,
            unnest(chances) as chance
        from visited
    )

    select
        places.of_game as game,
        unpacked.state_id,
        unpacked.turn,
        places.rerolls,
        places.dice,
        actions.action,
        actions.box,
        actions.kept,
        unpacked.state_probability * unpacked.chance as probability,
        unpacked.state_probability,
        internal.written(
            actions.ways,
            unpacked.card_id | internal.bit_of_roll(places.rerolls, unpacked.own_rerolls, unpacked.turn_rerolls)
        ) as points
    from unpacked
    inner join internal.places on unpacked.place = places.place
    inner join internal.described_actions as actions
        on places.roll_key + internal.code(unpacked.actions, places.place) = actions.action_key
    where places.of_game = game and actions.of_game = game;
