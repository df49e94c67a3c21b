"""Many entities, written and rendered a run at a time, here or on a Ray cluster. Only the text is kept."""

from __future__ import annotations

import gc
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from jiedu.api.result import FilePath, Result
from jiedu.commentary import Commentary
from jiedu.errors import OptionError
from jiedu.facts import Facts
from jiedu.forks import shared_out

if TYPE_CHECKING:
    from jiedu.api.write import Job

SEPARATORS = {"text": b"\n", "md": b"\n", "json": b""}  # The formats whose parts can be joined end to end.
SHARES_PER_WORKER = 2
RUN = 50  # Subjects.

Part = tuple[bytes, list[str]]  # Rendered text, and its warnings.


class RenderedResult(Result):
    """Holds one format. The commentaries themselves are written again if they are asked for."""

    def __init__(self, job: Job, count: int, inputs: list[Path], format: str, parts: list[Part]) -> None:
        self.tables, self._inputs, self._job, self._format, self._count = (
            job.tables,
            inputs,
            job,
            format,
            count,
        )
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

    def render(self, format: str | None = None, *, template: FilePath | None = None) -> bytes:
        if format in (None, self._format) and template is None:
            return self._content
        return super().render(format, template=template)


def in_runs(job: Job, chosen: list[Facts], inputs: list[Path], format: str) -> Result:
    """Each run's facts are freed before the next run's are worked out."""

    def render(runs: Sequence[list[Facts]]) -> list[Part]:
        parts = []
        for run in runs:
            parts.append(_render(job, run, format))
            for facts in run:
                facts.forget()
            gc.collect(0)  # Only what this run made.
        return parts

    parts = shared_out(render, [chosen[start : start + RUN] for start in range(0, len(chosen), RUN)], least=2)
    return RenderedResult(job, len(chosen), inputs, format, parts)


def on_cluster(job: Job, count: int, inputs: list[Path], format: str, address: str) -> Result:
    from jiedu.cluster import in_order, open_pool

    if format not in SEPARATORS:
        raise OptionError(f"A cluster cannot write {format}.", f"Choose from {', '.join(SEPARATORS)}.")
    with open_pool(address) as pool:
        step = -(-count // (pool.size * SHARES_PER_WORKER))
        shared = pool.share(job)
        shares = (slice(start, start + step) for start in range(0, count, step))
        parts = list(in_order(pool, (pool.run(_render_share, shared, share, format) for share in shares)))
    return RenderedResult(job, count, inputs, format, parts)


def _render_share(job: Job, share: slice, format: str) -> Part:
    return _render(job, job.subjects()[share], format)


def _render(job: Job, chosen: list[Facts], format: str) -> Part:
    result = Result(job.write(chosen), job.tables)
    return result.render(format), result.warnings
