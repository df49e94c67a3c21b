"""Tables as people make them at work. All are invented, and each expected figure is worked by hand."""

import json

import pytest

import jiedu
from jiedu.files import Upload

SEGMENTS = (
    "£m,2024,2023", "Revenue,,", "Paint,60,50", "Glue,40,30", "Group revenue,100,80",
    "Operating profit,,", "Paint,12,10", "Glue,5,8", "Central costs,-2,-2", "Total,15,16",
)  # fmt: skip


def pair(title, *rows):
    """Each row is a label, a unit and its figures for 2023 and 2024."""
    records = [
        {"entity": "Acme Foods", "attribute": label, "period": year, "value": value, "unit": unit}
        for label, unit, *values in rows
        for year, value in zip(("2023", "2024"), values, strict=True)
    ]
    return jiedu.write(Upload("pair.jsonl", json.dumps({"title": title, "records": records}).encode())).text


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        # Units
        (("指标,单位,2023年,2024年", "产值,亿元,10,11", "人均收入,元,5000,5500"), "人均收入为5,500元"),
        (("居民收支（元）", "指标,2023年,2024年", "人均消费支出,5000,5500"), "5,500元，同比上升10.0%"),
        (("Metric,Unit,2023,2024", "Cost per lead,$,80,88", "Leads,count,500,400"), "to $88 in"),
        ((",2023,2024", "Ore milled (kt),2000,2200"), "10.0% to 2.2 million tonnes"),
        ((",2023,2024", "Head grade (g/t),2.0,1.5"), "to 1.5 g/t"),
        (("指标,2023年,2024年", "幼儿园（所）,200,220"), "220所"),
        (("year,output_gwh,uptime_pct", "2023,400,95.0", "2024,440,96.5"), "1.5 percentage points to 96.5%"),
        (("Site,Units,2023,2024", "Gold sold,oz,400,500", "Price,$/oz,20,22"), "25.0% to 500 ounces"),
        (("Acme Ltd (Rs crore),FY24,FY25", "Net sales,400,500"), "INR 5 billion"),
        (("Indicator (% of GDP),2023,2024", "Gross debt,70.0,72.5"), "(% of GDP)"),
        # Periods
        (("£m,31 Oct,30 Sep", "Cash,110,100"), "£110 million at the end of October"),
        (("Team,Staff Jan 1,Staff Dec 31", "Design,200,220", "Build,400,380"), "Design rose 10.0%"),
        (
            ("Store,Sales this week,Sales same week LY,Target", "Mill,110,90,100", "Dock,80,85,80"),
            "target by 10",
        ),
        ((",2020 (base year),2024", "Emissions (tCO2e),500,400", "Water (m3),80,90"), "20.0% to 400 tCO2e"),
        (
            ("Dam,Level 1 Aug,Level 1 Sep,Level a year ago", "Ash,500,440,400", "Elm,90,90,100"),
            "Ash rose 10.0%",
        ),
        ((",Fall 2023,Fall 2024", "Applications,2000,2200", "Tuition ($),900,990"), "$990 in fall 2024"),
        ((",Q3 Actual,Q3 Prior year", "Revenue,110,100"), "rose 10.0% year on year"),
        (("Site,Visits Q1,Visits Q2", "Mill,200,300", "Dock,250,200"), "Mill rose 50.0%"),
        (("Town,Price 2024,Price 2023,Days unsold", "Ash,330,300,20", "Elm,200,210,45"), "for Elm, at 45"),
        (
            ("城市,2024年GDP,2023年GDP,实际增速（%）", "甲市,1100,1000,6.0", "乙市,520,500,3.0"),
            "1,100，同比增长6.0%",
        ),
        # Budgets
        (("项目,年初预算,决算", "教育支出,200,220", "卫生支出,100,90"), "教育支出为220，比预算高10.0%"),
        (
            ("项目,年初预算,调整预算,决算数", "教育支出,200,250,225"),
            "比预算低10.0%，差额为25。\n文中的预算指调整预算",
        ),
        (
            ("部门,全年预算,实际支出", "研发部,200,220", "市场部,100,90", "合计,300,310"),
            "研发部为220，比预算高10.0%",
        ),
        (
            ("Outturn 2024/25", "Service,Budget,Actual,Actual 2023/24", "Roads,200,220,150"),
            "budget by 20, or 10.0%",
        ),
        ((",Q3 FY25,Q4 FY25,Q4 target", "Orders,900,1100,1000"), "above target by 100, or 10.0%"),
        (
            ("项目,2025年1-5月", "项目支出年初预算,1000", "项目支出累计执行,400"),
            "项目支出为400，完成全年预算的40.0%",
        ),
        (("Cafe November 2025,Actual,Budget,Nov 2024", "Revenue,110,100,90"), "above budget by 10, or 10.0%"),
        (("2024年1-6月收支", "项目,年初预算,执行数,上年同期", "税收,1000,560,500"), "完成全年预算的56.0%"),
        # Members and totals
        (("Region,Births 2024", "East,600", "West,300", "North,100", "Country,1000"), "60.0% of the total"),
        (("项目,2023年,2024年", "营业收入,100,120", "  游戏,70,90", "  广告,30,30"), "占比75.0%"),
        (("各地区人均销售收入（元）", "地区,2024年", "甲,400", "乙,300", "合计,700"), "人均销售收入"),
        (SEGMENTS, "Paint revenue rose 20.0% to £60 million in 2024, or 60.0% of the total"),
        (SEGMENTS, "Group revenue rose 25.0% to £100 million in 2024, while operating profit fell 6.3%"),
        (
            ("类别,2024年收入", "甲酒,600", "乙酒,400", "经销,700", "直销,300", "合计,1000"),
            "经销为700，占比70.0%",
        ),
        (("项目,2023年,2024年", "总收入,100,120", "客运,70,90", "货运,30,30", "净利润,9,9"), "占比75.0%"),
        (
            ("Acme Foods net sales by region", "Region,2024", "East,60", "West,40", "Total,100"),
            "Total net sales",
        ),
        (("青禾报告期主要财务数据", "项目,2023年,2024年", "营业收入,100,120"), "青禾收入快速增长"),
        # Wording
        ((",2023,2024", "Revenue,100,110", "Fuel cost,20,30", "Average fare,80,88"), "and average fare rose"),
        ((",2023,2024", "Net interest margin (%),3.08,3.26"), "0.18 percentage points to 3.26%"),
        ((",2023,2024", "Inventory days,61,58"), "to 58 days in 2024 from 61 days"),
        (("指标,2023年,2024年", "常住人口（万人）,500,510"), "常住人口"),
    ],
)
def test_it_says(write, rows, expected):
    assert expected in write(*rows).text


@pytest.mark.parametrize(
    ("rows", "wrong"),
    [
        (("Team,2023,2024", "Sales,$60,$70", "Design,$40,$30", "Total,$100,$100"), "Revenue"),
        ((",2023,2024", "Rent income,100,110", "Site costs,30,30", "Net operating income,70,80"), "made up"),
        (("Maker,2023,2024", "Ash,30,32", "Elm,25,28", "Others,45,50", "Total,100,110"), "Others made up"),
        (("To September 2025", "Service,Annual budget,Actual", "Roads,1200,640"), "below budget"),
        (("Offence,Year to March 2025,Charge rate 2025 (%)", "Theft,900,5", "Fraud,300,9"), "in 2025"),
        (("产业,2024年", "甲,5001", "乙,3000", "丙,1999", "合计,10000"), "过半"),
        (("项目,2023年,2024年", "营业收入,100,100", "营业成本,80,75", "归母净利润,10,8"), "有所改善"),
        (("车型,2025年5月销量,2024年5月销量,1-5月累计", "甲,50,40,200", "乙,30,35,160"), "2024年1-5月"),
    ],
)
def test_it_does_not_say(write, rows, wrong):
    assert wrong not in write(*rows).text


def test_a_span_without_a_year_ends_with_the_latest_month(write):
    [commentary] = write("车型,2025年5月销量,2024年5月销量,1-5月累计", "甲,50,40,200", "乙,30,35,160")
    assert [period.end.year for period in commentary.facts.periods if period.months == 5] == [2025]


def test_funds_side_by_side_are_parts_of_the_total(write):
    text = write(
        ",General 2025,Restricted 2025,Total 2025,Total 2024",
        "Gifts,500,100,600,500", "Shops,400,0,400,300", "Total income,900,100,1000,800",
        "Care,600,100,700,600", "Office,200,0,200,200", "Total expenditure,800,100,900,800",
    ).text  # fmt: skip
    assert "Total income rose 25.0% to 1,000" in text


def test_a_grand_total_is_made_of_its_subtotals(write):
    rows = (
        "Ore,60,50",
        "Coal,40,40",
        "Total dry,100,90",
        "Oil,200,190",
        "Gas,100,70",
        "Total liquid,300,260",
    )
    assert "or 75.0% of the total" in write("kt,2024,2023", *rows, "Total handled,400,350").text


def test_unlike_lines_are_not_ranked():
    text = pair(
        "Acme Foods annual credit review", ("Bank facilities", "£m", 50, 40), ("Orders", "£m", 20, 19)
    )
    assert "highest" not in text
    assert "credit review" not in text
    assert "fell 20.0% to £40 million" in text


def test_the_rows_of_one_quantity_are_ranked():
    assert "highest for East" in pair("Sales by region", ("East", "£m", 50, 40), ("West", "£m", 20, 19))


def test_a_bare_currency_sign_is_a_unit():
    assert "to $550" in pair("Weekly pay", ("Drivers", "$", 500, 550))
