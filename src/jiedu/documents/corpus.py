"""A corpus in any of its forms, as a stream of documents."""

import datetime
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePath
from types import MappingProxyType
from typing import Any, NamedTuple

from jiedu import files
from jiedu.documents.rows import (
    DATE_NAMES,
    ID_NAMES,
    TEXT_NAMES,
    Row,
    frame_rows,
    json_rows,
    key_of,
    sheet_rows,
)
from jiedu.documents.single import DOCUMENT_SUFFIXES, read_text
from jiedu.errors import JieduError, LimitError, NoDataError, UnreadableError
from jiedu.language.dates import DateOrder, parse_period
from jiedu.tables.timeline import from_serial

Corpus = files.File | Iterable[Any]
"""A folder, file or upload; a data frame; or an iterable of texts, dicts or documents."""

_JSON = (".jsonl", ".ndjson", ".json")
_SHEETS = ("", ".csv", ".tsv", ".tab", ".xls", ".xlsx", ".xlsm", ".xlsb", ".ods", ".et")
_OTHER_DOCUMENTS = (".doc", ".wps", ".rtf", ".odt")  # Reported in a folder, so that nobody misses them.
_WEEKDAY_OR_TIME = re.compile(r"^[A-Z][a-z]+day,? |^[A-Z][a-z]{2}, |[T ]\d\d?:\d\d.*")
_DATE_IN_NAME = re.compile(r"(?<!\d)(?:19|20)\d\d(?:[-_.年]\d\d?[-_.月]\d\d?|\d{4})(?!\d)")


class Document(NamedTuple):
    id: str
    text: str
    date: datetime.date | None = None
    problem: str = ""  # Why it could not be read; the text is then empty.
    fields: Mapping[str, Any] = MappingProxyType({})  # The whole row, when it came from one.
    written_date: str = ""  # As the row has it, even if it could not be read.


def read_corpus(corpus: Corpus, *, text_column: str | None = None) -> Iterator[Document]:
    """One document for each input, in order. An unreadable one has a `problem` and no text."""
    if isinstance(corpus, files.Upload | str | os.PathLike):
        name = files.name_of(corpus)
        if not isinstance(corpus, files.Upload) and os.path.isdir(corpus):  # noqa: PTH112 - it never raises
            return _folder(Path(corpus))
        suffix = PurePath(name.lower().removesuffix(".gz")).suffix
        if suffix in DOCUMENT_SUFFIXES + _OTHER_DOCUMENTS:
            return iter([_file(corpus, PurePath(name).name)])
        if suffix in _JSON:
            return _documents(json_rows(corpus), text_column, name)
        if suffix not in _SHEETS:
            raise UnreadableError(
                f"jiedu does not read documents from {suffix} files.",
                "Give a folder of txt, md, docx or pdf, a spreadsheet, or JSON Lines.",
                file=name,
            )
        return _documents(sheet_rows(corpus, text_column), "text", name)
    if hasattr(corpus, "columns"):
        return _documents(frame_rows(corpus, text_column), "text", "")
    return _documents((Row(f"item {n}", item) for n, item in enumerate(corpus, 1)), text_column, "")


def _folder(folder: Path) -> Iterator[Document]:
    suffixes = DOCUMENT_SUFFIXES + _OTHER_DOCUMENTS
    names = sorted(path.as_posix() for path in files.names_in(folder) if path.suffix.lower() in suffixes)
    if not names:
        raise NoDataError(
            "This folder holds no txt, md, docx or pdf file.",
            "For a spreadsheet or JSON Lines, name the file itself.",
            file=folder,
        )
    for name in names:
        try:
            yield _file(folder / name, name)
        except (UnreadableError, LimitError) as error:
            yield Document(name, "", problem=str(error))


def _file(file: files.File, name: str) -> Document:
    found = _DATE_IN_NAME.search(name)
    return Document(name, read_text(file), date_of(re.sub(r"\D", "-", found[0])) if found else None)


def _documents(rows: Iterable[Row], text_column: str | None, name: str) -> Iterator[Document]:
    wanted = (text_column,) if text_column else TEXT_NAMES
    first_problem, any_read = None, False
    for number, (place, item) in enumerate(rows, 1):
        if isinstance(item, Mapping):
            item = _from_fields(item, wanted, str(number))
        if isinstance(item, JieduError):
            item.file, item.place = name, place
            first_problem = first_problem or item
            yield Document(str(number), "", problem=str(item))
        else:
            any_read = True
            yield item if isinstance(item, Document) else Document(str(number), _text(item))
    if first_problem and not any_read:
        raise first_problem


def _from_fields(fields: Mapping[str, Any], wanted: tuple[str, ...], number: str) -> Document | JieduError:
    keys = tuple(fields)
    if (text_key := key_of(keys, wanted)) is None:
        found = ", ".join(map(str, keys[:12])) or "nothing"
        return NoDataError(f'There is no "{wanted[0]}" field, only {found}.', "Name one with --text-column.")
    identifier, date = (
        _text(fields[key]).strip() if (key := key_of(keys, names)) else "" for names in (ID_NAMES, DATE_NAMES)
    )
    if date:
        date = from_serial(date) or _WEEKDAY_OR_TIME.sub("", date)
    return Document(identifier or number, _text(fields[text_key]), date_of(date), "", fields, date)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()  # JSON can spell half a character.
    if isinstance(value, list | tuple):
        return "\n".join(map(_text, value))
    return "" if value is None or str(value) in ("nan", "<NA>", "NaT") else str(value)


def date_of(text: str, order: DateOrder | None = None) -> datetime.date | None:
    """The last day of the period that `text` names. 05/03/2024 is None unless `order` settles it."""
    period = parse_period(text, order) if text else None
    return period.end if period and period.calendar == "calendar" else None
