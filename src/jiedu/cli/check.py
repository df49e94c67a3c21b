from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Exit, Option

import jiedu
from jiedu.cli.console import OutputFile, warn
from jiedu.cli.reading import with_read_options


@with_read_options
def check(
    table: Annotated[Path, Argument(help="A csv, tsv, xls, xlsx or ods file, or a pairs file.")],
    text_file: Annotated[Path, Argument(help="The text to check: txt, md or docx.")],
    format: Annotated[
        Literal["text", "json", "html"] | None, Option(help="By default text, or what -o's name implies.")
    ] = None,
    output: OutputFile = None,
    entity: Annotated[
        str | None, Option(help="Whom the text is about: a name, a code, or a pair's id.", metavar="NAME")
    ] = None,
    period: Annotated[
        str | None, Option(help="The period meant where none is named. By default, the latest.", metavar="P")
    ] = None,
    lang: Annotated[
        Literal["zh", "en"] | None, Option(help="For the corrections. By default, the text's language.")
    ] = None,
    settings: Annotated[Path | None, Option(help="Your own indicators, in YAML.", metavar="FILE")] = None,
    **read_options: Any,
) -> None:
    """Test each claim of a text against a table. Exits with 1 if one is wrong."""
    result = jiedu.check(
        table,
        text_file,
        entity=entity,
        period=period,
        lang=lang,
        settings=settings,
        format=format,
        output=output,
        **read_options,
    )
    warn(result.warnings)
    if not output:
        print(result.render())
    raise Exit(1 if result.wrong else 0)
