"""One commentary in the making: what has been said so far, and the clauses that every rule shares."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from jiedu.analyst.changes import base_of, change_of, form_of, streak_of, value_of
from jiedu.analyst.naming import Names
from jiedu.analyst.phrasebook import Phrasebook, Slot
from jiedu.commentary import Length, Section, Sentence
from jiedu.facts import Fact, Facts, Series
from jiedu.facts.breakdown import is_place
from jiedu.language.periods import THIS_PERIOD
from jiedu.language.script import uncapitalised
from jiedu.tables.records import Cell
from jiedu.tables.vocabulary import measure_kind

_LOWER_CASE_WORD = re.compile(r"[a-z]+(?![A-Za-z])")


class Draft:
    """A rule adds evidence, then closes the section with the verdict that the evidence supports."""

    def __init__(self, facts: Facts, phrases: Phrasebook, length: Length) -> None:
        self.facts = facts
        self.phrases = phrases
        self.formatter = phrases.formatter
        self.names = Names(facts, phrases)
        self.sections: list[Section] = []
        self.normal = length != "short"
        self.long = length == "long"
        self._exact = facts.table.is_pair  # Text that stands beside its table quotes the cells as printed.
        self._told: set[Series] = set()
        self._withheld: set[Cell] = set()
        self._begin()

    def say(self, key: str, **slots: Slot) -> Sentence:
        return self.phrases.fill(key, slots, self._exact)

    def pick(self, short: int, normal: int, long: int) -> int:
        return long if self.long else normal if self.normal else short

    def is_told(self, series: Series) -> bool:
        return series in self._told

    def is_restated(self, series: Series) -> bool:
        """Whether a line only gives another's growth, share, budget or change."""
        if series.meaning.aspect == "value":
            return False
        if not (series.periods or self._exact) and measure_kind(series.measure) == "change":
            return "budget" in {other.meaning.aspect for other in self.facts.series}  # Else the only change.
        return series.meaning.stem in self._levels or (
            measure_kind(series.measure) in ("growth", "change") and series.label in self._measured
        )

    @cached_property
    def _measured(self) -> set[str]:
        """The rows that have a figure of their own under some sub-column, such as 毛利率."""
        return {s.label for s in self.facts.series if not measure_kind(s.measure) and s.value()}

    @cached_property
    def _levels(self) -> set[str]:
        return {s.meaning.stem for s in self.facts.series if s.meaning.aspect == "value" and s.value()}

    def printed(self) -> list[Fact]:
        """The figures in the sections so far."""
        sentences = (sentence for section in self.sections for sentence in section.sentences)
        return [figure.fact for sentence in sentences for figure in sentence.figures]

    def mark_told(self, *series: Series) -> None:
        self._told.update(series)

    def withhold(self, value: Fact) -> None:
        """From now on, give only this figure's change: it has been printed, or would mislead."""
        if value.cell:
            self._withheld.add(value.cell)

    def add(self, *clauses: Sentence | None) -> None:
        """Add evidence. Clauses that are given together share a sentence, two at a time."""
        said = [clause for clause in clauses if clause]
        while said:
            clause = said.pop(0)
            if said and self._can_run_on(clause):
                joint = "join.contrast" if _way(clause) * _way(said[0]) < 0 else "join.evidence"
                clause = self.say(joint, first=clause, second=said.pop(0))
            self._evidence.append(clause)

    def _can_run_on(self, clause: Sentence) -> bool:
        return not re.search(self.phrases.word("grammar.stands_alone"), clause.text)

    def conclude(self, heading: str, verdict: Sentence | None, weight: float) -> None:
        """Close the section. The verdict goes first, and rests on all of the evidence."""
        evidence = self._evidence
        # The phrases are in the past tense, so a section on a forecast must first say that it is one.
        needs_frame = self.facts.table.is_estimate(self.facts.period) and not self._is_projected
        self._begin()
        if verdict:
            if not verdict.figures and not verdict.grounds:
                verdict.grounds = tuple(fact for sentence in evidence for fact in sentence.facts)
            evidence.insert(0, verdict)
        if evidence:
            is_note = heading == self.heading("notes")
            if needs_frame and not is_note:
                evidence[0] = self.say("growth.forecast", first=evidence[0])
            is_opening = not self.sections and not is_note
            if is_opening and (opening := self.names.introduction(evidence)):
                evidence[0] = self.say(opening[0], subject=opening[1], first=evidence[0])
            sentences = list(map(self._close, evidence))
            if self.sections and self.sections[-1].topic == heading:
                self.sections[-1].sentences += sentences
            else:
                self.sections.append(Section(heading, sentences, self.phrases.language, weight=weight))

    def projected(self, value: Fact, name: str) -> Sentence:
        """A forecast, in words that say so."""
        self._is_projected = True
        return self.say("trend.projected", name=name, when=self.when(value), value=value)

    def qualified(self, verdict: Sentence | None, series: Series | None) -> Sentence | None:
        """A verdict on the month names it, if the year to date has the other sign."""
        now, span = value_of(series), series.other_span() if series else None
        other = now.series.value(span) if now and span else None
        if verdict and now and other and now.value * other.value < 0:
            return self.say("growth.as_of", when=self.during(now), first=verdict)
        return verdict

    def _begin(self) -> None:
        self._evidence: list[Sentence] = []
        self._when = self._against = ""
        self._has_streak = self._is_projected = False

    def heading(self, topic: str) -> str:
        return self.phrases.word(f"headings.{topic}")

    def _close(self, clause: Sentence) -> Sentence:
        text = clause.text
        if _LOWER_CASE_WORD.match(text):  # Not "eBay".
            text = text[0].upper() + text[1:]
        return Sentence(text + self.phrases.word("grammar.full_stop"), clause.figures, clause.grounds)

    def listed(self, items: Sequence[Sentence | str]) -> Sentence:
        """As in: a, b and c."""
        joined = self.say("join.only", first=items[0])
        for number, item in enumerate(items[1:], 2):
            joined = self.say("join.last" if number == len(items) else "join.list", first=joined, second=item)
        return joined

    def joined(self, joint: str, clauses: Sequence[Sentence]) -> Sentence | None:
        """One clause, or two with a joint between them."""
        if len(clauses) < 2:
            return clauses[0] if clauses else None
        return self.say(f"join.{joint}", first=clauses[0], second=clauses[1])

    def when(self, fact: Fact) -> str:
        """The fact's period, unless the section is already speaking of it."""
        if fact.period is None:
            return ""
        words = self.during(fact)
        if words == self._when:
            return ""
        self._when = words
        return self.phrases.word("grammar.space") + words

    def turn_to(self, fact: Fact) -> str:
        """The period of a sentence that leaves the section's own, and so restates its comparison too."""
        self._when, self._against = self.during(fact), ""
        return self._when

    def during(self, fact: Fact) -> str:
        return self.formatter.during(fact)

    def against(self, change: Fact, spelt_out: bool = False) -> str:
        """What a change is measured against. Chinese says 同比 each time; English only where it is news."""
        words = self.formatter.against(change)
        is_annual = change.against == "year" and _is_annual(change)
        is_understood = words == self._against or (is_annual and not spelt_out)
        self._against = words
        if is_understood and "grammar.understood" in self.phrases:
            return self.phrases.word("grammar.understood")
        return self.phrases.word("grammar.space") + words

    def earlier(self, base: Fact, now: Fact) -> str:
        """The period of an earlier fact, as seen from a later one: 上年末, "a year earlier"."""
        period = base.period
        if not (period and now.period and period.calendar in ("calendar", "fiscal", "season", "yearless")):
            return self.during(base)
        if now.against == "year_end":
            return self.phrases.word("earlier.last_year_end")
        if now.period.shifted(-1) == period and period.months <= 1:
            return self.phrases.word("earlier.month")
        if now.period.year_before() == period or (now.against, now.base) == ("year", period):
            span = "year" if period.months == 12 else "year_end" if _is_annual(base) else "same_period"
            return self.phrases.word(f"earlier.{span}")
        return self.during(base)

    def level(self, value: Fact, name: str | None = None) -> Sentence:
        """A figure without a comparison."""
        series = value.series
        self.mark_told(series)
        key = "move.flow" if series.indicator.kind == "flow" else "move.level"
        return self.say(
            key, name=self.names.of(series) if name is None else name, when=self.when(value), value=value
        )

    def movement(self, series: Series | None, name: str | None = None) -> Sentence | None:
        """Where a series stands now and, if the table shows it, how it moved."""
        if change := change_of(series):
            return self.moved(change, name)
        value = value_of(series)
        return self._without_change(value, name) if value else None

    def moved(self, change: Fact, name: str | None = None) -> Sentence:
        """A change and the figure that it led to, in the form that suits its sign and its unit."""
        series = change.series
        value = series.value(change.period)
        assert value is not None
        base = base_of(change)
        form = form_of(value, change, base)
        if value.cell in self._withheld and form in ("rate", "points", "flat", "leap"):
            form = "step"
        if form == "since" and not self._exact and self.formatter.against(change) == self._against:
            form = change.kind  # The section has named the earlier period.
        self.mark_told(series)
        self.withhold(value)
        is_bare_step = form == "step" and not self._exact
        when = "" if is_bare_step and value.period == THIS_PERIOD else self.when(value)
        if form == "points" and not when:
            form = "points_again"
        name = self.names.of(series) if name is None else name
        earlier = self.earlier(base, change) if base else ""
        clause = self.say(
            f"move.{form}",
            name=self.names.loss(series, name) if form.startswith("loss") else name,
            when=when,
            against=self.against(change, spelt_out=is_bare_step),
            earlier=earlier,
            value=value,
            change=change,
            base=base,
        )
        if change.against == "period" and base and self.during(base) in clause.text:
            self._when = ""  # Another period has been named, so the next clause must name its own.
        return clause

    def _without_change(self, value: Fact, name: str | None) -> Sentence:
        """A margin can stand beside one for a span of another length, though no change is worked out."""
        series, period = value.series, value.period
        is_comparable = value.unit.name == "%" and "accrues" not in series.indicator.traits
        is_comparable = is_comparable or is_place(series)
        earlier = [p for p in series.periods if is_comparable and period and p.end < period.end]
        base = series.value(earlier[-1]) if earlier else None
        clause = self.level(value, name)
        if len(self.facts.entities) == 1 and (old := value_of(self.facts.panel.before(series))):
            return self.say("move.beside", first=clause, base=old, earlier=uncapitalised(old.entity))
        return self.say("move.beside", first=clause, base=base, earlier=self.during(base)) if base else clause

    def with_streak(self, clause: Sentence | None, change: Fact | None) -> Sentence | None:
        """The clause, and how long its direction has held if that is long."""
        is_wanted = self.normal and not self._has_streak  # One streak is telling; several are a list.
        if clause is None or change is None or not is_wanted or not (streak := streak_of(change)):
            return clause
        self._has_streak = True
        way = "down" if change.direction < 0 else "growth" if change.kind == "rate" else "up"
        step = self.phrases.word(f"steps.{streak.step}")
        return self.say(f"streak.{way}", first=clause, streak=streak, name=step)


def _way(clause: Sentence) -> int:
    return next((fact.direction for fact in clause.facts if fact.direction), 0)


def _is_annual(fact: Fact) -> bool:
    period = fact.period
    return period is not None and (period.months == 12 or (period.months == 0 and period.end.month == 12))
