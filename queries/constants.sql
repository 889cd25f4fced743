-- The numbers that the SQL shares with the solver. A test holds them to those in Python.

-- A card_id has one bit for a scored Yahtzee, one for each filled box, one for each bonus roll that is spent, and
-- above those the count of filled boxes.
create macro internal.scored_bit() as 1::bigint;
create macro internal.box_bit(box_id) as 2::bigint << box_id;
create macro internal.one_turn() as 1::bigint << 33;

-- An outcome's condition may also ask for these bits, which stand for the first roll of a turn and for a bonus roll.
create macro internal.first_roll_bit() as 1::bigint << 48;
create macro internal.bonus_roll_bit() as 1::bigint << 49;

-- Options whose means are this close are equally good. Chances are stored as float32, and so tie sooner.
create macro internal.tie() as 1e-9;
create macro internal.chance_tie() as 1e-6;

-- A stored action is one byte, its code: a mask of the dice to reroll, or score_code plus a box_id.
create macro internal.score_code() as 64;
create macro internal.code_count() as 128;

-- The number by which the duel's tables know a slot, from 0, of a card.
create macro internal.duel_key(card_id, slot) as card_id * 1024 + slot;

-- The ordered throws of the adversary puzzle's five dice.
create macro internal.puzzle_throws() as 7776;

-- The --max-target that an error offers: enough for the wanted need and for any good score, up to the next hundred.
create macro internal.enough_targets(wanted, par) as 100 * (floor(greatest(wanted, 1.5 * par, 0) / 100)::bigint + 1);

-- A sum of chances can round to just outside 0 to 1. Null stays null.
create macro internal.within_0_and_1(chance) as case when chance > 1 then 1.0 when chance < 0 then 0.0 else chance end;

-- The command that builds a game in this catalog's folder, with some more options.
create macro internal.build_command(game, options) as
concat('Run: rollbook build --game ', game, options, internal.data_option());
