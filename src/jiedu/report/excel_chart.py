"""A native Excel chart, and the cells that it draws from."""

from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from jiedu.report.chart import COLOURS, FONTS, Chart, number_format

_LETTERING = {"name": FONTS[0], "size": 9, "color": "#5D6877"}


def write_text(sheet: Worksheet, row: int, column: int, text: str, look: Format | None = None) -> None:
    """Text stays text: never a formula, a link or markup."""
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take this for its own XML.
        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:], *filter(None, [look]))
    else:
        sheet.write_string(row, column, text, look)


def write_chart_data(sheet: Worksheet, top: int, chart: Chart) -> None:
    """A row of names, then a row for each category."""
    for column, name in enumerate([chart.caption, *(plot.name for plot in chart.plots)]):
        write_text(sheet, top, column, name)
    for number, category in enumerate(chart.categories):
        write_text(sheet, top + number + 1, 0, category)
        sheet.write_row(top + number + 1, 1, [plot.values[number] for plot in chart.plots])


def new_chart(workbook: Workbook, data: Worksheet, top: int, chart: Chart) -> Any:
    """A chart of what `write_chart_data` wrote. Names are references too, so none is read as a formula."""
    drawn = workbook.add_chart({"type": {"columns": "column", "bars": "bar", "line": "line"}[chart.kind]})
    last = top + len(chart.categories)
    for number in range(len(chart.plots)):
        drawn.add_series(
            {
                "name": [data.name, top, number + 1],
                "categories": [data.name, top + 1, 0, last, 0],
                "values": [data.name, top + 1, number + 1, last, number + 1],
                **_series_look(chart, number),
            }
        )
    has_axis = chart.kind == "line" or not chart.is_sparse
    values: dict[str, Any] = {
        "visible": has_axis,
        "major_gridlines": {"visible": not chart.is_sparse, "line": {"color": "#E6EAEF"}},
        "line": {"none": True},
        "num_format": number_format(chart.tick_decimals),
        "num_font": _LETTERING,
    }
    if chart.kind == "line":
        values |= {"min": chart.ticks[0], "max": chart.ticks[-1], "major_unit": chart.step}
    elif chart.ticks[0] == 0:
        values["min"] = 0
    categories = {
        "label_position": "low",
        "interval_unit": chart.label_step,
        "major_tick_mark": "none",
        "line": {"color": "#9AA5B1"},
        "num_font": _LETTERING,
        "reverse": chart.kind == "bars",
    }
    drawn.set_x_axis(values if chart.kind == "bars" else categories)
    drawn.set_y_axis(categories if chart.kind == "bars" else values)
    drawn.set_title({"name": [data.name, top, 0], "name_font": {**_LETTERING, "color": "#1B2430"}})
    drawn.set_legend({"position": "bottom", "font": _LETTERING} if chart.plots[1:] else {"none": True})
    drawn.set_chartarea({"border": {"none": True}})
    return drawn


def _series_look(chart: Chart, number: int) -> dict[str, Any]:
    colour = {"color": COLOURS[number]}
    labels = {"value": True, "num_format": number_format(chart.decimals), "font": _LETTERING}
    if chart.kind == "line":
        labels["position"] = "above" if chart.is_upper(number) else "below"
        marker = {"type": "circle", "size": 5 if chart.is_sparse else 3, "fill": colour, "border": colour}
        look: dict[str, Any] = {"line": {**colour, "width": 1.75}, "marker": marker}
    else:
        points = [{"fill": {"color": chart.colour(number, index)}} for index in range(len(chart.categories))]
        look = {"fill": colour, "points": points, "gap": 70}
    return look | {"data_labels": labels} if chart.is_sparse else look
