"""Fills a sentence's slots. Every figure comes from a fact, and keeps its place in the text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from jiedu.commentary import Figure, Sentence
from jiedu.edat.grounding.clause import SLOT, Clause
from jiedu.edat.grounding.focus import CHANGES, FIGURES, Focus
from jiedu.edat.grounding.notation import Notation
from jiedu.edat.grounding.scene import Scene, identity
from jiedu.facts import Fact, Formatter, Series
from jiedu.language.script import Language

_BARE_TOTAL = re.compile(r"合\s*计|总\s*计|小\s*计|总额")
_ENTITY = re.compile(r"【?\{entity\}[】的]?")
_LISTED = "表中各项"
_SPARE_MEASURE = re.compile(r"(?<=[量额入本润格价)）])数量$")
_QUANTITY = re.compile("收入|成本|毛利|利润|资产|负债|薪酬|[费额量率价计款税比占]")
_ADJUSTMENT = re.compile("(?:坏账|跌价|减值)(?:准备|损失)|公允价值变动(?:损益|收益)")
_FOOTNOTE = re.compile(r"\*|[①-⑩]$")
_QUOTES = ' "“”'
_MOSTLY = 0.7
_PREPOSITION = re.compile(r"\b(?:in|on|at) $", re.IGNORECASE)
_DAY = re.compile(
    r"(?:the )?\d\d?(?:st|nd|rd|th)? (?:of )?(?!Quarter|Half)[A-Z]|[A-Z][a-z]+\.? \d\d?(?:st|nd|rd|th)?\b"
)
_NO_ARTICLE = re.compile(r"(?:the|an?|our|countries)\s|(?:[A-Z][\w.&-]*\s){0,2}\S+(?:['’]s|s['’])\s")
_NOUN = re.compile(
    r"(?:(?:share|percentage|proportion) (of (?:total )?)|number of )([a-z]+s|population|people)", re.I
)
_REMARK = re.compile(
    r"\b(?:I|[Mm]y|[Yy]es|[Nn]o|[Nn]ot|[Nn]ever|\w+n.t|is|are|it|[Hh]as|[Hh]ave|[Vv]ery|[Ss]omewhat|[Aa]gree|[Dd]isagree)\b|[,;:]"
    r"|^[Ww](?:ill|ould) [a-z]"
)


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
    def is_blurred(self) -> bool:
        """Whether rounding has made two of a row's figures look the same: "3.9, up from 3.9"."""
        levels = [one for one in self.figures if one.fact.kind == "value"]
        return any(
            a.fact.series is b.fact.series
            and a.fact.value != b.fact.value
            and self.text[a.start : a.end] == self.text[b.start : b.end]
            for a, b in pairwise(levels)
        )

    @property
    def sentence(self) -> Sentence:
        return Sentence(self.text, tuple(self.figures), tuple(self.grounds))


class Printer:
    def __init__(self, language: Language, notation: Notation, is_prose: bool) -> None:
        """`is_prose`: the house has no set pattern to keep to, so clauses may be polished."""
        self._is_prose = is_prose
        self.language, self.notation, self.formatter = language, notation, Formatter(language)
        self._common, self._compared = set(notation.common_words), set(notation.compared)

    def sentence(self, steps: Sequence[tuple[Focus | None, Clause]], stop: str, scene: Scene) -> Printed:
        out = self._sentence(steps, stop, scene)
        if not out.is_blurred:
            return out
        finer = replace(self.notation, places=dict.fromkeys(self.notation.places, "4-"))
        return Printer(self.language, finer, self._is_prose)._sentence(steps, stop, scene)

    def _sentence(self, steps: Sequence[tuple[Focus | None, Clause]], stop: str, scene: Scene) -> Printed:
        out = Printed()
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
                else:
                    self._facts(out, focus.find(slot, clause.base), slot, style, scene)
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
        entity = self._entity(series, scene)
        if slot == "entity":
            out.names.append(out.add(entity))
            return
        if self.language == "zh" and scene.many_entities and entity not in out.text:
            out.names.append(out.add(entity))  # Among peers, each sentence says whose figure it gives.
        label = self._label(series, scene)
        if label.startswith(_LISTED):
            out.text = re.sub("(?:^|(?<=[，；]))本?公司$", "", out.text)
        if self._is_prose and not _QUANTITY.search(label + after[:4]):
            label += _quantity(series, scene)
        out.names.append(out.add(_in_setting(label, scene)))

    def _facts(self, out: Printed, facts: list[Fact], slot: str, style: str | None, scene: Scene) -> None:
        if slot in ("share", "shares") and facts[0].series.measure.startswith("占"):
            # The column's own heading says what it is a share of.
            out.text = re.sub(r"占比(?=\D{0,3}$)", lambda _: facts[0].series.measure, out.text)
        for joint, fact in zip(self._joints(len(facts)), facts, strict=True):
            words = self._fact(fact, slot, style, scene)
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
            return "上升" if word == "增长" and fact.kind == "points" and self._is_prose else word
        if slot == "largest":
            return self._label(fact.series, scene)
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
        words = self._inside(getattr(title, slot))
        if link:  # The owner goes before the time: "the population of Norway from 2010".
            at = len(words) if slot != "whole" else title.before_time
            words = f"{words[:at]} {link} {title.owner}{words[at:]}"
        article = "the " * (self.language == "en" and slot != "counted" and not _NO_ARTICLE.match(words))
        return article + words + title.note

    def _label(self, series: Series, scene: Scene) -> str:
        own = self.notation.names.get(identity(series))
        if own and self._is_prose and series.label in own:
            own = None  # A longer name says more than the table: a product's 毛利率 is not 综合毛利率.
        if own and all(other is series or other.label != own for other in scene.series):
            return self._inside(own)
        if _BARE_TOTAL.fullmatch(series.label):
            return (_whole_of(series, scene) or _LISTED) + self.formatter.name(series)
        if series.is_derived or series.meaning.code or series.qualifier or series.meaning.aspect == "other":
            return self._inside(_SPARE_MEASURE.sub("", self.formatter.name(series)))
        if self.language == "en" and scene.many_entities and scene.many_labels and not series.key:
            return f'"{_FOOTNOTE.sub("", series.label).strip(_QUOTES)}"'
        return self._row(series.label, [other.label for other in scene.series] * (not series.key))

    def _entity(self, series: Series, scene: Scene) -> str:
        if series.entity == scene.facts.own:
            return scene.facts.entity
        return self._row(series.entity, [other.entity for other in scene.series])

    def _row(self, name: str, rows: list[str]) -> str:
        """Among names, Orange is a name too."""
        firsts = {row.partition(" ")[0].lower() for row in rows if row[:1].isalpha()}
        is_name = len(firsts & self._common) < _MOSTLY * len(firsts) or (rows and not name[1:].islower())
        return self._quoted(_FOOTNOTE.sub("", name).strip() if is_name else self._inside(name))

    def _inside(self, name: str) -> str:
        """As it stands within a sentence: "Net sales" loses its capital, and "New York" keeps it."""
        first, *rest = _FOOTNOTE.sub("", name).strip().split(" ")
        is_common = first.istitle() or first.partition("-")[0].istitle()
        starts_name = bool(rest) and rest[0].istitle() and rest[0].lower() in self._common
        if is_common and first.partition("-")[0].lower() in self._common and not starts_name:
            first = first[0].lower() + first[1:]
        return " ".join([first, *rest])

    def _quoted(self, name: str) -> str:
        """A survey's answer, such as "No, never", is not a noun."""
        is_remark = (
            self.language == "en" and (name.count(" ") > 6 or _REMARK.search(name)) and '"' not in name
        )
        return f'"{name[0].upper()}{name[1:]}"' if is_remark else name


def _whole_of(series: Series, scene: Scene) -> str:
    """What the heading calls the sum that this row is or is part of, if the table bears that out."""
    whole, breakdowns = scene.title.broken_down, scene.facts.breakdowns
    is_money = series.unit.name == "CNY" or (series.measure == "金额" and not series.unit.name)
    totals = [one for one in scene.series if _BARE_TOTAL.fullmatch(one.label)]
    is_member = any(one.total in totals and series in (one.total, *one.parts) for one in breakdowns)
    is_own_row = any(one.label == whole for one in scene.series)
    is_plain = series.meaning.aspect == "value" and len(totals) == 1 and not scene.many_entities
    return whole if is_money and is_member and is_plain and not is_own_row else ""


def _quantity(series: Series, scene: Scene) -> str:
    """A region is no figure: 境内 is 境内收入 in a breakdown of revenue, or else 境内金额."""
    if series.key or series.qualifier:
        return ""
    whole = _whole_of(series, scene)
    return (
        whole[-2:] if whole.endswith(("收入", "成本", "毛利")) else "金额" * series.measure.startswith("金额")
    )


def _in_setting(label: str, scene: Scene) -> str:
    """Under the heading 坏账准备, the row 应收账款 may be the allowance on receivables, not their sum."""
    found = _ADJUSTMENT.search(scene.title.heading)
    if not found or label.startswith(_LISTED) or _ADJUSTMENT.search(label):
        return label
    is_labelled = any(found[0] in series.label + series.measure for series in scene.series)
    return label if is_labelled else f"{found[0]}表中{label}一项"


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
