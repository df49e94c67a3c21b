"""Stage 5: superlatives and ranks, over time or among rows."""

from __future__ import annotations

from jiedu.claims import tracks
from jiedu.claims.cases import Case, Part
from jiedu.claims.cues import EXTREMES, Cue
from jiedu.claims.figures import Figures
from jiedu.claims.findings import Finding, supported, unverifiable, wrong
from jiedu.claims.precision import Fit
from jiedu.claims.subjects import Grade
from jiedu.claims.timing import When, spots, window
from jiedu.claims.tokens import Token
from jiedu.claims.tracks import Track
from jiedu.facts import Fact, Series, compare
from jiedu.facts.breakdown import is_member
from jiedu.facts.fact import rank
from jiedu.language.periods import Period

_OVER_TIME = (Cue.RECORD, Cue.SPAN, Cue.SINCE, Cue.ONWARDS)


def judge(case: Case, part: Part, word: Token, figures: Figures) -> Finding:
    statement, subject = case.statement, part.subject
    found = [track for track in part.tracks if track.series in subject.confirmed] or part.tracks
    if not found or (subject.grade < Grade.LIKELY and not subject.confirmed) or statement.has(Cue.NOT):
        return unverifiable("no_subject")
    track = _measured(case, found[0])
    levels = [m.facts[0].period for m in figures.matches if m.fit is Fit.YES and m.role == "level" and m.part is part]
    periods = levels[-1:] or spots(track.series, case.timing.when, case.timing)[0][:1]
    own = track.at(periods[0]) if periods else None
    if own is None:
        return unverifiable("no_period")
    sign = EXTREMES.get(word.cue, 1) * track.sign
    if track.kind == "growth" and (statement.has(Cue.DECLINE) or (case.move and case.move.cue is Cue.DOWN)):
        sign = -sign
    is_time = word.cue in (Cue.PEAK, Cue.TROUGH) or statement.has(*_OVER_TIME)
    findings = []
    if not is_time:
        findings.append(_among_rows(case, track, own, sign))
    if word.cue in EXTREMES and (is_time or statement.has(Cue.THROUGHOUT) or not findings[0] or case.is_carried):
        findings.append(_over_time(case, track, own, sign, word))
    tested = [finding for finding in findings if finding]
    order = ["supported", "unverifiable", "wrong"]
    return min(tested, key=lambda finding: order.index(finding.verdict), default=unverifiable("unclear"))


def _measured(case: Case, track: Track) -> Track:
    """In "rose the most" it is the change that is ranked, but not in "rose to its highest"."""
    move = case.move
    if track.kind == "level" and move and move.cue in (Cue.UP, Cue.DOWN) and not case.statement.has(Cue.TO):
        if not case.statement.groups and case.statement.extreme and case.statement.extreme.cue in (Cue.MOST, Cue.LEAST):
            return tracks.growths(track, case.timing, case.index)[0]
    return track


def _over_time(case: Case, track: Track, own: Fact, sign: int, word: Token) -> Finding | None:
    statement, series, timing = case.statement, track.series, case.timing
    if own.period is None:
        return None
    is_new = word.text in ("新高", "新低") or any(w in word.text for w in ("new", "record", "time"))
    when = timing.when if timing.when.is_window and timing.is_own else When(is_window=True)
    since = statement.since.value if statement.since and statement.since.cue is Cue.PERIOD else None
    if since or statement.has(Cue.SPAN) or is_new or statement.has(Cue.RECORD):
        count = statement.marks[Cue.SPAN].value if statement.has(Cue.SPAN) else None
        when = When(first=since, last=own.period, count=count, is_window=True)
    periods = [period for period in window(series, when, timing) if _is_like(series, period, own.period)]
    if since and statement.has(Cue.SINCE):  # "Highest since 2019" leaves 2019 out; 2019年以来 takes it in.
        periods = [period for period in periods if period.end > since.end]
    run = [fact for period in periods if (fact := track.at(period))]
    if not run or (len(run) < 2 and not since):
        return unverifiable("no_period")
    best = max(run, key=lambda fact: fact.value * sign)
    if (best.value - own.value) * sign > 1e-9:
        is_dated = timing.when.periods or statement.groups or is_new or since or when.count
        frame = "highest" if sign > 0 else "lowest"
        return wrong("superlative", track, best, frame=frame) if is_dated else unverifiable("unclear")
    is_short = (since and series.periods[0].start > since.end) or (when.count and len(run) < when.count[0])
    is_record = statement.has(Cue.RECORD) or (is_new and not (since or when.count or statement.has(Cue.THROUGHOUT)))
    if is_record and not (since or when.count):
        return unverifiable("record", *run)
    return unverifiable("no_period", *run) if is_short else supported(own, *run)


def _is_like(series: Series, period: Period, own: Period) -> bool:
    return period.months == own.months or series.indicator.kind == "rate" and "accrues" not in series.indicator.traits


def _among_rows(case: Case, track: Track, own: Fact, sign: int) -> Finding | None:
    series, facts = track.series, track.series.facts
    groups = [breakdown.parts for breakdown in facts.breakdowns if series in breakdown.parts]
    is_among_peers = not groups and facts.peer_count > 1 and series.key
    if is_among_peers:
        groups = [[row for peer in facts.peers if (row := peer.get(series.key))]]
    if not groups and not series.key and is_member(series):
        line = (series.entity, series.block, series.measure, series.unit, series.parent)
        rows = [r for r in facts.series if (r.entity, r.block, r.measure, r.unit, r.parent) == line and is_member(r)]
        groups = [rows] if len(rows) > 1 else []
    findings = []
    for rows in groups:
        field = [fact for row in rows if (fact := _figure(case, track, row, own.period))]
        mine = next((fact for fact in field if fact.series is series), None)
        if mine is None or len(field) < 2:
            continue
        place = 1 + sum((fact.value - mine.value) * sign > 1e-9 for fact in field)
        ties = sum(abs(fact.value - mine.value) <= 1e-9 for fact in field)
        if place <= case.place < place + ties:
            findings.append(supported(mine, *field[:30]))
        elif case.place == 1:
            best = max(field, key=lambda fact: fact.value * sign)
            findings.append(wrong("superlative", tracks.level(best.series) if best.kind != "share" else track, best, frame="highest" if sign > 0 else "lowest"))
        else:
            findings.append(wrong("superlative", tracks.level(series), rank(mine, [fact.value for fact in field])))
    return next((finding for finding in findings if finding.verdict == "supported"), findings[0] if findings else None)


def _figure(case: Case, track: Track, row: Series, period: Period | None) -> Fact | None:
    """Rows that are shares of one whole rank as their amounts do."""
    if case.statement.has(Cue.CONTRIBUTION) and (change := row.change(period, "amount")):
        total = next((b.total.change(period, "amount") for b in row.facts.breakdowns if b.total and row in b.parts), None)
        return compare(*change.operands[::-1], "amount") if total and total.value < 0 else change
    level = tracks.level(row)
    return tracks.growths(level, case.timing, case.index)[0].at(period) if track.kind == "growth" else level.at(period)
