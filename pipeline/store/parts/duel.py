"""The game for two: for every pair of states and every lead, the chance of winning under perfect play."""

from itertools import pairwise

from .part import Cost, Part, SampleCheck, Size, Table

BAND = 128  # slots; a tile is a band of movers by a band of waiters. A tile's number follows from this, so it is fixed.

# Both players are given the sampled state. A tile of an odd half-turn is checked as the source of the recomputing.
_RECOMPUTED = """
    select p.state_id
    from sample as p, unnest([0, p.state_id % 21 - 10]) as leads (points_ahead),
        internal.recomputed_duel(
            :game, p.dice, :rerolls, points_ahead, p.open_boxes, p.upper_total, p.yahtzee_scored
        )
    where not abs(recomputed - stored_chance) <= internal.chance_tie()
"""


def _cost(size: Size) -> Cost:
    turns = len(size.slots) - 1
    chances = 0.0
    for played, (now, later) in enumerate(pairwise(size.slots)):
        # The undecided leads are as many as the points that the two together can still make.
        first_mover = now * now * size.most_points * 2 * (turns - played) / turns
        second_mover = now * later * size.most_points * (2 * (turns - played) - 1) / turns
        chances += first_mover + second_mover
    read_by_a_tile = BAND * min(max(size.slots), BAND * 4 * turns) * size.most_points
    walks_for_each = size.walks / sum(size.slots)
    return Cost(3 * read_by_a_tile, 3 * chances, chances * walks_for_each, f"{chances:,.0f} chances for two")


DUEL = Part(
    name="duel",
    option="--duel",
    tables=(
        Table(
            "duels",
            "A pair of slots. The one who waits wins from a deficit of up to certain; larger ones have the chances.",
            {"mover_key": "bigint", "waiter_key": "bigint", "certain": "integer", "chances": "float[]"},
            large=True,
        ),
    ),
    scripts=("winning.sql", "duel.sql"),
    cost=_cost,
    checks=(SampleCheck("duels", _RECOMPUTED, one_by_one=True),),
    supports_adversary=False,
)
