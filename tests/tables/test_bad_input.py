"""Bad input gets one message with the file, the place and a remedy. Options put the reading right."""

import gzip
import io
import json
import socket
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from tables.reading_helpers import day, figures, read, year

import jiedu
from jiedu import limits
from jiedu.errors import AmbiguousError, LimitError, NoDataError, OptionError, UnreadableError
from jiedu.files import Upload
from jiedu.language.periods import span

GOOD = "项目,2023,2024\n营业收入,800,920\n"


def zipped(name, content):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "error", "place", "words"),
    [
        (b"", NoDataError, "", "empty"),
        ("Dear team,\nplease see the notes.", NoDataError, "", "no figures"),
        ("项目,2023,2024\n收入,--,--", NoDataError, "", "no figures"),
        (b"%PDF-1.7 ...", UnreadableError, "", "not a table"),
        (b"PK\x03\x04 cut short", UnreadableError, "", "damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", UnreadableError, "", "damaged"),
        (gzip.compress(GOOD.encode())[:-9], UnreadableError, "", "damaged"),
        (zipped("word/document.xml", "<a/>"), UnreadableError, "", "not an xls"),
        ('Item,2024\nSales,5\n"Costs,3\nProfit,2', UnreadableError, "line 3", "quotation mark"),
        ('{"records": []}\n{"records": [', UnreadableError, "line 2", "JSON"),
        ('{"text": "a document"}', UnreadableError, "line 1", "records"),
        ('{"records": ' + "[" * 100_000, UnreadableError, "line 1", "nested"),
        ("Date,Sales\n01/02/2024,10\n01/03/2024,12", AmbiguousError, "A2", "--date-order"),
        ("Item;2023;2024\nSales;1.234;1.480", AmbiguousError, "B2", "--decimal"),
        ("Item,2023,2024\nSales,1,250,1,400", AmbiguousError, "D2", "more cells"),
        ("Sales,5,6\nCosts,3,4", AmbiguousError, "B1", "no header"),
        ("Year,2023,2024\n2021,5,6\n2022,3,4", AmbiguousError, "A2", "--layout"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_input_is_explained(content, error, place, words):
    with pytest.raises(error) as raised:
        read(content, name="input.csv")
    assert raised.value.file == "input.csv" and raised.value.remedy
    assert place in raised.value.place and words in str(raised.value)


def test_options_settle_what_is_ambiguous():
    assert read("Date,Sales\n03/02/2024,10", date_order="dmy").records[0].period == day("2024-02-03")
    assert read("Item;2024\nSales;1.234", decimal=",").records[0].value == 1234
    assert read("Item;2024\nSales;1.234", decimal=".").records[0].value == 1.234
    both = "Year,2023,2024\n2021,5,6\n2022,3,4"
    assert figures(read(both, layout="across"))["2021", year(2024)] == 6
    assert figures(read(both, layout="down"))["2024", year(2021)] == 6


def test_options_supply_what_a_table_does_not_say():
    table = read("项目,本期,上年同期\n营业收入,920,800", unit="万元", default_period="2024H1", basis="ytd")
    assert figures(table) == {
        ("营业收入", span(2024, 6, 6)): 9_200_000,
        ("营业收入", span(2023, 6, 6)): 8_000_000,
    }
    assert table.basis == "ytd"
    assert figures(read("日期,10,20\n2024,5,6", header_row=1)) == {
        ("10", year(2024)): 5,
        ("20", year(2024)): 6,
    }
    regions = "地区,收入\n华东,5\n华南,6"
    assert read(regions).is_ranking and not read(regions, layout="panel").is_ranking


@pytest.mark.parametrize(
    "options",
    [{"layout": "wide"}, {"unit": "bananas"}, {"default_period": "soon"}, {"header_row": 0},
     {"header_row": 9}, {"encoding": "undefined"}, {"encoding": "hex"}, {"sheet": "利润表"}],
)  # fmt: skip
def test_impossible_options_are_refused(options):
    with pytest.raises(OptionError):
        read(GOOD, **options)


@pytest.mark.parametrize(
    ("limit", "value", "content"),
    [
        ("FILE_BYTES", 10, GOOD),
        ("UNPACKED_BYTES", 1000, gzip.compress(GOOD.encode() * 100)),
        ("UNPACKED_BYTES", 1000, zipped("xl/workbook.xml", " " * 2000)),
        ("CELLS", 5, GOOD),
        ("COLUMNS", 2, GOOD),
        ("CELL_CHARACTERS", 3, GOOD),
        ("CELLS", 1000, "<table><tr><td rowspan=99999>1</table>"),
    ],
    ids=lambda value: str(value)[:15],
)
def test_limits(monkeypatch, limit, value, content):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(LimitError, match=f"more than {value:,}"):
        read(content)


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with RLIMIT_AS")
def test_small_files_that_would_fill_the_memory_are_refused_under_a_cap(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "corner.xlsx")
    (tmp_path / "bomb.csv.gz").write_bytes(gzip.compress(b"1" * 10_000_000) * 101)
    (tmp_path / "ragged.csv").write_text("," * 16_000 + "\n1" * 100_000)
    cell = '<table-cell number-columns-repeated="16000" value-type="float" value="1"/>'
    rows = f'<a><table><table-row number-rows-repeated="999999">{cell}</table-row></table></a>'
    (tmp_path / "repeats.ods").write_bytes(zipped("content.xml", rows))
    capped = (
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (400 << 20,) * 2);"
        "from jiedu.cli import main; main()"
    )
    for path in tmp_path.iterdir():
        run = subprocess.run([sys.executable, "-c", capped, "inspect", path], capture_output=True, text=True)
        assert (run.returncode, "jiedu's limit" in run.stderr) == (2, True), run.stderr


def test_inspect_shows_how_a_file_was_read(cli, tmp_path):
    path = tmp_path / "澜溪.csv"
    path.write_text("单位：万元\n项目,行次,2023,2024\n营业收入,1,800,920\n", encoding="utf-8")
    run = cli("inspect", path)
    assert "A2:D3: periods across, header in row 2\n  A indicator, B ignored, C-D figures" in run.out
    assert "营业收入 [CNY ×10,000]: D3 is 9,200,000" in run.out
    found = json.loads(cli("inspect", path, "--format", "json", "--unit", "元").out)
    assert found["periods"] == ["2023", "2024"] and found["indicators"][0]["value"] == 920


def test_the_command_stops_with_status_2_and_no_output(cli, tmp_path):
    run = cli("inspect", tmp_path / "absent.csv")
    assert (run.status, run.out) == (2, "") and "absent.csv: There is no such file." in run.err


def test_reading_a_csv_imports_no_heavy_library():
    script = (
        "import sys; from jiedu.files import Upload; from jiedu.tables import read_tables;"
        "read_tables(Upload('a.csv', b'Item,2024\\nSales,5'));"
        "print(sorted({'numpy', 'pandas', 'python_calamine', 'opencc'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


def test_writing_and_checking_open_no_connection(monkeypatch):
    monkeypatch.setattr(socket, "socket", lambda *_, **__: pytest.fail("a socket was opened"))
    table = Upload("table.csv", GOOD.encode())
    assert not jiedu.check(table, jiedu.write(table)[0].text).wrong


def test_every_raw_table_is_one_entity_or_a_list_of_companies(shared):
    for path in (shared / "raw_tables").iterdir():
        if path.suffix != ".md":
            table = read(path.read_bytes())
            assert len(table.by_entity) in (1, len(next(iter(table.sheets.values()))) - 1), path.name
            assert table.warnings == [], path.name
