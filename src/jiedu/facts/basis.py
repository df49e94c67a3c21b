"""The real span of each figure: a date, a single period, or the year to date."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from jiedu.facts import spans
from jiedu.facts.catalogue import FINANCE_TOPICS
from jiedu.facts.series import Series
from jiedu.language.periods import THIS_PERIOD, YEAR_AGO, Period, span

_YEAR_AND_MONTH = re.compile(r"\d{4}-\d\d")
_SWING = 0.3  # The usual size of a change from one period to the next.
_NEW_YEAR = 0.15  # The usual drop from a year's last period to the next year's first.
_FALL = 6  # The log of the odds against a running total that falls, as it may when restated.
_DATED = ("calendar", "fiscal", "yearless")
_YEAR_TO_DATE_VENDORS = (
    "tushare",
    "tushare report",
    "tushare pro",
    "eastmoney",
    "sina",
    "wind",
    "baostock",
    "xueqiu",
    "csmar",
)


def is_open(period: Period | None) -> bool:
    """Whether a flow under this heading could be either for one period or for the year to date."""
    if period is None or period.calendar not in _DATED:
        return False
    return period.months in (0, 1, 3) and period.months != period.end.month


@lru_cache(maxsize=4096)
def needs_basis(periods: tuple[Period | None, ...]) -> bool:
    dated = sorted(period for period in periods if period and is_open(period))
    if spans.is_daily(dated) or any(not p.months and p.end.day < 24 for p in dated):
        return False
    # "Three months ended" beside "nine months ended" leaves nothing to decide.
    shortest = {period.end: period.months for period in dated if period.months}
    if any(period and period.months > shortest.get(period.end, 24) for period in periods):
        return False
    return any(period.months or period.end.month != 12 for period in dated)


def accumulates(series: Series) -> bool:
    return series.indicator.kind == "flow" or "accrues" in series.indicator.traits


def read_as_months(printed: list[Series]) -> None:
    """2023-03, 2024-03 and 2025-03 end a statement's years. Over sales, they are three Marches."""
    labels = printed[0].facts.table.period_labels if printed else {}
    if not labels or not all(
        not period.months and _YEAR_AND_MONTH.fullmatch(labels[period]) for period in labels
    ):
        return
    accounts = [series for series in printed if series.indicator.topic in FINANCE_TOPICS]
    if all(series.key.endswith("revenue") for series in accounts):
        for series in printed:
            series.records = {p and p._replace(months=1): record for p, record in series.records.items()}


def witnesses(printed: Iterable[Series]) -> list[Series]:
    """The series whose basis neither their headings nor their labels give: flows, or else their ratios."""
    found = [
        series
        for series in printed
        if (
            accumulates(series) or (series.indicator.topic in FINANCE_TOPICS and not series.indicator.instant)
        )
        and not series.meaning.basis
        and needs_basis(tuple(series.records))
        and any(is_open(period) and record.value is not None for period, record in series.records.items())
    ]
    return list(filter(accumulates, found)) or found


def judge(open_series: Sequence[Series]) -> str:
    """Either "ytd" or "single", from how the figures move within each year and from custom."""
    known = [series for series in open_series if series.key] or open_series
    flows = [
        series for series in known if series.indicator.kind == "flow"
    ] or known  # Banks annualise returns.
    steady = [series for series in flows if _is_steady(series)] or flows
    first = open_series[0]
    lengths = {
        period.months for series in open_series for period in series.records if period and is_open(period)
    }
    # Custom gives the log of the odds before the figures are seen.
    if first.facts.vendor in _YEAR_TO_DATE_VENDORS:
        custom = 4.5
    elif 1 in lengths and not _are_quarters(sorted(filter(None, first.records))):
        custom = -3.0
    elif 3 in lengths:
        custom = -0.5
    else:  # Chinese statements under bare dates are cumulative by regulation.
        is_statement = any(series.indicator.topic in FINANCE_TOPICS for series in open_series)
        custom = 4.5 if is_statement and first.facts.language == "zh" else -0.5
    return "ytd" if custom + sum(map(_evidence, filter(accumulates, steady))) / len(steady) > 0 else "single"


def _is_steady(series: Series) -> bool:
    """Sales and running costs. Profit, cash and one-off charges may do anything from quarter to quarter."""
    return not series.indicator.nature or (series.indicator.nature == "cost" and not series.indicator.traits)


def _are_quarters(periods: Sequence[Period]) -> bool:
    """Statements headed Mar-23, Jun-23, Sep-23, Dec-23 are for the quarters that end in those months."""
    return len(periods) >= 4 and spans.shortest_gap(periods) == 3


def year_end(open_series: Sequence[Series]) -> int:
    """The month in which the year ends: December, unless the figures plainly add up to another."""
    lead = next((s for s in open_series if s.indicator.additive and not s.indicator.nature), open_series[0])
    figures = sorted((p.end, r.value) for p, r in lead.records.items() if p and is_open(p) and r.value)
    falls = {end.month for (end, old), (_, new) in pairwise(figures) if new < old}
    steps = {(later.month - end.month) % 12 for (end, _), (later, _) in pairwise(figures)}
    if len(falls) != 1 or len(steps) != 1 or len(figures) < 5 or 12 in falls:
        return 12
    last = falls.pop()
    monthly = [value / _months_since(last, end.month) for end, value in figures]
    return last if all(0 < a / b < 1.35 and b / a < 1.35 for a, b in pairwise(monthly)) else 12


def _months_since(last_month: int, month: int) -> int:
    return (month - last_month - 1) % 12 + 1


def _evidence(series: Series) -> float:
    """The log of the odds on year to date, by which reading leaves the periods more alike."""
    figures = sorted(
        (period.end.year, period.end.month, abs(record.value))
        for period, record in series.records.items()
        if period and record.value and (is_open(period) or period.months == period.end.month < 4)
    )
    score = 0.0
    for (year, month, old), (next_year, next_month, new) in pairwise(figures):
        is_same_year = year == next_year and month < next_month
        added, months = (new - old, next_month - month) if is_same_year else (new, next_month)
        pace = added / months / (old / month)  # Against the year so far, if they are cumulative.
        usual = -_NEW_YEAR if next_month < month else _NEW_YEAR / 3
        odds = _likelihood(pace, usual, added) - _likelihood(new / old, usual, new) if pace > 0.01 else -_FALL
        score += max(odds, -_FALL)
    return score + _size_beside_year(series, figures)


def _likelihood(growth: float, usual: float, value: float) -> float:
    """The log density of a figure, where the log of its growth follows Student's t with 5 degrees."""
    return -3 * math.log1p(((math.log(growth) - usual) / _SWING) ** 2 / 5) - math.log(value)


def _size_beside_year(series: Series, figures: list[tuple[int, int, float]]) -> float:
    """After whole years, a lone "June 2024" that is half of 2023 is not for one month."""
    if len({month for _, month, _ in figures}) != 1 or series.indicator.nature or figures[-1][1] < 6:
        return 0
    year, month, value = figures[-1]
    before = series.records.get(span(year - 1, 12, 12))
    if before is None or not before.value:
        return 0
    return 5 if value / before.value > 0.7 * month / 12 else 0


def set_spans(all_series: list[Series], basis: str, last_month: int, is_statement: bool) -> None:
    """Put each figure under its real span, and let go of the empty cells."""
    only_flows = is_statement and not any(
        series.indicator.instant and series.indicator.topic != "cash_flow" for series in all_series
    )
    for series in all_series:
        if "single" in (series.meaning.basis, series.facts.table.basis):
            _read_reports_as_quarters(series)
        printed = tuple(series.records)
        indicator = series.indicator
        own = series.meaning.basis or basis
        if indicator.instant:
            mode = "instant"
        elif indicator.known or indicator.kind == "flow" or series.meaning.basis == "single":
            mode = own if needs_basis(printed) else "single"
        elif indicator.kind == "" and needs_basis(printed) and _is_sawtooth(series):
            mode, series.indicator = "ytd", replace(indicator, kind="flow")
        else:  # Of unknown kind; but beside cumulative figures it cannot be set against the quarter before.
            mode = "ytd" if basis == "ytd" and needs_basis(printed) else "single" if only_flows else "printed"
            labels = series.facts.table.period_labels
            if not series.meaning.basis and all(
                labels.get(p, "").endswith(("末", "底")) for p in printed if p
            ):
                mode = "printed"  # Under 6月末, an unknown ratio is as at that day.
            if series.meaning.basis == "ytd" and "growth" in indicator.traits and needs_basis(printed):
                mode = "ytd"
        ends_in = _month_before_first(series) if mode == "ytd" and series.meaning.basis == "ytd" else None
        real = _real_spans(printed, mode, ends_in or last_month, is_statement)
        pairs = zip(real, series.records.values(), strict=True)
        series.records = {span: record for span, record in pairs if record.value is not None}


def _read_reports_as_quarters(series: Series) -> None:
    """Over figures that are marked 单季度, 三季报 and 年报 only say which report each quarter is from."""
    labels = series.facts.table.period_labels
    reports = [period for period in series.records if period and labels.get(period, "").endswith("报")]
    if any(period.months != 12 for period in reports):
        series.records = {
            p._replace(months=3) if p and p in reports else p: r for p, r in series.records.items()
        }


def _month_before_first(series: Series) -> int | None:
    """A running total that about doubles in its second month started in its first."""
    run = [(p, record.value) for p, record in sorted((p, r) for p, r in series.records.items() if p)][:2]
    if len(run) < 2 or spans.months_apart(run[0][0], run[1][0]) != 1 or run[0][0].end.month < 4:
        return None
    (first, one), (_, two) = run
    return first.end.month - 1 if one and two and 1.6 < two / one < 2.6 else None


def pair_year_ago(all_series: list[Series]) -> None:
    """上年同期 may stand beside 本月, 本年累计 or both. It goes with the one clearly nearest in size."""
    dated = [series for series in all_series if YEAR_AGO in series.records]
    distances: dict[Period, float] = defaultdict(float)
    for series in dated:
        old = series.records[YEAR_AGO].value or 0
        for period, record in series.records.items():
            if period and period.end == THIS_PERIOD.end:
                is_sized = old > 0 and (record.value or 0) > 0 and series.indicator.kind != "rate"
                distances[period] += abs(math.log((record.value or 1) / old)) if is_sized else 0
    if not distances or THIS_PERIOD in distances:
        return
    nearest, *others = sorted(distances, key=distances.__getitem__)
    if all(distances[other] > 3 * distances[nearest] for other in others):
        for series in dated:
            series.records.setdefault(nearest.year_before(), series.records.pop(YEAR_AGO))


def _is_sawtooth(series: Series) -> bool:
    """An unknown series may be a growing stock, so one rising year is not enough unless its label agrees."""
    if series.meaning.basis == "ytd":
        dates = {(period.end.year, period.months) for period in series.records if period}
        # A project's 累计支出 at the end of May and of June may run from any day.
        is_open_ended = series.label.startswith("累计") and len(dates) == 1 and not min(dates)[1]
        return not is_open_ended and _evidence(series) > 0.5
    values = [series.records[period].value or 0 for period in sorted(filter(None, series.records))]
    return any(new < 0.45 * old for old, new in pairwise(values)) and _evidence(series) > 2.5


@lru_cache(maxsize=4096)
def _real_spans(
    printed: tuple[Period | None, ...], mode: str, last_month: int, is_statement: bool
) -> tuple[Period | None, ...]:
    if mode == "instant":
        return tuple(p._replace(months=0) if p and p.calendar != "relative" else p for p in printed)
    dated = sorted(period for period in printed if period and is_open(period))
    if mode == "printed" or not dated or spans.is_daily(dated):
        return printed
    if mode == "ytd":
        real = {
            period: period._replace(months=_months_since(last_month, period.end.month)) for period in dated
        }
    else:
        months = _single_span(dated, printed, is_statement)
        # Statements headed 2023-09, 2024-09 are for years that end in September, not for Septembers.
        are_ends = months == 12 or _are_quarters(dated) or (len(dated) > 2 and spans.shortest_gap(dated) > 3)
        vague = (0, 1) if is_statement and are_ends else (0,)
        real = {period: period._replace(months=months) for period in dated if period.months in vague}
    return tuple(period and real.get(period, period) for period in printed)


def _single_span(dated: list[Period], printed: tuple[Period | None, ...], is_statement: bool) -> int:
    """The months that a flow under a bare date covers, or 0 if the dates do not show."""
    ends = {period.end.month for period in dated}
    gap = spans.shortest_gap(sorted(period for period in printed if period and period.calendar in _DATED))
    if gap >= 12:
        is_yearly = ends == {12} and not dated[0].months
        return 12 if is_yearly or (is_statement and len(dated) >= 3) else 0
    if sum(spans.months_apart(a, b) == 12 for a, b in pairwise(dated)) >= max(2, len(dated) - 2):
        return 0  # Years, and one stray date such as the end of the trailing twelve months.
    if gap == 6 and ends <= {6, 12}:
        gaps = [spans.months_apart(a, b) for a, b in pairwise(dated)]
        return 6 if gaps.count(6) > gaps.count(12) else 0
    return gap if gap in (1, 3) else 0
