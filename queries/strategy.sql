-- What is the best action in every position?

-- One row for each byte of a state's row in internal.strategies: its place from 1, and the decision that it holds.
create table internal.places as
with
levels as (
    select
        of_game,
        dice_count,
        len(roll_faces) as roll_count,
        unnest(range(most_rerolls + 1))::integer as rerolls
    from internal.rules
)

select
    levels.of_game,
    levels.rerolls,
    keeps.keep_id as roll_id,
    keeps.dice,
    levels.rerolls * levels.roll_count + keeps.keep_id + 1 as place,
    dense_rank() over (order by levels.of_game, keeps.keep_id) * internal.code_count() as roll_key
from levels
inner join internal.keeps on levels.of_game = keeps.of_game and levels.dice_count = len(keeps.dice);

-- One row for each roll and each byte that may be stored for it. action_key is unique across games, so that a
-- join needs no game: given one, DuckDB may pair every place with every action first, which takes seconds.
create table internal.actions as
select distinct
    of_game,
    roll_id * internal.code_count() + code as roll_code,
    dense_rank() over (order by of_game, roll_id) * internal.code_count() + code as action_key,  -- roll_key + code
    action,
    box,
    kept
from internal.offers;

-- The byte at a place in a blob. SQL has no function for that, but every code is also an ASCII character.
-- A state that has spent its bonus rolls has a shorter blob. Past its end the code is 0, which is no action.
create macro internal.code(actions, place) as ascii(decode(actions[place:place]));

create view strategy as
select
    stored.of_game as game,
    stored.state_id,
    places.rerolls,
    places.dice,
    actions.action
from internal.strategies as stored
inner join internal.places on stored.of_game = places.of_game
inner join internal.actions on places.roll_key + internal.code(stored.actions, places.place) = actions.action_key;

comment on view strategy is 'The best action in one position.';
comment on column strategy.rerolls is 'Rerolls left this turn.';
comment on column strategy.dice is 'Faces, ascending.';
comment on column strategy.action is 'The first option of advise: keep 6 6 6, keep none or score full_house.';

-- `join strategy on state_id = state_id(...)` unpacks every state before it compares. This finds the id first.
create macro internal.strategy_of(game, state) as table
    with
    wanted as materialized (
        select internal.id_of(game, state) as wanted_id
    ),

    stored_row as materialized (
        select stored.actions as codes
        from wanted
        inner join internal.strategies as stored on wanted.wanted_id = stored.state_id
        where stored.of_game = game
    )

    select
        places.rerolls,
        places.dice,
        actions.action
    from stored_row
    inner join internal.places on places.of_game = game
    inner join internal.actions on places.roll_key + internal.code(stored_row.codes, places.place) = actions.action_key;

-- The best action for each row of a table of positions. `located` is the name of a table that internal.locate gave.
create macro internal.best_actions(game, located) as table
    with
    wanted as (
        select
            found.row_id,
            found.roll_id,
            found.state_id,
            found.rerolls * len(rules.roll_faces) + found.roll_id + 1 as place
        from query_table(located) as found
        cross join internal.rules
        where rules.of_game = game
    ),

    coded as (
        select
            wanted.row_id,
            wanted.roll_id * internal.code_count() + internal.code(stored.actions, wanted.place) as roll_code
        from internal.strategies as stored
        inner join wanted on stored.state_id = wanted.state_id
        where stored.of_game = game
    )

    select
        coded.row_id,
        actions.action
    from coded
    inner join internal.actions on coded.roll_code = actions.roll_code
    where actions.of_game = game;
