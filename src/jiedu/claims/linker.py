"""The linker: it runs the stages over a text and gathers what they find."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from jiedu.claims.cases import Case
from jiedu.claims.clauses import Clause, sentences
from jiedu.claims.cues import SIGNS, Cue
from jiedu.claims.discourse import Discourse
from jiedu.claims.figures import Figures
from jiedu.claims.findings import Finding, Wording, unverifiable
from jiedu.claims.index import Index
from jiedu.claims.judging import judge_sentence
from jiedu.claims.matches import Stated
from jiedu.claims.reader import read
from jiedu.claims.results import Claim, Linked, LinkedClause, LinkedSentence, Mention
from jiedu.claims.scanning import tokenise
from jiedu.claims.timing import locate
from jiedu.facts import Facts
from jiedu.language.names import Names
from jiedu.language.script import Language, language_of
from jiedu.lazy import cached_property

_FEW = 12  # Up to this many subjects are all indexed; of more, only those that a text names.


class Linker:
    """Ties phrases to a table's facts. Build one for a table, and link any number of texts."""

    def __init__(self, subjects: Facts | Sequence[Facts], language: Language | None = None) -> None:
        """`language` is that of corrections and reasons; by default, each text's own."""
        self._subjects = [subjects] if isinstance(subjects, Facts) else list(subjects)
        self._language = language
        self._index: Index | None = None

    def link(self, text: str) -> Linked:
        index = self._index_for(text)
        wording = Wording(self._language or language_of(text))
        discourse = Discourse(index)
        found = list(sentences(tokenise(text, index)))
        edges = [0, *(_opening(text, clauses[0].start) for clauses in found[1:]), len(text)]
        linked = []
        said_to = 0
        for clauses, start, end in zip(found, edges, edges[1:], strict=False):
            is_new_paragraph = "\n" in text[said_to : clauses[0].start]
            judged = judge_sentence(discourse.read(list(map(read, clauses)), is_new_paragraph))
            cuts = pairwise([start, *(_opening(text, clause.start) for clause in clauses[1:]), end])
            parts = (_linked(text, cut, *each, wording) for cut, each in zip(cuts, judged, strict=True))
            linked.append(LinkedSentence(start, end, tuple(parts)))
            said_to = clauses[-1].end
        return Linked(text, tuple(linked))

    def _index_for(self, text: str) -> Index:
        subjects = self._subjects
        if len(subjects) > _FEW:
            # With two, a clause that names no entity settles nothing.
            subjects = self._entities.owners(text) or subjects[:2]
        if self._index is None or self._index.subjects != subjects:
            self._index = Index(subjects)
        return self._index

    @cached_property
    def _entities(self) -> Names[Facts]:
        return Names(
            (name, facts) for facts in self._subjects for name in {facts.entity, facts.own or "", facts.id}
        )


def _opening(text: str, start: int) -> int:
    """An opening bracket or quotation mark belongs to the clause after it."""
    while start and text[start - 1] in "(（[【“‘「":
        start -= 1
    return start


def _linked(text: str, cut: tuple[int, int], case: Case, found: Figures, wording: Wording) -> LinkedClause:
    clause = case.statement.clause
    findings = found.findings
    if clause.cause and all(finding.verdict == "unverifiable" for finding in findings):
        findings = (
            [unverifiable("cause")] if Cue.CAUSE in case.statement.marks or case.statement.groups else []
        )
    claims = (_claim(text, clause, findings, wording),) if findings else ()
    return LinkedClause(*cut, clause.cause, tuple(_mentions(text, case, found.stated)), claims)


def _claim(text: str, clause: Clause, findings: list[Finding], wording: Wording) -> Claim:
    """A clause is as good as the worst of its parts."""
    wrong = [finding for finding in findings if finding.verdict == "wrong"]
    worst = (wrong or [finding for finding in findings if finding.verdict == "unverifiable"] or findings)[0]
    return Claim(
        text[clause.start : clause.end],
        clause.start,
        clause.end,
        worst.verdict,
        worst.aspect,
        wording.expected(wrong) or None,
        wording.reason(worst) if worst.reason else "",
        tuple(fact for finding in wrong or findings for fact in finding.facts),
    )


def _mentions(text: str, case: Case, stated: Stated) -> Iterator[Mention]:
    rows = [row for part in case.parts for row in part.subject.rows[:1]] or case.index.rows[:1]
    for token in case.statement.clause.tokens:
        span = (token.start, token.end, text[token.start : token.end])
        if token.cue is Cue.FIGURE:
            yield Mention("figure", *span, facts=tuple(stated.get(token, ())))
        elif token.cue is Cue.PERIOD:
            periods, is_sure = locate(rows[0], token.value, case.timing) if rows else ([], False)
            yield Mention("period", *span, period=periods[0] if periods and is_sure else None)
        elif token.cue is Cue.NAME and token.value.rows:
            yield Mention("entity" if token.value.is_entity else "indicator", *span, name=token.value.label)
        elif token.cue in SIGNS:
            yield Mention("direction", *span, sign=SIGNS[token.cue])
