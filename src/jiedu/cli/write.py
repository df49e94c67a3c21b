import gc
import sys
from pathlib import Path
from typing import Annotated, Any, cast

from typer import Argument, Option

from jiedu import report
from jiedu.api import write as api
from jiedu.cli.console import OutputFile, warn
from jiedu.cli.reading import with_read_options
from jiedu.commentary import Length
from jiedu.errors import OptionError
from jiedu.language.script import Language

MOST_WARNINGS = 20  # A whole market has thousands. Each commentary keeps its own in the JSON.


@with_read_options
def write(
    table: Annotated[Path, Argument(help="A csv, tsv, xls, xlsx or ods file, or a pairs file.")],
    model: Annotated[Path | None, Option(help="A house style made by `jiedu train`.", metavar="DIR")] = None,
    topics: Annotated[
        Path | None, Option(help="A tree made by `jiedu mine`, which orders the sections.", metavar="DIR")
    ] = None,
    context: Annotated[Path | None, Option(help="Documents to quote from.", metavar="DOCS")] = None,
    lang: Annotated[str | None, Option(help="By default, the table's language.", metavar="zh|en")] = None,
    topic: Annotated[
        list[str] | None, Option(help="Write only on this topic. May be repeated.", metavar="NAME")
    ] = None,
    entity: Annotated[
        list[str] | None, Option(help="Write only on this name or code. May be repeated.", metavar="NAME")
    ] = None,
    period: Annotated[
        str | None, Option(help="Such as 2024, 2024Q3 or 2024-06. By default, the latest.", metavar="P")
    ] = None,
    length: Annotated[str, Option(help="How much to say.", metavar="short|normal|long")] = "normal",
    settings: Annotated[
        Path | None, Option(help="Your own indicators, bands and phrases, in YAML.", metavar="FILE")
    ] = None,
    format: Annotated[
        str | None, Option(help=f"{', '.join(report.FORMATS)}. By default, what -o's name implies.")
    ] = None,
    output: OutputFile = None,
    template: Annotated[
        Path | None, Option(help="A Word file whose look a docx report takes.", metavar="FILE")
    ] = None,
    ray: Annotated[str | None, Option(help="Share the work out on a Ray cluster.", metavar="ADDRESS")] = None,
    **read_options: Any,
) -> None:
    """Write analytical commentary on a table."""
    format = report.choose_format(format, output, template)
    if output is None and report.FORMATS[format].binary and sys.stdout.isatty():
        raise OptionError(f"A {format} report cannot be shown in a terminal.", f"Add -o report.{format}.")
    with api.collector_paused():
        result = api.write(
            table,
            model=model,
            topics=topics,
            context=context,
            lang=cast(Language | None, lang),
            topic=topic,
            entity=entity,
            period=period,
            length=cast(Length, length),
            settings=settings,
            format=format,
            output=output,
            template=template,
            ray=ray,
            **read_options,
        )
        warnings = result.warnings
        warn(warnings[:MOST_WARNINGS])
        if len(warnings) > MOST_WARNINGS:
            warn([f"{len(warnings) - MOST_WARNINGS:,} more. --format json gives each entity's warnings."])
        if output is None:
            sys.stdout.buffer.write(result.render(format, template=template))
        if len(result) >= api.BULK:
            gc.freeze()  # The process is about to end, and need not search a market's facts first.
