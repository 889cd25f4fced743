-- How does a game of perfect play go, or with columns one of learned play?
-- These have rows for the games built with --stats.

create view score_distribution as
select
    of_game as game,
    score,
    probability,
    case when games is null then 'exact' else 'sampled' end as method,
    games
from internal.distribution
left join internal.samples using (of_game);

comment on view score_distribution is 'A final score under perfect play, or in a sample of learned play.';
comment on column score_distribution.method is 'exact, or sampled for a game with columns.';
comment on column score_distribution.games is 'How many were sampled; null if it is exact.';

create view visits as
select
    of_game as game,
    state_id,
    turn,
    probability
from internal.visits;

comment on view visits is 'A state, with the chance that perfect play reaches it in a game.';

create view box_stats as
select
    filled.of_game as game,
    named.box,
    filled.mean,
    filled.zero_chance,
    filled.extra_mean,
    list_position(filled.turn_chances, list_max(filled.turn_chances)) as usual_turn,
    filled.turn_chances,
    case when samples.games is null then 'exact' else 'sampled' end as method,
    samples.games
from internal.box_stats as filled
inner join main.boxes as named on filled.of_game = named.game and filled.box_id + 1 = named.position
left join internal.samples on filled.of_game = samples.of_game;

comment on view box_stats is 'How perfect play fills a box, or learned play in a sample.';
comment on column box_stats.method is 'exact, or sampled for a game with columns.';
comment on column box_stats.games is 'How many were sampled; null if it is exact.';
comment on column box_stats.extra_mean is 'The mean extra Yahtzee bonus earned while filling it.';
comment on column box_stats.usual_turn is 'The turn in which it is most often filled.';
comment on column box_stats.turn_chances is 'The chance of filling it in each turn.';
