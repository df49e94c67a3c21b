"""Stage 6: a figure that does not fit is traced to its kind: another period, another row, another unit."""

from __future__ import annotations

from dataclasses import replace

from jiedu.claims import tracks
from jiedu.claims.cases import Case
from jiedu.claims.certainty import is_plainly_said
from jiedu.claims.cues import Cue
from jiedu.claims.findings import Finding, supported, unverifiable, wrong
from jiedu.claims.matches import Match, tested
from jiedu.claims.precision import TELLING, Fit
from jiedu.claims.results import Aspect
from jiedu.claims.slots import Slot
from jiedu.claims.timing import Timing, When
from jiedu.facts import Fact, Series
from jiedu.language.periods import Period

_MOST_SEARCHED = 150  # Periods, or rows, in which a misplaced figure is looked for.
_ASPECTS: dict[Fit, Aspect] = {Fit.SIGN: "direction", Fit.POINTS: "unit", Fit.UNIT: "unit"}


def mistake(case: Case, match: Match) -> Finding:
    """What is wrong with a figure, supposing that it is meant to be this row's."""
    aspect = _ASPECTS.get(match.fit)
    is_explained = aspect and (match.digits >= TELLING or not case.timing.is_own)
    other = None if is_explained else _in_other_period(case, match)
    if other and _is_undated(case, match):
        groups = case.statement.groups
        is_ranked = case.statement.extreme and (case.index.is_excerpt or len(match.track.series.periods) > 2)
        is_any_time = is_ranked or len(groups) > 1 or case.timing.when.is_window
        is_open = is_any_time and not any("change" in group.roles for group in groups)
        last = case.timing.when.last if case.is_own else None
        is_later = last and other.period and other.period.end > last.end
        is_latest = _means_latest(case, match.track.series) and not case.index.table.is_estimate(other.period)
        if not is_later and (is_open or not is_latest):
            return supported(other) if is_open else unverifiable("which_period", other, other=other)
    if other and not match.facts and other.period and _may_be_same(other.period, case.timing.when):
        return unverifiable("unclear", other)  # The table does not give its years' real dates.
    is_within = (
        other and other.period and any(each.contains(other.period) for each in case.timing.when.periods)
    )
    base = match.slot.base
    is_itself = base and other and other.period and other.period.end == base.end and match.role == "change"
    if other and not (match.facts or is_itself) and (is_within or other.period in match.slot.periods):
        return unverifiable("no_period", other)
    is_comparable = match.fit > Fit.APART
    if other and (match.facts or match.digits >= TELLING or (case.is_own and match.role == "base")):
        aspect = "period"
    elif (
        not aspect
        and (is_comparable or match.digits >= TELLING + case.index.is_excerpt)
        and (other := _in_other_row(case, match))
    ):
        aspect = "indicator" if other.entity == match.track.series.entity else "entity"
    elif not is_comparable:
        return unverifiable("no_figure" if match.facts else "no_period", other=match.token.text)

    right = other if other and not is_comparable else match.facts[0]
    finding = wrong(aspect or "figure", match.track if is_comparable else tracks.level(right.series), right)
    number = match.token.value
    is_percent = number.unit.name in ("%", "points")
    finding.exact = number.decimals > 1 if is_percent else number.unit.scale in (1, right.unit.scale)
    if other:
        finding.other = other
        finding.facts.append(other)
    elif match.fit is Fit.POINTS:
        finding.reason = "points"
    return finding


def _may_be_same(period: Period, when: When) -> bool:
    """A year that is only a label may end in any month, and a month alone may be of any year."""
    is_label = any(not each.months and each.end.year == period.end.year for each in when.periods)
    return period.calendar in ("season", "fiscal") or (is_label and period.end.month == 12)


def misplaced(match: Match, other: Fact) -> Finding:
    """The figure is another row's. The row that is named may have a blank there."""
    aspect: Aspect = "indicator" if other.entity == match.track.series.entity else "entity"
    right = match.track.at(other.period)
    finding = wrong(aspect, match.track, right) if right else wrong(aspect, tracks.level(other.series), other)
    finding.other, finding.exact, finding.facts = other, True, [*filter(None, [right]), other]
    return finding


def _means_latest(case: Case, series: Series) -> bool:
    """ "It fell to 5", with no period in sight and no word that might be one, is said of the latest."""
    is_placed = case.timing.when.is_stated or Cue.THEN in case.statement.marks or case.rival
    is_same = (case.is_carried or case.statement.says("pronoun")) and not case.is_adrift
    is_current = (
        case.timing.is_single or case.timing.is_cumulative or series.periods[-1].calendar == "relative"
    )
    is_present = case.statement.move or case.statement.extreme or is_same or is_current
    return bool(is_present) and is_plainly_said(case) and not is_placed


def _is_undated(case: Case, match: Match) -> bool:
    """Whether the text leaves open which period this figure is for."""
    timing, when = case.timing, case.timing.when
    if (match.role != "level" and timing.bases) or (timing.against and match.role != "change"):
        return False
    if (case.statement.extreme or Cue.THEN in case.statement.marks) and not timing.is_own:
        return True
    is_loose = not match.slot.is_sure or (case.index.is_excerpt and when == When(is_window=True))
    is_one_of_many = (when.is_window or len(when.periods) > 1) and match.role == "level" and is_loose
    return len(match.group.figures) == len(case.parts) == 1 and (not when.is_stated or is_one_of_many)


def _is_traceable(match: Match) -> bool:
    """ "Two thirds" is found somewhere by chance."""
    number = match.token.value
    return match.digits > 1 and number.step <= number.unit.scale


def _in_other_period(case: Case, match: Match) -> Fact | None:
    series = match.track.series
    periods = series.periods[::-1][:_MOST_SEARCHED] if _is_traceable(match) else []
    singles = [series.single(period) for period in periods] if series.facts.basis == "ytd" else []
    slots = [Slot([period]) for period in dict.fromkeys([*periods, *(one.period for one in singles if one)])]
    if match.role == "change" and not case.rival and match.digits >= TELLING:
        slots += [Slot(match.slot.periods, base) for base in periods[:12]]
    if match.role == "base" and not case.rival:
        match = match._replace(role="level")
    undated = replace(case, timing=Timing())
    found = (tested(undated, match._replace(slot=slot)) for slot in slots)
    return next((each.facts[0] for each in found if each.fit is Fit.YES), None)


def _in_other_row(case: Case, match: Match) -> Fact | None:
    series, index = match.track.series, case.index
    own = {series, *index.notes.get(series, ())}
    peers = [facts.get(series.key) for facts in index.subjects[:20] if series.key]
    rows = [*series.facts.series[:_MOST_SEARCHED], *peers] if _is_traceable(match) else []
    levels = [tracks.level(row) for row in rows if row and row not in own]
    measure = "level" if match.track.kind == "multiple" else match.track.kind
    others = (track for level in levels for track in case.measured([level], measure)[:3])
    found = (tested(case, match._replace(track=track)) for track in others)
    return next(
        (each.facts[0] for each in found if each.fit is Fit.YES and each.facts[0].series not in own), None
    )
