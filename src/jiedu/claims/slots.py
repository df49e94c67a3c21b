"""Stage 5: the facts that each figure of a statement would have to equal."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from typing import NamedTuple

from jiedu.claims import tracks
from jiedu.claims.atoms import plain
from jiedu.claims.bases import earlier_pairs, pairs
from jiedu.claims.cases import Case
from jiedu.claims.cues import Cue
from jiedu.claims.labels import is_balance, is_change, is_ratio, note_kind
from jiedu.claims.statements import Role
from jiedu.claims.timing import When, locate, spots, window
from jiedu.claims.tokens import Token
from jiedu.claims.tracks import Track
from jiedu.claims.vocabulary import expression
from jiedu.claims.worked import attainment, budget_gap, figure, pieces, year_progress
from jiedu.facts import Fact, Series, add, compare, multiple, share
from jiedu.facts.fact import Against, Form
from jiedu.language.periods import Period, span
from jiedu.language.units import CURRENCIES

_FORMS: tuple[Form, ...] = ("rate", "amount")
_SUMS = (Cue.TOTAL, Cue.CUMULATIVE, Cue.AVERAGE)
_MOST_EARLIER = 80


class Slot(NamedTuple):
    """Where one figure belongs in time."""

    periods: list[Period | None]  # Any one of them.
    base: Period | None = None
    span: tuple[Period, ...] = ()  # What an average or a sum covers.
    is_sure: bool = True
    is_free: bool = False  # A base that the text does not date may be any earlier period.


class Reading(NamedTuple):
    fact: Fact
    sign: int = 1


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
        is_summed = case.statement.has(Cue.AVERAGE, Cue.CUMULATIVE) or _may_be_sum(case, track)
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


def _may_be_sum(case: Case, track: Track) -> bool:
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


def readings(case: Case, track: Track, role: Role, slot: Slot, unit: str) -> list[Reading]:
    found: list[Reading] = []
    for period in slot.periods:
        if role == "change":
            found += _changes(case, track, period, slot)
        elif role == "base" and case.rival and slot.span and case.is_own:  # Each is added up over the span.
            rivals = case.tracks_of(case.rival, "level")[:1]
            found += [
                Reading(fact, each.sign)
                for each in rivals
                for fact in _over_span(case, each, slot.span)
                if fact
            ]
            found += [Reading(old, track.sign) for _, old, _ in operands(case, track, period, slot.base)]
        elif role == "base" and Cue.CAGR not in case.statement.marks:
            sides = operands(case, track, period, slot.base, slot.is_free)
            olds = [old for _, old, _ in sides]
            if (
                not olds and slot.base and case.is_own and not case.rival
            ):  # "...from 5 in 2024", said of 2024.
                olds = [
                    fact
                    for each in locate(track.series, slot.base, case.timing)[0]
                    if (fact := track.at(each))
                ]
            found += [Reading(old, track.sign) for old in olds]
            if unit == "points" and track.kind == "growth" and track.series.unit.name == "%":
                steps = (track.series.change(old.period, "amount") for old in olds)  # 小于上年的27个基点
                found += [Reading(step, track.sign) for step in steps if step]
        elif role == "level":
            found += _levels(case, track, period, slot, unit)
    return found


def operands(
    case: Case, track: Track, period: Period | None, base: Period | None, is_free: bool = False
) -> list[tuple[Fact, Fact, Against]]:
    """The figure and what it is set against: a rival, the budget or an earlier period."""
    series, new = track.series, track.at(period)
    if Cue.BUDGET in case.statement.marks:
        is_left = not case.move or case.moves_as("left_over") or case.is_for_year
        gap = None if case.is_for_year else budget_gap(series, period)
        gap = gap or (year_progress(series, period) if is_left else None)
        if gap and case.rival and case.rival.rows[:1] != [series]:  # One budget against another.
            others = filter(None, (row.to_budget(period) for row in case.rival.rows[:1]))
            return [(gap.operands[1], other.operands[1], "") for other in others]
        return [(gap.operands[0], gap.operands[1], "budget")] if gap else []
    if (other := case.rival_of(series)) and Cue.ATTAINED in case.statement.marks:
        done = [attainment(row, period) for row in (series, *other.rows[:1])]
        return [(done[0], done[-1], "")] if done[0] and done[-1] and done[1:] else []
    if other and Cue.CAGR in case.statement.marks and period:
        first = case.timing.when.first
        years = period.end.year - first.end.year if first else None
        rates = [row.cagr(period, years) for row in (series, *other.rows[:1])]
        return [(rates[0], rates[-1], "")] if rates[0] and rates[-1] and rates[1:] else []
    if other:
        measure = "share" if track.kind == "multiple" else track.kind
        olds = [
            rival.at(base or period)
            for rival in case.tracks_of(other, measure)[:3]
            if rival.series is not series
        ]
        if not olds and any(token.cue is Cue.MEDIAN for token in case.statement.rival):
            olds = [series.facts.median(series, period)]
        return [(new, old, "") for old in olds if new and old]
    timing = case.timing
    is_on_year = timing.against is Cue.ON_YEAR and not case.statement.base
    if track.kind == "growth" and is_on_year and _names_rate(case):
        timing = replace(timing, against=Cue.PERIOD_BEFORE)
    found = pairs(series, period, timing, base, track.kind != "level")
    if is_free and period and not base and not case.timing.against:
        found += islice(earlier_pairs(series, period), _MOST_EARLIER)
    news = {each: track.at(each) for each in {pair.new for pair in found}}
    sides = ((news[new], track.at(old), against) for new, old, against in dict.fromkeys(found))
    return [(first, second, against) for first, second, against in sides if first and second]


def _names_rate(case: Case) -> bool:
    """In 同比增速回升, 同比 says which rate it is. That rate rose from the period before."""
    marks = case.statement.marks
    return Cue.ON_YEAR in marks and Cue.GROWTH in marks and marks[Cue.ON_YEAR].start < marks[Cue.GROWTH].start


def _changes(case: Case, track: Track, period: Period | None, slot: Slot) -> list[Reading]:
    sign = case.sign(track)
    signs = [sign] if sign else [1, -1]
    if Cue.CAGR in case.statement.marks:
        return [Reading(fact, sign or 1) for fact in _compound(track, period, slot) if not case.rival]
    is_part = Cue.CONTRIBUTION in case.statement.marks and any(g.unit == "%" for g in case.statement.groups)
    if is_part or (Cue.AVERAGE in case.statement.marks and not case.rival):
        return []
    found = []
    groups = case.statement.groups
    ends_with_rate = len(groups) > 1 and groups[-1].roles == ("base",) and groups[-1].unit == "%"
    if case.rival and ends_with_rate and (case.moves(Cue.UP, Cue.DOWN) or not case.statement.move):
        case = replace(case, rival=None)  # In "up 6%, against 3% for costs" each has its own change.
    for new, old, against in operands(case, track, period, slot.base):
        changes = [compare(new, old, form, against) for form in _FORMS]
        found += [Reading(change, each) for change in changes if change for each in signs]
        if changes[0] is None and new.value < 0 and old.value < 0:  # The size of a negative figure.
            size = compare(replace(new, value=-new.value), replace(old, value=-old.value), "rate", against)
            found += [Reading(size, -each) for each in signs if size]
    return found + [Reading(fact, each) for fact in reported(case, track, period, slot) for each in signs]


def reported(case: Case, track: Track, period: Period | None, slot: Slot) -> list[Fact]:
    """The table's own change column, where it is the change that the text means."""
    series = track.series
    if track.kind != "level" or case.rival or Cue.BUDGET in case.statement.marks:
        return []
    if case.index.is_growth(series) or (is_change(series) and case.is_own):
        notes = [series]
    else:
        notes = [note for note in case.index.notes.get(series, ()) if note_kind(note) in ("growth", "change")]
    is_in_time = case.timing.against or case.timing.bases or case.moves(Cue.UP, Cue.DOWN)
    if notes and is_in_time and series.to_budget(period):  # Beside a budget, a variance is from that.
        notes = [note for note in notes if not expression("variance_row").search(note.measure.lower())]
    if slot.base and period and period.end.year - slot.base.end.year != 1:
        return []
    opposite = (
        "on_year" if case.timing.against is Cue.ON_PERIOD else "on_period" if case.timing.against else ""
    )
    notes = [
        note
        for note in notes
        if note.meaning.aspect != opposite and (note.periods or period == series.latest)
        if not _is_over_other_span(case, note, slot)
    ]
    cells = [fact for note in notes if (fact := tracks.level(note).at(period))]
    growth = series.facts.growth(series, period) if cells and opposite != "on_year" else None
    return [growth, *cells] if growth and growth.note == "reported" else cells


def _is_over_other_span(case: Case, note: Series, slot: Slot) -> bool:
    """An "Annual change" is not the change since July, nor a "Monthly change" that over the year."""
    header, timing, now = plain(f"{note.label} {note.measure}"), case.timing, note.facts.period
    is_step = timing.against in (Cue.ON_PERIOD, Cue.PERIOD_BEFORE) and not case.statement.base[1:]
    if is_step or (slot.base and now and slot.base.end.month != now.end.month):
        return bool(expression("annual_row").search(header))
    is_year = timing.is_own and any(period.months == 12 for period in timing.when.periods)
    is_year = is_year or timing.against in (Cue.ON_YEAR, Cue.YEAR_BEFORE)
    return is_year and bool(expression("monthly_row").search(header))


def _compound(track: Track, period: Period | None, slot: Slot) -> list[Fact]:
    series = track.series
    years = period.end.year - slot.base.end.year if period and slot.base else None
    whole_years = [other for other in series.periods if other.end.month == 12][-1:]
    found = (series.cagr(end, years) for end in [period, *([] if years else whole_years)])
    return [fact for fact in found if fact] if track.kind != "share" and years not in (0, 1) else []


def _levels(case: Case, track: Track, period: Period | None, slot: Slot, unit: str) -> list[Reading]:
    statement, series = case.statement, track.series
    if Cue.CAGR in statement.marks and unit not in CURRENCIES:
        return [Reading(fact) for fact in _compound(track, period, slot)]
    if Cue.MEDIAN in statement.marks:
        return [Reading(fact) for fact in [series.facts.median(series, period)] if fact]
    if statement.has(Cue.ATTAINED, Cue.BUDGET) and unit == "%" != series.unit.name and track.kind == "level":
        return [Reading(fact) for fact in [attainment(series, period, case.is_for_year)] if fact]
    if Cue.BUDGET in statement.marks and not case.move and Cue.VERSUS not in statement.marks:
        # "8 of the 12 planned"
        gaps, is_both = (
            operands(case, track, period, None),
            len(statement.groups) > 1,
        )
        if statement.says("budget_left"):
            left = (compare(new, old, "amount", "budget") for new, old, _ in gaps)
            return [
                *(Reading(fact, -1) for fact in left if fact),
                *(Reading(old) for _, old, _ in gaps if is_both),
            ]
        return [Reading(fact) for new, old, _ in gaps for fact in (old, *[new] * is_both)]
    if unit == "%" and (part := _part_of_year(case, series, period)):
        return [Reading(part)]
    if Cue.CONTRIBUTION in statement.marks and unit == "%":
        breakdowns = [breakdown for breakdown in series.facts.breakdowns if series in breakdown.parts]
        parts = [b.contribution(series, period, slot.base) for b in breakdowns]
        shares = [share.at(period) for share in case.measured([tracks.level(series)], "share")]
        return [Reading(fact) for fact in (*parts, *shares) if fact]
    if track.kind == "growth" and not case.move:  # 增幅为15% is 增长15%.
        plain = replace(tracks.level(series), sign=track.sign)
        return [reading for reading in _changes(case, plain, period, slot) if reading.fact.kind != "amount"]
    is_amount = (
        track.kind == "level" and series.indicator.kind != "rate" and series.unit.name not in ("times", "%")
    )
    is_multiple = unit == "times" or (unit == "%" and Cue.OF in statement.marks)
    is_times = {unit, series.unit.name} == {"times", "%"} or (unit == "times" and statement.says("of_then"))
    is_times = is_times or (unit == "%" and statement.says("fraction_of_then"))
    is_amount = is_amount or (track.kind == "level" and is_times)
    if is_amount and is_multiple and (case.timing.bases or case.timing.against):  # 是上年的1.2倍
        sides = (side[:2] for side in operands(case, track, period, slot.base))
        ratios = (
            multiple(*(replace(fact, value=fact.value * track.sign) for fact in side)) for side in sides
        )
        return [Reading(ratio) for ratio in ratios if ratio]
    found = [track.at(period)]
    if slot.span and (statement.has(Cue.AVERAGE, Cue.CUMULATIVE, Cue.TOTAL) or _may_be_sum(case, track)):
        is_summary = case.timing.is_own and statement.has(Cue.AVERAGE, Cue.CUMULATIVE)
        summary = _over_span(case, track, slot.span)
        found = summary if summary and is_summary else [*found, *summary]
    return [Reading(fact, track.sign) for fact in found if fact]


def _part_of_year(case: Case, series: Series, period: Period | None) -> Fact | None:
    """ "Q4 made up 35% of the year's profit."""
    statement = case.statement
    is_itself = not (case.whole and case.whole.names) or series in case.whole.rows[:1]
    if not (period and period.is_under_a_year and is_itself and statement.is_part_of_year):
        return None
    return share(figure(series, period), figure(series, span(period.end.year, 12, 12, period.calendar)))


def _over_span(case: Case, track: Track, run: tuple[Period, ...]) -> list[Fact | None]:
    """The average, if the clause asks for one, or else the sum. Of shares, the share of the sums too."""
    series = track.series
    terms = [fact for each in run if (fact := track.at(each))]
    if len(terms) < 2:
        return []
    total = replace(add(terms, series, terms[-1].period), unit=terms[0].unit)
    if Cue.AVERAGE in case.statement.marks:
        expression = f"({total.expression}) ÷ {len(terms)}"
        return [replace(total, kind="average", value=total.value / len(terms), expression=expression)]
    if track.whole and track.kind == "share":
        sides = zip(*(term.operands for term in terms), strict=True)
        return [share(*(add(list(side), side[0].series, total.period) for side in sides))]
    return [total]
