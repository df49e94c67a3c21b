"""Stage 4: what a share or a multiple is of."""

from __future__ import annotations

from collections.abc import Collection

from jiedu.claims.cases import Case
from jiedu.claims.coverage import covers
from jiedu.claims.cues import Cue
from jiedu.claims.index import Grade
from jiedu.claims.labels import is_ratio
from jiedu.claims.resolving import resolve
from jiedu.claims.rivals import beside, everyone
from jiedu.claims.subjects import Subject
from jiedu.claims.tokens import Token, has_cue
from jiedu.facts import Series


def read_whole(case: Case, before: Subject | None, near: Case | None) -> list[Token]:
    """Set what a share is of. Among percentages, "of adults" is part of the subject, and is returned."""
    statement, index = case.statement, case.index
    words = [token for token in statement.whole if token.cue in (Cue.NAME, Cue.WORD, Cue.SLICE, Cue.TOTAL)]
    if not words:
        return []
    is_multiple = any(group.unit == "times" for group in statement.groups)
    if (index.poll or all(row.unit.name == "%" for row in index.main_rows[:50])) and not is_multiple:
        return statement.whole
    if statement.is_part_of_year and statement.when and not has_cue(statement.head, Cue.NAME, Cue.WORD):
        return statement.whole  # "Q4 made up 40% of full-year profit."
    owners = [token for token in words if token.is_entity]
    rows = [row for token in statement.lines for row in token.value.rows]
    rows = rows or (before.rows[:1] if before and near and not statement.head else [])
    is_percentage = case.is_own and rows and all(row.unit.name == "%" for row in rows) and not is_multiple
    if is_percentage and all(token.text in rows[0].label.lower() for token in words):
        statement.whole = []  # Under "Labour (% of sales)".
        return []
    if owners and is_percentage:
        if not statement.lines:  # "Women make up 68% of Finance but 24% of Sales."
            statement.head += near.statement.lines if near else []
        statement.whole = []
        return owners
    is_placed = owners and owners[-1] is words[-1] and has_cue(statement.whole[-2:-1], Cue.IN)
    is_member = words[-1].cue is Cue.NAME and not words[-1].value.rows.keys().isdisjoint(index.members)
    is_aimed = words[1:] and has_cue(statement.whole[-2:-1], Cue.IN) and not statement.head
    if is_member and is_aimed and case.is_own:
        statement.head.append(statement.whole.pop())  # "A quarter of the spending went on IT."
        words.pop()
    elif is_placed and case.is_own and not any(token.is_entity for token in statement.head):
        statement.head.insert(0, owners[-1])  # "Exports were 45% of GDP in the North."
    entity = next((token.value for token in statement.head if token.is_entity), None)
    if has_cue(words, Cue.TOTAL) and not any(token.is_entity for token in words):
        entity = before = None
    owner = (entity or (before and before.entity)) if len(index.subjects) > 1 else None
    whole = resolve(statement.whole, [], index, Subject([], Grade.OTHER, entity=owner or None))
    is_rate = whole.grade and whole.rows[0].unit.name == "%"
    if is_rate and not (Cue.SHARE in statement.marks or is_multiple):
        return statement.whole
    case.whole, case.whole_words = whole if whole.grade else None, words
    return []


def set_whole(case: Case, subject: Subject) -> None:
    """A whole and its part each take from the other the line or the entity that they leave out."""
    whole, index = case.whole, case.index
    is_multiple = subject.rows and any(group.unit == "times" for group in case.statement.groups)
    if is_multiple and not whole and (row := everyone(case, subject.rows[0], [])):  # 是整体水平的两倍
        case.whole, case.measure = Subject([row], Grade.LIKELY), "share"
    if not (whole and subject.rows):
        return
    shared = [row for name in subject.names for row in name.rows if row in whole.rows[:1] and is_ratio(row)]
    if case.is_own and shared and not subject.entity:  # "Loans were 85% of deposits", beside that ratio.
        subject.rows = shared
    unit = subject.rows[0].unit.name
    is_its_base = (
        unit == "times"
        and whole.names
        and not whole.entity
        and whole.names[-1].label in subject.rows[0].label
    )
    if case.is_own and (
        is_its_base
        or (
            subject.rows[0] in whole.rows
            and unit in ("%", "times")
            and not any(t.is_entity for t in case.whole_words)
        )
    ):
        case.whole, case.whole_words, case.measure = None, [], "level"  # Under "Net debt/EBITDA".
        return
    if (
        case.is_own
        and is_multiple
        and not any(t.is_entity for t in case.whole_words)
        and (ratio := _ratio_to(case, subject))
    ):
        subject.rows, subject.grade = ratio, Grade.LIKELY
        case.whole, case.whole_words, case.measure = None, [], "level"
        return
    is_titled = all(t.cue is not Cue.WORD or covers(index, t, whole.rows[0]) for t in case.whole_words)
    if case.is_own and subject.entity and case.statement.says("of_its"):
        _narrow(whole, subject.entity.rows)
    is_narrowed = whole.is_sliced or whole.entity or has_cue(case.whole_words, Cue.SLICE)
    if is_titled and case.is_own and not is_narrowed:
        part = next((row for row in subject.rows if row in subject.confirmed), subject.rows[0])
        totals = [b.total for b in part.facts.breakdowns if b.total and part in b.parts]
        whole.rows += [] if whole.names else totals
        _narrow(whole, totals)
    names_entity = any(token.is_entity for token in case.whole_words)
    if not whole.names:
        if names_entity:  # "Twice Acme's"
            case.whole = beside(case, subject, case.whole_words)
        else:
            whole.rows.sort(key=lambda row: (row.label != subject.rows[0].label, row not in index.totals))
        return
    if (
        case.is_own
        and subject.entity
        and subject.is_line_open
        and whole.entity is not subject.entity
        and not (case.is_carried and whole.entity is None)
    ):
        subject.rows, subject.names = list(subject.entity.rows), []  # "Twice as many stores as Acme"
    is_unlike = (
        case.is_own and case.is_carried and (unit != whole.rows[0].unit.name or is_ratio(subject.rows[0]))
    )
    if subject.entity and is_unlike and not whole.entity:  # "A sold 5 tonnes. It brought in 40% of revenue."
        subject.rows, subject.names = list(subject.entity.rows), []
    if subject.entity and subject.grade and not subject.names:  # 甲占总收入的四成
        _narrow(subject, whole.names[-1].rows)
    if subject.rows[0] in index.segments and not subject.names:
        _narrow(subject, index.holding(whole.names[-1]))
    if not names_entity:
        whole.rows.sort(key=lambda row: row not in index.totals)
    if whole.entity:
        return
    if subject.entity and subject.names and subject.rows[0] not in whole.rows:
        _narrow(whole, subject.entity.rows)  # "A third of the visits to A ended in admission."


def _ratio_to(case: Case, subject: Subject) -> list[Series]:
    """Beside "Net debt/EBITDA" and "EV/EBITDA", "3.5 times EBITDA" is one of those two."""
    rows = [row for token in case.whole_words if token.cue is Cue.NAME for row in token.value.rows]
    rows = [row for row in rows if row.unit.name == "times" and row.entity == subject.rows[0].entity]
    if case.statement.lines:
        return [row for row in subject.rows[:1] if rows and row.unit.name == "times" and "/" in row.label]
    return rows


def _narrow(subject: Subject, allowed: Collection[Series]) -> None:
    if rows := [row for row in subject.rows if row in allowed]:
        subject.rows, subject.grade = rows, max(subject.grade, Grade.LIKELY)
