"""What the command line and the web API share: their flat options for opponents, as `Book` takes them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..errors import InputError

if TYPE_CHECKING:
    from .. import Opponent


class OpponentFlags(NamedTuple):
    """The options that name one opponent by their state. Each is None or false while it is not given."""

    against_open: str | None = None
    against_upper: int | None = None
    against_yahtzee_scored: bool = False
    lead: int | None = None
    against_bonus_rolls: int | None = None


def read_against(
    cards: Sequence[str] | None, flags: OpponentFlags, own_card: str | None, own_open_boxes: str | None
) -> "Sequence[str] | Opponent | None":
    if flags == OpponentFlags():
        return cards or None
    if cards and len(cards) == 1 and flags == OpponentFlags(against_bonus_rolls=flags.against_bonus_rolls):
        entries = "" if cards[0].strip().lower() == "none" else cards[0]
        return [f"{entries},bonus_rolls={flags.against_bonus_rolls}"]
    if cards and len(cards) > 1 and flags.against_bonus_rolls is not None:
        raise InputError("--against-bonus-rolls is for one opponent. With several, add bonus_rolls=N to each card.")
    if cards or (own_card and flags.against_open is None):
        raise InputError("cards give the lead themselves: use either --against, or --against-open with --lead.")
    if own_card and flags.lead is None:
        raise InputError("--against-open does not tell their points, so give --lead too.")
    if own_open_boxes and flags.against_open is None:
        raise InputError("name the opponent's open boxes with --against-open.")
    from .. import Opponent  # 60 ms, which --help need not pay

    upper_total, lead = flags.against_upper or 0, flags.lead or 0
    return Opponent(flags.against_open, upper_total, flags.against_yahtzee_scored, lead, flags.against_bonus_rolls)
