"""Time write, check and assign through the command, Python and HTTP, on invented inputs.

    python benchmarks/interfaces.py

The command's time runs from process start. Python and HTTP are timed after one small call has warmed them.
Small inputs give the median of three runs, and large ones run once.
"""

import csv
import io
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import httpx
from web_server import JIEDU, running

import jiedu
from jiedu import examples
from jiedu.topics import Tree

COMPANIES, DRAFTS, DOCUMENTS = 500, 200, 5000


class Case(NamedTuple):
    job: str
    size: str
    files: dict[str, Path]  # By the name of the HTTP field, in the command's order.
    runs: int


def panel(language: str) -> bytes:
    """The example company's statements, varied at random for many companies: a row for each year of each."""
    rows = list(csv.reader(io.StringIO((examples.FOLDER / f"company_{language}.csv").read_text("utf-8-sig"))))
    years, lines = rows[2][1:], [row for row in rows[3:] if row[1]]
    columns, name = (
        (["公司", "年度"], "示例{}公司") if language == "zh" else (["Company", "Year"], "Example {} Ltd")
    )
    chance, content = random.Random(0), io.StringIO()
    writer = csv.writer(content)
    writer.writerow([*columns, *(line[0] for line in lines)])
    for company in range(COMPANIES):
        for place, year in enumerate(years, 1):
            figures = (float(line[place].replace(",", "").replace("(", "-").rstrip(")")) for line in lines)
            writer.writerow(
                [name.format(company), year, *(round(f * chance.uniform(0.8, 1.2)) for f in figures)]
            )
    return content.getvalue().encode()


def cases(language: str, folder: Path, texts: list[str]) -> Iterator[Case]:
    def saved(name: str, content: bytes) -> Path:
        (folder / name).write_bytes(content)
        return folder / name

    def documents(count: int) -> Path:
        return saved(
            f"{count}.jsonl", examples.to_jsonl({"text": texts[n % len(texts)]} for n in range(count))
        )

    table, draft = examples.FOLDER / f"company_{language}.csv", examples.FOLDER / f"draft_{language}.txt"
    long_draft = saved("long.txt", draft.read_bytes() * DRAFTS)
    yield Case("write", "1 company", {"table": table}, 3)
    yield Case("write", f"{COMPANIES} companies", {"table": saved("panel.csv", panel(language))}, 1)
    yield Case("check", "2 paragraphs", {"table": table, "text": draft}, 3)
    yield Case("check", f"{2 * DRAFTS} paragraphs", {"table": table, "text": long_draft}, 1)
    yield Case("assign", "10 documents", {"docs": documents(10)}, 3)
    yield Case("assign", f"{DOCUMENTS:,} documents", {"docs": documents(DOCUMENTS)}, 1)


def seconds(call: Callable[[], object], runs: int, *, warm: bool) -> float:
    if warm and runs > 1:
        call()
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def timings(case: Case, tree_folder: Path, tree: Tree, session: httpx.Client) -> list[float]:
    paths = list(case.files.values())

    def command() -> None:
        arguments = [tree_folder, *paths] if case.job == "assign" else paths
        run = subprocess.run([*JIEDU, case.job, *arguments, "--format", "json"], capture_output=True)
        if run.returncode != (case.job == "check"):  # Each draft has a planted fault.
            raise RuntimeError(run.stderr.decode())

    def python() -> object:
        return jiedu.assign(tree, *paths) if case.job == "assign" else getattr(jiedu, case.job)(*paths)

    def http() -> None:
        files = {field: (path.name, path.read_bytes()) for field, path in case.files.items()}
        session.post(f"/v1/{case.job}", files=files).raise_for_status()

    return [seconds(call, case.runs, warm=call is not command) for call in (command, python, http)]


def main() -> None:
    print("| job | language | input | command (s) | Python (s) | HTTP (s) |\n|---|---|---|---|---|---|")
    for language in ("zh", "en"):
        if language == "zh":
            texts = [document["text"] for document in examples.documents()]
        else:
            texts = [pair["texts"][0] for pair in examples.house_pairs(360, language="en")]
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            tree = jiedu.mine(texts, folder / "tree", vectors="corpus")
            with (
                running("--topics", str(folder / "tree")) as (address, _),
                httpx.Client(base_url=address, timeout=120, trust_env=False) as session,
            ):
                for case in cases(language, folder, texts):
                    figures = " | ".join(f"{t:.3f}" for t in timings(case, folder / "tree", tree, session))
                    print(f"| {case.job} | {language} | {case.size} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
