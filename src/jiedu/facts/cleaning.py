"""Habits of real tables that would otherwise turn into false sentences."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median

from jiedu.facts.catalogue import FINANCE_TOPICS
from jiedu.facts.series import Series
from jiedu.language.notices import notice
from jiedu.language.periods import Period
from jiedu.language.script import fold
from jiedu.language.units import NO_UNIT, PERCENT
from jiedu.tables.records import addresses

# Lines whose minus sign means a loss or a fall, even in a statement that shows costs as negatives.
_RESULT = re.compile(
    r"净|损|益|利润|收入|变动|现金流|net|loss|gain|income|profit|earn|ebit|result|change|flow"
)
_OWED = ("current_liabilities", "non_current_liabilities", "total_liabilities")
_OWED_SECTION = re.compile(r"(?:^| / )(?!.*(?:equity|assets))[^/]*(?:liabilities|creditors)[^/]*$")
_NEAR_ONE = ("current_ratio", "quick_ratio")
_NOISE = 1e-10  # What a spreadsheet leaves of 0.1 + 0.2 - 0.3.
_ABSURD = 1e24
# The lines that show a ratio's base to be negative.
_BASES = {
    "on_equity": {"equity", "parent_equity", "bvps", "equity_ratio"},
    "on_profit": {"net_profit", "net_margin", "eps"},
}


def clean(all_series: list[Series], warnings: list[str]) -> None:
    with_zeros, bare_percentages, costs = [], [], []
    for series in all_series:
        values = series.printed_values()
        if not values:
            continue
        sizes = list(filter(None, map(abs, values))) or [1.0]
        least, most = min(sizes), max(sizes)
        if least < _NOISE or most > _ABSURD:
            _drop_impossible_sizes(series, warnings)
            values = series.printed_values() or [0.0]
        if 0 in values:
            with_zeros.append(series)
        if series.indicator.nature == "cost" or (max(values) < 0 and _may_be_cost(series)):
            costs.append(series)
        if max(values) < 0 and series.key in _OWED:
            series.factor = -1.0  # A balance sheet that adds down to net assets.
        if series.indicator.unit == "%" and series.unit == NO_UNIT:
            bare_percentages.append(series)
        if series.key in _NEAR_ONE and series.unit == PERCENT and median(values) < 15:
            series.unit = NO_UNIT  # 网易 heads 1.45 with 流动比率(%).
        if most > (40 if series.indicator.kind == "rate" else 400) * least and min(values) * max(values) >= 0:
            _set_aside_other_units(series, warnings)
    if any(series.factor < 0 and series.key in _OWED for series in all_series):
        for series in (s for s in all_series if _OWED_SECTION.search(fold(s.block)) and s.factor > 0):
            series.factor *= -1 if max(series.printed_values(), default=0) < 0 else 1
    if len({series.unit.scale for series in all_series}) > 1:
        _doubt_missing_scales(all_series)
    _drop_placeholder_zeros(with_zeros, len(all_series))
    _read_percentages(bare_percentages)
    _make_costs_positive(costs)


def drop_ratios_without_base(all_series: list[Series]) -> None:
    """Vendors print a return on negative equity, where a loss shows as a gain. It means nothing."""
    for trait, bases in _BASES.items():
        ratios = [series for series in all_series if trait in series.indicator.traits]
        negative = {
            (series.entity, period and period.end)
            for series in all_series
            if ratios and series.indicator.key in bases
            for period, record in series.records.items()
            if (record.value or 0) * series.factor < 0
        }
        for series in ratios if negative else ():
            kept = series.records.items()
            series.records = {p: r for p, r in kept if (series.entity, p and p.end) not in negative}


def drop_unfinished_years(all_series: list[Series]) -> None:
    """A "2024" column that only adds up, or averages, the two quarters so far is no year."""
    lead = max(all_series, key=lambda s: (s.indicator.additive, s.indicator.importance), default=None)
    year = _unfinished_year(lead) if lead else None
    for series in all_series if year else ():
        series.records.pop(year, None)


def _unfinished_year(series: Series) -> Period | None:
    year = max(filter(None, series.records), default=None)
    if year is None or year.months != 12 or not (total := series.records[year].value):
        return None
    for months in (1, 3):
        parts = {
            period.end.month: record.value or 0
            for period, record in series.records.items()
            if period and period.months == months and period.end.year == year.end.year
        }
        if not 0 < len(parts) < 12 // months:
            continue
        so_far, is_from_january = sum(parts.values()), max(parts) == months * len(parts)
        is_mean = is_from_january and math.isclose(so_far / len(parts), total, rel_tol=0.01)
        if is_mean or math.isclose(so_far, total, rel_tol=1e-3):
            return year
    return None


def _drop_impossible_sizes(series: Series, warnings: list[str]) -> None:
    for period, record in list(series.records.items()):
        size = abs(record.value or 0)
        if size < _NOISE:
            series.records[period] = record._replace(value=0.0, decimals=0)
        elif size > _ABSURD:
            del series.records[period]
            warnings.append(notice("too_large", place=record.cell.address))


def _doubt_missing_scales(all_series: list[Series]) -> None:
    """Among lines in millions, "$82,933" has lost its scale. It gets no unit rather than a wrong one."""
    amounts = [
        series
        for series in all_series
        if series.indicator.topic in FINANCE_TOPICS and not series.indicator.unit and series.records
    ]
    scaled = [series for series in amounts if series.unit.scale > 1]
    if not scaled or 2 * len(scaled) < len(amounts):
        return
    largest = max(abs(value) / series.unit.scale for series in scaled for value in series.printed_values())
    for series in amounts:
        if series.unit.scale == 1 and max(map(abs, series.printed_values())) <= largest:
            series.unit = NO_UNIT


def _may_be_cost(series: Series) -> bool:
    indicator = series.indicator
    return not (indicator.known or indicator.kind not in ("", "flow") or _RESULT.search(fold(series.label)))


def _drop_placeholder_zeros(with_zeros: list[Series], lines: int) -> None:
    """Zero is a real figure, except where it cannot be, or where all lines or two main ones are zero."""
    zeros = {
        series: [p for p, record in series.records.items() if record.value == 0] for series in with_zeros
    }
    together = Counter(
        (series.entity, period and period.end)
        for series, periods in zeros.items()
        if series.indicator.importance >= 4
        for period in periods
    )
    ends = Counter(period and period.end for periods in zeros.values() for period in periods)
    for series, periods in zeros.items():
        impossible = "nonzero" in series.indicator.traits
        for period in periods:
            end = period and period.end
            if impossible or ends[end] >= lines > 2 or (series.key and together[series.entity, end] >= 2):
                del series.records[period]


def _read_percentages(bare: list[Series]) -> None:
    """A margin with no % sign may be 18.4 or 0.184. Where nothing shows which, it gets no unit."""
    columns: dict[object, list[float]] = defaultdict(list)  # All the cells under one header are read alike.
    for series in bare:
        columns[series.measure or series.label, series.block] += map(abs, series.printed_values())
    sizes = {series: median(columns[series.measure or series.label, series.block] or [0]) for series in bare}
    company = {series: size for series, size in sizes.items() if "growth" not in series.indicator.traits}
    among_percentages = any(size > 3 for size in company.values())
    among_fractions = any(size <= 1 and "large" in s.indicator.traits for s, size in company.items())
    for series, size in sizes.items():
        traits = series.indicator.traits
        if "large" in traits:
            is_fraction = size <= 1.5
        elif series.indicator.topic == "cash_flow" and size <= 3:
            continue  # Vendors give these as plain ratios, even beside percentages.
        elif among_fractions != among_percentages:
            is_fraction = among_fractions and size <= 3
        elif size > (0.15 if "small" in traits else 1.5):
            is_fraction = False
        elif size <= 0.4 and "growth" not in traits:
            is_fraction = True
        else:
            continue
        series.unit = PERCENT
        series.factor = 100.0 if is_fraction else 1.0


def _make_costs_positive(costs: list[Series]) -> None:
    """Tax or finance costs can really be negative, so those follow the lines that cannot."""
    negative = {series for series in costs if max(series.printed_values(), default=1) <= 0}
    signs: Counter[tuple[str, str | None]] = Counter()
    for series in costs:
        if series.indicator.is_sure_cost and any(series.printed_values()):
            for place in (series.block, None):
                signs[series.entity, place] += -1 if series in negative else 1
    for series in costs:
        sign = signs[series.entity, series.block] or signs[series.entity, None]
        traits = series.indicator.traits
        if "credit" in traits:
            flips = sign < 0 or (
                not sign and not series.key and series in negative and len(series.records) > 1
            )
        elif series.indicator.nature:
            flips = series in negative and (sign <= 0 or "outlay" in traits or len(series.records) > 1)
        else:
            flips = sign < 0
        if flips and series.factor > 0:
            series.factor = -series.factor


def _set_aside_other_units(series: Series, warnings: list[str]) -> None:
    """A steady series that jumps by about 10,000 has more likely changed its unit than collapsed."""
    steps = _plausible_steps(series)
    if not steps:
        return
    dated = ((period, series.records[period].value) for period in sorted(filter(None, series.records)))
    per_month = series.indicator.kind == "flow"
    figures = [(p, value / (p.months if per_month and p.months else 1)) for p, value in dated if value]
    if len(figures) < 2:
        return
    moves = [math.log10(new / old) for (_, old), (_, new) in pairwise(figures)]
    leeway = 0.12 if series.indicator.kind == "rate" else 0.3
    jumps = [next((step for step in steps if abs(abs(move) - step) < leeway), 0) for move in moves]
    # A shell that takes over a business also jumps, but was not steady beforehand.
    others = [
        abs(move)
        for number, move in enumerate(moves)
        if not jumps[number] and any(jumps[max(number - 2, 0) : number + 3])
    ]
    is_wild = any(abs(move) > 1 for move, jump in zip(moves, jumps, strict=True) if not jump)
    if not any(jumps) or max(others, default=0) > 0.4 or is_wild:
        return
    levels: dict[float, list[Period]] = {0: [figures[0][0]]}
    level = 0.0
    for (period, _), move, jump in zip(figures[1:], moves, jumps, strict=True):
        level += math.copysign(jump, move)
        levels.setdefault(level, []).append(period)
    usual = max(levels.values(), key=len)
    odd = [period for periods in levels.values() if periods is not usual for period in periods]
    suspects = [series.records.pop(period) for period in odd]
    warnings.append(
        notice("unit_change", name=series.label, place=addresses(suspects), factor=10 ** max(jumps))
    )


def _plausible_steps(series: Series) -> tuple[int, ...]:
    """Powers of ten between the units that the table might have mixed."""
    indicator = series.indicator
    if (series.meaning.code and series.meaning.code.unit) or (indicator.known and indicator.importance < 3):
        return ()  # A vendor's field has one unit, and minor lines swing that much by themselves.
    if indicator.kind == "rate":
        return (2,) if "large" in indicator.traits else ()
    if series.unit.scale in (1e4, 1e8):
        return (4, 8)
    # Profit and cash flow can all but vanish in a bad year, and an unknown count can soar from nothing.
    is_volatile = indicator.nature in ("profit", "cash") or not (indicator.known or len(series.records) > 2)
    return (4, 6, 8) if is_volatile else (3, 4, 6, 8)
