"""How the two inner loops are compiled."""

from collections.abc import Callable
from typing import Any

import numba


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first use, and cache that. The code runs without the GIL and starts no threads of its own.

    numba's `parallel` is avoided on purpose: its default threading layer aborts when two threads enter it.
    """
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # No folder is writable, so it is compiled in each run.
        return numba.njit(**options)(function)
