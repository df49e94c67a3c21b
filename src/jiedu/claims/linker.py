"""The linker: it runs the stages over a text and gathers what they find."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from jiedu.claims import extremes, figures, movements
from jiedu.claims.cases import Case
from jiedu.claims.clauses import Clause, sentences
from jiedu.claims.cues import SIGNS, Cue
from jiedu.claims.discourse import Discourse
from jiedu.claims.figures import Figures
from jiedu.claims.findings import Finding, Wording, unverifiable
from jiedu.claims.index import Index
from jiedu.claims.matches import Stated
from jiedu.claims.precision import Fit
from jiedu.claims.reader import read
from jiedu.claims.results import Claim, Linked, LinkedClause, LinkedSentence, Mention
from jiedu.claims.statements import Statement
from jiedu.claims.timing import locate
from jiedu.claims.tokens import Token, tokenise
from jiedu.claims.vocabulary import expression
from jiedu.facts import Facts
from jiedu.language.names import Names
from jiedu.language.script import Language, language_of

_FEW = 12  # Up to this many subjects are all indexed; of more, only those that a text names.
_MUCH, _LITTLE = 3, 30  # In percent, the least change that "sharply" fits and the most that "slightly" does.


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
            judged = [
                (case, _judge(case)) for case in discourse.read(list(map(read, clauses)), is_new_paragraph)
            ]
            if index.table.is_pair:
                _spare_strangers([found for _, found in judged])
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


def _judge(case: Case) -> Figures:
    """The findings on the figures, and then on whatever they leave untested."""
    statement = case.statement
    is_losing = statement.has(Cue.STREAK) and case.is_loss
    if not (statement.clause.has_predicate or is_losing):
        return Figures()
    if case.subject.theme and statement.groups:
        return Figures([unverifiable("no_subject")])
    found = figures.judge(case)
    has_sign = not statement.move and (is_losing or statement.has(Cue.POSITIVE, Cue.NEGATIVE))
    if has_sign or _is_move_open(case, found):
        found.findings += [movements.judge(case, part) for part in case.parts]
    if statement.extreme and not _is_quoted(case, statement.extreme):
        found.findings += [extremes.judge(case, part, statement.extreme, found) for part in case.parts]
    if case.is_supposed and not case.index.table.estimates:
        hits = sum(
            f.verdict == "supported" or (f.aspect == "period" and len(found.matches) > 2)
            for f in found.findings
        )
        is_held = statement.groups and (hits > 1 or hits == len(found.findings))  # The table supposes it too.
        found.findings = found.findings if is_held else [unverifiable("suppose")]
    elif word := _unknown_verb(statement) or _unfit_degree(statement, found.findings):
        found.findings.append(unverifiable("word", other=word))
    return found


def _unknown_verb(statement: Statement) -> str:
    """Right figures do not make "revenue withered to 900" true: its verb may give a direction."""
    tokens = [] if statement.move or statement.extreme else statement.clause.tokens
    for position, (joint, figure) in enumerate(pairwise(tokens)):
        if joint.cue in (Cue.FIGURE, Cue.IS):
            break
        if joint.cue is Cue.TO and figure.cue is Cue.FIGURE:
            near = tokens[max(position - 2, 0) : position + 1]
            return next((token.text for token in near if token.is_verb or token.value == "v"), "")
    return ""


def _unfit_degree(statement: Statement, findings: list[Finding]) -> str:
    """A word such as "sharply" or 小幅 that the size of the change does not bear out."""
    rates = [abs(fact.value) for finding in findings for fact in finding.facts[:1] if fact.kind == "rate"]
    if not (rates and statement.move) or (max(rates) >= _MUCH and min(rates) <= _LITTLE):
        return ""
    word = expression("much" if max(rates) < _MUCH else "little").search(statement.clause.words)
    return word[0] if word else ""


def _spare_strangers(judged: list[Figures]) -> None:
    """An excerpt's text speaks of much else. If no figure of a sentence is in the table, it is about that."""
    missed = [f for each in judged for f in each.findings if f.aspect == "figure"]
    is_tied = any(match.fit > Fit.NO and match.digits > 1 for each in judged for match in each.matches)
    if len(missed) > 1 and not is_tied:
        for each in judged:
            each.findings = [unverifiable("no_subject") if f.aspect == "figure" else f for f in each.findings]


def _is_move_open(case: Case, found: Figures) -> bool:
    """A change that has its figure has had its direction tested too."""
    statement = case.statement
    if not statement.move or (statement.extreme and not statement.has(Cue.TO)):
        return False
    if any(finding.verdict == "wrong" and not finding.unless for finding in found.findings):
        return False
    changes = [match for match in found.matches if match.role == "change"]
    is_measured = any(match.fit >= Fit.SIGN or len(match.group.figures) > 1 for match in changes)
    return not is_measured or statement.has(Cue.STREAK, Cue.STEADY)


def _is_quoted(case: Case, word: Token) -> bool:
    following = [token for token in case.statement.clause.tokens if token.start >= word.end]
    return bool(following) and not case.subject.entity and case.index.is_titled(word, following[0])


def _linked(text: str, cut: tuple[int, int], case: Case, found: Figures, wording: Wording) -> LinkedClause:
    clause = case.statement.clause
    findings = [_settled(finding) for finding in found.findings]
    if clause.cause and all(finding.verdict == "unverifiable" for finding in findings):
        findings = [unverifiable("cause")] if case.statement.has(Cue.CAUSE) or case.statement.groups else []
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


def _settled(finding: Finding) -> Finding:
    """By the end of the sentence it is known whether another figure tied the subject to its row."""
    if finding.unless is None or finding.unless[1] in finding.unless[0].confirmed:
        return finding
    return unverifiable("no_subject")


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
