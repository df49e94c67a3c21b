"""Draw a chart as inline SVG. Labels are measured first, so that none is clipped or overlaps another."""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup, escape

from jiedu.facts import round_half_away
from jiedu.report.chart import COLOURS, Chart
from jiedu.report.measure import ems, two_lines
from jiedu.tables.records import Cell

FONT = 12
_INK, _MUTED, _RULE, _AXIS = "#1B2430", "#5D6877", "#E6EAEF", "#9AA5B1"


def draw(chart: Chart, width: int = 380) -> Markup:
    height, shapes = _bars(chart, width) if chart.kind == "bars" else (200, _over_time(chart, width, 200))
    box = f"0 0 {width} {height}"
    return _tag("svg", *shapes, viewBox=box, role="img", aria_label=_description(chart), font_size=FONT)


def addresses(cells: Iterable[Cell]) -> str:
    """The `data-cells` attribute, by which the page's script finds what to light."""
    return json.dumps([cell.address for cell in cells], ensure_ascii=False)


def _description(chart: Chart) -> str:
    """What a screen reader says."""
    points = (
        f"{plot.name} {category} {_number(value, chart.decimals)}"
        for plot in chart.plots
        for category, value in list(zip(chart.categories, plot.values, strict=True))[-12:]
        if value is not None
    )
    return f"{chart.title} {chart.unit}: {'; '.join(points)}"


def _tag(name: str, *children: str, **attributes: str | float) -> Markup:
    pairs = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else f"{round(value, 1):g}"}"'
        for key, value in attributes.items()
    )
    return Markup(f"<{name}{pairs}>{''.join(map(escape, children))}</{name}>")


def _text(text: str, x: float, y: float, anchor: str = "middle", fill: str = _MUTED) -> Markup:
    return _tag("text", text, x=x, y=y, text_anchor=anchor, fill=fill)


def _width(text: str) -> float:
    return ems(text) * FONT


def _number(value: float, decimals: int) -> str:
    return f"{round_half_away(value, decimals) + 0:,.{decimals}f}".replace("-", "−")


def _mark(chart: Chart, plot: int, index: int, shape: str, **geometry: float | str) -> Markup:
    """A bar or point. Like a figure in the text, it names its value and its cells."""
    name, values, cells = chart.plots[plot]
    title = f"{name} {chart.categories[index]}: {_number(values[index] or 0, chart.decimals)} {chart.unit}"
    if cells:
        geometry["data_cells"] = addresses(cells[index])
    return _tag(shape, _tag("title", title.strip()), fill=chart.colour(plot, index), **geometry)


@dataclass
class _Frame:
    """The plotting area, and the values at its top and bottom."""

    left: float
    right: float
    top: float
    bottom: float
    low: float
    high: float
    count: int

    @property
    def slot(self) -> float:
        return (self.right - self.left) / self.count

    def x(self, index: int) -> float:
        return self.left + self.slot * (index + 0.5)

    def y(self, value: float) -> float:
        return self.bottom - (value - self.low) / (self.high - self.low or 1) * (self.bottom - self.top)


def _over_time(chart: Chart, width: int, height: int) -> Iterator[Markup]:
    count, (low, high) = len(chart.categories), chart.range
    room = max(_width(_number(value, chart.decimals)) for value in chart.values) + 2
    # Columns that all have room for their own value need no axis.
    if chart.kind == "columns" and room <= width / count * 0.86 / len(chart.plots):
        frame = _Frame(0, width, 20, height - (42 if low < 0 else 24), low, high, count)
        yield from _columns(chart, frame, labelled=True)
    else:
        ticks, decimals = chart.ticks, chart.tick_decimals
        left = max(_width(_number(tick, decimals)) for tick in ticks) + 8
        has_room = len(chart.values) <= 12 and len(chart.plots) < 3 and room <= (width - left) / count
        has_end_labels = chart.kind == "line" and not has_room and len(chart.plots) < 3
        right = width - room - 4 if has_end_labels else width
        frame = _Frame(left, right, 14, height - 32, ticks[0], ticks[-1], count)
        for tick in ticks:
            y = frame.y(tick)
            yield _tag("line", x1=left, x2=frame.right, y1=y, y2=y, stroke=_RULE if tick else _AXIS)
            yield _text(_number(tick, decimals), left - 6, y + 4, "end")
        if chart.kind == "columns":
            yield from _columns(chart, frame, labelled=False)
        else:
            yield from _lines(chart, frame)
            if has_room or has_end_labels:
                yield from (_point_labels if has_room else _end_labels)(chart, frame)
    yield from _categories(chart, frame, width, height - 4)


def _categories(chart: Chart, frame: _Frame, width: int, y: float) -> Iterator[Markup]:
    """As many periods as fit, counted back from the latest, in steps that suit quarters and months."""
    widest = max(map(_width, chart.categories))
    overhang = max(0, frame.x(frame.count - 1) + widest / 2 - width)  # The last label moves left by this.
    needed = (widest + overhang + 6) / frame.slot
    step = next((step for step in (1, 2, 3, 4, 6) if step >= needed), 12 * math.ceil(needed / 12))
    for index in range(frame.count - 1, -1, -step):
        half = _width(chart.categories[index]) / 2
        if frame.x(index) >= half:
            yield _text(chart.categories[index], min(frame.x(index), width - half), y)


def _columns(chart: Chart, frame: _Frame, *, labelled: bool) -> Iterator[Markup]:
    zero, lanes = frame.y(0), len(chart.plots)
    lane = min(frame.slot * 0.86 / lanes, 64)
    width = lane * (0.75 if lanes == 1 else 0.9)
    for number, plot in enumerate(chart.plots):
        for index, value in enumerate(plot.values):
            if value is None:
                continue
            x, y = frame.x(index) + lane * (number - (lanes - 1) / 2), frame.y(value)
            top, height = min(y, zero), abs(y - zero)
            yield _mark(chart, number, index, "rect", x=x - width / 2, y=top, width=width, height=height)
            if labelled:
                yield _text(_number(value, chart.decimals), x, y + (14 if value < 0 else -5), fill=_INK)
    yield _tag("line", x1=frame.left, x2=frame.right, y1=zero, y2=zero, stroke=_AXIS)


def _lines(chart: Chart, frame: _Frame) -> Iterator[Markup]:
    radius = 3.5 if frame.count <= 14 else 1.8
    for number, plot in enumerate(chart.plots):
        places = [
            None if value is None else (frame.x(i), frame.y(value)) for i, value in enumerate(plot.values)
        ]
        for _, run in groupby(places, key=bool):  # A missing period breaks the line.
            if points := " ".join(f"{x:.1f},{y:.1f}" for x, y in filter(None, run)):
                yield _tag("polyline", points=points, fill="none", stroke=COLOURS[number], stroke_width=2)
        for index, place in enumerate(places):
            if place:
                yield _mark(chart, number, index, "circle", cx=place[0], cy=place[1], r=radius)


def _point_labels(chart: Chart, frame: _Frame) -> Iterator[Markup]:
    """Of two lines, the upper is labelled above and the lower below. One line's dips are labelled below."""
    for index in range(frame.count):
        values = sorted((v for plot in chart.plots if (v := plot.values[index]) is not None), reverse=True)
        around = [v for v in chart.plots[0].values[max(index - 1, 0) : index + 2] if v is not None]
        is_dip = len(chart.plots) == 1 and len(around) == 3 and around[0] > around[1] < around[2]
        for value, shift in zip(values, (16,) if is_dip else (-8, 16), strict=False):
            label = _text(_number(value, chart.decimals), frame.x(index), frame.y(value) + shift, fill=_INK)
            yield _tag("g", label, stroke="#FFFFFF", stroke_width=3, paint_order="stroke")


def _end_labels(chart: Chart, frame: _Frame) -> Iterator[Markup]:
    """Each line's latest value, to its right, moved down if the one above is in the way."""
    y = 0.0
    for value in sorted((v for plot in chart.plots if (v := plot.values[-1]) is not None), reverse=True):
        y = max(frame.y(value) + 4, y + FONT)
        yield _text(_number(value, chart.decimals), frame.x(frame.count - 1) + 7, y, "start", _INK)


def _bars(chart: Chart, width: int) -> tuple[int, list[Markup]]:
    """A row of bars for each name. Short names stand beside their bars, long ones above."""
    low, high = chart.range
    widest = max(map(_width, chart.categories))
    beside = widest <= width * 0.4
    left = widest + 10 if beside else 0
    right = width - max(_width(_number(value, chart.decimals)) for value in chart.values) - 8
    scale = (right - left) / (high - low or 1)
    zero = left - low * scale
    shapes, y = [], 4
    for index, name in enumerate(chart.categories):
        if beside:
            shapes.append(_text(name, left - 8, y + 3.5 + 8.5 * len(chart.plots), "end", _INK))
        else:
            for line in two_lines(name, width / FONT):
                shapes.append(_text(line, 0, y + 10, "start", _INK))
                y += 15
        for number, plot in enumerate(chart.plots):
            value = plot.values[index] or 0
            end = zero + value * scale
            shapes += [
                _mark(chart, number, index, "rect", x=min(zero, end), y=y, width=abs(end - zero), height=15),
                _text(_number(value, chart.decimals), max(zero, end) + 5, y + 12, "start", _INK),
            ]
            y += 17
        y += 7
    return y, shapes
