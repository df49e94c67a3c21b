"""Files and uploads to bytes, text and JSON, within the limits."""

import io
import json
import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from jiedu import limits
from jiedu.errors import OptionError, UnreadableError

# What Excel, Notepad and data vendors write for Chinese and English. An open choice misreads short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp950", "cp1252"]
_BLANK = re.compile(r"[\s,\ufeff]*")


class Upload(NamedTuple):
    """A file that is held in memory."""

    name: str
    content: bytes


File = str | os.PathLike[str] | Upload


def name_of(file: File) -> str:
    return file.name if isinstance(file, Upload) else str(file)


def names_in(folder: Path) -> list[Path]:
    """The files below a folder, in order, without the hidden ones that Office and macOS leave."""
    names = (path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir())
    return sorted(n for n in names if not any(part.startswith((".", "~$", "__MACOSX")) for part in n.parts))


def read_bytes(file: File) -> bytes:
    """A file's contents, unpacked if it is gzipped."""
    name = name_of(file)
    content = file.content if isinstance(file, Upload) else _stored(Path(file))
    limits.check(len(content), limits.FILE_BYTES, "bytes", name)
    if content.startswith(b"\x1f\x8b"):
        content = _gunzip(content, name)
    if content.startswith(b"PK\x03\x04"):
        _check_zip(content, name)
    return content


def _stored(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise UnreadableError("This is a folder.", "Name a file.", file=path)
        limits.check(path.stat().st_size, limits.FILE_BYTES, "bytes", str(path))
        with path.open("rb") as stream:
            return stream.read() if path.is_file() else stream.read(limits.FILE_BYTES + 1)
    except FileNotFoundError as error:
        raise UnreadableError("There is no such file.", "Check the path.", file=path) from error
    except OSError as error:
        raise UnreadableError(
            f"Could not read this file: {error.strerror}.",
            "Check your permissions, and close it if another program has it open.",
            file=path,
        ) from error


def _gunzip(content: bytes, name: str) -> bytes:
    import gzip

    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as stream:
            if len(content) * 1032 > limits.UNPACKED_BYTES:  # Measure first, keeping nothing in memory.
                limits.check(
                    stream.seek(limits.UNPACKED_BYTES + 1), limits.UNPACKED_BYTES, "bytes unpacked", name
                )
                stream.seek(0)
            return stream.read()
    except (OSError, EOFError, zlib.error) as error:
        raise UnreadableError(
            "This gzip file is damaged or cut short.", "Copy it again.", file=name
        ) from error


def _check_zip(content: bytes, name: str) -> None:
    import zipfile

    try:
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise UnreadableError(
            "This file is damaged or cut short.", "Save or copy it again.", file=name
        ) from error
    limits.check(size, limits.UNPACKED_BYTES, "bytes unpacked", name)


def decode(content: bytes, name: str, encoding: str | None = None) -> str:
    """Bytes to text, without a byte-order mark."""
    try:
        return content.decode(encoding or "utf-8").removeprefix("\ufeff")
    except UnicodeError as error:
        from charset_normalizer import from_bytes

        best = None if encoding else from_bytes(content, cp_isolation=_ENCODINGS, threshold=0.5).best()
        if best is None:
            raise UnreadableError(
                f"This is not text in {encoding or 'UTF-8, UTF-16, GBK, Big5 or Windows-1252'}.",
                "Save it as UTF-8.",
                file=name,
            ) from error
        return str(best).removeprefix("\ufeff")


def read_text(file: File, encoding: str | None = None) -> str:
    return decode(read_bytes(file), name_of(file), encoding)


def json_lines(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """Each value of a JSON Lines file with its line number. One JSON array, or indented objects, also do."""
    decoder = json.JSONDecoder(strict=False)
    position, line, counted = 0, 1, 0
    while (position := _BLANK.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", "it is nested too deeply or has too long a number")
            raise UnreadableError(
                f"This is not valid JSON: {reason}.",
                "Each line must be one JSON object.",
                file=name,
                place=f"line {line}",
            ) from error
        for item in value if isinstance(value, list) else [value]:
            yield line, item


def yaml_root(text: str, name: str, remedy: str) -> Any:
    """The top node, or None. Nodes know their line, and keep `no` and `007` as the words that they are."""
    import yaml

    try:
        return yaml.compose(text.replace("\xa0", " "), yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        # An unclosed bracket or quotation is noticed lines later, but the fault is where it opens.
        is_unclosed = any(kind in (getattr(error, "context", None) or "") for kind in ("flow", "scanning"))
        mark = getattr(error, "context_mark", None) if is_unclosed else None
        mark = mark or getattr(error, "problem_mark", None)
        reason = getattr(error, "problem", None) or "it has control characters or is nested too deeply"
        place = f"line {mark.line + 1}" if mark else ""
        raise OptionError(f"This is not valid YAML: {reason}.", remedy, file=name, place=place) from error
