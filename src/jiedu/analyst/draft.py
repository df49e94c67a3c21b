"""One commentary in the making: what has been said so far, and the clauses that every rule shares."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from typing import get_args

from jiedu.analyst.naming import Names, is_place
from jiedu.analyst.phrasebook import Phrasebook, Slot
from jiedu.commentary import Length, Section, Sentence
from jiedu.facts import Fact, Facts, Series
from jiedu.tables.records import Cell

LENGTHS: tuple[Length, ...] = get_args(Length)
LEAP = 200  # A rate this large (%) means little without its base.
TINY_BASE = 1000  # A rate this large means nothing, so only the two figures are given.
LONG_STREAK = 3
_LOSS_STATES = ("turned_positive", "turned_negative", "loss_narrowed", "loss_widened")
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
        self._printed: set[Cell] = set()
        self.begin()

    def say(self, key: str, **slots: Slot) -> Sentence:
        return self.phrases.fill(key, slots, self._exact)

    def pick(self, short: int, normal: int, long: int) -> int:
        return long if self.long else normal if self.normal else short

    def is_told(self, series: Series) -> bool:
        return series in self._told

    def is_restated(self, series: Series) -> bool:
        """Whether a line only gives another's growth, share, budget or change."""
        return series.meaning.aspect != "value" and series.meaning.stem in self._levels

    @cached_property
    def _levels(self) -> set[str]:
        return {s.meaning.stem for s in self.facts.series if s.meaning.aspect == "value" and s.value()}

    def mark_told(self, *series: Series) -> None:
        self._told.update(series)

    def note(self, value: Fact) -> None:
        """Remember that a figure has been printed."""
        self._told.add(value.series)
        if value.cell:
            self._printed.add(value.cell)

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
        self.begin()
        if verdict:
            if not verdict.figures and not verdict.grounds:
                verdict.grounds = tuple(fact for sentence in evidence for fact in sentence.facts)
            evidence.insert(0, verdict)
        if evidence:
            if not self.sections and (key := self.names.introduction(evidence)):
                evidence[0] = self.say(key, subject=self.names.subject, first=evidence[0])
            sentences = list(map(self._close, evidence))
            if self.sections and self.sections[-1].topic == heading:
                self.sections[-1].sentences += sentences
            else:
                self.sections.append(Section(heading, sentences, self.phrases.language, weight=weight))

    def begin(self) -> None:
        """Start a section afresh, dropping any evidence that was not concluded."""
        self._evidence: list[Sentence] = []
        self._when = self._against = ""
        self._has_streak = False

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

    def against(self, change: Fact) -> str:
        """What a change is measured against. Chinese says 同比 each time; English only where it is news."""
        words = self.formatter.against(change)
        is_understood = words == self._against or (change.against == "year" and _is_annual(change))
        self._against = words
        if is_understood and "grammar.understood" in self.phrases:
            return self.phrases.word("grammar.understood")
        return self.phrases.word("grammar.space") + words

    def earlier(self, base: Fact, now: Fact) -> str:
        """The period of an earlier fact, as seen from a later one: 上年末, "a year earlier"."""
        period = base.period
        if not (period and now.period and period.calendar in ("calendar", "fiscal", "season")):
            return self.during(base)
        if now.against == "year_end":
            return self.phrases.word("earlier.last_year_end")
        if now.period.shifted(-1) == period and period.months <= 1:
            return self.phrases.word("earlier.month")
        if now.period.year_before() == period or (now.against, now.base) == ("year", period):
            span = "year" if period.months == 12 else "year_end" if _is_annual(base) else "same_period"
            return self.phrases.word(f"earlier.{span}")
        return self.during(base)

    def level(self, value: Fact, name: Sentence | str = "") -> Sentence:
        """A figure without a comparison."""
        series = value.series
        self.note(value)
        key = "move.flow" if series.indicator.kind == "flow" else "move.level"
        return self.say(key, name=name or self.names.of(series), when=self.when(value), value=value)

    def movement(self, series: Series | None, change: Fact | None = None, name: str = "") -> Sentence | None:
        """Where a series stands and how it moved, in the form that suits its sign and its unit."""
        if series is None:
            return None
        change = change or change_of(series)
        value = series.value(change.period) if change else series.value()
        if value is None:
            return None
        if change is None:
            return self._without_change(value, name)
        base = base_of(change)
        form = _form(value, change, base)
        if value.cell in self._printed and form in ("rate", "points"):
            form = "step"  # The figure itself has been given, against its budget say.
        self.note(value)
        when = self.when(value)
        if form == "points" and not when:
            form = "points_again"
        return self.say(
            f"move.{form}",
            name=name or (self.names.loss(series) if form.startswith("loss") else self.names.of(series)),
            when=when,
            against=self.against(change),
            earlier=base and self.earlier(base, change),
            value=value,
            change=change,
            base=base,
        )

    def _without_change(self, value: Fact, name: str) -> Sentence:
        """A margin can stand beside one for a span of another length, though no change is worked out."""
        series, period = value.series, value.period
        is_comparable = value.unit.name == "%" and "accrues" not in series.indicator.traits
        is_comparable = is_comparable or is_place(series)
        earlier = [p for p in series.periods if is_comparable and period and p.end < period.end]
        base = series.value(earlier[-1]) if earlier else None
        clause = self.level(value, name)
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


def change_of(series: Series | None) -> Fact | None:
    """The change on the year, which may be the table's own figure, or else the next most telling."""
    if series is None or is_place(series):
        return None
    change = series.facts.growth(series) or series.change()
    if change and change.against == "period" and change.operands[0] != series.value():
        return None  # That is the last quarter's change, and not the year-to-date figure's.
    return change


def value_of(series: Series | None) -> Fact | None:
    return series.value() if series else None


def base_of(change: Fact) -> Fact | None:
    """The earlier figure. A growth rate that the table reports has none."""
    return change.operands[1] if change.note != "reported" and len(change.operands) == 2 else None


def rate_of(change: Fact | None) -> float | None:
    """Plain growth in per cent, between two positive figures."""
    if change is None or change.kind != "rate" or change.state in _LOSS_STATES:
        return None
    base = base_of(change)
    return change.value if base is None or (base.value > 0 and change.value > -100) else None


def streak_of(change: Fact) -> Fact | None:
    """A long run of changes of the same kind as this one."""
    period = change.period
    if period is None or change.base is None or change.state not in ("up", "down"):
        return None
    streak = change.series.streak(period)
    if streak is None or streak.value < LONG_STREAK or streak.direction != change.direction:
        return None
    like = period.shifted(-streak.step).end == change.base.end and period.months in (0, streak.step)
    return streak if like and streak.step in (1, 3, 12) else None


def _way(clause: Sentence) -> int:
    return next((fact.direction for fact in clause.facts if fact.direction), 0)


def _is_annual(fact: Fact) -> bool:
    period = fact.period
    return period is not None and (period.months == 12 or (period.months == 0 and period.end.month == 12))


def _form(value: Fact, change: Fact, base: Fact | None) -> str:
    if change.state == "flat":
        return "flat"
    if base is None:
        return "rate"
    if change.kind == "points":
        return "signed" if min(value.value, base.value) < 0 else "points" if change.against else "since"
    is_extreme = change.kind == "rate" and abs(change.value) >= TINY_BASE
    if change.state in _LOSS_STATES and value.indicator.nature == "profit":
        return "loss_multiplied" if is_extreme else change.state
    if min(value.value, base.value) < 0:
        return "signed"
    if base.value == 0:
        return "from_zero"
    if change.kind != "rate":
        return "higher" if change.direction > 0 else "lower"
    if change.value >= LEAP:
        return "tiny_base" if change.value >= TINY_BASE else "leap"
    return "rate" if change.against else "since"
