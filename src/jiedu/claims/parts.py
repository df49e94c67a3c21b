"""Stage 4: what a statement's subjects come to together."""

from __future__ import annotations

from dataclasses import replace

from jiedu.claims import tracks
from jiedu.claims.atoms import plain
from jiedu.claims.cases import Case, Part
from jiedu.claims.coverage import knows
from jiedu.claims.cues import SIGNS, Cue
from jiedu.claims.index import Grade, Index
from jiedu.claims.labels import is_ratio
from jiedu.claims.precision import is_convertible
from jiedu.claims.rivals import ranked
from jiedu.claims.rows import is_pooled
from jiedu.claims.statements import Statement
from jiedu.claims.subjects import Subject
from jiedu.claims.timing import spots
from jiedu.claims.tokens import has_cue
from jiedu.claims.tracks import Measure
from jiedu.claims.vocabulary import expression
from jiedu.claims.worked import Spread, Worked
from jiedu.facts import Series
from jiedu.facts.breakdown import is_place

_MOST_ROWS = 60


def group_of(statement: Statement, index: Index) -> set[str]:
    """The entities of the group that an opening such as 光伏电站中 or "Among wind farms" names."""
    clause = statement.clause
    if clause.has_predicate or not (has_cue(clause.tokens[-1:], Cue.WITHIN) or clause.opens_with("amongst")):
        return set()
    names = [token.value for token in statement.head if token.is_entity and token.value.is_group]
    return {index.owner_of(row) for name in names for row in name.rows}


def parts_of(case: Case, subjects: list[Subject], own_measure: Measure) -> list[Part]:
    parts = []
    for subject in _combined(case, subjects):
        if case.is_carried and case.is_own and subject.confirmed:  # It is still the same owner's, or all's.
            owners = set(map(case.index.owner_of, subject.confirmed))
            subject.rows = [row for row in subject.rows if case.index.owner_of(row) in owners] or subject.rows
            subject.rows = [row for row in subject.rows if row in subject.confirmed or not is_pooled(row)]
        found = case.tracks_of(subject, case.measure)
        if case.measure != own_measure:  # It was carried over, and the clause may not mean it.
            levels = case.tracks_of(subject, "level")
            is_rise = case.measure == "growth" and case.moves(Cue.UP, Cue.DOWN, Cue.BETTER, Cue.WORSE)
            found = [*levels, *found] if is_rise else [*found, *levels]
        if case.measure == "level" and case.statement.groups and case.move:  # Its rate may go further back.
            notes = (note for row in subject.rows[:1] for note in tracks.longer_growths(row, case.index))
            found += map(tracks.level, notes)
        parts.append(Part(subject, found))
    return parts


def _combined(case: Case, subjects: list[Subject]) -> list[Subject]:
    """Several subjects may be meant as their sum or their gap, and one may be meant for every entity."""
    statement, index, first = case.statement, case.index, subjects[0]
    if len(subjects) == 1 and case.is_own and (worked := _of_column(case, first)):
        return [worked]
    if len(subjects) == 1 and case.is_own and (kind := _of_a_kind(case, first)):
        rows = [kind, *first.rows] if Cue.TOTAL in statement.marks else [*first.rows, kind]
        rows += [
            row
            for row in index.totals
            if index.owner_of(row) and index.line_of(row) == index.line_of(first.rows[0])
        ]
        return [replace(first, rows=rows)]
    if len(subjects) == 1 and not statement.has(Cue.GAP, Cue.TOTAL):
        return subjects
    if len(subjects) == 1 and case.is_own and (some := _those_that_do(case, first)):
        rows = [some, *first.rows] if case.is_loss else [*first.rows, some]
        return [Subject(rows, min(max(first.grade, Grade.LOOSE), Grade.LIKELY), first.names)]
    rows = list(dict.fromkeys(subject.rows[0] for subject in subjects if subject.rows))
    for whole in (row for row in rows if rows[1:] and isinstance(row, Worked)):
        if {*rows} - {whole} <= {term for _, term in whole.terms}:
            return [Subject([whole], Grade.LIKELY)]  # "Returned 5 to holders in dividends and buybacks"
    grade = min(subject.grade for subject in subjects) if len(rows) == len(subjects) else Grade.OTHER
    if Cue.GAP in statement.marks and len(rows) == 2:
        return [Subject([Spread(rows)], grade)]
    for group in statement.groups if Cue.GAP in statement.marks else ():
        group.roles = ("change",)
    if len(subjects) > 1 and _is_sum(case, len(subjects)):
        is_mixed = (
            len({row.unit.name for row in rows}) > 1
            or min(len({r.entity for r in rows}), len({r.label for r in rows})) > 1
        )
        has_total = any(
            row in index.totals and (row.role == "total" or not index.owner_of(row)) for row in rows
        )
        grade = Grade.OTHER if (is_mixed or has_total) and not index.is_excerpt else grade
        return [Subject([Worked(rows)] if rows else [], grade)]
    if len(subjects) > 1 or Cue.TOTAL not in statement.marks or first.entity:
        return subjects
    if not (
        (first.grade and index.is_excerpt) or index.totals or has_cue(statement.head, Cue.NAME, Cue.SLICE)
    ):
        rows = index.main_rows  # "The four ports together", in a table of ports.
        is_one_line = len({(row.label, row.measure) for row in rows}) == 1 < len(rows)
        columns = [rows] if is_one_line else _columns(case, first)
        if sums := [index.sum_of(column) for column in columns if not is_ratio(column[0])]:
            return [Subject([*sums], Grade.LOOSE)]
    return subjects


def _of_a_kind(case: Case, subject: Subject) -> Series | None:
    """A word that several rows share may mean their sum, as 传感器 does beside 压力传感器 and 流量传感器."""
    shared = [name for name in ([subject.entity] if subject.entity else subject.names) if name.is_nickname]
    for name in shared if case.statement.groups and subject.rows and not case.is_carried else ():
        lead, index = subject.rows[0], case.index
        column = index.siblings_of(lead) if not index.owner_of(lead) else index.peers_of(lead)
        rows = [row for row in column if row in name.rows]
        is_listed = index.owner_of(lead) or any(lead in each.parts for each in lead.facts.breakdowns)
        if (
            1 < len(rows) < len(column)
            and not is_ratio(lead)
            and (is_listed or Cue.TOTAL in case.statement.marks)
        ):
            return Worked(rows)
    return None


def _those_that_do(case: Case, subject: Subject) -> Series | None:
    """合计亏损 and "a combined 58 over budget" may add up only the rows that lost, or went over."""
    statement = case.statement
    is_named = any(token.is_entity for token in statement.head)
    is_each = case.move and statement.has(Cue.BUDGET, Cue.COUNT) and case.moves(*SIGNS)
    columns = (
        []
        if is_named or Cue.GAP in statement.marks or not (case.is_loss or is_each)
        else _columns(case, subject)
    )
    for column in (column for column in columns[:1] if not is_ratio(column[0])):
        period = next(iter(spots(column[0], case.timing.when, case.timing)[0]), None)
        way = Series.to_budget if Cue.BUDGET in statement.marks else Series.change
        facts = {row: way(row, period) if is_each else row.value(period) for row in column}
        sign = SIGNS[case.move.cue] if case.move and is_each else -1
        rows = [row for row, fact in facts.items() if fact and fact.value * sign > 0]
        if 1 < len(rows) < len(column):
            return Worked(rows)
    return None


def _of_column(case: Case, subject: Subject) -> Subject | None:
    """What is worked out down a column: its range, its mean, or the sum of its top rows or of a group."""
    statement, index, group = case.statement, case.index, subject.entity
    is_mean = (
        Cue.AVERAGE in statement.marks
        and subject.names
        and not group
        and set(subject.rows[:1]).isdisjoint(index.totals)
    )
    is_group = group and group.is_group and not case.is_carried
    if Cue.TOP in statement.marks and group and not is_group:  # "The fastest of the top five"
        return None
    if Cue.EXCEPT in statement.marks or not (is_mean or is_group or statement.has(Cue.TOP, Cue.SPREAD)):
        return None
    columns = _columns(case, subject)
    added = [column for column in columns if not is_ratio(column[0])]
    rows: list[Series]
    if Cue.SPREAD in statement.marks:
        rows = [Spread(column) for column in columns]
    elif top := statement.marks.get(Cue.TOP):
        kind = Spread if Cue.GAP in statement.marks else Worked
        rows = [kind(best) for column in added if (best := ranked(case, column)[: top.value[0]])[1:]]
    elif group:
        rows = [Worked(own) for column in added if (own := [r for r in column if r in group.rows])[1:]]
    elif rows := [index.sum_of(column, True) for column in columns if column is not index.members]:
        del statement.marks[Cue.AVERAGE]
    if not rows:
        return Subject([], Grade.OTHER) if statement.has(Cue.TOP, Cue.SPREAD) else None
    # Unknown words may mean only some of the rows, and "the top two" may not be added up.
    is_plain = len(rows) == 1 and knows(index, statement.head, rows[0]) and not subject.is_sliced
    is_plain = is_plain and (Cue.TOP not in statement.marks or statement.has(Cue.TOTAL, Cue.SHARE, Cue.GAP))
    return Subject(rows, Grade.LIKELY if is_plain else Grade.LOOSE, subject.names)


def _columns(case: Case, subject: Subject) -> list[list[Series]]:
    """Those of the line that is named, or else of any line."""
    index, statement = case.index, case.statement
    if index.is_excerpt or has_cue(statement.head, Cue.SLICE) or not (statement.groups or case.move):
        return []
    named = [row for name in subject.names[-1:] for row in name.rows]
    units = {group.unit for group in statement.groups} - {"", "%", "points", "times"}
    rows = [row for row in index.main_rows[:_MOST_ROWS] if not is_place(row)]
    rows = [row for row in rows if all(is_convertible(unit, row.unit.name) for unit in units)]
    return index.columns(named) or index.columns(rows) or index.columns(subject.rows[:_MOST_ROWS])


def _is_sum(case: Case, count: int) -> bool:
    statement, when = case.statement, case.timing.when
    sizes = [len(group.figures) for group in statement.groups]
    if count in sizes and not (when.is_window or len(when.periods) > 1):
        return False  # Each has its own figure.
    if Cue.TOTAL in statement.marks or any(count < size == len(when.periods) for size in sizes):
        return bool(
            sizes
            or (case.is_own and case.move and Cue.TOTAL in statement.marks and not statement.has(Cue.ALL))
        )
    if case.is_own and (statement.says("both") or (statement.has_only_bounds and case.measure == "level")):
        return False
    is_each = Cue.ALL in statement.marks or has_cue(statement.head, Cue.SAME) or case.move
    is_answers = case.index.poll and not any(
        len({r.entity for r in t.value.rows}) > 1 for t in statement.whole if t.is_entity
    )
    is_amount = case.measure == "share" or is_answers or all(g.unit != "%" for g in statement.groups)
    is_joint_share = case.measure == "share" and set(sizes) == {1} and Cue.ALL not in statement.marks
    return (is_joint_share or (sizes == [1] and bool(is_amount) and not is_each)) and case.is_own


def without(subject: Subject, less: list[Subject], case: Case) -> Subject:
    """ "Excluding Mobility, revenue was...": the total, less those rows."""
    named = [row for row in subject.rows if not subject.names or row in subject.names[-1].rows]
    if (
        named and named[0].is_derived and not case.is_carried
    ):  # "Net debt excluding leases" may be as the formula has it.
        return Subject(
            [named[0], Worked(named[:1], [each.rows[0] for each in less])], Grade.LOOSE, subject.names
        )
    totals = [row for row in named if row in case.index.totals]
    wholes = totals or (subject.rows if subject.names else case.index.totals)
    if any(each.entity for each in less) and not totals and any(map(case.index.owner_of, wholes[:1])):
        return Subject([], Grade.OTHER)  # One company is not taken from another.
    lines = [case.index.line_of(whole) for whole in wholes[:1]]
    rows = [
        next((row for row in each.rows if case.index.line_of(row) in lines), each.rows[0]) for each in less
    ]
    if (
        not wholes
        or wholes[0] in rows
        or is_ratio(wholes[0])
        or {row.unit.name for row in rows} != {wholes[0].unit.name}
    ):
        return Subject([], Grade.OTHER)
    if wholes[0].indicator.nature == "profit" and not any(
        row.indicator.nature == "profit" or row.entity != wholes[0].entity for row in rows
    ):
        # A cost is added back.
        return Subject([Worked([wholes[0], *rows]), Worked(wholes[:1], rows)], Grade.LOOSE)
    if rows[1:] and subject.names and not case.index.members:  # Some may never have been in it.
        return Subject([Worked(wholes[:1], some) for some in (rows, *([row] for row in rows))], Grade.LOOSE)
    if subject.names and expression("net_row").search(plain(wholes[0].label)):  # It is already net of them.
        return Subject([Worked(wholes[:1], rows), wholes[0]], min(subject.grade, Grade.LIKELY))
    return Subject(
        [Worked(wholes[:1], rows)], min(subject.grade if subject.names else Grade.LOOSE, Grade.LIKELY)
    )
