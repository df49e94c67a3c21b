"""Stage 4: which of an owner's lines a clause means, where it names none."""

from __future__ import annotations

from jiedu.claims.atoms import roots
from jiedu.claims.cases import Case
from jiedu.claims.coverage import knows
from jiedu.claims.cues import Cue
from jiedu.claims.index import Grade
from jiedu.claims.labels import is_change, is_count, is_timed
from jiedu.claims.precision import is_convertible
from jiedu.claims.statements import Statement
from jiedu.claims.subjects import Subject
from jiedu.claims.tokens import has_cue
from jiedu.claims.vocabulary import listed
from jiedu.claims.worked import Worked
from jiedu.facts import Series
from jiedu.language.units import CURRENCIES


def set_line(case: Case, subject: Subject) -> None:
    """Where the line is open, the clause's other words, its unit or its verb may suit only one."""
    statement, index = case.statement, case.index
    if _is_settled(case, subject):
        return
    owned = list(subject.entity.rows if subject.entity and not statement.lines else subject.rows)
    is_unsuited = bool(owned) and all(map(is_count, owned)) and not _suits(case, owned[0])
    if (case.is_carried or is_unsuited) and owned and not subject.entity:  # Its label's other columns.
        owned += [row for row in index.rows if (row.measure or is_unsuited) and row.label == owned[0].label]
    pool = [row for row in owned if not index.is_note(row)] or owned
    if _speaks_of_return(case) and (returns := [row for row in pool if is_change(row) and row.periods[1:]]):
        subject.rows, subject.grade, subject.confirmed = returns, Grade.LIKELY, set()
        return
    if _ranks_speed(statement) and (timed := [row for row in pool if is_timed(row)]) and timed != pool:
        subject.rows, subject.grade = timed, min(subject.grade, Grade.LIKELY) if timed[1:] else Grade.LIKELY
        return
    if subject.theme or not subject.grade or len(set(map(index.line_of, pool))) < 2:
        return
    shared = frozenset.intersection(*(roots(_headers(row)) for row in pool))
    echoes = {row: len(case.echoes(row) - shared) for row in pool if _suits(case, row)}
    most = max(echoes.values(), default=0)
    rows = [row for row in echoes if echoes[row] == most and (most or is_unsuited or row in subject.rows)]
    if most and len(subject.rows) > 1:  # 同比 is not 累计同比.
        anchor = case.timing.when.anchor
        pick = max if case.timing.is_cumulative or (anchor and 1 < anchor.months < 12) else min
        length = pick(len(_headers(row)) for row in rows)
        rows = [row for row in rows if len(_headers(row)) == length or not is_change(row)]
    if len(set(map(index.line_of, rows))) != 1 or rows == subject.rows:
        return
    is_plain = knows(index, statement.head, rows[0]) and not has_cue(statement.head, Cue.SLICE)
    is_only_one = is_plain and subject.is_line_open and not (statement.extreme or subject.is_sliced)
    if most or is_only_one or is_unsuited or Cue.COUNT in statement.marks:
        subject.rows, subject.names = rows, [name for name in subject.names if rows[0] in name.rows]
        if is_plain and len(rows) == 1 and not statement.lines:
            subject.grade, subject.is_sliced = Grade.LIKELY, False


def _headers(row: Series) -> str:
    return f"{row.label} {row.measure}"


def _is_settled(case: Case, subject: Subject) -> bool:
    """A clause that only ranks the figure just given, or compares it with an earlier one, keeps its row."""
    statement = case.statement
    if not (case.is_carried and subject.confirmed):
        return False
    if statement.extreme and not (statement.groups or statement.move):
        return True
    return bool(statement.base and not statement.head) and all(_suits(case, row) for row in subject.confirmed)


def _speaks_of_return(case: Case) -> bool:
    """A fund that lost money had a return below zero."""
    statement = case.statement
    is_signed = statement.has(Cue.LOSS, Cue.GAIN, Cue.POSITIVE, Cue.NEGATIVE) or statement.says(
        "its_benchmark"
    )
    is_named = any(token.is_entity for token in statement.head) and not has_cue(statement.head, Cue.AND)
    is_open = not statement.lines and (is_named or case.is_carried or Cue.COUNT in statement.marks)
    return is_signed and is_open and all(group.unit in ("%", "points") for group in statement.groups)


def _ranks_speed(statement: Statement) -> bool:
    """ "The slowest carrier" and 回款最快, with no word of growth."""
    is_growth = statement.move or statement.lines or statement.has(Cue.GROWTH, Cue.DECLINE, Cue.CAGR)
    return bool(statement.extreme and statement.extreme.text in listed("quickest") and not is_growth)


def _suits(case: Case, row: Series) -> bool:
    """Whether the row has the unit and the periods that the clause needs."""
    statement, held = case.statement, row.unit.name
    units = {group.unit for group in statement.groups} - {"", "times"}
    if isinstance(row, Worked) or not all(is_convertible(unit, held) for unit in units - {"%", "points"}):
        return False
    if is_count(row) and not units.isdisjoint(CURRENCIES):
        return False
    if (
        statement.extreme
        and statement.extreme.text in listed("pricing")
        and held not in (*CURRENCIES, "times")
    ):
        return False
    if Cue.BUDGET in statement.marks and statement.has(Cue.COUNT, Cue.STREAK):
        return bool(row.to_budget())
    if statement.when and not (row.periods or statement.groups or case.echoes(row)):
        return not row.facts.periods
    if case.moves(Cue.UP, Cue.DOWN, Cue.FLAT) or statement.base or Cue.ON_YEAR in statement.marks:
        return len(row.periods) > 1 or is_change(row) or bool(case.echoes(row) and not statement.base)
    is_level = case.measure == "level" and not (case.move or case.index.notes.get(row))
    return held == "%" or not (is_level and "%" in units)
