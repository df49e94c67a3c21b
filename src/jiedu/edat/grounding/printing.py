"""Fills a sentence's slots. Every figure comes from a fact, and keeps its place in the text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from jiedu.commentary import Figure, Sentence
from jiedu.edat.grounding import setting
from jiedu.edat.grounding.clause import SLOT, Clause
from jiedu.edat.grounding.focus import CHANGES, FIGURES, Focus
from jiedu.edat.grounding.names import Names
from jiedu.edat.grounding.notation import Notation
from jiedu.edat.grounding.scene import Scene, identity
from jiedu.facts import Fact, Formatter, Series
from jiedu.language.script import Language

_ENTITY = re.compile(r"【?\{entity\}[】的]?")
# These say the minus sign: a loss of 5, and never of -5.
_BELOW_ZERO = re.compile(r"亏|流出|赤字|逆差|\b(?:loss|lost|burn\w*|outflow|deficit|shed|consumed|used)\b")
_OF_SHARE = re.compile("[占比率]")
_OWNER = re.compile("(?:^|(?<=[，；]))(?:本?公司|发行人|本行)的?$")
_AVERAGE = re.compile("平均[值数]|平均水平|均值|中位[值数]|中值")
_PREPOSITION = re.compile(r"\b(?:in|on|at) $", re.IGNORECASE)
_DAY = re.compile(
    r"(?:the )?\d\d?(?:st|nd|rd|th)? (?:of )?(?!Quarter|Half)[A-Z]|[A-Z][a-z]+\.? \d\d?(?:st|nd|rd|th)?\b"
)
_NO_ARTICLE = re.compile(r"(?:the|an?|our|countries)\s|(?:[A-Z][\w.&-]*\s){0,2}\S+(?:['’]s|s['’])\s")
_NOUN = re.compile(
    r"(?:(?:share|percentage|proportion) (of (?:total )?)|number of )([a-z]+s|population|people)", re.I
)

Steps = Sequence[tuple[Focus | None, Clause]]


@dataclass
class Printed:
    text: str = ""
    figures: list[Figure] = field(default_factory=list)
    grounds: list[Fact] = field(default_factory=list)
    titles: list[range] = field(default_factory=list)  # Where it copies the title.
    names: list[range] = field(default_factory=list)  # Where it copies a label.

    def add(self, words: str) -> range:
        self.text += words
        return range(len(self.text) - len(words), len(self.text))

    def add_figure(self, words: str, fact: Fact) -> None:
        span = self.add(words)
        self.figures.append(Figure(span.start, span.stop, fact))

    @property
    def sentence(self) -> Sentence:
        return Sentence(self.text, tuple(self.figures), tuple(self.grounds))


class Printer:
    def __init__(self, language: Language, notation: Notation, is_prose: bool) -> None:
        """`is_prose`: the house has no set pattern to keep to, so clauses may be polished."""
        self._is_prose = is_prose
        self.language, self.notation, self.formatter = language, notation, Formatter(language)
        self._names, self._compared = Names(notation, self.formatter, is_prose), set(notation.compared)

    def passage(self, sentences: Sequence[tuple[Steps, str]], scene: Scene) -> list[Printed]:
        """A passage on one product, or on the parts of one item, opens by naming it."""
        lead = setting.lead_of(scene) if self.language == "zh" and self._is_prose else ""
        printed = [self.sentence(*one, scene) for one in sentences]
        leads = [""] * len(printed)
        if printed and lead not in printed[0].text:
            leads[0] = f"{lead}方面，"
            printed[0] = self.sentence(*sentences[0], scene, leads[0])
        for number in _blurred(printed):
            printed[number] = self._finer.sentence(*sentences[number], scene, leads[number])
        return printed

    @cached_property
    def _finer(self) -> "Printer":
        places = dict.fromkeys(self.notation.places, "4-")
        return Printer(self.language, replace(self.notation, places=places), self._is_prose)

    def sentence(self, steps: Steps, stop: str, scene: Scene, lead: str = "") -> Printed:
        out = Printed()
        out.titles += [out.add(lead)] if lead else []
        for focus, clause in steps:
            parts = SLOT.split(
                self._unnamed(clause, scene) if focus and not focus.series.entity else clause.text
            )
            out.add(parts[0])
            for slot, style, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
                if focus is None or slot in ("whole", "subject", "counted", "question", "when", "heading"):
                    words = self._title(scene, slot, style)
                    out.text = self._before_period(out.text, words) if slot == "when" else out.text
                    (out.names if slot == "when" else out.titles).append(out.add(words))
                elif slot in ("entity", "label"):
                    self._name(out, slot, focus.series, after, scene)
                    after = re.sub("^[余金]额", "", after) if out.text.endswith("额") else after
                else:
                    self._facts(out, focus, slot, clause, style)
                    after = _without_echo(after, out.text)
                out.add(after)
            out.grounds += _rests_on(focus, clause, scene)
            if focus and "value" in clause.slots and identity(focus.series) in self._compared:
                self._swing(out, focus)
        if out.text.partition(" ")[0].islower():  # Not "eBay".
            out.text = out.text[0].upper() + out.text[1:]
        out.add("" if out.text.rstrip('"').endswith((".", "?")) else stop)
        return out

    def _unnamed(self, clause: Clause, scene: Scene) -> str:
        """The clause for a table that does not say whose it is. Chinese needs no subject."""
        name = scene.facts.entity
        if self.language == "en":
            name = self.formatter.entity(scene.facts) or "the organisation"
        return clause.text.replace("{entity}", name) if name else _ENTITY.sub("", clause.text)

    def _name(self, out: Printed, slot: str, series: Series, after: str, scene: Scene) -> None:
        entity, label = self._names.entity(series, scene), self._names.label(series, scene)
        if slot == "entity" or self.language != "zh":
            out.names.append(out.add(entity if slot == "entity" else label))
            return
        if scene.many_entities and entity not in out.text:
            out.names.append(out.add(entity))  # Among peers, each sentence says whose figure it gives.
        if self._is_prose:
            if _AVERAGE.fullmatch(entity) and out.text.endswith(entity):
                out.text, label = out.text.removesuffix(entity), f"{label}的{entity}"
            elif label.startswith("占") and series in scene.series[1:2]:
                above = self._names.label(scene.series[0], scene)
                label = above * (above not in out.text) + label
            elif setting.gives_shares(scene) and not _OF_SHARE.search(label + after[:4]):
                label += "占比"
            elif not setting.names_quantity(label + after[:4]):
                label += setting.quantity(series, scene)
        if (self._is_prose or scene.title.headings.may_be_part) and not setting.is_company_wide(
            series, scene
        ):
            out.text = _OWNER.sub("", out.text)
        out.names.append(out.add(setting.in_setting(label, series, scene)))

    def _share_of(self, shares: list[Fact], focus: Focus) -> str:
        """A bare 占比 leaves the reader to guess of what."""
        if shares[0].series.measure.startswith("占") and shares[0].series.measure != "占比":
            return shares[0].series.measure
        base = self._is_prose and setting.base_of(shares, focus.series, focus.scene)
        if not base or focus.scene.many_entities:
            return "占比"
        is_bare = setting.BARE_TOTAL.fullmatch(base.label)
        name = setting.whole_of(base, focus.scene) if is_bare else self._names.label(base, focus.scene)
        return f"占{name.removesuffix('合计')}的比例" if name else "占比"

    def _facts(self, out: Printed, focus: Focus, slot: str, clause: Clause, style: str | None) -> None:
        facts, scene = focus.find(slot, clause.base), focus.scene
        if slot in ("share", "shares"):
            out.text = re.sub(r"占比(?=\D{0,3}$)", lambda _: self._share_of(facts, focus), out.text)
        for joint, fact in zip(self._joints(len(facts)), facts, strict=True):
            words = self._fact(fact, slot, style, scene)
            if fact.value < 0 and (slot == "value" or slot in CHANGES) and _BELOW_ZERO.search(clause.literal):
                words = self.notation.figure(fact, -fact.value, self.formatter)
            out.text = (
                self._before_period(out.text, words) if slot in ("period", "then") else out.text + joint
            )
            if slot in FIGURES:
                out.add_figure(words, fact)
                out.add(_noun(fact, scene) if style == "noun" else "")
            else:
                out.names.append(out.add(words))
                out.grounds += [fact] * (slot in ("move", "largest"))

    def _swing(self, out: Printed, focus: Focus) -> None:
        """No house word for up or down fits a loss, or a figure that is flat. The formatter has the words."""
        change, formatter = focus.comparisons.get("last"), self.formatter
        if change is None or "last.move" in focus.traits:
            return
        verb, against = formatter.verb(change), formatter.against(change)
        is_chinese = self.language == "zh"
        out.add(f"，{against}{verb}" if is_chinese else f" and {verb}")
        if formatter.change(change) != verb:
            out.add("" if is_chinese else " ")
            out.add_figure(self.notation.figure(change, abs(change.value), formatter), change)
        out.add("" if is_chinese else f" {against}")
        out.grounds.append(change)

    def _fact(self, fact: Fact, slot: str, style: str | None, scene: Scene) -> str:
        if slot == "move":
            word = (style or "").split("/")[fact.direction < 0]
            is_ratio = fact.kind == "points" or (fact.kind == "amount" and fact.indicator.kind == "rate")
            return "上升" if word == "增长" and is_ratio and self._is_prose else word
        if slot == "largest":
            label = self._names.label(fact.series, scene).removesuffix("合计")
            is_bare = self._is_prose and not setting.names_quantity(label)
            return label + (setting.quantity(fact.series, scene).replace("金额", "") if is_bare else "")
        if slot not in FIGURES:
            return self.notation.period(fact, self.formatter)
        if slot in CHANGES and style != "signed":
            return self.notation.figure(fact, abs(fact.value), self.formatter)
        return "+" * (slot in CHANGES and fact.value > 0 and self.notation.plus) + self.notation.figure(
            fact, fact.value, self.formatter
        )

    def _joints(self, count: int) -> list[str]:
        comma, last = ("、", "和") if self.language == "zh" else (", ", " and ")
        return ["", *[comma] * (count - 2), last][:count]

    def _before_period(self, text: str, period: str) -> str:
        """It is "in 2024", but "on 3 May 2024" and "at the end of 2024"."""
        found = _PREPOSITION.search(text[-4:])
        if not found:
            return text
        word = "on " if _DAY.match(period) else "at " if period.startswith("the end") else "in "
        return text[:-3] + (word.title() if found[0][0].isupper() else word)

    def _title(self, scene: Scene, slot: str, link: str | None) -> str:
        title = scene.title
        if slot in ("question", "when", "heading"):
            return getattr(title, slot)
        words = self._names.inside(getattr(title, slot))
        if link:  # The owner goes before the time: "the population of Norway from 2010".
            at = len(words) if slot != "whole" else title.before_time
            words = f"{words[:at]} {link} {title.owner}{words[at:]}"
        article = "the " * (self.language == "en" and slot != "counted" and not _NO_ARTICLE.match(words))
        return article + words + title.note


def _blurred(sentences: list[Printed]) -> set[int]:
    """Those in which rounding has made two of a row's figures look the same: "3.9, up from 3.9"."""
    levels = [
        (number, fact, one.text[start:end])
        for number, one in enumerate(sentences)
        for start, end, fact in one.figures
        if fact.kind == "value"
    ]
    return {
        number
        for (first, a, words), (second, b, same) in pairwise(levels)
        if words == same and a.series is b.series and a.value != b.value
        for number in (first, second)
    }


def _without_echo(after: str, text: str) -> str:
    """In "{change} points", the figure may have printed that unit itself."""
    unit = text.rpartition(" ")[2]
    return re.sub(rf"^ {unit.rstrip('s')}s?\b", "", after) if unit.isalpha() else after


def _noun(fact: Fact, scene: Scene) -> str:
    """What a column headed "Number of ships" or "Share of exports" counts."""
    found = not scene.many_labels and _NOUN.fullmatch(fact.series.label)
    fits = found and fact.unit.name == ("%" if found[1] else "") and fact.value != 1
    return f" {found[1] or ''}{found[2]}" if found and fits else ""


def _rests_on(focus: Focus | None, clause: Clause, scene: Scene) -> list[Fact]:
    """The facts behind a clause's words, as against its figures."""
    if clause.is_verdict:
        return [fact for run in scene.runs.values() for fact in run[-2:]]
    if focus and clause.needs & {"steady", "stable", "peak", "highest", "lowest"}:
        return [*focus.history, *focus.ranked]
    if focus and clause.needs & {"leader", "second", "third", "biggest", "next"}:
        return focus.ranked
    return []
