"""xls, xlsx and ods files as sheets."""

import io
import zipfile

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from jiedu import limits
from jiedu.errors import JieduError, UnreadableError
from jiedu.tables.formats import Formats, ods_formats, shown, xls_formats, xlsx_formats
from jiedu.tables.grid import Rows, Sheet, as_text, text_mark
from jiedu.tables.options import ReadOptions

_SAVE_AGAIN = "Open it in a spreadsheet program, and save it as xlsx or csv."


def read_workbook(content: bytes, name: str, options: ReadOptions) -> list[Sheet]:
    try:
        return _sheets(content, name, options)
    except (JieduError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # A damaged file can fail anywhere, and a Rust panic is no Exception.
        if isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in content:
            raise UnreadableError(
                "This workbook has a password.", "Save a copy without one.", file=name
            ) from error
        raise UnreadableError("This is not a workbook, or it is damaged.", _SAVE_AGAIN, file=name) from error


def _sheets(content: bytes, name: str, options: ReadOptions) -> list[Sheet]:
    archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
    is_ods = archive is not None and "content.xml" in archive.namelist()
    if archive is None:
        formats = xls_formats(content)
    elif is_ods:
        formats = ods_formats(archive, name)
    elif "xl/workbook.xml" in archive.namelist():
        formats = xlsx_formats(archive)
    else:
        raise UnreadableError(
            "This is not an xls, xlsx or ods workbook.", "Copy its table into one.", file=name
        )
    # calamine fills the whole rectangle, so one far-off cell must be refused before it is asked.
    limits.check(sum(sheet.cells for sheet in formats.values()), limits.CELLS, "cells", name)
    sheets = []
    with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            stored = book.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
            sheet = _sheet(stored, formats.get(about.name, Formats()), options)
            sheet.rows.check_size(name)
            if not is_ods:
                sheet.spans = {first: last[1] for first, last in stored.merged_cell_ranges if first != last}
            if about.visible != SheetVisibleEnum.Visible:
                sheet.skipped = "hidden"
            sheets.append(sheet)
    return sheets


def _sheet(stored: CalamineSheet, formats: Formats, options: ReadOptions) -> Sheet:
    values = stored.to_python(skip_empty_area=False)  # Skipping would shift every address.
    mark = options.decimal or text_mark(values)
    rows = [[as_text(value, mark) for value in row] for row in values]
    for (row, column), code in formats.codes.items():
        if row < len(rows) and column < len(rows[row]):
            rows[row][column] = shown(values[row][column], code, mark)
    for row, column in formats.uncalculated:
        rows.extend([] for _ in range(len(rows), row + 1))
        rows[row].extend([""] * (column + 1 - len(rows[row])))
        rows[row][column] = Sheet.UNCALCULATED
    return Sheet(stored.name, Rows.of(rows), mark)
