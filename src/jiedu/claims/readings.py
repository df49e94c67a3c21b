"""Stage 5: the facts that each figure of a statement would have to equal."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from jiedu.claims import tracks
from jiedu.claims.atoms import plain
from jiedu.claims.bases import earlier_pairs, pairs
from jiedu.claims.cases import Case
from jiedu.claims.cues import Cue
from jiedu.claims.labels import is_change, note_kind
from jiedu.claims.slots import Slot, may_be_sum
from jiedu.claims.statements import Role
from jiedu.claims.timing import locate
from jiedu.claims.tracks import Track
from jiedu.claims.vocabulary import expression
from jiedu.claims.worked import attainment, budget_gap, figure, year_progress
from jiedu.facts import Fact, Series, add, compare, multiple, share
from jiedu.facts.fact import Against, Form
from jiedu.language.periods import Period, span
from jiedu.language.units import CURRENCIES

_FORMS: tuple[Form, ...] = ("rate", "amount")
_MOST_EARLIER = 80


class Reading(NamedTuple):
    fact: Fact
    sign: int = 1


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
    if slot.span and (statement.has(Cue.AVERAGE, Cue.CUMULATIVE, Cue.TOTAL) or may_be_sum(case, track)):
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
