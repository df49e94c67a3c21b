"""The result of `check` as HTML: the text, with each claim marked and each fault explained beneath it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup

from jiedu.language.script import Language
from jiedu.report.excerpts import excerpts
from jiedu.report.labels import LABELS
from jiedu.report.templating import fill
from jiedu.tables.records import Table

if TYPE_CHECKING:
    from jiedu.claims import Claim


def render(text: str, claims: Sequence[Claim], table: Table, language: Language) -> str:
    body = article(text, claims, table, language)
    return fill("report.html", language, title=LABELS[language]["check"], article=body)


def article(
    text: str, claims: Sequence[Claim], table: Table, language: Language, *, with_sources: bool = True
) -> Markup:
    cited = excerpts(table, {cell for claim in claims for cell in claim.cells}) if with_sources else []
    paragraphs = _paragraphs(text, claims)
    return Markup(
        fill("audit.html", language, paragraphs=paragraphs, claims=claims, table=table, excerpts=cited)
    )


def _paragraphs(text: str, claims: Sequence[Claim]) -> list[list[tuple[str, Claim | None]]]:
    """The text's lines, each cut into claims and what lies between them."""
    paragraphs: list[list[tuple[str, Claim | None]]] = [[]]
    done = 0
    for claim in [*sorted(claims, key=lambda claim: claim.start), None]:
        first, *others = text[done : claim.start if claim else None].split("\n")
        paragraphs[-1].append((first, None))
        paragraphs += [[(line, None)] for line in others]
        if claim:
            paragraphs[-1].append((text[claim.start : claim.end], claim))
            done = claim.end
    return [paragraph for paragraph in paragraphs if any(piece.strip() for piece, _ in paragraph)]
