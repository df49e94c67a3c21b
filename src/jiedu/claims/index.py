"""What a table's rows are called, so that a phrase can be looked up rather than searched for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from jiedu.claims.atoms import Phrases, key_of, plain, terms
from jiedu.claims.bands import bands_named
from jiedu.claims.cues import quick
from jiedu.claims.formulas import by_formula
from jiedu.claims.labels import aliases_of, is_ratio, note_kind, row_names, spellings, trimmed
from jiedu.claims.likeness import Likeness
from jiedu.claims.nicknames import Nicknames
from jiedu.claims.rows import Rows
from jiedu.claims.vocabulary import expression, listed, other_names, synonyms, themes, vocabulary
from jiedu.facts import Facts, Series
from jiedu.facts.breakdown import is_remainder
from jiedu.language.script import has_han
from jiedu.language.units import CURRENCIES, MEASURE_WORDS
from jiedu.lazy import cached_property

if TYPE_CHECKING:
    pass

_MOST_BANDS = 60  # Labels.


@quick
class Grade(IntEnum):
    """How sure it is that some words mean some rows."""

    OTHER = 0  # They mean something that the table does not hold. No figure can support it.
    LOOSE = 1  # Only a precise figure can tie them to these rows.
    LIKELY = 2
    EXACT = 3


@dataclass(eq=False, slots=True)
class Name:
    """A phrase, and the rows that it may mean. An indicator that the table lacks has none."""

    label: str
    rows: dict[Series, None] = field(default_factory=dict)  # A set that keeps the table's order.
    is_entity: bool = False
    grade: Grade = Grade.EXACT
    key: str = ""  # In the catalogue or in names.toml.
    theme: str = ""  # Set where it names a topic, and its rows are that topic's indicators.
    is_nickname: bool = False  # The phrase is only a piece of the label, and may be an ordinary word.
    is_group: bool = False  # It stands for its rows added up.

    @property
    def is_exact(self) -> bool:
        return self.grade is Grade.EXACT


class Index(Rows):
    def __init__(self, subjects: Sequence[Facts]) -> None:
        super().__init__(subjects)
        self.likeness = Likeness(self.rows)
        self.cue_names: dict[tuple[str, ...], Name] = {}  # Rows such as "Never" need quotes or a capital.
        self._aliases = aliases_of(self.catalogue)
        self._openings = _openings(self._aliases)
        self._names: Phrases[Name] = Phrases()
        self._indicators: dict[str, Name] = {}
        self._add_names()

    def names_at(self, keys: Sequence[str], start: int) -> list[tuple[int, Name]]:
        """Surest first, since of phrases of one length the first wins."""
        if self.is_excerpt and keys[start] not in self._openings and keys[start] not in self._names.openings:
            return []
        found = self._names.at(keys, start)
        found += [(length, self.indicator(key)) for length, key in self._aliases.at(keys, start)]
        others = self._other_names_at(keys, start)
        size, labels = (0, []) if self.is_excerpt else self._nicknames.at(keys, start)
        if size == 1 and terms(keys[start]) <= self.context and len(self._labelled) > len(labels) + 1:
            size = 0  # A word of the title holds for every row.
        if size and self._says_nothing(labels):
            size = 0
        if size and keys[start : start + size] != [
            keys[start]
        ]:  # Its very words outrank a guess at an alias.
            found = [(length, name) for length, name in found if length != size or not name.is_nickname]
        if size and not any(length == size for length, _ in found):
            piece = self._nickname(labels)
            meant = [name for length, name in others if length == size][:1]
            if meant and size > 3 and piece.rows.keys() < meant[0].rows.keys():  # 成交面积 is not 成交套数.
                found.append((size, piece))
            elif not (
                meant and piece.rows.keys() <= meant[0].rows.keys()
            ):  # 不良 may be a ratio or a balance.
                piece.rows = {row: None for name in (*meant, piece) for row in name.rows}
                found.append((size, piece))
        found += others
        if found and not self.is_excerpt:  # The 财险 of 恒岚财险 is not 企财险.
            found = [
                (length, name)
                for length, name in found
                if not (name.is_nickname and self._is_of_title(name, keys[start : start + length]))
            ]
        found += [(length, self._theme(theme)) for length, theme in themes().at(keys, start)]
        return sorted(found, key=lambda pair: not pair[1].rows) if len(found) > 1 else found

    def _is_of_title(self, name: Name, key: Sequence[str]) -> bool:
        """Under the title 销售费用, those words are the total, though 推广费 may stand for them elsewhere."""
        is_part = (
            bool(self.totals) and name.rows.keys() <= set(self.members) and key[0] not in key_of(name.label)
        )
        return (name.is_entity or is_part) and self._is_in_title(key)

    def _is_in_title(self, key: Sequence[str]) -> bool:
        return terms(("" if has_han(key[0]) else " ").join(key)) <= self.context

    def is_one_of_many(self, name: Name) -> bool:
        return name.is_entity or not name.rows.keys().isdisjoint(self.members)

    def group(self, words: str, rows: Iterable[Series]) -> Name:
        return Name(words, dict.fromkeys(rows), is_entity=True, is_group=True)

    def bands(self, spelled: str) -> Iterator[tuple[int, int, Name]]:
        """Phrases such as "over 60 days", each with the rows that it takes in."""
        for start, end, labels in bands_named(spelled, islice(self._labelled, _MOST_BANDS)):
            names = [self._labelled[label] for label in labels]
            rows = (row for name in names for row in name.rows)
            yield start, end, self.group(spelled[start:end], rows) if names[1:] else names[0]

    def _says_nothing(self, labels: list[str]) -> bool:
        """银行 is in the name of every bank, and 货类 in 其他货类 is only what all the rows are."""
        names = [self._labelled[label] for label in labels]
        is_every = len(names) == self.entity_count > 2 and all(name.is_entity for name in names)
        return is_every or all(is_remainder(row) for name in names for row in name.rows)

    def _other_names_at(self, keys: Sequence[str], start: int) -> list[tuple[int, Name]]:
        """In an excerpt, a mere piece of a label (贷款 of 发放贷款和垫款) may mean a part of the row."""
        found = [
            (length, name)
            for length, meant in other_names("names").at(keys, start)
            for key in meant
            if (name := self.indicator(key)).rows
            and not (self.is_excerpt and set(keys[start : start + length]) < set(key_of(name.label)))
        ]
        return sorted(found, key=lambda pair: pair[1].is_nickname)

    def hints(self, words: str) -> list[tuple[tuple[str, ...], list[Series]]]:
        """Each phrase such as "employed" or 卖出, with the rows that it points to."""
        keys = key_of(words)
        found = (
            (start, *pair) for start in range(len(keys)) for pair in other_names("hints").at(keys, start)[:1]
        )
        hints = [
            (keys[start : start + length], [row for key in meant for row in self._with_segments(key)])
            for start, length, meant in found
        ]
        nouns = [(key,) for key in keys if key in listed("outlays")]  # "Expenses", for "Noninterest expense"
        hints += [(noun, self._rows_holding(noun)) for noun in nouns]
        spent = sorted(listed("outlays") | listed("spending"))
        costs = [row for word in spent for row in self._rows_holding((word,)) if not is_ratio(row)]
        return hints + [((key,), costs) for key in keys if key in listed("spending")]

    def _with_segments(self, key: str) -> list[Series]:
        name = self.indicator(key)
        held = self.holding(name) if self.segments and name.rows else ()
        return [*name.rows, *(row for row in self.segments if row in held)]

    def _rows_holding(self, key: Sequence[str]) -> list[Series]:
        return [row for label in self._nicknames.holding(key) for row in self._labelled[label].rows]

    @cached_property
    def sold(self) -> Name | None:
        """What "sales" are in a table with no revenue, such as "Homes sold"."""
        labels = self._nicknames.holding(("sold",))
        return self._nickname(labels) if labels else None

    def abbreviation(self, word: str) -> Name | None:
        labels = (
            []
            if self.is_excerpt or (has_han(word) and self._is_in_title([word]))
            else self._nicknames.abbreviated(word)
        )
        return self._nickname(labels) if len(labels) == 1 else None

    def by_initial(self, character: str) -> Name | None:
        labels = [label for label in self._labelled if label.startswith(character)]
        is_listed = len(labels) == 1 and not self._labelled[labels[0]].rows.keys().isdisjoint(self.members)
        return self._nickname(labels) if is_listed else None

    def _theme(self, theme: str) -> Name:
        keys = vocabulary("indicators")["themes"][theme]
        return Name(theme, {row: None for key in keys for row in self._rows_of(key)}, theme=theme)

    def holding(self, name: Name) -> set[Series]:
        """The rows whose longer labels hold a name, as 加盟收入 holds 收入."""
        words = [] if self.is_excerpt else [name.label, *self.catalogue.aliases.get(name.key, ())]
        keys = [row.key for row in name.rows if row.key][:1]
        words += [alias for key in keys if words for alias in self.catalogue.aliases.get(key, ())]
        labels = {label for word in words if key_of(word) for label in self._nicknames.holding(key_of(word))}
        return {
            row for label in labels for row in self._labelled[label].rows if not row.key
        } - name.rows.keys()

    def indicator(self, key: str) -> Name:
        if key not in self._indicators:
            self._indicators[key] = replace(self._find(key), key=key)
        return self._indicators[key]

    def _find(self, key: str) -> Name:
        """The indicator's own rows; else a synonym's, its kin's, a longer label's, or a formula's."""
        if rows := self._rows_of(key):  # A ratio that the table does not print may have several definitions.
            is_open = not self.is_excerpt and all(row.is_derived for row in rows)
            return _named([*rows, *(by_formula(key, self) if is_open else ())], Grade.EXACT)
        kin = next((keys for keys in vocabulary("indicators")["kin"] if key in keys), [key])
        if self.is_excerpt and key in self.catalogue.indicators:  # There 现金 may be only a part of cash.
            return self._of_kin(key, kin) or Name(self.catalogue.by_key(key).en)
        found = self._of_synonym(key) or self._of_kin(key, kin) or self._in_longer_label(key)
        for other in kin:
            found = found or self._of_synonym(other) or self._in_longer_label(other)
        worked = [] if found else by_formula(key, self)
        return found or (_named(worked, Grade.LIKELY) if worked else Name(self.catalogue.by_key(key).en))

    def rows_meant_by(self, key: str) -> list[Series]:
        """Those that are surely that indicator, the segments' too."""
        name = self.indicator(key)
        is_sure = name.grade >= Grade.LIKELY and (
            not name.is_nickname or len(set(map(self.line_of, name.rows))) == 1
        )
        return self._with_segments(key) if is_sure else []

    def _of_synonym(self, key: str) -> Name | None:
        names = filter(None, map(self._names.values.get, synonyms(key)))
        # The outlets are not all the stores.
        return next((name for name in names if not name.is_group), None)

    def _of_kin(self, key: str, kin: list[str]) -> Name | None:
        rows = {row: None for other in kin for row in self._rows_of(other) if not note_kind(row)}
        is_total = {row.key for row in rows} == {f"total_{key}"}
        other_profits = vocabulary("indicators")["other_profits"] * (key == "profit")
        for others in ([f"{other}_growth" for other in kin], other_profits):
            rows = rows or {
                row: None for other in others for row in self._rows_of(other) if note_kind(row) != "share"
            }
        return _named(rows, Grade.EXACT if is_total else Grade.LIKELY) if rows else None

    def _in_longer_label(self, key: str) -> Name | None:
        if self.is_excerpt:
            return None
        words = [*synonyms(key), *map(key_of, self.catalogue.aliases.get(key, ()))]
        labels = [label for word in words for label in self._nicknames.holding(word)]
        is_known = key in self.catalogue.indicators
        if is_known:  # 经营利润 holds 利润, but is known to be another indicator.
            labels = [label for label in labels if not all(row.key for row in self._labelled[label].rows)]
        if not labels:
            return None
        amounts = [label for label in labels if not all(map(is_ratio, self._labelled[label].rows))]
        is_amount = self.catalogue.by_key(key).kind in ("flow", "balance") or key in listed("head_counts")
        name = self._nickname(amounts if is_amount and amounts else labels)
        if name.is_entity and key == "staff" and len(set(labels)) > 1:
            return None  # 生产人员 and 销售人员 are kinds of staff.
        if is_amount and not amounts:
            name.grade = Grade.LOOSE  # Loans are not the non-performing loan ratio.
        if is_known and any(expression("narrowing").search(plain(label)) for label in labels):
            name.grade = Grade.LOOSE  # Adjusted profit is not profit, though a text may soon call it that.
        is_part = name.rows.keys() <= set(self.members) and not any(
            key_of(label)[: len(word)] == word for label in labels for word in words
        )
        if is_known and is_part and self.totals:  # Beside its total, 委外研发费 is only a part of 研发费用.
            name.rows, name.grade = dict.fromkeys([*self.totals[:1], *name.rows]), Grade.LOOSE
        return name

    def _nickname(self, labels: list[str]) -> Name:
        names = [self._labelled[label] for label in labels]
        lines = [name for name in names if not name.is_entity]
        rows = {row: None for name in lines or names for row in name.rows}
        grade = Grade.LIKELY if lines else Grade.EXACT
        return Name((lines or names)[0].label, rows, not lines, grade, is_nickname=True)

    @cached_property
    def _labelled(self) -> dict[str, Name]:
        labels = dict.fromkeys(
            label for row in self.main_rows for label in (row.entity, row.label, row.measure)
        )
        return {label: name for label in labels if (name := self._names.values.get(key_of(label)))}

    @cached_property
    def _nicknames(self) -> Nicknames:
        return Nicknames(self._labelled)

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
        """The indicator that a label such as "Net sales by region" or 期末存货 names."""
        is_worded = expression("worded_label").search(plain(label))
        return self._aliases.values.get(key_of(trimmed(label)), "") if is_worded else ""

    def owner(self, series: Series) -> Name | None:
        return self._names.values.get(key_of(self.owner_of(series)))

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
            if segment := self.segments.get(series, ("",))[0]:
                called[segment, True].append(series)
            if not (note_kind(series) and expression("bare_note").match(plain(series.label))):
                indicator, section = series.indicator, series.block.partition(" / ")[2]
                heading = series.qualifier or (section if self.segments else "")
                labels = ("" if segment == series.label else series.label, heading, series.measure)
                for label in row_names(*labels, indicator.known, indicator.nature == "profit"):
                    called[label, False].append(series)
        for label, rows in () if self.is_excerpt else self.groups.items():
            called.setdefault((label, True), rows)
        for (label, is_entity), rows in sorted(called.items(), key=lambda item: not item[0][1]):
            self._add(label, rows, is_entity)
        for label in () if self.is_excerpt else self.groups:
            if (name := self._names.values.get(key_of(label))) and name.is_entity:
                name.is_group = True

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

    def counted_in(self, unit: str) -> list[Series]:
        """A figure in 人次 can only be about the one line that counts them."""
        is_measure = unit in MEASURE_WORDS or (unit in self.units and unit not in ("%", "points", "times"))
        rows = [series for series in self.main_rows if series.unit.name == unit] if is_measure else []
        if unit and not (rows or self.is_excerpt or unit in CURRENCIES):
            rows = self._rows_holding(key_of(unit) or ("",))  # "22,150 units", for "Units produced"
        return rows if len({series.label for series in rows}) == 1 else []


def _named(rows: Iterable[Series], grade: Grade) -> Name:
    found = dict.fromkeys(rows)
    return Name(next(iter(found)).label, found, grade=grade)


@cache
def _openings(aliases: Phrases[str]) -> set[str]:
    """The first words of all the names that are not the table's own."""
    return {*aliases.openings, *other_names("names").openings, *themes().openings}
