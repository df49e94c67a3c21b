"""Rounding as a spreadsheet does it."""

import math


def round_half_away(value: float, places: int = 0) -> float:
    """Ties go away from zero, and the result is never -0.0."""
    scale = 10.0**places
    size = abs(value) * scale
    # A binary float holds 2.675 as 2.67499..., and a subtraction adds noise of its own.
    whole = math.floor(size + 0.5 + 1e-9 + size * 1e-15)
    return math.copysign(whole / scale, value) if whole else 0.0


def digits(value: float, places: int) -> str:
    """1234.5 at two places is "1,234.50"."""
    return f"{round_half_away(value, places):,.{places}f}"


def places_to_show(value: float, least: int, significant: int = 1) -> int:
    """At least `least` decimal places, and enough that a small figure does not print as zero."""
    if not value:
        return least
    return min(max(least, significant - 1 - math.floor(math.log10(abs(value)) + 1e-9)), 12)
