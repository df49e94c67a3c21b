from typing import Annotated

from typer import Option

import jiedu
from jiedu.cli.console import OutputFile
from jiedu.cli.mine import TreeFolder


def show(
    tree: TreeFolder,
    format: Annotated[
        str | None,
        Option(help="text, json, html (an explorer) or csv (shares over time).", show_default="text"),
    ] = None,
    output: OutputFile = None,
) -> None:
    """Show a topic tree."""
    from jiedu.api.show import FORMATS
    from jiedu.cli.assign import emit
    from jiedu.report import format_among

    format = format_among(FORMATS, format, output)
    emit([jiedu.show(tree, format).rstrip("\n") + "\n"], format, output, list(tree.iterdir()))
