"""Stage 6: what is said without a figure: a direction, a comparison or a sign."""

from __future__ import annotations

from collections.abc import Sequence

from jiedu.claims.bases import pairs
from jiedu.claims.cases import Case, Part
from jiedu.claims.changes import is_denied, judge_change
from jiedu.claims.courses import RECENT, end_of_streak, is_over, judge_course, judge_streak
from jiedu.claims.cues import EARLIER, MULTIPLES, PACES, SIGNS, TURNS, Cue
from jiedu.claims.findings import Finding, kindest, supported, unverifiable, wrong
from jiedu.claims.index import Grade
from jiedu.claims.labels import is_change
from jiedu.claims.matches import Match
from jiedu.claims.readings import operands, reported
from jiedu.claims.settling import has_object
from jiedu.claims.slots import Slot
from jiedu.claims.timing import When, spots, window
from jiedu.claims.tokens import has_cue
from jiedu.claims.tracks import Track
from jiedu.claims.vocabulary import step_of
from jiedu.claims.worked import pieces
from jiedu.facts import compare
from jiedu.language.periods import Period


def judge(case: Case, part: Part) -> Finding:
    """Any row or period that the words may mean can support them. They are wrong only if all contradict."""
    subject = part.subject
    grade = Grade.EXACT if subject.confirmed else subject.grade
    found = part.likely
    is_rival_open = case.rival and case.rival.rows and case.rival.grade < Grade.LIKELY
    if grade < Grade.LIKELY or is_rival_open or not found:
        return unverifiable("no_subject")
    if Cue.NOT in case.statement.marks and case.move and not is_denied(case):
        return unverifiable("unclear")  # "It did not keep up with the rise."
    is_dated = case.timing.is_own or case.statement.groups or is_over(case)
    if Cue.THEN in case.statement.marks and not is_dated:
        return unverifiable("unclear")  # "...and later fell"
    if (case.statement.says("ended") and not is_over(case)) or case.statement.says("not_until"):
        return unverifiable("unclear")  # "...ending three years of decline"
    if case.moves(Cue.UP, Cue.DOWN, Cue.FLAT) and case.statement.says("rank_move"):
        return unverifiable("unclear")
    goes_both_ways = {Cue.UP, Cue.DOWN} <= {token.cue for token in case.statement.clause.tokens}
    if goes_both_ways and not (case.statement.groups or case.rival):
        return unverifiable("unclear")  # It is not known which goes with the subject.
    if subject.theme:
        return _theme(case, found)
    lead = found[0].series
    found = [track for track in found if track.series is lead or grade is not Grade.EXACT][:6]
    found = [track for track in found if track.is_sure or track.sign < 0 or track.kind != "share"] or found
    is_up_to_now = Cue.STREAK in case.statement.marks and not case.timing.is_own  # 2022年见顶，已连续两年下降
    readings = [*case.timing.readings, *[When()] * is_up_to_now]
    findings = [_judge(case, track, when) for when in readings for track in found]
    tested = [finding for finding in findings if finding.reason != "no_period"] or findings
    first = tested[0]
    is_split = len(found) == 1 and {"supported", "wrong"} <= {finding.verdict for finding in tested}
    if is_split and has_cue(case.statement.when, *EARLIER) and not case.statement.groups:
        return unverifiable("unclear")  # "Last year" may be the table's latest, or the one before.
    if first.verdict == "supported" and not found[0].is_sure:
        return unverifiable("unclear", *first.facts)
    if first.verdict != "wrong":
        return next((finding for finding in tested if finding.verdict == "supported"), first)
    agreeing = [finding for finding in tested if finding.verdict == "supported"]
    if agreeing and len({(track.series, track.kind, track.sign) for track in found}) == 1:
        return agreeing[0]
    is_doubtful = any(finding.verdict != "wrong" for finding in tested) or not found[0].is_sure
    is_dated = bool(case.timing.when.periods or case.timing.when.first)
    is_reasoning = case.statement.clause.cause or (
        case.index.is_excerpt and Cue.RESULT in case.statement.marks
    )
    is_vague = is_reasoning and (
        not (case.timing.when.periods and case.timing.is_own) or grade < Grade.EXACT or not subject.names
    )
    is_vague = is_vague or (grade < Grade.EXACT and not (subject.names or is_dated)) or case.moves_as("gross")
    is_vague = is_vague or (not subject.entity and len(subject.rows) > 1 and case.statement.says("mostly"))
    is_compared = case.rival or case.timing.bases or case.timing.against or Cue.BUDGET in case.statement.marks
    needs_rival = case.move is not None and has_object(case.move)
    needs_rival = needs_rival or (case.index.is_excerpt and case.moves(Cue.ABOVE, Cue.BELOW))
    is_vague = is_vague or bool(
        needs_rival and case.moves(Cue.ABOVE, Cue.BELOW, *MULTIPLES) and not is_compared
    )
    is_vague = is_vague or (
        case.index.is_growth(lead)
        and case.measure == "level"
        and not (case.rival or lead.key or case.moves(*PACES))
    )
    return unverifiable("unclear", *first.facts) if is_doubtful or is_vague else first


def between(case: Case, old: Match, new: Match) -> Finding:
    """The direction from one figure of the clause to the other, whichever periods they turned out to have."""
    change = compare(new.facts[0], old.facts[0])
    return judge_change(case, new.track, change) if change else judge(case, new.part)


def _theme(case: Case, found: list[Track]) -> Finding:
    """A verdict on a topic is supported if most of its indicators agree, and wrong only if none does."""
    findings = [_judge(case, track, when) for when in case.timing.readings for track in found]
    agreeing = [finding for finding in findings if finding.verdict == "supported"]
    against = [finding for finding in findings if finding.verdict == "wrong"]
    if len(agreeing) > len(against):
        return supported(*(fact for finding in agreeing for fact in finding.facts))
    is_plain = not agreeing and len(against) == len(findings) and case.move and SIGNS[case.move.cue]
    return against[0] if is_plain and not case.statement.clause.cause else unverifiable("unclear")


def _judge(case: Case, track: Track, when: When) -> Finding:
    statement, timing, series = case.statement, case.timing, track.series
    covered = window(series, when, timing) if when.is_window or len(when.periods) > 1 else []
    periods, is_sure = spots(series, when, timing)
    is_trend = statement.has(Cue.STEADY, Cue.TREND, Cue.SUSTAINED)
    if Cue.STREAK in statement.marks and not case.rival:
        return judge_streak(case, track, end_of_streak(case, track) or next(iter(periods), None))
    if case.moves_as("overtakes") and case.rival and periods and when.periods:
        before = [old for _, old, _ in pairs(series, periods[0], timing)[:1]]
        finding = _first_time(case, track, periods[0], before)
        return finding if before or finding.verdict != "supported" else unverifiable("no_period")
    if case.moves(*TURNS) and statement.since and covered:  # 自2023年起转负
        return _step(case, track, covered[0])
    if Cue.FIRST in statement.marks and case.move and periods and not case.rival:
        return _first_time(case, track, periods[0], covered[1:-1])
    is_listed = len(when.periods) > 1 and timing.is_own and not (is_trend or Cue.FROM in statement.marks)
    is_compared = case.rival or Cue.BUDGET in statement.marks
    if is_compared or not case.move or (is_listed and not case.moves(Cue.STABLE)):
        return _each(case, track, covered or periods[:1])
    if is_trend and _speaks_of_level(case, track):
        recent = window(series, When(last=when.anchor, is_window=True), timing)[-RECENT:]
        return _each(case, track, covered or (recent if Cue.STEADY in statement.marks else periods[:1]))
    if Cue.STEADY in statement.marks and Cue.FROM in statement.marks and timing.bases and when.periods:
        return judge_course(case, track, When(first=timing.bases[0], last=when.anchor, is_window=True))
    has_base = timing.bases or timing.against
    whole = when.periods[0] if len(when.periods) == 1 and Cue.STEADY in statement.marks else None
    whole = whole if pieces(series, whole) and step_of(statement.marks[Cue.STEADY].text) != 12 else None
    whole = whole or next(iter(periods), None)
    inside = pieces(series, whole) if is_trend and case.is_own and not has_base else []
    if inside[2:] and timing.is_own and whole not in series.periods:  # 前三个季度一路走低
        return judge_course(case, track, When(first=inside[0], last=inside[-1], is_window=True))
    if whole and timing.against in (Cue.ON_YEAR, Cue.YEAR_BEFORE) and (steps := _each_of(case, track, whole)):
        return _each(case, track, steps)  # 每个季度都高于上年同期
    if Cue.STEADY in statement.marks or (not has_base and (covered or (is_trend and not when.is_stated))):
        return judge_course(case, track, when)
    finding = _step(case, track, periods[0]) if periods else unverifiable("no_period")
    if finding.verdict != "wrong":
        return finding
    # In a pair's text a direction with no period may speak of all the table's years.
    is_open = series.facts.table.is_pair and not (when.is_stated or has_base)
    if not is_sure or (is_open and judge_course(case, track, When(is_window=True)).verdict != "wrong"):
        return unverifiable("unclear", *finding.facts)
    return finding


def _each_of(case: Case, track: Track, whole: Period) -> list[Period]:
    word = case.statement.marks.get(Cue.STEADY)
    return pieces(track.series, whole) if word and case.moves(Cue.ABOVE, Cue.BELOW) else []


def _first_time(case: Case, track: Track, period: Period | None, earlier: Sequence[Period | None]) -> Finding:
    """ "Overtook" and "its first fall in four years" are true now, and were not true before."""
    finding = _step(case, track, period)
    again = (found for each in earlier if (found := _step(case, track, each)).verdict == "supported")
    if finding.verdict == "supported" and (before := next(again, None)):
        return wrong("trend", track, *(before.facts[0].operands if case.rival else before.facts[:1]))
    return finding


def _each(case: Case, track: Track, periods: Sequence[Period | None]) -> Finding:
    """Said of several periods, it is wrong if it fails in all, or fails in one and is said of every one."""
    findings = [
        finding for period in periods if (finding := _step(case, track, period)).reason != "no_period"
    ]
    failed = [finding for finding in findings if finding.verdict == "wrong"]
    if failed and (len(failed) == len(findings) or Cue.ALL in case.statement.marks):
        return failed[-1]
    if findings and all(finding.verdict == "supported" for finding in findings):
        return supported(*(fact for finding in findings for fact in finding.facts))
    return unverifiable("unclear" if findings else "no_period")


def _step(case: Case, track: Track, period: Period | None) -> Finding:
    statement = case.statement
    if case.move is None:
        fact = track.at(period)
        if fact is None:
            return unverifiable("no_period")
        is_true = (fact.value > 0) == statement.has(Cue.POSITIVE)
        return supported(fact) if is_true != statement.has(Cue.NOT) else wrong("direction", track, fact)
    is_unmoved = case.moves(Cue.FLAT) and not (case.rival or statement.has(Cue.GROWTH, Cue.DECLINE))
    if (
        is_unmoved and case.is_own and is_change(track.series) and not track.series.periods[1:]
    ):  # 价格环比持平
        fact = track.at(period)
        return supported(fact) if fact and not fact.value else unverifiable("unclear")
    if _speaks_of_level(case, track):
        fact = track.at(period)
        if fact is None or not case.sign(track):
            return unverifiable("unclear")
        return (
            supported(fact)
            if (fact.value * (case.sign(track) or 0) > 0) != is_denied(case)
            else wrong("direction", track, fact)
        )
    timing = case.timing
    is_open = case.is_carried and timing.is_own and not timing.against and not case.rival
    bases: Sequence[Period | None] = timing.bases[-1:] or (None, *([timing.recalled] if is_open else ()))
    step = period and period.previous()
    if is_open and case.is_own and step and timing.recalled == step and not timing.bases:
        bases = [step]  # 三季度见顶，四季度回落
    sides = [side for base in bases for side in operands(case, track, period, base)]
    findings = [
        judge_change(case, track, change)
        for new, old, against in sides
        if (change := compare(new, old, None, against))
    ]
    if track.kind == "level" and not (case.rival or timing.bases or Cue.BUDGET in statement.marks):
        is_on_period = timing.against is Cue.ON_PERIOD
        growth = None if findings or is_on_period else track.series.facts.growth(track.series, period)
        own = (
            []
            if case.index.is_growth(track.series) or track.sign < 0
            else reported(case, track, period, Slot([]))
        )
        is_plain = case.moves(Cue.UP, Cue.DOWN) and not statement.has(Cue.FROM, Cue.TO)
        findings += [judge_change(case, track, fact) for fact in (growth, *(own if is_plain else ())) if fact]
    return kindest(findings)


def _speaks_of_level(case: Case, track: Track) -> bool:
    """ "Revenue grew", where the table has only revenue's growth rate."""
    names = case.subject.names
    is_bare = not (case.statement.lines or case.statement.groups or case.rival or case.is_carried)
    is_plain = case.is_own and is_bare and case.measure == "level" and case.moves(Cue.UP, Cue.DOWN)
    if is_plain and is_change(track.series):
        return True  # "The fund fell", in a table of returns.
    is_named = bool(names) and not names[-1].is_exact and case.measure == "level" and not case.rival
    return is_named and Cue.GROWTH not in case.statement.marks and "growth" in track.series.indicator.traits
