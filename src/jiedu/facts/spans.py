"""How the periods of a series are spaced."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from jiedu.language.periods import Period
from jiedu.language.steps import STEPS

_MONTH = 30.44


def months_apart(earlier: Period, later: Period) -> int:
    return round((later.end - earlier.end).days / _MONTH)


def shortest_gap(periods: Sequence[Period]) -> int:
    """In months, between sorted periods that end on different days; 12 when there is no pair."""
    return min((months_apart(a, b) for a, b in pairwise(periods) if a.end != b.end), default=12)


def is_daily(periods: Sequence[Period]) -> bool:
    """Days, weeks or terms rather than months, quarters or years."""
    if periods and periods[0].calendar in STEPS:
        return True
    return any(0 < (b.end - a.end).days < 25 for a, b in pairwise(periods))


def nearest(target: Period, periods: Sequence[Period]) -> Period | None:
    """A year of 52 or 53 weeks ends within a week of the year before's date."""
    for period in periods:
        if abs((period.end - target.end).days) <= 7 and period[1:] == target[1:]:
            return None if is_daily(periods) else period
    return None


def run_before(last: Period, periods: Sequence[Period]) -> Iterator[Period]:
    """The periods like `last` that lead up to it at one regular step, newest first."""
    later, step = last, 0
    for period in reversed(periods):
        if period.end >= last.end or period.months != last.months or period.calendar != last.calendar:
            continue
        gap = months_apart(period, later)
        step = step or gap
        if gap != step or not (step == 12 or (step in (1, 3, 6) and last.months in (0, step))):
            return
        yield period
        later = period
