"""What the header over a column of figures says: a period, a name, a measure and a unit."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise, product

from jiedu.language.dates import A_YEAR_BEFORE, ESTIMATE, MONTH, RELATIVE_WORDS, length_ended, parse_period
from jiedu.language.mentions import find_periods
from jiedu.language.periods import THIS_MONTH, THIS_YEAR, TRAILING, YEAR_AGO, YEAR_TO_DATE, Period, span
from jiedu.language.script import fold, has_han
from jiedu.language.steps import STEPS, find_steps, parse_step, read_steps
from jiedu.language.units import CURRENCIES, MEASURE_WORDS, NO_UNIT, Unit, any_of, parse_unit
from jiedu.tables.columns import Column
from jiedu.tables.labels import Label, read_label
from jiedu.tables.timeline import could_be_period
from jiedu.tables.vocabulary import (
    AMOUNTS,
    GRAND_TOTAL,
    WHICH_BUDGET,
    WHOLE_YEAR,
    is_amount_name,
    measure_kind,
)

_RELATIVE = re.compile(rf"^(?:{any_of(RELATIVE_WORDS)})|(?<![a-z])(?:{any_of(RELATIVE_WORDS)})\)?$")
# As in Wind's 营业收入 [报告期] 2024年报 [单位] 万元.
_VENDOR_TAG = re.compile(
    r"\[单位\] ?(?P<unit>[^\[ ]+)|\[(?:报告期|交易日期|年度)\]|\[(?:报表类型|币种)\][^\[]*"
)
_SCENARIO = (
    rf"实际|决算数?|执行数|actual|outturn|(?:(?:{WHICH_BUDGET}) ?)?(?:预算数?|计划|目标"
    r"|budget(?:ed)?|plan(?:ned)?|target)"
)
_NAME_AND_MEASURE = (
    re.compile(r"(?P<name>.+?) ?[-—](?![^(（]*[)）]) ?(?P<measure>[^-—]+)"),
    re.compile(rf"(?P<name>.+?)[ _(（]*(?P<measure>{_SCENARIO})[)）]?", re.I),
    re.compile(rf"(?P<measure>{_SCENARIO})[ _]?(?P<name>.+)", re.I),
)
_CHANGE_SINCE = re.compile(r"(?P<name>.*?)(?P<since>[较比](?:年初|期初|上年末|上月))(?:增[减加])?")
_SPAN_AND_SCENARIO = re.compile(rf"^(?:month|quarter|period)(?= (?:{_SCENARIO}|var))", re.I)
_TIME_WORD = re.compile(
    r"^\W*(?:to|through|until|since)\b|^(?:最?近|过去)|\b(?:to|through|until)$"
    r"|^\W*(?:\d+ )?(?:weeks?|months?|days?|q|qtr|quarter|half)\W*$",
    re.I,
)
_BARE_SPAN = re.compile(r"^(?:period|month|quarter)$", re.I)
_DAY_AT_END = re.compile(rf" (?:\d\d? {MONTH}|{MONTH} (?:\d|3[01]))$", re.I)  # "Jan 25" may be a month.
_WORD_OR_MONTH = re.compile(
    r"^(?:May|March|Mar) | (?:May|March|Mar)$| \((?:May|March|Mar)\)$"
)  # Prose needs an "in" before these.
# A change from a year is not for that year, and need not be on the year before. 累计结余 is a balance.
_NOT_DATED = re.compile(
    r"(?:%? ?(?:change|growth) )?(?:vs\.?|versus|on|since) (?:fy ?)?\d{2,4}(?: %)?|累计结余|.*= ?100[)）]?",
    re.I,
)
_SCENARIO_WORD = re.compile(r"^.{0,3}(?:计划|目标|任务)|\b(?:budget|plan|target)\b", re.I)
_YEAR_AT_END = re.compile(r"[a-z] (?:19|20)\d\d(?: \(.*\))?$|^(?:19|20)\d\d[年 ](?!以来)")
_SCORING = re.compile(r"权重|分值|得分|基[线准期]值?|weight(?:ing)?|baseline(?: value)?", re.I)
_MID_YEAR = re.compile(r"(?<= )mid-(?=\d{4})", re.I)
_NO_NAME = Label("")
_WHOLE_YEAR = re.compile(WHOLE_YEAR, re.I)
# Beside a year, these say which year or which day of it is meant, and name no quantity.
_KIND_OF_YEAR = re.compile(
    r"[届级]|学年度?|[春夏秋冬]季?|(?:fall|autumn|spring|summer|class of|census|survey)", re.I
)
_GAP = " _-—/:：,，·"
_TRIM = _GAP + "()（）[]"


@dataclass
class Heading:
    column: int
    text: str
    period: str = ""  # A label for `read_periods`.
    name: Label = _NO_NAME
    group: str = ""  # The names in the tiers above.
    measure: str = ""
    unit: Unit = NO_UNIT
    is_aside: bool = False  # An undated quantity beside bare periods, which shares none of their units.


def read_headings(columns: list[Column], *, dated_rows: bool, has_title_period: bool) -> list[Heading]:
    """A period inside a name, as in 2024年收入, counts only where the columns differ by it."""
    if dated_rows and [column.header for column in columns[:12]] == [str(month) for month in range(1, 13)]:
        columns = [replace(c, parts=[f"M{c.header:0>2}"]) for c in columns[:12]] + columns[12:]
    if any(parse_period(column.header) == YEAR_TO_DATE for column in columns):  # "Period" beside "YTD".
        columns = [replace(c, parts=[_BARE_SPAN.sub(r"this \g<0>", p) for p in c.parts]) for c in columns]
    steps = {} if dated_rows else _steps_in([part for column in columns for part in column.parts])
    columns = _with_prior_years(columns)
    plain = [_heading(column, steps, split_names=False) for column in columns]
    split = [_heading(column, steps, split_names=True) for column in columns]
    _complete_names(split)
    dated = [heading for heading in split if heading.period]
    repeated = len({(h.name.name, h.period) for h in dated}) > len({h.name.name for h in dated})
    undated = {_name_and_measure(heading.name.name)[0] for heading in split if not heading.period} - {""}
    # 收入 beside 上年收入; or beside 8月收入, under a title for September.
    repeated |= any((has_title_period or _is_relative(h.period)) and h.name.name in undated for h in dated)
    # "Rate in 2024" is not for the title's 2025.
    repeated |= has_title_period and not dated_rows and any(_YEAR_AT_END.search(h.text) for h in dated)
    all_dated = all(h.period or h.measure for h in split) and not any(_is_relative(h.period) for h in dated)
    headings = split if repeated or (all_dated and not dated_rows) else plain
    _split_measures(headings)
    _attach_changes(headings)
    names = {heading.name.name for heading in headings}
    # Under a period and beside 同比, 数量 only says that this is the level.
    is_idle = names == {"数量", ""} or (len(names - {""}) == 1 and _KIND_OF_YEAR.fullmatch(max(names)))
    if (is_idle or _is_span_total(headings)) and any(heading.period for heading in headings):
        for heading in headings:
            heading.name = _NO_NAME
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
    found = {t: (t[a:b], (t[:a] + t[b:]).strip(_GAP)) for t in texts for a, b, _ in find_steps(t)}
    found |= {text: (text, "") for text in texts if parse_step(text)}
    is_one_line = len({rest for _, rest in found.values()}) < len(found)  # Not "Spring oats", "Winter rye".
    return found if is_one_line and read_steps([step for step, _ in found.values()]) else {}


def _complete_names(headings: list[Heading]) -> None:
    """上年装机 after 装机容量 is last year's 装机容量, and "Prior year sales" is that of "Sales"."""
    whole = {heading.name.name.lower() for heading in headings if not _is_relative(heading.period)}
    for left, heading in product(headings, [h for h in headings if _is_relative(h.period)]):
        own, other = heading.name.name.lower(), left.name.name.lower()
        is_short = left.column + 1 == heading.column and other.startswith(own) and own not in whole
        is_same = own == other or is_short
        if own and is_same and left.unit == heading.unit and left.column < heading.column:
            heading.name = left.name


def _supply_current(headings: list[Heading], *, dated_rows: bool) -> None:
    """Beside 上年同期, figures that name no period are the current ones."""
    stated = [parse_period(heading.period) for heading in headings if heading.period]
    relative = [period for period in stated if period and period.calendar == "relative"]
    if stated and relative == stated and (dated_rows or max(relative).end < THIS_MONTH.end):
        zh, en = ("本月", "this month") if THIS_MONTH.previous() in relative else ("本期", "current period")
        for heading in headings:
            if not heading.period and measure_kind(heading.measure) in ("value", "budget"):
                heading.period = zh if has_han(heading.text) else en


def _share_units(headings: list[Heading]) -> None:
    """Of one quantity's periods only the first, or only 全年, may state the unit."""
    runs: dict[tuple[str, str], list[Heading]] = defaultdict(list)
    for heading in headings:
        if heading.period and measure_kind(heading.measure) in ("value", "budget"):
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
        headings = [heading for heading in headings if not _SCORING.fullmatch(heading.name.name)]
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
    is_its_budget = not has_own_actual and (is_one or headings[0].unit == named.unit != NO_UNIT)
    if named is not headings[0] and not (is_its_budget and measure_kind(headings[0].measure) == "budget"):
        return
    for heading in headings:
        kind = measure_kind(heading.measure)
        if heading.name.name:
            stamp, rest = _period_within(heading.name.name)  # A target after 收入 and 8月收入 is the first's.
            is_step = bool(stamp or find_steps(heading.name.name))
            is_same = fold(rest).endswith(fold(named.name.name)) or bool(parse_step(heading.name.name))
            is_recalled = is_step and is_same and not heading.period
            named, is_apart = named if is_recalled else heading, False
            continue
        if heading.measure == "金额" and named.name.name.endswith("价"):
            heading.name, heading.measure = Label("金额"), ""
            continue
        if kind == "value" and _SCENARIO_WORD.search(named.name.name) and not _is_earlier(heading):
            continue  # An actual is never the plan on its left.
        is_money = heading.unit.name in CURRENCIES and named.unit.name not in CURRENCIES
        if kind in AMOUNTS and is_money and not is_amount_name(named.name.name):
            is_apart = is_apart or kind == "value"
            continue  # It is not the budget for a count.
        if is_apart:  # Nor is the share beside it.
            continue
        owners = [h for h in headings if h.name.name and measure_kind(h.measure) == "budget"]
        named = owners[-1] if kind == "attainment" and len(owners) == 1 else named
        is_earlier = heading.period and (is_actual or (is_usual and named.period))
        if kind != "value" or _is_relative(heading.period) or is_earlier:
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
    closed = False
    for heading in headings:
        kind = measure_kind(heading.measure)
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
            elif kind != "budget" or len(parts) < 2:
                found[heading.column] = max(alike or real)  # Else `facts` dates a budget by its size.
    return found


def _is_earlier(heading: Heading) -> bool:
    period = parse_period(heading.period)
    return period is not None and period.calendar == "relative" and period.end < THIS_MONTH.end


def _is_relative(label: str) -> bool:
    period = parse_period(label)
    return period is not None and period.calendar == "relative"


def _heading(column: Column, steps: dict[str, tuple[str, str]], *, split_names: bool) -> Heading:
    heading = Heading(column.index, column.header)
    stamps: list[str] = []
    names: list[Label] = []
    for part in column.parts:
        if part.lower() in ("week", "month", "quarter") and part != column.parts[-1]:  # Beside "YTD".
            part = f"this {part.lower()}"
        part = _SPAN_AND_SCENARIO.sub(r"this \g<0>", part)
        label = read_label(_VENDOR_TAG.sub(lambda tag: f"({tag['unit']})" if tag["unit"] else " ", part))
        if label.unit != NO_UNIT and "/" in part and could_be_period(part):  # 2024年末/度 is not in degrees.
            label = Label(part)
        is_name = could_be_period(part) or column.header.lower() == "bps"  # Book value per share.
        whole_unit = None if is_name else parse_unit(part)
        stated = whole_unit or label.unit
        if stated not in (NO_UNIT, Unit(heading.unit.name)):  # A "$" below "Revenue ($m)" keeps the scale.
            heading.unit = stated
        text = label.name
        if whole_unit and (len(column.parts) > 1 or whole_unit.name not in MEASURE_WORDS):  # Not "Units".
            continue
        awaits_year = len(column.parts) > 1 and parse_period(f"{text} 2000")  # "Year ended 31 March"
        if could_be_period(text) or length_ended(text) or awaits_year:
            stamps.append(text)
            continue
        stamp, rest = ("", text) if _NOT_DATED.fullmatch(text) else steps.get(text) or _period_within(text)
        if _is_relative(stamp) and (more := _period_within(rest))[0] and measure_kind(more[1]) == "value":
            stamp, rest = more[0], stamp  # 本年1-6月实际
        if stamp and _is_relative(rest.strip(_TRIM)):  # 去年8月, 本期（2025年1-6月）, or "Nov 2025 (PY)"
            stamps += [stamp, rest]
            continue
        if _is_relative(stamp) and measure_kind(rest) == "forecast":  # "Previous forecast" is for no period.
            stamp, rest = "", text
        compares = measure_kind(text) and measure_kind(rest) in (None, "growth", "change")
        if _TIME_WORD.search(rest) and not measure_kind(rest):  # The rest changes what the period means.
            stamp, rest = "", text
        elif compares or (measure_kind(text) and stamp in ("", "年初")):  # 比上年同期增减 is not last year's.
            stamp, rest = "" if _is_relative(stamp) else stamp, text
        elif not split_names and not measure_kind(rest):
            stamp, rest = "", text
        stamps += [stamp] if stamp else []
        is_quantity = measure_kind(rest) == "share" and label.unit.name not in ("", "%")  # 份额(亿份)
        if measure_kind(rest) and not is_quantity:
            heading.measure = rest if measure_kind(heading.measure) == "value" else heading.measure
        else:
            names.append(label._replace(name=rest))
    heading.period = _joined(stamps) or " ".join(stamps if steps else ())
    if names:
        heading.name, heading.group = names[-1], " ".join(name.name for name in names[:-1])
    has_percent = heading.unit != NO_UNIT or any("%" in cell for cell in column.cells)
    if heading.measure.endswith("±") and not has_percent:  # The rate would be headed ±%.
        heading.measure = heading.measure[:-1] + "增减额"
    if heading.unit.name == "%" and not names and not heading.measure and "%" in column.parts:
        heading.measure = "%"
    return heading


def _period_within(text: str) -> tuple[str, str]:
    """A period in a header and the rest of it. Of "2024 vs 2023" it is the later."""
    spaced = _MID_YEAR.sub("30 June ", text.replace("_", " "))
    if day := _DAY_AT_END.search(spaced):
        return day[0].strip(), spaced[: day.start()]
    if month := _WORD_OR_MONTH.search(spaced):
        rest = spaced[: month.start()] + spaced[month.end() :]
        if not find_periods(spaced):
            return month[0].strip(" ()"), rest
    named, size = find_periods(spaced), len(spaced.removesuffix(")"))
    if mentions := [m for m in named if m.period.calendar != "yearless" or not m.start or m.end >= size]:
        latest = max(mentions, key=lambda mention: mention.period)
        if len(mentions) == 2 and (whole := parse_period(spaced[mentions[0].start : mentions[1].end])):
            is_range = whole.calendar == "calendar"  # Jan 2024 - Jun 2024
            latest = latest._replace(start=mentions[0].start, end=mentions[1].end) if is_range else latest
        rest = spaced[: latest.start].rstrip(_GAP + "(（[") + " " + spaced[latest.end :].lstrip(_GAP + ")）]")
        return spaced[latest.start : latest.end], rest.strip()
    folded = fold(spaced)
    if len(folded) == len(text) and (found := _RELATIVE.search(folded)):
        start, end = found.span()
        return text[start:end].strip(_TRIM), (text[:start].rstrip(_TRIM) + text[end:]).strip(_GAP)
    return "", text


def _joined(stamps: list[str]) -> str:
    """One label from a header's tiers: 2024年 over 1-6月, or "12 Months Ended" over a date."""
    if len(stamps) > 1:
        for label in (" ".join(stamps), " ".join(stamps[-2:]), " ".join(reversed(stamps))):
            if parse_period(label):
                return label
    dated = [s for s in stamps if (p := parse_period(s)) and p.calendar not in ("relative", "yearless")]
    dated.sort(key=lambda stamp: parse_period(stamp) == TRAILING)  # The date under TTM is only its end.
    label = (dated or [stamp for stamp in stamps if could_be_period(stamp)] or [""])[-1]
    is_estimate = [bool(ESTIMATE.search(stamp.lower())) for stamp in (label, *dated)]
    return f"{label} E" if any(is_estimate) and not is_estimate[0] else label  # "FY26 Est" over its last day.
