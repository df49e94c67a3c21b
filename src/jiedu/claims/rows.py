"""What kinds of row a table has, and what its title says of them all."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING

from jiedu.claims.atoms import plain, terms
from jiedu.claims.bands import ranges_of
from jiedu.claims.labels import is_ratio, note_kind
from jiedu.claims.polls import Poll, poll_of
from jiedu.claims.segments import segments
from jiedu.claims.vocabulary import expression, listed, vocabulary
from jiedu.claims.weekdays import days_of_week
from jiedu.claims.worked import Ranking, Worked
from jiedu.facts import Facts, Series
from jiedu.facts.breakdown import is_member
from jiedu.language.mentions import find_periods
from jiedu.language.periods import Period
from jiedu.language.units import CURRENCIES
from jiedu.lazy import cached_property
from jiedu.tables.vocabulary import measure_kind

if TYPE_CHECKING:
    from jiedu.claims.tokens import Token

_KIND = attrgetter("facts", "entity", "block", "measure", "unit", "parent")
_DOLLARS = ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN")
_HEADERS = attrgetter("label", "measure")
_MOST_GROUPED = 400
_MANY = 30
_LABEL = re.compile(r"[^\W\d]{2}[^\d()]{0,22}|\d[A-Z]级?")
_LAST_WORD = re.compile(r"\w+\W*$")
_FIRST_WORD = re.compile(r"\W*\w{1,4}")


class Rows:
    def __init__(self, subjects: Sequence[Facts]) -> None:
        self.subjects = subjects
        self.table = subjects[0].table
        self.catalogue = subjects[0].panel.catalogue
        self.rows = [series for facts in subjects for series in facts.series if series.records]
        # A pair's table is an excerpt, and its text speaks of much else. A user's own is the whole story.
        self.is_excerpt = self.table.is_pair
        self.notes: dict[Series, list[Series]] = defaultdict(list)  # Each row's share and change rows.
        self._title = plain(self.table.title)
        self._sums: dict[Hashable, Series] = {}
        self.rankings: dict[Hashable, Ranking] = {}
        self._attach_notes()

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
                stems = (series.meaning.stem, series.meaning.stem.removeprefix("real_").removeprefix("real "))
                owners = next(
                    filter(None, (lines.get((series.entity, stem, series.parent)) for stem in stems)), None
                )
                is_own_row = is_own_row and (
                    self.is_excerpt or not expression("own_share").search(plain(series.label))
                )
                for owner in owners or (above if is_own_row else ()):
                    if owner.entity == series.entity and (owner.periods or not series.periods[1:]):
                        self.notes[owner].append(series)
            is_after_note = bool(note_kind(series))

    @cached_property
    def totals(self) -> list[Series]:
        wholes = {b.total: b.parts for facts in self.subjects for b in facts.breakdowns if b.total}
        # Where "National" adds up one column, its rates are everyone's too.
        everyone = {row.entity for row, parts in wholes.items() if row.entity != parts[0].entity}
        rows = (series for series in self.rows if series.role == "total" or series.entity in everyone)
        # A combined ratio adds up its owner's columns, and is still compared with the others'.
        wholes = {
            row: parts for row, parts in wholes.items() if self.entity_count < 2 or row.unit.name != "%"
        }
        return list(dict.fromkeys([*rows, *wholes]))

    @cached_property
    def main_rows(self) -> list[Series]:
        """Without the rows that only annotate another."""
        return [series for series in self.rows if series not in self._attached]

    @cached_property
    def _attached(self) -> set[Series]:
        return {note for notes in self.notes.values() for note in notes}

    def is_note(self, series: Series) -> bool:
        """A column of shares that belongs to no other column is a line like any other."""
        kind = note_kind(series)
        return bool(kind) and (kind != "share" or self.is_excerpt or series in self._attached)

    @cached_property
    def members(self) -> list[Series]:
        """The rows of a table that gives one measure for each of several things, such as sales by region."""
        rows = [row for row in self.main_rows if is_member(row) and row not in self.totals]
        is_one_measure = len({(row.unit.name, row.measure) for row in rows}) == 1
        is_things = sum(row.indicator.known for row in rows) < len(rows) / 4
        is_things = is_things and (self.is_excerpt or len({row.entity for row in rows}) == 1)
        is_listed = len({row.label for row in rows}) == 1 or is_things
        return rows if is_one_measure and is_listed and len(rows) > 1 else []

    @cached_property
    def segments(self) -> dict[Series, tuple[str, str]]:
        return {} if self.is_excerpt or self.entity_count > 1 else segments(self.main_rows)

    def owner_of(self, series: Series) -> str:
        """The entity or segment, where the table has several."""
        if isinstance(series, Worked) and (series.owner is not None or len(series.terms) > 1):
            return series.owner or ""
        return self.segments.get(series, (series.entity if len(self.table.by_entity) > 1 else "",))[0]

    @cached_property
    def aggregates(self) -> list[Series]:
        """Totals, averages and whatever else is no one entity's."""
        return [row for row in self.rows if not (self.owner_of(row) and is_member(row)) or row in self.totals]

    def line_of(self, series: Series) -> tuple[str, str]:
        return self.segments.get(series, ("", series.label))[1], series.measure

    def lines_of(self, series: Series) -> list[Series]:
        """The other columns of the same entity, in a user's own table of several."""
        owner = "" if self.is_excerpt else self.owner_of(series)
        return [row for row in self._owned.get(owner, ()) if row is not series] if owner else []

    @cached_property
    def _owned(self) -> dict[Hashable, list[Series]]:
        return _grouped(self.main_rows, self.owner_of)

    def peers_of(self, series: Series) -> list[Series]:
        """The same line of every entity or segment, if all of them are indexed. Totals are left out."""
        is_whole = len(self.subjects) in (1, len(self.table.by_entity))
        return self._peers.get(self.line_of(series), []) if is_whole else []

    def same_line(self, series: Series, owner: str) -> list[Series]:
        """Another entity's or segment's row for the line."""
        return [peer for peer in self.peers_of(series) if self.owner_of(peer) == owner]

    def actuals_of(self, plan: Series) -> list[Series]:
        return [row for row in plan.facts.series if plan in self.notes.get(row, ())]

    def compare_as_peers(self, rows: list[Series]) -> None:
        """Rows that were worked out by one formula."""
        if len(rows) > 1:
            self._peers.setdefault(self.line_of(rows[0]), rows)

    @cached_property
    def _peers(self) -> dict[Hashable, list[Series]]:
        return _grouped((row for row in self.rows if is_member(row) and row not in self.totals), self.line_of)

    def siblings_of(self, series: Series) -> list[Series]:
        """The rows of the same kind in the same block."""
        return self._siblings[_KIND(series)]

    @cached_property
    def _siblings(self) -> dict[Hashable, list[Series]]:
        return _grouped((row for facts in self.subjects for row in facts.series if is_member(row)), _KIND)

    def sum_of(self, column: list[Series], is_mean: bool = False) -> Series:
        """Kept, since every clause may ask for it."""
        key = (column[0], len(column), is_mean)
        if key not in self._sums:
            self._sums[key] = Worked(column, is_mean=is_mean)
        return self._sums[key]

    @cached_property
    def groups(self) -> dict[str, list[Series]]:
        """The rows that share a word in a column such as "Sector"."""
        found: dict[str, list[Series]] = defaultdict(list)
        columns = {
            (region.sheet, column)
            for region in self.table.regions
            for column, role in region.columns.items()
            if role in ("ignored", "industry")
        }
        for row in self.main_rows if self.kinds and len(self.rows) <= _MOST_GROUPED else ():
            cell = next(iter(row.records.values())).cell
            words = (self.table.sheets[sheet][cell.row][at] for sheet, at in columns if sheet == cell.sheet)
            for word in filter(_LABEL.fullmatch, words):
                found[word].append(row)
        found |= self._by_ending()
        return {word: rows for word, rows in found.items() if len(rows) < len(self.main_rows)}

    def _by_ending(self) -> dict[str, list[Series]]:
        """Beside districts, 三个县 are the three whose names end so."""
        named = (row for row in self.main_rows[:_MOST_GROUPED] if row.entity[-1:] in listed("divisions"))
        rows = (row for row in named if is_member(row) and row not in self.totals)
        kinds = _grouped(rows, lambda row: row.entity[-1])
        counts = {kind: len({row.entity for row in own}) for kind, own in kinds.items() if len(kinds) > 1}
        spoken = {kind: "两三四五六七八九"[count - 2] for kind, count in counts.items() if 1 < count < 10}
        return {f"{count}{each}{kind}": kinds[kind] for kind, count in spoken.items() for each in ("", "个")}

    def columns(self, rows: Iterable[Series]) -> list[list[Series]]:
        """For each line among the rows, the things that are compared on it."""
        lines = {self.line_of(row): row for row in rows if not is_pooled(row)}
        found = (self.members if row in self.members else self.peers_of(row) for row in lines.values())
        return list({column[0]: column for column in found if len(column) > 1}.values())

    @cached_property
    def kinds(self) -> frozenset[str]:
        """Nouns for what the rows are: "division", and the headers of their labels, such as "Airport"."""
        if self.is_excerpt or not (self.segments or self.members or len(self.table.by_entity) > 1):
            return frozenset()
        headers = [
            self.table.sheets[region.sheet][row][column]
            for region in self.table.regions
            for row in region.header_rows
            for column in region.label_columns
        ]
        return terms(" ".join([*listed("units_of_business"), *(one for one in headers if len(one) < 24)]))

    def column_of(self, series: Series) -> list[Series]:
        """The same line of every entity, where the table has no total for it and all of it is indexed."""
        is_added = self.entity_count == len(self.table.by_entity) and not (
            self.is_excerpt or is_ratio(series)
        )
        return self._untotalled.get(_HEADERS(series), []) if is_added else []

    @cached_property
    def _untotalled(self) -> dict[Hashable, list[Series]]:
        columns, totals = _grouped(self.main_rows, _HEADERS), set(self.totals)
        return {
            key: rows
            for key, rows in columns.items()
            if all(map(is_member, rows)) and totals.isdisjoint(rows)
        }

    def is_growth(self, series: Series) -> bool:
        """Whether the row's figures are themselves rates of change."""
        is_titled = series.unit.name == "%" and expression("growth").search(
            f"{self._title} {plain(series.label)}"
        )
        return bool(is_titled) or "growth" in series.indicator.traits or note_kind(series) == "growth"

    def is_return(self, series: Series) -> bool:
        """Whether it is an unnamed percentage of either sign, as under a bare "2024 (%)" beside funds."""
        alike = (row for row in self.rows[:200] if (row.measure, row.unit) == (series.measure, series.unit))
        is_unnamed = series.unit.name == "%" and not (series.key or series.measure or series.entity)
        return is_unnamed and any(fact.value < 0 for row in alike for fact in row.values())

    @cached_property
    def poll(self) -> Poll | None:
        return (
            None if self.is_excerpt or len(self.rows) > _MOST_GROUPED else poll_of(self.main_rows, self.table)
        )

    @cached_property
    def is_per_head(self) -> bool:
        """Under 人均可支配收入, its parts are per head too."""
        lead = self.rows[:1]
        return all("人均" in row.label for row in lead) and all(
            r.unit == lead[0].unit for r in self.main_rows[:60]
        )

    @cached_property
    def has_rates(self) -> bool:
        return not self.is_excerpt or any(series.unit.name == "%" for series in self.rows[:50])

    @cached_property
    def names_budget(self) -> bool:
        """Whether any header has a word for one, as 目标成本 does."""
        return any(expression("budget_row").search(plain(row.label + row.measure)) for row in self.rows[:200])

    @cached_property
    def has_budget(self) -> bool:
        return any(note_kind(series) == "budget" for series in self.rows)

    @cached_property
    def dollar(self) -> str:
        """What a bare "$" stands for."""
        held = {series.unit.name for series in self.main_rows}.intersection(_DOLLARS)
        return held.pop() if len(held) == 1 else "USD"

    @cached_property
    def yen(self) -> str:
        """What a bare "¥" stands for."""
        return "JPY" if any(series.unit.name == "JPY" for series in self.main_rows[:50]) else "CNY"

    @cached_property
    def has_times(self) -> bool:
        """Whether any row is in seconds, hours or the like."""
        sizes = vocabulary("indicators")["units"]["time"]
        return not self.is_excerpt and any(series.unit.name in sizes for series in self.rows[:200])

    @cached_property
    def units(self) -> list[str]:
        """Its own measures, such as "nights", which a figure in the text may be followed by."""
        names = {series.unit.name for series in self.rows[:200]} - {"", *CURRENCIES}
        names |= {
            name
            for sizes in vocabulary("indicators")["units"].values()
            for name in sizes
            if len(name) > 4 or (len(name) > 1 and not name.isascii())
        }
        return [] if self.is_excerpt else sorted(names, key=len, reverse=True)

    @cached_property
    def weekdays(self) -> dict[str, Period]:
        return days_of_week(self.subjects[0].periods, self.table)

    @cached_property
    def has_months(self) -> bool:
        """Whether it has months, or days that name no year."""
        return any(
            p.months == 1 or (p.calendar == "yearless" and not p.months) for p in self.subjects[0].periods
        )

    @cached_property
    def has_part_years(self) -> bool:
        """Balances that all stand in one month are year ends, but for a Chinese text only in December."""
        periods = self.subjects[0].periods
        is_yearly = self.table.language == "en" and len({period.end.month for period in periods}) == 1 < len(
            periods
        )
        is_part = any(p.end.month != 12 and p.months < 12 and (p.months or not is_yearly) for p in periods)
        return is_part and not self.is_excerpt

    @property
    def is_market(self) -> bool:
        """Among so many companies, a text that names none is still about the last, and not about them all."""
        return self.entity_count > _MANY

    @cached_property
    def entity_count(self) -> int:
        return len({series.entity for series in self.rows if series.role == "item"})

    @cached_property
    def scales(self) -> set[float]:
        return {series.unit.scale for series in self.rows if series.unit.scale > 1}

    # The title and headers

    @cached_property
    def context(self) -> frozenset[str]:
        """The words of the title, which hold for every row."""
        initials = "".join(re.findall(r"\b[A-Z]", self.table.title))
        pairs = [initials[i : i + size] for size in (2, 3) for i in range(len(initials))]
        labels = dict.fromkeys(name for row in self.rows[:200] for name in (row.entity, row.label))
        aged = listed("aged") if not (self.table.title or self.is_excerpt) and ranges_of(labels) else ()
        return terms(" ".join([self.table.title, *aged, *pairs, *"".join(pairs[: len(initials)])]))

    def header_of(self, series: Series) -> str:
        """Its labels as printed, units and all."""
        cell = next((record.cell for record in series.records.values()), None)
        regions = (r for r in self.table.regions if cell and r.sheet == cell.sheet and cell.row in r.rows)
        if not (cell and (region := next(regions, None))):
            return ""
        grid = self.table.sheets[cell.sheet]
        above = (grid[row][cell.column] for row in region.header_rows)
        return plain(" ".join([*above, *(grid[cell.row][column] for column in region.label_columns)]))

    def quotes(self, spelled: str, start: int, end: int) -> bool:
        """Whether a number is part of the title or a header, as in "per 100,000 people"."""
        number = spelled[start:end]
        if number not in self._headings:
            return False
        before = _LAST_WORD.search(spelled[max(start - 20, 0) : start])
        after = _FIRST_WORD.match(spelled, end, end + 8)
        phrases = [before and before[0] + number, after and number + after[0]]
        held = (phrase for phrase in phrases if phrase and phrase in self._headings)
        return any(re.search(rf"(?<![\d.]){re.escape(phrase)}(?!\d)", self._headings) for phrase in held)

    def quotes_word(self, spelled: str, start: int, end: int) -> bool:
        """Whether a word stands between the same words as in the title: "home grown beans"."""
        before, after = spelled[max(start - 5, 0) : start], spelled[end : end + 5]
        return (
            len(before) == len(after) == 5
            and spelled[start:end] in self._title
            and f"{before}{spelled[start:end]}{after}" in self._title
        )

    def is_titled(self, word: Token, following: Token) -> bool:
        """Whether "leading" is the title's, as in "the leading vendors"."""
        return f"{word.text.removeprefix('the ')} {following.text[:4]}" in self._headings

    @cached_property
    def _headings(self) -> str:
        return plain("\n".join({self.table.title, *(series.label for series in self.rows[:200])}))

    def may_be_of(self, year: int) -> bool:
        """Whether the years that the title names, if any, take in this one."""
        title = self.table.title
        years = [] if f" {year}" in title else [mention.period.end.year for mention in find_periods(title)]
        return not years or min(years) <= year <= max(years)


def is_pooled(series: Series) -> bool:
    """Whether it is worked out across entities, and so is none of theirs."""
    return isinstance(series, Worked) and not series.owner


def _grouped(rows: Iterable[Series], key: Callable[[Series], Hashable]) -> dict[Hashable, list[Series]]:
    found: dict[Hashable, list[Series]] = defaultdict(list)
    for row in rows:
        found[key(row)].append(row)
    return found
