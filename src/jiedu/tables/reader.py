"""The way in: any source to tables."""

import re

from jiedu.errors import OptionError
from jiedu.tables.options import ReadOptions
from jiedu.tables.records import Table
from jiedu.tables.sheets import Source, is_file, load, sheets_of, source_name


def read_tables(source: Source, options: ReadOptions | None = None) -> list[Table]:
    """One table for a data frame or a whole workbook, and one for each line of a pairs file."""
    options = options or ReadOptions()
    name = source_name(source)
    loaded = load(source, options) if is_file(source) else source
    if isinstance(loaded, str) and _is_json(loaded):
        from jiedu.tables.pairs import read_pairs

        if unusable := [option for option in ("sheet", "header_row", "layout") if option in options.given()]:
            flag = unusable[0].replace("_", "-")
            raise OptionError(
                f"--{flag} is for spreadsheets, and this is a pairs file.", "Leave it out.", file=name
            )
        return read_pairs(loaded, name, options)
    from jiedu.tables.assembly import assemble

    table = assemble(sheets_of(loaded, name, options), name, options)
    table.workbook = loaded if isinstance(loaded, bytes) else b""
    return [table]


def _is_json(text: str) -> bool:
    """By the first few lines, so that a stray line on top is reported as bad JSON."""
    return bool(re.match(r'(?:.{0,200}\n){0,2}[\[\s]*\{\s*["}\']', text[:1000]))
