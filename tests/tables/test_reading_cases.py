"""The reading side of the cases that similar tools get wrong."""

import io

import openpyxl
import xlsxwriter
from tables.reading_helpers import day, figures, read, record, year

from jiedu.language.units import PERCENT


def test_c1_units_in_cells():
    table = read("公司,指标,2023,2024\n澜溪科技,营业收入,9500万,1.14亿\n澜溪科技,单价,,860元")
    assert [r.value for r in table.records] == [95_000_000, 114_000_000, None, 860]


def test_c4_missing_values_are_not_zero():
    for text in (
        "项目,2020,2021,2022,2023,2024\n净利润,120,--,False,,0",
        "年份,净利润\n2020,120\n2021,--\n2022,False\n2023,\n2024,0",
    ):
        table = read(text)
        assert [r.value for r in table.records] == [120, None, None, None, 0]
        assert table.warnings == []


def test_c5_number_forms():
    book = openpyxl.Workbook()
    for row in [
        ["项目", 2024],
        ["净利润", "(1,250.5)"],
        ["投资收益", "－３２０"],
        ["净利率", 0.184],
        ["毛利率(%)", 18.4],
    ]:
        book.active.append(row)
    book.active["B4"].number_format = "0.0%"
    book.save(content := io.BytesIO())
    records = read(content.getvalue()).records
    assert [r.value for r in records] == [-1250.5, -320, 18.4, 18.4]
    assert [r.unit for r in records[2:]] == [PERCENT, PERCENT]


def test_c6_identifiers_are_not_figures():
    table = read("code,period,revenue\n000742,20230630,400\n000742,20240630,480")
    assert figures(table) == {
        ("000742|revenue", day("2023-06-30")): 400,
        ("000742|revenue", day("2024-06-30")): 480,
    }


def _c7_with_openpyxl(content):
    book = openpyxl.Workbook()
    book.active.title = "Sheet1"
    for row in [
        [None, "2024年"],
        [None, "收入", "成本"],
        ["甲", 70, 40],
        ["乙", 30, 20],
        ["合计", "=B3+B4", 60],
    ]:
        book.active.append(row)
    book.active.merge_cells("B1:C1")
    book.save(content)


def _c7_with_xlsxwriter(content):  # It stores 0 as the result of every formula.
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.merge_range("B1:C1", "2024年")
        for at, row in enumerate(
            [[None, "收入", "成本"], ["甲", 70, 40], ["乙", 30, 20], ["合计", "=B3+B4", 60]], 1
        ):
            sheet.write_row(at, 0, row)


def test_c7_merged_header_and_uncalculated_formula():
    for save in (_c7_with_openpyxl, _c7_with_xlsxwriter):
        save(content := io.BytesIO())
        table = read(content.getvalue())
        assert {r.period for r in table.records} == {year(2024)}
        assert figures(table)["甲|成本", year(2024)] == 40
        assert record(table, "Sheet1!B5").value is None
        assert len(table.warnings) == 1 and "Sheet1!B5: This formula is uncalculated" in table.warnings[0]


def test_c9_the_updated_filing_wins():
    table = read("""
        ts_code,ann_date,end_date,report_type,revenue,update_flag
        000742.SZ,20250301,20241231,1,500,0
        000742.SZ,20250401,20241231,1,480,1
        000742.SZ,20240301,20231231,1,400,0
    """)
    assert figures(table) == {
        ("000742.SZ|revenue", day("2024-12-31")): 480,
        ("000742.SZ|revenue", day("2023-12-31")): 400,
    }


def test_c12_negative_costs_keep_their_printed_sign():
    table = read("Item,2023,2024\nRevenue,2000,2300\nSelling expenses,(400),-460")
    assert [r.value for r in table.records[2:]] == [-400, -460]


def test_c14_totals_and_parts():
    table = read("产品,2023年,2024年\n甲,100,110\n乙,300,360\n其中:出口,50,90\n合 计,400,470")
    assert [(r.indicator, r.role, r.parent) for r in table.records[::2]] == [
        ("甲", "item", ""),
        ("乙", "item", ""),
        ("出口", "part", "乙"),
        ("合计", "total", ""),
    ]


def test_c14_indented_rows_are_parts_if_they_add_up():
    table = read(
        "指标,2024\n旅客量,120\n  国内,78\n    其中:港澳台,1\n  国际,42\n营业成本,60\n  税金,2\n  销售费用,5"
    )
    assert [r.parent for r in table.records] == ["", "旅客量", "国内", "旅客量", "", "", ""]


def test_c14_later_parts_are_known_by_indent_or_by_adding_up():
    for parts in ("其中:出口,50,90\n内销,250,270", "  其中:出口,50,90\n  代工,10,10"):
        table = read(f"产品,2023,2024\n乙,300,360\n{parts}\n丙,7,8")
        assert [r.role for r in table.records[::2]] == ["item", "part", "part", "item"]
