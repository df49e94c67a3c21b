"""Finds a passage's entity, period and rows in a table, from what the linker makes of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from jiedu.claims import Linked, Linker
from jiedu.facts import Fact, Facts, Series, Settings, subjects
from jiedu.language.names import Names
from jiedu.language.periods import Period
from jiedu.language.script import language_of
from jiedu.language.timing import period_named
from jiedu.learning.outcome import Dropped
from jiedu.learning.passages import Passage
from jiedu.tables.records import Table

_MOST_PERIODS = 24  # Tried for a passage that does not say its own.
_MOST_ENTITIES = 20  # Likewise.


@dataclass
class Match:
    passage: Passage
    facts: Facts  # With the passage's own period as its focus.
    rows: list[Series]  # In the order that the passage speaks of them.


class Matcher:
    """Takes one table's passages in reading order, since each may carry on from the last."""

    def __init__(self, table: Table, settings: Settings | None) -> None:
        self.table, self.settings = table, settings
        self._readers: dict[tuple[str | None, Period | None], tuple[Facts, Linker]] = {}
        self._entity: str | None = None

    def match(self, passage: Passage) -> Match | Dropped:
        readings = []
        for entity in self._entities(passage):
            passage = _with_subject(passage, *self._reader(entity, None))
            for facts, linker in self._candidates(passage, entity):
                readings.append((facts, linked := linker.link(passage.text)))
                if _merit(linked) > 0 and not linked.wrong and not linked.unmatched:
                    break
        if not readings:
            return Dropped(passage.place, "it names none of the table's entities", passage.text)
        facts, linked = max(readings, key=lambda reading: _merit(reading[1]))
        stated = [fact for claim in linked.claims if claim.verdict == "supported" for fact in claim.facts]
        if _merit(linked) <= 0 or not stated:
            reason = "the table contradicts it" if linked.wrong else "it states nothing that the table holds"
            return Dropped(passage.place, reason, passage.text)
        entity = None if self.table.one_commentary else facts.own
        self._entity = entity
        latest = max((fact.period for fact in stated if fact.period), default=None)
        if latest and facts.period and latest.end != facts.period.end and not passage.period:
            facts, _ = self._reader(entity, latest)
        return Match(passage, facts, _rows(stated, linked, facts))

    @cached_property
    def _names(self) -> Names[str]:
        attributes = self.table.attributes
        return Names(
            (name, entity)
            for entity in self.table.by_entity
            for name in (entity, *(attributes.get(entity, {}).get(key, "") for key in ("name", "code")))
        )

    def _entities(self, passage: Passage) -> list[str | None]:
        """Its own row's, the first that it names, or its heading's. Otherwise its figures decide."""
        entities = self.table.by_entity
        if len(entities) == 1 or self.table.one_commentary:
            return [None]
        if passage.entity in entities:
            return [passage.entity]
        if named := self._names.owners(passage.text) or self._names.owners(passage.heading):
            return [named[0]]
        headed = next(filter(None, map(self._names.owners, reversed(passage.context))), [])
        likely = [*filter(None, [self._entity]), *headed[:1]]
        return [*dict.fromkeys([*likely, *(entities if len(entities) <= _MOST_ENTITIES else ())])]

    def _candidates(self, passage: Passage, entity: str | None) -> Iterator[tuple[Facts, Linker]]:
        """The period that its row or words give; then the latest, and each before that."""
        if passage.period:
            yield self._reader(entity, passage.period)
            return
        latest = self._reader(entity, None)
        periods = {period.end: period for period in latest[0].periods}
        named = None
        for text in (*passage.context, passage.text):
            named = period_named(text, named, None)
        if named and named.end in periods:
            yield self._reader(entity, named)
        yield latest
        for period in list(periods.values())[-2 : -_MOST_PERIODS - 1 : -1]:
            yield self._reader(entity, period)

    def _reader(self, entity: str | None, period: Period | None) -> tuple[Facts, Linker]:
        if (entity, period) not in self._readers:
            if period is None:
                facts = subjects(self.table, self.settings, entity=entity)[0]
            else:
                whole = self._reader(entity, None)[0]
                facts = Facts(whole.panel, whole.entities, period)
            self._readers[entity, period] = facts, Linker(facts)
        return self._readers[entity, period]


def _with_subject(passage: Passage, facts: Facts, linker: Linker) -> Passage:
    """A comment beside a row often leaves out the row's name: "Up 15% on the year"."""
    if passage.cell is None:
        return passage
    beside = [s for s in facts.series if any(r.cell[:2] == passage.cell[:2] for r in s.records.values())]
    kind = "entity" if len(facts.entities) > 1 else "indicator"
    names = {s.entity if kind == "entity" else s.label for s in beside if s.meaning.aspect == "value"}
    text = passage.text
    if len(names) != 1 or any(m.kind == kind for c in linker.link(text).clauses[:1] for m in c.mentions):
        return passage
    rest = text if language_of(text) == "zh" else f" {text[0].lower()}{text[1:]}"
    return replace(passage, text=names.pop() + rest)


def _merit(linked: Linked) -> int:
    """A matching figure is far better evidence than a direction, which chance gets right half the time."""
    figures = [mention for mention in linked.mentions if mention.kind == "figure"]
    return sum(
        {"supported": 1, "wrong": -1, "unverifiable": 0}[claim.verdict]
        * (3 if any(claim.start <= figure.start < claim.end for figure in figures) else 1)
        for claim in linked.claims
    )


def _rows(stated: list[Fact], linked: Linked, facts: Facts) -> list[Series]:
    """What its claims rest on and what it names. A part of a breakdown brings the other parts."""
    named = {mention.name for mention in linked.mentions if mention.kind == "indicator"}
    wholes = [operand for fact in stated if fact.kind in ("share", "multiple") for operand in fact.operands]
    rows = [fact.series for fact in (*stated, *wholes)]
    named -= {series.label for series in rows}
    rows += [series for series in facts.series if series.label in named]
    labels = {series.label for series in rows if not series.key}
    for breakdown in facts.breakdowns if labels else ():
        if any(part.label in labels for part in breakdown.parts):
            rows += filter(None, [*breakdown.parts, breakdown.total])
    return rows
