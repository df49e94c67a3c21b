"""Results go to standard output; progress and warnings to standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Option

from jiedu.progress import Progress

# Text, because a Path drops the last slash of "reports/", and would make a file of that name.
OutputFile = Annotated[
    str | None, Option("--output", "-o", help="Save to a file. Its suffix sets the format.", metavar="FILE")
]


def warn(warnings: Iterable[str]) -> None:
    for warning in dict.fromkeys(warnings):
        print(f"warning: {warning}", file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar for each stage on a terminal; in a log, a line for each tenth of a stage."""
    if not sys.stderr.isatty():
        yield _log_lines()
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.TimeElapsedColumn(),
        rich.TextColumn("{task.fields[status]}", markup=False),
    )
    tasks: dict[str, rich.TaskID] = {}
    with rich.Progress(*columns, console=Console(stderr=True)) as bars:

        def update(stage: str, done: float, status: str) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, total=1, status=status)
            bars.update(tasks[stage], completed=done, status=status)

        yield update


def _log_lines() -> Progress:
    tenths: dict[str, int] = {}

    def update(stage: str, done: float, status: str) -> None:
        if tenths.get(stage) != int(done * 10):
            tenths[stage] = int(done * 10)
            print(f"{stage} {done:.0%} {status}".rstrip(), file=sys.stderr, flush=True)

    return update
