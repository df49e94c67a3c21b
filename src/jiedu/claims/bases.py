"""Stage 4: the earlier period that a change is measured from."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from jiedu.claims.cues import Cue
from jiedu.claims.labels import is_ratio
from jiedu.claims.timing import Timing, locate
from jiedu.claims.worked import figure, pieces
from jiedu.facts import Series
from jiedu.facts.fact import Against
from jiedu.language.periods import Period

_WAYS = {
    Cue.ON_YEAR: (Series.on_year,),
    Cue.YEAR_BEFORE: (Series.on_year, Series.since_year_end),
    Cue.LAST_YEAR_END: (Series.since_year_end,),
    Cue.ON_PERIOD: (Series.on_period,),
    Cue.PERIOD_BEFORE: (Series.on_period, Series.since_year_end, Series.on_year),
}
_SPAN_WAYS = {cue: Cue.ON_YEAR if ways[0] is Series.on_year else Cue.ON_PERIOD for cue, ways in _WAYS.items()}


class Pair(NamedTuple):
    new: Period | None
    old: Period | None
    against: Against = ""


def pairs(
    series: Series, period: Period | None, timing: Timing, base: Period | None = None, mixes: bool = False
) -> list[Pair]:
    """What a change at `period` is measured from. Where the text does not say, every usual base counts."""
    if period is None:
        return []
    if base:
        like = period.in_year(base.end.year)
        if base.months == 12 > period.months > 0 and like in series.periods and not figure(series, base):
            base = like  # "Nine-month sales were higher than in 2024."
        olds = [old for old in locate(series, base, timing)[0] if old and old.end != period.end]
        olds = [old for old in olds if old.end < period.end or timing.may_look_ahead]
        return [_pair(period, old) for old in olds if mixes or _is_like(series, period, old)]
    named = timing.when.periods[-1] if timing.is_own and timing.when.periods else period
    if not (period.months or timing.against) and 0 < named.months < 12 and named.end == period.end:
        opening = period.shifted(-named.months)  # A price that rose in the first half rose from December.
        if opening in series.periods:
            on_year = [] if is_ratio(series) else pairs(series, period, replace(timing, against=Cue.ON_YEAR))
            return [_pair(period, opening), *on_year]
    ways = _WAYS.get(timing.against or Cue.WORD, (Series.on_year, Series.since_year_end, Series.on_period))
    found = (change for way in ways if (change := way(series, period)))
    if changes := list(islice(found, 1 if timing.against is Cue.PERIOD_BEFORE else None)):
        return list(dict.fromkeys(Pair(change.period, change.base, change.against) for change in changes))
    first = series.periods[0] if series.periods else period
    if timing.against is Cue.LAST_YEAR_END and first.start == period.start.replace(month=1) < period.start:
        return [Pair(period, first)]  # In a table of one year's months, its start is January.
    if pieces(series, period):
        bases = {Cue.ON_YEAR: period.year_before(), Cue.ON_PERIOD: period.shifted(-period.months)}
        way = _SPAN_WAYS.get(timing.against or Cue.WORD)
        return list(dict.fromkeys(_pair(period, old) for cue, old in bases.items() if way in (cue, None)))
    earlier = (old for old in series.periods[::-1] if old.end < period.end and _is_like(series, period, old))
    old = next(earlier, None)
    if old is None:
        return []
    is_last_year = old.end.year == period.end.year - 1 and old.end.month == 12
    is_open = timing.against in (None, Cue.PERIOD_BEFORE) or period.calendar == "relative"
    return [_pair(period, old)] if is_open or (is_last_year and timing.against is not Cue.ON_PERIOD) else []


def earlier_pairs(series: Series, period: Period) -> Iterator[Pair]:
    """With each like period before it, newest first."""
    olds = (old for old in series.periods[::-1] if old.end < period.end)
    return (_pair(period, old) for old in olds if _is_like(series, period, old))


def _pair(new: Period, old: Period) -> Pair:
    is_year_apart = (
        new.calendar != "relative" and new.end.year == old.end.year + 1 and new.year_before() == old
    )
    return Pair(new, old, "year" if is_year_apart else "")


def spans_mix(series: Series) -> bool:
    """Whether its figure for half a year can stand beside its figure for a whole one, as a margin's can."""
    indicator = series.indicator
    is_rate = indicator.kind == "rate" or series.unit.name == "%"
    return indicator.instant or (is_rate and "accrues" not in indicator.traits)


def _is_like(series: Series, new: Period | None, old: Period | None) -> bool:
    if new is None or old is None:
        return False
    return spans_mix(series) or new.months == old.months or not (new.months and old.months)
