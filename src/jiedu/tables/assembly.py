"""All the blocks of all the sheets of a file, as one table."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePath

from jiedu.errors import JieduError, NoDataError, OptionError
from jiedu.language.script import Language, fold, language_of
from jiedu.tables.blocks import Block, find_blocks
from jiedu.tables.captions import Caption, read_caption
from jiedu.tables.extract import Extractor
from jiedu.tables.grid import Sheet
from jiedu.tables.keys import first_with
from jiedu.tables.labels import read_label, tidy
from jiedu.tables.layout import Layout
from jiedu.tables.options import ReadOptions
from jiedu.tables.records import Record, Table
from jiedu.tables.timeline import estimates
from jiedu.tables.vocabulary import COMPANY, SCOPE, TOTAL, measure_kind, name_quantities, role_of

_DEFAULT_NAME = re.compile(
    r"(sheet|worksheet|tabelle|feuil|工作表|table|data|数据|page) ?\d*|.*\(\d\)|.*(copy|副本)"
)
_FIELD_CODE = re.compile(r"[a-z0-9_]+|[A-Z0-9_]+|\w+_\w+", re.A)
_MOST_WARNINGS = 8

Part = tuple[Extractor, str, bool]  # A block, an entity of it, and whether that is only a line here.


class _Entities(Mapping[str, list[Record]]):
    """Reads an entity's records when they are asked for, and does not keep them."""

    def __init__(self, parts: dict[str, list[Part]], warnings: dict[str, list[str]]) -> None:
        self.parts, self.warnings = parts, warnings

    def __getitem__(self, entity: str) -> list[Record]:
        found: list[str] = []
        records = []
        for extractor, key, as_line in self.parts[entity]:
            records += extractor.records(key, entity, found, as_line=as_line)
        if found:
            self.warnings[entity] = _first_few(found)
        return records

    def __contains__(self, entity: object) -> bool:
        return entity in self.parts

    def __iter__(self) -> Iterator[str]:
        return iter(self.parts)

    def __len__(self) -> int:
        return len(self.parts)


def _first_few(warnings: list[str]) -> list[str]:
    more = len(warnings) - _MOST_WARNINGS
    return warnings if more <= 1 else [*warnings[:_MOST_WARNINGS], f"There are {more} more like these."]


def assemble(sheets: list[Sheet], name: str, options: ReadOptions) -> Table:
    warnings = [
        f"Sheet {sheet.name} is hidden, and was not read."
        for sheet in sheets
        if sheet.skipped == "hidden" and sheet.rows
    ]
    layouts = _layouts([sheet for sheet in sheets if not sheet.skipped], name, options, warnings)
    parts, is_ranking = _parts(layouts)
    labels = {label: period for layout in layouts for label, period in layout.labels.items()}
    anchors = {
        layout.anchor: options.default_period or layout.caption.period_label
        for layout in layouts
        if layout.anchor and not layout.periods
    }
    bases = {layout.caption.basis for layout in layouts} - {None}
    title = next((layout.caption.title for layout in layouts if layout.caption.title), "")
    table = Table(
        id=PurePath(name).name,
        title=title,
        language=_language(layouts),
        by_entity={},
        period_labels=anchors | {period: label for label, period in reversed(labels.items())},
        attributes=_attributes(parts),
        sheets={sheet.name: sheet.rows for sheet in sheets},
        warnings=warnings + _first_few([warning for layout in layouts for warning in layout.warnings]),
        is_ranking=is_ranking,
        basis=options.basis
        or (bases.pop() if len(bases) == 1 and all(x.caption.basis for x in layouts) else None),
        estimates=estimates(labels, title),
        remarks=[
            remark
            for entity, found in parts.items()
            for block, key, _ in found
            for remark in block.remarks(key, entity)
        ],
        decimal=layouts[0].block.sheet.decimal,
        regions=[layout.region for layout in layouts],
    )
    table.by_entity = _Entities(parts, table.entity_warnings)
    if len(parts) == 1 or is_ranking:
        table.by_entity = dict(table.by_entity)
        table.warnings += _first_few(
            [warning for found in table.entity_warnings.values() for warning in found]
        )
        table.entity_warnings.clear()
    return table


def _layouts(sheets: list[Sheet], name: str, options: ReadOptions, warnings: list[str]) -> list[Layout]:
    """A block that cannot be read is an error if no other can be, and otherwise a warning."""
    if options.header_row and all(options.header_row >= len(sheet.rows) for sheet in sheets):
        raise OptionError(
            f"There are no rows below row {options.header_row}.", "Check --header-row.", file=name
        )
    layouts, errors = [], []
    filer = Caption()
    for sheet in sheets:
        outer = (
            replace(read_caption([[sheet.name]]), entity="")
            if not _DEFAULT_NAME.fullmatch(fold(sheet.name))
            else Caption()
        )
        for number, block in enumerate(find_blocks(sheet, options.header_row)):
            if cover := _cover(block):
                filer = cover
                continue
            caption = _caption(block).within(outer).within(filer)
            if number == 0:
                outer = replace(caption, title=outer.title, subject=outer.subject, basis=outer.basis)
                outer = replace(outer, unit=None) if caption.unit and caption.unit.name == "%" else outer
            try:
                layouts.append(Layout(block, caption, options))
            except JieduError as error:
                errors.append((len(block.data), error))
    if not layouts:
        hidden = " Name a hidden sheet with --sheet." if warnings else ""
        remedy = f"jiedu needs a header row, and labels or periods beside numbers.{hidden}"
        error = (
            max(errors, key=lambda found: found[0])[1]
            if errors
            else NoDataError("There are no figures in this file.", remedy)
        )
        error.file = name
        raise error
    unclear = [error for _, error in errors if not isinstance(error, NoDataError)]
    for error in unclear[:1]:
        more = f", as were {len(unclear) - 1} more" if len(unclear) > 1 else ""
        warnings.append(f"{error.place}: {error.problem} This block was left out{more}. {error.remedy}")
    return layouts


def _cover(block: Block) -> Caption | None:
    """The cover sheet of a filing names the company. Its numbers are postcodes and the like."""
    rows = [block.sheet.rows[row] for row in sorted(block.text_rows)[:40]]
    named = [row for row in rows if fold(row[0].strip()) == "entity registrant name"]
    return read_caption(named) if named else None


def _caption(block: Block) -> Caption:
    """From the lines above, the corner of the header, and any note on the unit below."""
    grid = block.sheet.rows
    caption = read_caption(grid[row] for row in block.above)
    corner = [cell for row in block.header if (cell := grid[row][block.columns.start]).strip()]
    said = read_caption([cell] for cell in corner)
    is_title = said.unit or len(said.title.encode()) > 17 or name_quantities(corner)
    if not is_title or any(role_of(read_label(cell).name) for cell in corner):
        said = Caption(unit=said.unit, basis=said.basis)
    elif len(block.columns) > 1 and not any(
        grid[row][block.columns.start].strip()[:1].isalpha() for row in block.data[:3]
    ):
        said = Caption()  # It heads a column of figures or periods, and speaks only of that.
    lines = [grid[row] for row in sorted(block.text_rows)[:40]]
    named = read_caption(row[:2] for row in lines if role_of(row[0]) == "company")
    below = read_caption(grid[row] for row in block.below)
    caption = replace(caption, unit=said.unit or caption.unit)
    return caption.within(said).within(Caption(entity=named.entity)).within(Caption(unit=below.unit))


def _parts(layouts: list[Layout]) -> tuple[dict[str, list[Part]], bool]:
    """Each entity's share of the blocks, and whether the entities make one ranking."""
    owners = _owners(layouts)
    is_ranking = all(layout.is_ranking for layout in layouts) and len(set(owners)) == 1
    has_statements = any(list(layout.rows_of) == [""] for layout in layouts)
    parts: dict[str, list[Part]] = defaultdict(list)
    for layout, owner in zip(layouts, owners, strict=True):
        sheet = layout.block.sheet.name
        measure = sheet if measure_kind(sheet) in ("budget", "forecast") else ""
        extractor = Extractor(layout, layout.caption.title, measure)
        for key in layout.rows_of:
            if (
                not key
                or (has_statements and not layout.are_companies)
                or (layout.is_ranking and not is_ranking)
            ):
                parts[owner].append((extractor, key, bool(key)))
            elif is_ranking or len(layout.rows_of) == 1 or not TOTAL.fullmatch(fold(key)):
                parts[read_label(key).name if read_label(key).role == "part" else key].append(
                    (extractor, key, False)
                )
    if "" in parts and len(parts) == 2:  # A block that names nobody is about the one entity that is named.
        unnamed = parts.pop("")
        next(iter(parts.values())).extend(unnamed)
    return dict(parts), is_ranking


def _owners(layouts: list[Layout]) -> list[str]:
    """Whose figures each block holds, where its rows do not say."""
    named = [layout.caption.entity for layout in layouts]
    named = [
        max((other for other in named if name and other.startswith(name)), key=len, default="")
        for name in named
    ]
    distinct = set(named) - {""}
    legal = {name for name in distinct if COMPANY.search(name)}
    if len(legal) > 1 or (len(distinct) > 1 and _are_twins(layouts, named)):
        return named
    # Blocks with the same lines and periods, under names such as 华东 and 华南, are about those.
    for names in ([x.block.sheet.name for x in layouts], [x.caption.subject for x in layouts]):
        if (
            1 < len(set(names)) <= len(layouts)
            and all(map(_could_be_entity, names))
            and _are_twins(layouts, names)
        ):
            return [tidy(name) for name in names]
    return [next((name for name in named if name in (legal or distinct)), layouts[0].caption.code)] * len(
        layouts
    )


def _could_be_entity(name: str) -> bool:
    word = fold(name)
    about = read_caption([[name]])
    ruled_out = _DEFAULT_NAME.fullmatch(word) or SCOPE.search(word) and not about.entity or measure_kind(word)
    return not (
        ruled_out
        or about.period
        or about.unit
        or about.basis
        or name_quantities([name])
        or word.endswith("表")
    )


def _are_twins(layouts: list[Layout], names: list[str]) -> bool:
    lines: dict[str, set[str]] = defaultdict(set)
    for layout, name in zip(layouts, names, strict=True):
        if layout.keys.entity or layout.periods and not layout.periods & layouts[0].periods:
            return False
        lines[name] |= set(
            layout.keys.indicator.cells if layout.keys.indicator else (h.name.name for h in layout.headings)
        )
    first, *others = lines.values()
    return all(2 * len(first & other) > len(first | other) for other in others)


def _attributes(parts: dict[str, list[Part]]) -> dict[str, dict[str, str]]:
    attributes: dict[str, dict[str, str]] = {}
    for entity, found in parts.items():
        said = attributes[entity] = {}
        for extractor, key, as_line in found:
            layout = extractor.layout
            if not key or as_line:
                said |= (
                    {"name": layout.caption.entity, "code": layout.caption.code}
                    if entity == layout.caption.entity
                    else {}
                )
                said |= _industry_line(layout)
            elif layout.keys.entity:
                rows, keys = layout.rows_of[key], layout.keys
                name = keys.entity[0] if keys.entity[0] is not keys.code and len(keys.entity) == 1 else None
                columns = {
                    "code": keys.code,
                    "name": name,
                    "industry": first_with(layout.columns, "industry"),
                }
                for cells in (extractor.sheet.rows[row] for row in (rows[0], rows[-1])):
                    said |= {k: text for k, c in columns.items() if c and (text := tidy(cells[c.index]))}
        attributes[entity] = {name: text for name, text in said.items() if text}
    return attributes


def _industry_line(layout: Layout) -> dict[str, str]:
    """From a row such as 公司类型, 银行, 银行."""
    rows = (layout.block.sheet.rows[row] for row in sorted(layout.block.text_rows)[:20])
    return {"industry": tidy(row[layout.headings[0].column]) for row in rows if role_of(row[0]) == "industry"}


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
