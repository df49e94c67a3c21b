from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from jiedu.cli.console import warn
from jiedu.cli.reading import with_read_options


@with_read_options
def evaluate(
    folder: Annotated[Path, Argument(help="A model from `jiedu train`, or a tree from `jiedu mine`.")],
    data: Annotated[Path, Argument(help="For a model, pairs that it has not seen. For a tree, documents.")],
    format: Annotated[Literal["text", "json"], Option(help="How to print the scores.")] = "text",
    text_column: Annotated[
        str | None, Option(help="The column or field that holds the documents' text.")
    ] = None,
    **read_options: Any,
) -> None:
    """Score a house-style model or a topic tree."""
    from jiedu.api.evaluate import evaluate

    scores = evaluate(folder, data, text_column=text_column, **read_options)
    warn(scores.warnings)
    print(scores.to_json() if format == "json" else scores.to_text())
