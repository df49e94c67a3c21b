"""What to call a series in a sentence."""

from __future__ import annotations

import re
from collections import Counter
from functools import cached_property

from jiedu.analyst.phrasebook import Phrasebook
from jiedu.analyst.titles import subject_of
from jiedu.commentary import Sentence
from jiedu.facts import Facts, Series
from jiedu.facts.borrowed import names_one_quantity
from jiedu.facts.breakdown import sums_its_row
from jiedu.language.script import fold, language_of, uncapitalised
from jiedu.language.units import NO_UNIT, PERCENT, Unit, split_unit
from jiedu.tables.captions import quantity_in
from jiedu.tables.vocabulary import UNNAMED, WINDOW, is_amount_name, measure_kind, name_quantities

_SUFFIX = re.compile(r"\.(?:[ct]sv|xls[xmb]?|ods|txt)(?:\.gz)?$", re.I)
_BARE_TOTAL = re.compile(r"(?:grand )?totals?|[合总]计.{0,2}")
_ALL_ROWS = re.compile(r"[合总共]计|(?:grand )?totals?|all(?: \w+)?")
_WHOLE = re.compile(r"total |(?:company|group|team|country|district|global|world|national|overall)$")
_ALL_NAMED = re.compile(r"(?:team|company|group|national) total|all [a-z ]+s|consolidated|portfolio")
_BY = re.compile(r"\bby [a-z]|[分按各](?!析|项)", re.I)
_DOCUMENT = re.compile(
    r"\b(?:review|report|accounts|dashboard|statistics|summary|highlights|results|metrics|kpis?|figures|update)\b"
    r"|[收进][支出]口?$|指标|数据|[周月季年战快简]报|概况|运行",
    re.I,
)
_ASIDE = re.compile(r", (?:based|by|excluding|including|with|in|per)\b")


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
            is_only = not self._has_several_measures or (
                series.label in UNNAMED.values() and self._facts.twin(series, "budget")
            )
            if is_only and not (series.measure and measure_kind(series.measure)):
                return series.entity
            return self._phrases.fill("names.of", {"name": self.measure(series), "other": series.entity}).text
        return self.measure(series)

    def measure(self, series: Series) -> str:
        name = self._phrases.formatter.name(series) or self._phrases.word("names.figure")
        if not series.key and name.isascii() and self._is_plain_english(name):
            return uncapitalised(name)
        if series.key and re.search(self._phrases.word("grammar.takes_article"), name):
            return self._phrases.word("grammar.article") + name
        return name

    def _is_plain_english(self, name: str) -> bool:
        """Whether a label has a capital only because it starts a cell: "Fuel cost", but not "Asia"."""
        first, *rest = re.split(r"[ -]", name)
        return first.lower() in self._common_words and not any(word.istitle() for word in rest)

    @cached_property
    def _common_words(self) -> frozenset[str]:
        """None in a list of names, where "Fixed income" stands beside "Equities"."""
        words = frozenset(self._phrases.word("names.common_words").split())
        labels = {
            s.label: s.key or re.split(r"[ -]", s.label.lower())[0] in words for s in self._facts.series
        }
        is_plain = 2 * sum(map(bool, labels.values())) >= len(labels) and not self._facts.vendor
        return words if is_plain else frozenset()

    def grown(self, rate: Series) -> str:
        """What a reported growth rate is the growth of."""
        indicator = self._facts.panel.catalogue.indicators[rate.indicator.growth_of]
        return getattr(indicator, self._phrases.language)

    def row(self, series: Series) -> str:
        """A row of a ranking, whose measure is already known."""
        name = series.entity.rstrip("* ") if len(self._facts.entities) > 1 else self.measure(series)
        return self._phrases.fill("names.answer", {"name": name}).text if self._is_question else name

    def forecast(self, series: Series) -> str:
        """What a forecast is of, without its column's name."""
        if len(self._facts.entities) > 1 and series.entity != self._facts.own:
            row = series.entity
            if len({other.label for other in self._facts.series}) > 1:
                return self._phrases.fill("names.of", {"name": series.label, "other": row}).text
        else:
            row = series.label
        if _BARE_TOTAL.fullmatch(fold(row)):
            return self._phrases.word("names.total")
        return uncapitalised(row) if row.isascii() and self._is_plain_english(row) else row

    def loss(self, series: Series, name: str) -> str:
        """The name of a profit that is below zero."""
        key = f"losses.{series.key}"
        has_own = key in self._phrases and name == self.measure(series)
        return self._phrases.fill(key if has_own else "losses.other", {"name": name}).text

    def whole(self, total: Series) -> str:
        """A bare 合计 or Total does not say of what. A title says so only if it is that of a breakdown."""
        if total.entity not in ("", self._facts.own) and len(self._facts.entities) > 1:
            is_sum = any(breakdown.total is total for breakdown in self._facts.breakdowns)
            name = fold(total.entity)  # 全国 may be an average, and "Total retail" may not be all.
            is_named_sum = is_sum and (_WHOLE.match(name) or self._only_says_all(name))
            if not (_ALL_ROWS.fullmatch(name) or is_named_sum):
                return self.of(total)
            measure = total.label and self.measure(total)
            if re.match(self._phrases.word("names.common_noun"), measure, re.I):
                measure = measure[0].lower() + measure[1:]
            key = "names.total_for" if is_sum else "names.overall"
            if _BARE_TOTAL.fullmatch(fold(measure)) or (
                is_sum and fold(measure) in map(fold, UNNAMED.values())
            ):
                return self._phrases.word("names.total")
            if measure.lower().startswith("total ") and not self._facts.table.is_pair:
                return measure
            return self._phrases.fill(key, {"name": measure}).text if measure else total.entity
        if not self.is_bare(total):
            return self.of(total)
        if self.subject and re.search(f"{re.escape(self.subject)}的?(?:构成|明细)", self._facts.table.title):
            return self._phrases.fill("names.total_of", {"subject": self.subject}).text
        return self._phrases.word("names.total")

    def part(self, series: Series, total: Series) -> str:
        if series.entity != total.entity:
            return self.row(series)
        if sums_its_row(total) and series.role == "total":
            return self.measure(series)
        name = self.of(series)
        is_source = total is self._facts.revenue and not (
            series.key or name_quantities([name]) or name.count(" ") > 2
        )
        return self._phrases.fill("names.revenue_of", {"name": name}).text if is_source else name

    def is_quantity(self, total: Series) -> bool:
        """Whether a total's name is that of an amount, as 销售额 is and 全国 is not."""
        if len(self._facts.entities) > 1:
            return total.label not in ("", UNNAMED["zh"])
        return bool(total.key) or total.label.endswith(("计", "额"))

    def is_bare(self, total: Series) -> bool:
        name = fold(self.of(total))
        is_all = not total.key and total.unit != PERCENT and self._only_says_all(name)
        return _BARE_TOTAL.fullmatch(name) is not None or is_all

    def _only_says_all(self, name: str) -> bool:
        return not self._facts.table.is_pair and _ALL_NAMED.fullmatch(name) is not None

    def introduction(self, opening: list[Sentence]) -> tuple[str, str] | None:
        """Text is often pasted alone, so it opens with its subject or company. The phrase, and that name."""
        entity = self._facts.entity
        is_name = not re.fullmatch(r"[\d.]*[A-Z]{0,2}", entity) and len(self._facts.entities) == 1
        # "Acme annual review" says no more than whose figures they are.
        is_heading = is_name and entity.rstrip(".") in self.subject and not self.measures_one_thing
        is_vague = self.subject and not entity and not any(fact.series.key for fact in opening[0].facts)
        is_vague = is_vague and (self._phrases.language == "en" or name_quantities([self.subject]))
        if (self._stands_for_title or is_vague) and not is_heading and self._adds_to(opening):
            return "names.ask" if self._is_question else "names.introduce", self.subject
        if is_name and not self.is_the_subject and not any(entity in sentence.text for sentence in opening):
            return "names.company" if self._facts.domain in ("finance", "traffic") else "names.entity", entity
        return None

    def _adds_to(self, opening: list[Sentence]) -> bool:
        if language_of(self.subject) == "zh":  # A heading only helps where the rows' own names say little.
            is_known = any(fact.series.key for fact in opening[0].facts)
            return not is_known and not any(quantity_in(self.subject) in s.text for s in opening)
        return self.subject.lower().partition(" by ")[0] not in opening[0].text.lower()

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
        is_measure = (
            not (self._facts.table.is_pair or WINDOW.fullmatch(name)) and len(self._facts.entities) > 1
        )
        is_measure = is_measure and not self._is_category(series)
        if is_measure and (re.search(self._phrases.word("names.singular"), name) or self.is_plural(name)):
            return name
        return self._phrases.word("names.figure")

    def _is_category(self, series: Series) -> bool:
        """Of columns such as Mon or North, "North was highest for Toasters" would rank the columns."""
        return not self._names_quantity(series) and self._unnamed_columns[series.unit] > 1

    def _names_quantity(self, series: Series) -> bool:
        first = re.split(r"[ -]", series.label.lower())[0]
        is_plain = first in self._phrases.word("names.common_words").split() or self.is_plural(series.label)
        return bool(series.key or is_plain or name_quantities([series.label]))

    @cached_property
    def _unnamed_columns(self) -> Counter[Unit]:
        columns = {(s.label, s.unit): s for s in self._facts.series}
        return Counter(s.unit for s in columns.values() if not self._names_quantity(s))

    def is_plural(self, name: str) -> bool:
        """Whether a column's name takes "were"."""
        is_many = re.search(self._phrases.word("names.plural"), name, re.I)
        is_initials = name.isupper() and len(name) < 5  # ROAS
        return bool(is_many) and not is_initials and not self._facts.table.is_pair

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
    def measures_one_thing(self) -> bool:
        """Whether the title says what all the rows measure, so that one of them can be the highest."""
        title, rows = self._facts.table.title, self._facts.series
        if not self.subject or len({series.key for series in rows} - {""}) > 1:
            return False
        if _BY.search(title) or self._is_question or split_unit(title)[1] == PERCENT:
            return True
        listed = {series.label for series in rows if series.label and series.label in self.subject}
        if _DOCUMENT.search(self.subject) or len(listed) > 1:  # 产能、产量及销量
            return False
        if not self._facts.table.is_pair and _are_unlike(rows):
            return False
        is_counted = re.match(self._phrases.word("names.common_noun"), self.subject, re.I)
        is_quantity = is_counted or name_quantities([self.subject]) or names_one_quantity(title)
        return bool(is_quantity) or (
            split_unit(title)[1] != NO_UNIT and not name_quantities([s.label for s in rows])
        )

    @cached_property
    def subject(self) -> str:
        return subject_of(self._facts)

    @property
    def _stands_for_title(self) -> bool:
        """The text of a pair or a ranking is read without its title."""
        return self._facts.table.one_commentary and bool(self.subject)

    @property
    def _is_question(self) -> bool:
        return re.search("[?？]", self.subject) is not None

    @cached_property
    def _has_several_measures(self) -> bool:
        lines = {
            (s.label, s.measure) for s in self._facts.series if not (s.measure and measure_kind(s.measure))
        }
        return self._facts.own is not None or len(lines) > 1


def _are_unlike(rows: list[Series]) -> bool:
    """Quantities such as receipts and the balance, unless they are all kinds of cost."""
    labels = {series.label for series in rows}
    quantities = [label for label in labels if name_quantities([label]) or is_amount_name(label)]
    are_costs = all(s.indicator.nature == "cost" for s in rows if s.label in quantities)
    return len(labels) > 1 and 2 * len(quantities) >= len(labels) and not are_costs
