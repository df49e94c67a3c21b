"""Calendar spans. Periods are compared by calendar, never by their position in a table."""

from __future__ import annotations

from datetime import date, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from jiedu.language.script import Language

Calendar = Literal["calendar", "fiscal", "season", "trailing", "relative", "yearless", "week", "term"]

NO_YEAR = 8000  # Stands in for a year that is not stated. It is a leap year, so 29 February exists.
_DAY = timedelta(days=1)


class Period(NamedTuple):
    """The `months` months that end on `end`. Periods sort by their end.

    `months` is 0 for a bare date. Whether a flow under a bare date or a quarter is year to date depends on
    the figures, so `facts` decides that.

    Where the table does not give the real dates, `end` only orders and pairs periods and is never printed:
    "fiscal" (FY24), "season" (2019/20), "trailing" (TTM), "relative" (本期, 上年同期), "yearless" (Q3),
    "week" (W35) and "term" (Spring 2024).
    """

    end: date
    months: int
    calendar: Calendar = "calendar"

    @property
    def start(self) -> date:
        """The first day. A bare date starts on itself."""
        return _add_months(self.end, -self.months) + _DAY if self.months else self.end

    @property
    def is_year_to_date(self) -> bool:
        return self.months == self.end.month

    @property
    def is_under_a_year(self) -> bool:
        """A span, and not a bare date, that is shorter than a year."""
        return 0 < self.months < 12

    def shifted(self, months: int) -> Period:
        """The same length, that many months later. The end of a month stays the end of a month."""
        return Period(_add_months(self.end, months), self.months, self.calendar)

    def year_before(self) -> Period:
        return self.shifted(-12)

    def previous(self) -> Period | None:
        """The span of the same length that ends just before this one. A bare date has none."""
        return self.shifted(-self.months) if self.months else None

    def in_year(self, year: int, calendar: Calendar = "calendar") -> Period:
        return Period(_add_months(self.end, 12 * (year - self.end.year)), self.months, calendar)

    def overlaps(self, other: Period) -> bool:
        return self.calendar == other.calendar and self.start <= other.end and other.start <= self.end

    def contains(self, other: Period) -> bool:
        return self.calendar == other.calendar and self.start <= other.start and other.end <= self.end


def month_end(year: int, month: int) -> date:
    return date(year + month // 12, month % 12 + 1, 1) - _DAY


def span(year: int, month: int, months: int, calendar: Calendar = "calendar") -> Period:
    """The `months` months up to the end of `month`: span(2024, 9, 3) is the third quarter of 2024."""
    return Period(month_end(year, month), months, calendar)


@lru_cache(maxsize=4096)
def _add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    last = month_end(year, month + 1)
    return last if (day + _DAY).day == 1 else last.replace(day=min(day.day, last.day))


TRAILING = span(9500, 12, 12, "trailing")

# Relative periods sit round a pretend 30 June, so that `year_before` and `previous` pair them.
THIS_PERIOD = span(9000, 6, 2, "relative")
LAST_PERIOD = THIS_PERIOD.shifted(-2)
YEAR_AGO = THIS_PERIOD.year_before()
THIS_MONTH = span(9000, 6, 1, "relative")
THIS_QUARTER = span(9000, 6, 3, "relative")
YEAR_TO_DATE = span(9000, 6, 6, "relative")
THIS_YEAR = span(9000, 12, 12, "relative")
CLOSING = span(9000, 6, 0, "relative")
OPENING = CLOSING.shifted(-2)
YEAR_END = span(9000, 12, 0, "relative")
YEAR_START = YEAR_END.year_before()

_RELATIVE_NAMES = {
    THIS_PERIOD: ("本期", "the current period"),
    LAST_PERIOD: ("上期", "the previous period"),
    THIS_MONTH: ("本月", "this month"),
    THIS_MONTH.shifted(-1): ("上月", "last month"),
    THIS_QUARTER: ("本季度", "this quarter"),
    THIS_QUARTER.shifted(-3): ("上季度", "last quarter"),
    YEAR_TO_DATE: ("本年累计", "the year to date"),
    THIS_YEAR: ("本年", "this year"),
    THIS_YEAR.year_before(): ("上年", "last year"),
    CLOSING: ("期末", "the end of the period"),
    CLOSING.year_before(): ("上年同期末", "the same date last year"),
    OPENING: ("期初", "the start of the period"),
    YEAR_END: ("年末", "the end of the year"),
    YEAR_START: ("年初", "the start of the year"),
}


def relative_name(period: Period, language: Language) -> str:
    """What to call a "relative" period."""
    zh, en = _RELATIVE_NAMES.get(period, ("上年同期", "the same period last year"))
    return zh if language == "zh" else en


def resolve(period: Period, anchor: Period) -> Period | None:
    """The real span of a relative or yearless period in a report for `anchor`; None if that is not clear."""
    year, month, calendar = anchor.end.year, anchor.end.month, anchor.calendar
    if period.calendar == "yearless":
        return period.in_year(year, calendar)
    if period.calendar != "relative":
        return period
    # In statements 上期 is a year earlier, and 期初 is 1 January. For a month or a quarter they may not be.
    from_january = anchor.months == 0 or anchor.is_year_to_date
    if period in (LAST_PERIOD, OPENING) and not from_january:
        return None
    if period == LAST_PERIOD:
        return anchor.year_before()
    if period in (OPENING, YEAR_START):
        return span(year - 1, 12, 0, calendar)
    if period.months == 12:  # In an interim statement, 本年 is the year so far.
        current, pretend = Period(anchor.end, month, calendar), THIS_YEAR
    elif period == YEAR_END:
        current, pretend = anchor._replace(months=0), YEAR_END
    else:
        months = {THIS_PERIOD.months: anchor.months, YEAR_TO_DATE.months: month}.get(period.months)
        current, pretend = anchor._replace(months=period.months if months is None else months), THIS_PERIOD
    return current.shifted(12 * (period.end.year - pretend.end.year) + period.end.month - pretend.end.month)
