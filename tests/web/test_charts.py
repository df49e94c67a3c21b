"""Which chart a section gets, and that its drawing is honest."""

from itertools import combinations
from types import SimpleNamespace

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

import jiedu
from jiedu.report import explorer
from jiedu.report.chart import Chart, Plot
from jiedu.report.measure import ems
from jiedu.report.svg import FONT, draw
from jiedu.report.view import Report
from jiedu.topics.nodes import Domain


def first_chart(file, **options):
    return Report(jiedu.write(file, **options)[0]).charts[0]


def test_amounts_are_columns_in_the_texts_unit(table):
    chart = first_chart(table("项目（万元）,2024年,2023年,2022年", "营业收入,12000,11000,9000"))
    assert (chart.kind, chart.unit, chart.categories) == ("columns", "亿元", ["2022", "2023", "2024"])
    assert chart.plots[0].values == [0.9, 1.1, 1.2]


def test_a_missing_year_is_a_gap(table):
    chart = first_chart(table("Item,2020,2021,2023,2024", "Gross margin (%),30,31,33,35"))
    assert (chart.kind, chart.categories[2]) == ("line", "2022")
    assert chart.plots[0].values == [30, 31, None, 33, 35]
    assert draw(chart).count("<polyline") == 2


def test_year_to_date_figures_are_charted_against_like_spans(table):
    header = "项目,2023年1-6月,2023年1-9月,2023年,2024年1-6月,2024年1-9月"
    chart = first_chart(table(header, "营业收入,200,310,420,230,350"))
    assert (chart.categories, chart.plots[0].values) == (["2023", "2024"], [310, 350])
    assert "1-9月" in chart.title


def test_a_chart_ends_at_the_chosen_period(table):
    chart = first_chart(table("Item,2022,2023,2024", "Revenue,100,120,150"), period="2023")
    assert chart.plots[0].values == [100, 120]


def test_series_in_different_units_never_share_an_axis(table):
    chart = first_chart(table("Year,Apples (tonnes),Pickers (people)", "2023,100,90", "2024,150,140"))
    assert len(chart.plots) == 1


def test_a_ranking_is_bars_without_its_total_and_says_when_it_is_cut(table):
    rows = [f"Town {letter},{10 * n}" for n, letter in enumerate("ABCDEFGHIJKLMNO", 1)]
    chart = first_chart(table("Town,Sales", *rows, "Total,1200"))
    assert (chart.kind, chart.categories[:2]) == ("bars", ["Town O", "Town N"])
    assert f"{len(chart.categories)} of 15" in chart.title


def test_a_budget_is_drawn_beside_the_actual(table):
    chart = first_chart(table("2024,,", "Item,Actual,Budget", "Revenue,920,1000"))
    assert [(plot.name, plot.values) for plot in chart.plots] == [("Actual", [920]), ("Budget", [1000])]


def test_a_forecast_is_not_drawn_as_an_actual(table):
    chart = first_chart(table("2024,,", "Item,Forecast,Budget", "Revenue,920,1000"))
    assert [(plot.name, plot.values) for plot in chart.plots] == [("Forecast", [920]), ("Budget", [1000])]


@pytest.mark.parametrize("rows", [("Item,2024", "Revenue,920"), ("Item,2023,2024", "Revenue,0,0")])
def test_nothing_to_compare_gives_no_chart(table, rows):
    assert first_chart(table(*rows)) is None


def test_columns_are_in_proportion_to_their_values():
    chart = Chart("columns", "", "", ["a", "b", "c"], [Plot("", [100, 110, -50], [])])
    heights = [float(height) for height in lxml.html.fromstring(draw(chart)).xpath("//rect/@height")]
    assert [height / heights[0] for height in heights] == pytest.approx([1, 1.1, 0.5], abs=0.01)


def test_a_ripple_does_not_fill_a_line_chart():
    ticks = Chart("line", "", "%", ["a", "b", "c"], [Plot("", [50.0, 50.1, 50.05], [])]).ticks
    assert ticks[-1] - ticks[0] >= 5


@st.composite
def charts(draw):
    kind = draw(st.sampled_from(["columns", "line", "bars"]))
    count = draw(st.integers(2, 60 if kind == "line" else 12))
    scale = draw(st.sampled_from([0.01, 1, 1000]))
    values = st.lists(st.integers(-999, 999).map(lambda n: n * scale), min_size=count, max_size=count)
    plots = [Plot("", draw(values), []) for _ in range(draw(st.integers(1, 2)))]
    name = draw(
        st.sampled_from(["2024", "2024-06-30", "上年同期", *["A very long name " * 9] * (kind == "bars")])
    )
    return Chart(kind, "", "", [name] * count, plots, 2 if scale < 1 else 0)


@given(charts())
def test_labels_stay_inside_and_apart(chart):
    svg = lxml.html.fromstring(draw(chart))
    _, _, width, height = map(float, svg.get("viewbox").split())
    boxes = []
    for text in svg.iter("text"):
        size, y = ems(text.text) * FONT, float(text.get("y"))
        left = float(text.get("x")) - size * {"start": 0, "middle": 0.5, "end": 1}[text.get("text-anchor")]
        boxes.append((left + 0.2, left + size - 0.2, y - 0.75 * FONT, y))
    assert [box for box in boxes if box[0] < 0 or box[1] > width or box[2] < 0 or box[3] > height] == []
    assert [
        (a, b) for a, b in combinations(boxes, 2) if a[0] < b[1] > b[0] < a[1] and a[2] < b[3] > b[2] < a[3]
    ] == []


def test_the_explorer_leaves_a_gap_for_a_month_with_no_documents():
    domain = Domain(id="a", label="a", words=[], weights=[], documents=9, trend=[0.1, 0.2, 0.4])
    tree = SimpleNamespace(
        language="en",
        domains=[domain],
        subtopics=[],
        aspects=[],
        periods=["2024-01", "2024-02", "2024-04"],
        documents=9,
        unassigned=0,
        warnings=[],
    )
    svg = lxml.html.fromstring(explorer.render(tree)).xpath("//figure/svg")[0]
    assert "2024-03" in svg.xpath("text/text()")
    assert svg.xpath("circle/title/text()")[-1] == "a 2024-04: 40.0 %"
    assert len(svg.xpath("polyline")) == 2
