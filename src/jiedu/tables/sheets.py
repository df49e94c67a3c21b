"""Any table file or data frame as grids of text. Nothing is a number yet, so 000742 keeps its zeros."""

from __future__ import annotations

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

from jiedu import limits
from jiedu.errors import AmbiguousError, NoDataError, OptionError, UnreadableError
from jiedu.files import File, Upload, decode, name_of, read_bytes
from jiedu.tables.grid import Rows, Sheet, decimal_mark
from jiedu.tables.options import ReadOptions
from jiedu.tables.records import Cell
from jiedu.tables.vocabulary import role_of

Source = File | Any  # Or a pandas or polars data frame.

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FILES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"PAR1", b"SQLite", b"Rar!", b"7z\xbc")
_KINDS = "jiedu reads csv, tsv, xls, xlsx, ods and pairs files."
_DELIMITERS = "\t;|,，"
_UNSURE = re.compile(r"\D{0,4}[1-9]\d{0,2}[.,]\d{3}\D{0,6}")
_TIGHT_COMMA = re.compile(r",(?! )")
_PROSE = re.compile(r'^[^,"\r\n]+(?:, [^,"\r\n]+)+(?=[\r\n])')
_TITLE_LINES = 6


def is_file(source: Source) -> bool:
    return isinstance(source, str | os.PathLike | Upload)


def source_name(source: Source) -> str:
    return name_of(source) if is_file(source) else "data frame"


def load(file: File, options: ReadOptions) -> bytes | str:
    """A workbook's bytes, or any other file's text."""
    content, name = read_bytes(file), name_of(file)
    if content.startswith(_WORKBOOK):
        return content
    encoding = options.encoding
    even, odd = content[:2000:2].count(0), content[1:2000:2].count(0)
    # UTF-16 has a NUL on the same side of each digit. Without a byte-order mark it passes for UTF-8.
    if not encoding and max(even, odd) > max(8 * min(even, odd), len(content[:2000]) / 8):
        encoding = "utf-16-le" if odd > even else "utf-16-be"
    try:
        text = "\0" if content.startswith(_OTHER_FILES) else decode(content, name, encoding)
    except UnreadableError as error:
        if not name.lower().endswith((".xlsx", ".xlsm", ".ods")):  # Many an .xls is really text.
            raise
        raise UnreadableError(
            "This is not a workbook, or it is damaged or encrypted.", "Save it again as xlsx.", file=name
        ) from error
    if text.count("\0", 0, 2000) * 50 > len(text[:2000]):
        raise UnreadableError("This is not a table.", _KINDS, file=name)
    if not text or text.isspace():
        raise NoDataError("This file is empty.", "Check that it was saved.", file=name)
    return text


def read_sheets(source: Source, options: ReadOptions | None = None) -> list[Sheet]:
    """The visible sheets of a source, or the one that `options` names."""
    options = options or ReadOptions()
    loaded = load(source, options) if is_file(source) else source
    return [sheet for sheet in sheets_of(loaded, source_name(source), options) if not sheet.skipped]


def sheets_of(loaded: Any, name: str, options: ReadOptions) -> list[Sheet]:
    """All the sheets of what `load` gave, or of a data frame. Those that are not to be read say why."""
    if isinstance(loaded, bytes):
        from jiedu.tables.workbooks import read_workbook

        sheets = read_workbook(loaded, name, options)
    elif not isinstance(loaded, str):
        from jiedu.tables.frames import read_frame

        sheets = [read_frame(loaded, options)]
    elif loaded[:2000].lstrip().startswith("<") and re.search(r"<(\w+:)?table\b", loaded, re.I):
        from jiedu.tables.markup import read_markup

        sheets = read_markup(loaded, name, options)
    else:
        sheets = [_delimited(loaded, name, options)]
    _choose(sheets, name, options)
    return sheets


def _choose(sheets: list[Sheet], name: str, options: ReadOptions) -> None:
    if options.sheet is None:
        return
    wanted = str(options.sheet).strip().casefold()
    named = [sheet for sheet in sheets if sheet.name.strip().casefold() == wanted]
    numbered = [sheet for number, sheet in enumerate(sheets, 1) if str(number) == wanted]
    if not named and not numbered:
        names = ", ".join(sheet.name for sheet in sheets[:20] if sheet.name)
        remedy = f"Its sheets are: {names}." if names else "It has only one grid, so leave out --sheet."
        raise OptionError(f"There is no sheet {options.sheet!r}.", remedy, file=name)
    for sheet in sheets:
        sheet.skipped = "" if sheet is (named or numbered)[0] else "not chosen"


def _delimited(text: str, name: str, options: ReadOptions) -> Sheet:
    text = text.replace("\0", "")
    if declared := re.match(r'"?sep=(.)"?[\r\n]{1,2}', text):
        text = text[declared.end() :]
    delimiter = declared[1] if declared else _delimiter(text[:50_000])
    limits.check(text.count(delimiter) + text.count("\n"), limits.CELLS, "cells", name)
    if delimiter == ",":
        text = _with_whole_titles(text)
    if '"' in text:
        rows = Rows.of(_quoted(text, delimiter, name))
    else:  # A large file is nearly always like this, and its lines are split only when they are needed.
        lines = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
        rows = Rows(lines, delimiter)
    rows.check_size(name)
    sheet = Sheet("", rows, is_delimited=True)
    sample = [
        (row, column, cell) for row in rows.sample(range(len(rows))) for column, cell in enumerate(rows[row])
    ]
    mark = options.decimal or decimal_mark(cell for _, _, cell in sample)
    if mark is None and delimiter == ";":  # Semicolons suggest decimal commas, but do not prove them.
        for row, column, cell in sample:
            if _UNSURE.fullmatch(cell):
                raise AmbiguousError(
                    f"In {cell.strip()} the mark could set off decimals or thousands.",
                    "Pass --decimal . or --decimal , to say which mark is the decimal one.",
                    file=name,
                    place=Cell("", row, column).address,
                )
    sheet.decimal = mark or "."
    return sheet


def _with_whole_titles(text: str) -> str:
    """Quote a title typed with its commas. They have a space after them, and the table's own have none."""
    lines = text[:5000].splitlines(keepends=True)
    top = list(takewhile(lambda line: not _TIGHT_COMMA.search(line), lines))
    width = max((line.count(",") for line in lines[len(top) : len(top) + 2]), default=0)
    titles = [_PROSE.sub(r'"\g<0>"', line) if _is_title(line, width) else line for line in top]
    return text if titles == top or len(top) > _TITLE_LINES else "".join(titles) + text[len("".join(top)) :]


def _is_title(line: str, commas: int) -> bool:
    """It is shorter than a row, and no field with its value, such as "Company, Acme"."""
    return line.count(",") < commas and role_of(line.partition(",")[0]) in (None, "indicator")


def _quoted(text: str, delimiter: str, name: str) -> Iterable[Sequence[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))
    # The extra line comes out as a row of its own, unless a quotation mark was left open.
    spaced = f'{delimiter} "' in text
    reader = csv.reader(
        io.StringIO(text + "\n\x1e", newline=""), delimiter=delimiter, skipinitialspace=spaced
    )
    line = 1
    try:
        for row in reader:
            if row == ["\x1e"]:
                return
            if row and row[-1].endswith("\n\x1e"):
                break
            yield [cell[2:-1] if cell.startswith('="') else cell for cell in row]  # ="000742" keeps zeros.
            line = reader.line_num + 1
    except csv.Error:
        pass
    raise UnreadableError(
        f"A quotation mark is not closed, or a cell has more than {limits.CELL_CHARACTERS:,} characters.",
        "Close the quotation, or save the file again from the spreadsheet.",
        file=name,
        place=f"line {line}",
    )


def _delimiter(start: str) -> str:
    """The mark that cuts the most lines into the same number of cells."""
    lines = re.sub(r'"[^"]*"', "cell", start).splitlines()[:200]

    def agreement(mark: str) -> int:
        counts = Counter(line.count(mark) for line in lines if mark in line.strip(" \t"))
        return max(counts.values(), default=0)

    best = max(_DELIMITERS, key=agreement)
    return best if agreement(best) and (best != "，" or agreement(best) * 2 > len(lines)) else ","
