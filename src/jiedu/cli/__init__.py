"""The `jiedu` command: thin shells over the Python API, one module to a command."""

import io
import os
import sys
from importlib import import_module

import typer

import jiedu
from jiedu.errors import JieduError

COMMANDS = (
    "write",
    "inspect",
    "check",
    "train",
    "mine",
    "show",
    "assign",
    "edit",
    "evaluate",
    "serve",
    "demo",
)


def _version(asked: bool) -> None:
    if asked:
        print(jiedu.__version__)
        raise typer.Exit


def _options(
    version: bool = typer.Option(False, "--version", callback=_version, help="Print the version and stop."),
) -> None:
    """Analytical commentary from tables, with every figure traced to its cell."""


def build(arguments: list[str]) -> typer.Typer:
    """The app. When the arguments name a command, only that one is imported."""
    app = typer.Typer(
        callback=_options, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        app.command(name)(getattr(import_module(f"jiedu.cli.{name}"), name))
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A Windows pipe defaults to a code page without Chinese.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            build(arguments)(arguments, prog_name="jiedu")
        finally:
            sys.stdout.flush()  # Now, while a failure can still be reported.
    except JieduError as error:
        print(f"jiedu: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except SystemExit as stop:  # typer ends with 1 when the reader has gone, but 1 means a wrong claim.
        sys.exit(141 if isinstance(stop.__context__, BrokenPipeError) else stop.code)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or exiting would flush it again.
        if isinstance(error, BrokenPipeError):
            sys.exit(141)
        print(f"jiedu: {error}. Check the free space and your permissions.", file=sys.stderr)
        sys.exit(2)
