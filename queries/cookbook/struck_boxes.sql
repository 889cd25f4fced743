-- Which box is most often struck, in the games that simulate wrote to games.parquet?
--
-- game: the one that the file has
-- box: its name
-- struck: the share of the games in which it got 0
-- standard_error: of that share
-- mean_points: what is written in it, on average
select
    game,
    box,
    avg((points = 0)::integer) as struck,
    sqrt(struck * (1 - struck) / count(*)) as standard_error,
    avg(points) as mean_points
from read_parquet('games.parquet')
where box is not null
group by game, box
order by struck desc, box asc;
