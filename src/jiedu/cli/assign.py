import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from jiedu import store
from jiedu.cli.console import OutputFile, warn
from jiedu.cli.mine import Docs, Ray, TextColumn, TreeFolder, Workers
from jiedu.report import format_among

if TYPE_CHECKING:
    from jiedu.topics import Assignment


def assign(
    tree: TreeFolder,
    docs: Docs,
    format: Annotated[
        str | None, Option(help="csv, or json (a line for each document).", show_default="csv")
    ] = None,
    output: OutputFile = None,
    text_column: TextColumn = None,
    workers: Workers = None,
    ray: Ray = None,
) -> None:
    """File documents in a topic tree."""
    from jiedu.topics import Tree
    from jiedu.topics.render import assignment_lines

    format, opened = format_among(("csv", "json"), format, output), Tree.load(tree)
    reasons: Counter[str] = Counter()

    def noted(assignments: "Iterable[Assignment]") -> "Iterator[Assignment]":
        for assignment in assignments:
            reasons[assignment.reason] += 1
            yield assignment

    assignments = noted(opened.assign(docs, text_column=text_column, workers=workers, ray=ray))
    inputs = chain(tree.iterdir(), docs.rglob("*") if docs.is_dir() else [docs])
    emit(assignment_lines(opened, assignments, format), format, output, inputs)
    del reasons[""]
    warn(f"{count:,} unassigned: {reason}" for reason, count in reasons.most_common(20))


def emit(lines: Iterable[str], format: str, output: str | None, inputs: Iterable[Path]) -> None:
    if output is None:
        sys.stdout.writelines(lines)
    else:  # Excel reads a csv as UTF-8 only after a byte-order mark.
        store.write_file(
            output, "".join(lines).encode("utf-8-sig" if format == "csv" else "utf-8"), inputs=inputs
        )
