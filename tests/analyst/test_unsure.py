"""Where a span or a unit is in doubt, jiedu says less. The figures are invented and worked by hand."""

import json

import pytest

import jiedu

YEARS = ("Year,Revenue", "2021,1000", "2022,1100", "2023,1200")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (("DATE,LRHUTT", "2021,5.4", "2022,5.1", "2023,3.7"), "fell to 3.7 in 2023 from 5.1"),
        (("Year,Market share", "2021,21", "2022,24", "2023,18"), "fell to 18 in 2023 from 24"),
        (("time,unit,value", "2021,PC_GDP,69", "2022,PC_GDP,66", "2023,PC_GDP,63"), "from 66 PC_GDP"),
    ],
)
def test_what_may_be_a_rate_gets_no_relative_change(write, rows, expected):
    text = write(*rows, length="long").text
    assert expected in text
    assert "%" not in text


@pytest.mark.parametrize(
    "rows", [("2024 YTD,640",), ("YTD 2024,640",), ("2024年至今,640",), ("2024*,640", "* Year to date")]
)
def test_a_year_so_far_with_no_last_month_is_left_out(write, rows):
    result = write(*YEARS, *rows)
    assert "rose 9.1% to 1,200 in 2023" in result.text
    assert "640" not in result.text
    assert "A5" in result.warnings[0]


@pytest.mark.parametrize(
    "rows",
    [
        (*YEARS, "2024 (Jan-Jun),640"),
        (*YEARS, "2024 (to June),640"),
        (*YEARS, "Jun-24,640"),
        (*YEARS, "2024*,640", "* January to June"),
        (*YEARS, "2024,640", "注：2024年为1-6月数据"),
        ("Revenue by year (2024 to 30 June)", *YEARS, "2024,640"),
        ("Item,2022,2023,2024*", "Revenue,1100,1200,640", "*As of 30 June"),
    ],
)
def test_half_a_year_after_whole_years_is_no_fall(write, rows):
    text = write(*rows, lang="en").text
    assert "640 in the first half of 2024" in text
    assert "fell" not in text


def test_a_star_for_provisional_figures_leaves_the_year_whole(write):
    assert "rose 10.0% to 1,320 in 2024" in write(*YEARS, "2024*,1320", "* Preliminary figures").text


def test_a_year_that_only_adds_up_two_quarters_is_passed_over(write):
    text = write(
        "Item,Q1 2023,Q2 2023,Q3 2023,Q4 2023,FY 2023,Q1 2024,Q2 2024,FY 2024",
        "Revenue,100,110,120,130,460,112,121,233",
    ).text
    assert "rose 10.0% year on year to 121 in the second quarter of 2024" in text
    assert "233" not in text


@pytest.mark.parametrize(
    "dates", ["2021-06-30,2022-06-30,2023-06-30,2023-12-31", "Jun-21,Jun-22,Jun-23,Dec-23"]
)
def test_an_interim_date_is_not_set_against_the_year_before_it(write, dates):
    text = write(
        f"Item,{dates}",
        "Revenue,1000,1100,1200,640",
        "Net profit,100,110,120,70",
        "Gross profit,400,440,480,256",
    ).text
    assert "640 in the period ended 31 December 2023" in text
    assert "fell" not in text


def test_last_years_figure_beside_the_year_to_date_may_be_the_whole_year(write):
    text = write("利润表", "2024年6月", "项目,本年累计数,上年数", "营业收入,640,1200", "净利润,60,120").text
    assert "营业收入为640" in text
    assert "下降" not in text


@pytest.mark.parametrize(
    "header",
    [
        (",Mar-24,Mar-23,YTD 2024,YTD 2023",),
        (",March,,Year to date,", ",2024,2023,2024,2023"),
    ],
)
def test_the_year_to_date_ends_with_the_month_beside_it(write, header):
    text = write(*header, "Passengers,1470,1400,4160,4000", "Aircraft movements,111,112,321,323").text
    assert "rose 5.0% year on year to 1,470 in March 2024" in text
    assert "rose 4.0% to 4,160 in the first quarter of 2024" in text


def test_a_column_of_spans_says_how_long_each_period_is(write):
    text = write(
        "asOfDate,periodType,TotalRevenue,NetIncome", "2022-09-30,12M,4000,900", "2023-09-30,12M,3800,950"
    ).text
    assert "fell 5.0% to 3,800 in the year to September 2023" in text


def test_the_day_a_report_was_run_is_not_its_period(write):
    result = write(
        "rundate,this_period,last_period,airport,pax_this_period,pax_last_period",
        "15/03/2024,2023,2022,Northfield,7900,6100",
        "15/03/2024,2023,2022,Southgate,4000,3200",
        "15/03/2024,2023,2022,Eastmoor,2800,2300",
    )
    assert "7,900" in result.text
    assert "March" not in result.text
    assert not result.warnings


def test_filing_dates_and_codes_do_not_head_a_transposed_export(write):
    text = write(
        "SECURITY_CODE,609999,609999,609999",
        "ORG_CODE,10009,10009,10009",
        "REPORT_DATE,2024-12-31,2023-12-31,2022-12-31",
        "SECURITY_TYPE_CODE,058001001,058001001,058001001",
        "NOTICE_DATE,2025-03-11,2024-03-23,2023-03-20",
        "营业收入,1320,1200,1100",
        "净利润,130,120,110",
        lang="zh",
    ).text
    assert "2024年营业收入为1,320，同比增长10.0%" in text


def test_routes_listed_with_dashes_take_their_measure(write):
    text = write(
        "指标,2024年6月,2023年6月",
        "可用座公里,3000,2700",
        "－国内,2200,2200",
        "－国际,800,500",
        "收入客公里,2500,2100",
        "－国内,1900,1700",
        "－国际,600,400",
    ).text
    assert "国际收入客公里为600，同比增长50.0%" in text


def test_a_growth_rate_moves_from_its_last_reading(write):
    text = write(
        "指标,2024年第三季度,2024年第二季度,2024年第一季度,2023年第四季度,2023年第三季度",
        "国内生产总值环比增长速度(%),0.9,0.5,1.5,1.3,1.4",
    ).text
    assert "较2024年第二季度上升0.4个百分点" in text
    assert "下降" not in text


def test_a_pair_of_years_among_whole_years_is_not_a_month(write):
    text = write("Year,Harvest (tons)", "1930,500", "1946/7,300", "1960,700", "1970,650", length="long").text
    assert "July" not in text
    assert "650 tons in 1970" in text


@pytest.mark.parametrize(("scale", "is_stated"), [("million", True), ("billion", False)])
def test_a_title_and_a_header_that_disagree_on_the_scale_give_no_level(tmp_path, scale, is_stated):
    records = [
        {"entity": "", "attribute": "Orders in million euros", "period": year, "value": value}
        for year, value in (("2023", "7.5"), ("2024", "8.1"))
    ]
    pair = {"title": f"Orders for kites (in {scale} euros)", "records": records}
    (tmp_path / "pair.jsonl").write_text(json.dumps(pair))
    if is_stated:
        assert "8.1 million" in jiedu.write(tmp_path / "pair.jsonl").text
    else:
        with pytest.raises(jiedu.JieduError, match="different scales"):
            jiedu.write(tmp_path / "pair.jsonl")
