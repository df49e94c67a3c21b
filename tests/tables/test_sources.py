"""File kinds, encodings, workbooks, data frames and pairs files."""

import gzip
import io
import json
from datetime import date

import openpyxl
import pytest
from tables.reading_helpers import day, figures, month, read, record, year

from jiedu.files import Upload
from jiedu.language.units import Unit
from jiedu.tables import read_tables

SIMPLIFIED = "项目,2023年,2024年\n营业收入(万元),800,920\n"
TRADITIONAL = "項目,2023年,2024年\n營業收入(萬元),800,920\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SIMPLIFIED, "utf-8-sig"),
        (SIMPLIFIED, "gbk"),
        (TRADITIONAL, "big5"),
        (TRADITIONAL, "gbk"),
        ("年份,收入\n2023,800\n2024,920\n", "gbk"),
        ("年份,營收\n2023,800\n2024,920\n", "big5"),
        (SIMPLIFIED.replace(",", "\t").replace("\n", "\r\n"), "utf-16"),
        ("Year,Sales\n2023,800\n", "utf-16-le"),
        (SIMPLIFIED, "utf-16-be"),
        (SIMPLIFIED, "utf-16-le"),
        ("流动比率,2.06\n速动比率,1.5", "gbk"),
        ("Year,Café sales (£)\n2023,800\n", "cp1252"),
    ],
)
def test_encodings(text, encoding):
    assert read(text.encode(encoding)).records == read(text.encode()).records


def test_gzip_and_the_wrong_extension():
    assert read(gzip.compress(SIMPLIFIED.encode()), name="a.xls").records == read(SIMPLIFIED).records


def workbook(sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_statements_on_several_sheets_are_one_company():
    table = read(
        workbook(
            {
                "说明": [["本工作簿为示例。"]],
                "利润表": [["编制单位：澜溪科技"], ["项目", 2023, 2024], ["营业收入", 800, 920]],
                "资产负债表": [[], [None, "项目", date(2024, 12, 31)], [None, "总资产", 5000]],
            }
        )
    )
    assert list(table.by_entity) == ["澜溪科技"]
    assert record(table, "资产负债表!C3")[1:4] == ("总资产", day("2024-12-31"), 5000)


def test_like_sheets_are_entities_periods_or_budgets():
    rows = [["项目", 2024], ["收入", 5]]
    assert list(read(workbook({"华东": rows, "华南": rows})).by_entity) == ["华东", "华南"]
    assert set(figures(read(workbook({"实际": rows, "预算": rows})))) == {
        ("收入", year(2024)),
        ("收入|预算", year(2024)),
    }
    rows = [["项目", "金额"], ["收入", 5]]
    assert {r.period for r in read(workbook({"2023年": rows, "2024年": rows})).records} == {
        year(2023),
        year(2024),
    }


def test_a_hidden_sheet_is_read_only_when_named():
    def hide(book):
        book["旧"].sheet_state = "hidden"

    content = workbook({"新": [["项目", 2024], ["收入", 5]], "旧": [["项目", 2024], ["收入", 4]]}, hide)
    assert [r.value for r in read(content).records] == [5]
    assert "旧 is hidden" in read(content).warnings[0]
    assert [r.value for r in read(content, sheet="旧").records] == [4]
    assert [r.value for r in read(content, sheet=2).records] == [4]


def test_number_formats_that_change_the_meaning():
    def style(book):
        codes = ["000000", 'yyyy"年"m"月"', '0.0"%"', '"$"#,##0', '0!.0,"万"', "0.00%;[Red]-0.00%"]
        for cell, code in zip(book["S"][2], codes, strict=True):
            cell.number_format = code

    rows = [
        ["代码", "月份", "毛利率", "出口", "收入", "增速率"],
        [742, date(2024, 6, 1), 18.4, 50, 123_000, -0.07],
    ]
    table = read(workbook({"S": rows}, style))
    assert {(r.entity, r.period) for r in table.records} == {("000742", month(2024, 6))}
    assert [(r.value, r.unit.name) for r in table.records] == [
        (18.4, "%"),
        (50, "USD"),
        (123_000, ""),
        (-7, "%"),
    ]


def test_a_calculated_zero_stays_zero():
    import xlsxwriter

    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["Item", 2023, 2024])
        sheet.write("A2", "Profit")
        sheet.write_formula("B2", "=2+3", value=5)
        sheet.write_formula("C2", "=B2-5", value=0)
    assert [r.value for r in read(content.getvalue()).records] == [5, 0]


def test_xls_percentages_dates_and_merges():
    import xlwt

    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    sheet.write_merge(0, 0, 1, 2, date(2024, 12, 31), xlwt.easyxf(num_format_str="yyyy-mm-dd"))
    for row, column, value in [(1, 1, "金额"), (1, 2, "占比"), (2, 0, "存货"), (2, 1, 70)]:
        sheet.write(row, column, value)
    sheet.write(2, 2, 0.184, xlwt.easyxf(num_format_str="0.0%"))
    book.save(content := io.BytesIO())
    assert figures(read(content.getvalue())) == {
        ("存货", day("2024-12-31")): 70,
        ("存货|占比", day("2024-12-31")): 18.4,
    }


def test_ods_percentages_and_formulas():
    from odf.opendocument import OpenDocumentSpreadsheet
    from odf.table import Table, TableCell, TableRow

    def text(words):
        return TableCell(valuetype="string", stringvalue=words)

    sheet = Table(name="S")
    for cells in [
        [text("项目"), text("2023"), text("2024")],
        [text("毛利率"), TableCell(valuetype="percentage", value=0.184, numbercolumnsrepeated=2)],
        [text("收入"), TableCell(valuetype="float", value=5), TableCell(formula="of:=[.B3]*2")],
    ]:
        sheet.addElement(row := TableRow())
        for cell in cells:
            row.addElement(cell)
    book = OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet)
    book.write(content := io.BytesIO())
    table = read(content.getvalue())
    assert [r.value for r in table.records] == [18.4, 18.4, 5, None]
    assert table.warnings[0].startswith("S!C3: This formula is uncalculated")


def test_a_web_page_saved_as_xls():
    page = """<html><head><style>td {color: red}</style></head><body><p>单位：万元</p><table>
        <tr><th rowspan=2>项目<th colspan=2>2024年<tr><th>金额<th>占比
        <tr><td>存货<td>1,200&nbsp;<td><b>18.4</b>%</table></body></html>"""
    table = read(page.encode("gbk"), name="导出.xls")
    assert figures(table) == {("存货", year(2024)): 12_000_000, ("存货|占比", year(2024)): 18.4}


def test_excel_2003_xml():
    table = read("""<?xml version="1.0"?><Workbook xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
        <Styles><Style ss:ID="p"><NumberFormat ss:Format="Percent"/></Style></Styles>
        <Worksheet ss:Name="S"><Table>
        <Row><Cell ss:Index="2"><Data ss:Type="Number">2024</Data></Cell></Row>
        <Row><Cell><Data>毛利率</Data></Cell><Cell ss:StyleID="p"><Data>0.184</Data></Cell></Row>
        </Table></Worksheet></Workbook>""")
    assert record(table, "S!B2")[1:4] == ("毛利率", year(2024), 18.4)


def test_data_frames():
    import pandas as pd
    import polars as pl

    columns = {
        "code": ["000742"] * 2,
        "date": [date(2023, 12, 31), date(2024, 12, 31)],
        "revenue": [18.4, None],
    }
    expected = {("000742|revenue", day("2023-12-31")): 18.4, ("000742|revenue", day("2024-12-31")): None}
    frame = pd.DataFrame(columns).assign(date=lambda rows: pd.to_datetime(rows.date))
    for source in (
        frame,
        frame.astype({"revenue": "float32"}),
        frame.convert_dtypes().set_index(["code", "date"]),
        pl.DataFrame(columns),
        pl.DataFrame(columns).cast({"revenue": pl.Float32}),
    ):
        assert figures(read_tables(source)[0]) == expected
    by_year = pd.DataFrame({"收入": [800, 920]}, index=[2023, 2024])
    for source in (by_year, by_year.T, by_year["收入"]):
        assert figures(read_tables(source)[0]) == {("收入", year(2023)): 800, ("收入", year(2024)): 920}


def pair(rows, **fields):
    keys = ("entity", "attribute", "period", "value", "unit")
    line = json.dumps({**fields, "records": [dict(zip(keys, row, strict=False)) for row in rows]})
    return read_tables(Upload("pairs.jsonl", line.encode()))[0]


def test_a_records_own_unit_stays_unless_it_was_copied_to_the_whole_table():
    units = {"收入": "万元", "成本": "万元", "项目个数": "万元", "均价": "元/㎡", "去化周期": "个月"}
    table = pair([("澜溪科技", row, "2024", "12", unit) for row, unit in units.items()])
    assert [record.unit.name for record in table.records] == ["CNY", "CNY", "", "CNY", "个月"]


def test_a_pair_keeps_its_texts_measures_and_cells():
    rows = [
        ("澜溪科技", "存货 / 金额", "2024年末", "1,200.50", "万元"),
        ("澜溪科技", "存货 / 占比", "2024年末", "18.4", "%"),
    ]
    table = pair(rows, id="a", topic="资产结构", texts=["存货占比较低。"])
    assert (table.id, table.topic, table.texts, table.language) == (
        "a",
        "资产结构",
        ("存货占比较低。",),
        "zh",
    )
    assert [(r.indicator, r.measure, r.value) for r in table.records] == [
        ("存货", "金额", 12_005_000),
        ("存货", "占比", 18.4),
    ]
    assert [table.sheets[""][r.cell.row][r.cell.column] for r in table.records] == ["1,200.50", "18.4"]


def test_a_pairs_unit_may_stand_in_its_header_or_title():
    in_header = pair([("", "Revenue in billion U.S. dollars", "2019", "4.1")]).records[0]
    in_title = pair([("Tents", "Europe", None, 7)], title="Units sold (in 1,000s)").records[0]
    assert (in_header.indicator, in_header.value, in_header.unit) == ("Revenue", 4.1e9, Unit("USD", 1e9))
    assert in_title.value == 7000


def test_a_pairs_labels_are_all_periods_or_all_names():
    table = pair([("", "Sales", "2019", "1"), ("", "Sales", "Launch week", "2")])
    assert figures(table) == {("2019|Sales", None): 1, ("Launch week|Sales", None): 2}


def test_a_pair_of_months_by_years_is_one_series():
    table = pair([("Jan", "", "2019", "1"), ("Jan", "", "2020", "2"), ("Feb", "", "2019", "3")])
    assert figures(table) == {("", month(2019, 1)): 1, ("", month(2020, 1)): 2, ("", month(2019, 2)): 3}
