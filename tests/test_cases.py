"""Faults that similar tools make, end to end: a file goes in and the right sentence comes out.

Every company and figure is invented, and every expected value is worked by hand.
"""

import re

import openpyxl
import pytest

import jiedu


@pytest.fixture
def write(tmp_path):
    def run(*rows, **options):
        path = tmp_path / "table.csv"
        path.write_text("\n".join(rows) + "\n", encoding="utf-8")
        return jiedu.write(path, **options)

    return run


def test_c1_units_in_cells(write):
    text = write("澜溪科技,2023年,2024年", "营业收入,9500万,1.14亿", "客单价,800元,860元", length="long").text
    assert "1.14亿" in text
    assert "增长20.0%" in text
    assert "860元" in text


def test_c2_a_silent_change_of_unit_is_a_warning_and_not_a_fall(write):
    result = write("年份,营业收入(万元)", "2022,52000", "2023,54000", "2024,5.6")
    assert any("B4" in warning and "单位" in warning for warning in result.warnings)
    assert not re.search(r"下降|下滑|99\.9|100\.0|5\.6亿", result.text)
    assert "增长3.8%" in result.text  # The last change that can be trusted.


def test_c3_currency_and_scale_survive_translation(write):
    text = write("项目,2023年,2024年", "营业收入(亿元),30,36", lang="en").text
    assert "CNY 3.6 billion" in text
    assert not re.search(r"36 billion|\$|dollar", text)


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_c3_no_unit_is_invented(write, lang):
    text = write("项目,2023年,2024年", "营业收入,30,36", lang=lang).text
    assert "36" in text
    assert not re.search(r"[元万亿$]|CNY|USD|illion", text)


PROFITS = ("年份,营业收入,净利润", "2020,900,120", "2021,910,--", "2022,920,False", "2023,930,", "2024,940,0")


@pytest.mark.parametrize("year", [2021, 2022, 2023])
def test_c4_a_missing_cell_is_not_a_fall(write, year):
    text = write(*PROFITS, period=year).text
    assert f"{year}年净利润的数据缺失" in text
    assert not re.search("下降|下滑|净利润为", text)


def test_c4_a_real_zero_is_kept(write):
    text = write(*PROFITS).text
    assert re.search(r"净利润为0\b", text)
    assert "100" not in text


def test_c5_brackets_full_width_digits_and_a_percent_header(write):
    text = write("项目,2023年,2024年", '净利润,－３２０,"(1,250.5)"', "毛利率(%),17.0,18.4").text
    assert "净利润为-1,250.5" in text
    assert "亏损扩大290.8%" in text
    assert "18.4%" in text


def test_c5_a_fraction_formatted_as_a_percentage(tmp_path):
    book = openpyxl.Workbook()
    for row in (["项目", "2023年", "2024年"], ["毛利率", 0.17, 0.184]):
        book.active.append(row)
    book.active["B2"].number_format = book.active["C2"].number_format = "0.0%"
    book.save(tmp_path / "margin.xlsx")
    assert "毛利率为18.4%，同比上升1.4个百分点" in jiedu.write(tmp_path / "margin.xlsx").text


def test_c6_codes_and_dates_are_not_figures(write):
    result = write(
        "证券代码,报告期,营业收入(万元)",
        "000742,20230630,400",
        "000742,20240630,500",
        "000958,20230630,300",
        "000958,20240630,330",
        length="long",
    )
    assert [commentary.id for commentary in result] == ["000742", "000958"]
    assert "2024年上半年营业收入为500万元，同比增长25.0%" in result[0].text
    assert not re.search("证券代码|报告期|742|2,024", result[0].text)


def test_c7_a_merged_header_and_a_formula_with_no_stored_result(tmp_path):
    book = openpyxl.Workbook()
    rows = (
        ["产品", "2024年", None],
        [None, "收入", "成本"],
        ["甲", 70, 40],
        ["乙", 30, 20],
        ["合计", "=B3+B4", 60],
    )
    for row in rows:
        book.active.append(row)
    book.active.merge_cells("B1:C1")
    book.save(tmp_path / "products.xlsx")
    result = jiedu.write(tmp_path / "products.xlsx", length="long")
    printed = [f.fact for c in result for s in c.sections for line in s.sentences for f in line.figures]
    cells = {fact.cell.address.split("!")[-1]: fact for fact in printed if fact.cell}
    assert (cells["B3"].value, cells["C3"].value) == (70, 40)
    assert cells["B3"].period.end.year == cells["C3"].period.end.year == 2024
    assert all(fact.value != 0 for fact in printed)
    assert cells["B5"].value == 100 if "B5" in cells else any("B5" in note for note in result.warnings)


def test_c8_year_to_date_figures_are_taken_apart_but_balances_are_not(write):
    text = write(
        "项目,2024Q1,2024Q2,2024Q3,2024Q4",
        "营业收入(万元),100,220,370,550",
        "总资产(万元),1000,1100,1200,1260",
        length="long",
    ).text
    assert "2024年营业收入为550万元" in text
    assert "第四季度，营业收入为180万元，环比增长20.0%" in text
    assert "总资产为1,260万元" in text
    assert "累计" in text
    assert not re.search(r"48\.6|1,240", text)


def test_c9_the_updated_row_wins(write):
    text = write("年份,营业收入,update_flag", "2023,400,0", "2024,500,0", "2024,480,1").text
    assert "营业收入为480，同比增长20.0%" in text


def test_c9_identical_rows_count_once(write):
    assert "营业收入为480，同比增长20.0%" in write("年份,营业收入", "2023,400", "2024,480", "2024,480").text


def test_c9_conflicting_rows_are_reported_and_never_summed(write):
    result = write("年份,营业收入", "2022,320", "2023,400", "2024,500", "2024,480")
    assert any("B4" in warning and "B5" in warning for warning in result.warnings)
    assert not re.search("980|500|480", result.text)


def test_c10_periods_are_matched_by_calendar(write):
    text = write("季度,营业收入", "2024Q3,132", "2024Q1,125", "2023Q4,118", "2023Q3,110", length="long").text
    assert "2024年第三季度营业收入为132，同比增长20.0%" in text
    assert "环比" not in text


@pytest.mark.parametrize(
    ("old", "new", "zh", "en", "has_rate"),
    [
        (-200, -50, "亏损收窄75.0%", "net loss narrowed 75.0% to 50", True),
        (-50, -80, "亏损扩大60.0%", "net loss widened 60.0% to 80", True),
        (-50, 100, "扭亏为盈", "came to 100 in 2024, after a loss of 50", False),
        (80, -20, "由盈转亏", "swung to a loss of 20", False),
        (0, 30, "增加30", "rose to 30 in 2024, from zero", False),
    ],
)
def test_c11_a_base_of_zero_or_less(write, old, new, zh, en, has_rate):
    for lang, expected in (("zh", zh), ("en", en)):
        text = write("年份,净利润", f"2023,{old}", f"2024,{new}", lang=lang).text
        assert expected in text
        assert ("%" in text) == has_rate


def test_c12_costs_shown_as_negatives_still_rise(write):
    text = write(
        "Item,2023,2024",
        "Revenue,2000,2100",
        "Cost of sales,-1200,-1230",
        "Selling expenses,-400,-460",
        "Administrative expenses,-100,-101",
        "Net profit,300,309",
    ).text
    assert "elling expenses rose 15.0% to 460" in text
    assert not re.search("-460|loss", text)


def test_c13_a_margin_moves_in_points(write, tmp_path):
    text = write("项目,2023年,2024年", "毛利率,25.0%,27.5%").text
    assert "毛利率为27.5%，同比上升2.5个百分点" in text
    assert not jiedu.check(tmp_path / "table.csv", text).wrong
    assert jiedu.check(tmp_path / "table.csv", "2024年毛利率上升2.5%。").wrong


def test_c14_totals_and_sub_items_are_not_ranked_or_added_again(write):
    text = write("产品,2023年,2024年", "甲,100,110", "乙,300,360", "其中:出口,50,90", "合计,400,470").text
    assert text.startswith("乙占比过半")
    assert "合计为470，同比增长17.5%" in text
    assert "乙为360，同比增长20.0%，占比76.6%" in text
    assert "其中，出口为90，同比增长80.0%。" in text
    assert not re.search(r"30\.0%|15\.0%", text)


def test_c15_ties_round_away_from_zero(write):
    text = write("项目,2023年,2024年", "营业收入,800,850", "流动比率,2.1,2.675").text
    assert "增长6.3%" in text
    assert "流动比率为2.68" in text


@pytest.mark.parametrize(("lang", "flat"), [("zh", "基本持平"), ("en", "held steady")])
def test_c15_a_tiny_change_is_flat(write, lang, flat):
    text = write("项目,2023年,2024年", "营业收入,10000,9998", lang=lang).text
    assert flat in text
    assert "0.0%" not in text
