"""The options that correct how a table is read, for every command that reads one."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from jiedu.tables.options import CHOICES, HELP

_METAVARS = {"sheet": "NAME", "header_row": "N", "unit": "UNIT", "default_period": "P", "encoding": "NAME"}


def with_read_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command that ends in `**read_options` the fields of `ReadOptions`, and pass on those given."""
    signature = inspect.signature(command, eval_str=True)
    own = [
        parameter for parameter in signature.parameters.values() if parameter.kind != parameter.VAR_KEYWORD
    ]
    parameters = [*own, *map(_parameter, HELP)]

    def run(**arguments: Any) -> None:
        command(**{name: value for name, value in arguments.items() if name not in HELP or value is not None})

    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _parameter(name: str) -> inspect.Parameter:
    metavar = _METAVARS.get(name) or "|".join(CHOICES[name])
    option = typer.Option(help=HELP[name], metavar=metavar, rich_help_panel="Reading the table")
    kind: Any = int | None if name == "header_row" else str | None
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind, option]
    )
