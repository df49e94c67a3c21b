"""Which change to speak of, and what kind of change it is. No wording here."""

from __future__ import annotations

from jiedu.facts import Fact, Series
from jiedu.facts.breakdown import is_place
from jiedu.language.periods import Period

LEAP = 200  # A rate this large (%) means little without its base.
TINY_BASE = 1000  # A rate this large means nothing, so only the two figures are given.
LONG_STREAK = 3
PACE = 5  # Points between two growth rates that are worth a remark.
_LOSS_STATES = ("turned_positive", "turned_negative", "loss_narrowed", "loss_widened")


def value_of(series: Series | None) -> Fact | None:
    return series.value() if series else None


def change_of(series: Series | None) -> Fact | None:
    """The change on the year, which may be the table's own figure, or else the next most telling."""
    if series is None or is_place(series):
        return None
    # A rate of growth has risen or fallen since its last reading, not since a year ago.
    is_pace = "growth" in series.indicator.traits and series.facts.domain != "finance"
    change = (series.on_period() if is_pace else series.facts.growth(series)) or series.change()
    if change and change.against == "period" and change.operands[0] != series.value():
        return None  # That is the last quarter's change, and not the year-to-date figure's.
    return change


def last_change(series: Series) -> Fact | None:
    """The usual change, or else the one since the last like period that the table has."""
    if (change := change_of(series)) or is_place(series):
        return change
    earlier = series.history()[-2:-1]
    return series.between(None, earlier[0].period) if earlier and earlier[0].period else None


def base_of(change: Fact) -> Fact | None:
    """The earlier figure. A growth rate that the table reports has none."""
    return change.operands[1] if change.note != "reported" and len(change.operands) == 2 else None


def rate_of(change: Fact | None) -> float | None:
    """Plain growth in per cent, between two positive figures."""
    if change is None or change.kind != "rate" or change.state in _LOSS_STATES:
        return None
    base = base_of(change)
    return change.value if base is None or (base.value > 0 and change.value > -100) else None


def is_plain_rate(change: Fact | None, limit: float = LEAP) -> bool:
    rate = rate_of(change)
    return rate is not None and rate < limit


def form_of(value: Fact, change: Fact, base: Fact | None) -> str:
    """Which of the "move" phrases suits the change's sign, size and unit."""
    if change.state == "flat":
        return "flat"
    if base is None:
        return "rate"
    if change.kind == "points":
        if min(value.value, base.value) < 0 or abs(change.value) >= TINY_BASE:
            return "signed"
        return "points" if change.against else "since"
    is_extreme = change.kind == "rate" and abs(change.value) >= TINY_BASE
    if change.state in _LOSS_STATES and value.indicator.nature == "profit":
        return "loss_multiplied" if is_extreme else change.state
    if min(value.value, base.value) < 0:
        return "signed"
    if base.value == 0:
        return "from_zero"
    if change.kind != "rate":
        return "higher" if change.direction > 0 else "lower"
    if change.value >= LEAP:
        return "tiny_base" if change.value >= TINY_BASE else "leap"
    return "rate" if change.against else "since"


def streak_of(change: Fact) -> Fact | None:
    """A long run of changes of the same kind as this one."""
    period = change.period
    if period is None or change.base is None or change.state not in ("up", "down"):
        return None
    if "chained" in change.indicator.traits:
        return None
    streak = change.series.streak(period)
    if streak is None or streak.value < LONG_STREAK or streak.direction != change.direction:
        return None
    like = period.shifted(-streak.step).end == change.base.end and period.months in (0, streak.step)
    return streak if like and streak.step in (1, 3, 12) else None


def previous_growth(change: Fact) -> Fact | None:
    """The same kind of change, one step earlier: last year's for a year, last month's for a month."""
    period = change.period
    if period is None or change.against != "year" or not is_plain_rate(change):
        return None
    series = change.series
    earlier: list[Period | None] = [period.year_before()]
    if period.months in (1, 3):
        earlier.insert(0, period.previous())
    elif not period.months and (step := series.on_period(period)) and step.base:
        earlier.insert(0, step.base)
    before = next(filter(None, (series.facts.growth(series, span) for span in earlier if span)), None)
    return before if is_plain_rate(before) else None


def pace_of(change: Fact, before: Fact | None) -> str:
    """How a rate of change compares with the one before; "" when there is little in it."""
    if before is None or not change.direction or not before.direction:
        return ""
    if change.direction != before.direction:
        return "rebound" if change.direction > 0 else "reversal"
    least = min(PACE, max(1.0, abs(before.value) / 6))
    if change.indicator.topic == "macro" or "chained" in change.indicator.traits:
        least /= 3  # An economy moves by tenths.
    if abs(change.value - before.value) < least:
        return ""
    wider = abs(change.value) > abs(before.value)
    if change.direction > 0:
        return "faster" if wider else "slower"
    return "steeper" if wider else "gentler"


def short_step(change: Fact) -> Fact | None:
    """The change on the month or quarter before, where it can stand beside this change on the year."""
    step = change.series.on_period(change.period) if change.against == "year" else None
    if step is None or step.period != change.period or step.state not in ("up", "down"):
        return None
    if step.base == change.base or (step.period and step.period.months == 6):
        return None  # Half-years differ too much by season.
    return step if step.kind == "points" or is_plain_rate(step) else None


def amount_of(change: Fact) -> float:
    """How far apart a change's two figures are. A rate that the table reports implies the earlier one."""
    if change.note == "reported" and (level := change.series.value(change.period)):
        return abs(change.value * (level.value / (100 + change.value) if change.kind == "rate" else 1))
    return abs(change.operands[0].value - change.operands[1].value)


def clear_end(facts: list[Fact], way: int) -> Fact | None:
    """The highest (1) or lowest (-1), unless the next would print much the same."""
    ordered = sorted(facts, key=lambda fact: -way * fact.value)
    return ordered[0] if len(ordered) > 1 and abs(ordered[0].value - ordered[1].value) >= 0.1 else None


def like_changes(values: list[Fact]) -> list[Fact]:
    """A change for each figure, all plain and of one kind so that they can be ranked; or else none."""
    changes = [change for value in values if (change := last_change(value.series))]
    is_plain = all(c.kind == "points" or is_plain_rate(c, TINY_BASE) for c in changes)
    is_alike = len({(change.kind, change.base) for change in changes}) == 1
    return changes if len(changes) == len(values) and is_plain and is_alike else []


def largest_move(changes: list[Fact], way: int) -> Fact | None:
    """The largest rise (1) or fall (-1)."""
    end = clear_end(changes, way)
    return end if end and end.direction == way else None
