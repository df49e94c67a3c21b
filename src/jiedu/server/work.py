"""What each route does, as calls of the Python API. It runs in a worker thread, on uploads held in memory."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from os import PathLike
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from fastapi import Response, UploadFile

import jiedu
from jiedu import report
from jiedu.commentary import Commentary
from jiedu.errors import OptionError
from jiedu.facts import Settings, load_settings
from jiedu.files import Upload
from jiedu.report import page
from jiedu.report.view import Report
from jiedu.server.edits import apply_edits, parse_edits
from jiedu.server.schemas import AssignForm, CheckForm, PreviewForm, TableForm, WriteForm

if TYPE_CHECKING:
    from jiedu.topics import Tree

Folder = str | PathLike[str] | None


@dataclass
class Loaded:
    """What the server's owner chose when starting it."""

    model: Any = None
    tree: Tree | None = None
    settings: Settings | None = None

    @classmethod
    def from_paths(cls, model: Folder, topics: Folder, settings: Folder) -> Loaded:
        loaded = cls(settings=load_settings(settings))
        if model is not None:
            from jiedu.edat import load

            loaded.model = load(model)
        if topics is not None:
            from jiedu.topics import Tree

            loaded.tree = Tree.load(topics)
        return loaded


def write(form: WriteForm, loaded: Loaded) -> Response:
    template = _upload(form.template) if form.template else None
    report.choose_format(form.format, template=template)
    commentaries = _commentaries(form, loaded)
    edits = parse_edits(form.edits)
    found = {(c.id, sentence.original) for c in commentaries if edits for sentence in apply_edits(c, edits)}
    for edit in edits:
        if (edit.id, edit.original) not in found:
            raise OptionError(
                f"edits: {edit.id} has no sentence “{edit.original}”.", "See /v1/preview for its own."
            )
    if form.format == "json":
        return _json([commentary.to_dict() for commentary in commentaries])
    title = commentaries[0].title if len(commentaries) == 1 else ""
    content = report.render(commentaries, form.format, template=template)
    return _download(content, title or PurePosixPath(_name(form.table)).stem, form.format)


def preview(form: PreviewForm, loaded: Loaded) -> Response:
    commentary = _commentaries(form, loaded)[0]
    checked = apply_edits(commentary, parse_edits(form.edits))
    sentences = [
        {**sentence._asdict(), "claims": sentence.claims and [claim.to_dict() for claim in sentence.claims]}
        for sentence in checked
    ]
    topics = list(dict.fromkeys(section.topic for section in Report(commentary).topics))
    return _json(
        {"id": commentary.id, "html": page.article(commentary), "topics": topics, "sentences": sentences}
    )


def check(form: CheckForm, loaded: Loaded) -> Response:
    # Typed text goes as an upload too, since `check` would take a string such as "a.txt" for a path.
    text = form.text
    result = jiedu.check(
        _upload(form.table),
        Upload("text.txt", text.encode(errors="replace")) if isinstance(text, str) else _upload(text),
        entity=form.entity,
        period=form.period,
        lang=form.lang,
        settings=loaded.settings,
        **form.read_options,
    )
    if form.format != "json":
        return _download(result.render(form.format).encode(), "check", form.format)
    return _json(result.to_dict())


def inspect(form: TableForm, loaded: Loaded) -> Response:
    return _json(jiedu.inspect(_upload(form.table), **form.read_options).to_dict())


def assign(form: AssignForm, loaded: Loaded) -> Response:
    if loaded.tree is None:
        raise OptionError("This server has no topic tree.", "Start it with: jiedu serve --topics DIR")
    assignments = jiedu.assign(loaded.tree, _upload(form.docs), text_column=form.text_column)
    if form.format == "csv":
        from jiedu.topics.render import assignment_lines

        return Response("".join(assignment_lines(loaded.tree, assignments, "csv")), media_type="text/csv")
    return _json([assignment.to_dict() for assignment in assignments])


def _commentaries(form: PreviewForm, loaded: Loaded) -> list[Commentary]:
    result = jiedu.write(
        _upload(form.table),
        model=loaded.model,
        topics=loaded.tree,
        settings=loaded.settings,
        lang=form.lang,
        topic=form.topic,
        entity=form.entity,
        period=form.period,
        length=form.length,
        **form.read_options,
    )
    return list(result)


def _name(file: UploadFile) -> str:
    return re.split(r"[/\\]", file.filename or "")[-1][-200:] or "upload"


def _upload(file: UploadFile) -> Upload:
    return Upload(_name(file), file.file.read())


def _json(content: Any) -> Response:
    """Encoded here rather than by FastAPI, which would do it on the event loop."""
    return Response(
        json.dumps(content, ensure_ascii=False).encode(errors="replace"), media_type="application/json"
    )


def _download(content: bytes, title: str, format: str) -> Response:
    """Only letters and digits of the user's title reach the header and the file's name."""
    stem = "-".join(re.findall(r"\w+", title))[:60] or "report"
    kind = report.FORMATS[format]
    disposition = (
        f"attachment; filename=report{kind.suffixes[0]}; filename*=UTF-8''{quote(stem + kind.suffixes[0])}"
    )
    return Response(content, media_type=kind.media_type, headers={"Content-Disposition": disposition})
