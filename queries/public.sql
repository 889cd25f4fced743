-- Which macros may users call with a state?
--
-- Each packs its arguments into the struct of internal.named_state, and hands that to an internal macro.
-- A released macro keeps its parameters in their order, so a new one goes last.

create macro advise(
    game, dice, rerolls := null, open_boxes := null, upper_total := 0, yahtzee_scored := false, need := null,
    bonus_rolls := null
) as table
    from internal.advice_for(
        game, dice, rerolls, internal.named_state(open_boxes, upper_total, yahtzee_scored, bonus_rolls), need
    );

comment on macro table advise is 'Every legal option in a position, best first.';

create macro state_id(game, open_boxes, upper_total := 0, yahtzee_scored := false, bonus_rolls := null) as
internal.id_of(game, internal.named_state(open_boxes, upper_total, yahtzee_scored, bonus_rolls));

comment on macro state_id is 'The state with those boxes open, in any order.';

create macro state_value(
    game, open_boxes := null, upper_total := 0, yahtzee_scored := false, saved := 0, need := null, bonus_rolls := null
) as internal.value_of(game, internal.named_state(open_boxes, upper_total, yahtzee_scored, bonus_rolls), saved, need);

comment on macro state_value is 'Expected points still to come, or with a need the best chance of that many.';

create macro widget(game, open_boxes := null, upper_total := 0, yahtzee_scored := false, bonus_rolls := null) as table
    from internal.whole_turn(game, internal.named_state(open_boxes, upper_total, yahtzee_scored, bonus_rolls));

comment on macro table widget is 'A whole turn: the best action and its value for each roll and count of rerolls left.';

create macro endings(
    game, dice, open_boxes := null, upper_total := 0, yahtzee_scored := false, rerolls := 0, bonus_rolls := null
) as table
    from internal.outcomes_of_roll(
        game, dice, rerolls, internal.named_state(open_boxes, upper_total, yahtzee_scored, bonus_rolls)
    );

comment on macro table endings is 'The boxes that a roll may go in, jokers applied, and the state that each leads to.';

create macro strategy_at(
    game, open_boxes := null, upper_total := 0, yahtzee_scored := false, bonus_rolls := null
) as table
    from internal.strategy_of(game, internal.named_state(open_boxes, upper_total, yahtzee_scored, bonus_rolls));

comment on macro table strategy_at is 'The rows of strategy for one state. It is quick to join to a table of states.';

create macro duel(
    game, dice, rerolls, lead, open_boxes := null, upper_total := 0, yahtzee_scored := false,
    their_open_boxes := null, their_upper_total := 0, their_yahtzee_scored := false,
    bonus_rolls := null, their_bonus_rolls := null
) as table
    from internal.duel_options(
        game, dice, rerolls, lead,
        internal.named_state(open_boxes, upper_total, yahtzee_scored, bonus_rolls),
        internal.named_state(their_open_boxes, their_upper_total, their_yahtzee_scored, their_bonus_rolls)
    );

comment on macro table duel is 'Every legal option against an opponent, by the chance of winning.';

create macro duel_value(
    game, lead, open_boxes := null, upper_total := 0, yahtzee_scored := false,
    their_open_boxes := null, their_upper_total := 0, their_yahtzee_scored := false,
    bonus_rolls := null, their_bonus_rolls := null
) as internal.duel_chance(
    game, lead,
    internal.named_state(open_boxes, upper_total, yahtzee_scored, bonus_rolls),
    internal.named_state(their_open_boxes, their_upper_total, their_yahtzee_scored, their_bonus_rolls)
);

comment on macro duel_value is 'The chance of winning at the start of a turn. A tie counts half.';
