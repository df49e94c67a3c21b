"""Habits of statistical yearbooks and filings, on invented figures."""

import pytest

from jiedu.errors import AmbiguousError


def test_parts_of_a_hundred_move_by_points(write):
    text = write(",第一产业增加值,第二产业增加值,国内生产总值", "2013年,40,60,100", "2014年,38,62,100").text
    assert "上升2个百分点" in text
    assert "增长" not in text


def test_an_index_with_no_stated_base_gets_no_rate(write):
    assert "107.3，低于上年的107.7" in write(",产出指数", "2013年,107.7", "2014年,107.3").text


def test_a_month_of_nothing_but_zeros_is_not_yet_reported(write):
    text = write(",甲,乙,丙", "2015年10月,50,5,1", "2015年11月,55,6,2", "2015年12月,0,0,0").text
    assert "2015年11月" in text
    assert "下降" not in text


def test_first_days_of_months_over_two_years_need_no_date_order(write):
    rows = ("Date,Visits", "11/1/2022,90", "12/1/2022,100", "1/1/2023,110")
    assert "rose 10.0% month on month to 110 in January 2023" in write(*rows).text
    with pytest.raises(AmbiguousError):
        write(*rows[:3])


def test_a_banks_fees_are_not_its_revenue(write):
    text = write(",2021,2020", "Net interest income,470,430", "Net income,190,150", "Revenues,51,48").text
    assert "margin" not in text
    assert text.startswith("Profit rose sharply.")


def test_a_banks_annualised_return_does_not_make_a_year_a_quarter(write):
    text = write(
        "日期,摊薄每股收益(元),加权净资产收益率(%),流动比率,资产负债率(%)",
        "2022-12-31,2.35,12.4,,91.8",
        "2023-09-30,2.04,12.8,,91.5",
        "2023-12-31,2.39,11.4,,91.5",
    ).text
    assert "2023年加权净资产收益率为11.4%" in text
    assert "金融企业" in text


def test_revenue_from_customers_is_money(write):
    rows = (
        "In millions of USD,2022,2023",
        "Revenue from contracts with customers,400,480",
        "Customers,10,12",
    )
    assert "to $480 million" in write(*rows).text


def test_a_level_headed_as_a_quantity(write):
    result = write(
        "运力,2024年4月,",
        ",数量,同比(%)",
        *("收入客公里(RPK)(百万),,", "国内,1800,6.0", "国际,500,90.0", "合计,2300,17.3"),
        *("载客人数(千人次),,", "国内,1100,3.0", "国际,100,80.0", "合计,1200,6.8"),
    )
    assert "旅客周转量为23亿，同比增长17.3%" in result.text
    assert not result.warnings
