"""The part that every built game has: its rules, its dice, and the value of each state."""

from .part import Cost, Part, SampleCheck, Size, SumCheck, Table

_TABLES = (
    Table(
        "game",
        "A game: its rules and its value.",
        {
            "title": "varchar",
            "value": "double",
            "states": "bigint",
            "dice": "integer",
            "rerolls": "integer",
            "threshold": "integer",
            "bonus": "integer",
            "yahtzee_box": "integer",
            "remembers_yahtzee": "boolean",
            "extra_bonus": "integer",
            "joker": "varchar",
            "forced_order": "boolean",
            "save_rerolls": "boolean",
            "adversary": "integer",
            "first_choice": "integer",
        },
    ),
    Table(
        "tiers",
        "A higher upper bonus, in place of the one below. Most games have none, and no file of these.",
        {"threshold": "integer", "points": "integer"},
    ),
    Table(
        "boxes",
        "A box, in card order from 0.",
        {"box_id": "integer", "box": "varchar", "aliases": "varchar[]", "face": "integer"},
    ),
    Table(
        "keeps",
        "A keep, in tie order from 0. The first keeps are the rolls, and roll_id is keep_id.",
        {"keep_id": "integer", "dice": "integer[]"},
    ),
    Table(
        "transitions",
        "A keep within a roll: the chance that it becomes the roll, and the mask of the other dice.",
        {"roll_id": "integer", "keep_id": "integer", "probability": "double", "mask": "integer"},
    ),
    Table(
        "scores",
        "What a roll scores in a box, without a joker or a first-roll bonus.",
        {"roll_id": "integer", "box_id": "integer", "points": "integer"},
    ),
    Table(
        "outcomes",
        "A way to end a turn, legal on the cards that have all the bits of needs and none of bars.",
        {
            "box_id": "integer",
            "points": "integer",
            "extra": "integer",
            "upper": "integer",
            "step": "bigint",
            "needs": "bigint",
            "bars": "bigint",
            "rolls": "integer[]",
        },
    ),
    Table(
        "uppers",
        "A set of filled upper boxes, with the totals it can have and the slot of each.",
        {"upper_set": "integer", "bits": "bigint", "totals": "integer[]", "slots": "integer[]"},
    ),
    Table(
        "cards",
        "A card at the start of a turn. Its values run slot by slot, once for each count of saved rerolls.",
        {
            "card_id": "bigint",
            "turn": "integer",
            "upper_set": "integer",
            "first_state": "bigint",
            "width": "integer",
            "state_values": "double[]",
        },
    ),
    Table(
        "odds",
        "The exact chance of making a box in one turn, from a roll or (roll_id null) before the first.",
        {
            "box_id": "integer",
            "rerolls": "integer",
            "roll_id": "integer",
            "keep_id": "integer",
            "numerator": "decimal(38,0)",
            "denominator": "decimal(38,0)",
        },
    ),
)

_CHECKS = (
    SumCheck(
        "transitions",
        "probabilities do not sum to 1",
        "select sum(probability) - 1 as gap from internal.transitions where of_game = :game group by keep_id",
    ),
    SumCheck("cards", "the first value is not the game's", "select state_value(:game) - :value as gap"),
    SampleCheck(
        "cards",
        """
        select p.state_id
        from sample as p,
            internal.recomputed(:game, p.dice, p.whole_turn + p.saved, p.state, null)
        where not abs(recomputed - internal.value_of(:game, p.state, p.saved, null))
            <= internal.tie() + :rounding * recomputed
        """,
    ),
)


def _cost(size: Size) -> Cost:
    two_turns = 2 * max(size.values)
    return Cost(two_turns, sum(size.values) * size.value_bytes, size.walks)


VALUES = Part(
    name="values",
    option=None,
    tables=_TABLES,
    scripts=(
        "constants.sql",
        "rules.sql",
        "options.sql",
        "tables.sql",
        "notation.sql",
        "positions.sql",
        "state_value.sql",
        "widget.sql",
        "ties.sql",
        "advise.sql",
        "turn.sql",
        "explain.sql",
        "adversary.sql",
        "batches.sql",
        "odds.sql",
        "verify.sql",
    ),
    cost=_cost,
    checks=_CHECKS,
    supports_saved_rolls=True,
    resumes_from="cards",
)
