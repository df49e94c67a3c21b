"""jiedu (解读): analytical commentary from tables, with every figure traced to its cell."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from jiedu.errors import JieduError

if TYPE_CHECKING:
    from jiedu.api.assign import assign
    from jiedu.api.check import check
    from jiedu.api.demo import demo
    from jiedu.api.edit import edit
    from jiedu.api.evaluate import evaluate
    from jiedu.api.inspect import inspect
    from jiedu.api.mine import mine
    from jiedu.api.show import show
    from jiedu.api.train import train
    from jiedu.api.write import write
    from jiedu.server.serve import serve

__version__ = "0.2.0"
__all__ = [
    "JieduError",
    "assign",
    "check",
    "demo",
    "edit",
    "evaluate",
    "inspect",
    "mine",
    "serve",
    "show",
    "train",
    "write",
]


def __getattr__(name: str) -> Any:
    """Load each use case on first use, so that a quick one never waits for another's libraries."""
    if name not in __all__:
        raise AttributeError(f"module 'jiedu' has no attribute {name!r}")
    package = "server" if name == "serve" else "api"
    return getattr(import_module(f"jiedu.{package}.{name}"), name)
