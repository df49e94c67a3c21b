"""A last period that may not be whole. The figures are invented and worked by hand."""

from datetime import date
from types import SimpleNamespace

import pytest

from jiedu.facts import unfinished

YEAR = date.today().year
HALF = (
    "Item,2021,2022,2023,2024",
    "Revenue,800,900,1000,520",
    "Cost of sales,560,630,700,360",
    "Net profit,80,90,100,55",
    "Total assets,1500,1600,1700,1750",
)


def test_a_year_in_which_every_flow_halves_is_given_and_not_compared(write):
    result = write(*HALF)
    assert "Revenue rose 11.1% to 1,000 in 2023" in result.text
    assert "For 2024 the table shows revenue at 520 and net profit at 55" in result.text
    assert "48.0%" not in result.text
    assert "--period" in result.warnings[0]


def test_a_period_that_is_asked_for_is_whole(write):
    result = write(*HALF, period=2024)
    assert "Revenue fell 48.0% to 520 in 2024" in result.text
    assert not result.warnings
    assert "assume" not in result.text


@pytest.mark.parametrize("last", ["2024年度", "2024-12-31"])
def test_a_label_can_say_that_the_year_is_whole(write, last):
    header = ",".join(["Item", *(last.replace("2024", str(year)) for year in range(2021, 2025))])
    assert "fell 48.0%" in write(header, *HALF[1:], lang="en").text


def test_three_quarters_need_steady_balances_too(write):
    flows = (HALF[0], "Revenue,800,900,1000,760", "Cost of sales,560,630,700,530", "Net profit,80,90,100,77")
    assert "fell 24.0%" in write(*flows).text
    assert "fell 24.0%" not in write(*flows, HALF[-1]).text


@pytest.mark.parametrize("rest", [(), ("Net profit,80,90,100,-60",)])
def test_a_slump_is_told_with_its_assumption(write, rest):
    text = write(*HALF[:2], *rest).text
    assert "Revenue fell 48.0%" in text
    assert "assume that the figures for 2024 cover the whole period" in text


def test_a_star_on_a_year_that_fell(write):
    assert "rose 10.0% to 1,100 in 2023" in write("Year,Claims", "2022,1000", "2023,1100", "2024*,400").text


@pytest.mark.parametrize(
    ("month", "header", "last", "is_whole"),
    [
        (9, "Year,Revenue", 1210, True),  # Perhaps a year to June.
        (9, "Year,Revenue", 1000, False),
        (1, "Year,Revenue", 1210, False),
        (9, "年份,营业收入", 1210, False),
    ],
)
def test_this_year_is_whole_only_if_it_may_have_closed(write, monkeypatch, month, header, last, is_whole):
    monkeypatch.setattr(unfinished, "date", SimpleNamespace(today=lambda: date(2024, month, 15)))
    text = write(header, "2022,1000", "2023,1100", f"2024,{last}", lang="en").text
    assert f"rose 10.0% to {'1,210 in 2024' if is_whole else '1,100 in 2023'}" in text
    assert ("assume that the figures for 2024 cover the whole period" in text) == is_whole


@pytest.mark.parametrize("ahead", [(150, 200), (150, 200, 300)])
def test_years_to_come_are_projections(write, ahead):
    rows = [f"{year},{value}" for year, value in enumerate((100, 110, *ahead), YEAR - 2)]
    text = write("Year,Revenue", *rows).text
    assert f"rose 10.0% to 110 in {YEAR - 1}" in text
    assert f"For {YEAR}, the table projects revenue of 150" in text


def test_months_to_come_that_show_zero(write):
    text = write(
        "月份,销售额,订单数", "2024年1月,300,40", "2024年2月,330,44", "2024年3月,0,0", "2024年4月,0,0"
    ).text
    assert "2024年2月销售额为330，环比增长10.0%" in text
    assert "4月" not in text


@pytest.mark.parametrize(("march", "is_compared"), [("2024-03,5000,500", False), ("2024-03,3500,350", True)])
def test_a_month_cut_short_drops_at_once_and_a_season_winds_down(write, march, is_compared):
    rows = ("Month,Sessions,Orders", "2024-01,4800,480", "2024-02,5000,500", march, "2024-04,1400,140")
    assert ("to 1,400" in write(*rows).text) == is_compared


@pytest.mark.parametrize(
    "rows",
    [
        ("Year,Leases", "2020,400", "2021,300", "2022,200", "Thereafter,600", "Total,1500"),
        ("Item,2020,2021,Thereafter", "Operating leases,400,300,600", "Finance leases,200,150,300"),
        ("Customer,Current,1-30,31-60", "Acme,500,100,0", "Borg,800,900,150"),
    ],
)
def test_due_dates_and_ages_are_not_periods(write, rows):
    result = write(*rows)
    assert result[0].facts.period is None
    assert not result.warnings
