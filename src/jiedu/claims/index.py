"""What a table's rows are called, so that a phrase can be looked up rather than searched for."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache

from jiedu.claims.atoms import Phrases, key_of, plain, terms
from jiedu.claims.cues import Cue
from jiedu.claims.tokens import Token
from jiedu.claims.vocabulary import cue_words, entries, expression, listed, names_of, vocabulary
from jiedu.facts import Catalogue, Facts, Series
from jiedu.language.mentions import find_periods
from jiedu.language.script import has_han
from jiedu.language.units import MEASURE_WORDS
from jiedu.tables.vocabulary import measure_kind

_MOST_ALIKE = 18
_NEARLY = 0.8  # The part of their characters that two spellings of a name share.
_MAY_NAME = (Cue.SLICE, Cue.PEERS, Cue.QUALITY, Cue.AVERAGE, Cue.MEDIAN)
_GRAMMAR = (Cue.FILLER, Cue.OF, Cue.IN, Cue.AND, Cue.TO, Cue.IS)


@dataclass(eq=False, slots=True)
class Name:
    """A phrase, and the rows that it may mean. An indicator that the table lacks has none."""

    label: str
    rows: dict[Series, None] = field(default_factory=dict)  # A set that keeps the table's order.
    is_entity: bool = False
    is_exact: bool = True
    key: str = ""  # In the catalogue.
    theme: str = ""  # Set where it names a topic, and its rows are that topic's indicators.


class Index:
    def __init__(self, subjects: Sequence[Facts]) -> None:
        self.subjects = subjects
        self.table = subjects[0].table
        self.catalogue = subjects[0].panel.catalogue
        self._aliases = _aliases(self.catalogue)
        self.rows = [series for facts in subjects for series in facts.series if series.records]
        self.notes: dict[Series, list[Series]] = defaultdict(list)  # Each row's share and change rows.
        self._names: Phrases[Name] = Phrases()
        self.cue_names: dict[tuple[str, ...], Name] = {}  # Rows such as "Never" need quotes or a capital.
        self._indicators: dict[str, Name] = {}
        self._title = plain(self.table.title)
        self._attach_notes()
        self._add_names()

    # Exact names

    def names_at(self, keys: Sequence[str], start: int) -> list[tuple[int, Name]]:
        """The table's own labels come first, so that they win a tie with the catalogue's."""
        found = self._names.at(keys, start)
        for length, key in self._aliases.at(keys, start):
            found.append((length, self.indicator(key)))
        for length, key in names_of("names").at(keys, start):
            if self.indicator(key).rows:
                found.append((length, self.indicator(key)))
        for length, theme in names_of("themes").at(keys, start):
            found.append((length, self._theme(theme)))
        return found

    def _theme(self, theme: str) -> Name:
        if theme not in self._indicators:
            rows = {
                row: None for key in vocabulary("indicators")["themes"][theme] for row in self._rows_of(key)
            }
            self._indicators[theme] = Name(theme, rows, theme=theme)
        return self._indicators[theme]

    def indicator(self, key: str) -> Name:
        if key not in self._indicators:
            usage = vocabulary("indicators")
            kin = next((keys for keys in usage["kin"] if key in keys), [key])
            rows = self._rows_of(key)
            near = (
                (
                    {row: None for other in kin for row in self._rows_of(other) if not note_kind(row)}
                    or {
                        row: None for other in kin for row in self._rows_of(f"{other}_growth")
                    }  # Among ratios.
                    or {
                        row: None
                        for other in usage["other_profits"] * (key == "profit")
                        for row in self._rows_of(other)
                    }
                )
                if not rows
                else {}
            )
            label = next((row.label for row in rows or near), self.catalogue.by_key(key).en)
            is_exact = bool(rows) or {row.key for row in near} == {f"total_{key}"}
            self._indicators[key] = Name(label, rows or near, is_exact=is_exact, key=key)
        return self._indicators[key]

    def _rows_of(self, key: str) -> dict[Series, None]:
        own = [series for facts in self.subjects if (series := facts.get(key))]
        return dict.fromkeys([*own, *self._by_key.get(key, ())])

    @cached_property
    def _by_key(self) -> dict[str, list[Series]]:
        found = defaultdict(list)
        for series in self.rows:
            if note_kind(series) == "budget":
                continue
            in_measure = series.measure and self.catalogue.find(series.measure)
            is_growth = note_kind(series) == "growth" and not in_measure
            key = in_measure.key if in_measure else series.key if is_growth else series.meaning.stem
            found[key].append(series)
            if (
                not (series.indicator.known or note_kind(series))
                and (meant := self._meant(series.label)) != key
            ):
                found[meant].append(series)
        return found

    def _meant(self, label: str) -> str:
        """The indicator that a label such as "Net sales by region" names."""
        return self._aliases.values.get(key_of(_trimmed(label)), "") if " by " in label else ""

    def completed(self, word: str, model: str) -> Name | None:
        """In 销售、管理费用 the first name lacks the ending of the second."""
        keys = (key_of(word + model[cut:]) for cut in range(1, len(model)))
        found = (name for key in keys for length, name in self.names_at(key, 0) if length == len(key))
        return next((name for name in found if name.rows), None)

    def name_of(self, series: Series) -> Name | None:
        names = (self._names.values.get(key) for key in spellings(series.label))
        return self.indicator(series.key) if series.key else next(filter(None, names), None)

    def _add_names(self) -> None:
        called: dict[tuple[str, bool], list[Series]] = defaultdict(list)
        for series in self.rows:
            attributes = self.table.attributes.get(series.entity, {})
            for entity in (series.entity, attributes.get("name"), attributes.get("code")):
                if entity:
                    called[entity, True].append(series)
            if not (note_kind(series) and expression("bare_note").match(plain(series.label))):
                indicator = series.indicator
                labels = (series.label, series.qualifier, series.measure)
                for label in _names_of(*labels, indicator.known, indicator.nature == "profit"):
                    called[label, False].append(series)
        for (label, is_entity), rows in called.items():
            self._add(label, rows, is_entity)

    def _add(self, label: str, rows: list[Series], is_entity: bool) -> None:
        keys = spellings(label)
        if not keys and key_of(label):
            name = self.cue_names.setdefault(key_of(label), Name(label, is_entity=is_entity))
            name.rows.update(dict.fromkeys(rows))
        for key in keys:
            meant = None if is_entity else self._aliases.values.get(key)
            if found := self._rows_called(rows, meant, key != key_of(label)) if meant else rows:
                self._names.add(key, Name(label, is_entity=is_entity)).rows.update(dict.fromkeys(found))

    def _rows_called(self, rows: list[Series], meant: str, is_shortened: bool) -> list[Series]:
        """Where a label is also the catalogue's name for the indicator `meant`."""
        found = []
        for series in rows:
            own = series.key or self.catalogue.by_key(series.meaning.stem).key
            if is_shortened and own and own != meant:
                continue  # 利润 is not short for 利润总额.
            main = series.facts.get(meant) if series.key != meant else None
            if main and main.entity == series.entity:
                found.append(main)  # A note's "Revenue" comes after the statement's "Sales".
            found.append(series)
        return found

    def _attach_notes(self) -> None:
        """A share or growth column belongs to its row; such a row belongs to the rows just above it."""
        if not any(map(note_kind, self.rows)):
            return
        lines: dict[tuple[str, str, str], list[Series]] = defaultdict(list)
        for series in self.rows:
            if not note_kind(series):
                lines[series.entity, series.meaning.stem, series.parent].append(series)
        above: list[Series] = []
        is_after_note = False
        for series in self.rows:
            if not note_kind(series):
                above = [*([] if is_after_note else above[-2:]), series]
            else:
                is_own_row = not series.measure or measure_kind(series.measure) == "value"
                owners = lines.get((series.entity, series.meaning.stem, series.parent))
                for owner in owners or (above if is_own_row else ()):
                    if owner.entity == series.entity:
                        self.notes[owner].append(series)
            is_after_note = bool(note_kind(series))

    # Loose names

    def alike(self, words: str, among: Iterable[Series] | None = None) -> list[tuple[float, Series]]:
        """The rows whose own words best match, each with the part of its words that match."""
        if len(self.rows) == 1 or not (wanted := _loose_terms(words)) or wanted.isdisjoint(self._terms):
            return []
        postings, weights, sizes = self._postings
        allowed = None if among is None else set(among)
        scores: dict[Series, float] = defaultdict(float)
        for term in sorted(wanted & postings.keys()):
            rows = postings[term] if allowed is None or len(postings[term]) < len(allowed) else allowed
            for series in rows:
                if series in postings[term] and (allowed is None or series in allowed):
                    scores[series] += weights[term]
        ranked = sorted(scores, key=lambda s: (-scores[s] * (1 + scores[s] / sizes[s]), self._order[s]))
        best = scores[ranked[0]] if ranked else 0
        return [(scores[s] / sizes[s], s) for s in ranked[:_MOST_ALIKE] if scores[s] >= 0.7 * best]

    def paraphrased(self, words: str) -> Series | None:
        """The one row whose label is nearly these words, as 非经常损益 is nearly 非经常性损益合计."""
        rows = [
            row
            for _, row in self.alike(words)
            if row.entity == row.facts.own and not (row.measure and note_kind(row))
        ]
        names = [_trimmed(row.label) for row in rows]
        close = get_close_matches(words, names, 2, _NEARLY) if len(words) > 4 else []
        return rows[names.index(close[0])] if len(close) == 1 else None

    @cached_property
    def _terms(self) -> frozenset[str]:
        return _loose_terms(" ".join({name for s in self.rows for name in (s.entity, s.label, s.measure)}))

    @cached_property
    def _order(self) -> dict[Series, int]:
        return {series: number for number, series in enumerate(self.rows)}

    @cached_property
    def _postings(self) -> tuple[dict[str, set[Series]], dict[str, float], dict[Series, float]]:
        postings: dict[str, set[Series]] = defaultdict(set)
        for series in self.rows:
            measure = "" if measure_kind(series.measure) else series.measure
            for term in _loose_terms(f"{series.entity} {series.label} {measure}"):
                postings[term].add(series)
        # A word that every row has tells none of them apart.
        telling = {term: rows for term, rows in postings.items() if len(rows) < len(self.rows)}
        weights = {term: math.log(1 + len(self.rows) / len(rows)) for term, rows in telling.items()}
        sizes: dict[Series, float] = defaultdict(float)
        for term, rows in telling.items():
            for series in rows:
                sizes[series] += weights[term]
        return telling, weights, sizes

    @cached_property
    def context(self) -> frozenset[str]:
        """The words of the title, which hold for every row."""
        initials = "".join(re.findall(r"\b[A-Z]", self.table.title))
        pairs = [initials[i : i + size] for size in (2, 3) for i in range(len(initials))]
        return terms(" ".join([self.table.title, *pairs, *"".join(pairs[: len(initials)])]))

    def covers(self, token: Token, series: Series) -> bool:
        """Whether a word adds nothing to what the row's own labels and the title say."""
        word = token.text
        labels = (series.entity, series.label, series.measure, series.block, series.parent, series.unit.name)
        own = terms(" ".join((*labels, series.facts.entity)))
        if len(word) == 1 and has_han(word):
            return any(word in term for term in own | self.context)
        aliases = self.catalogue.aliases.get(token.value.key, ()) if token.cue is Cue.NAME else ()
        if aliases:  # 主营业务收入 shares most of its characters with 主营业务成本.
            names = [word] if series.key else [word, *aliases]
            return any(terms(name) <= own | self.context for name in names)
        wanted = terms(word)
        return 2 * sum(term in own or term in self.context for term in wanted) > len(wanted)

    def quotes(self, spelled: str, start: int, end: int) -> bool:
        """Whether a number is part of the title or a header, as in "per 100,000 people"."""
        number = spelled[start:end]
        if number not in self._headings:
            return False
        before = re.search(r"\w+\W*$", spelled[max(start - 20, 0) : start])
        after = re.match(r"\W*\w{1,4}", spelled[end : end + 8])
        phrases = [before and before[0] + number, after and number + after[0]]
        return any(re.search(rf"(?<![\d.]){re.escape(p)}(?!\d)", self._headings) for p in phrases if p)

    def is_titled(self, word: Token, following: Token) -> bool:
        """Whether "leading" is the title's, as in "the leading vendors"."""
        return f"{word.text.removeprefix('the ')} {following.text[:4]}" in self._headings

    @cached_property
    def _headings(self) -> str:
        return plain("\n".join({self.table.title, *(series.label for series in self.rows[:200])}))

    # Kinds of row

    @cached_property
    def totals(self) -> list[Series]:
        wholes = [b.total for facts in self.subjects for b in facts.breakdowns if b.total]
        return list(dict.fromkeys([*(series for series in self.rows if series.role == "total"), *wholes]))

    @cached_property
    def main_rows(self) -> list[Series]:
        """Without the rows that only annotate another."""
        notes = {note for notes in self.notes.values() for note in notes}
        return [series for series in self.rows if series not in notes]

    def only_row_in(self, unit: str) -> Series | None:
        """A figure in 人次 can only be about the one row that counts them."""
        rows = [series for series in self.main_rows[:50] if series.unit.name == unit]
        return rows[0] if len(rows) == 1 and unit in MEASURE_WORDS else None

    @cached_property
    def scales(self) -> set[float]:
        return {series.unit.scale for series in self.rows if series.unit.scale > 1}

    def is_growth(self, series: Series) -> bool:
        """Whether the row's figures are themselves rates of change."""
        is_titled = series.unit.name == "%" and expression("growth").search(
            f"{self._title} {plain(series.label)}"
        )
        return bool(is_titled) or "growth" in series.indicator.traits or note_kind(series) == "growth"

    def may_be_of(self, year: int) -> bool:
        """Whether the years that the title names, if any, take in this one."""
        title = self.table.title
        years = [] if f" {year}" in title else [mention.period.end.year for mention in find_periods(title)]
        return not years or min(years) <= year <= max(years)


def note_kind(series: Series) -> str:
    """For a row that annotates another: "share", "growth", "change" or "budget". Otherwise ""."""
    return _note_kind(series.label, series.measure, series.meaning.aspect)


@lru_cache(maxsize=4096)
def _note_kind(label: str, measure: str, aspect: str) -> str:
    kind = measure_kind(measure) if measure else None
    if kind not in (None, "value"):
        return str(kind)
    if aspect not in ("value", "other"):
        return aspect if aspect in ("share", "budget") else "growth"
    return "share" if expression("share_row").search(plain(f"{label} {measure}".strip())) else ""


@lru_cache(maxsize=8192)
def spellings(label: str) -> list[tuple[str, ...]]:
    """With and without its commas and trimmings. A mere cue word, such as 合计, is no name."""
    keys = [key_of(label), key_of(_trimmed(label))]
    if "," in keys[0] or "、" in keys[0]:
        keys += [tuple(atom for atom in key if atom not in ",、") for key in keys]
    cues = cue_words().values
    is_name = (*_MAY_NAME, Cue.FILLER) if has_han(label) else _MAY_NAME
    return [k for k in dict.fromkeys(keys) if k and (k not in cues or cues[k] in is_name or k in _labels())]


@cache
def _labels() -> set[tuple[str, ...]]:
    return set(map(key_of, listed("labels")))


@lru_cache(maxsize=8192)
def _loose_terms(words: str) -> frozenset[str]:
    known = cue_words().values
    found = frozenset(term for term in terms(words) if known.get((term,)) not in _GRAMMAR or has_han(term))
    return found.union(filter(has_han, plain(words))) if has_han(words) else found


@lru_cache(maxsize=8192)
def _trimmed(label: str) -> str:
    return expression("trimmings").sub("", plain(label).strip()).strip()


@lru_cache(maxsize=8192)
def _names_of(label: str, qualifier: str, measure: str, is_known: bool, is_profit: bool) -> list[str]:
    """A row's headers, its synonyms, its initials as in "S&M", "Services" for "Services revenue"."""
    name = _trimmed(label)
    found = [label, qualifier, *(word for _, words in entries("synonyms") if name in words for word in words)]
    if initials := re.fullmatch(r"([a-z])\w+ (?:and|&) ([a-z])\w+(?: expenses?)?", name):
        found.append("&".join(initials.groups()))
    if not is_known:
        found.append(expression("kind_of_line").sub("", name))
    if not measure_kind(measure):
        found.append(measure)
    if is_profit:
        found.append(_as_loss(name))
    return list(dict.fromkeys(filter(None, found)))


def _as_loss(name: str) -> str:
    return expression("profit").sub("亏损" if has_han(name) else "loss", name)


@cache
def _aliases(catalogue: Catalogue) -> Phrases[str]:
    found: Phrases[str] = Phrases()
    for key, names in catalogue.aliases.items():
        is_profit = catalogue.indicators[key].nature == "profit"
        for name in [*names, *(_as_loss(name) for name in names if is_profit)]:
            spelled = key_of(name)
            if spelled and cue_words().values.get(spelled, Cue.SLICE) is Cue.SLICE:
                found.add(spelled, key)
    return found
