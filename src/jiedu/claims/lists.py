"""Stage 5: a list of long figures that stand in one row shows which row it is, whatever its words."""

from __future__ import annotations

from dataclasses import replace

from jiedu.claims import tracks
from jiedu.claims.atoms import terms
from jiedu.claims.cases import Case, Part
from jiedu.claims.cues import NOUNS, Cue
from jiedu.claims.index import Grade
from jiedu.claims.labels import note_kind, trimmed
from jiedu.claims.precision import Fit, digits, fit
from jiedu.claims.statements import Group
from jiedu.claims.subjects import Subject
from jiedu.facts import Series

_MOST_ROWS = 80
_MOST_PERIODS = 12
_BEYOND_CHANCE = 6  # Digits, in all the figures that fit.
_ALIKE = 0.6  # The part of a label's words that a paraphrase keeps.


def row_of(case: Case, group: Group) -> Series | None:
    """The one row that holds the whole list, or most of it, in any order."""
    if len(group.figures) < 2 or case.move or len(case.index.rows) > _MOST_ROWS:
        return None
    numbers, scales = [figure.value for figure in group.figures], case.index.scales
    found = []
    for row in case.index.rows:
        cells = row.values()[-_MOST_PERIODS:]
        held = [n for n in numbers if any(fit(n, cell, 1, scales) is Fit.YES for cell in cells)]
        if 2 * len(held) > len(numbers) and sum(map(digits, held)) >= _BEYOND_CHANCE:
            found.append(row)
    return found[0] if len(found) == 1 else None


def read_as(case: Case, row: Series) -> Case:
    """The same clause, said of that row."""
    return replace(case, parts=[Part(Subject([row], Grade.LIKELY), [tracks.level(row)])], measure="level")


def names_another(case: Case, row: Series) -> bool:
    """Whether the last line that it names is a sibling of the row, and it has no word of the row's own."""
    lines = [
        t.value for t in case.statement.lines if t.value.rows and not terms(t.text) <= case.index.context
    ]
    if not lines or len(case.parts) > 1 or not case.subject.grade or row in case.index.totals:
        return False
    is_sibling = any(
        other.label != row.label for other in lines[-1].rows if other in case.index.siblings_of(row)
    )
    is_unspoken = all(row not in line.rows for line in lines) and terms(row.label).isdisjoint(
        terms(case.statement.clause.words)
    )
    return is_sibling and is_unspoken and lines[-1].is_exact


def may_mean(case: Case, row: Series) -> bool:
    """Whether the clause has most of the row's label or, for a total, only words of the title."""
    statement, index = case.statement, case.index
    nouns = [t for t in (*statement.head, *statement.tail) if t.cue in NOUNS and t.cue is not Cue.SELF]
    if any(token.cue in (Cue.SLICE, Cue.PEERS) and not index.covers(token, row) for token in nouns):
        return False
    if any(token.is_entity and row not in token.value.rows for token in nouns):
        return False
    if row in index.totals:
        named = [token for token in nouns if token.cue in (Cue.NAME, Cue.WORD)]
        said = terms(" ".join(trimmed(token.text) for token in named))
        is_titled = bool(said) and len(said & index.context) >= _ALIKE * len(said)
        others = {
            other
            for token in named
            if token.cue is Cue.NAME and token.value.is_exact
            for other in token.value.rows
        }
        labels = {other.label for other in others if other not in index.totals and not note_kind(other)}
        return is_titled and len(labels) != 1 and (case.measure == "share") == (note_kind(row) == "share")
    label = terms(trimmed(row.label))
    return len(label) > 3 and len(label & terms(statement.clause.words)) >= _ALIKE * len(label)
