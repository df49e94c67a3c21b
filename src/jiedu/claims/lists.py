"""Stage 5: a list of long figures that stand in one row shows which row it is, whatever its words."""

from __future__ import annotations

from dataclasses import replace

from jiedu.claims import tracks
from jiedu.claims.atoms import terms
from jiedu.claims.cases import Case, Part
from jiedu.claims.coverage import covers
from jiedu.claims.cues import NOUNS, Cue
from jiedu.claims.index import Grade
from jiedu.claims.labels import note_kind, trimmed
from jiedu.claims.precision import Fit, digits, fit
from jiedu.claims.statements import Group
from jiedu.claims.subjects import Subject
from jiedu.claims.tokens import has_cue
from jiedu.facts import Fact, Series
from jiedu.language.mentions import NumberMention

_MOST_ROWS = 80
_MOST_PERIODS = 12
_BEYOND_CHANCE = 6  # Digits, in all the figures that fit.
_ALIKE = 0.6  # The part of a label's words that a paraphrase keeps.


def row_of(case: Case, group: Group) -> Series | None:
    """The one row that holds the whole list, or most of it, in any order."""
    if case.move or group.stray or len(case.index.rows) > _MOST_ROWS:
        return None
    numbers = [figure.value for figure in group.figures]
    found = []
    for row in case.index.rows:
        held = [number for number in numbers if cell_of(case, row, number)]
        if 2 * len(held) > len(numbers) and sum(map(digits, held)) >= _BEYOND_CHANCE:
            found.append(row)
    return found[0] if len(found) == 1 else None


def cell_of(case: Case, row: Series, number: NumberMention) -> Fact | None:
    cells = row.values()[-_MOST_PERIODS:]
    return next((cell for cell in cells if fit(number, cell, 1, case.index.scales) is Fit.YES), None)


def read_as(case: Case, row: Series) -> Case:
    """The same clause, said of that row."""
    return replace(case, parts=[Part(Subject([row], Grade.LIKELY), [tracks.level(row)])], measure="level")


def names_another(case: Case, row: Series) -> bool:
    """Whether it names a peer or a sibling of the row, and has no word that is the row's alone."""
    statement, index = case.statement, case.index
    tokens = [t for t in (*statement.head, *statement.tail) if t.cue is Cue.NAME and t.value.rows]
    if row in index.totals or sum(bool(part.subject.names) for part in case.parts) > 1:
        return False
    if not case.subject.grade or has_cue(statement.head, Cue.TOTAL, Cue.PEERS):
        return False
    if owners := [token.value for token in tokens if token.is_entity]:
        is_same_line = any(index.line_of(other) == index.line_of(row) for other in owners[-1].rows)
        return is_same_line and all(row not in owner.rows for owner in owners) and owners[-1].is_exact
    lines = [token.value for token in tokens if not terms(token.text) <= index.context]
    siblings = {other for other in index.siblings_of(row) if other.label != row.label}
    is_sibling = any(line.is_exact and not siblings.isdisjoint(line.rows) for line in lines[-1:])
    own = terms(row.label) - terms(" ".join(line.label for line in lines))
    is_unspoken = all(row not in line.rows for line in lines) and own.isdisjoint(
        terms(statement.clause.words)
    )
    return is_sibling and is_unspoken


def may_mean(case: Case, row: Series) -> bool:
    """Whether the clause has most of the row's label or, for a total, only words of the title."""
    statement, index = case.statement, case.index
    nouns = [t for t in (*statement.head, *statement.tail) if t.cue in NOUNS and t.cue is not Cue.SELF]
    if any(token.cue in (Cue.SLICE, Cue.PEERS) and not covers(index, token, row) for token in nouns):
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
    shared = len(label & terms(statement.clause.words))
    is_free = not any(token.cue is Cue.NAME and token.value.rows for token in nouns)
    return len(label) > 3 and (shared >= _ALIKE * len(label) or (is_free and shared > 2))
