"""The rows of a statement: which are headings, and what each of the others is called."""

import re
from typing import NamedTuple

from jiedu.language.numbers import is_missing, parse_number
from jiedu.language.script import fold
from jiedu.language.units import NO_UNIT, Unit, parse_unit
from jiedu.tables.keys import filled_down
from jiedu.tables.labels import Label, indent, outline, read_label
from jiedu.tables.layout import Layout
from jiedu.tables.vocabulary import NOTE, measure_kind, role_of

_HEADING = re.compile(r"[:：]\s*$|^\s*(?:[一二三四五六七八九十]+、|[(（][一二三四五六七八九十]+[)）])|\[(?:abstract|member)\]", re.I)


class Line(NamedTuple):
    label: Label
    measure: str  # For a row such as 同比增长, which belongs to the label above it.
    section: str
    section_unit: Unit
    small: bool  # Its figures are under 100.


def read_lines(layout: Layout, rows: list[int]) -> dict[int, Line]:
    """A line for each row that names an indicator, even if all its figures are missing."""
    assert layout.keys.indicator
    sheet, at, group = layout.block.sheet, layout.keys.indicator.index, layout.keys.group
    cells = [sheet.rows[row] for row in rows]
    texts = [row[at] if row[at].strip() or not group else row[group.index] for row in cells]
    if layout.keys.time:  # In long form a label may be merged down its periods.
        texts = filled_down(texts)
    groups = filled_down([row[group.index] for row in cells]) if group else [""] * len(rows)
    values = [[text for heading in layout.headings if (text := row[heading.column].strip())] for row in cells]
    figures = [next((n.value for text in found if (n := parse_number(text, sheet.decimal))), None) for found in values]
    labels = outline(texts, figures)
    lines: dict[int, Line] = {}
    section, above = Label(""), Label("")
    seen: set[str] = set()
    for n, (row, label) in enumerate(zip(rows, labels, strict=True)):
        if not label.name or (figures[n] is None and not all(map(is_missing, values[n]))) and not layout.keys.time:
            continue  # Words, as in 报表类型: 合并报表.
        if not values[n] and not layout.keys.time:
            following = texts[n + 1] if n + 1 < len(rows) else ""
            starts = n == 0 or rows[n - 1] < row - 1 or read_label(following).name in seen
            if NOTE.match(texts[n].strip().lower()) or not following and row > layout.block.data[-1] + 1:
                continue
            if _HEADING.search(texts[n]) or indent(following) > indent(texts[n]) or starts or label.unit.name == "%" and measure_kind(following):
                section, above = label, label._replace(unit=NO_UNIT)
                continue
        measure = ""
        if measure_kind(label.name) not in (None, "value") and above.name and not role_of(label.name):
            kept = above.unit if measure_kind(label.name) in ("budget", "change", "forecast") else NO_UNIT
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


def units_row(layout: Layout) -> dict[int, Unit]:
    """Each column's unit, where a row such as "单位, 万元, 万元" gives it."""
    block = layout.block
    for row in sorted(block.text_rows)[:20]:
        cells = block.sheet.rows[row]
        if any(role_of(cell) == "unit" for cell in cells[: layout.headings[0].column]):
            return {h.column: unit for h in layout.headings if (unit := parse_unit(cells[h.column]))}
    return {}
