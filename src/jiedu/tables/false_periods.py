"""Dates and headers that look like a table's periods, and are not."""

import re
from itertools import pairwise

from jiedu.language.dates import parse_period
from jiedu.language.periods import NO_YEAR, THIS_MONTH, YEAR_TO_DATE, Period, span
from jiedu.language.script import fold
from jiedu.tables.columns import Column, is_prose
from jiedu.tables.heading import Heading, is_relative, period_within
from jiedu.tables.vocabulary import TIME_ROLES, WINDOW, measure_kind, role_of

_LATER = re.compile(r".*(?:thereafter|and (?:beyond|later|after)|onwards?|以后(?:年度)?)|\d{4} ?\+", re.I)
# Such dates sort things by when they began or will end.
_EVENT = "(?:registration|birth|model|buil[dt]|manufacture|hire|joining|maturity|expiry|renewal|due|close)"
_BY_OWN_DATE = re.compile(
    rf"\bby (?:{_EVENT} (?:year|quarter|month)|(?:year|month) (?:of )?{_EVENT}|vintage)\b"
    r"|\b(?:maturity|expiry) (?:profile|schedule|ladder)"
    r"|按(?:出生|入职|到期|购置|建成)[年月]|到期(?:分布|结构)",
    re.I,
)
_ENTRY = re.compile(
    r"摘要|用途|事由|(?:费用|收支)?类[别型]|对方.*"
    r"|description|details|memo|narrative|particulars|payee|merchant|category",
    re.I,
)
_ITEM = re.compile(r"(?:费用|支出|收支)?项目|item|expense", re.I)
_OWN_DATE = re.compile(
    r"[开竣完]工|完成|交付|验收|购[置入]|签[约订]|^(?:start|end|close|completion|purchase) date$", re.I
)
_ADDITIONS = re.compile(r"本[期年]增加|additions", re.I)
_DAY_OR_WEEK = re.compile(
    r"[本当今昨上前]日|[今昨当]天|周累计|\b(?:today|yesterday|wtd|week[ -]to[ -]date)\b", re.I
)
_MONTH_SO_FAR = re.compile(r"(?<!\d)(?<!至本)月累计|\bmtd\b|month[ -]to[ -]date", re.I)
_YEAR_ENDS = [span(NO_YEAR, month, 1, "yearless") for month in (1, 12)]
_MONTH_END = 24  # A month of four or five weeks may end as early as this day.
_NAMING = ("label", "name", "dimension", "company")


def dated(labels: list[str]) -> set[Period]:
    found = (parse_period(label, "dmy") for label in labels)
    return {period for period in found if period and period.calendar not in ("yearless", "relative")}


def _scattered_days(time: Column) -> int:
    """How many days it holds, if they follow no regular step. Otherwise 0."""
    days = sorted(period.end for period in dated(time.cells) if not period.months)
    gaps = [(later - earlier).days for earlier, later in pairwise(days)]
    return len(days) if len(days) > 2 and max(gaps) - min(gaps) > 3 else 0


def is_ledger(time: Column, columns: list[Column]) -> bool:
    """Its rows say what each entry was for. A series by category would have every category on each day."""
    entries = [column for column in columns if _ENTRY.fullmatch(column.header)]
    if time.header.lower() in ("日期", "date"):  # Beside 开工日期, a 项目 is a project.
        entries += [c for c in columns if c.index > time.index and _ITEM.fullmatch(c.header)]
    kinds = [len(set(column.cells)) for column in entries if not is_prose(column.cells)]
    return bool(kinds) and 2 * len(time.cells) <= _scattered_days(time) * max(kinds)


def are_not_a_timeline(time: Column, columns: list[Column], title: str) -> bool:
    """Due dates that end in "Thereafter", or a date for each thing in a list: when it was made, or ends."""
    if any(map(_LATER.fullmatch, time.cells)) or (_BY_OWN_DATE.search(title) and time is columns[0]):
        return True
    is_own_date = _OWN_DATE.search(time.header) and len(set(time.cells)) > 1
    roles = (*_NAMING, "indicator") if is_own_date else _NAMING
    names = (column for column in columns[: columns.index(time)] if column.role in roles)
    listed = [column for column in names if len(set(column.cells)) == len(column.cells) >= len(time.cells)]
    if not listed or _scattered_days(time) == len(time.cells):
        return bool(listed)
    if any(column.role in ("company", "code") for column in columns):  # Each may have its own latest report.
        return False
    periods = [period for cell in time.cells if (period := parse_period(cell, "dmy"))]
    is_in_order = periods in (sorted(periods), sorted(periods, reverse=True))
    is_shared = 2 * max(map(periods.count, periods), default=0) > len(periods)
    follows_figures = any(column.role == "figures" for column in columns[: columns.index(time)])
    is_about_row = follows_figures or (time.header and role_of(time.parts[-1]) not in TIME_ROLES)  # 开业月份
    return bool(is_own_date) or not (is_shared or (is_in_order and not is_about_row))


def not_periods(headings: list[Heading], anchor: Period | None, title: str) -> list[Heading]:
    """The headers that only look like periods. `anchor` is the title's, or else a row's."""
    if any(_LATER.fullmatch(heading.text) for heading in headings):
        return headings  # Years before "Thereafter" are when payments fall due.
    timed = [heading for heading in headings if heading.period]
    if list(dict.fromkeys(parse_period(heading.period) for heading in timed)) == _YEAR_ENDS:
        return headings  # December may be the month before January, or eleven months after.
    if _BY_OWN_DATE.search(title) and len(timed) > 2 and all(h.period.isdecimal() for h in timed):
        return headings
    is_undated = all(is_relative(heading.period) for heading in timed)
    has_spans = timed or any(is_relative(period_within(heading.text)[0]) for heading in headings)
    if is_undated and has_spans and _run_to_today(headings, anchor):
        return headings
    if 0 < len(timed) < len(headings) and all(measure_kind(h.measure) == "growth" for h in headings):
        return headings  # Beside 1-8月同比, a bare 同比 is for some other period.
    if [h.text.lower() for h in timed] in (["current value"], ["current balance"]):
        return timed  # Beside "Quantity" and "Price", it is one more quantity.
    current = [heading for heading in timed if heading.text.lower() == "current"]
    is_ageing = current == timed or any("days" in heading.text.lower() for heading in headings)
    if not (current and is_ageing and len(headings) > 2):  # "Current" beside "1-30" is an age.
        return []
    return headings if current == timed else current


def _run_to_today(headings: list[Heading], anchor: Period | None) -> bool:
    """Beside "Today" or "3 years", or in the middle of a month, "MTD" and "YTD" are no whole months."""
    if any(_DAY_OR_WEEK.search(h.text) or WINDOW.fullmatch(fold(h.name.name)) for h in headings):
        return True
    plans = [heading for heading in headings if measure_kind(heading.measure) == "budget"]
    so_far = [heading for heading in headings if _MONTH_SO_FAR.search(heading.text)]
    if so_far and plans and not any(plan in so_far for plan in plans):
        return True  # The month so far has not missed the whole month's target.
    is_mid_month = anchor is not None and not anchor.months and anchor.end.day < _MONTH_END
    return is_mid_month and any(parse_period(h.period) in (THIS_MONTH, YEAR_TO_DATE) for h in headings)


def lifetime_budgets(headings: list[Heading]) -> list[Heading]:
    """Beside additions and balances, a budget is a project's whole cost, and is for no one period."""
    is_roll_forward = any(_ADDITIONS.search(heading.text) for heading in headings)
    return [h for h in headings if is_roll_forward and measure_kind(h.measure) == "budget" and not h.period]
