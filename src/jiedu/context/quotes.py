"""Quotations for a commentary's sections: the only way in which a cause reaches the reader."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from operator import itemgetter
from pathlib import PurePath
from typing import NamedTuple

from jiedu.claims import Linker
from jiedu.commentary import Commentary, Quote, Section
from jiedu.context.domains import Domains, series_of
from jiedu.context.excerpts import Excerpt, excerpts, title_of
from jiedu.documents import Document, read_corpus
from jiedu.documents.corpus import Corpus
from jiedu.facts import Facts
from jiedu.language.names import Names
from jiedu.language.script import fold, language_of

_MOST_IN_A_SECTION = 2
_LONGEST = 600  # Bytes: 200 Chinese characters or 100 words. A quotation is never cut.
_LEAST_TOPIC_WORDS = 2


class _Candidate(NamedTuple):
    merit: tuple[bool, bool, bool]
    section: Section
    quote: Quote


def add_quotes(commentaries: Sequence[Commentary], corpus: Corpus, domains: Domains) -> list[str]:
    """Read the documents once, and give each section its best passages. Returns warnings."""
    by_facts = {commentary.facts: commentary for commentary in commentaries}
    names = Names((facts.entity, facts) for facts in by_facts)
    linkers: dict[Facts, Linker] = {}
    candidates: dict[Facts, list[_Candidate]] = defaultdict(list)
    warnings = []
    for document in read_corpus(corpus):
        if document.problem:
            warnings.append(f"Skipped a document. {document.problem}")
        if not document.text.strip():
            continue
        for facts in names.owners(f"{title_of(document)} {document.text}"):
            linker = linkers[facts] = linkers.get(facts) or Linker(facts)
            for excerpt in excerpts(document, facts, linker, names):
                if candidate := _candidate(excerpt, document, by_facts[facts], domains):
                    candidates[facts].append(candidate)
    for facts, commentary in by_facts.items():
        for _, section, quote in sorted(candidates[facts], key=lambda found: found.merit, reverse=True):
            is_new = all(fold(quote.text) != fold(other.text) for other in section.quotes)
            if is_new and len(section.quotes) < _MOST_IN_A_SECTION:
                section.quotes.append(quote)
        if not facts.entity:
            warnings.append(
                "The table names no entity, so no document can be matched to it. Put it in the title."
            )
        elif not candidates[facts]:
            commentary.warnings.append(
                f"Nothing is quoted on {facts.entity}: no passage has the same entity, period and topic."
            )
    return list(dict.fromkeys(warnings))


def _candidate(
    excerpt: Excerpt, document: Document, commentary: Commentary, domains: Domains
) -> _Candidate | None:
    section = _section(excerpt, commentary, domains)
    if section is None or len(excerpt.text.encode()) > _LONGEST:
        return None
    merit = (
        excerpt.gives_cause,
        language_of(excerpt.text) == section.language,
        "supported" in excerpt.verdicts,
    )
    return _Candidate(merit, section, Quote(excerpt.text, _source(document, section)))


def _section(excerpt: Excerpt, commentary: Commentary, domains: Domains) -> Section | None:
    """By its first indicator, else by a heading that it names, else by its domain in the tree."""
    spoken = [(section, series) for section in commentary.sections if (series := series_of(section))]
    facts, text = commentary.facts, fold(excerpt.text)
    label = next(iter(excerpt.indicators), None)
    topics = {one.indicator.topic for one in (*facts.series, *facts.derived) if one.label == label} - {""}
    domain = domains.of_text(text, _LEAST_TOPIC_WORDS)
    # An indicator that several sections print belongs to the one that prints it soonest.
    printing = [(place, one) for one, series in spoken for place, s in enumerate(series) if s.label == label]
    choices = chain(
        (section for _, section in sorted(printing, key=itemgetter(0))),
        (section for section, series in spoken if series[0].indicator.topic in topics),
        (section for section, _ in spoken if fold(section.topic) in text),
        (section for section, _ in spoken if domain and domains.of_section(section) == domain),
    )
    return next(choices, None)


def _source(document: Document, section: Section) -> str:
    """Enough to find it again: its name, and its date unless the name has that."""
    is_chinese = section.language == "zh"
    name = document.id
    if name.isdigit():
        name = f"第{name}号文档" if is_chinese else f"document {name}"
    if document.date is None or PurePath(name).suffix:
        return name
    return f"{name}（{document.date}）" if is_chinese else f"{name} ({document.date})"
