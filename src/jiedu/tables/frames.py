"""pandas and polars data frames as sheets. Neither library is imported."""

from typing import Any

from jiedu import limits
from jiedu.errors import UnreadableError
from jiedu.tables.grid import Rows, Sheet, as_text, text_mark
from jiedu.tables.options import ReadOptions


def read_frame(frame: Any, options: ReadOptions) -> Sheet:
    """The header is row 1, as if the frame were saved. An index that says something is column A."""
    if hasattr(frame, "to_frame") and not hasattr(frame, "columns"):  # A series.
        frame = frame.to_frame()
    if hasattr(frame, "itertuples"):
        limits.check(frame.size, limits.CELLS, "cells", "data frame")
        rows = _pandas(frame)
    elif hasattr(frame, "iter_rows"):
        limits.check(frame.height * frame.width, limits.CELLS, "cells", "data frame")
        columns = (column.cast(str).cast(float) if _is_narrow(column) else column for column in frame)
        rows = [frame.columns, *zip(*(column.to_list() for column in columns), strict=True)]
    else:
        raise UnreadableError(
            f"This {type(frame).__name__} is not a table.", "Pass a path, an open file or a data frame."
        )
    mark = options.decimal or text_mark(rows)
    return Sheet("", Rows.of([as_text(cell, mark) for cell in row] for row in rows), mark)


def _pandas(frame: Any) -> list[Any]:
    index = frame.index
    counts_rows = index.dtype.kind in "iu" and not index.name and not (len(index) and index.min() >= 1900)
    levels = [] if counts_rows else [index.get_level_values(level) for level in range(index.nlevels)]
    headers = [
        [*[None] * len(levels), *frame.columns.get_level_values(n)] for n in range(frame.columns.nlevels)
    ]
    headers[-1][: len(levels)] = [level.name for level in levels]
    columns = [*levels, *(frame.iloc[:, at] for at in range(frame.shape[1]))]
    return [*headers, *zip(*map(_values, columns), strict=True)]


def _is_narrow(column: Any) -> bool:
    """Such a column is widened through text, or 18.4 would become 18.399999618530273."""
    return str(column.dtype).lower() == "float32"


def _values(column: Any) -> list[Any]:
    if _is_narrow(column):
        column = column.astype(str).replace("<NA>", "nan").astype(float)
    return [None if absent else value for value, absent in zip(column.tolist(), column.isna(), strict=True)]
