"""What calamine does not report: number formats, and formulas that were never calculated."""

import io
import posixpath
import re
import zipfile
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import Any
from xml.etree import ElementTree

from jiedu import limits
from jiedu.language.numbers import DecimalMark
from jiedu.language.units import CURRENCY_WORDS, parse_unit
from jiedu.tables.grid import as_text

Place = tuple[int, int]

# The other built-in formats depend on the locale, so their currency signs prove nothing.
_BUILT_IN = {9: "0%", 10: "0.00%", 17: "mmm-yy", 57: "yyyy m"}
_FIRST_CUSTOM = 164
_LITERAL = re.compile(r'"([^"]*)"|[\\!](.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|([$€£¥￥\u4e00-\u9fff])')


@dataclass
class Formats:
    """Of one sheet."""

    codes: dict[Place, str] = field(default_factory=dict)
    uncalculated: set[Place] = field(default_factory=set)
    cells: int = 0  # Rows times columns, up to the last cell with a value.


def shown(value: Any, code: str, decimal: DecimalMark) -> str:
    """A value with what its format adds to its meaning: 0.184 is 18.4%, and 742 is 000742."""
    if isinstance(value, date):
        letters = _LITERAL.sub("", code).lower()
        if "y" in letters and "d" not in letters:
            return f"{value:%Y-%m}" if "m" in letters else f"{value:%Y}"
    elif isinstance(value, int | float) and not isinstance(value, bool):
        prefix, shift, suffix = _affixes(code)
        text = as_text(value, decimal, shift)
        return text.zfill(len(code)) if set(code) == {"0"} else f"{prefix}{text}{suffix}"
    return as_text(value, decimal)


@lru_cache(maxsize=1024)
def _affixes(code: str) -> tuple[str, int, str]:
    section = code.split(";")[0]
    pattern = _LITERAL.sub("", section).strip()
    literal = "".join("".join(parts) for parts in _LITERAL.findall(section)).strip(" .()+-")
    if "%" in pattern:
        return "", 2, "%"
    # Commas at the end show thousands, and a literal point moves the digits, as in 0!.0,"万".
    point = re.search(r'(?:[\\!]\.|"\.")(0+)', section)
    shift = -3 * (len(pattern) - len(pattern.rstrip(","))) - (len(point[1]) if point else 0)
    if literal.lower() in CURRENCY_WORDS and literal != "元":
        return literal, shift, ""
    is_unit = literal not in ("年", "月", "日") and (parse_unit(literal) or literal.lower() in ("m", "b"))
    return "", shift, literal if is_unit else ""


def _matters(code: str) -> bool:
    return _affixes(code) != ("", 0, "") or "y" in code.lower() or (set(code) == {"0"} and len(code) > 1)


def _local(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def attribute(element: ElementTree.Element, name: str, default: str = "") -> str:
    """An attribute in whatever namespace."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), default)


_ADDRESS = re.compile(rb'<(?:\w+:)?c (?=[^>]*?\br="([A-Z]{1,3})(\d+)")[^>]*[^/]>(?!</)')
_FORMULA = re.compile(
    rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d+)"([^>]*)>\s*<(?:\w+:)?f\b(?:[^>]*/>|[^>]*>[^<]*</(?:\w+:)?f>)'
    rb"\s*(?:<(?:\w+:)?v>([^<]*))?"
)


@lru_cache(maxsize=1024)
def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def xlsx_formats(archive: zipfile.ZipFile) -> dict[str, Formats]:
    relations = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:] for link in relations}
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    styles = _xlsx_styles(archive)
    styled = re.compile(
        rb'<(?:\w+:)?c (?=[^>]*?\bs="(%b)")[^>]*?\br="([A-Z]{1,3})(\d+)"[^>]*(?<!/)>' % b"|".join(styles)
    )
    sheets, results = {}, {}
    for entry in book.iterfind(".//{*}sheet"):
        xml = archive.read(posixpath.normpath(paths[attribute(entry, "id")]))
        sheets[name := entry.get("name", "")] = sheet = Formats()
        rows = columns = 0
        for cell in _ADDRESS.finditer(xml):
            rows, columns = max(rows, int(cell[2])), max(columns, _column(cell[1]) + 1)
        sheet.cells = rows * columns
        if styles:
            sheet.codes = {(int(r) - 1, _column(c)): styles[s] for s, c, r in styled.findall(xml)}
        formulas = _FORMULA.findall(xml) if re.search(rb"[<:]f[ >]", xml) else []
        results[name] = {
            (int(r) - 1, _column(c)): v for c, r, more, v in formulas if v or b'"str"' not in more
        }
    # Libraries that cannot calculate store 0 for every formula, and ask Excel to do it on opening.
    asks = any(entry.get("fullCalcOnLoad") in ("1", "true") for entry in book.iterfind("{*}calcPr"))
    all_zero = all(value in (b"", b"0") for found in results.values() for value in found.values())
    for name, found in results.items():
        sheets[name].uncalculated = {
            place for place, value in found.items() if not value or (asks and all_zero)
        }
    return sheets


def _xlsx_styles(archive: zipfile.ZipFile) -> dict[bytes, str]:
    if "xl/styles.xml" not in archive.namelist():
        return {}
    root = ElementTree.fromstring(archive.read("xl/styles.xml"))
    custom = {
        int(e.get("numFmtId", 0)): e.get("formatCode", "") for e in root.iterfind("{*}numFmts/{*}numFmt")
    }
    codes = {
        number: code for number, code in custom.items() if number >= _FIRST_CUSTOM or "%" in code
    } | _BUILT_IN
    used = (codes.get(int(style.get("numFmtId", 0)), "") for style in root.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % number: code for number, code in enumerate(used) if _matters(code)}


def xls_formats(content: bytes) -> dict[str, Formats]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content,
        formatting_info=True,
        ragged_rows=True,
        logfile=io.StringIO(),
        ignore_workbook_corruption=True,
    )
    codes = {
        key: found.format_str for key, found in book.format_map.items() if key >= _FIRST_CUSTOM
    } | _BUILT_IN
    styles = {
        at: code for at, xf in enumerate(book.xf_list) if _matters(code := codes.get(xf.format_key, ""))
    }
    sheets = {}
    for sheet in book.sheets():
        found = sheets[sheet.name] = Formats(cells=sheet.nrows * sheet.ncols)
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                if cell.xf_index in styles:
                    found.codes[row, column] = styles[cell.xf_index]
    return sheets


def ods_formats(archive: zipfile.ZipFile, file: str) -> dict[str, Formats]:
    sheets = {}
    sheet, row, width = Formats(), 0, 0
    for _, element in ElementTree.iterparse(archive.open("content.xml")):
        if _local(element) == "table":
            sheets[attribute(element, "name")] = sheet
            sheet, row, width = Formats(), 0, 0
        elif _local(element) == "table-row":
            rows = range(row, row := row + int(attribute(element, "number-rows-repeated", "1")))
            column = 0
            for cell in element:
                columns = range(
                    column, column := column + int(attribute(cell, "number-columns-repeated", "1"))
                )
                kind = attribute(cell, "value-type")
                if not kind and not attribute(cell, "formula"):
                    continue
                width = max(width, column)
                sheet.cells = width * row
                limits.check(sheet.cells, limits.CELLS, "cells", file)
                places = ((r, c) for r in rows for c in columns)
                if not kind:
                    sheet.uncalculated.update(places)
                elif code := {"percentage": "0%", "currency": f'"{attribute(cell, "currency")}"0'}.get(kind):
                    sheet.codes.update(dict.fromkeys(places, code))
            element.clear()
    return sheets
