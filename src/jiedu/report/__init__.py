"""Results as the files that people read and send.

A new format is a module with a `render` function, and a row in `FORMATS`.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jiedu.errors import OptionError

if TYPE_CHECKING:
    from jiedu.commentary import Commentary
    from jiedu.files import File


class Format(NamedTuple):
    module: str  # Imported on use, so that plain text never waits for Word's libraries.
    suffixes: tuple[str, ...]
    media_type: str
    binary: bool = False


_OFFICE = "application/vnd.openxmlformats-officedocument"
FORMATS = {
    "text": Format("text", (".txt",), "text/plain"),
    "md": Format("markdown", (".md", ".markdown"), "text/markdown"),
    "json": Format("jsonl", (".jsonl", ".json"), "application/jsonl"),
    "html": Format("page", (".html", ".htm"), "text/html"),
    "docx": Format("word", (".docx",), f"{_OFFICE}.wordprocessingml.document", binary=True),
    "xlsx": Format("excel", (".xlsx",), f"{_OFFICE}.spreadsheetml.sheet", binary=True),
}
_SUFFIXES = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes} | {".csv": "csv"}
# Anything else under one of these names would look like a damaged file.
_STRICT = (".docx", ".xlsx", ".pdf", ".doc", ".rtf", ".odt", ".wps", ".xls", ".ods", ".ppt", ".pptx", ".png")


def format_among(formats: Collection[str], name: str | None, output: str | PathLike[str] | None) -> str:
    """The format asked for, or else the one that the output's name implies, or else the first."""
    suffix = Path(output or "").suffix.lower()
    implied, choices = _SUFFIXES.get(suffix), f"Choose from {', '.join(formats)}."
    if name is not None and name not in formats:
        raise OptionError(f"There is no format {name!r}.", choices)
    chosen = name or (implied if implied in formats else None) or next(iter(formats))
    is_strict = suffix in _STRICT or (name is None and implied not in (None, "text"))
    if is_strict and chosen != implied:
        if implied in formats:
            raise OptionError(
                f"A {suffix} file cannot hold {chosen}.", "Leave out --format.", file=output or ""
            )
        hint = " For a PDF, print the html." * (suffix == ".pdf" and "html" in formats)
        raise OptionError(f"This command does not write {suffix} files.", choices + hint, file=output or "")
    return chosen


def choose_format(
    name: str | None, output: str | PathLike[str] | None = None, template: File | None = None
) -> str:
    """The format of a commentary."""
    name = format_among(FORMATS, name, output)
    if template is not None and name != "docx":
        raise OptionError("A template is for Word reports only.", "Add --format docx, or leave it out.")
    return name


def render(
    commentaries: Sequence[Commentary], format: str = "text", *, template: File | None = None
) -> bytes:
    """One file that holds every commentary. `template` is a Word file whose look the report takes."""
    module = import_module(f"jiedu.report.{FORMATS[choose_format(format, None, template)].module}")
    content = module.render(commentaries) if template is None else module.render(commentaries, template)
    return content.encode() if isinstance(content, str) else content
