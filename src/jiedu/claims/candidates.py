"""Stage 4: the rows that a clause's words leave open, where they did not settle on the right one."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from jiedu.claims.atoms import roots
from jiedu.claims.cases import Case
from jiedu.claims.coverage import covers
from jiedu.claims.cues import EARLIER, NOUNS, Cue
from jiedu.claims.index import Grade, Name
from jiedu.claims.labels import is_count, note_kind
from jiedu.claims.modifiers import is_elsewhere
from jiedu.claims.precision import is_convertible
from jiedu.claims.statements import Group
from jiedu.claims.tokens import has_cue
from jiedu.claims.worked import Worked, first_row
from jiedu.facts import Series
from jiedu.language.units import CURRENCIES

_MOST_ROWS = 60


def _is_one_line(name: Name) -> bool:
    return len({row.label for row in islice(name.rows, _MOST_ROWS)}) == 1


class Candidates:
    def __init__(self, case: Case, group: Group) -> None:
        statement, self._case, self._index = case.statement, case, case.index
        self._nouns = [token for token in (*statement.head, *statement.tail) if token.cue in NOUNS]
        names = [token.value for token in statement.lines]
        self._is_owned = any(token.is_entity for token in self._nouns) or bool(case.owner and case.is_owned)
        self._lines: list[Name] = [  # A ratio worked out for the whole is not a segment's.
            name for name in names if not all(row.is_derived and self._is_owned for row in name.rows)
        ]
        self._lacks_line = len(self._lines) < len(names)  # It names an indicator that the table lacks.
        self._has_words = any(token.cue is Cue.WORD and not token.is_verb for token in self._nouns)
        after = (t.value for t in statement.lines if 0 <= t.start - group.figures[0].end <= len(" of "))
        self._counted = {
            row for name in after for row in name.rows if _is_one_line(name)
        }  # "860 hours of overtime"
        self.unit, self._is_count = group.unit, group.counts and not group.unit
        self.names_no_row = self._lacks_line or (self._has_words and not self._lines)
        self.is_per_unit = statement.says("per_unit")
        self._pool = self._owned()[:_MOST_ROWS]

    def rows(self) -> Iterator[tuple[Series, bool]]:
        """Each with whether the words or the unit point to it."""
        case = self._case
        is_other = case.subject.is_sliced and not case.subject.grade
        for row in self._pool:
            slices = (token for token in self._nouns if token.cue in (Cue.SLICE, Cue.PEERS))
            if self._is_barred(row) or not all(covers(self._index, token, row) for token in slices):
                continue
            if self._is_named(row) or self._is_carried(row):
                yield from [(row, not self._has_words)] * (not is_other)
            elif self._is_echoed(row) or (row in self._counted and self.unit != "%"):
                yield row, self.unit == row.unit.name != "%"
            elif self._is_open(row) and not is_other:
                yield row, self._is_owned and self.unit == row.unit.name not in ("", "%")

    def pairs(self) -> Iterator[tuple[Series, Series]]:
        """Two lines of one owner, that between them have every line which is named."""
        index, whole = self._index, self._case.whole
        rows = [row for row in self._pool if note_kind(row) in ("", "budget") and not self._is_barred(row)]
        wholes = {row.label for row in whole.rows} if whole and whole.grade >= Grade.LIKELY else None
        for first in rows:
            if not (self._is_carried(first) or self._is_echoed(first) or self._may_lead(first)):
                continue
            for second in rows:
                if second is first or index.owner_of(first) != index.owner_of(second):
                    continue
                is_all = all(self._is_in(line, first) or self._is_in(line, second) for line in self._lines)
                if is_all and (wholes is None or second.label in wholes):
                    yield first, second

    def _may_lead(self, row: Series) -> bool:
        if self._lacks_line:
            return self.is_per_unit
        case = self._case
        if case.subject.grade is Grade.EXACT and case.subject.rows[0] in self._index.members:
            return row is case.subject.rows[0]  # One of a list of things is not what another is a share of.
        return bool(self._lines or self.is_per_unit or (self._is_owned and self._index.owner_of(row)))

    def _owned(self) -> list[Series]:
        """The rows of whoever is named or being spoken of. With no one, those of the whole."""
        case, index = self._case, self._index
        named = [row for token in self._nouns if token.is_entity for row in token.value.rows]
        owned = named or list(case.owner.rows if case.owner else ())
        if self._is_owned or (owned and index.is_market):
            return owned
        carried = [row for row in case.subject.rows[:1] if case.is_carried and isinstance(row, Worked)]
        wholes = index.aggregates[:_MOST_ROWS]
        columns = {row.label: index.column_of(row) for row in index.main_rows[:_MOST_ROWS]}
        sums = [index.sum_of(column) for column in columns.values() if len(column) > 1 and not index.totals]
        is_anyone = not owned and (case.is_adrift or case.statement.extreme)
        return list(
            dict.fromkeys([*owned, *carried, *wholes, *sums, *(index.rows[:_MOST_ROWS] if is_anyone else ())])
        )

    def _is_barred(self, row: Series) -> bool:
        statement = self._case.statement
        is_undated = not row.periods and has_cue(statement.when, *EARLIER)
        return is_undated or is_elsewhere(statement.head, row, self._index)

    def _is_in(self, line: Name, row: Series) -> bool:
        lead = first_row(row)
        if lead in line.rows or (lead in self._index.segments and lead in self._index.holding(line)):
            return True
        rows = islice(line.rows, _MOST_ROWS)
        return any(
            lead in self._index.notes.get(each, ()) or lead.key == f"{each.key}_growth" for each in rows
        )

    def _is_named(self, row: Series) -> bool:
        """Of the rows that share a name, the sentence may already have picked one."""
        subject = self._case.subject
        is_picked = subject.grade >= Grade.LIKELY and any(
            self._index.line_of(other) != self._index.line_of(row) for other in subject.rows
        )
        if is_picked and row not in subject.rows and any(row in line.rows for line in self._lines):
            return False
        return bool(self._lines) and all(self._is_in(line, row) for line in self._lines)

    def _is_carried(self, row: Series) -> bool:
        return self._case.is_carried and row in self._case.subject.rows[:1]

    def _is_echoed(self, row: Series) -> bool:
        """Whether the clause has a word of the row's label, besides those of the lines that it names."""
        named = roots(" ".join(other.label for line in self._lines for other in list(line.rows)[:3]))
        said = roots(" ".join(token.text for token in self._nouns if not token.is_entity)) & roots(row.label)
        own = (said | self._case.echoes(row)) - named - roots(self._index.table.title)
        is_free = self._has_words or self._lacks_line or not self._lines
        return is_free and bool(own) and not row.indicator.known

    def _is_open(self, row: Series) -> bool:
        """No line is named but by words that may be anything; or the figure is not in that line's unit."""
        case = self._case
        lines = [other for line in self._lines for other in line.rows]
        if case.is_carried and case.subject.names and not case.subject.is_line_open:
            lines = case.subject.rows[:1]
        if self._is_count and self._is_owned and is_count(row):  # "Sales fell to 324 cups."
            return all(line.unit.name in CURRENCIES for line in lines)
        is_whole = not (self._has_words or self._index.owner_of(row)) and len(self._index.table.by_entity) > 1
        is_its_unit = self.unit == row.unit.name != "" and all(
            self.unit not in (line.unit.name, line.doubted_unit.name) for line in lines
        )
        is_tied = lines and (case.is_carried or (is_its_unit and self.unit != "%"))
        if self._lacks_line or not (self._is_owned or is_whole or is_tied):
            return False
        is_loose = case.is_carried or has_cue(self._nouns, Cue.WORD) or len(case.statement.groups) > 1
        is_unlike = not any(line.unit.name and is_convertible(self.unit, line.unit.name) for line in lines)
        is_loose = is_loose or (is_unlike and any(line.is_nickname for line in self._lines))
        is_loose = is_loose or (self.unit in CURRENCIES and all(map(is_count, lines)))
        return not lines or (is_its_unit and is_loose and not case.move)
