"""What the header over a column of figures says: a period, a name, a measure and a unit."""

import re
from dataclasses import dataclass

from jiedu.language.dates import ESTIMATE, MONTH, WEEKDAY, length_ended, parse_period
from jiedu.language.mentions import PeriodMention, find_periods
from jiedu.language.periods import THIS_MONTH, THIS_YEAR, TRAILING
from jiedu.language.relative_words import RELATIVE_WORDS
from jiedu.language.script import fold
from jiedu.language.units import MEASURE_WORDS, NO_UNIT, Unit, any_of, parse_unit
from jiedu.tables.columns import Column
from jiedu.tables.labels import Label, read_label
from jiedu.tables.timeline import could_be_period
from jiedu.tables.vocabulary import WHICH_BUDGET, measure_kind

_RELATIVE = re.compile(rf"^(?:{any_of(RELATIVE_WORDS)})|(?<![a-z])(?:{any_of(RELATIVE_WORDS)})\)?$")
# As in Wind's 营业收入 [报告期] 2024年报 [单位] 万元.
_VENDOR_TAG = re.compile(
    r"\[单位\] ?(?P<unit>[^\[ ]+)|\[(?:报告期|交易日期|年度)\]|\[(?:报表类型|币种)\][^\[]*"
)
SCENARIO = (
    rf"实际|决算数?|执行数|actual|outturn|(?:(?:{WHICH_BUDGET}) ?)?(?:预算数?|计划|目标"
    r"|budget(?:ed)?|plan(?:ned)?|target)"
)
_SPAN_AND_SCENARIO = re.compile(rf"^(?:month|quarter|period)(?= (?:{SCENARIO}|var))", re.I)
_TIME_WORD = re.compile(
    r"^\W*(?:to|through|until|since)\b|^(?:最?近|过去)|\b(?:to|through|until)$"
    r"|^\W*(?:\d+ )?(?:years|weeks?|months?|days?|q|qtr|quarter|half)\W*$",
    re.I,
)
_DAY_AT_END = re.compile(rf" (?:\d\d? {MONTH}|{MONTH} (?:\d|3[01]))$", re.I)  # "Jan 25" may be a month.
_MONTH_AND_YEAR = re.compile(rf"(?<=[a-z)%]) {MONTH}-\d\d$|^{MONTH}-\d\d (?=[a-z])", re.I)  # "Act Nov-26"
# Prose needs an "in" before these.
_WORD_OR_MONTH = re.compile(r"^(?:May|March|Mar) | (?:May|March|Mar)$| \((?:May|March|Mar)\)$")
# A change from a year is not for that year, and need not be on the year before. 累计结余 is a balance,
# and 2024级 an intake that is still enrolled.
_NOT_DATED = re.compile(
    r"(?:%? ?(?:change|growth) )?(?:vs\.?|versus|on|since) (?:fy ?)?\d{2,4}(?: %)?|累计结余|.*= ?100[)）]?"
    r"|[较比]\d{4}年?(?:同期)?|\d{4}级",
    re.I,
)
_AS_AT = re.compile(r"(?<=[a-z]) (?:as )?at$")  # "Stock at 31 December"
_MID_YEAR = re.compile(r"(?<= )mid-(?=\d{4})", re.I)
_NOT_UNITS = ("bps", "pts", "points")  # Alone in a header: book value per share, and a team's points.
NO_NAME = Label("")
GAP = " _-—/:：,，·"
_TRIM = GAP + "()（）[]"


@dataclass
class Heading:
    column: int
    text: str
    period: str = ""  # A label for `read_periods`.
    name: Label = NO_NAME
    group: str = ""  # The names in the tiers above.
    measure: str = ""
    unit: Unit = NO_UNIT
    is_aside: bool = False  # An undated quantity beside bare periods, which shares none of their units.


def is_relative(label: str) -> bool:
    period = parse_period(label)
    return period is not None and period.calendar == "relative"


def is_earlier(label: str) -> bool:
    """As 上年同期 and "Last month" are."""
    period = parse_period(label)
    return period is not None and period.calendar == "relative" and period.end < THIS_MONTH.end


def _is_year_word(label: str) -> bool:
    return parse_period(label) in (THIS_YEAR, THIS_YEAR.year_before())


def _opens_with_part(text: str) -> bool:
    return any(not found.start and found.period.calendar == "yearless" for found in find_periods(text))


def read_heading(column: Column, steps: dict[str, tuple[str, str]], *, split_names: bool) -> Heading:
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
        is_name = could_be_period(part) or column.header.lower() in _NOT_UNITS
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
        stamp, rest = ("", text) if _NOT_DATED.fullmatch(text) else steps.get(text) or period_within(text)
        if is_relative(stamp) and (more := period_within(rest))[0] and measure_kind(more[1]) == "value":
            stamp, rest = more[0], stamp  # 本年1-6月实际
        elif _is_year_word(stamp) and _opens_with_part(rest) and more[1]:  # 去年9月销售额
            stamp, rest = f"{more[0]} {stamp}", more[1]
        if stamp and is_relative(rest.strip(_TRIM)):  # 去年8月, 本期（2025年1-6月）, or "Nov 2025 (PY)"
            stamps += [stamp, rest]
            continue
        if is_relative(stamp) and measure_kind(rest) == "forecast":  # "Previous forecast" is for no period.
            stamp, rest = "", text
        compares = measure_kind(text) and measure_kind(rest) in (None, "growth", "change")
        if _TIME_WORD.search(rest) and not measure_kind(rest):  # The rest changes what the period means.
            stamp, rest = "", text
        elif compares or (measure_kind(text) and stamp in ("", "年初")):  # 比上年同期增减 is not last year's.
            stamp, rest = "" if is_relative(stamp) else stamp, text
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


def period_within(text: str) -> tuple[str, str]:
    """A period in a header and the rest of it. Of "2024 vs 2023" it is the later."""
    spaced = _MID_YEAR.sub("30 June ", text.replace("_", " "))
    if day := _DAY_AT_END.search(spaced) or _MONTH_AND_YEAR.search(spaced):
        rest = spaced[: day.start()] + spaced[day.end() :]
        return day[0].strip(), "" if re.fullmatch(WEEKDAY, rest.lower().strip(".,")) else rest
    if month := _WORD_OR_MONTH.search(spaced):
        rest = spaced[: month.start()] + spaced[month.end() :]
        if not find_periods(spaced):
            return month[0].strip(" ()"), rest
    named, size = find_periods(spaced), len(spaced.removesuffix(")"))
    if mentions := [m for m in named if m.period.calendar != "yearless" or not m.start or m.end >= size]:
        if len(mentions) == 2 and (joined := _part_and_year(spaced, *mentions)):
            return joined
        latest = max(mentions, key=lambda mention: mention.period)
        if len(mentions) == 2 and (whole := parse_period(spaced[mentions[0].start : mentions[1].end])):
            is_range = whole.calendar == "calendar"  # Jan 2024 - Jun 2024
            latest = latest._replace(start=mentions[0].start, end=mentions[1].end) if is_range else latest
        if re.match(r"年\d", spaced[latest.end :]):  # 2024年18-34岁
            latest = latest._replace(end=latest.end + 1)
        rest = (
            _AS_AT.sub("", spaced[: latest.start].rstrip(GAP + "(（["))
            + " "
            + spaced[latest.end :].lstrip(GAP + ")）]")
        )
        return spaced[latest.start : latest.end], rest.strip()
    folded = fold(spaced)
    if len(folded) == len(text) and (found := _RELATIVE.search(folded)):
        start, end = found.span()
        return text[start:end].strip(_TRIM), (text[:start].rstrip(_TRIM) + text[end:]).strip(GAP)
    return "", text


def _part_and_year(text: str, first: PeriodMention, second: PeriodMention) -> tuple[str, str] | None:
    """In "2026 YTD (Aug)" or "Q3 sales 2026" the period comes in two pieces. It, and the rest."""
    year, part = sorted((first, second), key=lambda mention: mention.period)
    label = f"{text[part.start : part.end]} {text[year.start : year.end]}"
    if year.period.months != 12 or part.period.calendar != "yearless" or not parse_period(label):
        return None
    pieces = (text[: first.start], text[first.end : second.start], text[second.end :])
    return label, " ".join(filter(None, (piece.strip(_TRIM) for piece in pieces)))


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
