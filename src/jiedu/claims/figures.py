"""Stage 5: each figure is held against the table, and a mismatch is traced to its kind."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from jiedu.claims import tracks
from jiedu.claims.cases import Case, Part
from jiedu.claims.cues import Cue
from jiedu.claims.findings import Finding, supported, unverifiable, wrong
from jiedu.claims.precision import Fit, digits, fit
from jiedu.claims.results import Aspect
from jiedu.claims.slots import Reading, Slot, layouts, readings
from jiedu.claims.statements import Group, Role
from jiedu.claims.subjects import Grade
from jiedu.claims.timing import Timing
from jiedu.claims.tokens import Token
from jiedu.claims.tracks import Track
from jiedu.facts import Fact

_TELLING = 3  # Significant digits. A match of fewer may be chance.
_MOST_SEARCHED = 150  # Periods, or rows, in which a misplaced figure is looked for.
_ASPECTS: dict[Fit, Aspect] = {Fit.SIGN: "direction", Fit.POINTS: "unit", Fit.UNIT: "unit"}


class Match(NamedTuple):
    """One figure, held against one place in the table."""

    token: Token
    part: Part
    track: Track
    role: Role
    slot: Slot
    fit: Fit
    facts: list[Fact]  # Those that fit this well. Empty if the table has nothing there.

    @property
    def digits(self) -> int:
        return digits(self.token.value)


@dataclass
class Figures:
    findings: list[Finding]
    matches: list[Match]
    stated: dict[Token, list[Fact]]  # Every fact that each figure may state.


def judge(case: Case) -> Figures:
    result = Figures([], [], {})
    groups = sorted(case.statement.groups, key=lambda group: "change" in group.roles)
    for group in groups:
        best = _best(case, group, result.stated)
        if not best:
            reason = "no_period" if any(part.tracks and part.subject.grade for part in case.parts) else "no_subject"
            result.findings.append(unverifiable(reason))
            continue
        findings = [_finding(case, group, match, best) for match in best]
        for match, finding in zip(best, findings, strict=True):
            if finding.verdict == "supported":
                match = match._replace(fit=Fit.YES, facts=finding.facts)
                result.stated.setdefault(match.token, list(finding.facts))
                case = _narrowed(case, match, len(best))
            elif finding.verdict == "wrong" and not finding.unless:
                result.stated.pop(match.token, None)
            result.matches.append(match)
        result.findings += findings
    return result


def _narrowed(case: Case, match: Match, count: int) -> Case:
    """A figure that is found says which row, and which period, the rest of the statement is about."""
    if match.digits >= _TELLING or count > 1 or match.part.subject.grade >= Grade.LIKELY:
        match.part.subject.confirmed.add(match.track.series)
        if match.track.kind != match.part.tracks[0].kind and case.move and match.role != "change":
            match.part.tracks = [replace(match.track, is_sure=True)]
    timing, period = case.timing, match.facts[0].period
    if count == 1 and period and match.role == "base" and not (timing.bases or timing.against or case.rival):
        case.timing = replace(timing, bases=(period,)) if not case.statement.has(Cue.BUDGET) else timing
    elif count == 1 and period and match.role == "level" and not timing.is_own and not timing.when.is_window:
        case.timing = replace(timing, when=replace(timing.when, periods=(period,)), others=[])
    return case


def _best(case: Case, group: Group, stated: dict[Token, list[Fact]]) -> list[Match]:
    best: list[Match] = []
    for attempt in _attempts(case, group):
        if _score(attempt) > _score(best):
            best = attempt
        if all(match.fit is Fit.YES for match in attempt):
            for match in attempt:
                if match.part.subject.grade or (match.digits >= _TELLING and not match.part.subject.is_sliced):
                    facts = stated.setdefault(match.token, [])
                    facts += [fact for fact in match.facts if fact not in facts]
    return best


def _score(attempt: list[Match]) -> tuple[int, ...]:
    """Of equals, the first stays. A near miss counts only if it is unlikely to be chance."""
    return (
        sum(match.fit is Fit.YES for match in attempt),
        sum(match.fit for match in attempt if Fit.NO < match.fit < Fit.YES and (match.digits > 1 or match.track.is_sure)),
        sum(match.fit > Fit.APART for match in attempt),
        sum(match.slot.is_sure and match.track.is_sure and bool(match.facts) for match in attempt),
        sum(bool(match.facts) for match in attempt),
        bool(attempt),
    )


def _attempts(case: Case, group: Group) -> Iterator[list[Match]]:
    figures = group.figures
    for role in dict.fromkeys(group.roles or ("level", "change")):
        if len(case.parts) == len(figures) > 1:
            each = (_attempts_of(case, group, part, role, [figure]) for part, figure in zip(case.parts, figures, strict=True))
            found = [match for attempts in each for match in max(attempts, key=_score, default=[])]
            if len(found) == len(figures):
                yield found
            continue
        for part in case.parts:
            for attempt in _attempts_of(case, group, part, role, figures):
                is_shared = len(case.parts) > 1  # The figure may be any one's, or their sum.
                yield [m._replace(track=replace(m.track, is_sure=False)) for m in attempt] if is_shared else attempt


def _attempts_of(case: Case, group: Group, part: Part, role: Role, figures: list[Token]) -> Iterator[list[Match]]:
    for track in _tracks(case, part, role, figures[0].value.unit.name):
        for slots in layouts(case, track, role, len(figures)):
            yield [_match(case, group, part, track, role, slot, f) for slot, f in zip(slots, figures, strict=True)]


def _tracks(case: Case, part: Part, role: Role, unit: str) -> list[Track]:
    """A percentage or a multiple that is said of an amount is its share, its growth, or its ratio to another."""
    amounts = [t for t in part.tracks if t.kind == "level" and t.series.unit.name not in ("%", "times")]
    if case.measure != "level":
        amounts = case.tracks_of(part.subject, "level")
        if unit == "times" and case.whole:
            return [found for track in amounts for found in tracks.multiples(track, case.whole)]
        is_percent = unit in ("%", "points")
        return [*part.tracks, *(replace(t, is_sure=False) for t in amounts if not is_percent or not t.series.unit.name)]
    if unit == "points" or (unit == "%" and role != "change"):
        guesses = [*case.measured(amounts, "share"), *(case.measured(amounts, "growth") if role == "base" or case.move else ())]
        return [*part.tracks, *(replace(track, is_sure=False) for track in guesses)]
    return part.tracks


def _match(case: Case, group: Group, part: Part, track: Track, role: Role, slot: Slot, token: Token) -> Match:
    number = token.value
    is_each = number.bound in ("over", "under") or case.statement.has(Cue.ALL)
    if role == "level" and len(slot.span) > 1 and is_each and not case.statement.has(Cue.AVERAGE, Cue.CUMULATIVE):
        each = [_match(case, group, part, track, role, Slot([period]), token) for period in slot.span]
        worst = min(each, key=lambda match: match.fit if match.facts else Fit.YES)
        is_sure = case.statement.has(Cue.ALL) and len(slot.span) == len(each)
        facts = [fact for match in each for fact in match.facts] if worst.fit is Fit.YES else worst.facts
        return worst._replace(slot=worst.slot._replace(is_sure=is_sure), facts=facts)
    found: list[Reading] = readings(case, track, role, slot, number.unit.name)
    fits = [fit(number, fact, sign, case.index.scales, group.counts) for fact, sign in found]
    best = max(fits, default=Fit.APART)
    facts = [reading.fact for reading, each in zip(found, fits, strict=True) if each is best]
    if best is Fit.NO:  # A change in a percentage is best put in points.
        facts.sort(key=lambda fact: fact.kind != "points")
    return Match(token, part, track, role, slot, best, facts)


def _finding(case: Case, group: Group, match: Match, attempt: list[Match]) -> Finding:
    subject = match.part.subject
    grade = Grade.EXACT if match.track.series in subject.confirmed else subject.grade
    if grade is Grade.OTHER:
        return unverifiable("no_subject")
    hits = [other for other in attempt if other.fit is Fit.YES and other.track.series is match.track.series]
    is_anchored = sum(hit.digits for hit in hits) >= _TELLING
    is_sure = match.track.is_sure and match.slot.is_sure and not group.stray
    if match.fit is Fit.YES:
        is_cell = match.facts[0].cell is not None and not subject.is_sliced and match.token.value.bound != "over"
        is_named = grade >= Grade.LIKELY and not group.stray and (match.track.is_sure or match.digits > 1)
        if not (is_named or is_anchored or (is_cell and match.digits > 1)):
            return unverifiable("unclear", *match.facts)
        if match.role == "change" and case.sign(match.track) is None and not (case.move and case.sign(match.track) == 0):
            return unverifiable("unclear", *match.facts[:1])  # The size is right, but its verb is unknown.
        if _is_other_year(case, match):
            return unverifiable("no_period", *match.facts)
        return supported(*match.facts[:1] if not match.slot.span else match.facts)
    if match.fit is Fit.CLOSE:
        return unverifiable("close", *match.facts[:1])

    is_anchored = is_anchored and 2 * len(hits) >= len(attempt) - 1 and bool(match.facts)
    is_firm = is_anchored or (is_sure and _is_firm(case, match, grade, attempt))
    finding = _mistake(case, group, match)
    if finding.verdict != "wrong" or is_firm:
        return finding
    is_telling = match.digits >= _TELLING + (grade is Grade.LOOSE and not subject.names) and not group.stray
    if is_telling and finding.aspect in ("direction", "unit", "period"):
        return finding
    if isinstance(finding.other, Fact) and _is_another_rows(match, finding.other, grade, len(attempt)):
        return finding
    if is_sure and len(attempt) == 1 and _is_near(match) and not _is_effect(case, match):
        return replace(finding, unless=(subject, match.track))
    return unverifiable("no_figure", other=match.token.text)


def _is_another_rows(match: Match, other: Fact, grade: Grade, count: int) -> bool:
    """The text names one row and gives another's figure. A total is no such sign: it goes by many names."""
    subject = match.part.subject
    is_named = subject.names or subject.entity
    needed = _TELLING + (grade is Grade.LOOSE) - (count > 1)
    is_total = other.series.role == "total" or other.series.meaning.stem == match.track.series.meaning.stem and other.entity == match.track.series.entity
    return bool(is_named) and all(name.is_exact for name in subject.names) and match.digits >= needed and not is_total


def _is_firm(case: Case, match: Match, grade: Grade, attempt: list[Match]) -> bool:
    """Whether a figure that differs is a mistake, rather than a figure of something else."""
    if match.fit is Fit.APART or _is_other_year(case, match) or _is_effect(case, match):
        return False
    is_one_row = all(other.track.series is match.track.series for other in attempt)
    if len(attempt) > 1 and is_one_row and all(other.fit is Fit.NO for other in attempt):
        return grade is Grade.EXACT and not case.is_carried and match.track.kind == "level" and _is_near(match)
    if match.fit > Fit.NO or _is_near(match):
        return grade >= Grade.LIKELY
    unit = match.token.value.unit
    is_plain = not case.statement.clause.cause and (unit.name == match.facts[0].unit.name or not case.statement.tail)
    return grade is Grade.EXACT and is_plain and (bool(unit.name) or not case.index.table.is_pair)


def _is_effect(case: Case, match: Match) -> bool:
    """In "which raised profit by 20", the amount is one cause's part of the change."""
    is_consequence = case.statement.clause.cause or case.statement.has(Cue.RESULT)
    return is_consequence and match.fit is Fit.NO and match.facts[0].kind == "amount"


def _is_near(match: Match) -> bool:
    """Of the size that a slip would be. A change may be of any size."""
    if not match.facts:
        return False
    said, fact = abs(match.token.value.value), match.facts[0]
    sizes = (abs(fact.value), abs(fact.value) / fact.unit.scale, abs(fact.value) * match.token.value.unit.scale)
    return fact.kind in ("rate", "points") or fact.unit.name == "%" or any(size / 2.5 <= said <= size * 2.5 for size in sizes)


def _is_other_year(case: Case, match: Match) -> bool:
    """A table without periods is for the year in its title."""
    anchor, years = case.timing.when.anchor, case.index.years
    if match.track.series.periods or not (anchor and years and case.timing.is_own):
        return False
    return anchor.calendar in ("calendar", "fiscal") and not min(years) <= anchor.end.year <= max(years)


def _mistake(case: Case, group: Group, match: Match) -> Finding:
    """What is wrong with a figure, supposing that it is meant to be this row's."""
    other = None
    aspect = _ASPECTS.get(match.fit)
    if aspect is None or (match.digits < _TELLING and case.timing.is_own):
        other = _in_other_period(case, group, match)
    if other and _is_undated(case, match):
        is_dated_by_others = case.statement.extreme or len(case.statement.groups) > 1 or case.timing.when.is_window
        is_open = is_dated_by_others and match.digits > 1 and not any("change" in g.roles for g in case.statement.groups)
        return supported(other) if is_open else unverifiable("which_period", other, other=other)
    if other and (match.facts or match.digits >= _TELLING):
        aspect = "period"
    elif aspect is None and (match.fit > Fit.APART or match.digits > _TELLING) and (other := _in_other_row(case, group, match)):
        aspect = "indicator" if other.entity == match.track.series.entity else "entity"
    elif not match.facts or match.fit is Fit.APART:
        return unverifiable("no_figure" if match.facts else "no_period", other=match.token.text)
    right = match.facts[0] if match.facts and match.fit > Fit.APART else other
    finding = wrong(aspect or "figure", match.track, *filter(None, [right]))
    finding.reason = "points" if match.fit is Fit.POINTS and not other else finding.reason
    number = match.token.value
    finding.exact = number.decimals > 1 if number.unit.name in ("%", "points") else bool(
        right and number.unit.scale in (1, right.unit.scale) and abs(number.value) > 0
    )
    if other:
        finding.other = other
        finding.facts.append(other)
    return finding


def _is_undated(case: Case, match: Match) -> bool:
    timing = case.timing
    if match.role == "base" and (timing.bases or timing.against):
        return False
    if case.statement.extreme and not timing.is_own:
        return True
    is_open = timing.when.is_window or len(timing.when.periods) > 1
    is_single = len(case.statement.groups[0].figures) == 1 and len(case.parts) == 1
    return is_single and (not timing.when.is_stated or (is_open and match.role == "level" and not match.slot.is_sure))


def _in_other_period(case: Case, group: Group, match: Match) -> Fact | None:
    if match.digits < 2:
        return None
    series = match.track.series
    free = replace(case, timing=Timing())
    role: Role = "level" if match.role == "base" and not case.rival else match.role
    periods = series.periods[::-1][:_MOST_SEARCHED]
    singles = [single.period for period in periods if series.facts.basis == "ytd" and (single := series.single(period))]
    slots = [Slot([period]) for period in dict.fromkeys([*periods, *singles])]
    if role == "change" and not case.rival:
        slots += [Slot(match.slot.periods, base) for base in periods[:12] if match.digits >= _TELLING]
    for slot in slots:
        found = _match(free, group, match.part, match.track, role, slot, match.token)
        if found.fit is Fit.YES:
            return found.facts[0]
    return None


def _in_other_row(case: Case, group: Group, match: Match) -> Fact | None:
    series = match.track.series
    if match.digits < 2:
        return None
    same_entity = [row for row in series.facts.series if row is not series and row.records]
    peers = [row for facts in case.index.subjects[:20] if series.key and (row := facts.get(series.key))]
    for row in [*same_entity[:_MOST_SEARCHED], *peers]:
        measure = "level" if match.track.kind == "multiple" else match.track.kind
        for track in case.measured([tracks.level(row)], measure)[:3]:
            found = _match(case, group, match.part, track, match.role, match.slot, match.token)
            if found.fit is Fit.YES and row is not series and found.facts[0].series not in case.index.notes.get(series, ()):
                return found.facts[0]
    return None
