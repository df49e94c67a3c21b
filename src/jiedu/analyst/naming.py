"""What to call a series in a sentence, and what a titled table is about."""

from __future__ import annotations

import re
from functools import cached_property

from jiedu.analyst.phrasebook import Phrasebook
from jiedu.commentary import Sentence
from jiedu.facts import Facts, Series
from jiedu.language.mentions import find_periods
from jiedu.language.script import fold, language_of
from jiedu.language.units import split_unit

_BY = re.compile(r", by [^,()]+(?=$| \()|\s*\*+")
_NOT_A_TITLE = re.compile(r"\b(?:following|below|as follows)\b|^sheet\s?\d*$", re.I)
_BEFORE_DATE = re.compile(
    r",?\s+(?:from|(?:in )?between|in|as of|as at|for|during|since|through)(?: the)?\s+$", re.I
)
_WITHIN_DATES = re.compile(r"\s*(?:to|and|until|through|[-–])(?: the)?\s*", re.I)
_SUFFIX = re.compile(r"\.(?:[ct]sv|xls[xmb]?|ods|txt)(?:\.gz)?$", re.I)
_ASIDE = re.compile(r", (?:based|by|excluding|including|with|in|per)\b")
_PLACE = re.compile(r"\b(?:rank|ranking|position)\W*$|^rank\b|(?:排名|名次|位次)$", re.I)
_NUMBERING = re.compile(r"^[（(]?[一二三四五六七八九十\d]+[）)、.]\s*")
_FILLER = re.compile(
    r"^(?:报告期内?|报告期各期末?|本?公司|发行人)+的?"
    r"|(?:的|及其?|[和与、]|具体|总体|整体|进一步|分析|情况|变动|变化|构成|结构|明细|趋势|原因|状况|如下|统计|指标|分产品|分地区)+表?$"
)
_CLASSIFYING = re.compile(r"^按|分类|划分|^(?:基本|主要)?$")
_NOT_A_SUBJECT = re.compile(r"[，；：]|[比较]|关系|影响|说明|信息|增[长加]|减少|上升|下降|\d{4}|^.$")
_LONGEST_HEADING = 14


class Names:
    def __init__(self, facts: Facts, phrases: Phrasebook) -> None:
        self._facts = facts
        self._phrases = phrases

    @property
    def title(self) -> str:
        """A table that names nothing goes by its file's name, less the suffix."""
        facts = self._facts
        return _SUFFIX.sub("", facts.title) if facts.title == facts.table.id else facts.title

    def of(self, series: Series) -> str:
        """With its entity, where the commentary covers several."""
        if series.entity and len(self._facts.entities) > 1 and series.entity != self._facts.own:
            if not self._has_several_measures:
                return series.entity
            return self._phrases.fill("names.of", {"name": self.measure(series), "other": series.entity}).text
        return self.measure(series)

    def measure(self, series: Series) -> str:
        name = self._phrases.formatter.name(series)
        if series.key and re.search(self._phrases.word("grammar.takes_article"), name):
            return self._phrases.word("grammar.article") + name
        return name

    def grown(self, rate: Series) -> str:
        """What a reported growth rate is the growth of."""
        indicator = self._facts.panel.catalogue.indicators[rate.indicator.growth_of]
        return getattr(indicator, self._phrases.language)

    def row(self, series: Series) -> str:
        """A row of a ranking, whose measure is already known."""
        name = series.entity.rstrip("* ") if len(self._facts.entities) > 1 else self.measure(series)
        return self._phrases.fill("names.answer", {"name": name}).text if self._is_question else name

    def loss(self, series: Series) -> str:
        """The name of a profit that is below zero."""
        key = f"losses.{series.key}"
        return self._phrases.fill(
            key if key in self._phrases else "losses.other", {"name": self.of(series)}
        ).text

    def whole(self, total: Series) -> str:
        """A bare 合计 or Total does not say of what. A title says so only if it is that of a breakdown."""
        if total.entity not in ("", self._facts.own) and len(self._facts.entities) > 1:
            measure = self.measure(total)
            return self._phrases.fill("names.total_for", {"name": measure}).text if measure else total.entity
        if not self.is_bare(total):
            return self.of(total)
        if self.subject and re.search(f"{re.escape(self.subject)}的?(?:构成|明细)", self._facts.table.title):
            return self._phrases.fill("names.total_of", {"subject": self.subject}).text
        return self._phrases.word("names.total")

    def part(self, series: Series, total: Series) -> str:
        return self.of(series) if series.entity == total.entity else self.row(series)

    def is_quantity(self, total: Series) -> bool:
        """Whether a total's name is that of an amount, as 销售额 is and 全国 is not."""
        if len(self._facts.entities) > 1:
            return bool(total.label)
        return bool(total.key) or total.label.endswith(("计", "额"))

    def is_bare(self, total: Series) -> bool:
        return re.fullmatch(r"(?:grand )?totals?|[合总小]计.{0,2}", fold(self.of(total))) is not None

    def introduction(self, opening: list[Sentence]) -> str:
        """The phrase with which to name the subject, or "" if the opening sentences leave no doubt of it."""
        if not self._stands_for_title or self.subject.lower() in opening[0].text.lower():
            return ""
        if language_of(self.subject) == "zh":  # A heading only helps where the rows' own names say little.
            facts = opening[0].facts
            if any(fact.series.key for fact in facts) or any(self.subject in s.text for s in opening):
                return ""
        return "names.ask" if self._is_question else "names.introduce"

    def titled(self, series: Series) -> str:
        """The only series of a titled table is best named by the title."""
        if not self.is_the_subject:
            return self.whole(series)
        name = self.subject + "," * bool(_ASIDE.search(self.subject))
        is_common = re.match(self._phrases.word("names.common_noun"), name, re.I)
        return self._in_running_text(name) if is_common else name

    def figure(self, series: Series) -> str:
        """A noun for the figures of a ranking: its column's name, if that reads as one."""
        name = self._phrases.formatter.name(series).rstrip("* ")
        noun = re.match(self._phrases.word("names.common_noun"), name, re.I)
        is_news = " ".join(name.lower().split()[:2]) not in self.subject.lower()
        if noun and not noun[0].endswith("s") and is_news and len(self._facts.entities) > 1:
            return self._in_running_text(name)
        is_measure = not self._facts.table.is_pair and len(self._facts.entities) > 1
        if is_measure and re.search(self._phrases.word("names.singular"), name):
            return name
        return self._phrases.word("names.figure")

    def _in_running_text(self, name: str) -> str:
        """Of a name that starts with a common noun."""
        is_counted = re.match(self._phrases.word("names.counted_noun"), name, re.I)
        article = self._phrases.word("grammar.article") if is_counted else ""
        return article + (name[0].lower() + name[1:] if name[1:2].islower() else name)

    @cached_property
    def is_the_subject(self) -> bool:
        """Whether the title is a name for the table's one series, rather than a heading or a question."""
        if not self._stands_for_title or self._is_question or self._phrases.language != "en":
            return False
        return language_of(self.subject) == "en" and len(self._facts.series) == 1

    @cached_property
    def subject(self) -> str:
        """The title without its unit, filler and the dates that the figures carry. "" if nothing is left."""
        table = self._facts.table
        if table.title == table.id or _NOT_A_TITLE.search(table.title):
            return ""
        if language_of(table.title) == "zh":
            return _last_heading(table.title, {series.label for series in self._facts.series})
        title = _BY.sub("", split_unit(re.sub(r"^\d+\. ", "", table.title))[0]).strip(" ,.:")
        return _without_dates(title) if len(self._facts.periods) > 1 else title

    @property
    def _stands_for_title(self) -> bool:
        """The text of a pair or a ranking is read without its title."""
        return self._facts.table.one_commentary and bool(self.subject)

    @property
    def _is_question(self) -> bool:
        return self.subject.endswith(("?", "？"))

    @cached_property
    def _has_several_measures(self) -> bool:
        return self._facts.own is not None or len({(s.label, s.measure) for s in self._facts.series}) > 1


def is_place(series: Series) -> bool:
    """A position in a league table, where a smaller number is a higher place, so no verb of ours fits."""
    return not series.key and not series.unit.name and _PLACE.search(series.label) is not None


def _without_dates(title: str) -> str:
    dates = find_periods(title)
    for number, date in enumerate(dates):
        if lead := _BEFORE_DATE.search(title, 0, date.start):
            end = date.end
            for later in dates[number + 1 :]:
                end = later.end if _WITHIN_DATES.fullmatch(title, end, later.start) else end
            return (title[: lead.start()] + title[end:]).strip(" ,.:")
    return title


def _last_heading(title: str, rows: set[str]) -> str:
    """Of a path such as 期间费用分析 > 销售费用构成情况, the last part that names the whole table."""
    for heading in reversed(title.split(" > ")):
        heading = _FILLER.sub("", _NUMBERING.sub("", split_unit(heading)[0].strip()))
        if heading not in rows and not _CLASSIFYING.search(heading):
            return "" if len(heading) > _LONGEST_HEADING or _NOT_A_SUBJECT.search(heading) else heading
    return ""
