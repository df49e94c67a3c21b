"""Show how a table was understood."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from jiedu.language.periods import Period, relative_name
from jiedu.language.steps import STEPS, step_name
from jiedu.language.units import Unit
from jiedu.tables import ReadOptions, Source, read_tables
from jiedu.tables.records import Cell, Record, Region, Table

_SAMPLED_ENTITIES = 20
_SHOWN = 40
_SCALES = {1e3: "thousand", 1e6: "million", 1e9: "billion", 1e12: "trillion"}


@dataclass(frozen=True)
class Inspection:
    """Of a pairs file it describes the first pair, and counts the others."""

    tables: list[Table]

    def to_dict(self) -> dict[str, Any]:
        table = self.tables[0]
        records = [
            r for entity in islice(table.by_entity, _SAMPLED_ENTITIES) for r in table.by_entity[entity]
        ]
        periods = sorted({*table.period_labels, *(record.period for record in records if record.period)})
        cell_warnings = [warning for found in table.entity_warnings.values() for warning in found]
        return {
            "id": table.id,
            "title": table.title,
            "language": table.language,
            "pairs": len(self.tables) if table.is_pair else 0,
            "layout": ", ".join(dict.fromkeys(region.layout for region in table.regions)),
            "ranking": table.is_ranking,
            "basis": table.basis,
            "unit": ", ".join(dict.fromkeys(filter(None, (_unit(record.unit) for record in records)))),
            "sheets": [name for name in table.sheets if name],
            "blocks": [_block(region) for region in table.regions],
            "entities": [entity for entity in table.by_entity if entity],
            "periods": [table.period_labels.get(period) or _meaning(period) for period in periods],
            "period_meanings": [_meaning(period) for period in periods],
            "indicators": _indicators(records, table),
            "warnings": [*table.warnings, *cell_warnings],
        }

    @property
    def text(self) -> str:
        found = self.to_dict()
        periods = [
            label if label == meaning else f"{label} ({meaning})"
            for label, meaning in zip(found["periods"], found["period_meanings"], strict=True)
        ]
        summary = {
            "pairs": f"{found['pairs']}; the first is shown" if found["pairs"] else "",
            "title": found["title"],
            "language": found["language"],
            "entities": _listed(found["entities"], 6) + (" (described together)" if found["ranking"] else ""),
            "periods": _listed(periods, 3),
            "basis": found["basis"],
        }
        lines = [found["id"], *(f"  {name}: {text}" for name, text in summary.items() if text), ""]
        lines += _cut([line for block in found["blocks"] for line in _block_lines(block)], _SHOWN // 2)
        lines += ["", f"indicators: {len(found['indicators'])}"]
        lines += _cut([_indicator_line(indicator) for indicator in found["indicators"]], _SHOWN)
        return "\n".join(lines)

    @property
    def warnings(self) -> list[str]:
        return self.to_dict()["warnings"]


def inspect(table: Source, **read_options: Any) -> Inspection:
    """Read a table as `write` would. The keywords are those of `ReadOptions`."""
    return Inspection(read_tables(table, ReadOptions(**read_options)))


def _unit(unit: Unit) -> str:
    scale = _SCALES.get(unit.scale) or (f"×{unit.scale:,.10g}" if unit.scale != 1 else "")
    return " ".join(filter(None, (unit.name, scale, unit.per and f"per {unit.per}")))


def _meaning(period: Period) -> str:
    end, months = period.end, period.months
    if period.calendar == "relative":
        return relative_name(period, "en")
    if period.calendar in STEPS:
        return step_name(period, "en")
    if period.calendar == "trailing":
        return "trailing 12 months"
    if period.calendar == "yearless":
        return f"{months} months to {end:%B}, no year" if months else f"{end.day} {end:%B}, no year"
    if period.calendar != "calendar":
        part = "" if months == 12 else f", {months} months to month {end.month}"
        return f"{'fiscal year' if period.calendar == 'fiscal' else 'season to'} {end.year}{part}"
    if months == 12 == end.month:
        return str(end.year)
    return f"{end:%Y-%m}" if months == 1 else f"{months} months to {end}" if months else str(end)


def _letters(column: int) -> str:
    return Cell("", 0, column).address[:-1]


def _block(region: Region) -> dict[str, Any]:
    first = Cell(region.sheet, (*region.header_rows, region.rows.start)[0], min(region.columns))
    return {
        "range": f"{first.address}:{Cell('', region.rows[-1], max(region.columns)).address}",
        "title": region.title,
        "layout": region.layout,
        "header_rows": [row + 1 for row in region.header_rows],
        "columns": {_letters(column): role for column, role in region.columns.items()},
    }


def _block_lines(block: dict[str, Any]) -> list[str]:
    runs: list[list[str]] = []
    for letters, role in block["columns"].items():
        if runs and runs[-1][2] == role:
            runs[-1][1] = letters
        else:
            runs.append([letters, letters, role])
    columns = ", ".join(
        f"{first if first == last else f'{first}-{last}'} {role}" for first, last, role in runs
    )
    header = " and ".join(map(str, block["header_rows"]))
    return [
        f"{block['range']}: {block['layout']}, {f'header in row {header}' if header else 'no header'}",
        f"  {columns}",
    ]


def _indicators(records: list[Record], table: Table) -> list[dict[str, Any]]:
    """Each series once, with its latest figure as an example."""
    latest: dict[tuple[str, str, str], Record] = {}
    for record in records:
        shown = latest.setdefault(key := (record.block, record.indicator, record.measure), record)
        later = (
            record.period and shown.period and record.period > shown.period and record.entity == shown.entity
        )
        if record.value is not None and (shown.value is None or later):
            latest[key] = record
    return [
        {
            "name": record.indicator,
            "measure": record.measure,
            "block": record.block,
            "role": record.role,
            "unit": _unit(record.unit),
            "cell": record.cell.address,
            "printed": table.sheets[record.cell.sheet][record.cell.row][record.cell.column].strip(),
            "value": record.value,
        }
        for record in latest.values()
    ]


def _indicator_line(found: dict[str, Any]) -> str:
    name = " / ".join(filter(None, (found["name"], found["measure"])))
    notes = ", ".join(filter(None, (found["unit"], found["role"] if found["role"] != "item" else "")))
    value = "no figures" if found["value"] is None else f"{found['cell']} is {found['value']:,.15g}"
    return f"  {name}{f' [{notes}]' if notes else ''}: {value}"


def _listed(items: list[str], most: int) -> str:
    if len(items) <= most:
        return ", ".join(items)
    return f"{len(items):,}, from {items[0]} to {items[-1]}"


def _cut(lines: list[str], most: int) -> list[str]:
    return lines if len(lines) <= most else [*lines[:most], "  ... (--format json lists them all)"]
