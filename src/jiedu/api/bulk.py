"""Writing on a Ray cluster. Each worker writes and renders a run of entities, and sends back only text."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from jiedu import report
from jiedu.api.result import FilePath, Result
from jiedu.cluster import in_order, open_pool
from jiedu.commentary import Commentary
from jiedu.errors import OptionError

if TYPE_CHECKING:
    from jiedu.api.write import Job

SEPARATORS = {"text": b"\n", "md": b"\n", "json": b""}  # The formats whose parts can be joined end to end.
SHARES_PER_WORKER = 2


class ClusterResult(Result):
    """The cluster renders one format. The commentaries themselves are written here, if they are asked for."""

    def __init__(self, job: Job, inputs: list[Path], address: str, format: str) -> None:
        if format not in SEPARATORS:
            raise OptionError(f"A cluster cannot write {format}.", f"Choose from {', '.join(SEPARATORS)}.")
        self.tables, self._inputs, self._job, self._format = job.tables, inputs, job, format
        self._count = len(job.subjects())
        with open_pool(address) as pool:
            step = -(-self._count // (pool.size * SHARES_PER_WORKER))
            shared = pool.share(job)
            starts = range(0, self._count, step)
            tasks = (pool.run(_render, shared, slice(start, start + step), format) for start in starts)
            parts = list(in_order(pool, tasks))
        self._content = SEPARATORS[format].join(content for content, _ in parts)
        self._warnings = list(dict.fromkeys(warning for _, warnings in parts for warning in warnings))

    @cached_property
    def _commentaries(self) -> list[Commentary]:  # type: ignore[override]
        return self._job.write(self._job.subjects())

    def __len__(self) -> int:
        return self._count

    @property
    def warnings(self) -> list[str]:
        return self._warnings

    def render(self, format: str = "text", *, template: FilePath | None = None) -> bytes:
        if format == self._format and template is None:
            return self._content
        return super().render(format, template=template)


def _render(job: Job, share: slice, format: str) -> tuple[bytes, list[str]]:
    result = Result(job.write(job.subjects()[share]), job.tables)
    return report.render(result, format), result.warnings
