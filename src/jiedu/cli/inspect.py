import json
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from jiedu.cli.console import warn
from jiedu.cli.reading import with_read_options


@with_read_options
def inspect(
    table: Annotated[Path, typer.Argument(metavar="TABLE", help="A csv, tsv, xls, xlsx, ods or pairs file.")],
    format: Annotated[Literal["text", "json"], typer.Option(help="How to print it.")] = "text",
    **read_options: Any,
) -> None:
    """Show how a table is understood: its blocks, entities, periods, indicators and units."""
    from jiedu.api.inspect import inspect as run

    inspection = run(table, **read_options)
    print(inspection.text if format == "text" else json.dumps(inspection.to_dict(), ensure_ascii=False))
    warn(inspection.warnings)
