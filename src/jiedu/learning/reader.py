"""The way in: any source of pairs to tables with their texts."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from jiedu import files
from jiedu.documents import DOCUMENT_SUFFIXES, read_paragraphs
from jiedu.errors import JieduError, NoDataError
from jiedu.facts import Settings
from jiedu.language.script import fold
from jiedu.learning.matching import Match, Matcher
from jiedu.learning.outcome import Dropped, Pairs
from jiedu.learning.pairing import pairs_of
from jiedu.learning.passages import Passage, remark_passages, report_passages
from jiedu.tables import ReadOptions, Source, read_tables
from jiedu.tables.records import Table
from jiedu.tables.sheets import source_name

PairsSource = Source | list[Table]

_TABLE_SUFFIXES = (".csv", ".tsv", ".xls", ".xlsx", ".xlsm", ".ods")
# The last four, so that they are reported.
_REPORT_SUFFIXES = (
    *DOCUMENT_SUFFIXES,
    ".doc",
    ".wps",
    ".rtf",
    ".odt",
)
_FORMS = (
    "Give a spreadsheet with a commentary column, a folder of tables with reports of the same name,"
    ' or JSON Lines with "texts".'
)


def read_pairs(
    source: PairsSource, options: ReadOptions | None = None, settings: Settings | None = None
) -> Pairs:
    """Tables with their texts and topics. Passages are matched to their figures, with no alignment file."""
    pairs = Pairs()
    name = "" if isinstance(source, list) else source_name(source)
    if isinstance(source, str | os.PathLike) and os.path.isdir(source):  # noqa: PTH112 - it never raises
        found = _folder(Path(source), options, pairs)
    else:
        found = _tables(source if isinstance(source, list) else read_tables(source, options), name, pairs)
    matches = []
    for table, passages in found:
        pairs.warnings += table.warnings
        for outcome in map(Matcher(table, settings).match, passages):
            if isinstance(outcome, Match):
                matches.append(outcome)
            else:
                pairs.dropped.append(outcome)
    pairs.linked = len(matches)
    pairs.tables += pairs_of(matches)
    if not pairs.tables:
        account = " ".join(pairs.to_text().splitlines())
        raise NoDataError(
            f"There is no text here that goes with a table. {account}".strip(), _FORMS, file=name
        )
    return pairs


def _tables(tables: list[Table], name: str, pairs: Pairs) -> Iterator[tuple[Table, Iterable[Passage]]]:
    for table in tables:
        if table.remarks:
            yield table, _remarks(table, Path(name).name)
        elif not table.texts:
            pairs.dropped.append(Dropped(table.id, "it has no text"))
        elif not any(record.value is not None for record in table.records):
            pairs.dropped.append(Dropped(table.id, "it has no figures"))
        else:
            pairs.tables.append(table)


def _remarks(table: Table, name: str) -> list[Passage]:
    return [passage for remark in table.remarks for passage in remark_passages(remark, name)]


def _folder(
    folder: Path, options: ReadOptions | None, pairs: Pairs
) -> Iterator[tuple[Table, Iterable[Passage]]]:
    """A file that cannot be read is reported, and the rest are still used."""
    names = files.names_in(folder)
    reports: dict[Path, list[Path]] = {name: [] for name in names if name.suffix.lower() in _TABLE_SUFFIXES}
    namesakes = defaultdict(list)
    for name in reports:
        namesakes[_stem(name)].append(name)
    for name in (name for name in names if name.suffix.lower() in _REPORT_SUFFIXES):
        beside = [table for table in namesakes[_stem(name)] if table.parent == name.parent]
        if len(found := namesakes[_stem(name)]) == 1 or beside:
            reports[(beside or found)[0]].append(name)
        else:
            reason = "tables in several folders have its name" if found else "no table has its name"
            pairs.dropped.append(Dropped(name.as_posix(), reason))
    for name, own in reports.items():
        try:
            table = read_tables(folder / name, options)[0]
            passages = _remarks(table, name.as_posix())
            for report in own:
                passages += report_passages(read_paragraphs(folder / report, marked=True), report.as_posix())
        except JieduError as error:
            pairs.warnings.append(str(error))
            pairs.dropped.append(Dropped(name.as_posix(), "it or its report could not be read"))
            continue
        if not passages:
            pairs.dropped.append(
                Dropped(name.as_posix(), "its report is empty" if own else "no report has its name")
            )
        # One report may be there in two formats.
        yield table, {(passage.text, passage.cell): passage for passage in passages}.values()


def _stem(name: Path) -> str:
    return fold(name.stem).strip()
