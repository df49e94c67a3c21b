from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from jiedu.cli.console import progress_bar, warn
from jiedu.cli.reading import with_read_options


@with_read_options
def train(
    pairs: Annotated[
        Path,
        Argument(
            help="A spreadsheet with a commentary column, a folder of tables and reports, or JSON Lines."
        ),
    ],
    output: Annotated[Path, Option("--output", "-o", help="The folder to save the model in.")],
    valid: Annotated[
        Path | None, Option(help="Pairs to validate on. By default, a tenth is held out.")
    ] = None,
    topics: Annotated[
        Path | None, Option(help="A tree from `jiedu mine`, for topics and their words.")
    ] = None,
    settings: Annotated[Path | None, Option(help="A YAML file of your own indicators.")] = None,
    variant: Annotated[
        str, Option(help="edat, or one of the paper's systems; see docs/experiment.md.")
    ] = "edat",
    preset: Annotated[str | None, Option(help="The paper's sizes and schedule: ths or iata.")] = None,
    minutes: Annotated[
        float | None, Option(help="A time budget. By default, train until it converges.")
    ] = None,
    seed: Annotated[int, Option(help="The same seed and pairs give the same model.")] = 0,
    device: Annotated[str | None, Option(help="cpu or cuda. By default, CUDA where there is one.")] = None,
    **read_options: Any,
) -> None:
    """Learn your house style from past tables and their commentary."""
    from jiedu.api.train import train

    try:
        with progress_bar() as progress:
            report = train(
                pairs,
                output,
                valid=valid,
                topics=topics,
                settings=settings,
                variant=variant,
                preset=preset,
                minutes=minutes,
                seed=seed,
                device=device,
                progress=progress,
                **read_options,
            )
    except KeyboardInterrupt:
        warn(["Training was stopped. Run the same command again to resume it."])
        raise typer.Exit(130) from None
    warn(report.warnings)
    print(report.to_text())
