"""`jiedu.check`: a table and a text in, a verdict on each claim out."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeGuard, get_args

from jiedu import files, limits, report, store
from jiedu.api.inputs import check_choice, subjects_of, tables_of
from jiedu.claims import Claim
from jiedu.claims.pairs import claims_by_table
from jiedu.claims.vocabulary import vocabulary
from jiedu.documents import DOCUMENT_SUFFIXES, read_paragraphs
from jiedu.errors import NoDataError, OptionError
from jiedu.facts import Settings, load_settings
from jiedu.language.notices import in_language
from jiedu.language.script import Language, language_of
from jiedu.tables import Source
from jiedu.tables.records import Table

Format = Literal["text", "json", "html"]
_MOST_CELLS = 6
_TABLES = (".csv", ".tsv", ".xls", ".xlsx", ".xlsm", ".ods", ".jsonl", ".gz")
_OTHERS = (".doc", ".rtf", ".odt", ".html", ".yaml", ".yml")


@dataclass(frozen=True)
class CheckResult:
    text: str
    claims: list[Claim]  # In the text's order.
    table: Table  # Of a file of many, the first that the text speaks of.
    language: Language
    warnings: list[str]
    format: str = "text"  # What it renders by default.

    @property
    def wrong(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.verdict == "wrong"]

    def to_dict(self) -> dict[str, Any]:
        return {"claims": [claim.to_dict() for claim in self.claims], "warnings": self.warnings}

    def to_text(self) -> str:
        """A line for each claim, with the correction or the reason under it, and then the counts."""
        phrases = vocabulary(self.language)["phrases"]
        lines = []
        for claim in self.claims:
            cells = [cell.address for cell in claim.cells]
            cited = " ".join(cells[:_MOST_CELLS]) + " …" * (len(cells) > _MOST_CELLS)
            lines.append(f"[{phrases[claim.verdict]}] {claim.text}" + (f"  ({cited})" if cited else ""))
            notes = (claim.expected and phrases["expected"] + claim.expected, claim.reason)
            lines += [f"    {note}" for note in notes if note]
        counts = Counter(claim.verdict for claim in self.claims)
        verdicts = {verdict: counts[verdict] for verdict in ("supported", "wrong", "unverifiable")}
        return "\n".join([*lines, phrases["summary"].format(claims=len(self.claims), **verdicts)])

    def render(self, format: str | None = None) -> str:
        format = report.format_among(get_args(Format), format or self.format, None)
        if format == "html":
            from jiedu.report import audit

            return audit.render(self.text, self.claims, self.table, self.language)
        return self.to_text() if format == "text" else json.dumps(self.to_dict(), ensure_ascii=False)

    def to_frame(self, library: str = "pandas") -> Any:
        """A row for each claim, in a pandas or polars frame."""
        from jiedu.report.frames import to_frame

        return to_frame(self.to_dict()["claims"], library)

    def _repr_html_(self) -> str:
        from jiedu.report.notebook import check_html

        return check_html(self.text, self.claims, self.table, self.language)


def check(
    table: Source | Table | list[Table],
    text: files.File,
    *,
    entity: str | None = None,
    period: str | int | None = None,
    lang: Language | None = None,
    settings: str | PathLike[str] | Settings | None = None,
    format: Format | None = None,
    output: str | PathLike[str] | None = None,
    **read_options: Any,
) -> CheckResult:
    """Test each claim of a text against a table.

    `text` is a txt, md or docx file, or the text itself. `entity` and `period` are what the text is about
    where it does not say; by default, the latest period. `lang` is the language of the corrections; by
    default, the text's. `format` is what the result renders by default. With `output` it is also saved there,
    in that format or the one that the name implies. Other keywords are those of `jiedu.tables.ReadOptions`.
    """
    check_choice("language", lang, (*get_args(Language), None))
    chosen = report.format_among(get_args(Format), format, output)
    words = _words(text)
    found = subjects_of(tables_of(table, read_options), load_settings(settings), entity, period)
    language = lang or language_of(words)
    runs = list(claims_by_table(words, found, language))
    claims = [claim for _, claims in runs for claim in claims]
    cited = dict.fromkeys(fact.series.facts for claim in claims for fact in claim.facts)
    warnings = [*runs[0][0].warnings, *(warning for facts in cited for warning in facts.warnings)]
    counts = Counter(claim.verdict for claim in claims)
    if not counts["supported"] and counts["wrong"] * 2 <= counts["unverifiable"]:
        advice = "name the entity with --entity" if len(found[0]) > 1 else "see it with `jiedu inspect`"
        warnings.append(
            f"The table supports nothing in this text. Check that it is the right table, or {advice}."
        )
    said = [in_language(warning, language) for warning in dict.fromkeys(warnings)]
    result = CheckResult(words, claims, runs[0][0], language, said, chosen)
    if output:
        inputs = [Path(each) for each in (table, text, settings) if _is_path(each)]
        store.write_file(output, f"{result.render()}\n".encode(), inputs=inputs)
    return result


def _is_path(source: object) -> TypeGuard[str | PathLike[str]]:
    """A string is text, unless it is one line that ends like a file's name."""
    if isinstance(source, str):
        return "\n" not in source and Path(source).suffix.lower() in (*DOCUMENT_SUFFIXES, *_TABLES, *_OTHERS)
    return isinstance(source, PathLike)


def _words(text: files.File) -> str:
    is_file = _is_path(text) or not isinstance(text, str)
    name = files.name_of(text) if is_file else ""
    if name.lower().endswith(_TABLES):
        raise OptionError("This is a table, not a text.", "Give the table first, then the text.", file=name)
    words = "\n".join(read_paragraphs(text, marked=True)) if is_file else str(text)
    words = words.replace("**", "") if is_file else words  # Markdown's bold may cut a figure.
    limits.check(len(words), limits.CHECKED_CHARACTERS, "characters", name)
    if not words.strip():
        raise NoDataError(
            "There is no text to check.", "Give a txt, md or docx file with text in it.", file=name
        )
    return words
