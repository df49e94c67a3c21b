"""Stage 5: the periods that each figure of a statement may belong to."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from jiedu.claims.bases import pairs
from jiedu.claims.cases import Case
from jiedu.claims.cues import Cue
from jiedu.claims.labels import is_balance, is_ratio
from jiedu.claims.statements import Role
from jiedu.claims.timing import When, locate, spots, window
from jiedu.claims.tokens import Token
from jiedu.claims.tracks import Track
from jiedu.claims.worked import pieces
from jiedu.facts import Series
from jiedu.language.periods import Period

_SUMS = (Cue.TOTAL, Cue.CUMULATIVE, Cue.AVERAGE)


class Slot(NamedTuple):
    """Where one figure belongs in time."""

    periods: list[Period | None]  # Any one of them.
    base: Period | None = None
    span: tuple[Period, ...] = ()  # What an average or a sum covers.
    is_sure: bool = True
    is_free: bool = False  # A base that the text does not date may be any earlier period.


def layouts(case: Case, track: Track, role: Role, figures: list[Token]) -> Iterator[list[Slot]]:
    """Each way of giving the figures a period each, likeliest first."""
    count = len(figures)
    is_bound = figures[0].value.is_bound  # It would fit some period by chance.
    if is_bound and count == 1 and role == "level" and (run := _every_period(case, track)):
        yield [Slot([run[-1]], None, run)]
        return
    for when in case.timing.readings[
        : 1 if is_bound and not (case.index.is_excerpt or case.timing.is_own) else None
    ]:
        if count == 1:
            yield from ([slot] for slot in _single(case, track, role, when))
        else:
            yield from _listed(case, track, role, when, count)


def _every_period(case: Case, track: Track) -> tuple[Period, ...]:
    """The periods in each of which "always above 5" or 连续两年高于5 must hold."""
    statement, series, timing = case.statement, track.series, case.timing
    last = next(iter(spots(series, timing.when, timing)[0]), None)
    if Cue.STREAK in statement.marks and last:
        return tuple(each for each in series.periods if each <= last)[-statement.marks[Cue.STREAK].value[0] :]
    if case.is_own and timing.is_own and len(timing.when.periods) > 1 and not statement.has(*_SUMS):
        return tuple(window(series, timing.when, timing))
    if timing.when.is_window or not (case.is_own and statement.says("always")):
        return ()
    return tuple(
        pieces(series, timing.when.anchor) or pieces(series, last) if timing.is_own else series.periods
    )


def _single(case: Case, track: Track, role: Role, when: When) -> Iterator[Slot]:
    series, timing = track.series, case.timing
    periods, is_sure = spots(series, when, timing)
    covered = window(series, when, timing) if when.is_window or len(when.periods) > 1 else []
    ends = (("from_peak", series.highest), ("from_trough", series.lowest)) if role == "change" else ()
    if end := next((pick() for name, pick in ends if not timing.bases and case.statement.says(name)), None):
        yield Slot(periods, end.period, (), is_sure)
    elif timing.bases and (role != "level" or case.measure == "growth" or not covered):
        is_during = not (timing.is_own or case.statement.has(Cue.VERSUS, Cue.FROM))
        if is_during and periods and periods[0] and timing.bases[-1].end >= periods[0].end:
            yield Slot(locate(series, timing.bases[-1], timing)[0])  # "rose 15% over 2024"
        for base in timing.bases:
            yield Slot(periods, base, (), is_sure and len(timing.bases) == 1)
    elif not covered:
        is_open = case.statement.has(Cue.CAGR, Cue.AVERAGE, Cue.CUMULATIVE, Cue.TOTAL) and not timing.is_own
        finest = min((period.months for period in series.periods), default=0)  # Not a quarter and its months.
        run = [period for period in series.periods if is_open and (period.months == finest or not finest)]
        if Cue.AVERAGE in case.statement.marks and periods and not (is_open or case.index.is_excerpt):
            run = pieces(series, periods[0])
        yield Slot(periods, None, tuple(run), is_sure)
        if role == "change" and len(when.periods) == 1 and not (timing.against or case.rival):
            yield from _across(series, when.periods[0])
        if role == "change" and case.is_supposed and case.statement.says("by_then") and series.facts.period:
            yield Slot(periods, series.facts.period, (), False)  # From the last actual.
        if role == "change" and is_open and Cue.CUMULATIVE in case.statement.marks and series.periods:
            yield Slot(periods, series.periods[0], (), False)
        if role == "change" and Cue.CUMULATIVE in case.statement.marks and timing.is_own and timing.recalled:
            yield Slot(periods, timing.recalled, (), False)  # 2023年见顶，到2025年累计下降…
    elif role == "level" and case.measure != "growth" and Cue.CAGR not in case.statement.marks:
        is_summed = case.statement.has(Cue.AVERAGE, Cue.CUMULATIVE) or may_be_sum(case, track)
        is_bounded = bool(when.first or (when.steps and case.subject.names))
        is_bounded = is_bounded and (
            timing.is_own or (case.is_own and Cue.CUMULATIVE in case.statement.marks)
        )
        is_summary = Cue.TO in case.statement.marks or case.moves(Cue.FLAT) or (is_summed and is_bounded)
        yield Slot(periods, None, tuple(covered), is_summary and is_sure and track.kind == "level")
        whole_years = tuple(period for period in covered if period.end.month == 12)
        if whole_years[1:] or Cue.ALL not in case.statement.marks:
            yield Slot([whole_years[-1]] if whole_years else periods, None, whole_years, False)
    else:
        like = [period for period in covered if period.months == covered[0].months]
        is_whole = not when.first or (
            covered[0].end <= when.first.end or covered[0].start <= when.first.end + timedelta(days=1)
        )
        is_named = timing.is_own and not timing.against and bool(when.first or when.periods or when.steps)
        earlier = [period for period in series.periods if period.end < like[0].end][-1:] if when.steps else []
        for base in earlier:  # Three years' growth may start from the end of the year before them.
            yield Slot([like[-1]], base, tuple(like), is_named and case.is_own)
        yield Slot([like[-1]], like[0], tuple(like), is_whole and is_named)
        if not (when.first and timing.is_own):
            yield Slot(periods, is_sure=bool(timing.against))


def _across(series: Series, period: Period) -> Iterator[Slot]:
    """A change during a few months may run from the first of them, or for a balance from the day before."""
    inside = [each for each in series.periods if period.start <= each.end <= period.end and each != period]
    before = [each for each in series.periods if each.end < period.start][-1:]
    for base in (
        (*(before if is_balance(series) else ()), *inside[:1]) if period.months < 12 and inside[1:] else ()
    ):
        yield Slot([inside[-1]], base, (), False)


def may_be_sum(case: Case, track: Track) -> bool:
    """A figure for several periods may be their sum, though no word says so."""
    is_flow = track.kind == "level" and not (is_ratio(track.series) or is_balance(track.series))
    is_moved = case.move and not case.moves_as("either_role")  # "Lost 625 hours over the year"
    return is_flow and not (case.index.is_excerpt or is_moved or case.statement.extreme)


def _listed(case: Case, track: Track, role: Role, when: When, count: int) -> Iterator[list[Slot]]:
    series, timing = track.series, case.timing
    bases: list[Period | None] = (
        [*timing.bases] if len(timing.bases) == count else [*timing.bases[:1], None][:1] * count
    )
    if len(when.periods) == count:
        located = [locate(series, period, timing) for period in when.periods]
        yield [Slot(periods, base, (), sure) for (periods, sure), base in zip(located, bases, strict=True)]
        return
    if len(when.periods) == 1 and len(timing.bases) == count:
        periods, sure = spots(series, when, timing)
        yield [Slot(periods, base, (), sure) for base in bases]
        return
    is_step = role == "change" or track.kind == "growth"
    is_open = not when.is_window and len(when.periods) < 2
    covered = window(series, When(is_window=True) if is_open else when, timing)
    runs = [covered, [period for period in covered if period.end.month == 12]]
    if not is_open and not when.first and not when.periods:  # A blank cell may be written as a zero.
        runs.append(list({period.end: period for period in series.facts.periods}.values()))
    for run in runs:
        if is_step and len(run) != count:
            run = [period for period in run if pairs(series, period, timing)]
        for cut in dict.fromkeys([tuple(run[-count:]), tuple(run[:count])] if len(run) >= count else []):
            is_sure = len(run) == count and not (is_open and when.periods)
            for order in (cut, cut[::-1]):
                yield [Slot([period], base, (), is_sure) for period, base in zip(order, bases, strict=True)]
    if len(covered) < count and covered:  # The text goes further back than the table, or further on.
        gap: list[Slot] = [Slot([], is_sure=False)] * (count - len(covered))
        known = [Slot([period], is_sure=False) for period in covered]
        yield from ([*gap, *known], [*known, *gap])
