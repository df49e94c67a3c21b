"""Traffic, budgets, macro series, rankings and titled tables. All are invented."""

import json
import re

import pytest

import jiedu
from jiedu.files import Upload


def pair(title, *records, **options):
    keys = ("entity", "attribute", "period", "value")
    line = {"id": "p", "title": title, "records": [dict(zip(keys, row, strict=True)) for row in records]}
    return jiedu.write(Upload("pairs.jsonl", json.dumps(line).encode()), **options).text


@pytest.mark.parametrize(
    ("rpk", "ask", "expected"),
    [
        (880, 1050, "Demand outgrew capacity"),
        (840, 1100, "Demand grew but lagged capacity"),
        (880, 1100, "Demand and capacity grew in step"),
        (760, 1020, "Demand fell with no cut in capacity"),
        (760, 900, "Demand fell, but capacity was cut by more"),
    ],
)
def test_traffic_against_capacity(write, rpk, ask, expected):
    assert write("Month,RPK,ASK", "Jun 2023,800,1000", f"Jun 2024,{rpk},{ask}").text.startswith(expected)


def test_budget(write):
    text = write("项目,预算,实际", "营业收入,1000,1080", "销售费用,100,130", "净利润,200,170").text
    assert text.startswith("营业收入超额完成预算，但净利润未达预算。")
    assert "销售费用为130，比预算高30.0%，差额为30" in text


def test_a_survey_is_read_against_fifty(write):
    text = write("月份,制造业PMI", "2024年5月,50.4", "2024年6月,49.5").text
    assert "处于收缩区间" in text


@pytest.mark.parametrize("lang", ["zh", "en"])
@pytest.mark.parametrize("last", [50, 150])
def test_an_unknown_series_is_neither_good_nor_bad(write, lang, last):
    text = write("Year,Widget returns", "2021,90", "2022,95", "2023,100", f"2024,{last}", lang=lang).text
    assert "50.0%" in text
    assert not re.search("改善|恶化|良好|稳健|承压|关注|improv|weak|strong|sound|wors|concern", text)


def test_a_ranking_names_its_measure_and_both_ends(write):
    text = write("门店,客流量(人)", "东湖,420", "西山,900", "南岸,510", "北苑,300", "中港,380").text
    assert (
        text == "从客流量看，西山最高，为900人，明显高于其余各项。"
        "其后依次为南岸（510人）和东湖（420人）。北苑最低，为300人。"
    )


def test_a_tie_has_no_single_leader(write):
    assert "东湖和西山并列最高" in write("门店,客流量", "东湖,900", "西山,900", "南岸,510").text


def test_a_title_gives_the_subject_unit_and_scale():
    title = "Revenue of Larkfield Outdoor in Norway from 2022 to 2023 (in million euros)"
    text = pair(title, ("", "Revenue", "2022", "40"), ("", "Revenue", "2023", "46"))
    assert "evenue of Larkfield Outdoor in Norway" in text
    assert "rose 15.0% to €46 million in 2023" in text


def test_a_by_that_is_part_of_the_subject_stays():
    title = "Number of ferries run by Kestrel Bay in 2024, by type"
    text = pair(title, ("Car", "Number of ferries", None, "7"), ("Foot", "Number of ferries", None, "4"))
    assert text.startswith("Number of ferries run by Kestrel Bay in 2024: ")


def test_a_heading_that_names_one_row_is_not_the_subject():
    rows = {"长期借款": (60, 80), "递延收益": (30, 35), "合计": (90, 115)}
    records = [
        ("", name, year, str(v[i])) for name, v in rows.items() for i, year in enumerate(("2023", "2024"))
    ]
    text = pair("负债分析 > 长期负债构成情况 > 递延收益", *records)
    assert "长期负债合计为115" in text
    assert "递延收益方面" not in text


def test_rank_among_peers(write):
    sales = {"甲": 500, "乙": 900, "丙": 300, "丁": 700}
    rows = [
        f"{name}公司,{year},{value + year - 2024}" for name, value in sales.items() for year in (2023, 2024)
    ]
    assert "营业收入排在4家中的第2位" in write("公司,年份,营业收入", *rows, entity="丁公司").text


def test_a_league_position_gets_no_rate_and_no_direction():
    text = pair("League ranking of Kestrel Bay", ("", "Position", "2023", "9"), ("", "Position", "2024", "4"))
    assert "stood at 4 in 2024 (against 9 in 2023)" in text


def test_a_company_beside_its_peers_and_their_average():
    margins = {"本公司": "35%", "甲公司": "28%", "乙公司": "41%", "行业平均": "34.5%"}
    text = pair("毛利率比较", *((name, "毛利率", "2024", value) for name, value in margins.items()))
    assert "毛利率高于行业平均。毛利率排在3家中的第2位，行业平均为34.5%。" in text


def test_distances_in_an_unstated_multiple_get_only_their_change(write):
    text = write("Month,Passengers,RPM,ASM", "Jun 2023,7000,8000,9000", "Jun 2024,7700,8800,9500").text
    assert "Revenue passenger miles rose 10.0% year on year in June 2024" in text
    assert "8,800" not in text


def test_a_named_company_opens_its_commentary(write):
    rows = (
        "公司,年份,营业收入",
        "岚桥食品,2023,800",
        "岚桥食品,2024,920",
        "澜溪科技,2023,800",
        "澜溪科技,2024,700",
    )
    assert [commentary.text[:8] for commentary in write(*rows)] == ["岚桥食品2024", "澜溪科技2024"]


def test_the_year_to_date_is_not_said_to_miss_the_whole_years_plan(write):
    text = write("单位,年度计划,累计完成", "一厂,1000,600", "二厂,800,400", "合计,1800,1000").text
    assert "合计为1,000，完成全年计划的55.6%" in text
    assert "低于" not in text
