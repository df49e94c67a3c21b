"""Which period a commentary is about."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from jiedu.facts.series import Series
from jiedu.language.periods import Period
from jiedu.tables.vocabulary import measure_kind

if TYPE_CHECKING:
    from jiedu.facts.subject import Facts


def choose(facts: Facts, asked: Period | None) -> Period | None:
    dated = [series for series in facts.series if any(series.records)]
    unplanned = [series for series in dated if series.meaning.aspect != "budget"] or dated
    actual = [series for series in unplanned if measure_kind(series.measure) != "forecast"] or unplanned
    main = [s for s in actual if s.indicator.importance >= 4 and s.entity == facts.own] or actual
    if asked:
        return _span_at(asked, main) or _span_at(asked, actual) or asked
    if not main:
        return None
    lasts = Counter(map(_last_actual, main))
    # A date that few lines reach, such as a filing's cover date, is not what the table is about.
    common = [last for last, count in lasts.items() if count >= 0.2 * len(main)]
    return _span_at(max(common or lasts), main)


def _last_actual(series: Series) -> Period:
    """As a bare date, so that flows and balances agree."""
    is_estimate = series.facts.table.is_estimate
    # A row for the year to date, under its months, only adds them up.
    named = [period for period in series.periods if period.calendar != "relative"]
    periods = named if len(named) > 1 else series.periods
    actual = (p for p in reversed(periods) if p.calendar != "trailing" and not is_estimate(p))
    last = next(actual, series.periods[0])
    return Period(last.end, 0, last.calendar)


def _span_at(asked: Period, lines: list[Series]) -> Period | None:
    """The table's own span for a period: 2024Q3 is nine months where the figures are cumulative."""
    periods = set().union(*(series.periods for series in lines))
    ending = {p for p in periods if p.end == asked.end and p.calendar == asked.calendar}
    if not ending and asked.months == 12:  # "2024" also names a financial year that ends during 2024.
        ending = {p for p in periods if p.end.year == asked.end.year and p.months == 12}
    if not ending:
        return None
    if asked.months and (asked in ending or 0 < max(ending).months < asked.months):
        return asked
    comparable = {(p.months, p.calendar) for p in periods if p.end < asked.end}
    is_monthly = asked.calendar == "relative" or any(period.months == 1 for period in ending)
    longer = -1 if is_monthly else 1  # A monthly report is about 本月, not 本年累计.
    return max(ending, key=lambda p: (p.months > 0, (p.months, p.calendar) in comparable, longer * p.months))
