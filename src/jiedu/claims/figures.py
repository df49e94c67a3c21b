"""Stage 6: the verdict on each figure. A fit is support unless it may be chance."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from jiedu.claims import lists, tracks
from jiedu.claims.cases import Case
from jiedu.claims.certainty import (
    is_certain,
    is_of_another_figure,
    is_other_year,
    is_plainly_said,
    is_pointed_to,
)
from jiedu.claims.coverage import covers
from jiedu.claims.cues import Cue
from jiedu.claims.findings import Finding, supported, unverifiable, wrong
from jiedu.claims.index import Grade
from jiedu.claims.matches import Match, Stated, best_reading, tested
from jiedu.claims.mistakes import misplaced, mistake
from jiedu.claims.precision import NEAR, TELLING, Fit, distance, fit
from jiedu.claims.searching import LIKELY, SURE, Judged, adopt, search, slip
from jiedu.claims.slots import Slot
from jiedu.claims.statements import Group
from jiedu.claims.subjects import Subject
from jiedu.claims.vocabulary import expression, listed
from jiedu.facts import Fact
from jiedu.language.units import CURRENCIES

_SPANS = ("an_hour", "a_day", "a_week", "a_month", "a_year")
_JUST_OVER = 1.25  # Times.
_LOOSEST = 5  # Times. Nobody says "more than 900" of four million.


@dataclass
class Figures:
    findings: list[Finding] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    stated: Stated = field(default_factory=dict)


def judge(case: Case) -> Figures:
    result = Figures()
    # A level says best which row is meant. Where only the period is open, a change that fits says that.
    is_open = case.subject.grade >= Grade.LIKELY and not case.timing.when.is_stated
    for group in sorted(case.statement.groups, key=lambda group: "change" in group.roles and not is_open):
        attempt = best_reading(case, group, result.stated)
        judged = [(match, _finding(case, match, attempt)) for match in attempt]
        if len(group.figures) == len(case.parts) == 1 and not (case.index.is_excerpt or case.is_counted):
            judged = _second_reading(case, group, judged)
        elif any(finding.verdict == "unverifiable" for _, finding in judged):
            judged = _by_list(case, group, judged)
        if not judged:
            is_held = any(part.tracks and part.subject.grade for part in case.parts)
            result.findings.append(unverifiable("no_period" if is_held else "no_subject"))
        for match, finding in judged:
            if finding.verdict == "supported":
                match = match._replace(fit=Fit.YES, facts=tuple(finding.facts))
                result.stated.setdefault(match.token, list(finding.facts))
                _learn(case, match, len(attempt))
            elif finding.verdict == "wrong":
                result.stated.pop(match.token, None)
            result.matches.append(match)
            result.findings.append(finding)
    _find_whole(case, result)
    for match in result.matches if case.move else ():  # The verb speaks of what the figures do.
        if (
            match.fit is Fit.YES
            and match.role != "change"
            and match.track.series in match.part.subject.confirmed
        ):
            match.part.tracks = [replace(match.track, is_sure=True)]
    return result


def _find_whole(case: Case, result: Figures) -> None:
    """In "30% of the 1,040 rooms" the second figure is what the first was divided by."""
    if not (len(result.matches) == len(result.findings) == 2 and is_of_another_figure(case)):
        return
    first, second = sorted(result.matches, key=lambda match: match.token.start)
    wholes = _divisors(case, first.facts[0]) if first.facts and second.fit is not Fit.YES else []
    whole = min(wholes, key=lambda fact: distance(second.token.value, fact), default=None)
    if whole is None:
        return
    at = result.matches.index(second)
    nearness = fit(second.token.value, whole, 1, case.index.scales)
    if nearness is Fit.YES:
        result.findings[at], result.stated[second.token] = supported(whole), [whole]
        if first.fit is Fit.NO and case.subject.grade >= Grade.LIKELY:
            result.findings[1 - at] = wrong("figure", first.track, first.facts[0])
    elif first.fit is Fit.YES and (
        nearness is Fit.UNIT or (nearness is Fit.NO and distance(second.token.value, whole) < NEAR)
    ):
        result.findings[at] = wrong(
            "unit" if nearness is Fit.UNIT else "figure", tracks.level(whole.series), whole
        )


def _divisors(case: Case, part: Fact) -> list[Fact]:
    """What a share was divided by, the total that a figure is in or, in a survey, how many were asked."""
    row, poll = part.series, case.index.poll
    if part.kind == "share":
        return [part.operands[1]]
    wholes = (
        [poll.samples.get(row.label)] if poll else [b.total for b in row.facts.breakdowns if row in b.parts]
    )
    return [fact for whole in wholes if whole and (fact := whole.value(part.period))]


def _second_reading(case: Case, group: Group, first: Judged) -> Judged:
    """What a search from the figure finds, where that is surer than what the words gave."""
    verdict = first[0][1].verdict if first else "unverifiable"
    tries = [] if verdict == "supported" else search(case, group)
    if fits := [each for each in tries if each.match.fit is Fit.YES]:
        reading, match, chance = fits[0]
        if chance > (SURE if verdict == "wrong" else LIKELY):
            is_named = case.subject.grade >= Grade.LIKELY and not (case.whole and case.subject.is_line_open)
            is_firm = verdict == "wrong" and is_named and is_plainly_said(case)
            return first if is_firm else [(match, unverifiable("unclear", match.facts[0]))]
        finding = _agreement(reading.case, match, Grade.LIKELY, True)
        if finding.verdict == "supported":
            adopt(case, reading)
        return [(match, finding)]
    if verdict == "wrong" or any(finding.reason in ("close", "which_period") for _, finding in first):
        return first
    return slip(tries) or first


def _by_list(case: Case, group: Group, first: Judged) -> Judged:
    """A list that the words left open is its row's if they allow that, and wrong if they name another."""
    row = lists.row_of(case, group)
    if row is None:
        return first
    if lists.may_mean(case, row):
        read = lists.read_as(case, row)
        attempt = best_reading(read, group, {})
        case.parts, case.measure = read.parts, read.measure
        return [(match, _finding(case, match, attempt)) for match in attempt]
    if lists.names_another(case, row):
        cells = ((match, lists.cell_of(case, row, match.token.value)) for match, _ in first)
        return [
            (match, misplaced(match, cell)) for match, cell in cells if cell and match.fit < Fit.CLOSE
        ] or first
    return first


def _learn(case: Case, match: Match, count: int) -> None:
    """A figure that is found says which row, measure and period the rest of the sentence is about."""
    part, track, timing, period = match.part, match.track, case.timing, match.facts[0].period
    if match.digits >= TELLING or count > 1 or part.subject.grade >= Grade.LIKELY or case.is_own:
        part.subject.confirmed.add(track.series)
    if match.role == "level" and track.kind in ("level", "share"):
        case.measure = "share" if track.kind == "share" else "level"
    owner_of = case.index.owner_of
    whole = track.whole if case.is_own and (match.role, track.kind) == ("level", "share") else None
    if whole and not case.whole and owner_of(whole) == owner_of(track.series) != "":  # A rate of two columns.
        case.whole, part.tracks = Subject([whole], Grade.EXACT), [replace(track, is_sure=True)]
    elif whole and case.whole and whole in case.whole.rows:
        case.whole = replace(case.whole, rows=[whole])
    if count > 1 or period is None:
        return
    if match.role == "base" and not (
        timing.bases or timing.against or case.rival or Cue.BUDGET in case.statement.marks
    ):
        case.timing = replace(timing, bases=(period,))
    elif match.role != "base" and (timing.others or not timing.is_own) and not timing.when.is_window:
        is_run = case.is_own and any(each != period and each.contains(period) for each in timing.when.periods)
        others = [timing.when] * is_run  # "Up 5 from January to June, to 9"
        case.timing = replace(timing, when=replace(timing.when, periods=(period,)), others=others)


def _finding(case: Case, match: Match, attempt: list[Match]) -> Finding:
    subject, series = match.part.subject, match.track.series
    grade = Grade.EXACT if series in subject.confirmed else subject.grade
    if grade is Grade.OTHER:
        return unverifiable("no_subject")
    if not subject.is_sliced and case.index.counted_in(match.token.value.unit.name) == [series]:
        grade = max(grade, Grade.LIKELY)
    hits = [other for other in attempt if other.fit is Fit.YES and other.track.series is series]
    is_anchored = sum(hit.digits for hit in hits) >= TELLING
    if match.fit is Fit.YES:
        return _agreement(case, match, grade, is_anchored)
    if match.fit is Fit.CLOSE:
        return unverifiable("close", match.facts[0])
    if case.is_counted and match.facts and match.fit > Fit.APART:
        return wrong("figure", match.track, match.facts[0])

    finding = mistake(case, match)
    if finding.verdict != "wrong" or is_certain(case, match, finding, grade, attempt):
        return finding
    return unverifiable("no_figure", other=match.token.text)


def _agreement(case: Case, match: Match, grade: Grade, is_anchored: bool) -> Finding:
    """A figure that fits is support only if the fit is not likely to be chance."""
    statement, subject = case.statement, match.part.subject
    is_named = grade >= Grade.LIKELY and not match.group.stray and (match.track.is_sure or match.digits > 1)
    is_own = match.facts[0].cell is not None or case.is_own
    is_cell = (
        is_own
        and match.digits > 1
        and not (subject.is_sliced or (match.is_guess and match.track.series not in case.wider))
    )
    is_cell = is_cell or (match.digits > 1 and is_pointed_to(case, match))
    # A net figure's fall is its size's rise.
    is_either_way = match.track.sign < 0 and not match.track.is_sure
    is_signless = statement.has(Cue.GAP, Cue.GROWTH, Cue.CONTRIBUTION) or match.token.text[0] == "-"
    has_no_sign = case.sign(match.track) is None and not (is_signless and not case.move)
    is_undirected = match.role == "change" and (has_no_sign or is_either_way)
    if is_undirected or _is_part_for_whole(case, match) or not (is_named or is_anchored or is_cell):
        return unverifiable("unclear", match.facts[0])
    if is_other_year(case, match):
        return unverifiable("no_period", match.facts[0])
    if earlier := _earlier_too(case, match):
        return wrong("period", match.track, earlier, other=earlier)
    if _is_for_other_span(case, match):
        return wrong("unit", match.track, match.facts[0])
    number = match.token.value
    is_floor = (
        number.bound == "over"
        and number.unit.name not in ("%", "times")
        and case.is_own
        and not case.is_counted
    )
    is_floor = is_floor and number.unit.name in ("", match.facts[0].unit.name)
    if number.unit.name == "times" and statement.says("and_a_bit") and _is_past_next(match):
        return wrong("figure", match.track, match.facts[0])
    if is_floor and statement.says("just_over") and distance(number, match.facts[0]) > _JUST_OVER:
        return wrong("figure", match.track, match.facts[0])
    if is_floor and distance(number, match.facts[0]) > _LOOSEST:
        return unverifiable("word", match.facts[0], other=match.token.text)
    return supported(*(match.facts if match.slot.span else match.facts[:1]))


def _is_past_next(match: Match) -> bool:
    """两倍多 is less than three times."""
    fact = match.facts[0]
    return abs(fact.value) / (100 if fact.unit.name == "%" else 1) >= match.token.value.value + 1


def _is_part_for_whole(case: Case, match: Match) -> bool:
    """However many digits agree, the total's are no proof of 海外收入."""
    row, index = match.track.series, case.index
    parts = (
        token for token in case.statement.head if token.cue is Cue.SLICE and token.text in listed("markets")
    )
    return row in index.totals and not case.is_carried and not all(covers(index, part, row) for part in parts)


def _is_for_other_span(case: Case, match: Match) -> bool:
    """A monthly fee is not "$42 a year"."""
    series, number = match.track.series, match.token.value
    if not case.is_own or number.unit.name not in CURRENCIES or len(case.statement.groups) > 2:
        return False
    header = case.index.header_of(series)
    held = {name for name in _SPANS if expression(name).search(header)}
    said = {name for name in _SPANS if held and case.statement.says(name)}
    return bool(said) and said.isdisjoint(held) and not case.statement.base


def _earlier_too(case: Case, match: Match) -> Fact | None:
    """A figure past the mark before the one said to be the first, or just before one that crossed it."""
    statement, period = case.statement, match.facts[0].period
    if not match.token.value.is_bound or not period or statement.since:
        return None
    periods = [each for each in match.track.series.periods if each < period and each.months == period.months]
    if Cue.FIRST not in statement.marks:
        is_dated = case.is_own and case.timing.is_own and not (case.is_counted or match.slot.span)
        periods = (
            periods[-1:] if is_dated and statement.says("crossing") and not statement.says("again") else []
        )
    found = (tested(case, match._replace(slot=Slot([each]))) for each in periods)
    return next((each.facts[0] for each in found if each.fit is Fit.YES), None)
