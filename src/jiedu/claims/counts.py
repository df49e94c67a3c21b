"""Stage 6: how many of the rows something is true of: "three of the six", "all regions", 全线下滑."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from jiedu.claims import tracks
from jiedu.claims.cases import Case, Part
from jiedu.claims.cues import Cue
from jiedu.claims.findings import Finding, kindest, supported, unverifiable, wrong
from jiedu.claims.index import Grade
from jiedu.claims.rows import is_pooled
from jiedu.claims.subjects import Subject
from jiedu.claims.timing import When, window
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.vocabulary import expression
from jiedu.facts import Series


def judge(case: Case, word: Token, judge_one: Callable[[Case], Finding]) -> Finding:
    """`word` holds the number claimed and the number of rows, each 0 where it is not given."""
    timing, row = case.timing, next(iter(case.subject.rows), None)
    is_open = case.move and not (
        timing.bases or timing.against or case.rival or Cue.BUDGET in case.statement.marks
    )
    if not (is_open and row and row.on_year() and row.on_period()):
        return _judge(case, word, judge_one)
    # Every row is measured from the same base.
    cases = (replace(case, timing=replace(timing, against=way)) for way in (Cue.ON_PERIOD, Cue.ON_YEAR))
    return kindest(_judge(each, word, judge_one) for each in cases)


def _judge(case: Case, word: Token, judge_one: Callable[[Case], Finding]) -> Finding:
    count, among = word.value
    of_periods = counts_periods(case, word)
    rows = _times(case) if of_periods else list(_rows(case, set(case.less)))
    if not rows or among not in (0, len(rows)):
        return unverifiable("unclear")
    findings = list(map(judge_one, rows))
    agreeing = [finding for finding in findings if finding.verdict == "supported"]
    against = [finding for finding in findings if finding.verdict == "wrong"]
    owner_of = case.index.owner_of
    named = {owner_of(row) or row for token in case.statement.counted for row in token.value.rows}
    dates = case.timing.when.periods
    is_dated = len(dates) == count and (count > 1 or (case.timing.is_own and word.text == "once"))
    is_listed = is_dated if of_periods else len(case.statement.counted) <= count
    for each, finding in zip(rows, findings, strict=True):
        row = each.subject.rows[0]
        is_named = each.timing.when.periods[0] in dates if of_periods else (owner_of(row) or row) in named
        if is_named and is_listed and finding.verdict == "wrong":
            return finding
    if len(agreeing) + len(against) == len(rows) and len(agreeing) == (count or len(rows)):
        return supported(*(fact for finding in findings for fact in finding.facts))
    if len(agreeing) + len(against) < len(rows):
        return unverifiable("unclear")
    right = [pair for finding in against for pair in finding.right]
    right = right or [(tracks.level(finding.facts[0].series), finding.facts[0]) for finding in agreeing]
    return Finding("wrong", "count", [fact for _, fact in right], "figure", right)


def counts_periods(case: Case, word: Token) -> bool:
    return bool(expression("of_periods").search(word.text)) or case.statement.says("periods_counted")


def judge_only(case: Case, judge_one: Callable[[Case], Finding]) -> Finding:
    """ "The only one to fall" is wrong if another row fell too."""
    named = {row for part in case.parts for row in part.subject.confirmed or part.subject.rows[:1]}
    if case.statement.says("only_time"):
        own = window(case.parts[0].tracks[0].series, case.timing.when, case.timing)
        others: Iterator[Case] = (each for each in _times(case) if each.timing.when.periods[0] not in own)
    else:
        others = _rows(case, named)
    tokens = case.statement.clause.tokens
    after = tokens[tokens.index(case.statement.marks[Cue.ONLY]) + 1 :][:2]
    is_narrowed = has_cue(after[:1], Cue.WORD) and has_cue(after[1:], Cue.SOFT)  # "The only overdue band"
    if group := next((t.value for t in after[:1] if t.is_entity and t.value.is_group), None):
        others = (each for each in others if each.subject.rows[0] in group.rows)
    findings = []
    for finding in map(judge_one, others):
        if finding.verdict == "supported" and is_narrowed:
            return unverifiable("unclear")
        if finding.verdict == "supported":
            fact = finding.facts[0]
            return replace(wrong("figure", tracks.level(fact.series), fact), reason="count")
        findings += [finding] * (finding.reason != "no_period")
    is_shown = findings and all(finding.verdict == "wrong" for finding in findings)
    return supported(*(f.facts[0] for f in findings)) if is_shown else unverifiable("unclear")


def _rows(case: Case, but: set[Series]) -> Iterator[Case]:
    """The clause as said of each row or, where it names several lines, of each owner's."""
    index = case.index
    left_out = {index.owner_of(row) or row for row in but}
    lines = {index.line_of(part.subject.rows[0]): part.subject for part in case.parts if part.subject.rows}
    subjects = list(lines.values()) if len(lines) > 1 and index.entity_count > 1 else [case.subject]
    for rows in zip(*(_members(case, subject) for subject in subjects), strict=False):
        if case.among and index.owner_of(rows[0]) not in case.among:
            continue
        if (index.owner_of(rows[0]) or rows[0]) not in left_out and len(set(map(index.owner_of, rows))) == 1:
            each = (Subject([row], Grade.EXACT, case.subject.names) for row in rows)
            parts = [Part(subject, case.tracks_of(subject, case.measure)) for subject in each]
            yield replace(case, parts=parts, is_counted=True, rival=_rival_for(case, rows[0]))


def _rival_for(case: Case, row: Series) -> Subject | None:
    """In "joiners outnumbered leavers in five teams" each team is set against its own leavers."""
    rival, index = case.rival, case.index
    if not (rival and rival.rows and rival.names) or any(t.is_entity for t in case.statement.rival):
        return rival
    own = index.same_line(rival.rows[0], owner) if (owner := index.owner_of(row)) else []
    return replace(rival, rows=own) if own and own != [row] else rival


def _times(case: Case) -> list[Case]:
    """The clause as said of each of its row's periods."""
    is_known = case.subject.grade >= Grade.LIKELY or case.subject.confirmed
    series = next((track.series for track in case.parts[0].likely if is_known), None)
    periods = series.periods if series and len(case.parts) == 1 and case.is_own else []
    timings = (replace(case.timing, when=When((period,)), others=[], is_own=True) for period in periods)
    own = [track for track in case.parts[0].tracks if track.series is series]
    parts = [replace(case.parts[0], tracks=own)]
    return [replace(case, timing=timing, parts=parts, is_counted=True) for timing in timings]


def _members(case: Case, subject: Subject) -> list[Series]:
    """Everyone's figure for the line that is meant, or the parts of the table's one total."""
    index = case.index
    if index.is_excerpt or has_cue(case.statement.head, Cue.SLICE):
        return []
    lines = {index.line_of(row): row for row in subject.rows[::-1] if not is_pooled(row)}
    is_one = len(lines) == 1 or (subject.names and subject.grade >= Grade.LIKELY) or subject.confirmed
    lead = next(iter(subject.confirmed), None) or next(reversed(lines.values()), None)
    if lead and is_one and len(peers := index.peers_of(lead)) > 1:
        return peers
    if Cue.BUDGET in case.statement.marks and not subject.names:
        planned = [
            row for row in index.main_rows if row not in index.totals and row.facts.twin(row, "budget")
        ]
        if (
            len({row.measure for row in planned})
            == 1
            == min(len({r.label for r in planned}), index.entity_count)
        ):
            return planned
    word = case.statement.marks.get(Cue.COUNT)
    if word and word.value[1] == len(index.main_rows) and not (subject.names or case.statement.groups):
        return index.main_rows  # Each may have a unit of its own.
    breakdowns = index.subjects[0].breakdowns
    if subject.names:
        breakdowns = [b for b in breakdowns if b.total in subject.rows or set(subject.rows) <= set(b.parts)]
    return breakdowns[0].parts if len(breakdowns) == 1 else [] if subject.names else index.members
