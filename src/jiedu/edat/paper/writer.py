"""Nothing ties these systems' words to the table, so a reader gets only the sentences that check out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from jiedu.claims import Linker
from jiedu.claims.results import LinkedClause
from jiedu.commentary import Brief, Commentary, Figure, Section, Sentence, Writer
from jiedu.facts import Facts
from jiedu.language.script import Language


@dataclass
class CheckedWriter:
    drafts: Callable[[Sequence[Facts]], list[str]]
    language: Language
    fallback: Writer

    def write(self, subjects: list[Facts], brief: Brief) -> list[Commentary]:
        return self.check(subjects, self.drafts(subjects), brief)

    def check(self, subjects: list[Facts], drafts: list[str], brief: Brief) -> list[Commentary]:
        commentaries = []
        for facts, draft in zip(subjects, drafts, strict=True):
            topic = facts.table.topic or facts.title
            is_wanted = brief.language in (None, self.language) and brief.topics in ((), (topic,))
            if is_wanted and (sentences := _supported(facts, draft)):
                section = Section(topic, sentences, self.language, "model")
                commentary = Commentary(
                    facts.id, facts.title, self.language, [section], facts, [*facts.warnings]
                )
            else:
                [commentary] = self.fallback.write([facts], brief)
                commentary.warnings.append(
                    "The model wrote nothing on this that the table supports, so the built-in analyst did."
                )
            commentaries.append(commentary)
        return commentaries


def _supported(facts: Facts, draft: str) -> list[Sentence]:
    """The opening sentences, up to the first in doubt: a later one may lean on it for its subject."""
    sentences = []
    for sentence in Linker(facts).link(draft).sentences:
        text = draft[sentence.start : sentence.end]
        grounds = [fact for clause in sentence.clauses for claim in clause.claims for fact in claim.facts]
        if not (grounds and text.rstrip().endswith(("。", ".")) and all(map(_is_safe, sentence.clauses))):
            break
        start = sentence.start + len(text) - len(text.lstrip())
        figures = [
            Figure(mention.start - start, mention.end - start, mention.facts[0])
            for clause in sentence.clauses
            for mention in clause.mentions
            if mention.kind == "figure"
        ]
        sentences.append(Sentence(text.strip(), tuple(figures), tuple(grounds)))
    return sentences


def _is_safe(clause: LinkedClause) -> bool:
    """A clause that claims nothing may only set the period: a bare verdict cannot be checked."""
    if clause.cause or any(mention.kind == "figure" and not mention.facts for mention in clause.mentions):
        return False
    if clause.claims:
        return all(claim.verdict == "supported" for claim in clause.claims)
    return bool(clause.mentions) and all(mention.kind == "period" for mention in clause.mentions)
