"""The time axis of a chart: how far back it goes, where it has gaps, and what its periods are called."""

from jiedu.facts import Fact, Formatter
from jiedu.facts.spans import is_daily, months_apart, shortest_gap
from jiedu.language.periods import Period
from jiedu.report.labels import LABELS

_POINTS = 120
# By the months between figures: thirteen months, nine quarters, or else five years.
_MONTHS_BACK = {1: 12, 3: 24}


def recent_history(cited: list[Fact]) -> list[Fact]:
    """The like figures of one series, back at least as far as the text goes. Empty if it has but one."""
    series = cited[0].series
    histories = (series.history(period) for period in (None, *(fact.period for fact in cited)))
    run = next((run for run in histories if len(run) > 1), [])
    periods = [fact.period for fact in run if fact.period]
    if not periods:
        return []
    usual = periods[-1].shifted(-_MONTHS_BACK.get(shortest_gap(periods), 48))
    start = min(period.end for fact in cited for period in (fact.period, fact.base, usual) if period)
    recent = [fact for fact in run if fact.period and fact.period.end >= start]
    return recent[-_POINTS:] if len(recent) > 2 else run[-5:]


def with_gaps(periods: list[Period]) -> list[Period]:
    """The periods with those missing between them, so that equal distances mean equal times."""
    step = shortest_gap(periods)
    if is_daily(periods) or periods[0].calendar == "relative" or not step:
        return periods
    axis = periods[:1]
    for period in periods[1:]:
        last = axis[-1]
        axis += [last.shifted(months) for months in range(step, months_apart(last, period) - step + 1, step)]
        axis.append(period)
    return axis if len(axis) <= 2 * _POINTS else periods


def tick_labels(axis: list[Period], formatter: Formatter) -> tuple[list[str], str]:
    """A short name for each period, and for the title, the part of the year that they all cover."""
    last = axis[-1]
    if last.calendar != "calendar":
        return [formatter.period(period).removeprefix("the ") for period in axis], ""
    if is_daily(axis):
        return [period.end.isoformat() for period in axis], ""
    years = [str(period.end.year) for period in axis]
    if all(period.end.month == 12 and period.months in (0, 12) for period in axis):
        return years, ""
    if last.months in (3, 6) and all(period.end.month % last.months == 0 for period in axis):
        letter = "Q" if last.months == 3 else "H"
        return [f"{period.end.year} {letter}{period.end.month // last.months}" for period in axis], ""
    if last.months > 1 and last.is_year_to_date:
        return years, LABELS[formatter.language]["year_to_date"].format(last.months)
    return [f"{period.end.year}-{period.end.month:02}" for period in axis], ""
