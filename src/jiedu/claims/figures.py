"""Stage 6: the verdict on each figure. A mismatch is traced to its kind, and is wrong only if certain."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from jiedu.claims import tracks
from jiedu.claims.cases import Case
from jiedu.claims.cues import Cue
from jiedu.claims.findings import Finding, supported, unverifiable, wrong
from jiedu.claims.index import note_kind
from jiedu.claims.matches import Match, Stated, best_reading, tested
from jiedu.claims.precision import TELLING, Fit
from jiedu.claims.results import Aspect
from jiedu.claims.slots import Slot
from jiedu.claims.subjects import Grade
from jiedu.claims.timing import Timing, When
from jiedu.facts import Fact

_MOST_SEARCHED = 150  # Periods, or rows, in which a misplaced figure is looked for.
_SLIP = 2.5  # A figure further out than this many times is likelier to be about something else.
_ALL_BUT = (0.8, 1.3)  # Times the row. A smaller figure may be a part of it.
_ASPECTS: dict[Fit, Aspect] = {Fit.SIGN: "direction", Fit.POINTS: "unit", Fit.UNIT: "unit"}


@dataclass
class Figures:
    findings: list[Finding] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    stated: Stated = field(default_factory=dict)


def judge(case: Case) -> Figures:
    result = Figures()
    # A level says best which row is meant. Where only the period is open, a change that fits says that.
    is_open = case.subject.grade is Grade.EXACT and not case.timing.when.is_stated
    for group in sorted(case.statement.groups, key=lambda group: "change" in group.roles and not is_open):
        attempt = best_reading(case, group, result.stated)
        if not attempt:
            is_held = any(part.tracks and part.subject.grade for part in case.parts)
            result.findings.append(unverifiable("no_period" if is_held else "no_subject"))
        for match, finding in [(match, _finding(case, match, attempt)) for match in attempt]:
            if finding.verdict == "supported":
                match = match._replace(fit=Fit.YES, facts=tuple(finding.facts))
                result.stated.setdefault(match.token, list(finding.facts))
                _learn(case, match, len(attempt))
            elif finding.verdict == "wrong" and not finding.unless:
                result.stated.pop(match.token, None)
            result.matches.append(match)
            result.findings.append(finding)
    for match in result.matches if case.move else ():  # The verb speaks of what the figures do.
        if (
            match.fit is Fit.YES
            and match.role != "change"
            and match.track.series in match.part.subject.confirmed
        ):
            match.part.tracks = [replace(match.track, is_sure=True)]
    return result


def _learn(case: Case, match: Match, count: int) -> None:
    """A figure that is found says which row, measure and period the rest of the sentence is about."""
    part, track, timing, period = match.part, match.track, case.timing, match.facts[0].period
    if match.digits >= TELLING or count > 1 or part.subject.grade >= Grade.LIKELY:
        part.subject.confirmed.add(track.series)
    if match.role == "level" and track.kind in ("level", "share"):
        case.measure = "share" if track.kind == "share" else "level"
    if count > 1 or period is None:
        return
    if match.role == "base" and not (
        timing.bases or timing.against or case.rival or case.statement.has(Cue.BUDGET)
    ):
        case.timing = replace(timing, bases=(period,))
    elif match.role != "base" and not (timing.is_own or timing.when.is_window):
        case.timing = replace(timing, when=replace(timing.when, periods=(period,)), others=[])


def _finding(case: Case, match: Match, attempt: list[Match]) -> Finding:
    subject, series = match.part.subject, match.track.series
    grade = Grade.EXACT if series in subject.confirmed else subject.grade
    if grade is Grade.OTHER:
        return unverifiable("no_subject")
    if not subject.is_sliced and case.index.only_row_in(match.token.value.unit.name) is series:
        grade = max(grade, Grade.LIKELY)
    hits = [other for other in attempt if other.fit is Fit.YES and other.track.series is series]
    is_anchored = sum(hit.digits for hit in hits) >= TELLING
    if match.fit is Fit.YES:
        return _agreement(case, match, grade, is_anchored)
    if match.fit is Fit.CLOSE:
        return unverifiable("close", match.facts[0])

    finding = _mistake(case, match)
    is_odd_one_out = is_anchored and 2 * len(hits) >= len(attempt) - 1 and bool(match.facts)
    if finding.verdict != "wrong" or is_odd_one_out or _is_firm(case, match, grade, attempt):
        return finding
    if _is_traced(case, match, finding, grade, len(attempt)):
        return finding
    if len(attempt) == 1 and _is_near(match) and not _is_effect(case, match):
        if _is_all_but(case, match, grade):
            subject.confirmed.add(series)
            return finding
        if match.is_sure:
            return replace(finding, unless=(subject, series))
    return unverifiable("no_figure", other=match.token.text)


def _agreement(case: Case, match: Match, grade: Grade, is_anchored: bool) -> Finding:
    """A figure that fits is support only if the fit is not likely to be chance."""
    is_named = grade >= Grade.LIKELY and not match.group.stray and (match.track.is_sure or match.digits > 1)
    is_own = match.facts[0].cell is not None or not case.index.table.is_pair
    is_cell = is_own and match.digits > 1 and not match.part.subject.is_sliced
    is_either_way = (
        match.track.sign < 0 and not match.track.is_sure
    )  # A net figure's fall is its size's rise.
    is_undirected = match.role == "change" and (case.sign(match.track) is None or is_either_way)
    if is_undirected or not (is_named or is_anchored or is_cell):
        return unverifiable("unclear", match.facts[0])
    if _is_other_year(case, match):
        return unverifiable("no_period", match.facts[0])
    return supported(*(match.facts if match.slot.span else match.facts[:1]))


def _is_firm(case: Case, match: Match, grade: Grade, attempt: list[Match]) -> bool:
    """Whether the words leave no doubt which figure is meant."""
    if not match.is_sure or match.fit is Fit.APART or _is_other_year(case, match) or _is_effect(case, match):
        return False
    if len(attempt) > 1 and all(m.fit is Fit.NO and m.track.series is match.track.series for m in attempt):
        return (
            grade is Grade.EXACT and not case.is_carried and match.track.kind == "level" and _is_near(match)
        )
    if match.fit > Fit.NO or _is_near(match):
        return grade >= Grade.LIKELY
    unit, statement = match.token.value.unit.name, case.statement
    is_plain = not statement.clause.cause and (unit == match.facts[0].unit.name or not statement.tail)
    return grade is Grade.EXACT and is_plain and (bool(unit) or not case.index.table.is_pair)


def _is_traced(case: Case, match: Match, finding: Finding, grade: Grade, count: int) -> bool:
    """Whether the digits themselves leave no doubt: they are in the table, but in another place."""
    subject, other, series = match.part.subject, finding.other, match.track.series
    if finding.aspect in ("direction", "unit") and not match.track.is_sure and match.track.kind == "share":
        return False
    if finding.aspect in ("direction", "unit", "period"):
        is_vague = grade is Grade.LOOSE and not subject.names and len(case.index.main_rows) > 1
        is_plain = finding.aspect == "direction" and not (case.index.table.is_pair or subject.is_sliced)
        return match.digits >= TELLING + is_vague - is_plain and not match.group.stray
    if (
        not isinstance(other, Fact)
        or not (subject.names or subject.entity)
        or (case.is_carried and grade is Grade.LOOSE)
    ):
        return False
    # A total, or a row of shares, goes by many names, so the text may mean it after all.
    is_total = other.series.role == "total" or (note_kind(other.series) and not other.series.measure)
    is_same_line = (other.entity, other.series.meaning.stem) == (series.entity, series.meaning.stem)
    is_telling = match.digits >= TELLING + (grade is Grade.LOOSE) - (count > 1)
    return is_telling and all(name.is_exact for name in subject.names) and not (is_total or is_same_line)


def _is_effect(case: Case, match: Match) -> bool:
    """In "which raised profit by 20", the amount is one cause's part of the change."""
    is_consequence = case.statement.clause.cause or case.statement.has(Cue.RESULT)
    return is_consequence and match.fit is Fit.NO and match.facts[0].kind in ("amount", "points")


def _is_near(match: Match) -> bool:
    """Of the size that a slip would be. A percentage may be of any size."""
    if not match.facts or match.fit is Fit.APART:
        return False
    number, fact = match.token.value, match.facts[0]
    sizes = (abs(fact.value) * factor for factor in (1, 1 / fact.unit.scale, number.unit.scale))
    return fact.unit.name in ("%", "points") or any(
        s / _SLIP <= abs(number.value) <= s * _SLIP for s in sizes
    )


def _is_all_but(case: Case, match: Match, grade: Grade) -> bool:
    """A figure so close to the table's is that one, misquoted, though the words leave some doubt."""
    number, fact, subject = match.token.value, match.facts[0], match.part.subject
    if match.digits < 2 or not fact.value or match.group.stray or case.statement.clause.cause:
        return False
    is_excerpt = case.index.table.is_pair  # Its text speaks of much that the table lacks.
    is_amount = fact.unit.name not in ("%", "points")
    if not match.is_sure:  # The whole of a share, or the first year of a run, is a guess.
        is_placed = (match.slot.is_sure or match.slot.base) and (case.whole or not case.whole_words)
        is_meant = bool(is_placed) and grade >= Grade.LIKELY and not is_excerpt
    elif is_excerpt:
        is_meant = is_amount and match.digits > TELLING + 1 and case.timing.is_own
    else:
        is_meant = not subject.is_sliced or (is_amount and bool(subject.names or subject.entity))
    is_close = _ALL_BUT[0] <= abs(number.value / fact.value) <= _ALL_BUT[1]
    return is_meant and is_close and not _is_other_year(case, match)


def _is_other_year(case: Case, match: Match) -> bool:
    """A table without periods is for the year in its title."""
    anchor = case.timing.when.anchor
    if match.track.series.periods or not (anchor and case.timing.is_own):
        return False
    return anchor.calendar in ("calendar", "fiscal") and not case.index.may_be_of(anchor.end.year)


def _mistake(case: Case, match: Match) -> Finding:
    """What is wrong with a figure, supposing that it is meant to be this row's."""
    aspect = _ASPECTS.get(match.fit)
    is_explained = aspect and (match.digits >= TELLING or not case.timing.is_own)
    other = None if is_explained else _in_other_period(case, match)
    if other and _is_undated(case, match):
        groups = case.statement.groups
        is_any_time = case.statement.extreme or len(groups) > 1 or case.timing.when.is_window
        is_open = is_any_time and not any("change" in group.roles for group in groups)
        return supported(other) if is_open else unverifiable("which_period", other, other=other)
    if other and not match.facts and other.period and other.period.calendar in ("season", "fiscal"):
        return unverifiable("unclear", other)  # The table does not give its years' real dates.
    is_comparable = match.fit > Fit.APART
    if other and (match.facts or match.digits >= TELLING):
        aspect = "period"
    elif not aspect and (is_comparable or match.digits > TELLING) and (other := _in_other_row(case, match)):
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


def _is_undated(case: Case, match: Match) -> bool:
    """Whether the text leaves open which period this figure is for."""
    timing, when = case.timing, case.timing.when
    if (match.role == "base" and timing.bases) or (timing.against and match.role != "change"):
        return False
    if case.statement.extreme and not timing.is_own:
        return True
    is_loose = not match.slot.is_sure or (case.index.table.is_pair and when == When(is_window=True))
    is_one_of_many = (when.is_window or len(when.periods) > 1) and match.role == "level" and is_loose
    return len(match.group.figures) == len(case.parts) == 1 and (not when.is_stated or is_one_of_many)


def _in_other_period(case: Case, match: Match) -> Fact | None:
    series = match.track.series
    periods = series.periods[::-1][:_MOST_SEARCHED] if match.digits > 1 else []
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
    rows = [*series.facts.series[:_MOST_SEARCHED], *peers] if match.digits > 1 else []
    levels = [tracks.level(row) for row in rows if row and row not in own]
    measure = "level" if match.track.kind == "multiple" else match.track.kind
    others = (track for level in levels for track in case.measured([level], measure)[:3])
    found = (tested(case, match._replace(track=track)) for track in others)
    return next(
        (each.facts[0] for each in found if each.fit is Fit.YES and each.facts[0].series not in own), None
    )
