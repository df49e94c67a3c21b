"""What the headers over the columns of figures mean, in the light of one another."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise, product

from jiedu.language.dates import A_YEAR_BEFORE, parse_period
from jiedu.language.periods import (
    CLOSING,
    OPENING,
    THIS_MONTH,
    THIS_YEAR,
    YEAR_AGO,
    YEAR_TO_DATE,
    Period,
    span,
)
from jiedu.language.script import fold, has_han
from jiedu.language.steps import STEPS, find_steps, parse_step, read_steps
from jiedu.language.units import CURRENCIES, NO_UNIT
from jiedu.tables.bases import place_bases
from jiedu.tables.columns import Column
from jiedu.tables.heading import (
    GAP,
    NO_NAME,
    SCENARIO,
    Heading,
    is_earlier,
    is_relative,
    period_within,
    read_heading,
)
from jiedu.tables.labels import Label, read_label
from jiedu.tables.plans import PLAN, USED, name_plans
from jiedu.tables.vocabulary import (
    AMOUNTS,
    GRAND_TOTAL,
    LIFETIME,
    TOTAL,
    WHOLE_YEAR,
    is_amount_name,
    measure_kind,
)

_NAME_AND_MEASURE = (
    re.compile(r"(?P<name>.+?) ?[-—](?![^(（]*[)）]) ?(?P<measure>[^-—]+)"),
    re.compile(rf"(?P<name>.+?)[ _(（]*(?P<measure>{SCENARIO})[)）]?", re.I),
    re.compile(rf"(?P<measure>{SCENARIO})[ _]?(?P<name>.+)", re.I),
)
_CHANGE_SINCE = re.compile(r"(?P<name>.*?)(?P<since>[较比](?:年初|期初|上年末|上月))(?:增[减加])?")
_BARE_GROWTH = re.compile(r"(?:同比)?(?:增速|增幅|增长率?)")
_ON_YEAR = re.compile(r"(?:比上年|同比)(?:增速|增幅|增长率?)")
_BARE_SPAN = re.compile(r"^(?:period|month|quarter)$", re.I)
_YEAR_AT_END = re.compile(r"[a-z] (?:19|20)\d\d(?: \(.*\))?$|^(?:19|20)\d\d[年 ](?!以来)")
_DIFFERENCE = re.compile(r"差[异额]|diff(?:erence)?|variance", re.I)
_SCORING = re.compile(r"权重|分值|得分|基[线准期]值?|weight(?:ing)?|baseline(?: value)?", re.I)
_WHOLE_YEAR = re.compile(WHOLE_YEAR, re.I)
# Beside a year, these say which year or which day of it is meant, and name no quantity.
_KIND_OF_YEAR = re.compile(
    r"届|学年度?|[春夏秋冬]季?|(?:fall|autumn|spring|summer|class of|census|survey)", re.I
)


def read_headings(columns: list[Column], *, dated_rows: bool, has_title_period: bool) -> list[Heading]:
    """A period inside a name, as in 2024年收入, counts only where the columns differ by it."""
    if dated_rows and [column.header for column in columns[:12]] == [str(month) for month in range(1, 13)]:
        columns = [replace(c, parts=[f"M{c.header:0>2}"]) for c in columns[:12]] + columns[12:]
    if any(parse_period(column.header) == YEAR_TO_DATE for column in columns):  # "Period" beside "YTD".
        columns = [replace(c, parts=[_BARE_SPAN.sub(r"this \g<0>", p) for p in c.parts]) for c in columns]
    steps = {} if dated_rows else _steps_in([part for column in columns for part in column.parts])
    columns = _with_prior_years(columns)
    plain = [read_heading(column, steps, split_names=False) for column in columns]
    split = [read_heading(column, steps, split_names=True) for column in columns]
    _complete_names(split)
    dated = [heading for heading in split if heading.period]
    repeated = len({(h.name.name, h.period) for h in dated}) > len({h.name.name for h in dated})
    undated = {_name_and_measure(heading.name.name)[0] for heading in split if not heading.period} - {""}
    # 收入 beside 上年收入; or beside 8月收入, under a title or beside a column for September.
    has_present = has_title_period or (not dated_rows and len({h.period for h in dated}) > 1)
    repeated |= any((has_present or is_relative(h.period)) and h.name.name in undated for h in dated)
    # "Rate in 2024" is not for the title's 2025.
    repeated |= any(  # 本月销售 beside a bare 去年同月.
        left.name.name and is_relative(left.period) and is_earlier(h.period) and not h.name.name
        for left, h in pairwise(split)
    )
    repeated |= has_title_period and not dated_rows and any(_YEAR_AT_END.search(h.text) for h in dated)
    # Down the months, "Opening stock" and "Closing stock" are two lines.
    if dated_rows and {parse_period(h.period) for h in dated} == {OPENING, CLOSING}:
        repeated = False
        for heading in (heading for heading in plain if heading.period):
            heading.name, heading.period, heading.measure = read_label(heading.text), "", ""
    all_dated = all(h.period or h.measure for h in split) and not any(is_relative(h.period) for h in dated)
    headings = split if repeated or (all_dated and not dated_rows) else plain
    _split_measures(headings)
    name_plans(headings)
    place_bases(headings, columns)
    _attach_changes(headings)
    _join_growths(headings)
    _name_differences(headings)
    names = {heading.name.name for heading in headings}
    # Under a period and beside 同比, 数量 only says that this is the level.
    is_idle = names == {"数量", ""} or (len(names - {""}) == 1 and _KIND_OF_YEAR.fullmatch(max(names)))
    if (is_idle or _is_span_total(headings)) and any(heading.period for heading in headings):
        for heading in headings:
            heading.name = NO_NAME
    _share_names(headings)
    _supply_current(headings, dated_rows=dated_rows)
    _share_units(headings)
    whole = ""
    for heading in headings:
        if heading.name.role == "part":
            heading.name = heading.name._replace(parent=whole)
        else:
            whole = heading.name.name
    return headings


def _with_prior_years(columns: list[Column]) -> list[Column]:
    """Under "Q3 2025" and beside its "Actual", "PY" is the third quarter of 2024."""
    tops = Counter(column.parts[0] for column in columns if column.parts[1:] and not _is_prior(column))
    found = []
    for column in columns:
        top = parse_period(column.parts[0]) if column.parts[1:] and _is_prior(column) else None
        is_shared = top and top.calendar in ("calendar", "fiscal") and tops[column.parts[0]]
        found.append(replace(column, parts=[column.parts[0] + A_YEAR_BEFORE]) if is_shared else column)
    return found


def _is_prior(column: Column) -> bool:
    return len(column.parts) == 2 and parse_period(column.parts[1]) in (YEAR_AGO, THIS_YEAR.year_before())


def _is_span_total(headings: list[Heading]) -> bool:
    """三季度合计 after 7月, 8月 and 9月 is their quantity over a longer span."""
    named = [heading for heading in headings if heading.name.name]
    plain = {h.period for h in headings if h.period and not (h.name.name or h.measure)}
    is_total = all(GRAND_TOTAL.fullmatch(fold(h.name.name)) and h.period not in ("", *plain) for h in named)
    return bool(named) and is_total and len(plain) > 1


def _steps_in(parts: list[str]) -> dict[str, tuple[str, str]]:
    """The week or term in each header that has one, and the rest of it. Empty unless they make a run."""
    texts = [read_label(part).name for part in parts]
    found = {t: (t[a:b], (t[:a] + t[b:]).strip(GAP)) for t in texts for a, b, _ in find_steps(t)}
    found |= {text: (text, "") for text in texts if parse_step(text)}
    is_one_line = len({rest for _, rest in found.values()}) < len(found)  # Not "Spring oats", "Winter rye".
    return found if is_one_line and read_steps([step for step, _ in found.values()]) else {}


def _complete_names(headings: list[Heading]) -> None:
    """上年装机 after 装机容量 is last year's 装机容量, and "Prior year sales" is that of "Sales"."""
    whole = {heading.name.name.lower() for heading in headings if not is_relative(heading.period)}
    for left, heading in product(headings, [h for h in headings if is_relative(h.period)]):
        own, other = heading.name.name.lower(), left.name.name.lower()
        is_short = left.column + 1 == heading.column and other.startswith(own) and own not in whole
        is_same = own == other or is_short
        if own and is_same and left.unit == heading.unit and left.column < heading.column:
            heading.name = left.name


def _supply_current(headings: list[Heading], *, dated_rows: bool) -> None:
    """Beside 上年同期, figures that name no period are the current ones."""
    stated = [parse_period(heading.period) for heading in headings if heading.period]
    relative = [period for period in stated if period and period.calendar == "relative"]
    so_far = {(h.name.name, h.measure.lower()) for h in headings if parse_period(h.period) == YEAR_TO_DATE}
    twins = [h for h in headings if not h.period and h.measure and (h.name.name, h.measure.lower()) in so_far]
    if set(stated) == {YEAR_TO_DATE} and any(measure_kind(h.measure) == "value" for h in twins):
        for heading in () if dated_rows else twins:  # "Actual" and "Budget" beside "YTD actual".
            heading.period = "本期" if has_han(heading.text) else "current period"
    elif stated and relative == stated and (dated_rows or max(relative).end < THIS_MONTH.end):
        zh, en = ("本月", "this month") if THIS_MONTH.previous() in relative else ("本期", "current period")
        for heading in headings:
            if not heading.period and measure_kind(heading.measure) in ("value", "budget"):
                heading.period = zh if has_han(heading.text) else en


def _share_units(headings: list[Heading]) -> None:
    """Of one quantity's periods only the first, or only 全年 or the target, may state the unit."""
    runs: dict[tuple[str, str], list[Heading]] = defaultdict(list)
    for heading in headings:
        kind = measure_kind(heading.measure)
        if (heading.period and kind == "value") or kind == "budget":
            runs[heading.group, heading.name.name].append(heading)
    for run in runs.values():
        stated = {heading.unit for heading in run} - {NO_UNIT}
        for heading in run if len(stated) == 1 else ():
            heading.unit = max(stated)


def _split_measures(headings: list[Heading]) -> None:
    """收入-同比增长 beside 收入-绝对值, or "Budget sales" beside "Actual sales", are measures of one name."""
    parts = [_name_and_measure(heading.name.name) for heading in headings]
    uses = Counter(name for name, _ in parts)
    # 实际支出 beside 预算, or 计划投资 beside 本月完成.
    has_budget = any(measure_kind(h.measure) == "budget" or h.measure == "完成" for h in headings)
    for heading, (name, measure) in zip(headings, parts, strict=True):
        if not heading.measure and (uses[name] > 1 or not measure or has_budget):
            heading.name, heading.measure = heading.name._replace(name=name), measure


def _attach_changes(headings: list[Heading]) -> None:
    """存款较年初 after 存款余额, and in the same unit, is the change in that balance."""
    for left, heading in pairwise(headings):
        is_twice = left.measure == heading.measure and left.unit == NO_UNIT and heading.unit.name == "%"
        if is_twice and measure_kind(left.measure) == "growth" and has_han(left.measure):
            left.measure = "增减额"  # 同比± beside 同比±%
        elif left.measure == heading.measure and heading.unit.name == "%" != left.unit.name:
            heading.measure += " %" * (measure_kind(left.measure) == "change")  # "Variance %"
        found = _CHANGE_SINCE.fullmatch(heading.name.name)
        if found and left.name.name.startswith(found["name"]) and left.unit == heading.unit != NO_UNIT:
            heading.name, heading.measure = left.name, f"{found['since']}增减额"


def _join_growths(headings: list[Heading]) -> None:
    """2023年增速 after 比上年增长 is the same rate, a year earlier."""
    for left, heading in pairwise(headings):
        is_bare = heading.period and _BARE_GROWTH.fullmatch(heading.measure.replace(heading.period, ""))
        if is_bare and not left.period and _ON_YEAR.fullmatch(left.measure) and left.name == heading.name:
            heading.measure = left.measure


def _name_differences(headings: list[Heading]) -> None:
    """With no budget or earlier period, 差额 after 出口 and 进口 is no change in either."""
    has_base = any(h.period or measure_kind(h.measure) in ("budget", "forecast") for h in headings)
    if has_base or len({heading.name.name for heading in headings} - {""}) < 2:
        return
    for heading in (h for h in headings if not h.name.name and _DIFFERENCE.fullmatch(h.measure)):
        heading.name, heading.measure = Label(heading.measure), ""


def _name_and_measure(text: str) -> tuple[str, str]:
    for pattern in _NAME_AND_MEASURE:
        if found := pattern.fullmatch(text):
            if found["measure"] == found["name"]:  # 净利润-净利润
                return found["name"], ""
            if measure_kind(found["measure"]) and found["name"] not in ("余额", "结余", "剩余"):
                return found["name"], found["measure"]
    return text, ""


def _share_names(headings: list[Heading]) -> None:
    """In 收入, 同比, 利润, 同比 each column without a name belongs to the name on its left."""
    if any(measure_kind(heading.measure) == "budget" for heading in headings):  # No target is a weight's.
        headings = [
            h for h in headings if not (_SCORING.fullmatch(h.name.name) or LIFETIME.match(h.name.name))
        ]
    all_named = [heading for heading in headings if heading.name.name]
    is_one = len({heading.name.name for heading in all_named}) == 1
    is_usual = is_one and 2 * len(all_named) > sum(bool(h.period) and not h.measure for h in headings)
    if not all_named:
        return
    named, is_apart = all_named[0], False
    # 上年实际 beside 预算 and 实际支出 is last year's 支出.
    is_actual = is_one and not named.period and bool(named.measure) and measure_kind(named.measure) == "value"
    unnamed = (h for h in headings if h.measure and not h.name.name and not (is_actual and h.period))
    has_own_actual = "value" in (measure_kind(h.measure) for h in unnamed)
    is_alike = headings[0].unit == named.unit and (named.unit != NO_UNIT or USED.fullmatch(named.name.name))
    is_its_budget = not has_own_actual and bool(is_one or is_alike)
    is_its_budget |= bool(named.period) and named.period == headings[0].period  # "Q3 quota", "Q3 bookings"
    if named is not headings[0] and not (is_its_budget and measure_kind(headings[0].measure) == "budget"):
        return
    for heading in headings:
        kind = measure_kind(heading.measure)
        if heading.name.name:
            stamp, rest = period_within(heading.name.name)  # A target after 收入 and 8月收入 is the first's.
            is_step = bool(stamp) or any(find_steps(heading.name.name))
            is_same = fold(rest).endswith(fold(named.name.name)) or bool(parse_step(heading.name.name))
            # So is one after "FY total".
            is_sum = bool(named.period) and TOTAL.fullmatch(fold(heading.name.name))
            is_recalled = ((is_step and is_same) or is_sum) and not heading.period
            named, is_apart = named if is_recalled else heading, False
            continue
        if heading.measure == "金额" and named.name.name.endswith("价"):
            heading.name, heading.measure = Label("金额"), ""
            continue
        if kind == "value" and PLAN.search(named.name.name) and not is_earlier(heading.period):
            continue  # An actual is never the plan on its left.
        is_money = heading.unit.name in CURRENCIES and named.unit.name not in CURRENCIES
        if kind in AMOUNTS and is_money and not is_amount_name(named.name.name):
            is_apart = is_apart or kind == "value"
            continue  # It is not the budget for a count.
        if is_apart:  # Nor is the share beside it.
            continue
        owners = [h for h in headings if h.name.name and measure_kind(h.measure) == "budget"]
        named = owners[-1] if kind == "attainment" and len(owners) == 1 else named
        is_of_actual = kind == "attainment" or is_earlier(heading.period)  # So is the 同比 after 完成率.
        if is_of_actual and PLAN.search(named.name.name):
            actuals = [h for h in all_named if h.column < named.column and h.unit == named.unit]
            named = next((h for h in actuals[-1:] if not PLAN.search(h.name.name)), named)
        is_history = heading.period and (is_actual or (is_usual and named.period))
        is_now = kind == "value" and is_relative(heading.period) and not is_earlier(heading.period)
        is_each = is_one or named.period or sum(h.period == heading.period for h in headings) > 1
        if is_now and not is_each:  # One "YTD" after "Period 8" and "Period 9" is not the last one's.
            heading.name, heading.period, heading.measure = read_label(heading.text), "", ""
            named = heading
        elif kind != "value" or is_relative(heading.period) or is_history:
            heading.name, heading.group = named.name, named.group
            if heading.unit == NO_UNIT and kind in AMOUNTS:
                heading.unit = named.unit


def measure_periods(headings: list[Heading], periods: dict[int, Period]) -> dict[int, Period]:
    """The periods of 占比, 同比 and 预算 columns that state none, from the dated columns to their left."""
    real = [period for period in periods.values() if period.calendar != "trailing"] or list(periods.values())
    repeats = Counter(heading.measure for heading in headings)
    # A plain "Amount" beside another period's amounts is not for that period.
    has_actuals = any(h.column in periods and measure_kind(h.measure) == "value" for h in headings)
    # A plain "Actual" that the title dates says what the table is for.
    current = [periods[h.column] for h in headings if h.column in periods and h.measure and not h.period]
    real = current or real
    parts = {p for p in real if p.calendar in STEPS or (p.calendar != "relative" and p.is_under_a_year)}
    found = {}
    group: list[Period] = []  # The dated columns since the last comparison.
    closed = is_of_total = False
    for heading in headings:
        kind = measure_kind(heading.measure)
        if heading.column in periods or not heading.measure:
            is_of_total = heading.column not in periods and bool(GRAND_TOTAL.fullmatch(fold(heading.text)))
        if is_of_total and kind in ("share", "attainment") and len(parts) > 1:
            continue  # After the quarters' total, it is for no one quarter.
        if heading.column in periods:
            group, closed = [*([] if closed else group), periods[heading.column]], False
        elif heading.measure and not heading.period and not (kind == "value" and has_actuals):
            alike = [period for period in real if group and period.months == group[-1].months]
            if kind == "share" and group and (repeats[heading.measure] > 1 or heading.column < max(periods)):
                found[heading.column] = group[-1]
            elif group and repeats[heading.measure] > 1:
                found[heading.column], closed = max(group), True
            elif _WHOLE_YEAR.match(heading.measure):  # 年度计划 is not a plan for the months so far.
                latest = max(real)
                found[heading.column] = span(latest.end.year, 12, 12, latest.calendar)
            elif kind == "attainment" and (year := _year_filled(found.values(), parts)):
                found[heading.column] = year
            elif kind != "budget" or len(parts) < (1 if any(p.months == 12 for p in real) else 2):
                found[heading.column] = max(alike or real)  # Else `facts` dates a budget by its size.
    return found


def _year_filled(budgets: Iterable[Period], parts: set[Period]) -> Period | None:
    """After H1, H2 and an annual quota, "Attainment" is for the year."""
    years = (budget for budget in budgets if budget.months == 12)
    return next((year for year in years if sum(p.months for p in parts if year.contains(p)) == 12), None)
