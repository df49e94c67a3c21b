"""Weeks, terms, targets and undated columns. The tables are invented, and the figures worked by hand."""

import pytest

import jiedu
from jiedu.files import Upload
from jiedu.language.mentions import find_numbers
from jiedu.language.steps import parse_step, read_steps, step_name, steps_among
from jiedu.language.units import Unit
from jiedu.tables import read_tables

WEEKS = ("Metric,W33,W34,W35", "Orders,400,410,451")
FUNDS = ("Fund,Size (£m),2023 (%),2024 (%)", "Ash,900,4.0,6.5", "Elm,300,5.0,3.0")


def upload(rows):
    return Upload("table.csv", "\n".join(rows).encode())


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (WEEKS, "10.0% to 451 in week 35, from 410 in week 34"),
        (("周次,销售额（万元）", "第21周,120", "第22周,108"), "第22周销售额为108万元，较第21周下降10.0%"),
        (("周次,订单量", "21,120", "22,108"), "第22周为108"),
        (("Year,Week,Cases", "2024,52,320", "2025,1,400"), "25.0% to 400 in week 1 of 2025"),
        (("Week,Cases", "2024-W09,200", "2025-W08,300", "2025-W09,220"), "10.0% year on year to 220"),
        (("Week,Cases", "2024-W08,200", "2025-W09,220"), "from 200 in week 8 of 2024"),
        (("Week,Cases", "W52,320", "W1,400"), "400 in week 1, from 320 in week 52"),
        (("Week,Cases", "W2,500", "W1,400", "W52,320"), "500 in week 2, from 400 in week 1"),
        (("门店,第21周销售额,第22周销售额", "东门,200,220", "西门,300,240"), "西门为240，较第21周下降20.0%"),
        (("Week ending,Calls", "2025-03-14,320", "2025-03-21,400"), "in the week ending 21 March 2025"),
        ((",w/c 3 Mar,w/c 10 Mar", "Calls,320,400"), "400 in the week starting 10 March"),
        ((",24 Feb - 2 Mar 2025,3-9 Mar 2025", "Calls,320,400"), "400 in the week ending 9 March 2025"),
        (("指标,6月2日-6月8日,6月9日-15日", "订单量,500,550"), "截至6月15日的一周为550"),
        (("周报 2025年6月15日", "指标,本周,上周", "订单量,550,500"), "较上周增长10.0%"),
        (
            ("Term,Students", "Fall 2023,1000", "Spring 2024,900", "Fall 2024,1100"),
            "10.0% year on year to 1,100 in fall 2024",
        ),
        (("Term,Students", "Autumn,1000", "Spring,900"), "900 in spring, from 1,000 in autumn"),
        (
            ("学期,在校生", "2023-2024学年第二学期,1000", "2024-2025学年第一学期,1050"),
            "2024-2025学年第一学期为1,050，较2023-2024学年第二学期增长5.0%",
        ),
        (("Term,Rate (%)", "3 months,4.1", "2 years,4.3", "5 years,4.6"), "highest for 5 years, at 4.6%"),
        (("Plan,Week,Month", "Basic,5,15", "Pro,9,30", "Max,12,40"), "highest for Max, at 12"),
        (("Ward,Beds", "W1,200", "W2,300", "W3,250"), "Beds were highest for W2, at 300"),
        (("Farm,Spring wheat,Winter barley", "Ash,200,300", "Elm,400,100"), "Under Spring wheat, the"),
        # Targets
        (("指标,目标值,7月实际,8月实际", "来电量,500,480,550"), "8月来电量为550，比目标高10.0%"),
        (("指标,目标值,7月实际,8月实际", "来电量,500,480,550"), "按适用于每一期理解"),
        (
            (
                "Rep,Quota ($),Q1 sales ($),Q2 sales ($),H1 sales ($)",
                "Ann,900,500,490,990",
                "Bo,800,400,360,760",
            ),
            "$990 in the first half, above quota by $90, or 10.0%",
        ),
        (
            ("Job,Budget ($),Spent to date ($)", "Roof,800,200", "Walls,500,450"),
            "$200, or 25.0% of the budget",
        ),
        (
            ("支行,存款余额（万元）,存款较年初（万元）", "城东,900,40", "城西,500,70", "城北,300,-5"),
            "较年初增减额看，城西最高，为70万元",
        ),
        # Undated columns, headings and names
        (("Bank,Total assets ($m),Profit 2023,Profit 2024", "Ash,900,8,9", "Elm,500,5,4"), "$900 million"),
        (("Site,2023,2024", "Paper Mill,200,220", "Dock,300,270"), "Paper Mill rose 10.0% to 220"),
        (
            ("Company,Year,Revenue", "ASH,2023,200", "Ash,2024,220", "Elm,2024,90"),
            "At Ash, revenue rose 10.0%",
        ),
        (("Acme (¥ billion),2023,2024", "Revenue,200,220"), "10.0% to 220 billion in 2024"),
        (("Acme (R million),2023,2024", "Revenue,200,220"), "ZAR 220 million"),
        (("SEK m,2023,2024", "Net sales,200,220", "Order intake,300,330"), "SEK 330 million"),
        (("项目,2023年（亿元）,2024年（亿元）", "进出口总额,500,550", "顺差,200,220"), "顺差为220亿元"),
        (
            ("项目,本报告期（2025年1-6月）,上年同期", "营业收入,220,200"),
            "2025年上半年营业收入为220，同比增长10.0%",
        ),
        (("指标,8月,7月,去年8月", "产量,550,540,500"), "同比增长10.0%"),
        (
            ("大区,目标（万元）,实际（万元）,回款（万元）", "华东,200,220,90", "华南,300,270,80"),
            "比目标高10.0%",
        ),
        (("Line,Planned units,Actual units", "Paint,200,220", "Weld,300,270"), "above plan by 20, or 10.0%"),
        (("Line,Output,Last month output", "Paint,220,200", "Weld,270,300"), "Paint rose 10.0%"),
        (("Region,Visits", "North,600", "South,400", "National total,1000"), "Total visits stood at 1,000"),
        (
            ("£m,2023,2024", "Tickets,30,40", "Television,70,80", "Turnover,100,120", "Wages,50,65"),
            "66.7% of",
        ),
        (
            (",2023,2024", "New,100,400", "Old,300,100", "Total,400,500"),
            "earlier, and made up 80.0% of the total",
        ),
        ((",Mar 2025,Jun 2025", "DSO (days),46,56"), "from 46 days in March 2025"),
        (("Acme plc,2023,2024", "Revenue,100,110"), "At Acme plc, revenue rose 10.0%"),
        (
            (",2023,2024", "Mobile,,", "Price ($),200,220", "Fixed,,", "Price ($),300,270"),
            "(Fixed) fell 10.0%",
        ),
        (
            ("Power output (GWh)", "Source,2023,2024", "Gas,60,50", "Wind,40,70", "Total,100,120"),
            "Power output: ",
        ),
    ],
)
def test_it_says(write, rows, expected):
    assert expected in write(*rows).text


@pytest.mark.parametrize(
    ("rows", "absent"),
    [
        (("部门,预算,1月,2月", "销售,1200,100,120"), "比预算"),  # It may be the year's.
        (("指标,目标,1月,2月", "来电量,500,240,270"), "比目标"),  # Or both months'.
        ((",Budget,W1,W2,W3", "Orders,900,280,300,310"), "below budget"),
        ((",2023,2024", "Revenue,100,110"), "Revenue grew"),
        ((",Fall 2023,Fall 2024", "Students,200,220"), "from fall 2023"),
        (("```csv", "Site,2023,2024", "Ash,200,220", "Elm,300,270", "```"), "csv:"),
        (("Date,Cash", "2024-12-15,100", "2025-03-14,105", "2025-03-15,110"), "year end"),
    ],
)
def test_it_does_not_say(write, rows, absent):
    assert absent not in write(*rows).text


def test_a_yen_sign_needs_a_word_to_say_which_currency_it_is(write):
    rows = ("Acme (¥ billion),2023,2024", "Revenue,200,220")
    assert "yen or yuan" in write(*rows).warnings[0]
    assert "JPY 220 billion" in write(*rows, "Note: amounts are in Japanese yen.").text
    assert "220元" in write("项目,2023,2024", "营业收入,¥200,¥220").text


def test_a_winter_that_may_close_its_year_is_not_put_first():
    assert not read_steps(["Summer 2024", "Autumn 2024", "Winter 2024"])


def test_a_week_can_be_asked_for(write):
    assert "2.5% to 410 in week 34" in write(*WEEKS, period="week 34").text
    assert "week 35" in jiedu.write(upload(WEEKS)).render("html").decode()


def test_an_undated_column_beside_bare_years_keeps_only_its_own_unit():
    [table] = read_tables(upload(FUNDS))
    size = table.records[0]
    assert (size.indicator, size.measure, size.period, size.value) == ("Ash", "Size", None, 900e6)
    assert not table.warnings
    [table] = read_tables(upload(("Sales (£m)", "Region,2023,2024,Shops", "North,10,12,7", "South,8,9,4")))
    assert (table.records[2].value, table.records[2].unit) == (7, Unit())


@pytest.mark.parametrize(
    "labels",
    [
        ["Fall 2023", "Winter 2024", "Spring 2024"],
        ["Summer", "Autumn", "Winter"],
        ["Autumn 2024/25", "Spring 2024/25", "Summer 2024/25"],
        ["Term 1 2024", "Term 2 2024", "Term 1 2025"],
        ["第9周(2.24-3.2)", "第10周(3.3-3.9)"],
    ],
)
def test_steps_keep_their_order(labels):
    steps = read_steps(labels)
    assert sorted(labels, key=steps.__getitem__) == labels and len(set(steps.values())) == len(labels)


def test_a_text_names_the_tables_own_steps():
    known = [parse_step(label) for label in ("Fall 2023", "Spring 2024", "Fall 2024")]
    found = steps_among("The fall since spring was larger than in autumn 2023.", known)
    assert [step_name(step, "en") for _, _, step in found] == ["spring 2024", "fall 2023"]
    assert not list(steps_among("In week 3", []))


def test_rs_is_a_currency_before_a_figure():
    [sales, staff] = find_numbers("Sales were Rs. 4,218 crore, and workers 500.")
    assert (sales.value, sales.unit.name, staff.unit.name) == (42_180_000_000, "INR", "")
    assert [number.value for number in find_numbers("Line R2 sold R14.8 billion.")] == [14.8e9]
