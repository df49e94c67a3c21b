"""What a table is about, from its title."""

from __future__ import annotations

import re

from jiedu.facts import Facts
from jiedu.language.headings import unnumbered
from jiedu.language.mentions import find_periods
from jiedu.language.script import language_of
from jiedu.language.units import split_unit

_NOT_A_TITLE = re.compile(r"\b(?:following table|table below|as follows)\b|^sheet\s?\d*$", re.I)
_BY = re.compile(r", by [^,()]+(?=$| \()|\s*\*+")
_BEFORE_DATE = re.compile(
    r",?\s+(?:from|(?:in )?between|in|as of|as at|for|during|since|through)(?: the)?\s+$", re.I
)
_WITHIN_DATES = re.compile(r"\s*(?:to|and|until|through|[-–])(?: the)?\s*", re.I)
_FILLER = re.compile(
    r"^(?:报告期内?|报告期各期末?|本?公司|发行人)+的?"
    r"|(?:的|及其?|[和与、]|具体|总体|整体|进一步|分析|情况|变动|变化|构成|结构|明细|趋势|原因|状况|如下|统计|指标|分产品|分地区)+表?$"
)
_CLASSIFYING = re.compile(r"^按|分类|划分|^(?:基本|主要)?$")
_NOT_A_SUBJECT = re.compile(r"[，；：]|[比较]|关系|影响|说明|信息|增[长加]|减少|上升|下降|\d{4}|^.$")
_LONGEST_HEADING = 14


def subject_of(facts: Facts) -> str:
    """The title without its unit, filler and the dates that the figures carry. "" if nothing is left."""
    table = facts.table
    if table.title == table.id or _NOT_A_TITLE.search(table.title):
        return ""
    if language_of(table.title) == "zh":
        return _last_heading(table.title, {series.label for series in facts.series})
    title = _BY.sub("", split_unit(re.sub(r"^\d+\. ", "", table.title))[0]).strip(" ,.:")
    return _without_dates(title) if len(facts.periods) > 1 else title


def _without_dates(title: str) -> str:
    dates = find_periods(title)
    for number, date in enumerate(dates):
        if lead := _BEFORE_DATE.search(title, 0, date.start):
            end = date.end
            for later in dates[number + 1 :]:
                end = later.end if _WITHIN_DATES.fullmatch(title, end, later.start) else end
            return (title[: lead.start()] + title[end:]).strip(" ,.:")
    return title


def _last_heading(title: str, rows: set[str]) -> str:
    """Of a path such as 期间费用分析 > 销售费用构成情况, the last part that names the whole table."""
    for heading in reversed(title.split(" > ")):
        heading = _FILLER.sub("", unnumbered(split_unit(heading)[0].strip()))
        if heading not in rows and not _CLASSIFYING.search(heading):
            return "" if len(heading) > _LONGEST_HEADING or _NOT_A_SUBJECT.search(heading) else heading
    return ""
