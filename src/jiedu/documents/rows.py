"""JSON Lines, spreadsheets and data frames as rows of named fields."""

import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, NamedTuple

from jiedu import files, limits
from jiedu.errors import NoDataError, OptionError, UnreadableError
from jiedu.language.script import fold

TEXT_NAMES = ("text", "正文", "文本", "内容", "content", "body", "全文", "摘要", "abstract")
ID_NAMES = ("id", "编号", "doc_id", "document_id", "文档编号")
DATE_NAMES = (
    "date",
    "日期",
    "发布日期",
    "发布时间",
    "公告日期",
    "时间",
    "published",
    "datetime",
    "time",
    "year",
    "年份",
)

_NOT_ROWS = ("#", "//", "```")  # Comments, and the fence that comes with text copied from a chat.
_LEAST_PROSE = 24  # Bytes of letters in an average cell. A table's row labels have fewer.
_HEAD_BYTES = 1 << 20


class Row(NamedTuple):
    place: str
    item: Any  # Fields, a text, or the error that reading the row gave.


@lru_cache(maxsize=256)
def key_of(keys: tuple[Any, ...], names: tuple[str, ...]) -> Any:
    """The key that spells the earliest of `names`, whatever its case or script."""
    folded = {fold(str(key)).strip(): key for key in reversed(keys)}
    return next((folded[fold(name)] for name in names if fold(name) in folded), None)


def json_rows(file: files.File) -> Iterator[Row]:
    name = files.name_of(file)
    if not isinstance(file, files.Upload) and _streams(Path(file)):
        lines: Iterable[Any] = _stream(Path(file))
    else:
        text = files.read_text(file)
        if text.lstrip().startswith(("[", "{\n", "{\r")):
            yield from (Row(f"line {line}", item) for line, item in files.json_lines(text, name))
            return
        lines = text.split("\n") if "\n" in text else text.split("\r")
    decoder = json.JSONDecoder(strict=False)
    for number, line in enumerate(lines, 1):
        try:
            content = (line if isinstance(line, str) else line.decode()).strip().lstrip("\ufeff")
            if content and not content.startswith(_NOT_ROWS):
                yield Row(f"line {number}", decoder.decode(content.rstrip(",")))
        except (ValueError, RecursionError):
            problem = UnreadableError(
                "This is not valid JSON in UTF-8.", "Each line must be one JSON object."
            )
            yield Row(f"line {number}", problem)


def _open(path: Path) -> IO[bytes] | gzip.GzipFile:
    with path.open("rb") as stream:
        is_packed = stream.read(2) == b"\x1f\x8b"
    return io.BufferedReader(gzip.open(path), _HEAD_BYTES) if is_packed else path.open("rb")


def _streams(path: Path) -> bool:
    """Whether this is a large file of UTF-8 lines. Any other is read whole, in whatever encoding it has."""
    try:
        if not path.is_file():
            return False
        with _open(path) as stream:
            head = stream.read(_HEAD_BYTES)
        return head.rpartition(b"\n")[0].decode("utf-8-sig").lstrip().startswith(('{"', '{ "', *_NOT_ROWS))
    except (OSError, EOFError, zlib.error, UnicodeError):
        return False


def _stream(path: Path) -> Iterator[bytes]:
    try:
        with _open(path) as stream:
            while line := stream.readline(limits.FILE_BYTES + 1):
                limits.check(len(line), limits.FILE_BYTES, "bytes on one line", str(path))
                yield line
    except (OSError, EOFError, zlib.error) as error:
        raise UnreadableError("This file is damaged or cut short.", "Copy it again.", file=path) from error


def sheet_rows(file: files.File, text_column: str | None) -> Iterator[Row]:
    """The rows of every sheet that has the text column."""
    from jiedu.tables import ReadOptions
    from jiedu.tables.sheets import read_sheets

    sheets = read_sheets(file, ReadOptions(decimal="."))  # No cell is read as a number, so none is in doubt.
    grids = [
        # In prose, a full-width comma is punctuation, not a separator.
        [[line] for line in sheet.rows.lines] if sheet.rows.separator == "，" else list(sheet.rows)
        for sheet in sheets
    ]
    grids = [[row for row in rows if "".join(row).strip() and row[0][:3] != "```"] for rows in grids]
    return _grid_rows(grids, text_column, files.name_of(file))


def frame_rows(frame: Any, text_column: str | None) -> Iterator[Row]:
    columns = [list(frame[column]) for column in frame.columns]
    rows = [list(map(str, frame.columns)), *zip(*columns, strict=True)]
    return _grid_rows([rows], text_column, "")


def _grid_rows(grids: list[list[Any]], text_column: str | None, name: str) -> Iterator[Row]:
    wanted = (text_column,) if text_column else TEXT_NAMES
    found = [(rows, *at) for rows in grids if (at := _named_column(rows, wanted))]
    if not found and text_column:
        raise OptionError(f"There is no column named {text_column!r}.", "Check its header.", file=name)
    found = found or [(rows, *at) for rows in grids if (at := _prose_column(rows))]
    if not found:
        raise NoDataError(
            "There is no column of text here.", 'Head it "text", or name it with --text-column.', file=name
        )
    for rows, header, column in found:
        names = [str(cell).strip() for cell in rows[header]] if header >= 0 else []
        for number, row in enumerate(rows[header + 1 :], header + 2):
            text = row[column] if column < len(row) else ""
            yield Row(f"row {number}", {**dict(zip(names, row, strict=False)), "text": text})


def _named_column(rows: list[Sequence[Any]], wanted: tuple[str, ...]) -> tuple[int, int] | None:
    """The header row and the text column. Title rows may stand above the header."""
    for number, row in enumerate(rows[:10]):
        if (key := key_of(tuple(map(str, row)), wanted)) is not None:
            return number, list(map(str, row)).index(key)
    return None


def _prose_column(rows: list[Sequence[Any]]) -> tuple[int, int] | None:
    """The column with the most letters, and the row that heads it: -1 when the first row is already prose."""
    letters = [[len("".join(filter(str.isalpha, str(cell))).encode()) for cell in row] for row in rows[:200]]
    width = max(map(len, letters), default=0)
    means = [sum(row[at] for row in letters if at < len(row)) / len(letters) for at in range(width)]
    if max(means, default=0) < _LEAST_PROSE:
        return None
    column = means.index(max(means))
    filled = [sum(bool(str(cell).strip()) for cell in row) for row in rows[:10]]
    first = next(number for number, cells in enumerate(filled) if cells >= min(2, max(filled)))
    is_header = column >= len(letters[first]) or letters[first][column] < min(means[column] / 2, 30)
    return (first if is_header else first - 1), column
