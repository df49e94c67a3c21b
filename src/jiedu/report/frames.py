"""Results as data frames."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any

from jiedu.commentary import Commentary
from jiedu.errors import MissingExtraError, OptionError


def to_frame(rows: list[dict[str, Any]], library: str = "pandas") -> Any:
    if library not in ("pandas", "polars"):
        raise OptionError(f"There is no data frame library {library!r}.", "Choose pandas or polars.")
    try:
        module = import_module(library)
    except ModuleNotFoundError as error:
        raise MissingExtraError(f"A data frame needs {library}.", f"Run: pip install {library}") from error
    # By default polars types a column from its first rows, which may all be empty.
    return module.DataFrame(rows, infer_schema_length=None) if library == "polars" else module.DataFrame(rows)


def commentary_rows(commentaries: Iterable[Commentary]) -> list[dict[str, Any]]:
    """A row for each sentence."""
    return [
        {
            "id": commentary.id,
            "title": commentary.title,
            "topic": section.topic,
            "text": sentence.text,
            "writer": section.writer,
            "cells": [cell.address for cell in sentence.cells],
        }
        for commentary in commentaries
        for section in commentary.sections
        for sentence in section.sentences
    ]
