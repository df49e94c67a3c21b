"""Errors that the user can put right. The command, Python and HTTP all show the same message."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike


class JieduError(Exception):
    """Says what is wrong, where, and what to do about it."""

    code = "bad-input"

    def __init__(
        self, problem: str, remedy: str = "", *, file: str | PathLike[str] = "", place: str = ""
    ) -> None:
        super().__init__(problem, remedy)
        self.problem = problem
        self.remedy = remedy
        self.file = str(file)
        self.place = place

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.file, self.place) if part)
        message = f"{self.problem} {self.remedy}".strip()
        return f"{where}: {message}" if where else message


class UnreadableError(JieduError):
    """A file is absent, damaged or of a kind that jiedu does not read."""

    code = "unreadable"


class NoDataError(JieduError):
    """The input was read, but holds nothing to work on."""

    code = "no-data"


class AmbiguousError(JieduError):
    """The input can be read in more than one way."""

    code = "ambiguous"


class LimitError(JieduError):
    """The input is past a stated limit."""

    code = "too-large"


class OptionError(JieduError):
    """An option, a settings file or a domains file asks for something impossible."""

    code = "bad-option"


class ModelError(JieduError):
    """A saved model or tree is damaged, too new, or could not be fetched."""

    code = "bad-model"


class OutputError(JieduError):
    """A result could not be written, or would overwrite something that it should not."""

    code = "cannot-write"


class MissingExtraError(JieduError):
    """An optional part of jiedu is not installed."""

    code = "missing-extra"


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the import of an optional part, so that its absence names the extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"This needs the package {error.name}, which is not installed.",
            f'In jiedu\'s folder, run: pip install ".[{extra}]"',
        ) from error
