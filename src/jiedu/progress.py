"""How long jobs tell their caller where they are."""

from collections.abc import Callable

Progress = Callable[[str, float, str], None]
"""Called with the stage's name, the share of it that is done (0 to 1), and a short status."""


def silent(stage: str, done: float, status: str) -> None:
    """The default: report nothing."""
