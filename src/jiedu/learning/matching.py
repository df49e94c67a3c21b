"""Finds a passage's entity, block, period and rows in a table, from what the linker makes of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from jiedu.claims import Linked, Linker
from jiedu.facts import Fact, Facts, Series, Settings, subjects
from jiedu.language.mentions import find_numbers
from jiedu.language.names import Names
from jiedu.language.periods import Period
from jiedu.language.script import language_of
from jiedu.language.timing import period_named
from jiedu.learning.outcome import Dropped
from jiedu.learning.passages import Passage
from jiedu.tables.records import Record, Table

_MOST_PERIODS = 24  # Tried for a passage that does not say its own.
_MOST_ENTITIES = 20  # Likewise.
_MOST_BLOCKS = 2

Block = tuple[str, str]  # A sheet, and a heading in it.


@dataclass
class Match:
    passage: Passage
    table: Table
    facts: Facts  # Of the whole table or one block, with the passage's own period as their focus.
    rows: list[Series]  # In the order that the passage speaks of them.


def block_of(record: Record) -> Block:
    return record.cell.sheet, record.block


class Matcher:
    """Takes one table's passages in reading order, since each may carry on from the last."""

    def __init__(self, table: Table, settings: Settings | None) -> None:
        self._table, self._settings = table, settings
        self._subjects: dict[str | None, _Subject] = {}
        self._entity: str | None = None

    def match(self, passage: Passage) -> Match | Dropped:
        if passage.lead and passage.heading in self._table.by_entity:  # It is the subject, not a topic.
            passage = replace(passage, text=passage.lead + passage.text, heading="", lead="")
        readings = []
        for entity in self._entities(passage):
            if entity not in self._subjects:
                facts = subjects(self._table, self._settings, entity=entity)[0]
                self._subjects[entity] = _Subject(facts, self._settings)
            passage = self._subjects[entity].with_row_name(passage)
            readings += [(entity, *reading) for reading in self._subjects[entity].readings(passage)]
        if not readings:
            return Dropped(passage.place, "it names none of the table's entities", passage.text)
        entity, facts, linked = max(readings, key=lambda reading: _merit(reading[2]))
        stated = [fact for claim in linked.claims if claim.verdict == "supported" for fact in claim.facts]
        if _merit(linked) <= 0 or not stated:
            reason = "the table contradicts it" if linked.wrong else "it states nothing that the table holds"
            return Dropped(passage.place, reason, passage.text)
        self._entity = entity
        # A figure in the house's own words makes no claim that the linker can judge, but it needs its row.
        stated += [fact for mention in linked.mentions for fact in mention.facts[:1]]
        rows = _rows(stated, linked, facts)
        periods = [*(fact.period for fact in stated), *(mention.period for mention in linked.mentions)]
        latest = max(filter(None, periods), default=None)
        if latest and facts.period and latest.end != facts.period.end and not passage.period:
            facts = Facts(facts.panel, facts.entities, latest)
        return Match(passage, self._table, facts, rows)

    @cached_property
    def _names(self) -> Names[str]:
        attributes = self._table.attributes
        return Names(
            (name, entity)
            for entity in self._table.by_entity
            for name in (entity, *(attributes.get(entity, {}).get(key, "") for key in ("name", "code")))
        )

    def _entities(self, passage: Passage) -> list[str | None]:
        """Its own row's, the first that it names, or its heading's. Otherwise its figures decide."""
        entities = self._table.by_entity
        if len(entities) == 1 or self._table.one_commentary:
            return [None]
        if passage.entity in entities:
            return [passage.entity]
        if named := self._names.owners(passage.text) or self._names.owners(passage.heading):
            return [named[0]]
        headed = next(filter(None, map(self._names.owners, reversed(passage.context))), [])
        likely = [*filter(None, [self._entity]), *headed[:1]]
        return [*dict.fromkeys([*likely, *(entities if len(entities) <= _MOST_ENTITIES else ())])]


class _Subject:
    """One entity's figures, and the ways in which a passage can be read against them."""

    def __init__(self, whole: Facts, settings: Settings | None) -> None:
        self._whole, self._settings = whole, settings
        self._readers: dict[tuple[Block | None, Period | None], tuple[Facts, Linker]] = {}
        self._blocks: dict[Block, dict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
        self._holders: dict[str, dict[Block, None]] = defaultdict(dict)
        for entity in whole.entities:
            for record in whole.table.by_entity[entity]:
                if record.value is not None:
                    self._blocks[block_of(record)][entity].append(record)
                    self._holders[_digits(record.value)][block_of(record)] = None

    def readings(self, passage: Passage) -> Iterator[tuple[Facts, Linked]]:
        """Against the whole table, then the blocks that hold its figures, until one is faultless.

        A block is worth trying alone because one label may mean sales in one block and costs in the next.
        """
        figures = (_digits(number.value) for number in find_numbers(passage.text))
        holders = Counter(block for figure in figures for block in self._holders.get(figure, ()))
        blocks = [block for block, _ in holders.most_common(_MOST_BLOCKS) if len(self._blocks) > 1]
        for period in self._periods(passage):
            for block in (None, *blocks):
                facts, linker = self._reader(block, period)
                yield facts, (linked := linker.link(passage.text))
                if _merit(linked) > 0 and not linked.wrong and not linked.unmatched:
                    return

    def with_row_name(self, passage: Passage) -> Passage:
        """A comment beside a row often leaves out the row's name: "Up 15% on the year"."""
        facts, linker = self._reader(None, None)
        row = passage.cell and passage.cell[:2]
        beside = [s for s in facts.series if any(record.cell[:2] == row for record in s.records.values())]
        kind = "entity" if len(facts.entities) > 1 else "indicator"
        names = {s.entity if kind == "entity" else s.label for s in beside if s.meaning.aspect == "value"}
        text = passage.text
        if len(names) != 1 or any(m.kind == kind for c in linker.link(text).clauses[:1] for m in c.mentions):
            return passage
        rest = text if language_of(text) == "zh" else f" {text[0].lower()}{text[1:]}"
        return replace(passage, text=names.pop() + rest)

    def _periods(self, passage: Passage) -> list[Period | None]:
        """The one that its row or its words give; then the latest, and each before that."""
        if passage.period:
            return [passage.period]
        periods = {period.end: period for period in self._whole.periods}
        named = None
        for text in (*passage.context, passage.text):
            named = period_named(text, named, None)
        own = [named] if named and named.end in periods else []
        if own and period_named(passage.text, None, None):
            return [*own, None]
        return [*own, None, *list(periods.values())[-2 : -_MOST_PERIODS - 1 : -1]]

    def _reader(self, block: Block | None, period: Period | None) -> tuple[Facts, Linker]:
        if (block, period) not in self._readers:
            facts = self._whole
            if period:
                latest = self._reader(block, None)[0]
                facts = Facts(latest.panel, latest.entities, period)
            elif block:
                facts = subjects(replace(facts.table, by_entity=self._blocks[block]), self._settings)[0]
            self._readers[block, period] = facts, Linker(facts)
        return self._readers[block, period]


def _digits(value: float) -> str:
    """What a figure and its rounded forms share: 4.83亿 and 48,260万."""
    return f"{abs(value):.2e}"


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
