"""Stage 4: a figure's unit outranks a loose name. In "homes sell in 16 days" the homes are not counted."""

from __future__ import annotations

from jiedu.claims.cases import Case
from jiedu.claims.coverage import knows
from jiedu.claims.cues import Cue
from jiedu.claims.index import Grade
from jiedu.claims.labels import is_count, is_tallied, is_timed, note_kind
from jiedu.claims.precision import measures_alike
from jiedu.claims.statements import Statement
from jiedu.claims.subjects import Subject
from jiedu.claims.worked import Worked
from jiedu.facts import Series
from jiedu.language.units import CURRENCIES, NO_UNIT

_MOST_ROWS = 60
_NO_RATE = 200  # A bare figure above this is no percentage.


def set_line_by_unit(case: Case, subject: Subject) -> None:
    """Where no row of the subject can have such a figure, its owner's rows that can come first."""
    statement, index = case.statement, case.index
    if subject.theme or subject.grade < Grade.LOOSE or not subject.rows:
        return
    lead = subject.rows[0]
    if isinstance(lead, Worked) or not all(_cannot_be(statement, row) for row in subject.rows[:4]):
        return
    pool = index.lines_of(lead) if index.owner_of(lead) else index.main_rows[:_MOST_ROWS]
    rows = [row for row in pool if not note_kind(row) and row.facts is lead.facts and _may_be(statement, row)]
    words = {row: len(case.echoes(row)) + any(row in t.value.rows for t in statement.lines) for row in rows}
    rows = [row for row in rows if words[row] == max(words.values())]
    if len(rows) == 1 and (words[rows[0]] or not rows[0].indicator.known or index.owner_of(lead)):
        is_plain = knows(index, statement.head, rows[0]) and not subject.is_sliced
        subject.rows, subject.names = [*rows, *subject.rows] if statement.groups else rows, []
        subject.grade = Grade.LIKELY if is_plain else Grade.LOOSE
    elif statement.groups and not any(
        token.value.is_exact and not token.value.key for token in statement.lines
    ):
        subject.grade, subject.guesses = Grade.LOOSE, subject.rows


def _is_money(statement: Statement) -> bool:
    """A multiple has no unit, but its verb may give one: "costs twice as much"."""
    is_bare = all(group.unit in ("times", *CURRENCIES) for group in statement.groups)
    return is_bare and (statement.says("priced") or Cue.GAIN in statement.marks)


def _counts(statement: Statement) -> bool:
    numbers = (group.figures[0].value for group in statement.groups if not group.stray)
    return all(group.unit not in CURRENCIES for group in statement.groups) and any(
        number.unit == NO_UNIT and not number.decimals and number.value > _NO_RATE for number in numbers
    )


def _cannot_be(statement: Statement, row: Series) -> bool:
    held = row.unit.name
    if _is_money(statement) and is_count(row):
        return True
    if _counts(statement):
        return held == "%" or (held in CURRENCIES and any(group.counts for group in statement.groups))
    said = {group.unit for group in statement.groups} - {"", "%", "points", "times"}
    is_length = any(measures_alike(unit, "days") for unit in said)
    is_other = bool(held) or (is_tallied(row) and not is_timed(row))
    return is_length and is_other and not measures_alike(held, "days")


def _may_be(statement: Statement, row: Series) -> bool:
    held = row.unit.name
    if _is_money(statement):
        return held in CURRENCIES
    if _counts(statement):
        return held not in ("%", "times", *CURRENCIES) and not measures_alike(held, "days")
    return measures_alike(held, "days") or (not held and is_timed(row))
