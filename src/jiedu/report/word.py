"""Word: real headings, tables and charts."""

import io
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache

from docx.document import Document
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Emu
from docx.table import Table
from docx.text.paragraph import Paragraph

from jiedu.commentary import Commentary
from jiedu.files import File
from jiedu.report.text import printable
from jiedu.report.view import ILLUSTRATED, Report, figures_in, most_notable_first, own_text
from jiedu.report.word_chart import add_chart
from jiedu.report.word_styles import new_document

_PLACEHOLDER = "{{report}}"
_MINUS = re.compile(r"(?<![0-9A-Za-z])-(?=[0-9$€£¥])")  # Word would break a line after this sign.
_LISTED_CELLS = 4


def render(commentaries: Sequence[Commentary], template: File | None = None) -> bytes:
    reports = [Report(commentary) for commentary in most_notable_first(commentaries)]
    document = new_document(commentaries[0].language, template)
    body = _Body(document)
    if len(reports) == 1:
        title = reports[0].title
        body.paragraph(title, "Title")
        _report(body, reports[0], "Heading 1", illustrated=True)
    else:
        title = reports[0].collection_title
        body.paragraph(title, "Title")
        _index(body, reports)
        for number, report in enumerate(reports):
            heading = body.paragraph(report.title, "Heading 1")
            heading.paragraph_format.page_break_before = number <= ILLUSTRATED
            _bookmark(heading, number)
            _report(body, report, "Heading 2", illustrated=number < ILLUSTRATED)
    body.close()
    properties = document.core_properties
    properties.title = printable(title)[:255]
    properties.created = properties.modified = datetime.now(UTC)
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


class _Body:
    """Writes ahead of a marker paragraph, which unlike appending costs no more in a long document."""

    def __init__(self, document: Document) -> None:
        self.document = document
        places = [p for p in document.paragraphs if "".join(p.text.split()) == _PLACEHOLDER]
        if not places and len(document.element.body) == 2:  # A new document's one empty paragraph.
            places = [p for p in document.paragraphs if not p.runs and not p.text]
        self.marker = places[0] if places else document.add_paragraph()
        page = document.sections[-1]
        self.width = (page.page_width or Cm(21)) - (page.left_margin or 0) - (page.right_margin or 0)
        self.drawings = document.part.next_id + 1000  # Clear of the template's own, in headers too.
        self.style_id = cache(lambda name: document.styles[name].style_id)

    def paragraph(self, text: str, style: str = "Body Text") -> Paragraph:
        return self.write(self.marker.insert_paragraph_before(), text, style)

    def write(self, paragraph: Paragraph, text: str, style: str) -> Paragraph:
        paragraph._p.style = self.style_id(style)  # Setting it by name would search the styles each time.
        for number, stretch in enumerate(_MINUS.split(printable(text)) if text else ()):
            run = paragraph.add_run(stretch)
            if number:
                run.element.insert(0, OxmlElement("w:noBreakHyphen"))
        return paragraph

    def table(self, rows: Sequence[Sequence[str]], shares: Sequence[float], key_row: int = -1) -> Table:
        table = self.document.add_table(0, len(shares), "Report Table")
        table.autofit = False
        for column, share in zip(table.columns, shares, strict=True):
            column.width = Emu(int(self.width * share))
        for number, texts in enumerate(rows):
            row = table.add_row()
            row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit" if number else "w:tblHeader"))
            for cell, text in zip(row.cells, texts, strict=True):
                style = "Key Figure" if number == key_row else "Table Text"
                paragraph = self.write(cell.paragraphs[0], text, style)
                if not number:
                    paragraph.paragraph_format.keep_with_next = True
        self.marker._p.addprevious(table._tbl)
        return table

    def close(self) -> None:
        """A paragraph must follow a table, and the marker may carry the template's section break."""
        self.marker.clear()


def _index(body: _Body, reports: list[Report]) -> None:
    say = reports[0].say
    limit = [say["charts_limited"].format(ILLUSTRATED)] if len(reports) > ILLUSTRATED else []
    body.paragraph(" · ".join([say["report_count"].format(len(reports)), *limit]), "Subtitle")
    rows = [(str(number), f"{r.name} {r.code}".strip(), r.finding) for number, r in enumerate(reports, 1)]
    table = body.table([("#", say["name"], say["finding"]), *rows], (0.08, 0.27, 0.65))
    for number, row in enumerate(table.rows[1:]):
        paragraph = row.cells[1].paragraphs[0]
        link = OxmlElement("w:hyperlink", {qn("w:anchor"): f"report_{number}"})
        for run in paragraph.runs:
            run.underline = True
            link.append(run.element)
        paragraph._p.append(link)


def _bookmark(heading: Paragraph, number: int) -> None:
    identity = {qn("w:id"): str(100_000 + number)}  # Clear of the template's own.
    heading._p.insert(1, OxmlElement("w:bookmarkStart", {**identity, qn("w:name"): f"report_{number}"}))
    heading._p.append(OxmlElement("w:bookmarkEnd", identity))


def _report(body: _Body, report: Report, heading: str, *, illustrated: bool) -> None:
    if report.subtitle:
        body.paragraph(report.subtitle, "Subtitle")
    if illustrated:
        _summary(body, report, heading)
    for number, section in enumerate(report.sections):
        if section.topic:
            body.paragraph(section.topic, heading)
        last = body.paragraph(own_text(section))
        for quote in section.quotes:
            last = body.paragraph(f"“{quote.text}” — {quote.source}", "Quote")
        if illustrated and (chart := report.charts[number]):
            last.paragraph_format.keep_with_next = True
            body.drawings += 1
            add_chart(body.paragraph(""), chart, body.drawings, body.width)
    if report.commentary.warnings:
        body.paragraph(report.say["notes"], heading)
        for warning in report.commentary.warnings:
            body.paragraph(warning)
    if illustrated:
        _traces(body, report, heading)


def _summary(body: _Body, report: Report, heading: str) -> None:
    if report.tiles or report.verdicts:
        body.paragraph(report.say["summary"], heading)
    if tiles := report.tiles:
        columns = [(tile.name, tile.value.text, tile.change.text if tile.change else "") for tile in tiles]
        rows = [row for row in zip(*columns, strict=True) if any(row)]
        body.table(rows, [1 / len(tiles)] * len(tiles), key_row=1)
        body.paragraph("", "Table Text")
    for topic, verdict in report.verdicts:
        paragraph = body.paragraph(topic + report.say["colon"])
        paragraph.runs[0].bold = True
        body.write(paragraph, verdict.text, "Body Text")


def _traces(body: _Body, report: Report, heading: str) -> None:
    say, rows = report.say, []
    for text, fact in (figure for section in report.sections for figure in figures_in(section)):
        addresses = [cell.address for cell in fact.cells]
        listed = ", ".join(addresses[:_LISTED_CELLS]) + (" …" if addresses[_LISTED_CELLS:] else "")
        rows.append((text, report.meaning(fact), report.formula(fact), listed))
    if rows:
        body.paragraph(say["figures"], heading)
        header = (say["figure"], say["meaning"], say["formula"], say["cells"])
        body.table([header, *dict.fromkeys(rows)], (0.16, 0.33, 0.36, 0.15))
