"""Stage 4: names that a writer shortens or paraphrases, and words that only describe the company."""

from __future__ import annotations

from jiedu.claims.atoms import plain
from jiedu.claims.cases import Case
from jiedu.claims.cues import NOUNS, Cue
from jiedu.claims.index import Index, note_kind
from jiedu.claims.statements import Statement
from jiedu.claims.subjects import Grade, Subject
from jiedu.claims.tokens import FIRM_TAGS
from jiedu.claims.vocabulary import expression, listed, vocabulary
from jiedu.language.script import has_han

_NAMING = {*NOUNS, Cue.SHARE, Cue.SHARE_OF, Cue.AND} - {Cue.SELF, Cue.SAME}


def spell_out(statement: Statement, last: Case | None, index: Index) -> None:
    """Rewrite the words before the verb as a writer who shortened nothing would have them."""
    head = statement.head
    if len(index.subjects) == 1 and head:
        del head[: _company_words(statement, last is None, index)]
    for position, token in enumerate(head):  # 销售、管理费用
        model = next((later for later in head[position + 2 :] if later.cue is Cue.NAME), None)
        if model and head[position + 1].cue is Cue.AND and has_han(token.text):
            is_short = token.cue is Cue.WORD or len(token.text) < len(model.text) - 1
            if is_short and (name := index.completed(token.text, model.text)):
                token.cue, token.value = Cue.NAME, name
    nouns = [token for token in (*head, *statement.tail) if token.cue in NOUNS]
    if len(nouns) == 1 and last and last.subject.rows:  # "The margin" and 费用率 are the last subject's.
        noun, row = nouns[0], last.subject.rows[0]
        if noun.text in listed("margins") and (key := vocabulary("indicators")["margins"].get(row.key)):
            noun.cue, noun.value = Cue.NAME, index.indicator(key)
        elif noun in head and row.indicator.nature == "cost" and expression("expense_ratio").match(noun.text):
            statement.marks[Cue.SHARE] = head.pop(head.index(noun))


def _company_words(statement: Statement, is_first: bool, index: Index) -> int:
    """How many opening words name or describe the company, as in "the Swiss watch maker"."""
    head, company = statement.head, plain(index.subjects[0].entity)
    if head[0].cue is Cue.WORD and len(head[0].text) > 1 and company.startswith(head[0].text):
        head[0].cue = Cue.SELF
    for position, token in enumerate(head):
        is_described = position and (not has_han(token.text) or head[0].cue is Cue.SELF)  # 这家物流企业
        if token.cue is Cue.SELF and is_described and not index.table.is_ranking:
            return position
        if token.cue not in (Cue.WORD, Cue.NAME, Cue.SELF) or (token.cue is Cue.NAME and token.value.rows):
            break
    # A table that names no company belongs to the one that its text opens with: 澜溪2024年…
    opening = [token for token in head if statement.when and token.end <= statement.when[0].start]
    is_name = all(t.cue is Cue.WORD for t in opening) and any(t.value in FIRM_TAGS for t in opening)
    is_nameless = not (company or index.table.title) and len(index.table.by_entity) == 1
    return len(opening) if is_first and is_name and is_nameless else 0


def paraphrased(case: Case, subject: Subject) -> Subject:
    """A long label is seldom quoted exactly. One that is nearly the clause's own words is meant."""
    statement, index, is_share = case.statement, case.index, case.measure == "share"
    if not statement.groups or (subject.grade is Grade.EXACT and not is_share):
        return subject
    end = min(token.start for token in (statement.groups[0].figures[0], statement.move) if token)
    said = [t for t in statement.clause.tokens if t.end <= end and t.cue in _NAMING]
    row = index.paraphrased(("" if has_han(statement.clause.words) else " ").join(t.text for t in said))
    if row is None or not all(index.covers(t, row) for t in said if t.cue in (Cue.SLICE, Cue.NAME)):
        return subject
    if is_share != (row.unit.name == "%") and (note_kind(row) or case.measure != "level"):
        return subject
    if is_share:
        case.whole, case.whole_words = None, []
    rows = [row, *(other for other in subject.rows if other is not row and subject.grade)]
    return Subject(rows, max(subject.grade, Grade.LIKELY), subject.names, subject.entity)
