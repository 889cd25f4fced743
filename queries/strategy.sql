-- What is the best action in every position?

-- One row for each byte of a state's row in internal.strategies.
create table internal.places as
select
    rules.of_game,
    levels.rerolls::integer as rerolls,
    keeps.keep_id as roll_id,
    keeps.dice,
    levels.rerolls * len(rules.roll_faces) + keeps.keep_id + 1 as place
from internal.rules
inner join internal.keeps on rules.of_game = keeps.of_game and rules.dice_count = len(keeps.dice)
inner join range(6) as levels (rerolls) on rules.turn_rerolls >= levels.rerolls;

-- One row for each roll and each byte that may be stored for it.
create table internal.actions as
select distinct
    of_game,
    roll_id * 128 + code as roll_code,
    action,
    box,
    kept
from internal.offers;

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
inner join internal.actions
    on
        places.of_game = actions.of_game
        and places.roll_id * 128 + internal.code(stored.actions, places.place) = actions.roll_code;

comment on view strategy is 'The best action in one position.';
comment on column strategy.rerolls is 'Rerolls left this turn.';
comment on column strategy.dice is 'Faces, ascending.';
comment on column strategy.action is 'The first option of advise: keep 6 6 6, keep none or score full_house.';
