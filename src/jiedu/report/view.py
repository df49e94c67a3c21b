"""What a report shows, worked out once for HTML, Word and Excel alike."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from jiedu.commentary import Commentary, Section, Sentence
from jiedu.facts import Fact, Formatter
from jiedu.report.chart import Chart
from jiedu.report.choice import ChartChooser
from jiedu.report.labels import LABELS, capitalised
from jiedu.tables.records import Cell

ILLUSTRATED = 30  # Word and Excel grow slow with thousands of charts, so only this many reports have them.
_TILES = 4
_KEY_IMPORTANCE = 4


class Piece(NamedTuple):
    """A stretch of text, with its fact if it is a figure."""

    text: str
    fact: Fact | None = None


class Tile(NamedTuple):
    """A key figure."""

    name: str
    value: Piece
    change: Piece | None


class Report:
    def __init__(self, commentary: Commentary) -> None:
        self.commentary = commentary
        self.title = commentary.title or commentary.id
        self.sections = commentary.sections
        self.topics = [section for section in self.sections if cited_in(section)]  # The others are notes.
        self.facts = commentary.facts
        self.formatter = Formatter(commentary.language)
        self.say = LABELS[commentary.language]

    @property
    def name(self) -> str:
        """How an index lists it."""
        is_one_of_many = self.facts.entity and not self.facts.table.is_pair
        return self.formatter.entity(self.facts) if is_one_of_many else self.title

    @property
    def code(self) -> str:
        return "" if self.commentary.id in self.name else self.commentary.id

    @property
    def subtitle(self) -> str:
        table = self.facts.table
        period = self.formatter.period(self.facts.period)
        parts = [capitalised(period.removeprefix("the ")), self.commentary.id, table.title, table.id]
        return " · ".join(part for part in dict.fromkeys(parts) if part.lower() not in self.title.lower())

    @property
    def collection_title(self) -> str:
        """The title of a file that holds this report among others."""
        table = self.facts.table
        if table.is_pair:
            return self.say["commentary"]
        return table.title or self.say["commentary"] + self.say["colon"] + table.id

    @property
    def verdicts(self) -> list[tuple[str, Sentence]]:
        """Those that say less than the whole, since a summary should not repeat what stands just below it."""
        found = [(section.topic, section.sentences[0]) for section in self.topics if section.sentences[1:]]
        return found if len(self.topics) > 1 else []

    @property
    def finding(self) -> str:
        """The verdict that most deserves attention, with its first evidence."""
        if not self.topics:
            return self.commentary.text
        section = max(self.topics, key=lambda section: section.weight)
        return own_text(
            replace(section, sentences=section.sentences[: 1 if section.sentences[0].figures else 2])
        )

    @cached_property
    def charts(self) -> list[Chart | None]:
        chooser = ChartChooser(self.facts, self.formatter)
        return [chooser.choose(cited_in(section)) for section in self.sections]

    @cached_property
    def tiles(self) -> list[Tile]:
        """The lead figure of each section, then the next, with revenue and profit first."""
        if self.facts.is_ranking:
            return []
        leading = (self.facts.revenue, self.facts.profit)
        cited = [
            (series not in leading, series.indicator.importance < _KEY_IMPORTANCE, place, series)
            for section in self.sections
            for place, series in enumerate(dict.fromkeys(fact.series for fact in cited_in(section)))
        ]
        tiles: list[Tile] = []
        for series in dict.fromkeys(series for *_, series in sorted(cited, key=lambda entry: entry[:3])):
            if len(tiles) < _TILES and (value := series.value()):
                figure = Piece(self.formatter.figure(value), value)
                tiles.append(Tile(self._name(value), figure, self._change(series.change())))
        return tiles if len(tiles) > 1 else []

    def _change(self, change: Fact | None) -> Piece | None:
        if change is None:
            return None
        how, against = self.formatter.change(change), self.formatter.against(change)
        return Piece(against + how if self.commentary.language == "zh" else f"{how} {against}", change)

    def _name(self, fact: Fact) -> str:
        entity = fact.entity if len(self.facts.entities) > 1 and fact.entity != self.facts.own else ""
        name = capitalised(self.formatter.name(fact.series))
        return f"{entity} · {name}" if entity and entity != name else name

    def meaning(self, fact: Fact) -> str:
        """Whose figure this is, of what, and when."""
        when = self.formatter.when(fact) if fact.period else ""
        against = self.formatter.against(fact) if fact.base or fact.against else ""
        return " · ".join(filter(None, (self._name(fact), when, against, self.say.get(f"kind_{fact.kind}"))))

    def formula(self, fact: Fact) -> str:
        return self.say["as_given"] if fact.cell else self.formatter.formula(fact)

    @property
    def cells(self) -> set[Cell]:
        """Every cell that the text, the key figures and the charts rest on."""
        facts = [fact for section in self.sections for fact in cited_in(section)]
        facts += [
            piece.fact for tile in self.tiles for piece in (tile.value, tile.change) if piece and piece.fact
        ]
        plots = [plot for chart in self.charts if chart for plot in chart.plots]
        charted = {cell for plot in plots for cells in plot.cells for cell in cells}
        return charted.union(*(fact.cells for fact in facts))


def cited_in(section: Section) -> list[Fact]:
    return [fact for sentence in section.sentences for fact in sentence.facts]


def pieces(sentence: Sentence) -> Iterator[Piece]:
    done = 0
    for start, end, fact in sorted(sentence.figures, key=lambda figure: figure.start):
        yield Piece(sentence.text[done:start])
        yield Piece(sentence.text[start:end], fact)
        done = end
    yield Piece(sentence.text[done:])


def own_text(section: Section) -> str:
    """The section's text without its quotations, which reports set apart."""
    return replace(section, quotes=[]).text


def figures_in(section: Section) -> list[tuple[str, Fact]]:
    """Each fact once, in its longest wording: "3rd of 4" prints one rank in two places."""
    found: dict[int, tuple[str, Fact]] = {}
    for sentence in section.sentences:
        for start, end, fact in sentence.figures:
            if id(fact) not in found or end - start > len(found[id(fact)][0]):
                found[id(fact)] = sentence.text[start:end], fact
    return list(found.values())


def most_notable_first(commentaries: Sequence[Commentary]) -> list[Commentary]:
    return sorted(commentaries, key=lambda commentary: -commentary.weight)
