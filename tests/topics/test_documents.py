"""Corpora and domains files, as people save and type them."""

import csv
import gzip
import io
import json
from datetime import date

import docx
import openpyxl
import pandas
import polars
import pytest

from jiedu.documents import read_corpus, read_paragraphs
from jiedu.errors import JieduError, OptionError
from jiedu.files import Upload
from jiedu.topics.outline import read_outline, read_terms
from jiedu.topics.passages import passages_of

TEXTS = ["银行净息差收窄，贷款增速放缓。", "光伏装机增长，组件价格回落。"]
ROWS = [{"id": "007", "text": TEXTS[0], "date": "2024-03-05"}, {"id": "b", "text": TEXTS[1], "date": None}]
EXPECTED = [("007", TEXTS[0], date(2024, 3, 5)), ("b", TEXTS[1], None)]
LINES = "\n".join(json.dumps(row, ensure_ascii=False) for row in ROWS) + "\n"
GRID = [["编号", "发布日期", "正文"], ["007", "2024年3月5日", TEXTS[0]], ["b", "", TEXTS[1]]]


def as_csv(grid, encoding="utf-8", delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(grid)
    return text.getvalue().encode(encoding)


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def as_xlsx(grid):
    book = openpyxl.Workbook()
    for row in grid:
        book.active.append(row)
    return saved(book)


def as_pdf(text):
    stream = f"BT /F1 12 Tf 72 700 Td ({text}) Tj ET"
    font = "<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources{font}>>",
        f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
    ]
    body, table = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    return f"{body}{table}trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF".encode()


FILES = {
    "plain.jsonl": LINES.encode(),
    "packed.jsonl.gz": gzip.compress(LINES.encode()),
    "windows.jsonl": LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "utf16.jsonl": LINES.encode("utf-16"),
    "gbk.jsonl": LINES.encode("gbk"),
    "array.json": json.dumps(ROWS, indent=2).encode(),
    "gbk.csv": as_csv(GRID, "gbk"),
    "utf16.tsv": as_csv(GRID, "utf-16", "\t"),
    "titled.xlsx": as_xlsx([["新闻汇编"], [], *GRID]),
    "unnamed.csv": as_csv([["编号", "发布日期", "快讯"], *GRID[1:]]),
}


@pytest.mark.parametrize("name", FILES)
def test_every_file_gives_the_same_documents(name, tmp_path):
    (tmp_path / name).write_bytes(FILES[name])
    for source in (tmp_path / name, Upload(name, FILES[name])):
        assert [document[:3] for document in read_corpus(source)] == EXPECTED


@pytest.mark.parametrize("source", [ROWS, pandas.DataFrame(ROWS), polars.DataFrame(ROWS)])
def test_python_objects(source):
    assert [document[:3] for document in read_corpus(source)] == EXPECTED


def test_a_column_of_texts_without_a_header_keeps_its_first():
    assert [document.text for document in read_corpus(Upload("a.csv", as_csv([[t] for t in TEXTS])))] == TEXTS


def test_a_folder_reports_what_it_cannot_read(tmp_path):
    word = docx.Document()
    word.add_paragraph(TEXTS[1])
    contents = {
        "2024/a_20240305.txt": TEXTS[0].encode("gbk"),
        "b.docx": saved(word),
        "c.PDF": as_pdf("Loan demand rose."),
        "d.docx": b"PK\x03\x04 cut short",
        "e.pdf": b"%PDF-1.4 cut short",
        "~$b.docx": b"Word's lock file",
        "domains.yaml": b"a: [b]",
    }
    (tmp_path / "2024").mkdir()
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    found = list(read_corpus(tmp_path))
    assert [document.id for document in found] == list(contents)[:5]
    assert [document.text for document in found] == [*TEXTS, "Loan demand rose.", "", ""]
    assert found[0].date == date(2024, 3, 5)
    assert all(document.id in document.problem for document in found[3:])


def test_a_broken_line_is_skipped_and_keeps_its_place(tmp_path):
    (path := tmp_path / "a.jsonl").write_text(
        '{"text": "one"}\n{"text": "tw\n{"title": "x"}\n{"text": "four"}\n'
    )
    found = list(read_corpus(path))
    assert [document.text for document in found] == ["one", "", "", "four"]
    assert "line 2" in found[1].problem
    assert "line 3" in found[2].problem


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", b'{"story": "x"}\n', "only story.*--text-column"),
        ("a.jsonl.gz", gzip.compress(LINES.encode())[:-20], "cut short"),
        ("a.csv", b"year,sales\n2023,5\n2024,6\n", "no column of text"),
        ("a.png", b"picture", "folder of txt"),
        ("a.txt", b"\x00\x01\x02", "not a text document"),
    ],
)
def test_an_unusable_corpus_says_why(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(JieduError, match=message):
        list(read_corpus(tmp_path / name))


def test_wrapped_lines_are_one_paragraph():
    first = "Loan demand rose again in the second quarter of the year, while deposits"
    text = f"# Banks\n{first}\nfell.\n\n- one\n- two"
    assert read_paragraphs(Upload("a.md", text.encode())) == ["# Banks", f"{first} fell.", "- one", "- two"]


def test_word_headings_and_cells_can_be_marked():
    word = docx.Document()
    word.add_heading("Banks", 2)
    word.add_paragraph("Loans rose.")
    word.add_table(1, 1).cell(0, 0).text = "5%"
    assert read_paragraphs(Upload("a.docx", saved(word)), marked=True) == ["# Banks", "Loans rose.", "| 5%"]


@pytest.mark.parametrize("text", ["Loans rose. " * 900, "贷款增长。" * 900, "x" * 9000, "短"])
def test_passages_lose_nothing(text):
    passages = passages_of(text)
    assert "".join(passages) == text
    assert max(len(passage.encode()) for passage in passages) < 2400


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("能源: [光伏, 5G基站]\n银行: [no]", "utf-8-sig"),
        ("能源：【光伏，５Ｇ基站】\r\n银行：No", "gbk"),
        ("能源:\n\t- 光伏\n\t- 5g基站\n银行: 'no'", "utf-16"),
        ("能源:[光伏、5G基站]\n银行:[no,no]", "utf-8"),
        ("domains:\n  能源: {seeds: 光伏 、5G基站}\n  银行: [no]", "utf-8"),
    ],
)
def test_domains_as_people_type_them(text, encoding):
    assert read_outline(Upload("d.yaml", text.encode(encoding))).domains == {
        "能源": ["光伏", "5g基站"],
        "银行": ["no"],
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: [x]\nb: [y\n", "line 2: This is not valid YAML"),
        ("a: [x]\nb: [y]\na: [z]", 'line 3: "a" is given twice'),
        ("a: [x]\nb:\n  seed: [y]", 'line 3: "seed" is not a part'),
        ("a: [x]\nb: [[y]]", "line 2: The seeds of b must be a list of words"),
        ("- a\n- b", "line 1: Expected the names of domains"),
        ("a: [x]\nOther: [y]", 'line 2: "other" is kept'),
        ("", "Expected the names of domains"),
    ],
)
def test_a_bad_domains_file_names_its_line(text, message):
    with pytest.raises(OptionError, match=message):
        read_outline(Upload("d.yaml", text.encode()))


def test_names_alone_are_their_own_seeds():
    assert read_outline(["Energy", "银行"]).domains == {"Energy": ["energy"], "银行": ["银行"]}


def test_a_jieba_dictionary_serves_as_user_words():
    content = "# ours\n蓝鲸快充 100 nz\n專精特新\nSupply Chain\n5G基站 20\n".encode()
    assert read_terms(Upload("words.txt", content)) == ["蓝鲸快充", "专精特新", "supply chain", "5g基站"]
