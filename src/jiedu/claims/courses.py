"""Stage 6: trends and streaks, which are said of a run of periods."""

from __future__ import annotations

from itertools import pairwise

from jiedu.claims.bases import spans_mix
from jiedu.claims.cases import Case
from jiedu.claims.changes import LEVEL, fits_verb, is_denied
from jiedu.claims.cues import Cue
from jiedu.claims.findings import Finding, kindest, supported, unverifiable, wrong
from jiedu.claims.timing import When, locate, spots, window
from jiedu.claims.tracks import Track
from jiedu.claims.vocabulary import listed, step_of
from jiedu.facts import Fact, compare
from jiedu.language.periods import Period

RECENT = 3  # Steps of a long series that "keeps rising" speaks of.


def _runs(case: Case, track: Track, when: When) -> list[list[Fact]]:
    """The figures of a window, with and without a part year at its end. Only like spans are compared."""
    series = track.series
    is_open = not when.is_window and len(when.periods) < 2
    periods = window(series, When(last=when.anchor, is_window=True) if is_open else when, case.timing)
    is_level = track.kind != "level" or spans_mix(series)
    options = [
        [period for period in periods if period.months == months]
        for months in dict.fromkeys(p.months for p in periods)
    ]
    options.sort(key=len, reverse=True)
    options = [periods, *options[:1]] if is_level else options[:1]
    each = case.statement.marks.get(Cue.STEADY)
    if periods and (not each or step_of(each.text) in (0, 12)):  # 逐季 is not borne out by the Decembers.
        options.append([period for period in options[-1] if period.end.month == 12])
    if when.steps and when.steps[1] and periods:
        # "Rose over three years" may start from the year before them.
        earlier = [
            period
            for period in series.periods
            if period.end < periods[0].end and period.months == periods[0].months
        ]
        options.append([*earlier[-1:], *options[0]])
    runs = (
        [fact for period in option if (fact := track.at(period))]
        for option in dict.fromkeys(map(tuple, options))
    )
    return [run for run in runs if len(run) > 1]


def judge_course(case: Case, track: Track, when: When) -> Finding:
    findings = [_run(case, track, run, when) for run in _runs(case, track, when)]
    return kindest(findings)


def _run(case: Case, track: Track, run: list[Fact], when: When) -> Finding:
    statement = case.statement
    is_open = not when.is_window and len(when.periods) < 2
    if is_open and len(run) > RECENT + 2 and Cue.STEADY in statement.marks:
        run = run[-RECENT:]
    steps = [step for old, new in pairwise(run) if (step := compare(new, old))]
    overall = compare(run[-1], run[0])
    if overall is None or not steps or is_denied(case):
        return unverifiable("unclear")
    if case.move and case.move.cue in LEVEL:
        low, *_, high = sorted(run, key=lambda fact: fact.value)
        holds = fits_verb(case, track, compare(low, high) or overall)
        if holds is None:
            return unverifiable("unclear", *run)
        return supported(*run) if holds else wrong("trend", track, high, low)
    holds, each = fits_verb(case, track, overall), [fits_verb(case, track, step) for step in steps]
    against = [step for step, held in zip(steps, each, strict=True) if held is False]
    if all(each) or (holds and not statement.has(Cue.STEADY, Cue.SUSTAINED, Cue.ALL)):
        return supported(overall, *run)
    if against and statement.has(Cue.STEADY, Cue.ALL):
        return wrong("trend" if holds else "direction", track, against[-1])
    is_pinned = when.first is not None and case.timing.is_own
    if holds is False and (is_pinned or (each[-1] is False and 2 * len(against) >= len(steps))):
        return wrong("direction", track, overall)
    return unverifiable("unclear", *run)


def is_over(case: Case) -> bool:
    """ "After three straight falls" and 连降两年后 end just before the period spoken of."""
    statement = case.statement
    word = statement.marks.get(Cue.THEN)
    is_past = (word is not None and word.text in listed("ending_streak")) or statement.says("afterwards")
    is_past = is_past or (case.is_own and case.is_carried and statement.says("ended"))
    return Cue.STREAK in statement.marks and is_past and not (case.timing.is_own or statement.since)


def end_of_streak(case: Case, track: Track) -> Period | None:
    """从8月起连续三个月 and "three months in a row after May" run on from the period that they name."""
    statement, timing, periods = case.statement, case.timing, track.series.periods
    if is_over(case):
        now = next(iter(spots(track.series, timing.when, timing)[0]), None)
        return periods[periods.index(now) - 1] if now in periods[1:] else None
    start = timing.when.first or next(iter(timing.bases), None)
    if start is None or statement.when or not statement.has(Cue.SINCE, Cue.ONWARDS):
        return None
    first = next(iter(locate(track.series, start, timing)[0]), None)
    if first not in periods:
        return None
    is_first_step = statement.since is not None and Cue.SINCE not in statement.marks  # As in 8月起.
    last = periods.index(first) + statement.marks[Cue.STREAK].value[0] - is_first_step
    return periods[last] if last < len(periods) else None


def judge_streak(case: Case, track: Track, period: Period | None) -> Finding:
    """连续三年增长 is three rises, and 连续三年亏损 three losses."""
    count, months = case.statement.marks[Cue.STREAK].value
    if period and 0 < months < period.months:
        period = period._replace(months=months)
    is_positive = Cue.POSITIVE in case.statement.marks and not case.is_loss
    facts: list[Fact] = []
    for _ in range(count):
        if period is None or period.end.year < 3:
            return unverifiable("no_period", *facts)
        earlier = [p for p in track.series.periods if p.end < period.end and p.months == period.months]
        before = period.shifted(-months) if months else max(earlier, default=None)
        base = period.year_before() if case.timing.against is Cue.ON_YEAR else before
        fact = compare(track.at(period), base and track.at(base)) if case.move else track.at(period)
        if fact is None:
            return unverifiable("no_period", *facts)
        holds = fits_verb(case, track, fact) if case.move else (fact.value > 0) == is_positive
        if not holds:
            return (
                unverifiable("unclear")
                if holds is None
                else wrong("trend" if facts else "direction", track, fact)
            )
        facts.append(fact)
        period = before
    return supported(*facts)
