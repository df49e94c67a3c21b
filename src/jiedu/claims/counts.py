"""Stage 6: how many of the rows something is true of: "three of the six", "all regions", 全线下滑."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from jiedu.claims.atoms import key_of
from jiedu.claims.cases import Case, Part
from jiedu.claims.cues import Cue
from jiedu.claims.findings import Finding, supported, unverifiable
from jiedu.claims.index import Grade
from jiedu.claims.subjects import Subject
from jiedu.claims.tokens import Token
from jiedu.claims.vocabulary import listed
from jiedu.facts import Series
from jiedu.facts.breakdown import is_member


def judge(case: Case, word: Token, judge_one: Callable[[Case], Finding]) -> Finding:
    """`word` holds the number claimed and the number of rows, each 0 where it is not given."""
    rows = [row for row in _members(case) if row not in case.less]
    count, among = word.value
    if not rows or among not in (0, len(rows)):
        return unverifiable("unclear")
    subjects = (Subject([row], Grade.EXACT, case.subject.names) for row in rows)
    findings = [
        judge_one(replace(case, parts=[Part(one, case.tracks_of(one, case.measure))])) for one in subjects
    ]
    agreeing = [finding for finding in findings if finding.verdict == "supported"]
    against = [finding for finding in findings if finding.verdict == "wrong"]
    if len(agreeing) + len(against) == len(rows) and len(agreeing) == (count or len(rows)):
        return supported(*(fact for finding in findings for fact in finding.facts))
    if len(agreeing) + len(against) < len(rows) or not against:
        return unverifiable("unclear")
    right = [pair for finding in against for pair in finding.right]
    return Finding("wrong", "count", [fact for _, fact in right], "figure", right)


def _members(case: Case) -> list[Series]:
    """The parts of the table's one total, or each entity's figure for the line that is named."""
    index, subject = case.index, case.subject
    if (
        (subject.is_sliced and subject.names)
        or index.is_excerpt
        or any(t.cue is Cue.SLICE and key_of(t.text)[0] not in listed("kinds") for t in case.statement.head)
    ):
        return []
    if len(index.subjects) > 1:
        is_whole = subject.names and len(index.subjects) == len(index.table.by_entity)
        rows = list(subject.names[-1].rows) if is_whole else []
        return list({row.facts: row for row in rows[::-1]}.values())[::-1]
    if (
        subject.names
        and len(rows := [row for row in subject.names[-1].rows if row not in index.totals and is_member(row)])
        > 1
    ):
        return (
            [row for row in rows if row.entity != row.facts.own]
            if len({row.label for row in rows}) == 1
            else []
        )
    breakdowns = [b for b in index.subjects[0].breakdowns if not subject.names or b.total in subject.rows]
    return breakdowns[0].parts if len(breakdowns) == 1 else [] if subject.names else index.members
