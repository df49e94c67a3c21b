"""Arguments that several use cases take in the same way."""

from typing import Any

from jiedu.errors import NoDataError, OptionError
from jiedu.tables import ReadOptions, Source, read_tables
from jiedu.tables.records import Table


def check_choice(what: str, value: Any, choices: tuple[Any, ...]) -> None:
    if value not in choices:
        raise OptionError(
            f"There is no {what} {value!r}.", f"Choose from {', '.join(filter(None, choices))}."
        )


def tables_of(source: Source | Table | list[Table], read_options: dict[str, Any]) -> list[Table]:
    if not isinstance(source, Table | list):
        return read_tables(source, ReadOptions(**read_options))
    tables = [source] if isinstance(source, Table) else source
    if not all(isinstance(table, Table) for table in tables):
        raise OptionError("This list does not hold tables.", "Give a file's path or a data frame.")
    if not tables:
        raise NoDataError("The list of tables is empty.", "Give at least one.")
    if read_options:
        raise OptionError(f"{', '.join(read_options)} cannot apply to a table that is already read.")
    return tables
