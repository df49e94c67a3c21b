"""Arguments that several use cases take in the same way."""

from io import IOBase
from typing import Any

from jiedu.errors import NoDataError, OptionError
from jiedu.facts import Facts, Settings, subjects
from jiedu.files import Upload
from jiedu.tables import ReadOptions, Source, read_tables
from jiedu.tables.options import HELP
from jiedu.tables.records import Table


def check_choice(what: str, value: Any, choices: tuple[Any, ...]) -> None:
    if value not in choices:
        raise OptionError(
            f"There is no {what} {value!r}.", f"Choose from {', '.join(filter(None, choices))}."
        )


def tables_of(source: Source | Table | list[Table], read_options: dict[str, Any]) -> list[Table]:
    if not isinstance(source, Table | list):
        for name in read_options:
            check_choice("option", name, tuple(HELP))
        if isinstance(source, IOBase):
            content, name = source.read(), str(getattr(source, "name", "table"))
            source = Upload(name, content.encode() if isinstance(content, str) else content)
        return read_tables(source, ReadOptions(**read_options))
    tables = [source] if isinstance(source, Table) else source
    if not all(isinstance(table, Table) for table in tables):
        raise OptionError("This list does not hold tables.", "Give a file's path or a data frame.")
    if not tables:
        raise NoDataError("The list of tables is empty.", "Give at least one.")
    if read_options:
        raise OptionError(f"{', '.join(read_options)} cannot apply to a table that is already read.")
    return tables


def subjects_of(
    tables: list[Table], settings: Settings, entity: str | None, period: str | int | None
) -> list[list[Facts]]:
    """Those of each table that has the entity and the period. A pair may also be chosen by its id."""
    by_id = [table for table in tables if table.is_pair and table.id == entity]
    found, refusal = [], None
    for table in by_id or tables:
        try:
            asked = None if period is None else str(period)
            found.append(subjects(table, settings, entity=None if by_id else entity, period=asked))
        except OptionError as error:
            refusal = refusal or error
    if refusal and not found:
        if len(tables) > 1:
            refusal.remedy += f" That is the first of {len(tables):,} tables, and none of the others fits."
        raise refusal
    return found
