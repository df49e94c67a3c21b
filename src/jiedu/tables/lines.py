"""The rows of a statement: which are headings, and what each of the others is called."""

import re
from typing import NamedTuple

from jiedu.language.numbers import is_missing, parse_number
from jiedu.language.script import fold
from jiedu.language.units import NO_UNIT, Unit, parse_unit
from jiedu.tables.keys import Keys, filled_down
from jiedu.tables.labels import Label, indent, outline, read_label
from jiedu.tables.layout import Layout
from jiedu.tables.vocabulary import AMOUNTS, NOTE, measure_kind, name_quantities, role_of

_HEADING = re.compile(
    r"[:：]\s*$|^\s*(?:[一二三四五六七八九十]+、|[(（][一二三四五六七八九十]+[)）])|\[(?:abstract|member)\]"
    r"|(?:表|能力|指标|数据|情况|类|statement|sheet|activities|ratios|metrics)\s*(?:[(（].*)?$|^cash flows?$",
    re.I,
)


class Line(NamedTuple):
    label: Label
    measure: str  # For a row such as 同比增长, which belongs to the label above it.
    section: str
    section_unit: Unit
    small: bool  # Its figures are under 100.


def read_lines(layout: Layout, rows: list[int]) -> dict[int, Line]:
    """A line for each row that names an indicator, even if all its figures are missing."""
    sheet, group = layout.block.sheet, layout.keys.group
    cells = [sheet.rows[row] for row in rows]
    texts = [_text(row, layout.keys) for row in cells]
    if layout.keys.time:  # In long form a label may be merged down its periods.
        texts = filled_down(texts)
    groups = filled_down([row[group.index] for row in cells]) if group else [""] * len(rows)
    values = [[text for heading in layout.headings if (text := row[heading.column].strip())] for row in cells]
    figures = [
        next((n.value for text in found if (n := parse_number(text, sheet.decimal))), None)
        for found in values
    ]
    labels = outline(texts, figures)
    lines: dict[int, Line] = {}
    section, above = Label(""), Label("")
    seen: set[str] = set()
    last = max((row for row, found in zip(rows, values, strict=True) if found), default=0)
    for n, (row, label) in enumerate(zip(rows, labels, strict=True)):
        if (
            not label.name
            or (figures[n] is None and not all(map(is_missing, values[n])))
            and not layout.keys.time
        ):
            continue  # Words, as in 报表类型: 合并报表.
        if not values[n] and not layout.keys.time:
            if row > last or NOTE.match(texts[n].strip().lower()):
                continue
            if _is_heading(texts, n, seen, after_gap=n == 0 or rows[n - 1] < row - 1):
                section, above = label, label._replace(unit=NO_UNIT)
                continue
        measure = ""
        if measure_kind(label.name) not in (None, "value") and above.name and not role_of(label.name):
            kept = above.unit if measure_kind(label.name) in AMOUNTS else NO_UNIT
            measure, label = label.name, above._replace(unit=label.unit if label.unit != NO_UNIT else kept)
        elif fold(label.name) in ("basic", "diluted") and section.name:
            label = label._replace(name=f"{label.name} {section.name[0].lower()}{section.name[1:]}")
        else:
            above = label
        heading = read_label(groups[n]) if groups[n] else section
        lines[row] = Line(label, measure, heading.name, heading.unit, abs(figures[n] or 0) < 100)
        seen.add(label.name)
        if label.role == "total" and fold(section.name) in fold(label.name):
            section = Label("")
    return lines


def _text(cells: list[str], keys: Keys) -> str:
    """A row's label. Where labels step across several columns, the step is its indent."""
    for depth, column in enumerate(
        keys.steps or [column for column in (keys.indicator, keys.group) if column]
    ):
        if cells[column.index].strip():
            return "  " * (depth if keys.steps else 0) + cells[column.index]
    return ""


def _is_heading(texts: list[str], n: int, seen: set[str], *, after_gap: bool) -> bool:
    """Whether a label with no figures beside it heads the rows below, rather than lacking its figures."""
    name, following = fold(read_label(texts[n]).name), read_label(texts[n + 1])
    later = {fold(read_label(text).name) for text in texts[n + 1 : n + 40]}
    return bool(
        _HEADING.search(texts[n])
        or indent(texts[n + 1]) > indent(texts[n])
        or following.name in seen
        or measure_kind(following.name or "?")
        or later & {f"{name}合计", f"{name}小计", f"{name}总计", f"total {name}"}
        or (after_gap and (n > 0 or not name_quantities([name])))
    )


def units_row(layout: Layout) -> dict[int, Unit]:
    """Each column's unit, where a row such as "单位, 万元, 万元" gives it."""
    block = layout.block
    for row in sorted(block.text_rows)[:20]:
        cells = block.sheet.rows[row]
        if any(role_of(cell) == "unit" for cell in cells[: layout.headings[0].column]):
            return {h.column: unit for h in layout.headings if (unit := parse_unit(cells[h.column]))}
    return {}
