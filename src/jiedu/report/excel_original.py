"""The values, formulas and formatting of the user's own xlsx, as XlsxWriter takes them.

The file is not simply saved again with a sheet added: openpyxl would drop every formula's result, and the
report would carry the hidden sheets.
"""

import colorsys
import io
import re
import warnings
import zipfile
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple
from xml.etree import ElementTree

import openpyxl
from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils import range_boundaries
from openpyxl.utils.datetime import to_excel
from xlsxwriter.exceptions import OverlappingRange
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from jiedu.report.excel_chart import write_text

# openpyxl holds an object for every cell, and for every cell under a merged range or a link.
_MOST_BYTES, _MOST_COVERED = 6_000_000, 200_000
_COVERED = re.compile(rb'[<:](?:mergeCell|hyperlink|comment) [^>]*?\bref=["\']([^"\']*)')
_REFERENCE = re.compile(
    r"(?:(.+)!)?(?:\$?[A-Z]{1,3}\$?\d+(?::\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3})"
)
# Each gives the same result on any day and machine. A data vendor's function would turn into #NAME?.
_FUNCTIONS = re.compile(
    r"(?:(?:SUM|AVERAGE|COUNT)(?:IFS?)?|SUMPRODUCT|SUBTOTAL|COUNTA|MIN|MAX|MEDIAN|RANK|ABS|POWER|ROUND(?:UP|DOWN)?"
    r"|IF|IFERROR|ISERROR|ISNUMBER|ISBLANK|AND|OR|NOT|[VH]LOOKUP|INDEX|MATCH|DATE|YEAR|MONTH|EDATE|EOMONTH)\("
)
_THEME = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink")
_BORDERS = {"thin": 1, "medium": 2, "dashed": 3, "dotted": 4, "thick": 5, "double": 6, "hair": 7}
_ALIGNMENTS = {"left": "left", "center": "center", "right": "right", "centerContinuous": "center_across"}


class Original(NamedTuple):
    """openpyxl reads either a formula or its result, so the workbook is opened twice."""

    results: openpyxl.Workbook
    formulas: openpyxl.Workbook
    palette: list[str]

    def look(self, sheet: str, row: int, column: int) -> dict[str, Any]:
        cell = self.results[sheet].cell(row + 1, column + 1)
        font, fill, alignment = cell.font, cell.fill, cell.alignment
        look = {
            "num_format": cell.number_format,
            "font_name": font.name,
            "font_size": font.size,
            "bold": font.bold,
            "italic": font.italic,
            "underline": bool(font.underline),
            "font_strikeout": font.strike,
            "font_color": self._colour(font.color),
            "bg_color": getattr(fill, "patternType", None) == "solid" and self._colour(fill.fgColor),
            "align": _ALIGNMENTS.get(alignment.horizontal),
            "valign": {"top": "top", "center": "vcenter"}.get(alignment.vertical),
            "indent": int(alignment.indent),
            "text_wrap": alignment.wrap_text,
        }
        for edge in ("left", "right", "top", "bottom"):
            if (side := getattr(cell.border, edge)) and side.style:
                look |= {edge: _BORDERS.get(side.style, 1), f"{edge}_color": self._colour(side.color)}
        return {name: value for name, value in look.items() if value}

    def _colour(self, colour: Any) -> str | None:
        if colour is None or colour.type == "auto":
            return None
        known = {"theme": self.palette, "indexed": COLOR_INDEX[:64]}.get(colour.type)
        if known is not None and not 0 <= colour.value < len(known):
            return None
        rgb = bytes.fromhex((colour.value if known is None else known[colour.value])[-6:])
        hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in rgb))
        light += colour.tint * (light if colour.tint < 0 else 1 - light)
        return "#" + bytes(round(255 * part) for part in colorsys.hls_to_rgb(hue, light, saturation)).hex()

    def lay_out(self, sheet: str, copy: Worksheet, blank: Format) -> None:
        """Widths, heights, merged cells and frozen panes."""
        own = self.results[sheet]
        for columns in own.column_dimensions.values():
            if columns.min and columns.max:
                pixels, options = round(7 * columns.width), {"hidden": columns.hidden}
                copy.set_column_pixels(columns.min - 1, columns.max - 1, pixels, None, options)
        for number, row in own.row_dimensions.items():
            if row.height or row.hidden:
                copy.set_row(number - 1, row.height, None, {"hidden": row.hidden})
        for merged in own.merged_cells.ranges:
            left, top, right, bottom = (edge - 1 for edge in merged.bounds)
            if (left, top) != (right, bottom):
                with suppress(OverlappingRange):
                    copy.merge_range(top, left, bottom, right, "", blank)
        if (pane := own.sheet_view.pane) and pane.state != "split":
            copy.freeze_panes(int(pane.ySplit or 0), int(pane.xSplit or 0))
        if own.sheet_view.showGridLines is False:
            copy.hide_gridlines(2)

    def write(
        self, sheet: str, row: int, column: int, copy: Worksheet, look: Format, whole: Collection[str]
    ) -> None:
        """A formula becomes its result, unless it rests only on the sheets that are copied `whole`."""
        result, entry = (book[sheet].cell(row + 1, column + 1) for book in (self.results, self.formulas))
        value = result.value
        formula = entry.value if entry.data_type == "f" and isinstance(entry.value, str) else ""
        if formula and _stands_alone(formula, sheet, whole):
            stored = (
                "" if value is None else value if isinstance(value, str | int | float) else to_excel(value)
            )
            copy.write_formula(row, column, formula, look, stored)
        elif isinstance(value, str):
            write_text(copy, row, column, value, look)
        elif value is None and formula:
            write_text(copy, row, column, formula, look)
        else:
            copy.write(row, column, value, look)


def open_original(content: bytes) -> Original | None:
    """None unless it is an xlsx of moderate size whose formatting can be read."""
    try:
        if not _is_moderate_xlsx(content):
            return None
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # Of parts that are not copied.
            results, formulas = (
                openpyxl.load_workbook(io.BytesIO(content), data_only=data_only, keep_links=False)
                for data_only in (True, False)
            )
        return Original(results, formulas, _palette(results.loaded_theme))
    except Exception:  # openpyxl refuses styles that Excel forgives. The figures have been read without it.
        return None


def _is_moderate_xlsx(content: bytes) -> bool:
    archive = zipfile.ZipFile(io.BytesIO(content))
    parts = [part for part in archive.infolist() if "/media/" not in part.filename]
    if "xl/workbook.xml" not in archive.namelist() or sum(part.file_size for part in parts) > _MOST_BYTES:
        return False
    ranges = (
        range_boundaries(ref.decode()) for part in parts for ref in _COVERED.findall(archive.read(part))
    )
    return (
        sum((right - left + 1) * (bottom - top + 1) for left, top, right, bottom in ranges) <= _MOST_COVERED
    )


def _palette(theme: bytes | None) -> list[str]:
    if not theme:
        return []
    root = ElementTree.fromstring(theme)
    colours = (colour for name in _THEME for colour in root.iterfind(f".//{{*}}clrScheme/{{*}}{name}/*"))
    found = (colour.get("lastClr") or colour.get("val", "") for colour in colours)
    return [rgb if re.fullmatch("[0-9A-Fa-f]{6}", rgb) else "000000" for rgb in found]


def _stands_alone(formula: str, sheet: str, whole: Collection[str]) -> bool:
    """Whether it works out cells of the copy, and needs no name, add-in or other file."""
    try:
        tokens = Tokenizer(formula).items
    except (TokenizerError, IndexError):
        return False
    references = [_REFERENCE.fullmatch(token.value) for token in tokens if token.subtype == Token.RANGE]
    functions = [token.value for token in tokens if (token.type, token.subtype) == (Token.FUNC, Token.OPEN)]
    sheets = {
        found and (found[1].strip("'").replace("''", "'") if found[1] else sheet) for found in references
    }
    return bool(sheets) and sheets <= set(whole) and all(map(_FUNCTIONS.fullmatch, functions))
