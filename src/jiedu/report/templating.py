"""Fill the HTML templates. Everything is escaped, and users' text is only ever a value, never a template."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from jiedu.language.script import Language
from jiedu.report.chart import COLOURS
from jiedu.report.labels import LABELS
from jiedu.report.svg import addresses, draw

_TEMPLATES = Path(__file__).parent / "templates"
ASSETS = Path(__file__).parent / "assets"


def fill(template: str, language: Language, **values: Any) -> str:
    return _environment().get_template(template).render(language=language, say=LABELS[language], **values)


def assets(*names: str) -> Markup:
    """Style sheets or scripts, joined to stand inside a page."""
    return Markup("\n".join((ASSETS / name).read_text(encoding="utf-8") for name in names))


def _digest(source: str) -> str:
    """How a content security policy names the one inline style or script that may run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(assets=assets, draw=draw, colours=COLOURS)
    environment.filters.update(digest=_digest, addresses=addresses, count="{:,}".format)
    return environment
