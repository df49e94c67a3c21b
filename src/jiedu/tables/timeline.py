"""The period labels of one table, read together: each helps to say what the others mean."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from itertools import pairwise
from typing import get_args

from jiedu.errors import AmbiguousError
from jiedu.language import periods
from jiedu.language.dates import (
    ESTIMATE,
    MONTH,
    SO_FAR,
    WEEKDAY,
    DateOrder,
    day_month_readings,
    full_year,
    parse_period,
)
from jiedu.language.periods import NO_YEAR, Period, month_end, resolve, span
from jiedu.language.steps import STEPS, read_steps, without_week

_SEASON = re.compile(r"(\d{4})[-/](\d\d?)\**")
_MONTH_AND_NUMBER = re.compile(
    rf"(?P<weekday>{WEEKDAY}\.?,?\s)?"
    rf"(?:(?P<month>{MONTH})\.?[\s-]?(?P<after>\d\d?)\**|(?P<before>\d\d?)[\s-](?P<late>{MONTH}))",
    re.I,
)
_YEAR_AND_MONTH = re.compile(r"\d{4}-\d\d")
_LAST_ACTUAL = re.compile(r"(\d{4}),? \(?(?:with|and) (?:an? )?(?:forecast|projection|estimate)", re.I)


class DateOrderError(AmbiguousError):
    """No other label says whether `label` has its day or its month first."""

    def __init__(self, label: str) -> None:
        super().__init__(
            f"The date {label} could be day first or month first.",
            "Pass --date-order dmy or --date-order mdy.",
        )
        self.label = label


def could_be_period(text: str) -> bool:
    text = without_week(text)
    return bool(parse_period(text) or day_month_readings(text) or _MONTH_AND_NUMBER.fullmatch(text.strip()))


def estimates(labels: dict[str, Period], title: str) -> frozenset[Period]:
    """The forecasts: 2025E, stars on the last few when earlier ones have none, or years yet to come."""
    marked = {period for label, period in labels.items() if ESTIMATE.search(label.lower().strip())}
    today = date.today()
    ahead = {p for p in labels.values() if p.end > today and p.calendar in ("calendar", "fiscal")}
    says_so = re.search(r"forecast|project|estimat|预[测计]", title.lower())
    # A financial year may be named a year ahead, so its first quarters may be over. All of it cannot be.
    if says_so or any(p.end.year > today.year + (p.months < 12) for p in ahead):
        marked |= ahead
    if stated := _LAST_ACTUAL.search(title):  # "2015 to 2018, with a forecast until 2023"
        marked |= {p for p in labels.values() if p.calendar == "calendar" and p.end.year > int(stated[1])}
    starred = {period for label, period in labels.items() if label.endswith("*")}
    last_plain = max(set(labels.values()) - starred, default=None)
    last = {period for period in starred if last_plain is None or period > last_plain}
    return frozenset(marked | (last if says_so or (len(last) > 1 and last_plain) else set()))


def crossed(row: Period, column: Period) -> Period | None:
    """The period of a cell whose row and column both name one: March and 2024, or 2024-03 and 上年同期."""
    for step, year in ((row, column), (column, row)):
        if step.calendar in STEPS and step.end.year >= NO_YEAR and year[1:] == (12, "calendar"):
            return step.in_year(year.end.year + step.end.year - NO_YEAR, step.calendar)
    part, whole = (
        (row, column) if row.calendar == "yearless" and column.calendar != "relative" else (column, row)
    )
    if part.calendar == "relative" and part.months == 12:  # Beside a month, 本年 and 上年 are that month.
        return whole.shifted(12 * (part.end.year - periods.THIS_YEAR.end.year))
    if part == periods.LAST_PERIOD:
        return whole.previous()
    return resolve(part, whole)


def from_serial(text: str) -> str:
    """A period that was saved as a number: the year 2,017, Excel's count of days, or a Unix time."""
    if year := re.fullmatch(r"([12])[,. \u00a0\u202f]?([09]\d\d)(?:[.,]0+)?", text):
        return year[1] + year[2]
    whole = text.partition(".")[0]
    if not whole.isdecimal():
        return ""
    if len(whole) == 5 and 20_000 < int(whole) < 60_000:
        return str(date(1899, 12, 30) + timedelta(days=int(whole)))
    if len(whole) in (10, 13) and whole[0] == "1" and int(whole[:10]) % 86_400 == 0:  # Midnight in UTC.
        return str(date(1970, 1, 1) + timedelta(seconds=int(whole[:10])))
    return ""


def in_sequence(labels: list[str]) -> list[str]:
    """Labels in table order, each completed from its neighbours."""
    return _with_years(_with_octobers(labels))


def _with_octobers(labels: list[str]) -> list[str]:
    """A spreadsheet takes 2024.10 for a number, and shows it as 2024.1."""
    labels = list(labels)
    for at, label in enumerate(labels):
        if len(label) == 6 and label.endswith(".1"):
            beside = {other.removeprefix(label[:5]) for other in labels[max(at - 1, 0) : at + 2]}
            labels[at] += "0" if beside & {"9", "09", "11"} else ""
    return labels


def _with_years(labels: list[str]) -> list[str]:
    """Add the year where it is written once: 2024年1月, 2月, 3月, or Q1, Q2, Q3, Q4, 2024."""
    found = {label: period for label in dict.fromkeys(labels) if (period := parse_period(label))}
    calendars = {period.calendar for period in found.values()}
    is_fiscal = calendars == {"fiscal", "yearless"} and all(p.months in (3, 6, 12) for p in found.values())
    if not (is_fiscal or calendars == {"calendar", "yearless"}) or _beside_latest(found):
        return labels
    step = -1 if next(iter(found.values())).calendar == "yearless" else 1
    dated, last = [], None
    for label in labels[::step]:
        period = found.get(label)
        if period and period.calendar == "yearless" and last:
            turned = step == 1 and last.months == period.months and last.end.month - period.end.month > 6
            period = period.in_year(last.end.year + turned)
            label = f"{'FY' * is_fiscal}{period.end.year} {label}"
        last = period or last
        dated.append(label)
    return dated[::step]


def _beside_latest(found: dict[str, Period]) -> dict[str, Period]:
    """One label without a year, such as the Q4 of "Q4 target", that ends when the latest period does."""
    bare = {label: period for label, period in found.items() if period.calendar == "yearless"}
    dated = [period for period in found.values() if period.calendar in ("calendar", "fiscal", "season")]
    if len(bare) != 1 or len(dated) < 2:
        return {}
    latest = max(dated)
    ends_alike = {
        label: p for label, p in bare.items() if p.end.month == latest.end.month and latest.months < 12
    }
    return {label: period.in_year(latest.end.year, latest.calendar) for label, period in ends_alike.items()}


def read_periods(
    labels: Iterable[str],
    date_order: DateOrder | None = None,
    anchor: Period | None = None,
    *,
    alone: bool = True,
) -> dict[str, Period]:
    """The period of each label that is one. `anchor` is the period that the table's title gives.

    `alone` says that the labels are whole periods, which the table's other axis does not complete.
    """
    anchor = anchor if alone else None
    distinct = list(dict.fromkeys(labels))
    order = date_order or _date_order(distinct)
    found = {label: period for label in distinct if (period := parse_period(label, order))}
    found |= _seasons(found) | _days_or_years(distinct) | _month_starts(found) | _year_ends(found, distinct)
    found = {label: found[label] for label in distinct if label in found}
    found |= _years_to(found, anchor)
    found = _years_so_far(found, anchor) if alone else found
    if any(label.lower() == "mtd" for label in found):  # The month so far does not compare with a whole one.
        found = {label: p for label, p in found.items() if p != periods.THIS_MONTH.shifted(-1)}
    found |= _beside_latest(found) or _yearless(found, anchor)
    return found | _relative(found, anchor)


def read_sheet_periods(
    labels: list[str], date_order: DateOrder | None, anchor: Period | None, *, alone: bool
) -> dict[str, Period]:
    """As `read_periods`, for a spreadsheet, whose labels may also be weeks or terms."""
    dates = {label: without_week(label) for label in dict.fromkeys(labels)}
    if steps := read_steps(list(dates)):
        year_ago = (periods.YEAR_AGO, periods.THIS_YEAR.year_before())
        return steps | {k: max(steps.values()).year_before() for k in dates if parse_period(k) in year_ago}
    found = read_periods(dates.values(), date_order, anchor, alone=alone)
    return {label: found[day] for label, day in dates.items() if day in found}


def _date_order(labels: list[str]) -> DateOrder | None:
    readings = {label: found for label in labels if (found := day_month_readings(label))}
    proven = {order for found in readings.values() if len(found) == 1 for order in found}
    if len(proven) == 1:
        return proven.pop()
    for order in get_args(DateOrder):  # The first of each month, or only the first days of each January?
        ends = [found[order].end for found in readings.values() if order in found]
        if not proven and all(end.day == 1 for end in ends) and len({end.year for end in ends}) > 1:
            return order
    for label, found in readings.items():
        if len(set(found.values())) > 1:
            if "." in label and not proven:  # Nobody writes the month first with dots.
                return "dmy"
            raise DateOrderError(label)
    return None


def _seasons(found: dict[str, Period]) -> dict[str, Period]:
    """2004-05 is a season beside 2005-06 or among whole years, and May 2004 beside 2004-06."""
    pairs = {label: match for label in found if (match := _SEASON.fullmatch(label.strip()))}
    others = {period.months for label, period in found.items() if label not in pairs}
    # After the last whole year, it is more likely the latest month.
    is_among_years = others == {12} and max(found, key=found.__getitem__) not in pairs
    if len(pairs) == 1 and all(
        f"{int(match[1]) + step}" in found for match in pairs.values() for step in (0, 1)
    ):
        return {label: found[f"{int(match[1]) + 1}"] for label, match in pairs.items()}  # "Change 2023-24"
    if len(pairs) < 2 and not is_among_years:
        return {}
    if not all(str(int(match[1]) + 1).endswith(match[2]) for match in pairs.values()):
        return {}
    return {label: span(int(match[1]) + 1, 12, 12, "season") for label, match in pairs.items()}


def _days_or_years(labels: list[str]) -> dict[str, Period]:
    """Mar 20 is a month beside Apr 20, and a day beside Mar 21."""
    parts, has_weekday = {}, False
    for label in labels:
        match = _MONTH_AND_NUMBER.fullmatch(label.strip())
        if match and (month := parse_period(match["month"] or match["late"])):
            parts[label] = (month.end.month, match["after"] or match["before"])
            has_weekday |= bool(match["weekday"])
    months = [month for month, _ in parts.values()]
    try:
        days = {label: date(NO_YEAR, month, int(number)) for label, (month, number) in parts.items()}
    except ValueError:
        days = {}
    # Neighbours within a month are days, unless there is only that month, as in Dec 19, Dec 20, Dec 21.
    daily = len(set(months)) > 1 and any(a == b for a, b in pairwise(months))
    daily &= all(min(gap := abs((b - a).days), 366 - gap) < 32 for a, b in pairwise(days.values()))
    daily |= len(months) > 5 and len(set(months)) == 1 and months[0] % 3 != 0
    daily |= all(label[0].isdigit() and label.split()[1:] for label in parts)  # 31 Oct is no month of 2031.
    daily |= all(day.day > 29 and day == month_end(day.year, day.month) for day in days.values())
    if days and (daily or has_weekday or any(len(number) == 1 for _, number in parts.values())):
        return {label: Period(day, 0, "yearless") for label, day in days.items()}
    return {label: span(full_year(number), month, 1) for label, (month, number) in parts.items()}


def _month_starts(found: dict[str, Period]) -> dict[str, Period]:
    """Spreadsheets and databases store a month, a quarter or a year as its first day."""
    days = {label: p.end for label, p in found.items() if p.months == 0 and p.calendar == "calendar"}
    if len(set(days.values())) < 2 or any(day.day != 1 for day in days.values()):
        return {}
    months = {day.month for day in days.values()}
    length = 12 if months == {1} else 3 if len(months) > 2 and months <= {1, 4, 7, 10} else 1
    return {label: span(day.year, day.month + length - 1, length) for label, day in days.items()}


def _year_ends(found: dict[str, Period], labels: list[str]) -> dict[str, Period]:
    """2022-09, 2023-09, 2024-09 are the ends of reporting periods. Beside TTM they are whole years."""
    ends = {label: p for label, p in found.items() if _YEAR_AND_MONTH.fullmatch(label) and p.months == 1}
    if len(ends) < 3 or len({period.end.month for period in ends.values()}) > 1:
        return {}
    annual = periods.TRAILING in found.values() or any(label.lower() == "latest qtr" for label in labels)
    return {label: period._replace(months=12 if annual else 0) for label, period in ends.items()}


def _years_to(found: dict[str, Period], anchor: Period | None) -> dict[str, Period]:
    """Under "six months ended 30 June 2024", the columns 2024 and 2023 are those six months of each year."""
    if not anchor or anchor.calendar != "calendar" or (anchor.end + timedelta(days=1)).day != 1:
        return {}
    years = {
        label: p.end.year for label, p in found.items() if p == span(p.end.year, 12, 12) and "度" not in label
    }
    if len(years) < len(found) or max(years.values(), default=0) != anchor.end.year or anchor.end.month == 12:
        return {}
    return {
        label: anchor.in_year(year) for label, year in years.items() if anchor.months == 12 or len(years) <= 2
    }


def _years_so_far(found: dict[str, Period], anchor: Period | None) -> dict[str, Period]:
    """Beside July 2024, "2024 YTD" is January to July. With no month to end it, it is never a whole year."""
    so_far = {label: p for label, p in found.items() if p.months == 12 and SO_FAR.search(label)}
    rest = {label: period for label, period in found.items() if label not in so_far}
    if not so_far or (not rest and len(so_far) > 2 and all("累计" in label for label in so_far)):
        return found
    latest = max(so_far.values())
    parts = [p for p in rest.values() if p.months in (1, 3)] or [p for p in [anchor] if p and p.months < 12]
    parts = [p for p in parts if (p.end.year, p.calendar) == (latest.end.year, latest.calendar)]
    if parts:
        span_so_far = max(parts)._replace(months=max(parts).end.month)
        spans = {label: span_so_far.in_year(p.end.year, p.calendar) for label, p in so_far.items()}
    else:
        pair = {latest: periods.YEAR_TO_DATE, latest.year_before(): periods.YEAR_TO_DATE.year_before()}
        spans = {label: pair[period] for label, period in so_far.items() if period in pair and not rest}
    kept = rest | spans
    return {label: kept[label] for label in found if label in kept}


def openings(found: dict[str, Period]) -> set[str]:
    """Among the ends of quarters, 1 January only repeats the year end before it, or stands for no date."""
    days = {label: period.end for label, period in found.items() if not period.months}
    firsts = {label for label, day in days.items() if (day.month, day.day) == (1, 1)}
    ends = {day for label, day in days.items() if label not in firsts}
    if not ends or any(day.day < 30 or day.month % 3 for day in ends):
        return set()
    return {label for label in firsts if days[label].year == 1970 or days[label] - timedelta(days=1) in ends}


def _yearless(found: dict[str, Period], anchor: Period | None) -> dict[str, Period]:
    """Give 2月 the year of the title. In Nov, Dec, Jan the year turns."""
    bare = {label: period for label, period in found.items() if period.calendar == "yearless"}
    if not bare:
        return {}
    ends = [period.end for period in bare.values()]
    steps = [(later - earlier).days for earlier, later in pairwise(ends)]
    may_turn = all(end.year == NO_YEAR for end in ends) and steps != [365]  # Not 1 January, 31 December.
    for direction in (1, -1) if may_turn else ():
        turns = [at for at, step in enumerate(steps, 1) if step * direction < 0]
        regular = all(0 < (step * direction) % 366 < 95 for step in steps)
        if len(turns) == 1 and regular and len({period.months for period in bare.values()}) == 1:
            return {
                label: period.shifted(12 * direction if at >= turns[0] else 0)
                for at, (label, period) in enumerate(bare.items())
            }
    if anchor and anchor.calendar == "fiscal" and any(period.months < 3 for period in bare.values()):
        return {}  # January of FY24 may be in either year.
    if anchor is None:
        return {}
    return {k: p.in_year(anchor.end.year + p.end.year - NO_YEAR, anchor.calendar) for k, p in bare.items()}


def _relative(found: dict[str, Period], anchor: Period | None) -> dict[str, Period]:
    """Pair 上年同期 with whatever the current column is, then date them all if the table says when it is."""
    relative = {label: period for label, period in found.items() if period.calendar == "relative"}
    present = set(relative.values())
    if periods.THIS_PERIOD in present and periods.THIS_YEAR not in present:
        relative = {
            k: periods.YEAR_AGO if p == periods.THIS_YEAR.year_before() else p for k, p in relative.items()
        }
    currents = (periods.THIS_PERIOD, periods.THIS_MONTH, periods.THIS_QUARTER, periods.YEAR_TO_DATE)
    for current in (*currents, periods.THIS_YEAR, periods.CLOSING):
        if current in present:
            relative = {k: current.year_before() if p == periods.YEAR_AGO else p for k, p in relative.items()}
            break
    dated = [period for period in found.values() if period.calendar in ("calendar", "fiscal")]
    anchor = max(dated, default=anchor)
    latest = max((period for period in found.values() if period.calendar == "yearless"), default=None)
    if anchor is None and present in ({periods.YEAR_AGO}, {periods.YEAR_START}):
        anchor = latest  # "A year ago" beside "1 September", or 上年末 beside 6月末.
    months = [period for period in found.values() if period.calendar == "yearless" and period.months == 1]
    if anchor is None and months and present == {periods.THIS_MONTH.year_before()}:
        return dict.fromkeys(relative, max(months).year_before())  # 上年同月 beside 10月 and 1-10月.
    if anchor is None and latest and present == {periods.THIS_YEAR.year_before()}:
        return dict.fromkeys(relative, span(NO_YEAR - 1, 12, 12, "yearless"))  # 上年全年 comes before 1-6月.
    if anchor is None or (anchor.months == 12 and present & {periods.THIS_MONTH, periods.THIS_QUARTER}):
        return relative  # A title's year does not say which month 本月 is.
    if anchor.months == 12 and not dated and any(k.isascii() and SO_FAR.search(k) for k in relative):
        return relative  # Nor does it say that the year to date is all of it.
    is_interim = periods.YEAR_TO_DATE in present and anchor.end.month != 12
    if is_interim and any(p == periods.THIS_YEAR.year_before() and "年" in k for k, p in relative.items()):
        return relative  # Beside 本年累计, 上年数 may be all of last year.
    resolved = {label: real for label, period in relative.items() if (real := resolve(period, anchor))}
    return resolved if len(resolved) == len(relative) else relative
