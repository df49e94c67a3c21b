"""The sentences of a document that speak of one entity in one period, and that its table bears out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

from jiedu.claims import Linker
from jiedu.claims.results import LinkedClause
from jiedu.documents import Document
from jiedu.facts import Facts
from jiedu.language.headings import is_heading, unnumbered
from jiedu.language.names import Names
from jiedu.language.periods import Period
from jiedu.language.script import fold
from jiedu.language.timing import is_about, period_named

_FEWEST_OWN_LETTERS = 24
_SELF = re.compile(
    r"(?:^|[,:、年内期末度 ])(?:本|该)?(?:公司|集团|本行|我们)|\b(?:the (?:company|group|firm)|we|our)\b"
)
# Beside a name, these make the sentence about somebody else.
_RELATIVE_AFTER = re.compile(
    r"[的之]?(?:主要)?(?:竞争|对手|同行|同业|子公司|旗下|供应商|母公司|参股|控股|不同|相反|相比|以外|之外)"
    r"|(?:['’]s?)? (?:\w+ )?(?:rival|competitor|peer|subsidiary|supplier|parent|unit|division)"
)
_RELATIVE_BEFORE = re.compile(
    r"(?:不同于|[较比除与])$|\b(?:unlike|than|like|of rival|(?:rival|supplier) (?:of|to)) $"
)


@dataclass(slots=True)
class Excerpt:
    text: str
    clauses: list[LinkedClause]

    @property
    def indicators(self) -> list[str]:
        """The table's labels for what it speaks of, leaving out those that it gives as causes."""
        mentions = (mention for clause in self.clauses if not clause.cause for mention in clause.mentions)
        return [mention.name for mention in mentions if mention.kind == "indicator"]

    @property
    def gives_cause(self) -> bool:
        return any(clause.cause for clause in self.clauses)

    @property
    def verdicts(self) -> list[str]:
        return [claim.verdict for clause in self.clauses for claim in clause.claims]

    @property
    def is_contradicted(self) -> bool:
        """Or it gives one of the table's indicators a figure that the table does not have."""
        return "wrong" in self.verdicts or any(
            any(mention.kind == "indicator" for mention in clause.mentions)
            and any(m.kind == "figure" and not (m.facts or m.text.isdigit()) for m in clause.mentions)
            for clause in self.clauses
            if not clause.cause
        )

    @property
    def adds_nothing(self) -> bool:
        """It has hardly a word but the table's own names, periods, directions and figures."""
        told = sum(_letters(mention.text) for clause in self.clauses for mention in clause.mentions)
        return not self.gives_cause and _letters(self.text) - told < _FEWEST_OWN_LETTERS


def _letters(text: str) -> int:
    """A Chinese character counts as three."""
    return len("".join(filter(str.isalpha, text)).encode())


def title_of(document: Document) -> str:
    """A file's name, a title field and an opening heading, as far as it has them."""
    name, first = PurePath(document.id), document.text.strip().partition("\n")[0].strip()
    parts = [name.suffix and name.stem, document.fields.get("title"), is_heading(first) and first]
    return " ".join(str(part) for part in parts if part)


def excerpts(document: Document, facts: Facts, linker: Linker, names: Names[Facts]) -> Iterator[Excerpt]:
    """A sentence that names no entity or period carries on from the one before, or from its headings."""
    is_titled = is_headed = is_ours = names.owners(title_of(document)) == [facts]
    headed = _period_of_heading(title_of(document), None, document)
    for paragraph in filter(None, map(str.strip, document.text.splitlines())):
        if is_heading(paragraph):
            owners = names.owners(paragraph)
            is_headed = is_ours = owners == [facts] if owners else is_titled
            headed = _period_of_heading(paragraph, headed, document)
            continue
        is_ours, period = is_ours or is_headed, headed
        for excerpt in _sentences(linker, unnumbered(paragraph).replace("**", "")):
            is_about_us = _is_about_entity(excerpt, facts, names, is_ours)
            # After a sentence of unknown subject, "the company" is safe only under a heading that names it.
            is_ours = is_ours and is_headed if is_about_us is None else is_about_us
            period = period_named(excerpt.text, period, document.date)
            is_timely = facts.period is not None and is_about(facts.period, period, document.date)
            if is_about_us and is_timely and not excerpt.is_contradicted and not excerpt.adds_nothing:
                yield excerpt


def _period_of_heading(heading: str, inherited: Period | None, document: Document) -> Period | None:
    """A bare date there is when the document was written, not what it is about."""
    period = period_named(heading, inherited, document.date)
    return period if period and period.months else inherited


def _sentences(linker: Linker, paragraph: str) -> Iterator[Excerpt]:
    """A cause with no subject of its own ("The fall was due to...") stays with what it explains."""
    runs: list[list[LinkedClause]] = []
    for sentence in linker.link(paragraph).sentences:
        own = Excerpt(paragraph[sentence.start : sentence.end], list(sentence.clauses))
        lead = sum(_letters(paragraph[c.start : c.end]) for c in own.clauses if not c.cause)
        if runs and own.gives_cause and not own.indicators and lead < _FEWEST_OWN_LETTERS:
            runs[-1] += sentence.clauses
        else:
            runs.append(own.clauses)
    return (Excerpt(paragraph[run[0].start : run[-1].end].strip(), run) for run in runs)


def _is_about_entity(excerpt: Excerpt, facts: Facts, names: Names[Facts], was_ours: bool) -> bool | None:
    """None when its subject is unknown: it may be a company that the table lacks."""
    text = fold(excerpt.text)
    found = list(names.find(text))
    if not found:
        return was_ours if _SELF.search(text) or excerpt.verdicts[:1] == ["supported"] else None
    before, after = text[: found[0].start], text[found[0].end :]
    indicators = (m.text for clause in excerpt.clauses for m in clause.mentions if m.kind == "indicator")
    comes_late = fold(next(indicators, "\n")) in before and not before.endswith((" at ", " of ", " for "))
    is_aside = comes_late or _RELATIVE_BEFORE.search(before) or _RELATIVE_AFTER.match(after)
    return not is_aside and all(facts in named.owners for named in found)
