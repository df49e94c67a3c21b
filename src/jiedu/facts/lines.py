"""Records to series, and which of several like-named series is the subject's own."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING

from jiedu.facts.catalogue import OWN_UNITS, Catalogue
from jiedu.facts.labels import Meaning, interpret
from jiedu.facts.series import Series
from jiedu.language.notices import notice
from jiedu.language.periods import Period
from jiedu.language.script import fold
from jiedu.language.units import CURRENCIES, NO_UNIT, PERCENT, TIMES, Unit
from jiedu.tables.records import Record, addresses

if TYPE_CHECKING:
    from jiedu.facts.subject import Facts

_line_of = attrgetter("entity", "indicator", "measure", "block", "parent", "role")
_period_of = attrgetter("period")
_unit_of = attrgetter("unit")

_NOTES = re.compile(
    r"\((?:det|paren|tab|polic)|details\)|parenthetical|母公司|parent company|segment|分部|附注|明细"
)
_STATEMENT = re.compile(
    r"statements? of|balance sheet|income statement|利润表|损益表|资产负债表|现金流量表"
    r"|consolidated|合并|集团|合计|总计|^total$|^group$"
)
_BY_TERM = re.compile(r"(?:current|流动|falling due)[^/]*$")  # "Borrowings" under each is a part of them.


def read_lines(facts: Facts, records: Iterable[Record], warnings: list[str]) -> list[Series]:
    """One series for each line of the table, still under its periods as printed."""
    groups: dict[tuple[str, ...], list[Record]] = defaultdict(list)
    for record in records:
        groups[_line_of(record)].append(record)
    catalogue = facts.panel.catalogue
    facts.vendor = vendor = _vendor(catalogue, frozenset([line[1] for line in groups]))
    found = []
    for (entity, label, measure, block, parent, role), group in groups.items():
        for unit, line in _separate(group, warnings):
            meaning = interpret(catalogue, vendor, label, measure, unit.name, block)
            if meaning.code and meaning.indicator.kind == "rate" and meaning.indicator.unit != "share":
                unit = NO_UNIT if unit.name in CURRENCIES else unit  # A currency column is for the amounts.
            if meaning.indicator.key == "gross_margin" and not meaning.code and _is_amount(unit, line):
                meaning = Meaning(catalogue.indicators["gross_profit"], "gross_profit")
            series = Series(facts, entity, label, meaning, unit)
            series.measure, series.block, series.parent, series.role = measure, block, parent, role
            series.records = dict(zip(map(_period_of, line), line, strict=True))
            series.borrows_unit = line[0].borrows_unit and all(r.borrows_unit for r in line)
            if meaning.names_loss and min(series.printed_values(), default=0) >= 0:
                series.factor = -1.0
            if meaning.code or (meaning.indicator.unit and not unit.name):
                _supply_unit(series, meaning)
            found.append(series)
    return _join_blocks(found) if len({series.block for series in found}) > 1 else found


@lru_cache(maxsize=64)
def _vendor(catalogue: Catalogue, labels: frozenset[str]) -> str:
    return catalogue.vendor_of(labels)


def _is_amount(unit: Unit, line: list[Record]) -> bool:
    """American filings call gross profit "Gross margin"."""
    return unit.name != "%" and (unit != NO_UNIT or any((record.value or 0) > 100 for record in line))


def _separate(group: list[Record], warnings: list[str]) -> Iterator[tuple[Unit, list[Record]]]:
    """One label may head several lines: in two units, or simply twice."""
    units = set(map(_unit_of, group))
    if len(units) == 1 and len(set(map(_period_of, group))) == len(group):
        yield units.pop(), group
        return
    names = {unit.name for unit in units}
    is_with_rate = names == {"", "%"} and len({record.cell.row for record in group}) == 1  # "Gain", "Gain %"
    has_two_units = len(names - {""}) > 1 or (is_with_rate and len(set(map(_period_of, group))) < len(group))
    repeats: dict[tuple[str, Period | None], list[Record]] = defaultdict(list)
    for record in group:
        repeats[record.unit.name if has_two_units else "", record.period].append(record)
    # Down one column a repeat is the same figure again, except among the undated rows of a schedule.
    is_schedule = bool(group[0].block) and (not group[0].period or _standing(group[0].block) == 2)
    is_one_line = len({r.cell.row for r in group}) == 1 or len({r.cell.column for r in group}) == 1
    lines: dict[tuple[str, int], list[Record]] = defaultdict(list)
    for (name, _), records in repeats.items():
        if (is_one_line and not is_schedule) or len({record.value for record in records} - {None}) <= 1:
            records = [_agreed(records, warnings)]
        for number, record in enumerate(records):
            lines[name, number].append(record)
    for line in lines.values():
        stated = Counter(record.unit for record in line if record.value is not None)
        if stated or len(lines) == 1:
            yield max(stated, key=lambda u: (bool(u.name), stated[u], u), default=line[0].unit), line


def _agreed(records: list[Record], warnings: list[str]) -> Record:
    """Repeats that agree count once. Those that do not are reported and left out, never added."""
    filled = [record for record in records if record.value is not None] or records
    if len({record.value for record in filled}) == 1:
        return filled[0]
    warnings.append(notice("conflict", name=filled[0].indicator, place=addresses(filled)))
    return filled[0]._replace(value=None)


def _supply_unit(series: Series, meaning: Meaning) -> None:
    """Only where it is certain: from the vendor's definition, or because turnover days are days."""
    code = meaning.code
    is_bare = series.unit == NO_UNIT
    if code and not code.unit:
        series.factor = code.factor
    elif code and (is_bare or code.mislabelled):
        series.factor = code.factor
        series.unit = {"%": PERCENT, "times": TIMES}.get(code.unit) or Unit(code.unit, code.factor)
    if series.unit == NO_UNIT:
        series.unit = OWN_UNITS.get(meaning.indicator.unit, NO_UNIT)


def _join_blocks(found: list[Series]) -> list[Series]:
    """A sheet for each year gives one series, provided that the sheets agree where they overlap."""
    kept: list[Series] = []
    namesakes: dict[tuple[object, ...], list[Series]] = defaultdict(list)
    for series in found:
        alike = namesakes[series.entity, series.label, series.measure, series.unit.name, series.meaning]
        first = next((other for other in alike if _continues(other, series)), None)
        if first is None:
            alike.append(series)
            kept.append(series)
        else:
            first.records |= {p: r for p, r in series.records.items() if r.value is not None}
    return kept


def _continues(first: Series, second: Series) -> bool:
    if first.parent != second.parent or 2 in (_standing(first.block), _standing(second.block)):
        return False
    if second.records.keys() <= first.records.keys():
        return False
    # Sheets for two regions may also cover different periods, so the headings must differ only in time.
    return _TIME.sub("", fold(first.block)) == _TIME.sub("", fold(second.block)) and _agree(first, second)


_TIME = re.compile(
    r"[\W\d年月季度半上下一二三四第报]|fy|annual|yearly|quarterly|monthly|q(?=\d)|h(?=\d)|sheet"
)


def _agree(first: Series, second: Series) -> bool:
    """Whether they are the same figures where they overlap, allowing for one being printed more roughly."""
    for period in first.records.keys() & second.records:
        a, b = first.records[period], second.records[period]
        rounding = max(record.unit.scale * 0.51 / 10**record.decimals for record in (a, b))
        if a.value is not None and b.value is not None and abs(a.value - b.value) > rounding:
            return False
    return True


@lru_cache(maxsize=1024)
def _standing(block: str) -> int:
    """0 for a main statement or a total, 2 for notes and segments, 1 for anything else."""
    text = fold(block)
    return 2 if _NOTES.search(text) else 0 if _STATEMENT.search(text) else 1


def settle_rivals(all_series: list[Series], warnings: list[str]) -> None:
    """Leave each entity at most one series for each indicator, and tell the namesakes apart."""
    rivals: dict[tuple[str, str], list[Series]] = defaultdict(list)
    has_statements = any(series.key and not _standing(series.block) for series in all_series if series.block)
    for series in all_series:
        if has_statements and series.key and _standing(series.block) == 2:
            # A note's "Total revenue" may be a segment's, or an acquired company's.
            series.indicator, series.qualifier = series.indicator.anonymous(), series.block
        rivals[series.entity, series.key or f"{series.label}/{series.measure}"].append(series)
    for group in rivals.values():
        if len(group) == 1:
            continue
        best = min(group, key=_precedence)
        equals = [s for s in group if s.label == best.label and _precedence(s)[:-1] == _precedence(best)[:-1]]
        is_split = len(equals) > 1 and all(_BY_TERM.search(fold(series.block)) for series in equals)
        undecided = (_standing(best.block) > 0 or is_split) and not all(
            _agree(best, other) for other in equals
        )
        is_one_block = len({(s.block, s.parent) for s in equals}) == 1
        if undecided and is_one_block and best.indicator.importance >= 3:
            for period in [p for p in best.records if all(p in series.records for series in equals)]:
                if _agreed([series.records[period] for series in equals], warnings).value is None:
                    for series in equals:
                        del series.records[period]
            undecided = False
        for series in group:
            if series is best and series.key and not undecided:
                continue
            if any(other is not series and other.label == series.label for other in group):
                series.qualifier = series.parent or _own_heading(series, group)
            series.indicator = series.indicator.anonymous()


def _own_heading(series: Series, namesakes: list[Series]) -> str:
    """Its block, without a title that they all share."""
    title, _, section = series.block.partition(" / ")
    is_shared = all(other.block.partition(" / ")[0] == title for other in namesakes)
    return section if is_shared else series.block


def _precedence(series: Series) -> tuple[object, ...]:
    return (
        not series.records,
        _standing(series.block),
        -max((period.end.toordinal() for period in series.records if period), default=0),
        series.meaning.basis == "ytd",
        ("total", "item", "part").index(series.role),
        series.label != series.indicator.zh and series.label.lower() != series.indicator.en.lower(),
        (-len(series.records), series.label),
    )
