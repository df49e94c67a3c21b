"""Stages 1 and 4: a clause about a survey names an answer and a group, and most other words add nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from jiedu.claims.cues import Cue
from jiedu.claims.index import Grade, Name
from jiedu.claims.subjects import Subject
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.vocabulary import is_among, listed

if TYPE_CHECKING:
    from jiedu.claims.cases import Case
    from jiedu.claims.index import Index
    from jiedu.claims.statements import Statement

_WORDS = (Cue.WORD, Cue.SELF, Cue.SOFT, Cue.SLICE)


def read_as_answers(tokens: list[Token], index: Index) -> None:
    if not (poll := index.poll):
        return
    for before, token, after in zip(tokens[-1:] + tokens, tokens, tokens[1:] + tokens[:1], strict=False):
        is_piece = token.cue is Cue.NAME and token.value.is_nickname and not token.is_entity
        is_piece = is_piece and all(row.unit.name == "%" for row in token.value.rows)
        end = next((end for end, name in ((0, "young"), (-1, "old")) if token.text in listed(name)), None)
        if end is not None and poll.ages:
            rows = (row for row in index.main_rows if row.label == poll.ages[end])
            token.cue, token.value = Cue.NAME, Name(poll.ages[end], dict.fromkeys(rows))
        elif (token.cue in _WORDS or is_piece) and is_among(token.text, "asked"):
            token.cue, token.value = Cue.FILLER, None
        elif token.text == "with" and before.cue is Cue.FIGURE and after.is_entity:
            token.cue = Cue.IN  # "...and 58% with the buses"


def place_answers(statement: Statement) -> None:
    """In "more likely than the old to cycle" the answer is the subject's too, and the rival only a group."""
    versus = statement.marks.get(Cue.VERSUS)
    if versus and has_cue(statement.whole, Cue.NAME) and statement.whole[0].start > versus.start:
        statement.rival, statement.whole = statement.whole, []  # "...against 55% of the old"
    for other in (statement.rival, statement.whole):
        is_group = any(token.cue is Cue.NAME and not token.is_entity for token in other)
        if is_group and statement.lines and not any(t.is_entity for t in (*statement.head, *statement.tail)):
            statement.head += [token for token in other if token.is_entity]
            other[:] = [token for token in other if not token.is_entity]


def sample_meant(case: Case, names: list[Token], near: Case | None) -> Subject | None:
    """How many were asked, where the clause counts people and names no answer."""
    poll, statement = case.index.poll, case.statement
    if not (poll and poll.samples and statement.groups) or any(token.is_entity for token in names):
        return None
    is_count = all(group.unit not in ("%", "points", "times") for group in statement.groups)
    is_part = near is not None and any(row in poll.samples.values() for row in near.subject.rows[:1])
    if not (is_count and (is_part or statement.says("sample"))):
        return None
    named = (token.value for token in names if token in statement.clause.tokens)
    labels = {row.label for name in named for row in name.rows} & set(poll.groups) or {poll.overall}
    rows = [poll.samples[label] for label in labels if label in poll.samples]
    return Subject(rows, Grade.LIKELY, confirmed={*rows}) if len(rows) == 1 else None
