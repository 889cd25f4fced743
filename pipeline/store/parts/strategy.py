"""The best action in every position."""

from .part import Cost, Part, SampleCheck, Size, Table

COMPRESSION = 12  # the built-in games reach at least this

_AGREES_WITH_ADVISE = """
    select advised.state_id
    from (
        select p.*, best.action
        from sample as p, internal.advice_for(:game, p.dice, p.rerolls, p.state, null) as best
        where best.rank = 1
    ) as advised
    join internal.places using (rerolls, dice)
    join internal.strategies as stored using (of_game, state_id)
    left join internal.actions on action_key = roll_key + internal.code(stored.actions, places.place)
    where stored.of_game = :game and advised.action is distinct from actions.action
"""


def _cost(size: Size) -> Cost:
    return Cost(max(size.values), sum(size.states) * size.decisions / COMPRESSION, 5 * size.walks)


STRATEGY = Part(
    name="strategy",
    option=None,
    tables=(
        Table(
            "strategies",
            "A state, with a byte for the best action of each count of rerolls left and each roll.",
            {"state_id": "bigint", "actions": "blob"},
            large=True,
        ),
    ),
    scripts=("strategy.sql",),
    views=("strategy",),
    cost=_cost,
    checks=(SampleCheck("strategies", _AGREES_WITH_ADVISE),),
)
