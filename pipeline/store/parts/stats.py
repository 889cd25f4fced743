"""How a game of perfect play goes: its final score, and how often each state comes up."""

from .part import Cost, GameByGameView, Part, Size, SumCheck, Table

_TABLES = (
    Table("distribution", "A final score under perfect play.", {"score": "integer", "probability": "double"}),
    Table(
        "box_stats",
        "How perfect play fills a box. turn_chances is the chance of doing so in each turn.",
        {
            "box_id": "integer",
            "mean": "double",
            "zero_chance": "double",
            "extra_mean": "double",
            "turn_chances": "double[]",
        },
    ),
    Table(
        "visits",
        "A state, with the chance that perfect play reaches it.",
        {"state_id": "bigint", "turn": "integer", "probability": "double"},
        large=True,
    ),
)

# With one game to a call its lists are constants, which DuckDB does not copy for each state.
_DECISIONS = GameByGameView(
    "decisions",
    "internal.decisions_of",
    "A row of strategy, with the chance that perfect play meets it in a game.",
    {
        "box": "The box scored; null for a keep.",
        "kept": "The dice kept; null for a box.",
        "points": "What is written in the box, with any joker and without an extra Yahtzee bonus; null for a keep.",
        "state_probability": "The chance of reaching the state. Filtering on it saves most work.",
    },
)

_NOT_ONE = "probabilities do not sum to 1"
SHARES_SUM_TO_ONE = (
    SumCheck("distribution", _NOT_ONE, "select sum(probability) - 1 as gap from score_distribution where game = :game"),
    SumCheck("box_stats", _NOT_ONE, "select list_sum(turn_chances) - 1 as gap from box_stats where game = :game"),
)
_CHECKS = (
    *SHARES_SUM_TO_ONE,
    SumCheck(
        "distribution",
        "the mean is not the value",
        "select sum(score * probability) - :value as gap from score_distribution where game = :game",
    ),
    SumCheck("visits", _NOT_ONE, "select sum(probability) - 1 as gap from visits where game = :game group by turn"),
)


def _cost(size: Size) -> Cost:
    scores_of_two_turns = 2 * max(size.slots) * size.most_points
    return Cost(scores_of_two_turns, 8 * sum(size.states), (5 + size.most_points / 40) * size.walks)


STATS = Part(
    name="stats",
    option="--stats",
    tables=_TABLES,
    scripts=("stats.sql", "decisions.sql"),
    views=("score_distribution", "box_stats", "visits", "decisions"),
    game_by_game_views=(_DECISIONS,),
    cost=_cost,
    checks=_CHECKS,
)
