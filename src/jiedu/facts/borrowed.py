"""Which lines a whole table's unit applies to. Under "£m", the number of hotels is not in pounds.

A line that states no unit keeps the table's if its name or the arithmetic shows it to be an amount.
Otherwise it is given as the bare figure in its cell, which is true whatever it measures.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from jiedu.facts.catalogue import FINANCE_TOPICS
from jiedu.facts.series import Series
from jiedu.language.periods import Period
from jiedu.language.script import fold, has_han
from jiedu.language.units import CURRENCIES, NO_UNIT, OTHER_MONEY
from jiedu.tables.labels import is_per_share
from jiedu.tables.vocabulary import BRIDGE, GRAND_TOTAL, is_amount_name

_STATEMENT_LINES = 12  # With this many, and most of them amounts, a table is a statement throughout.
_MOST = 0.7
_LONGEST_SUM = 30  # Rows.
_ONE_QUANTITY = re.compile(r"利润表|损益表|负债表|现金流量|statement|balance sheet|profit (?:and|&) loss|p&l")
_PEOPLE = re.compile(r"(?:active )?(?:members|customers|employees|staff|users|subscribers|visitors|students)")
_SEVERAL = re.compile(
    r"指标|数据|[及与和、]|\b(?:and|key|kpis?|highlights|metrics|data|statistics|summary)\b"
)


def withdraw_doubtful_units(all_series: list[Series]) -> None:
    unnamed = [series for series in all_series if series.borrows_unit and not _is_known_amount(series)]
    if not unnamed:
        return
    columns: dict[tuple[str, str, str], list[Series]] = defaultdict(list)
    for series in all_series:
        if series.records and series.unit.name != "%" and series.meaning.aspect in ("value", "other"):
            columns[series.entity, series.block.partition(" / ")[0], series.measure].append(series)
    doubted = {series.label for rows in columns.values() for series in _doubtful(rows)}
    for series in (series for series in unnamed if series.label in doubted):
        scale, series.doubted_unit, series.unit = series.unit.scale, series.unit, NO_UNIT
        for period, record in series.records.items():
            printed = record.value and round(record.value / scale, record.decimals)
            series.records[period] = record._replace(value=printed, unit=NO_UNIT)


def _is_known_amount(series: Series) -> bool:
    is_listed = series.meaning.indicator.topic in (*FINANCE_TOPICS, "macro") and series.key != "population"
    return is_listed or is_per_share(series.label)


def _doubtful(rows: list[Series]) -> Iterator[Series]:
    named = [s for s in rows if _is_known_amount(s) or is_amount_name(s.label)]
    title = rows[0].block or rows[0].facts.table.title
    if is_amount_name(rows[0].measure):
        return
    yield from _counts_below_total(rows, named)
    if not named:  # A list of products or regions, all measured in one way. A head count is none of them.
        yield from () if names_one_quantity(title) else _head_counts(rows)
        return
    places = [_places(s) for s in named if _is_known_amount(s) and s.unit.scale > 1] or [99]
    is_statement = len(rows) >= _STATEMENT_LINES and len(named) >= _MOST * len(rows)
    is_uniform = is_statement or names_one_quantity(title) or BRIDGE.search(title)
    for at, series in enumerate(rows):
        if not series.borrows_unit or _is_known_amount(series):
            continue
        is_money = series.unit.name in CURRENCIES or OTHER_MONEY.fullmatch(series.unit.name)
        if series.unit.name and not is_money:  # Tonnes are no measure of a cost.
            if series in named and len(named) < len(rows):
                yield series
            continue
        # 3.1 among whole thousands is not in thousands, whatever it is called.
        is_finer = _places(series) > max(places) and series.largest < 100 * series.unit.scale
        is_vouched = is_uniform or series in named or series.role != "item"
        if (is_finer or not is_vouched) and not _is_in_a_sum(rows, at):
            yield series


def _counts_below_total(rows: list[Series], named: list[Series]) -> Iterator[Series]:
    """A line or two after the total of all the others, such as "Enrolment", is a memo in its own unit."""
    at = next((at for at, series in enumerate(rows) if GRAND_TOTAL.fullmatch(fold(series.label))), 0)
    if (
        at > 1
        and len(rows) - at <= 3
        and not rows[0].facts.table.is_pair
        and _is_in_a_sum(rows[: at + 1], at)
    ):
        memos = (below for below in range(at + 1, len(rows)) if not _is_in_a_sum(rows, below))
        yield from (rows[m] for m in memos if rows[m] not in named and rows[m].role == "item")


def _head_counts(rows: list[Series]) -> Iterator[Series]:
    """The rows of people that have taken the table's currency, and add up with no others."""
    for at, series in enumerate(rows):
        is_counted = series.unit.name in CURRENCIES and _PEOPLE.fullmatch(fold(series.label))
        if is_counted and series.borrows_unit and not _is_in_a_sum(rows, at):
            yield series


@lru_cache(maxsize=256)
def names_one_quantity(title: str) -> bool:
    """As "Revenue by region" does, and "Revenue and key figures" does not."""
    headings = fold(title).split(" > ")
    if has_han(title):
        headings = [
            re.sub(r"(?:分析|情况|构成|结构|明细|变动|变化|统计|汇总|[的表])+$", "", h) for h in headings
        ]
    headings = [re.sub(r" movements?\b", "", heading) for heading in headings]
    if _ONE_QUANTITY.search(headings[-1]):
        return True
    return not _SEVERAL.search(headings[-1]) and any(map(is_amount_name, headings[-2:]))


def _places(series: Series) -> int:
    return max(record.decimals for record in series.records.values())


def _is_in_a_sum(rows: list[Series], at: int) -> bool:
    """Whether the row is one of a run that adds up, in each of its last two periods."""
    periods: list[Period | None] = [*sorted(filter(None, rows[at].records))[-2:]] or [None]
    first = max(at - _LONGEST_SUM, 0)
    near = rows[first : at + _LONGEST_SUM]
    return bool(set.intersection(*(set(_sums(near, at - first, period)) for period in periods)))


def _sums(rows: list[Series], at: int, period: Period | None) -> Iterator[tuple[int, int]]:
    """The runs round row `at` that come to their first or last row, perhaps by subtraction from the first."""
    values = [(record.value or 0) if (record := s.records.get(period)) else 0 for s in rows]
    last_digit = rows[at].unit.scale / 10 ** _places(rows[at])
    for first in range(at + 1):
        inner = sum(values[first + 1 : max(at, first + 2)])
        for last in range(max(at, first + 2), len(rows)):
            top, bottom = values[first], values[last]
            gaps = (top + inner - bottom, top - inner - bottom, top - inner + bottom)
            allowed = min(last_digit * (last - first) / 2, abs(values[at]) / 4 or last_digit)
            if top and bottom and min(map(abs, gaps)) <= allowed:
                yield first, last
            inner += bottom
