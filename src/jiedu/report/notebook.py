"""Results in Jupyter: the report's own markup, with no script. A figure's formula is its tooltip."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup

from jiedu.commentary import Commentary
from jiedu.language.script import Language
from jiedu.report import audit, page
from jiedu.report.labels import LABELS
from jiedu.report.templating import assets
from jiedu.report.view import most_notable_first
from jiedu.tables.records import Table

if TYPE_CHECKING:
    from jiedu.claims import Claim

_SHOWN = 3
# The other classes stop MathJax from reading "$4 to $5" as a formula.
_CARD = Markup('<style>{}</style><div class="jiedu notebook tex2jax_ignore mathjax_ignore">{}</div>')


def commentary_html(commentaries: Sequence[Commentary]) -> str:
    shown = most_notable_first(commentaries)[:_SHOWN]
    body = Markup().join(page.article(commentary, with_sources=False) for commentary in shown)
    if len(commentaries) > _SHOWN:
        note = LABELS[shown[0].language]["shown"].format(_SHOWN, len(commentaries))
        body = Markup('<p class="hint">{}</p>').format(note) + body
    return str(_CARD.format(assets("report.css"), body))


def check_html(text: str, claims: Sequence[Claim], table: Table, language: Language) -> str:
    body = audit.article(text, claims, table, language, with_sources=False)
    return str(_CARD.format(assets("report.css"), body))
