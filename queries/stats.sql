-- How does a game of perfect play go? These have rows for the games built with --stats.

create view score_distribution as
select
    of_game as game,
    score,
    probability
from internal.distribution;

comment on view score_distribution is 'A final score under perfect play.';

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
    filled.turn_chances
from internal.box_stats as filled
inner join internal.boxes as named on filled.of_game = named.of_game and filled.box_id = named.box_id;

comment on view box_stats is 'How perfect play fills a box.';
comment on column box_stats.extra_mean is 'The mean extra Yahtzee bonus earned while filling it.';
comment on column box_stats.usual_turn is 'The turn in which it is most often filled.';
comment on column box_stats.turn_chances is 'The chance of filling it in each turn.';
