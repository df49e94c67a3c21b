"""How the periods of a series are spaced."""

from collections.abc import Sequence
from itertools import pairwise

from jiedu.language.periods import Period

_MONTH = 30.44


def months_apart(earlier: Period, later: Period) -> int:
    return round((later.end - earlier.end).days / _MONTH)


def shortest_gap(periods: Sequence[Period]) -> int:
    """In months, between sorted periods that end on different days; 12 when there is no pair."""
    return min((months_apart(a, b) for a, b in pairwise(periods) if a.end != b.end), default=12)


def is_daily(periods: Sequence[Period]) -> bool:
    """Days or weeks rather than months, quarters or years."""
    return any(0 < (b.end - a.end).days < 25 for a, b in pairwise(periods))


def nearest(target: Period, periods: Sequence[Period]) -> Period | None:
    """A year of 52 or 53 weeks ends within a week of the year before's date."""
    for period in periods:
        if abs((period.end - target.end).days) <= 7 and period[1:] == target[1:]:
            return None if is_daily(periods) else period
    return None


def evenly_spaced(periods: Sequence[Period]) -> int:
    """How many of the last periods follow one another at one regular step."""
    if len(periods) < 2:
        return len(periods)
    step = months_apart(periods[-2], periods[-1])
    if step not in (1, 3, 6, 12) or (periods[-1].months not in (0, step) and step != 12):
        return 1
    count = 1
    for later, earlier in pairwise(reversed(periods)):
        if months_apart(earlier, later) != step:
            break
        count += 1
    return count
