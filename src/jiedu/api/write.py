"""`jiedu.write`: a table in, commentary out."""

from __future__ import annotations

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from jiedu import report
from jiedu.analyst import Analyst
from jiedu.api import bulk
from jiedu.api.inputs import check_choice, subjects_of, tables_of
from jiedu.api.result import FilePath, Result
from jiedu.commentary import Brief, Commentary, Length, Writer
from jiedu.facts import Facts, Settings, load_settings
from jiedu.facts.breakdown import is_statistic
from jiedu.language.notices import in_language
from jiedu.language.script import Language, fold
from jiedu.tables import Source
from jiedu.tables.records import Table

if TYPE_CHECKING:
    from jiedu.edat import AnyModel
    from jiedu.topics import Tree

BULK = 200  # Subjects.


def write(
    table: Source | Table | list[Table],
    *,
    model: FilePath | AnyModel | None = None,
    topics: FilePath | Tree | None = None,
    context: Any = None,
    lang: Language | None = None,
    topic: str | Sequence[str] | None = None,
    entity: str | int | Sequence[str | int] | None = None,
    period: str | int | None = None,
    length: Length = "normal",
    settings: FilePath | Settings | None = None,
    format: str | None = None,
    output: FilePath | None = None,
    template: FilePath | None = None,
    ray: str | None = None,
    **read_options: Any,
) -> Result:
    """Write commentary on every entity of a table at its latest period, in the table's language.

    `table` is a path, a data frame, or tables already read. `model` (a trained house style) and `topics`
    (a mined tree, which orders the sections) are folders or loaded objects. `context` is documents to quote.
    `lang`, `topic`, `entity`, `period` and `length` say what to write. `format` is what the result
    renders by default. With `output` it is also saved there, in that format or the one that the name implies.
    `ray` is the address of a Ray cluster that shares out the entities.
    Other keywords are those of `jiedu.tables.ReadOptions`.
    """
    wants_file = format is not None or output is not None
    format = report.choose_format(format, output, template)
    check_choice("language", lang, (*get_args(Language), None))
    check_choice("length", length, get_args(Length))
    brief = Brief(lang, _names(topic), length)
    chosen = load_settings(settings)
    analyst = Analyst(chosen)
    house, tables = None if model is None else _loaded(model), tables_of(table, read_options)
    house_topics = [*house.themes.words, *(one.topic or "" for one in tables)] if house else []
    analyst.check_topics(name for name in brief.topics if fold(name) not in map(fold, house_topics))
    job = Job(
        tables=tables,
        settings=chosen,
        entities=_names(entity),
        period=None if period is None else str(period),
        brief=brief,
        writer=house.writer(analyst) if house else analyst,
        topics=topics,
        context=context,
    )
    inputs = [
        Path(path) for path in (table, model, topics, context, settings) if isinstance(path, str | PathLike)
    ]
    result: Result
    found = job.subjects()
    is_plain = model is None and topics is None and context is None
    if ray is not None:
        result = bulk.on_cluster(job, len(found), inputs, format, ray)
    elif wants_file and is_plain and format in bulk.SEPARATORS and len(found) >= BULK:
        with collector_paused():
            result = bulk.in_runs(job, found, inputs, format)
    else:
        result = Result(job.write(found), job.tables, inputs, format)
    if output is not None:
        result.save(output, format, template=template)
    return result


@dataclass(frozen=True)
class Job:
    """All that writing needs, in a form that can be sent to another machine."""

    tables: list[Table]
    settings: Settings
    entities: tuple[str, ...]
    period: str | None
    brief: Brief
    writer: Writer
    topics: FilePath | Tree | None
    context: Any

    def subjects(self) -> list[Facts]:
        runs = (
            subjects_of(self.tables, self.settings, name, self.period) for name in self.entities or (None,)
        )
        found = [facts for run in runs for of_table in run for facts in of_table]
        members = (facts for facts in found if facts.table.is_pair or not is_statistic(facts.entity))
        return found if self.entities else list(members) or found

    def write(self, chosen: list[Facts]) -> list[Commentary]:
        with collector_paused() if len(chosen) >= BULK else nullcontext():
            commentaries = self.writer.write(chosen, self.brief)
        for commentary in commentaries:
            commentary.warnings = [in_language(said, commentary.language) for said in commentary.warnings]
        if self.topics is not None or self.context is not None:
            from jiedu import context

            warnings = context.enrich(commentaries, self.topics, self.context)
            for commentary in commentaries:
                commentary.warnings += warnings
        return commentaries


@contextmanager
def collector_paused() -> Iterator[None]:
    """A market's facts are millions of objects that all stay in use. Searching them took 40% of the time."""
    was_running = gc.isenabled()
    if was_running:
        gc.disable()
    try:
        yield
    finally:
        if was_running:
            if not gc.get_freeze_count():  # This files them as old, so that they are not all searched now.
                gc.freeze()
                gc.unfreeze()
            gc.enable()


def _names(given: str | int | Iterable[str | int] | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(str, [given] if isinstance(given, str | int) else given or ())))


def _loaded(model: FilePath | AnyModel) -> AnyModel:
    from jiedu.edat import load

    return load(model) if isinstance(model, str | PathLike) else model
