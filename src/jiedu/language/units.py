"""What a figure is measured in."""

from typing import NamedTuple


class Unit(NamedTuple):
    """`name` is a currency code ("CNY"), "%", another measure ("人", "tons"), or "" when none is stated.

    `scale` is the multiple that the table prints in: 10,000 for 万元. Values already include it.
    """

    name: str = ""
    scale: float = 1.0
    per: str = ""  # "share" in 元/股


NO_UNIT = Unit()
PERCENT = Unit("%")
POINTS = Unit("points")  # The difference of two percentages.
