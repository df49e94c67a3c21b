from pathlib import Path
from typing import Annotated

from typer import Option

from jiedu.cli.console import progress_bar


def demo(
    output: Annotated[
        Path, Option("--output", "-o", help="Where to leave the examples and results.", metavar="DIR")
    ] = Path("jiedu-demo"),
) -> None:
    """Mine, train, write and check on bundled, invented data. It needs no network."""
    from jiedu.api.demo import demo

    with progress_bar() as progress:
        result = demo(output, progress=progress)
    print(result.to_text())
