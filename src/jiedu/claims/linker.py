"""The linker: it runs the stages over a text and gathers what they find."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from jiedu.claims import extremes, figures, movements
from jiedu.claims.atoms import Phrases, atoms, plain
from jiedu.claims.cases import Case, Discourse
from jiedu.claims.clauses import sentences
from jiedu.claims.cues import SIGNS, Cue
from jiedu.claims.findings import Finding, Wording, unverifiable
from jiedu.claims.index import Index, spellings
from jiedu.claims.precision import Fit
from jiedu.claims.results import Claim, Linked, LinkedClause, LinkedSentence, Mention
from jiedu.claims.statements import read
from jiedu.claims.timing import locate
from jiedu.claims.tokens import Token, tokenise
from jiedu.facts import Fact, Facts
from jiedu.language.script import Language, language_of

_FEW = 12  # Up to this many subjects are all indexed; of more, only those that a text names.


class Linker:
    """Ties phrases to a table's facts. Build one for a table, and link any number of texts."""

    def __init__(self, subjects: Facts | Sequence[Facts], language: Language | None = None) -> None:
        """`language` is that of corrections and reasons; by default, each text's own."""
        self._subjects = [subjects] if isinstance(subjects, Facts) else list(subjects)
        self._language = language
        self._index: Index | None = None
        self._entities: Phrases[list[Facts]] | None = None

    def link(self, text: str) -> Linked:
        index = self._index_for(text)
        wording = Wording(self._language or language_of(text))
        discourse = Discourse(index)
        found = list(sentences(tokenise(text, index)))
        linked = []
        start = 0
        for number, clauses in enumerate(found):
            is_new_paragraph = "\n" in text[found[number - 1][-1].end : clauses[0].start] if number else True
            cases = discourse.read([read(clause) for clause in clauses], is_new_paragraph)
            judged = [_judge(case) for case in cases]
            end = _opening(text, found[number + 1][0].start) if number + 1 < len(found) else len(text)
            edges = [start, *(_opening(text, clause.start) for clause in clauses[1:]), end]
            parts = [
                LinkedClause(a, b, case.statement.clause.cause, tuple(_mentions(text, case, stated)), _claims(text, case, findings, wording))
                for a, b, case, (findings, stated) in zip(edges, edges[1:], cases, judged, strict=False)
            ]  # fmt: skip
            linked.append(LinkedSentence(start, end, tuple(parts)))
            start = end
        return Linked(text, tuple(linked))

    def _index_for(self, text: str) -> Index:
        subjects = self._subjects if len(self._subjects) <= _FEW else self._named_in(text)
        if self._index is None or self._index.subjects != subjects:
            self._index = Index(subjects)
        return self._index

    def _named_in(self, text: str) -> list[Facts]:
        if self._entities is None:
            self._entities = Phrases()
            for facts in self._subjects:
                for key in {key for name in (facts.entity, facts.own or "", facts.id) for key in spellings(name)}:
                    self._entities.add(key, []).append(facts)
        keys = [atom.key for atom in atoms(plain(text))]
        named = (found for start in range(len(keys)) for _, found in self._entities.at(keys, start))
        subjects = list(dict.fromkeys(facts for found in named for facts in found))
        return subjects or self._subjects[:2]  # With two, a clause that names no entity settles nothing.


def _opening(text: str, start: int) -> int:
    """An opening bracket or quotation mark belongs to the clause after it."""
    while start and text[start - 1] in "(（[【“‘「":
        start -= 1
    return start


def _judge(case: Case) -> tuple[list[Finding], dict[Token, list[Fact]]]:
    statement = case.statement
    if case.parts[0].subject.theme and statement.groups:
        return [unverifiable("no_subject")], {}
    if not statement.clause.has_predicate and not (statement.has(Cue.STREAK) and case.is_loss):
        return [], {}
    found = figures.judge(case)
    findings = found.findings
    changes = [match for match in found.matches if match.role == "change"]
    is_measured = any(match.fit in (Fit.YES, Fit.SIGN, Fit.CLOSE) for match in changes)
    has_sign = statement.has(Cue.POSITIVE, Cue.NEGATIVE) or (statement.has(Cue.STREAK) and case.is_loss)
    is_corrected = any(finding.verdict == "wrong" and not finding.unless for finding in findings)
    is_ranked_move = statement.extreme and not statement.has(Cue.TO)
    is_listed = any(len(group.figures) > 1 and "change" in group.roles for group in statement.groups)
    for part in case.parts:
        has_move = statement.move and not is_ranked_move and not is_listed
        if (has_move and not is_corrected and (not is_measured or statement.has(Cue.STREAK, Cue.STEADY))) or (has_sign and not statement.move):
            findings.append(movements.judge(case, part))
        if statement.extreme and not _is_quoted(case, statement.extreme):
            findings.append(extremes.judge(case, part, statement.extreme, found))
    if case.is_supposed and not case.index.table.estimates:
        findings = [f if f.verdict == "supported" and statement.groups else unverifiable("suppose") for f in findings]
    return findings, found.stated


def _is_quoted(case: Case, word: Token) -> bool:
    following = [token for token in case.statement.clause.tokens if token.start >= word.end]
    return bool(following) and not case.parts[0].subject.entity and case.index.is_titled(word, following[0])


def _claims(text: str, case: Case, findings: list[Finding], wording: Wording) -> tuple[Claim, ...]:
    clause = case.statement.clause
    findings = [_settled(finding) for finding in findings]
    if clause.cause and all(f.verdict == "unverifiable" for f in findings):
        findings = [unverifiable("cause")] if case.statement.has(Cue.CAUSE) or case.statement.groups else []
    if not findings:
        return ()
    wrong = [finding for finding in findings if finding.verdict == "wrong"]
    open_ = [finding for finding in findings if finding.verdict == "unverifiable"]
    first = (wrong or open_ or findings)[0]
    facts = [fact for finding in wrong or findings for fact in finding.facts]
    claim = Claim(
        text[clause.start : clause.end], clause.start, clause.end, first.verdict, first.aspect,
        wording.expected(wrong) or None, wording.reason(first) if first.reason else "", tuple(facts),
    )  # fmt: skip
    return (claim,)


def _settled(finding: Finding) -> Finding:
    """By the end of the sentence it is known whether another figure tied the subject to its row."""
    if finding.unless is None or finding.unless[1].series in finding.unless[0].confirmed:
        return finding
    return replace(unverifiable("no_subject"))


def _mentions(text: str, case: Case, stated: dict[Token, list[Fact]]) -> Iterator[Mention]:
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
