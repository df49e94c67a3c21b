"""All the blocks of all the sheets of a file, as one table."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import PurePath

from jiedu.errors import JieduError, NoDataError, OptionError
from jiedu.language.notices import notice
from jiedu.language.periods import Period
from jiedu.language.script import Language, fold, has_han, language_of
from jiedu.language.units import NO_UNIT
from jiedu.tables.blocks import Block, find_blocks
from jiedu.tables.captions import Caption, is_caption, merged_unit, read_caption
from jiedu.tables.grid import Sheet
from jiedu.tables.labels import read_label
from jiedu.tables.layout import Layout
from jiedu.tables.options import ReadOptions
from jiedu.tables.owners import Share, attributes_of, share_out
from jiedu.tables.plans import is_all_planned
from jiedu.tables.records import Record, Table
from jiedu.tables.timeline import estimates
from jiedu.tables.vocabulary import DEFAULT_SHEET, UNNAMED, name_quantities, role_of

_FIELD_CODE = re.compile(r"[a-z0-9_]+|[A-Z0-9_]+|\w+_\w+", re.A)
_ROLE_AND_ASIDE = re.compile(r"(\w+) \((\w[^()]* in [^()]+)\)")  # Region (sales in $ thousands)
_AS_AT = re.compile(r"\bas (?:at|of)\b|截[至止]", re.I)
_MOST_WARNINGS = 8
_NEEDS = "jiedu needs a header row, and labels or periods beside numbers."


class _Entities(Mapping[str, list[Record]]):
    """Reads an entity's records when they are asked for, and does not keep them."""

    def __init__(self, shares: dict[str, list[Share]], warnings: dict[str, list[str]]) -> None:
        self.shares, self.warnings = shares, warnings

    def __getitem__(self, entity: str) -> list[Record]:
        found: list[str] = []
        records = []
        for extractor, key, as_line in self.shares[entity]:
            records += extractor.records(key, entity, found, as_line=as_line)
        if found:
            self.warnings[entity] = _first_few([found])
        return records

    def __contains__(self, entity: object) -> bool:
        return entity in self.shares

    def __iter__(self) -> Iterator[str]:
        return iter(self.shares)

    def __len__(self) -> int:
        return len(self.shares)


def _first_few(lists: Iterable[list[str]]) -> list[str]:
    warnings = list(dict.fromkeys(warning for found in lists for warning in found))
    more = len(warnings) - _MOST_WARNINGS
    return warnings if more <= 1 else [*warnings[:_MOST_WARNINGS], notice("more", count=more)]


def assemble(sheets: list[Sheet], name: str, options: ReadOptions) -> Table:
    try:
        layouts, warnings = _layouts(sheets, options)
    except JieduError as error:
        error.file = name
        raise
    language = _language(layouts)
    shares, is_ranking = share_out(layouts, unnamed=UNNAMED[language])
    labels = _period_labels(layouts, options)
    title = _title(layouts, list(shares))
    bases = {layout.caption.basis for layout in layouts}
    weeks = {layout.axes.week for layout in layouts}
    everyones = [(entity, share) for entity, found in shares.items() for share in found]
    table = Table(
        id=PurePath(name).name,
        title=title,
        language=language,
        by_entity={},
        period_labels={period: label for label, period in reversed(labels.items())},
        attributes={entity: attributes_of(entity, found) for entity, found in shares.items()},
        sheets={sheet.name: sheet.rows for sheet in sheets},
        warnings=warnings + _first_few(layout.warnings for layout in layouts),
        is_ranking=is_ranking,
        basis=options.basis or (bases.pop() if len(bases) == 1 else None),
        week=weeks.pop() if len(weeks) == 1 else "",
        estimates=estimates(labels, title) | _planned(layouts, labels, title),
        open_starts=frozenset(period for layout in layouts for period in layout.axes.open_starts),
        remarks=[
            remark for entity, share in everyones for remark in share.extractor.remarks(share.key, entity)
        ],
        regions=[layout.region for layout in layouts],
        decimal=layouts[0].block.sheet.decimal,
        skipped_sheets=frozenset(sheet.name for sheet in sheets if sheet.skipped),
    )
    table.by_entity = _Entities(shares, table.entity_warnings)
    if len(shares) == 1 or is_ranking:
        table.by_entity = dict(table.by_entity)
        table.warnings += _first_few(table.entity_warnings.values())
        table.entity_warnings.clear()
    if not any(table.by_entity.values()):
        raise NoDataError("There are no figures with a label in this file.", _NEEDS, file=name)
    return table


def _planned(layouts: list[Layout], labels: dict[str, Period], title: str) -> set[Period]:
    """The periods that the title shows to be plans: by its words, or by a date before they begin."""
    periods, day = set(labels.values()), layouts[0].caption.period
    if len(layouts) > 1:
        return set()
    if is_all_planned(title, [column.header for column in layouts[0].columns], periods):
        return periods
    if not day or day.months or not _AS_AT.search(title):
        return set()
    return {p for p in periods if p.months and p.calendar == "calendar" and p.start >= day.end}


def _title(layouts: list[Layout], entities: list[str]) -> str:
    """The first caption. A company's workbook of several statements goes by the company's name."""
    titles = list(dict.fromkeys(layout.caption.title for layout in layouts if layout.caption.title))
    owner = layouts[0].caption.entity if entities == [layouts[0].caption.entity] else ""
    if not titles or owner in titles[0]:
        return titles[0] if titles else ""
    return owner if len(titles) > 1 else f"{owner}{'' if has_han(owner) else ': '}{titles[0]}"


def _period_labels(layouts: list[Layout], options: ReadOptions) -> dict[str, Period]:
    labels: dict[str, Period] = {}
    for layout in layouts:
        labels |= layout.axes.labels
        if layout.axes.anchor and not layout.periods:
            labels[str(options.default_period or layout.caption.period_label)] = layout.axes.anchor
    return labels


def _layouts(sheets: list[Sheet], options: ReadOptions) -> tuple[list[Layout], list[str]]:
    """With warnings. A block that cannot be read is an error only if no other can be."""
    hidden = [sheet.name for sheet in sheets if sheet.skipped == "hidden" and sheet.rows]
    sheets = [sheet for sheet in sheets if not sheet.skipped]
    if options.header_row and all(options.header_row >= len(sheet.rows) for sheet in sheets):
        raise OptionError(f"There are no rows below row {options.header_row}.", "Check --header-row.")
    layouts, failures = [], []
    for block, caption in _captioned(sheets, options):
        try:
            layouts.append(Layout(block, caption, options))
        except JieduError as error:
            failures.append((len(block.data), error))
    errors = [found for _, found in sorted(failures, key=lambda failure: -failure[0])]
    if not layouts:
        remedy = _NEEDS + (" Name a hidden sheet with --sheet." if hidden else "")
        raise errors[0] if errors else NoDataError("There are no figures in this file.", remedy)
    warnings = [notice("hidden_sheet", name=name) for name in hidden]
    if unclear := [found for found in errors if not isinstance(found, NoDataError)]:
        worst, *others = unclear
        warnings.append(notice("unread_block", place=worst.place, problem=worst.problem, remedy=worst.remedy))
        warnings += [notice("more", count=len(others))] if others else []
    return layouts, warnings


def _captioned(sheets: list[Sheet], options: ReadOptions) -> Iterator[tuple[Block, Caption]]:
    """Each block with its caption, completed from the top of its sheet and from the sheet's name."""
    filer = Caption()
    for sheet in sheets:
        named = Caption() if DEFAULT_SHEET.fullmatch(fold(sheet.name)) else read_caption([[sheet.name]])
        outer = replace(named, entity="")
        for number, block in enumerate(find_blocks(sheet, options.header_row)):
            cover = [row for row in block.first_text_rows if fold(row[0].strip()) == "entity registrant name"]
            if cover:  # The cover of a filing names the company. Its numbers are postcodes and the like.
                filer = read_caption(cover)
                continue
            caption = _caption(block).within(outer).within(filer)
            yield block, caption
            if number == 0:
                unit = None if caption.unit and caption.unit.name == "%" else caption.unit
                outer = replace(
                    caption, title=outer.title, subject=outer.subject, basis=outer.basis, unit=unit
                )


def _caption(block: Block) -> Caption:
    """From the lines above, the header's corner, a row that names the company, and a note on the unit."""
    grid = block.sheet.rows
    above = read_caption(grid[row] for row in block.above)
    corner = _corner(block)
    named = read_caption(row[:2] for row in block.first_text_rows if role_of(row[0]) == "company")
    beside = ([cell] for row in block.header for cell in grid[row][1:] if is_caption(cell))
    below = read_caption([*beside, *(grid[row] for row in block.below)])
    caption = replace(above, unit=merged_unit(corner.unit, above.unit)).within(corner)
    labels = (read_label(cell) for row in block.header for cell in grid[row][1:3])
    # The indicators may stand in the second column, under 指标（万元）.
    units = (label.unit for label in labels if role_of(label.name) == "indicator" and label.unit != NO_UNIT)
    return caption.within(Caption(entity=named.entity, unit=next(units, below.unit)))


def _corner(block: Block) -> Caption:
    grid, column = block.sheet.rows, block.columns.start
    cells = [cell for cell in map(str.strip, grid.column(column, block.header)) if cell]
    said = read_caption([cell] for cell in cells)
    if aside := next((found for found in map(_ROLE_AND_ASIDE.fullmatch, cells) if found), None):
        inner = read_caption([[aside[2].capitalize()]])
        if role_of(aside[1]) and inner.unit and name_quantities([aside[2]]):
            return Caption(subject=aside[2].partition(" in ")[0].capitalize(), unit=inner.unit)
    if any(role_of(read_label(cell).name) for cell in cells):
        # 项目（万元）, 门店（销量单位：辆）
        quantity = "".join(re.findall("[销产]量(?=单位)", "".join(cells)))
        return Caption(subject=quantity, unit=said.unit, basis=said.basis, of_gdp=said.of_gdp)
    over_labels = any(cell.strip()[:1].isalpha() for cell in grid.column(column, block.data[:3]))
    is_title = said.unit or said.entity or len(said.title.encode()) > 17 or name_quantities(cells)
    is_title = is_title or bool(said.period and said.subject)  # "Q3 2024 results"
    return said if over_labels and is_title else Caption()


def _language(layouts: list[Layout]) -> Language:
    """That of the labels. Field codes such as n_income are in no language, so then the names decide."""
    labels, others = [], []
    for layout in layouts:
        labels += [layout.caption.title, *(column.header for column in layout.columns)]
        labels += layout.keys.indicator.cells if layout.keys.indicator else []
        others += [
            cell for column in layout.columns if column.role != "figures" for cell in column.cells[:20]
        ]
    words = [label for label in labels if any(map(str.isalpha, label)) and not _FIELD_CODE.fullmatch(label)]
    return language_of(" ".join(words or [cell for cell in others if not _FIELD_CODE.fullmatch(cell)]))
