"""Peaks, runs, net figures, rates per month and lists of figures. All invented, and worked by hand."""

import json

import pytest
from claims.test_business_tables import PLANTS
from claims.test_free_wording import verdict

import jiedu
from jiedu.files import Upload

DESK = """Month,Backlog,Calls,Fee ($ a month)
Jan 2025,600,200,40
Feb 2025,1000,180,40
Mar 2025,700,220,40
Apr 2025,500,250,42
May 2025,250,150,42
"""
INCOME = """$ million,2020,2021,2022,2023,2024
Revenue,100,110,120,130,145
Finance income,1.1,1.2,1.3,6.1,3.8
Finance costs,11.0,12.0,13.0,22.1,29.4
Net income,8,9,-5.8,10,12
"""
OFFICES = """项目,2023年租金收入（万元）,2024年租金收入（万元）,2024年管理成本（万元）
云鼎中心,1500,1400,210
科创园,600,750,90
金桥广场,500,450,80
"""
SITES = "Site,Water 2023 (m3),Water 2024 (m3)\nLeeds,4250,3655\nDerby,540,546\n"
STATIONS = "年份,站点数（座）,收入（万元）\n2022年,58,200\n2023年,95,300\n2024年,124,500\n"
BALANCES = "合并资产负债表（单位：万元）\n项目,2024年末,2023年末\n存货,440,470\n资产总计,3834,3862\n"


@pytest.mark.parametrize(
    ("table", "text", "true", "false"),
    [
        (DESK, "The backlog was 250 in May, a {}% drop from its peak.", "75", "50"),
        (DESK, "Calls {} for two months in a row after February.", "rose", "fell"),
        (DESK, "The fee was $42 a {} in May.", "month", "year"),
        (INCOME, "Net finance costs were ${} million in 2024.", "25.6", "22.6"),
        (INCOME, "Cumulative revenue for 2020–24 was ${} million.", "605", "650"),
        (INCOME, "In 2022 net income was ${} million in the red.", "5.8", "8.5"),
        (PLANTS, "{} overtook Birch in output in 2024.", "Cedar", "Alder"),
        (PLANTS, "{}'s output was higher than all the others in 2024.", "Alder", "Cedar"),
        (PLANTS, "{} had the smallest increase in output.", "Cedar", "Alder"),
        (SITES, "Leeds used {} m³ of water in 2024.", "3,655", "4,250"),
        (OFFICES, "2024年三个项目租金收入合计{}万元。", "2,600", "2,900"),
        (STATIONS, "2024年站点数增加29座，{}2023年的37座。", "少于", "多于"),
        (STATIONS, "2024年收入为500万元，接近2023年的{}倍。", "1.7", "2.7"),
        (BALANCES, "岳川建材资产总额为{}万元。", "3,834", "3,384"),
    ],
)
def test_a_true_sentence_is_supported_and_its_twin_is_wrong(table, text, true, false):
    assert [verdict(table, text.format(word)) for word in (true, false)] == ["supported", "wrong"]


def in_excerpt(text):
    rows = {
        "安装收入": (1234.56, 1345.67, 1456.78),
        "备件收入": (100.11, 200.22, 300.33),
        "其他": (9.11, 8.22, 7.33),
    }
    rows["合计"] = (1343.78, 1554.11, 1764.44)
    records = [
        {"entity": "澜溪电梯", "attribute": label, "period": f"{year}年", "value": value, "unit": "万元"}
        for label, values in rows.items()
        for year, value in zip((2022, 2023, 2024), values, strict=True)
    ]
    pair = json.dumps({"title": "收入分析 > 售后服务业务", "records": records})
    return jiedu.check(Upload("pair.jsonl", pair.encode()), text).claims[0].verdict


@pytest.mark.parametrize(
    ("subject", "figures", "expected"),
    [
        ("安装及备件等售后服务业务收入", "1,343.78万元、1,554.11万元和1,764.44万元", "supported"),
        ("安装及备件等售后服务业务收入", "1,343.78万元、1,445.11万元和1,764.44万元", "wrong"),
        ("海外售后服务业务收入", "1,343.78万元、1,554.11万元和1,764.44万元", "unverifiable"),
        ("计入售后服务的其他", "100.11万元、200.22万元和300.33万元", "wrong"),
    ],
)
def test_a_list_of_long_figures_shows_its_row(subject, figures, expected):
    assert in_excerpt(f"报告期内，公司{subject}分别为{figures}。") == expected
