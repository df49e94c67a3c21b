"""Draw a chart as inline SVG. Labels are measured first, so that none is clipped or overlaps another."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup, escape

from jiedu.facts import round_half_away
from jiedu.report.chart import COLOURS, Chart
from jiedu.report.measure import ems, shorten

FONT = 12
_INK, _MUTED, _RULE, _AXIS = "#1B2430", "#5D6877", "#E6EAEF", "#9AA5B1"


def draw(chart: Chart, width: int = 380) -> Markup:
    height, shapes = _bars(chart, width) if chart.kind == "bars" else (200, _over_time(chart, width, 200))
    box = f"0 0 {width} {height}"
    return _tag("svg", *shapes, viewBox=box, role="img", aria_label=_description(chart), font_size=FONT)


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
        geometry["data_cells"] = json.dumps([cell.address for cell in cells[index]], ensure_ascii=False)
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
    room = max(_width(_number(value, chart.decimals)) for value in chart.values) + 4
    # Columns that all have room for their own value need no axis.
    if chart.kind == "columns" and room <= width / count * 0.8 / len(chart.plots):
        frame = _Frame(0, width, 20, height - (42 if low < 0 else 24), low, high, count)
        yield from _columns(chart, frame, labelled=True)
    else:
        ticks, decimals = chart.ticks, max(0, -math.floor(math.log10(chart.step) + 1e-9))
        left = max(_width(_number(tick, decimals)) for tick in ticks) + 8
        frame = _Frame(left, width - 4, 20, height - 30, ticks[0], ticks[-1], count)
        for tick in ticks:
            y = frame.y(tick)
            yield _tag("line", x1=left, x2=width, y1=y, y2=y, stroke=_RULE if tick else _AXIS)
            yield _text(_number(tick, decimals), left - 6, y + 4, "end")
        if chart.kind == "columns":
            yield from _columns(chart, frame, labelled=False)
        else:
            yield from _lines(chart, frame)
            yield from _point_labels(chart, frame, range(count) if room <= frame.slot else [count - 1])
    yield from _categories(chart, frame, height - 5)


def _centred(text: str, x: float, y: float, frame: _Frame, fill: str = _MUTED) -> Markup:
    half = _width(text) / 2
    return _text(text, max(half, min(x, frame.right - half)), y, fill=fill)


def _categories(chart: Chart, frame: _Frame, y: float) -> Iterator[Markup]:
    """As many labels as fit, counted back from the latest."""
    labels = [shorten(category, 12) for category in chart.categories]
    widest = max(map(_width, labels))
    overhang = max(0, widest - frame.slot) / 2  # The last label moves left by this much to stay inside.
    step = math.ceil((widest + overhang + 6) / frame.slot)
    for index in range(frame.count - 1, -1, -step):
        if index == frame.count - 1 or frame.x(index) >= _width(labels[index]) / 2:
            yield _centred(labels[index], frame.x(index), y, frame)


def _columns(chart: Chart, frame: _Frame, *, labelled: bool) -> Iterator[Markup]:
    zero, lanes = frame.y(0), len(chart.plots)
    lane = min(frame.slot * 0.8 / lanes, 64)
    width = lane * (0.8 if lanes == 1 else 0.92)
    for number, plot in enumerate(chart.plots):
        for index, value in enumerate(plot.values):
            if value is None:
                continue
            x, y = frame.x(index) + lane * (number - (lanes - 1) / 2), frame.y(value)
            yield _mark(
                chart,
                number,
                index,
                "rect",
                x=x - width / 2,
                y=min(y, zero),
                width=width,
                height=abs(y - zero),
            )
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


def _point_labels(chart: Chart, frame: _Frame, indexes: range | list[int]) -> Iterator[Markup]:
    """Of two lines, the upper is labelled above and the lower below. More than two are read off the axis."""
    if len(chart.plots) > 2:
        return
    for index in indexes:
        values = sorted((v for plot in chart.plots if (v := plot.values[index]) is not None), reverse=True)
        for value, shift in zip(values, (-8, 16), strict=False):
            label = _centred(
                _number(value, chart.decimals), frame.x(index), frame.y(value) + shift, frame, _INK
            )
            yield _tag("g", label, stroke="#FFFFFF", stroke_width=3, paint_order="stroke")


def _bars(chart: Chart, width: int) -> tuple[int, list[Markup]]:
    """A ranking. Short names stand beside their bars, long ones above."""
    values, (low, high) = chart.values, chart.range
    widest = max(map(_width, chart.categories))
    beside = widest <= width * 0.4
    left, row = (widest + 10, 24) if beside else (0, 38)
    right = width - max(_width(_number(value, chart.decimals)) for value in values) - 8
    scale = (right - left) / (high - low or 1)
    zero = left - low * scale
    shapes = []
    for index, (name, value) in enumerate(zip(chart.categories, values, strict=True)):
        y, end = row * (index + 1) - 20, zero + value * scale
        if beside:
            shapes.append(_text(name, left - 8, y + 12, "end", _INK))
        else:
            shapes.append(_text(shorten(name, width / FONT), 0, y - 4, "start", _INK))
        shapes.append(_mark(chart, 0, index, "rect", x=min(zero, end), y=y, width=abs(end - zero), height=15))
        shapes.append(_text(_number(value, chart.decimals), max(zero, end) + 5, y + 12, "start", _INK))
    return row * len(values), shapes
