"""The commands that the manual shows do run, and print what it says they print."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import jiedu

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def commands_of(page):
    """Each `$ ` line of a console block, with the lines shown under it."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
        for step in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.M)[1:]:
            command, *shown = step.splitlines()
            yield shlex.split(command, comments=True), shown


@pytest.fixture(scope="module")
def demo_folder(tmp_path_factory):
    return jiedu.demo(tmp_path_factory.mktemp("manual") / "jiedu-demo").folder


@pytest.mark.parametrize("page", [page for page in PAGES if any(commands_of(page))], ids=lambda p: p.name)
def test_a_pages_commands_run(page, demo_folder, tmp_path, monkeypatch, cli):
    shutil.copytree(demo_folder, tmp_path / "jiedu-demo")
    monkeypatch.chdir(tmp_path)
    for (program, *arguments), shown in commands_of(page):
        assert program == "jiedu"
        redirected = arguments[-2:-1] == [">"]
        run = cli(*(arguments[:-2] if redirected else arguments))
        found_a_fault = arguments[0] == "check" and any("draft_" in word for word in arguments)
        assert run.status == int(found_a_fault), (arguments, run.err)
        if redirected:
            Path(arguments[-1]).write_text(run.out, "utf-8")
        printed = "".join((run.out + run.err).split())
        for excerpt in re.split(r"\.\.\.|…", "\n".join(shown).replace("\n", "…")):
            assert "".join(excerpt.split()) in printed, arguments


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_a_pages_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
