-- When is each box filled, in the games that simulate wrote to games.parquet?
--
-- game: the one that the file has
-- box: its name
-- mean_turn: on average
-- standard_error: of that mean
-- early: the turn by which it is filled in one game of ten
-- late: the same for nine games of ten
select
    game,
    box,
    avg(turn) as mean_turn,
    stddev_samp(turn) / sqrt(count(*)) as standard_error,
    quantile_disc(turn, 0.1) as early,
    quantile_disc(turn, 0.9) as late
from read_parquet('games.parquet')
where box is not null
group by game, box
order by mean_turn, box;
