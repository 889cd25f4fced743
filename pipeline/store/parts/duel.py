"""The game for two: for every pair of states and every lead, the chance of winning under perfect play."""

import math

from .part import Cost, Part, SampleCheck, Size, Table, Tiles

# A tile is a band of movers by a band of opponents. Its number follows from the most slots in a band, so that is fixed.
BAND = 128

BYTES_FOR_A_CHANCE = 1.8  # on disk; this and the next are as measured on yacht
TIME_FOR_A_CHANCE = 1 / 3  # beside that for a value, with reading and writing
MOVES_FOR_A_BOX = 12  # about its outcomes; the build holds where each one leads from every slot

# Both players are given the sampled state. A tile of an odd half-turn is checked as the source of the recomputing.
_RECOMPUTED = """
    select p.state_id
    from sample as p, unnest([0, p.state_id % 21 - 10]) as leads (points_ahead),
        internal.recomputed_duel(:game, p.dice, p.whole_turn, points_ahead, p.state)
    where not abs(recomputed - stored_chance) <= internal.chance_tie()
"""


def band_edges(slots: int) -> list[int]:
    """Cut a turn's slots into even bands. Return where each one starts, and then where the last ends."""
    bands = math.ceil(slots / BAND)
    return [slots * band // bands for band in range(bands + 1)]


def _cost(size: Size) -> Cost:
    turns = len(size.slots) - 1
    half_turns = [_half_turn(size, filled // 2, (filled + 1) // 2) for filled in range(2 * turns + 1)]
    counts, chances, largest_bytes, memories = zip(*half_turns, strict=True)
    return Cost(
        doubles_in_memory=sum(size.slots) * MOVES_FOR_A_BOX * turns,
        bytes_on_disk=sum(chances) * BYTES_FOR_A_CHANCE,
        walks=sum(chances) * TIME_FOR_A_CHANCE * size.walks / sum(size.slots),
        tiles=Tiles(sum(counts), sum(chances), max(largest_bytes), max(memories)),
    )


def _half_turn(size: Size, movers_played: int, opponents_played: int) -> Tiles:
    movers, opponents = size.slots[movers_played], size.slots[opponents_played]
    mover_bands, opponent_bands = math.ceil(movers / BAND), math.ceil(opponents / BAND)
    undecided_leads = size.open_points[movers_played] + size.open_points[opponents_played] + 1
    chances = movers * opponents * undecided_leads
    in_a_tile = chances / (mover_bands * opponent_bands)

    open_boxes = len(size.slots) - 1 - movers_played
    successors = min(size.slots[movers_played + 1], BAND * open_boxes) if open_boxes else 0
    read_by_a_tile = opponents / opponent_bands * successors * undecided_leads
    memory = 4 * (in_a_tile + read_by_a_tile)
    return Tiles(mover_bands * opponent_bands, round(chances), in_a_tile * BYTES_FOR_A_CHANCE, memory)


DUEL = Part(
    name="duel",
    option="--duel",
    tables=(
        Table(
            "duels",
            "A mover and an opponent (waiter). The opponent wins with a need up to certain; larger ones have chances.",
            {"mover_key": "bigint", "waiter_key": "bigint", "certain": "integer", "chances": "float[]"},
            large=True,
            many_files=True,
        ),
        Table(
            "tiles",
            "A file of duels. It has the pairs whose keys are in these two ranges.",
            {
                "tile": "integer",
                "first_mover": "bigint",
                "last_mover": "bigint",
                "first_waiter": "bigint",
                "last_waiter": "bigint",
            },
        ),
    ),
    scripts=("winning.sql", "duel.sql"),
    cost=_cost,
    checks=(SampleCheck("duels", _RECOMPUTED, one_by_one=True),),
    supports_adversary=False,
    resumes_from="duels",
    is_slow=True,
    runs_on_a_cluster=True,
)
