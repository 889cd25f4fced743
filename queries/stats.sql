-- How does a game of optimal play go? These have rows for the games built with --stats.

create view score_distribution as
select
    of_game as game,
    score,
    probability
from internal.distribution;

comment on view score_distribution is 'A final score under optimal play.';

create view visits as
select
    of_game as game,
    state_id,
    turn,
    probability
from internal.visits;

comment on view visits is 'A state, with the chance that optimal play reaches it in a game.';

create view box_stats as
select
    filled.of_game as game,
    named.box,
    filled.mean,
    filled.zero_chance,
    filled.extra_mean,
    list_position(filled.turn_chances, list_max(filled.turn_chances)) as usual_turn,
    filled.turn_chances
from internal.box_stats as filled
inner join internal.boxes as named on filled.of_game = named.of_game and filled.box_id = named.box_id;

comment on view box_stats is 'How optimal play fills a box.';
comment on column box_stats.extra_mean is 'The mean extra Yahtzee bonus earned while filling it.';
comment on column box_stats.usual_turn is 'The turn in which it is most often filled.';
comment on column box_stats.turn_chances is 'The chance of filling it in each turn.';

-- One row for each game: its transitions as lists, for carrying probability forward. Keeps count from 1 in tie order.
create table internal.flows as
with
by_roll as (
    select
        offers.of_game,
        offers.roll_id,
        list(offers.option - len(lattices.ending_options) order by offers.option) as keeps,
        list(offers.code order by offers.option) as codes,
        list(offers.chance order by offers.option) as chances
    from internal.offers
    inner join internal.lattices on offers.of_game = lattices.of_game
    where offers.kept is not null and offers.of_game in (select built.of_game from internal.box_stats as built)
    group by offers.of_game, offers.roll_id
)

select
    by_roll.of_game,
    list({ 'keeps': by_roll.keeps, 'codes': by_roll.codes, 'chances': by_roll.chances } order by roll_id) as rolls,
    list(by_roll.chances[-1] order by by_roll.roll_id) as first_chances
from by_roll
group by by_roll.of_game;

-- Given the keep chosen for each roll and the chance of meeting it, the chance of each roll after the reroll.
create macro internal.rethrow(rolls, keep_rolls, chosen, met) as list_transform(
    [list_transform(
        keep_rolls,
        lambda within, k: list_sum(list_transform(within, lambda r: case when chosen[r] = k then met[r] else 0 end))
    )],
    lambda held: list_transform(rolls, lambda roll: list_dot_product(list_select(held, roll.keeps), roll.chances))
)[1];

-- The chances within a turn are not stored. They are worked out state by state, from the first roll down: each
-- reroll's go in front of the earlier ones, which leaves them in the order of the stored actions.
create macro internal.decisions_of(game) as table
    with
    lists as (
        select
            flows.rolls,
            list_transform(lattices.keeps, lambda keep: keep.rolls) as keep_rolls,
            list_resize([flows.first_chances], rules.turn_rerolls + 1, []) as rounds
        from internal.flows
        inner join internal.lattices on flows.of_game = lattices.of_game
        inner join internal.rules on flows.of_game = rules.of_game
        where flows.of_game = game
    ),

    visited as (
        select
            reached.state_id,
            reached.turn,
            reached.probability as state_probability,
            stored.actions,
            list_reduce(lists.rounds, lambda met, unused: list_transform(
                [list_transform(lists.rolls, lambda roll, r: roll.keeps[list_position(
                    roll.codes, internal.code(stored.actions, octet_length(stored.actions) - len(met) + r)
                )])],
                lambda chosen: internal.rethrow(lists.rolls, lists.keep_rolls, chosen, met)
            )[1] || met) as chances
        from internal.strategies as stored
        inner join internal.visits as reached on stored.state_id = reached.state_id
        cross join lists
        where stored.of_game = game and reached.of_game = game
    ),

    unpacked as (
        select
            state_id,
            turn,
            state_probability,
            actions,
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
        unpacked.state_probability
    from unpacked
    inner join internal.places on unpacked.place = places.place
    inner join internal.actions on places.roll_key + internal.code(unpacked.actions, places.place) = actions.action_key
    where places.of_game = game and actions.of_game = game;

-- The catalog repeats this query for each game with stats. With one game to a query its lists are constants,
-- which DuckDB does not copy for each state.
create view decisions as
select * from internal.decisions_of(null);

comment on view decisions is 'A row of strategy, with the chance that optimal play meets it in a game.';
comment on column decisions.box is 'The box scored; null for a keep.';
comment on column decisions.kept is 'The dice kept; null for a box.';
comment on column decisions.state_probability is 'The chance of reaching the state. Filtering on it saves most work.';
