"""What `jiedu.write` returns. The command, the service and notebooks all show this one object."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, overload

from jiedu import report, store
from jiedu.commentary import Commentary
from jiedu.tables.records import Table

FilePath = str | PathLike[str]


class Result(Sequence[Commentary]):
    """A commentary for each entity or pair, in input order."""

    def __init__(
        self,
        commentaries: list[Commentary],
        tables: list[Table],
        inputs: Iterable[Path] = (),
        format: str = "text",
    ) -> None:
        self._commentaries = commentaries
        self.tables = tables
        self._inputs = list(inputs)
        self._format = format

    @overload
    def __getitem__(self, index: int) -> Commentary: ...
    @overload
    def __getitem__(self, index: slice) -> list[Commentary]: ...
    def __getitem__(self, index: int | slice) -> Commentary | list[Commentary]:
        return self._commentaries[index]

    def __len__(self) -> int:
        return len(self._commentaries)

    def __str__(self) -> str:
        return self.render("text").decode()

    def __repr__(self) -> str:
        return str(self) if len(self) == 1 else f"<Result of {len(self):,} commentaries>"

    @property
    def text(self) -> str:
        """The commentaries without titles or headings, with a blank line between them."""
        return "\n\n".join(commentary.text for commentary in self)

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(warning for commentary in self for warning in commentary.warnings))

    def render(self, format: str | None = None, *, template: FilePath | None = None) -> bytes:
        """One file's content: text, md, json, html, docx or xlsx."""
        return report.render(self._commentaries, format or self._format, template=template)

    def save(self, path: FilePath, format: str | None = None, *, template: FilePath | None = None) -> None:
        """Write the file whole, in the format that its name implies. It never replaces an input."""
        content = self.render(report.choose_format(format, path, template), template=template)
        inputs = [*self._inputs, Path(template)] if template else self._inputs
        files = (file for given in inputs for file in (given.rglob("*") if given.is_dir() else [given]))
        store.write_file(path, content, inputs=files)

    def to_frame(self, library: str = "pandas") -> Any:
        """A pandas or polars frame with a row for each sentence."""
        from jiedu.report import frames

        return frames.to_frame(frames.commentary_rows(self), library)

    def _repr_html_(self) -> str:
        from jiedu.report.notebook import commentary_html

        return commentary_html(self._commentaries)
