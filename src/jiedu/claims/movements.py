"""Stage 6: what is said without a figure: a direction, a comparison, a trend, a streak or a sign."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from jiedu.claims.cases import Case, Part
from jiedu.claims.cues import EARLIER, MULTIPLES, PACES, SIGNS, TURNS, Cue
from jiedu.claims.findings import Finding, kindest, supported, unverifiable, wrong
from jiedu.claims.index import Grade
from jiedu.claims.labels import is_change
from jiedu.claims.matches import Match
from jiedu.claims.settling import has_object
from jiedu.claims.slots import Slot, operands, reported
from jiedu.claims.timing import When, locate, pairs, spans_mix, spots, window
from jiedu.claims.tokens import has_cue
from jiedu.claims.tracks import Track
from jiedu.claims.vocabulary import listed, step_of
from jiedu.claims.worked import pieces
from jiedu.facts import Fact, compare
from jiedu.language.periods import Period

# The change, in percent, up to which each word is true, and from which it is false.
_LEVEL = {Cue.FLAT: (3.0, 7.0), Cue.STABLE: (10.0, 60.0)}
_DENIAL_REACH = 4  # Characters between "not" and the verb that it denies.
_RECENT = 3  # Steps of a long series that "keeps rising" speaks of.


def judge(case: Case, part: Part) -> Finding:
    """Any row or period that the words may mean can support them. They are wrong only if all contradict."""
    subject = part.subject
    grade = Grade.EXACT if subject.confirmed else subject.grade
    found = part.likely
    is_rival_open = case.rival and case.rival.rows and case.rival.grade < Grade.LIKELY
    if grade < Grade.LIKELY or is_rival_open or not found:
        return unverifiable("no_subject")
    if Cue.NOT in case.statement.marks and case.move and not _is_denied(case):
        return unverifiable("unclear")  # "It did not keep up with the rise."
    is_dated = case.timing.is_own or case.statement.groups or _is_over(case)
    if Cue.THEN in case.statement.marks and not is_dated:
        return unverifiable("unclear")  # "...and later fell"
    if case.statement.says("ended") or case.statement.says("not_until"):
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
    return _change(case, new.track, change) if change else judge(case, new.part)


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
        return _streak(case, track, _end_of_streak(case, track) or next(iter(periods), None))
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
        recent = window(series, When(last=when.anchor, is_window=True), timing)[-_RECENT:]
        return _each(case, track, covered or (recent if Cue.STEADY in statement.marks else periods[:1]))
    if Cue.STEADY in statement.marks and Cue.FROM in statement.marks and timing.bases and when.periods:
        return _course(case, track, When(first=timing.bases[0], last=when.anchor, is_window=True))
    has_base = timing.bases or timing.against
    whole = when.periods[0] if len(when.periods) == 1 and Cue.STEADY in statement.marks else None
    whole = whole if pieces(series, whole) and step_of(statement.marks[Cue.STEADY].text) != 12 else None
    whole = whole or next(iter(periods), None)
    inside = pieces(series, whole) if is_trend and case.is_own and not has_base else []
    if inside[2:] and timing.is_own and whole not in series.periods:  # 前三个季度一路走低
        return _course(case, track, When(first=inside[0], last=inside[-1], is_window=True))
    if whole and timing.against in (Cue.ON_YEAR, Cue.YEAR_BEFORE) and (steps := _each_of(case, track, whole)):
        return _each(case, track, steps)  # 每个季度都高于上年同期
    if Cue.STEADY in statement.marks or (not has_base and (covered or (is_trend and not when.is_stated))):
        return _course(case, track, when)
    finding = _step(case, track, periods[0]) if periods else unverifiable("no_period")
    if finding.verdict != "wrong":
        return finding
    # In a pair's text a direction with no period may speak of all the table's years.
    is_open = series.facts.table.is_pair and not (when.is_stated or has_base)
    if not is_sure or (is_open and _course(case, track, When(is_window=True)).verdict != "wrong"):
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
    if _speaks_of_level(case, track):
        fact = track.at(period)
        if fact is None or not case.sign(track):
            return unverifiable("unclear")
        return (
            supported(fact)
            if (fact.value * (case.sign(track) or 0) > 0) != _is_denied(case)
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
        _change(case, track, change)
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
        findings += [_change(case, track, fact) for fact in (growth, *(own if is_plain else ())) if fact]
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


def _change(case: Case, track: Track, change: Fact) -> Finding:
    holds = _holds(case, track, change)
    if holds is None:
        return unverifiable("unclear", change)
    is_too_slight = _is_denied(case) and change.state == "flat" and case.moves(Cue.UP, Cue.DOWN)
    if holds != _is_denied(case) or is_too_slight:
        return supported(change)
    if case.rival:
        return wrong("comparison", track, *change.operands)
    is_multiple = (
        case.move is not None and case.move.cue in MULTIPLES and change.value * (case.sign(track) or 0) > 0
    )
    return wrong("figure" if is_multiple else "direction", track, change)


def _is_denied(case: Case) -> bool:
    denial = case.statement.marks.get(Cue.NOT)
    return denial is not None and case.move is not None and 0 <= case.move.start - denial.end <= _DENIAL_REACH


def _holds(case: Case, track: Track, change: Fact) -> bool | None:
    """Whether the change is what the words say. None where that is a matter of opinion."""
    cue = case.move.cue if case.move else Cue.WORD
    if len(change.operands) != 2:
        new, old = 100 + change.value, 100.0
    else:
        new, old = (operand.value for operand in change.operands)
    if cue in (Cue.TO_PROFIT, Cue.TO_LOSS):
        return old <= 0 < new if cue is Cue.TO_PROFIT else new < 0 <= old
    if cue in _LEVEL:
        true_to, false_from = _LEVEL[cue]
        size = abs(new - old) / abs(old) * 100 if old else 100.0 * bool(new)
        is_slight = change.kind == "points" and abs(change.value) <= true_to / 4
        if size <= true_to or change.state == "flat":
            return True
        return False if size > false_from and not is_slight else None
    if cue in MULTIPLES:
        return _is_multiple(case, new / old, MULTIPLES[cue]) if old else None
    sign = case.sign(track)
    if sign is None:
        return None
    if track.sign < 0 and track.is_sure and track.kind == "level" and (new > 0 or old > 0):
        return False if new > 0 and old > 0 else None  # A loss cannot narrow where there was none.
    if track.kind == "growth" and new < 0 and old < 0 and track.sign > 0 and cue in (Cue.FASTER, Cue.SLOWER):
        sign = -sign  # A decline that slows is a rate that rises.
    return (new - old) * sign > 0 or (new == old and case.moves_as("meets"))


def _is_multiple(case: Case, ratio: float, times: float) -> bool | None:
    """ "Doubled" is loosely used for anything from 1.9 to 2.5 times. A hedge before it narrows that."""
    reached = ratio / times if times > 1 else times / ratio if ratio > 0 else 0
    hedge = case.move.value if case.move else None
    if hedge == "over":
        return reached > 1
    if hedge == "nearly":
        return True if 0.85 <= reached <= 1.02 else None if 0.8 <= reached <= 1.1 else False
    low = 0.9 if hedge == "about" else 0.97
    return True if low <= reached < 1.25 else None if 0.9 <= reached < 1.5 else False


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


def _course(case: Case, track: Track, when: When) -> Finding:
    findings = [_run(case, track, run, when) for run in _runs(case, track, when)]
    return kindest(findings)


def _run(case: Case, track: Track, run: list[Fact], when: When) -> Finding:
    statement = case.statement
    is_open = not when.is_window and len(when.periods) < 2
    if is_open and len(run) > _RECENT + 2 and Cue.STEADY in statement.marks:
        run = run[-_RECENT:]
    steps = [step for old, new in pairwise(run) if (step := compare(new, old))]
    overall = compare(run[-1], run[0])
    if overall is None or not steps or _is_denied(case):
        return unverifiable("unclear")
    if case.move and case.move.cue in _LEVEL:
        low, *_, high = sorted(run, key=lambda fact: fact.value)
        holds = _holds(case, track, compare(low, high) or overall)
        if holds is None:
            return unverifiable("unclear", *run)
        return supported(*run) if holds else wrong("trend", track, high, low)
    holds, each = _holds(case, track, overall), [_holds(case, track, step) for step in steps]
    against = [step for step, held in zip(steps, each, strict=True) if held is False]
    if all(each) or (holds and not statement.has(Cue.STEADY, Cue.SUSTAINED, Cue.ALL)):
        return supported(overall, *run)
    if against and statement.has(Cue.STEADY, Cue.ALL):
        return wrong("trend" if holds else "direction", track, against[-1])
    is_pinned = when.first is not None and case.timing.is_own
    if holds is False and (is_pinned or (each[-1] is False and 2 * len(against) >= len(steps))):
        return wrong("direction", track, overall)
    return unverifiable("unclear", *run)


def _is_over(case: Case) -> bool:
    """ "After three straight falls" and 连降两年后 end just before the period spoken of."""
    statement = case.statement
    word = statement.marks.get(Cue.THEN)
    is_past = (word is not None and word.text in listed("ending_streak")) or statement.says("afterwards")
    return Cue.STREAK in statement.marks and is_past and not (case.timing.is_own or statement.since)


def _end_of_streak(case: Case, track: Track) -> Period | None:
    """从8月起连续三个月 and "three months in a row after May" run on from the period that they name."""
    statement, timing, periods = case.statement, case.timing, track.series.periods
    if _is_over(case):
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


def _streak(case: Case, track: Track, period: Period | None) -> Finding:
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
        holds = _holds(case, track, fact) if case.move else (fact.value > 0) == is_positive
        if not holds:
            return (
                unverifiable("unclear")
                if holds is None
                else wrong("trend" if facts else "direction", track, fact)
            )
        facts.append(fact)
        period = before
    return supported(*facts)
