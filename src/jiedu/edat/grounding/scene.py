"""The figures that one passage is written from, and how the encoder sees them."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import pairwise

import numpy as np

from jiedu.edat.grounding.title import title_of
from jiedu.edat.inputs import Source, Vocabulary
from jiedu.edat.words import words_of
from jiedu.facts import Fact, Facts, Series
from jiedu.facts.breakdown import is_member
from jiedu.language.periods import Period
from jiedu.language.script import fold
from jiedu.language.units import NO_UNIT, split_unit
from jiedu.lazy import cached_property

FIELDS = 4  # A record's indicator, entity, period and features, each a bag of words.
_MOST_RECORDS = 96
_MOST_WORDS = 24
_RATE_STEPS = (-50, -30, -20, -15, -10, -5, -2, -1e-9, 1e-9, 2, 5, 10, 15, 20, 30, 50)
_DIVISOR = re.compile(r"\bper (?!cent)[^()]+")
_PLACE = re.compile(r"\b(?:rank|ranking|position|place)\b|排名|名次", re.IGNORECASE)
_EVERYONE = re.compile(r"^(?:world|global|overall|all\b|nation|全)|总", re.IGNORECASE)
_SURVEY = re.compile(r"respondent|survey|\bpoll\b", re.IGNORECASE)
_FORECAST = re.compile(r"forecast|project(?:ed|ion)|predict|expected|outlook|预测|预计", re.IGNORECASE)


def identity(series: Series) -> str:
    """The same for one indicator in every table, whichever of its names a table uses."""
    return series.key or fold(series.label + series.measure)


def main_series(facts: Facts) -> list[Series]:
    """A share or growth column is spoken of through the figure that it belongs to."""
    # An unknown row that was taken for a cost has had its signs turned, which a list of it would not show.
    filled = [series for series in facts.series if series.records and (series.factor > 0 or series.key)]
    return [series for series in filled if series.meaning.aspect == "value" or _is_own(series)] or filled


def with_derived(facts: Facts, keys: Sequence[str]) -> list[Series]:
    """The table's rows, and those of these ratios that it does not give but lets us work out."""
    ratios = (facts.get(key) for key in keys if facts.own is not None)
    return [*main_series(facts), *(series for series in ratios if series and series.is_derived)]


def _is_own(series: Series) -> bool:
    """A sub-column such as 毛利率, or a growth rate that has a row to itself."""
    return series.meaning.aspect == "other" or not series.measure


class Scene:
    """Record 0 is the title; record j is `figures[j - 1]`."""

    def __init__(
        self, facts: Facts, topic: str | None, series: Sequence[Series] = (), recent: int = 0
    ) -> None:
        """With `recent`, a row has only that many periods like the table's latest."""
        every = [*main_series(facts), *(one for one in series if one.is_derived)]
        self.facts, self.topic = facts, topic
        self.series = list(series or every)[:_MOST_RECORDS]
        self.many_entities = len({one.entity for one in every}) > 1
        self.many_labels = len({(one.label, one.measure, one.qualifier) for one in every}) > 1
        has_unit = all(one.unit.name or one.unit.scale != 1 for one in self.series)
        self.title = title_of(facts.table.title, has_unit)
        divisor = not self.many_labels and _DIVISOR.search(self.series[0].label)
        if divisor and "per " not in facts.table.title.lower():
            self.title = self.title._replace(note=f"{self.title.note} ({divisor[0]})")
        self.title_words = words_of(facts.table.title)
        whole = {one: self._until_focus(one) for one in self.series}
        self.runs = {one: (recent and one.history()[-recent:]) or run for one, run in whole.items()}
        self.is_cut = any(len(self.runs[one]) < len(run) for one, run in whole.items())
        self.figures = self._choose()

    def _until_focus(self, series: Series) -> list[Fact]:
        last = None if self.facts.table.is_pair else self.facts.period
        return [fact for fact in series.values() if not (last and fact.period and fact.period.end > last.end)]

    def _choose(self) -> list[Fact]:
        """A large table gives the latest periods of every series."""
        each = _MOST_RECORDS
        if sum(map(len, self.runs.values())) > _MOST_RECORDS:
            each //= len(self.runs)
        return [fact for run in self.runs.values() for fact in run[-each:]]

    @cached_property
    def periods(self) -> list[Period]:
        return sorted({fact.period for run in self.runs.values() for fact in run if fact.period})

    @cached_property
    def is_forecast(self) -> bool:
        return _FORECAST.search(self.facts.table.title) is not None

    @cached_property
    def is_survey(self) -> bool:
        return any(_SURVEY.search(text) for text in (self.facts.table.title, self.series[0].label))

    @cached_property
    def mixes_units(self) -> bool:
        """Its rows' own names give different units: "2018 (in US$)" beside "Growth (%)"."""
        units = {split_unit(one.entity)[1] for one in self.series if one.entity.endswith(")")}
        return len(units - {NO_UNIT}) > 1

    @cached_property
    def blocs(self) -> list[Series]:
        """Rows that are not ranked, though they may be one of the list and not the sum of it."""
        rows = (one for one in self.series if one.role == "item" and not is_member(one))
        return [one for one in rows if not _EVERYONE.search(one.entity)]

    @cached_property
    def gives_places(self) -> bool:
        """Its figures are places in a ranking, where 18 is higher than 19."""
        return not self.many_labels and _PLACE.search(self.series[0].label) is not None

    @cached_property
    def marked(self) -> set[Period]:
        """The last periods, if they are flagged as not final (2025E, 2025*) or are yet to come."""
        table, today = self.facts.table, date.today()
        real = [period for period in self.periods if period.calendar == "calendar"]
        flagged = {period for period in real if period.start > today >= real[0].end}
        for period in reversed(self.periods):
            is_flagged = "*" in self.printed(period) or any(period.end == one.end for one in table.estimates)
            if not is_flagged and period not in flagged:
                return flagged
            flagged.add(period)
        return flagged if table.estimates or self.is_forecast else set()

    def printed(self, period: Period) -> str:
        return self._labels.get(period) or self._labels.get(period._replace(months=-1), "")

    @cached_property
    def _labels(self) -> dict[Period, str]:
        """Facts may give a column another length than the reader did: a balance under "2024" has none."""
        labels = self.facts.table.period_labels
        return {**{period._replace(months=-1): label for period, label in labels.items()}, **labels}

    def fields(self) -> list[list[list[str]]]:
        """The words of every record, field by field."""
        labels = {one: words_of(f"{one.label} {one.measure}")[:_MOST_WORDS] for one in self.series}
        # One company's name tells the model nothing that holds for the next.
        entities = {one: words_of(one.entity)[:6] if self.many_entities else [] for one in self.series}
        years = {period: [str(period.end.year)] for period in self.periods}
        return [
            [self.title_words[:_MOST_WORDS], *(labels[fact.series] for fact in self.figures)],
            [[f"#first:{word}" for word in words_of(self.title.whole)[:1]]]
            + [entities[fact.series] for fact in self.figures],
            [
                words_of(self.title.when),
                *(years[fact.period] if fact.period else [] for fact in self.figures),
            ],
            [["#title", *["#owner"] * bool(self.title.owner)], *self._features(labels, entities)],
        ]

    def source(self, fields: list[list[list[str]]], words: Vocabulary, topic: int) -> Source:
        ids = tuple(map(words.bags, fields))
        return Source(ids, np.array([0.0, *(fact.value for fact in self.figures)]), topic)

    def _features(
        self, labels: dict[Series, list[str]], entities: dict[Series, list[str]]
    ) -> list[list[str]]:
        """Rank, direction and recency: what decides whether a figure is worth a sentence."""
        title, last_heading = set(self.title_words), set(words_of(self.title.heading))
        features: dict[int, list[str]] = {}
        for row, (series, run) in enumerate(self.runs.items()):
            name = entities[series] or labels[series]
            named = "heading" if last_heading.issuperset(name) else title.issuperset(name)
            shared = [
                f"#row:{min(row, 8)}",
                f"#{series.role}",
                f"#named:{named}",
                f"#unit:{series.unit.name}",
            ]
            final = [fact for fact in run if fact.period not in self.marked]
            for age, fact in enumerate(reversed(run)):
                features[id(fact)] = [*shared, f"#age:{min(age, 8)}"]
            for old, new in pairwise(run):
                rate = 100 * (new.value - old.value) / (abs(old.value) or 1)
                features[id(new)].append(f"#rate:{bisect(_RATE_STEPS, rate)}")
            if len(run) > 1:
                features[id(run[0])].append("#earliest")
                features[id(max(run, key=_value))].append("#high")
                features[id(min(run, key=_value))].append("#low")
                features[id((final or run)[-1])].append("#last_final")
                for fact in run[len(final) :]:
                    features[id(fact)].append("#marked")
        alike = defaultdict(list)
        for fact in self.figures:
            if fact.series.role == "item":
                alike[fact.period, fact.unit, self.many_entities and fact.series.label].append(fact)
        for group in alike.values():
            for place, fact in enumerate(sorted(group, key=_value, reverse=True) if len(group) > 1 else ()):
                features[id(fact)].append(
                    "#smallest" if place == len(group) - 1 > 2 else f"#rank:{min(place, 5)}"
                )
        return [features[id(fact)] for fact in self.figures]


def _value(fact: Fact) -> float:
    return fact.value
