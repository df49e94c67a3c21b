"""The whole of jiedu on bundled, invented data: mine, train, write and check."""

from __future__ import annotations

import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import jiedu
from jiedu import examples, store
from jiedu.errors import needs_extra
from jiedu.examples.folder import DemoFolder
from jiedu.progress import Progress, silent

if TYPE_CHECKING:
    from jiedu.api.result import Result
    from jiedu.topics import Tree

_SAVED = ("tree", "model")
_REPORTS = ("report.html", "report.docx", "topics.html")
_MOST_MINUTES = 1.5  # Training ends much sooner, except on a very slow machine.


@dataclass
class Demo:
    folder: Path
    steps: dict[str, str]  # Each step's title, and what it gave.

    def to_text(self) -> str:
        steps = [f"== {title} ==\n{text.strip()}" for title, text in self.steps.items()]
        return "\n\n".join(["Every company and figure below is invented.", *steps])


def demo(output: str | os.PathLike[str] = "jiedu-demo", *, progress: Progress = silent) -> Demo:
    """Run everything offline, and leave the inputs, the tree, the model and the reports in `output`."""
    path, inputs = Path(output), examples.files()
    folder = DemoFolder(path, [*inputs, *(f"{name}/{store.MANIFEST}" for name in _SAVED), *_REPORTS])
    for kind in _SAVED:
        store.check_target(path / kind, kind)
    with needs_extra("all"):  # Say what is missing now, not half-way through.
        import numba  # noqa: F401
        import torch  # noqa: F401
    for name, content in inputs.items():
        folder.write(name, content)

    progress("demo", 0.0, "mining documents; the first run also compiles the sampler")
    tree = jiedu.mine(
        path / "documents.jsonl", path / "tree", domains=path / "domains.yaml", vectors="corpus"
    )
    folder.claim((path / "tree" / store.MANIFEST).read_bytes())

    def training(stage: str, done: float, _: str) -> None:
        if stage == "training":
            progress("demo", 0.6 + 0.29 * done, "learning a house style")

    jiedu.train(path / "pairs.jsonl", path / "model", topics=tree, minutes=_MOST_MINUTES, progress=training)
    folder.claim((path / "model" / store.MANIFEST).read_bytes())

    progress("demo", 0.9, "writing and checking")
    full = jiedu.write(path / "company_zh.csv", topics=tree, context=path / "documents.jsonl")
    folder.write("report.html", full.render("html"))
    folder.write("report.docx", full.render("docx"))
    folder.write("topics.html", jiedu.show(tree, format="html").encode())
    steps = _steps(path, tree)
    progress("demo", 1.0, "done")
    return Demo(path, steps)


def _steps(path: Path, tree: Tree) -> dict[str, str]:
    aspects = "; ".join(" ".join(aspect.words[:3]) for aspect in tree.aspects) or "none"
    mined = (
        f"{tree.documents} documents, {len(tree.domains)} domains, {len(tree.subtopics)} subtopics.\n"
        f"Aspects that subtopics share across domains: {aspects}"
    )
    english = jiedu.write(path / "company_en.csv")
    quoting = jiedu.write(
        path / "company_zh.csv", topics=tree, context=path / "documents.jsonl", length="short"
    )
    house = jiedu.write(path / "key_figures.csv", model=path / "model", topics=tree)
    checked = jiedu.check(path / "company_en.csv", path / "draft_en.txt")
    return {
        "write: commentary from a table alone (company_en.csv)": _text(english),
        "check: a draft on that table, with one planted fault (draft_en.txt)": checked.to_text(),
        "mine: documents to a topic tree (documents.jsonl)": mined,
        "write --context: causes are quoted from the documents (company_zh.csv)": _text(quoting),
        "train, then write --model: a new table in the style of pairs.jsonl (key_figures.csv)": _text(house),
        "What to try next": _suggestions(path),
    }


def _text(result: Result) -> str:
    return result.render("text").decode()


def _suggestions(folder: Path) -> str:
    def path(name: str) -> str:
        word = str(folder / name)
        return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word)

    commands = [
        f"write {path('airline.csv')}",
        f"check {path('company_zh.csv')} {path('draft_zh.txt')}",
        f"evaluate {path('model')} {path('pairs_test.jsonl')}",
        "write YOUR_TABLE.xlsx -o report.docx",
        "serve",
    ]
    pages = (
        f"Open {path('report.html')} and point at a figure to see its cells. Explore {path('topics.html')}."
    )
    return "\n  jiedu ".join([pages, *commands])
