"""For every state and need, the best chance of scoring at least that many more points."""

from .part import Cost, Part, SampleCheck, Size, Table

_RECOMPUTED = """
    select p.state_id
    from (select *, unnest([any_need, near_need]) as need from sample) as p,
        internal.recomputed(:game, p.dice, p.whole_turn, p.state, p.need)
    where not abs(recomputed - internal.value_of(:game, p.state, 0, p.need)) <= internal.chance_tie()
"""


def enough_targets(wanted: int, par: float = 0) -> list[str]:
    """Return the build options that an error offers: enough for the wanted need and for any good score.

    internal.enough_targets is the same formula for other DuckDB clients, and a test holds the two together.
    """
    hundreds = int(max(wanted, 1.5 * par, 0)) // 100 + 1
    return ["--max-target", str(100 * hundreds)]


def _cost(size: Size) -> Cost:
    needs = min(size.most_need, size.most_points)
    return Cost(2 * max(size.slots) * needs, 3 * sum(size.slots) * needs, 0.8 * needs * size.walks)


TARGETS = Part(
    name="targets",
    option="--max-target",
    tables=(
        Table(
            "targets",
            "A card. For each slot, needs up to certain are met; those above have chances[starts + 1] on.",
            {"card_id": "bigint", "certain": "integer[]", "starts": "integer[]", "chances": "float[]"},
            large=True,
        ),
    ),
    scripts=(),  # `advise` and `state_value` read it
    cost=_cost,
    checks=(SampleCheck("targets", _RECOMPUTED, one_by_one=True),),
    limit="max_target",
    is_slow=True,
)
