-- Why is an option worth what it is? Where does the turn end after it, if the rest is played best?
--
-- One row for each action and box. In play for the mean, an action's value is the sum of
-- chance * (points + value_left). For any other goal it is the sum of chance * success.

-- `widget` is the name of a table with the row of internal.gather.
create macro internal.explain_options(game, widget) as table
    with recursive
    this_turn as materialized (from query_table(widget)),

    edges as materialized (
        select * from internal.offers
        where of_game = game
    ),

    option_worths as materialized (
        from internal.option_worths('this_turn')
    ),

    legal as materialized (
        select
            option_worths.*,
            edges.roll_id,
            edges.action
        from option_worths
        inner join edges on option_worths.option = edges.option
        where option_worths.mean is not null
    ),

    policy as materialized (
        from internal.choices('legal')
    ),

    -- The chance of taking each option with so many rerolls to spare, having started with an action.
    flow (action, spare, option, chance) as (
        select
            legal.action,
            legal.spare,
            legal.option,
            1.0::double as chance
        from legal
        inner join this_turn on legal.spare = this_turn.given_rerolls and legal.roll_id = this_turn.roll - 1
        union all
        select
            flow.action,
            policy.spare,
            policy.option,
            sum(flow.chance * edges.chance) as chance
        from flow
        inner join edges on flow.option = edges.option and edges.kept is not null
        inner join policy on flow.spare - 1 = policy.spare and edges.roll_id = policy.roll_id
        group by flow.action, policy.spare, policy.option
    )

    select
        flow.action,
        named.box,
        least(sum(flow.chance), 1) as chance,
        weighted_avg(outcomes.points + outcomes.extra, flow.chance) as points,
        weighted_avg(option_worths.mean - outcomes.points - outcomes.extra, flow.chance) as value_left,
        internal.within_0_and_1(weighted_avg(option_worths.chance, flow.chance)) as success
    from flow
    inner join option_worths on flow.spare = option_worths.spare and flow.option = option_worths.option
    inner join internal.outcome_options as outcomes on flow.option = outcomes.option
    inner join internal.boxes as named on outcomes.box_id = named.box_id
    where outcomes.of_game = game and named.of_game = game
    group by flow.action, named.box, named.box_id
    order by sum(flow.chance) desc, named.box_id asc;
