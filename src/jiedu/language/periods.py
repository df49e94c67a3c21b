"""Calendar spans. Periods are compared by calendar, never by their position in a table."""

from datetime import date
from typing import Literal, NamedTuple

Calendar = Literal["calendar", "fiscal", "season", "trailing", "relative"]


class Period(NamedTuple):
    """The `months` months that end on `end`. Periods sort by their end.

    `months` is 0 for a bare date. Whether a flow under a bare date or a quarter is year to date depends on
    the figures, so `facts` decides that.

    Where the table does not give the real dates, `end` only orders and pairs periods and is never printed:
    "fiscal" (FY24), "season" (2019/20), "trailing" (TTM) and "relative" (本期, 上年同期).
    """

    end: date
    months: int
    calendar: Calendar = "calendar"
