"""Weeks and terms. They have an order and perhaps a year, but a table seldom gives their dates.

"Spring" and "W1" are often not periods, so these count only where a table's labels are a run of them.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise

from jiedu.language.dates import MONTH
from jiedu.language.periods import NO_YEAR, Period
from jiedu.language.script import Language, narrow

STEPS = ("week", "term")

# In their order within a year, in English and in Chinese.
_TERMS = [
    *zip(
        ("winter", "spring", "summer", "fall", "autumn"),
        ("冬季", "春季", "夏季", "秋季", "秋季"),
        strict=True,
    ),
    *((f"{word} {n}", f"第{zh}学期") for word in ("semester", "term") for n, zh in enumerate("一二三四", 1)),
]
_PLACES = {name: place for place, names in reversed(list(enumerate(_TERMS, 1))) for name in names}
_SCHOOL_YEAR = 30  # Added to the place of a numbered term whose year is the first of two, as in 2024/25.
_YEAR = r"(?:19|20)\d\d"
_STEP = re.compile(
    rf"(?<![\da-z])(?:(?P<before>{_YEAR})(?P<split>[-/–](?:20)?\d\d)?(?:学?年度?)?[ -]?)?"
    r"(?:(?:w|wk\.? ?|cw ?|week |第(?=\d+周))(?P<week>5[0-3]|[1-4]\d|0?[1-9])周?"
    rf"|(?P<term>{'|'.join(_PLACES)})(?: term| semester|学期)?)"
    rf"(?:,?[ -](?:of )?(?P<after>{_YEAR})(?P<split_after>[-/–](?:20)?\d\d)?)?(?![\da-z])"
)
_DATED_WEEK = re.compile(
    r"(?P<ending>\bw/e\b|week[ _]?(?:end(?:ed|ing)|to)\b|周末日期)"
    r"|(?P<starting>\bw/[cb]\b|week[ _]?(?:commencing|beginning|start(?:ing)?|of)\b|周起始日)"
    r"|(?P<current>(?:this|last) week|[本上]周)",
    re.I,
)
_MONTH = rf"{MONTH}|\d\d?月"
_DAYS = re.compile(
    rf"(?=.*[a-z月])(?P<early>{_MONTH})? ?(?P<first>\d\d?)日?(?: {MONTH})? ?[-–—~至] ?"
    rf"(?P<late>{_MONTH})? ?(?P<last>\d\d?)日?(?: (?P<after>{MONTH}))?,?(?P<year> {_YEAR})?",
    re.I,
)


def _number(step: Period) -> int:
    return step.end.timetuple().tm_yday


def _year(step: Period) -> int:
    return step.end.year if step.end.year < NO_YEAR - 1 else 0


def _step(found: re.Match[str]) -> Period:
    year = int(found["before"] or found["after"] or NO_YEAR)
    number = int(found["week"] or _PLACES[found["term"]])
    if found["term"] and (found["split"] or found["split_after"]):
        year += number <= _PLACES["summer"]  # The spring of 2024/25 is in 2025.
        number += _SCHOOL_YEAR * (number > _PLACES["autumn"])
    return Period(date(year, 1, 1) + timedelta(days=number - 1), 0, "week" if found["week"] else "term")


def parse_step(label: str) -> Period | None:
    """The week or term that is all of a label, but for its dates in brackets."""
    found = _STEP.fullmatch(re.sub(r" ?\(\d.*\)$|\*", "", narrow(label).lower().strip()))
    return _step(found) if found else None


def find_steps(text: str) -> Iterator[tuple[int, int, Period]]:
    """Those within a text, where "fall" alone is a decline."""
    matches = _STEP.finditer(narrow(text).replace("İ", "i").lower())
    return ((found.start(), found.end(), _step(found)) for found in matches if found[0] != "fall")


def steps_among(text: str, known: Sequence[Period]) -> Iterator[tuple[int, int, Period]]:
    """The weeks or terms in a text about a table with these periods. With no year, one is its latest such."""
    own = [period for period in known if period.calendar in STEPS]
    for start, end, step in find_steps(text) if own else ():
        is_dated = _year(step) and _year(own[0])
        alike = (p for p in own if _name(p) == _name(step) and (not is_dated or _year(p) == _year(step)))
        if step.calendar == own[0].calendar:
            yield start, end, max(alike, default=step)


def read_steps(labels: Sequence[str]) -> dict[str, Period]:
    """The labels that make a run of weeks or terms, in table order. Empty if there is no such run."""
    found = {label: step for label in labels if (step := parse_step(label))}
    steps = list(found.values())
    if len(set(steps)) < 2 or len({step.calendar for step in steps}) > 1:
        return {}
    for at, (old, new) in enumerate(pairwise(steps), 1) if not any(map(_year, steps)) else ():
        gap = _number(old) - _number(new)
        if abs(gap) > 26 or (gap > 0 and old.calendar == "term"):  # Week 52 then 1, or autumn then spring.
            return found | {label: found[label].shifted(12 if gap > 0 else -12) for label in list(found)[at:]}
    # "Winter 2024" is taken to open its year. Where it closes it, the order is not known.
    is_unsure = "冬季" in map(_name, steps) and sorted(steps) not in (steps, steps[::-1])
    return {} if is_unsure else found


def _name(step: Period, language: Language = "zh") -> str:
    """Without its year. In Chinese, fall and autumn are one."""
    if step.calendar == "term":
        return _TERMS[_number(step) % _SCHOOL_YEAR - 1][language == "zh"]
    return f"第{_number(step)}周" if language == "zh" else f"week {_number(step)}"


def step_name(step: Period, language: Language) -> str:
    name, year = _name(step, language), _year(step)
    if step.calendar == "term" and _number(step) > _SCHOOL_YEAR:
        return f"{year}-{year + 1}学年{name}" if language == "zh" else f"{name} of {year}/{year + 1}"
    dated = f"{year}年{name}" if language == "zh" else f"{name}{' of' * name[-1].isdigit()} {year}"
    return dated if year else name


def week_named(labels: Sequence[str]) -> str:
    """How headers speak of weeks: "ending" or "starting" on their dates, "current", or not at all."""
    found = next(filter(None, map(_DATED_WEEK.search, labels)), None)
    return (found and found.lastgroup) or ("ending" if any(without_week(x) != x for x in labels) else "")


def without_week(label: str) -> str:
    """The date in "w/e 7 March", or the last day of "3-9 March"."""
    if found := _DATED_WEEK.match(label):
        return label if found["current"] else label[found.end() :].strip()
    days = _DAYS.fullmatch(label)
    if not days or int(days["last"]) - int(days["first"]) not in (6, -22, -23, -24, -25):
        return label
    month = days["late"] or days["after"] or days["early"] or ""
    return f"{month}{days['last']}日" if "月" in month else f"{days['last']} {month}{days['year'] or ''}"
