"""Numbers and truths as spreadsheets write them.

Arrow's and pydantic's own casts refuse `63,0`, `'63`, `WAHR` and `SANT`, which is how Excel saves them in other
languages, and cannot tell that `1,000` is ambiguous.
"""

import re

from ..errors import InputError
from .sheets import plain_number

_TRUTHS = dict.fromkeys(["true", "t", "yes", "y", "1", "wahr", "sant", "vrai", "verdadero"], True)
_TRUTHS |= dict.fromkeys(["false", "f", "no", "n", "0", "falsch", "falskt", "faux", "falso", ""], False)
_WHOLE = re.compile(r"[+-]?[0-9]{1,18}")
_THOUSANDS = re.compile(r"'?[+-]?[1-9][0-9]{0,2},000")
_THOUSANDS_OR_DECIMALS = re.compile(r"'?[+-]?[1-9],[0-9]{3}")  # no value of a game reaches 10,000


def read_truth(column: str, cell: str) -> bool:
    truth = _TRUTHS.get(plain_number(cell).lower())
    if truth is None:
        raise InputError(f"{column} must be true or false, not {cell!r}.")
    return truth


def read_whole(column: str, cell: str) -> int:
    if _THOUSANDS.fullmatch(cell):
        raise _ambiguous(column, cell)
    digits = plain_number(cell)
    if not _WHOLE.fullmatch(digits):
        raise InputError(f"{column} must be a whole number, not {cell!r}.")
    return int(digits)


def read_number(column: str, cell: str, has_decimal_commas: bool) -> float | None:
    """Read a number with a decimal point or comma; None for an empty cell."""
    if _THOUSANDS_OR_DECIMALS.fullmatch(cell) and not has_decimal_commas:
        raise _ambiguous(column, cell)
    try:
        return float(cell.removeprefix("'").replace(",", ".")) if cell else None
    except ValueError:
        raise InputError(f"{column} must be a number, not {cell!r}.") from None


def shows_decimal_comma(cell: str) -> bool:
    """Whether a cell's comma cannot be one that separates thousands."""
    return bool(re.fullmatch(r"'?[+-]?[0-9]+,(?:[0-9]{1,2}|[0-9]{4,})", cell))


def _ambiguous(column: str, cell: str) -> InputError:
    return InputError(
        f"{column} {cell!r} is ambiguous: it could be {cell.replace(',', '')} or {cell.replace(',', '.')}. Write one."
    )
