"""What the header over a column of figures says: a period, a name, a measure and a unit."""

import re
from dataclasses import dataclass

from jiedu.language.dates import RELATIVE_WORDS, length_ended, parse_period
from jiedu.language.mentions import find_periods
from jiedu.language.script import fold
from jiedu.language.units import NO_UNIT, Unit, any_of, parse_unit
from jiedu.tables.columns import Column
from jiedu.tables.labels import Label, read_label
from jiedu.tables.timeline import could_be_period
from jiedu.tables.vocabulary import measure_kind

_RELATIVE = re.compile(rf"^(?:{any_of(RELATIVE_WORDS)})|(?<![a-z])(?:{any_of(RELATIVE_WORDS)})\)?$")
_VENDOR_TAG = re.compile(r"\[(?:单位|报告期|交易日期|年度)\]|\[(?:报表类型|币种)\][^\[]*")
_TRIM = " _-—/:：,，·()（）[]"


@dataclass
class Heading:
    column: int
    text: str
    period: str = ""  # A label for `read_periods`.
    name: Label = Label("")  # noqa: RUF009  (a tuple)
    measure: str = ""
    unit: Unit = NO_UNIT


def read_headings(columns: list[Column], *, dated_rows: bool) -> list[Heading]:
    """A period inside a name, as in 2024年收入, counts only where the columns differ by it."""
    plain = [_heading(column, split_names=False) for column in columns]
    split = [_heading(column, split_names=True) for column in columns]
    dated = [heading for heading in split if heading.period]
    repeated = len({(h.name.name, h.period) for h in dated}) > len({h.name.name for h in dated})
    all_dated = all(h.period or h.measure for h in split) and not any(_is_relative(h.period) for h in dated)
    headings = split if repeated or (all_dated and not dated_rows) else plain
    for before, heading in zip(headings, headings[1:], strict=False):
        # In 收入, 同比, 利润, 同比 each growth column belongs to the name on its left.
        follows = measure_kind(heading.measure) != "value" or _is_relative(heading.period)
        if not heading.name.name and follows and before.name.name:
            heading.name = before.name
            if heading.unit == NO_UNIT and measure_kind(heading.measure) in ("value", "budget", "change", "forecast"):
                heading.unit = next(h.unit for h in headings if h.name is before.name)
    return headings


def _is_relative(label: str) -> bool:
    period = parse_period(label)
    return period is not None and period.calendar == "relative"


def _heading(column: Column, *, split_names: bool) -> Heading:
    heading = Heading(column.index, column.header)
    stamps: list[str] = []
    names: list[Label] = []
    for part in column.parts:
        if tagged := re.search(r"\[单位\] ?([^\[ ]+)", part):  # Wind: 营业收入 [报告期] 2024年报 [单位] 万元
            part = f"{part.replace(tagged[0], '')}({tagged[1]})"
        label = read_label(_VENDOR_TAG.sub(" ", part))
        whole_unit = parse_unit(part) if not could_be_period(part) else None
        heading.unit = whole_unit or (label.unit if label.unit != NO_UNIT else heading.unit)
        text = label.name
        if whole_unit:
            continue
        if could_be_period(text) or length_ended(text) or parse_period(f"{text} 2000"):
            stamps.append(text)
            continue
        stamp, rest = _period_within(text)
        if measure_kind(text) and not (stamp and measure_kind(rest) in ("value", "budget", "forecast", "share")):
            rest = text
        elif not split_names and not measure_kind(rest):
            stamp, rest = "", text
        stamps += [stamp] if stamp else []
        if measure_kind(rest):
            heading.measure = rest if measure_kind(heading.measure) == "value" else heading.measure
        else:
            names.append(label._replace(name=rest))
    heading.period = _joined(stamps)
    if names:
        heading.name = names[-1]._replace(parent=" ".join(name.name for name in names[:-1]))
    if heading.unit.name == "%" and not names and not heading.measure and "%" in column.parts:
        heading.measure = "%"
    return heading


def _period_within(text: str) -> tuple[str, str]:
    """A period in a header and the rest of it. Of "2024 vs 2023" it is the later."""
    spaced = text.replace("_", " ")
    if mentions := [m for m in find_periods(spaced) if m.period.calendar != "yearless" or m.start == 0]:
        latest = max(mentions, key=lambda mention: mention.period)
        rest = spaced[: latest.start].rstrip(_TRIM) + " " + spaced[latest.end :].lstrip(_TRIM)
        return spaced[latest.start : latest.end], rest.strip()
    folded = fold(spaced)
    if len(folded) == len(text) and (found := _RELATIVE.search(folded)):
        return text[found.start() : found.end()].strip(_TRIM), (text[: found.start()] + text[found.end() :]).strip(_TRIM)
    return "", text


def _joined(stamps: list[str]) -> str:
    """One label from a header's tiers: 2024年 over 1-6月, or "12 Months Ended" over a date."""
    if len(stamps) > 1:
        for label in (" ".join(stamps), " ".join(stamps[-2:]), " ".join(reversed(stamps))):
            if parse_period(label):
                return label
    dated = [s for s in stamps if (p := parse_period(s)) and p.calendar not in ("relative", "yearless")]
    return (dated or [stamp for stamp in stamps if could_be_period(stamp)] or [""])[-1]
