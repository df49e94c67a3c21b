"""A chart as plain data, which HTML, Word and Excel each draw in their own way."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from jiedu.language.script import has_han
from jiedu.tables.records import Cell

# The first two differ in lightness too, so they stay apart in greyscale and for colour-blind readers.
COLOURS = ("#1F4E79", "#D9A441", "#4F9D8F", "#B5564B", "#7A6BA8", "#8A96A3")
FONTS = ("Arial", "Microsoft YaHei")  # Latin and East Asian, in Word and Excel.
PALE = "#A9BFD6"  # Bars that are there for comparison only.


class Plot(NamedTuple):
    """One series, with an entry for each category. None is a gap."""

    name: str
    values: list[float | None]
    cells: list[tuple[Cell, ...]]


@dataclass(frozen=True)
class Chart:
    kind: Literal["columns", "line", "bars"]
    title: str
    unit: str  # The values are already in it.
    categories: list[str]
    plots: list[Plot]
    decimals: int = 1
    marked: frozenset[int] = frozenset()  # The categories that the text is about. Empty: all.

    @property
    def values(self) -> list[float]:
        return [value for plot in self.plots for value in plot.values if value is not None]

    @property
    def range(self) -> tuple[float, float]:
        """What the value axis must cover. A bar's length stands for its value, so bars start at zero."""
        low, high = min(self.values), max(self.values)
        if self.kind != "line":
            return min(low, 0), max(high, 0)
        # A line may leave out zero, but a ripple must not fill the frame and look like a swing.
        margin = max(0.0, 0.1 * max(abs(low), abs(high)) - (high - low)) / 2
        margin += 0.08 * (high - low)  # Room for the values' labels.
        return max(low - margin, 0) if low >= 0 else low - margin, high + margin

    @property
    def step(self) -> float:
        """A round distance between the value axis's ticks."""
        low, high = self.range
        rough = (high - low) / 5 or 1
        power = 10.0 ** math.floor(math.log10(rough))
        return next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= rough)

    @property
    def ticks(self) -> list[float]:
        (low, high), step = self.range, self.step
        first = math.floor(low / step)
        return [float(f"{step * n:.12g}") for n in range(first, max(math.ceil(high / step), first + 1) + 1)]

    @property
    def caption(self) -> str:
        if not self.unit:
            return self.title
        return f"{self.title}（{self.unit}）" if has_han(self.title) else f"{self.title} ({self.unit})"

    @property
    def is_sparse(self) -> bool:
        """Whether a chart in Word or Excel can print every value. Those of lines that cross would collide."""
        if self.kind == "line" and len(self.plots) > 1:
            pairs = zip(self.plots[0].values, self.plots[1].values, strict=True)
            if len({a > b for a, b in pairs if a is not None and b is not None}) > 1:
                return False
        return self.kind == "bars" or len(self.values) <= 12

    @property
    def tick_decimals(self) -> int:
        return max(0, -math.floor(math.log10(self.step) + 1e-9))

    @property
    def label_step(self) -> int:
        """Word and Excel name every so many periods, rather than tilt the names."""
        return 1 if self.kind == "bars" else math.ceil(len(self.categories) / 7)

    def is_upper(self, plot: int) -> bool:
        """Whether this line runs above the others, so that its values are printed above it."""
        heights = [other.values[-1] or 0 for other in self.plots]
        return plot == heights.index(max(heights))

    def colour(self, plot: int, category: int) -> str:
        is_pale = self.kind != "line" and len(self.plots) == 1 and self.marked and category not in self.marked
        return PALE if is_pale else COLOURS[plot]


def number_format(decimals: int) -> str:
    """As Word and Excel spell it."""
    return f"#,##0.{'0' * decimals}".rstrip(".")
