"""Labels, headings and wrapped lines agree on what numbering is."""

import pytest

from jiedu.documents.single import read_paragraphs
from jiedu.files import Upload
from jiedu.language.headings import unnumbered
from jiedu.tables.labels import read_label

UNFINISHED = "这一行很长而且没有句号所以下一行本来会接在它的后面继续"


def paragraphs(line):
    return read_paragraphs(Upload("note.txt", f"{UNFINISHED}\n{line}".encode()))


@pytest.mark.parametrize(
    "mark", ["一、", "十二、", "（一）", "(二)、", "三．", "1、", "2. ", "3）", "(12)", "①"]
)
def test_numbering_is_read_alike_everywhere(mark):
    assert read_label(f"{mark}营业收入").name == unnumbered(f"{mark}营业收入") == "营业收入"
    assert len(paragraphs(f"{mark}营业收入")) == 2


@pytest.mark.parametrize("text", ["1.5万元以下", "一年以内", "2024、2025年"])
def test_a_figure_is_not_numbering(text):
    assert read_label(text).name == unnumbered(text) == text
    assert len(paragraphs(text)) == 1
