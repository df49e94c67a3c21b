"""Forecasts, targets and years to date. The tables are invented, and the figures worked by hand."""

import pytest

import jiedu
from jiedu.files import Upload

OUTTURN = (
    "Service,Budget (£000),Forecast outturn (£000),Variance (£000)",
    "Parks,5000,5300,300",
    "Roads,2000,1900,-100",
    "Total,7000,7200,200",
)
PLAN = ("Item,2023A,2024A,2025E", "Revenue ($m),400,500,600", "Net income ($m),20,30,48")


@pytest.mark.parametrize(
    ("header", "figures"),
    [
        ("Sep 2024,YTD Sep 2024,YTD Sep 2023", "100,600,500"),
        ("Sep-24,YTD Sep-24,YTD Sep-23", "100,600,500"),
        ("Sep 2024 YTD,Sep 2023 YTD", "600,500"),
        ("Jul 2024,Aug 2024,Sep 2024,YTD", "95,100,105,600"),
    ],
)
def test_a_year_to_date_is_not_dated_from_january_unless_its_size_agrees(write, header, figures):
    text = write(f"Item,{header}", f"Revenue (£),{figures}").text
    assert "£600 in the year to date as of September 2024" in text
    assert "nine months" not in text


def test_nine_months_worth_is_the_first_nine_months(write):
    text = write("Item,Jul 2024,Aug 2024,Sep 2024,YTD", "Revenue (£),95,100,105,880").text
    assert "£880 in the first nine months of 2024" in text


def test_a_year_to_date_in_december_need_not_be_the_year(write):
    text = write("Item,Oct 2024,Nov 2024,Dec 2024,YTD", "Revenue (£),95,100,105,880").text
    assert "£880 in the year to date as of December 2024" in text


@pytest.mark.parametrize(("language", "frame"), [("en", "On the forecast figures, "), ("zh", "按预测数，")])
def test_each_section_on_a_forecast_says_so(write, language, frame):
    sections = write(*PLAN, period="2025", lang=language)[0].sections
    assert len(sections) == 2
    assert all(section.sentences[0].text.startswith(frame) for section in sections)
    assert frame not in write(*PLAN, lang=language).text


def test_a_forecast_is_set_against_the_budget(write):
    text = write(*OUTTURN).text
    assert "The forecast for the total is £7.2 million, above budget by £200,000." in text
    assert "The forecast for Roads is £1.9 million, below budget by £100,000." in text
    assert "stood at" not in text
    assert not jiedu.check(Upload("table.csv", "\n".join(OUTTURN).encode()), text).wrong


def test_a_superseded_forecast_is_not_the_forecast(write):
    text = write(
        "Line,Budget,Forecast,Previous forecast", "Revenue ($),520,500,515", "Rent ($),70,80,75"
    ).text
    assert "The forecast for revenue is $500, below budget by $20." in text
    assert "515" not in text


@pytest.mark.parametrize("header", ["YTD Budget,YTD Actual,Forecast", "Budget,Spend to date,Forecast"])
def test_a_forecast_beside_actuals_may_be_for_another_span(write, header):
    assert "450" not in write(f"Project,{header}", "Roof,1000,600,450", "Boiler,500,200,330").text


@pytest.mark.parametrize("target", ["≥95%", ">= 95%", "at least 95%", "95% or more", "不低于95%", "95%以上"])
def test_a_target_with_a_bound_is_its_figure(write, target):
    rows = ("KPI,Target,Actual", "On-time delivery,{},96.5%", "Staff turnover,{},14%")
    bounded = write(rows[0], rows[1].format(target), rows[2].format("<12%"), lang="en").text
    assert bounded == write(rows[0], rows[1].format("95%"), rows[2].format("12%"), lang="en").text
    assert "96.5%, above target by 1.5 percentage points" in bounded


def test_an_actual_with_a_bound_is_no_figure(write):
    text = write("KPI,Target,Actual", "Defects,2%,<1%", "Returns,4%,5%", "Scrap,3%,6%").text
    assert "Defects came to" not in text
    assert "Returns came to 5%" in text


def test_a_verdict_names_the_month_if_the_year_so_far_differs(write):
    header = "Item,Month actual,Month budget,YTD actual,YTD budget"
    assert "This month, sales beat" in write(header, "Sales (£),42,40,380,395").text
    assert "Sales beat" in write(header, "Sales (£),42,40,410,395").text


@pytest.mark.parametrize("columns", [("Mon", "Tue"), ("North", "South")])
def test_a_column_that_is_no_quantity_is_not_said_to_be_highest(write, columns):
    text = write("Product,{},{}".format(*columns), "Kettles,120,335", "Toasters,220,240", "Irons,80,75").text
    assert f"Under {columns[0]}, the figure was by far the highest for Toasters, at 220." in text


def test_a_title_typed_with_a_comma_is_one_title(write):
    title, rows = "Accounts, December 2024 (year from April to March)", (",Month,YTD", "Income (£),42,380")
    typed, saved = write(title, *rows)[0], write(f'"{title}"', *rows)[0]
    assert (typed.title, typed.text) == (title, saved.text)


@pytest.mark.parametrize("header", ["Act Nov-26,Bud Nov-26", "Nov-26 Actual,Nov-26 Budget"])
def test_a_short_month_beside_a_scenario_dates_it(write, header):
    text = write(f"Item,{header}", "Turnover (£),510,480", "Overheads (£),150,155").text
    assert "Turnover came to £510 in November 2026, above budget by £30, or 6.3%." in text


@pytest.mark.parametrize("target", ["月目标", "销售任务", "月度销售目标"])
def test_growth_after_attainment_is_the_actuals(write, target):
    rows = ("东店,132,120,110%,-3.2%", "西店,98,110,89.1%,8.9%", "合计,230,230,100%,1.6%")
    text = write(f"门店,销售额（万元）,{target}（万元）,完成率,同比", *rows).text
    (sentence,) = (sentence for sentence in text.split("。") if "1.6%" in sentence)
    assert "销售额" in sentence
    assert target not in sentence


def test_scenarios_may_be_the_rows(write):
    text = write("Scenario,Revenue ($m),EBITDA ($m)", "Downside,380,41", "Base,420,58", "Upside,465,77").text
    assert "Revenue was highest for Upside, at $465 million." in text


def test_opening_and_closing_figures_down_the_months_are_two_lines(write):
    rows = ("May-26,210,12,215", "Jun-26,215,9,200", "Jul-26,200,15,190")
    text = write("Month,Opening headcount,Joiners,Closing headcount", *rows).text
    assert "Closing headcount" in text.split(".")[0]
    assert "fell 5.0% month on month to 190 in July 2026" in text
