"""Numbers, truths and dates as spreadsheets write them.

Arrow's and pydantic's own casts refuse `63,0`, `'63`, `WAHR` and `SANT`, which is how Excel saves them in other
languages, and cannot tell that `1,000` is ambiguous.
"""

import re
from datetime import UTC, datetime

from ..errors import InputError
from .sheets import plain_number

_TRUTHS = dict.fromkeys(["true", "t", "yes", "y", "1", "wahr", "sant", "vrai", "verdadero"], True)
_TRUTHS |= dict.fromkeys(["false", "f", "no", "n", "0", "falsch", "falskt", "faux", "falso", ""], False)
_WHOLE = re.compile(r"[+-]?[0-9]{1,18}")
_THOUSANDS = re.compile(r"'?[+-]?[1-9][0-9]{0,2},000")
_THOUSANDS_OR_DECIMALS = re.compile(r"'?[+-]?[1-9],[0-9]{3}")  # no value of a game reaches 10,000

_SECONDS_SINCE_1970 = re.compile(r"([0-9]{10})(?:[0-9]{3}){0,3}(?:\.[0-9]+)?")  # or thousandths, as pandas writes
_DAY_FIRST = re.compile(r"[0-9]{1,2}\.")  # no country that writes dots puts the month first
_DAY_OR_MONTH_FIRST = re.compile(r"(?:^|\s)0?([1-9]|1[0-2])[/-]0?(?!\1\b)([1-9]|1[0-2])[/-]")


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


def read_date(cell: str) -> datetime:
    """Read a date, perhaps with a time. Without a zone it is in UTC."""
    from dateutil.parser import parse

    if seconds := _SECONDS_SINCE_1970.fullmatch(cell):
        return datetime.fromtimestamp(int(seconds[1]), UTC)
    if _DAY_OR_MONTH_FIRST.search(cell):
        raise InputError(f"{cell} could have the day or the month first, unlike 2025-12-31")
    no_date = datetime.min.replace(tzinfo=UTC)
    try:
        date: datetime = parse(cell, default=no_date, dayfirst=bool(_DAY_FIRST.match(cell)))
        date.utcoffset()  # which raises for a zone that cannot be
    except (ValueError, ArithmeticError):
        date = no_date
    if date.year < 1900:
        raise InputError(f"{cell} is not a date such as 2025-12-31")
    return date


def shows_decimal_comma(cell: str) -> bool:
    """Whether a cell's comma cannot be one that separates thousands."""
    return bool(re.fullmatch(r"'?[+-]?[0-9]+,(?:[0-9]{1,2}|[0-9]{4,})", cell))


def _ambiguous(column: str, cell: str) -> InputError:
    return InputError(
        f"{column} {cell!r} is ambiguous: it could be {cell.replace(',', '')} or {cell.replace(',', '.')}. Write one."
    )
