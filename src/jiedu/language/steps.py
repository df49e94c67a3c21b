"""Weeks and terms. They have an order and perhaps a year, but a table seldom gives their dates.

"Spring" and "W1" are often not periods, so these count only where a table's labels are a run of them.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise

from jiedu.language.dates import MONTH
from jiedu.language.periods import NO_YEAR, Period
from jiedu.language.script import Language, narrow

STEPS = ("week", "term")

# In their order within a year. The first winter is the one that opens it.
_SEASONS = ("winter", "spring", "summer", "fall", "autumn", "winter")
_ZH_SEASONS = "冬春夏秋秋冬"
_NUMBERED = ("term", "semester", "学年")  # Each has its own ten numbers, after the seasons'.
_COUNTS = "一二三四"
_YEAR = r"(?:19|20)\d\d"
_STEP = re.compile(
    rf"(?<![\da-z])(?:(?P<before>{_YEAR})(?P<split>[-/–](?:20)?\d\d)?(?:学?年度?)?[ -]?)?"
    r"(?:(?:w|wk\.? ?|cw ?|week |第(?=\d+周))(?P<week>5[0-3]|[1-4]\d|0?[1-9])周?"
    rf"|(?P<season>{'|'.join(_SEASONS)}|[{_ZH_SEASONS}])季?(?P<kind> term| semester|学期)?"
    rf"|(?P<word>term|semester) (?P<count>[1-4])|第(?P<zh>[1-4{_COUNTS}])学期)"
    rf"(?:,?[ -](?:of )?(?P<after>{_YEAR})(?P<split_after>[-/–](?:20)?\d\d)?)?(?![\da-z])"
)
_DATED_WEEK = re.compile(
    r"(?P<ending>\bw/e\b|week[ _]?(?:end(?:ed|ing)|to)\b|周末日期)"
    r"|(?P<starting>\bw/[cb]\b|week[ _]?(?:commencing|beginning|start(?:ing)?|of)\b|周起始日)"
    r"|(?P<current>this week|本周)",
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
    is_school_year = bool(found["split"] or found["split_after"])
    if found["week"]:
        number = int(found["week"])
    elif season := found["season"]:
        number = 1 + (_SEASONS.index(season) if season.isascii() else _ZH_SEASONS.index(season))
        year += is_school_year and number <= 3  # The spring of 2024/25 is in 2025.
    else:
        count = found["count"] or found["zh"]
        number = int(count) if count.isdecimal() else 1 + _COUNTS.index(count)
        number += 10 + 10 * _NUMBERED.index("学年" if is_school_year else found["word"] or "semester")
    return Period(date(year, 1, 1) + timedelta(days=number - 1), 0, "week" if found["week"] else "term")


@lru_cache(maxsize=1024)
def parse_step(label: str) -> Period | None:
    """The week or term that is all of a label, but for its dates in brackets."""
    found = _STEP.fullmatch(re.sub(r" ?\(\d.*\)$|\*", "", narrow(label).lower().strip()))
    return _step(found) if found else None


def find_steps(text: str, *, bare: bool = False) -> Iterator[tuple[int, int, Period]]:
    """Those within a text. Only with `bare` does a season count without a year or the word "term"."""
    for found in _STEP.finditer(narrow(text).replace("İ", "i").lower()):
        is_plain = found["season"] and not (found["before"] or found["after"] or found["kind"])
        if not is_plain or (bare and found[0] != "fall" and len(found[0]) > 1):
            yield found.start(), found.end(), _step(found)


def steps_among(text: str, known: Sequence[Period]) -> Iterator[tuple[int, int, Period]]:
    """The weeks or terms in a text about a table with these periods. With no year, one is its latest such."""
    own = [period for period in known if period.calendar in STEPS]
    for start, end, step in find_steps(text, bare=True) if own else ():
        is_dated = _year(step) and _year(own[0])
        alike = (p for p in own if _name(p) == _name(step) and (not is_dated or _year(p) == _year(step)))
        if step.calendar == own[0].calendar:
            yield start, end, max(alike, default=step)


def read_steps(labels: Sequence[str]) -> dict[str, Period]:
    """The labels that make a run of weeks or terms, in table order. Empty if there is no such run."""
    found = {label: step for label in labels if (step := parse_step(label))}
    if len(set(found.values())) < 2 or len({step.calendar for step in found.values()}) > 1:
        return {}
    for pair in pairwise(list(found)):
        winter, other = sorted(pair, key=found.__getitem__)
        is_same_year = found[winter].end.year == found[other].end.year
        if found[winter].calendar == "term" and _number(found[winter]) == 1 and is_same_year:
            is_last = _number(found[other]) in (4, 5)  # Beside its own year's autumn.
            found[winter] = found[winter]._replace(end=found[winter].end.replace(day=6 if is_last else 1))
    if any(map(_year, found.values())):
        return found
    steps = list(found.values())
    for at, (old, new) in enumerate(pairwise(steps), 1):
        gap = _number(old) - _number(new)
        if gap > 26 or (gap > 0 and old.calendar == "term"):  # Week 52 then week 1, or autumn then spring.
            return found | {label: step.shifted(12) for label, step in list(found.items())[at:]}
        if gap < -26:
            return found | {label: step.year_before() for label, step in list(found.items())[at:]}
    return found


def _name(step: Period, language: Language = "zh") -> str:
    """Without its year. In Chinese, fall and autumn are one."""
    kind, count = divmod(_number(step), 10)
    if step.calendar == "week":
        zh, en = f"第{_number(step)}周", f"week {_number(step)}"
    elif kind:
        zh, en = f"第{_COUNTS[count - 1]}学期", f"{'term' if kind == 1 else 'semester'} {count}"
    else:
        zh, en = f"{_ZH_SEASONS[count - 1]}季", _SEASONS[count - 1]
    return zh if language == "zh" else en


def step_name(step: Period, language: Language) -> str:
    name, year = _name(step, language), _year(step)
    if not year:
        return name
    if step.calendar == "term" and _number(step) > 10 * len(_NUMBERED):
        return (
            f"{year}-{year + 1}学年{name}" if language == "zh" else f"{name} of {year}/{(year + 1) % 100:02}"
        )
    return f"{year}年{name}" if language == "zh" else f"{name}{' of' * name[-1].isdigit()} {year}"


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
