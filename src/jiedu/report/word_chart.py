"""A native Word chart: its own XML, and a small workbook so that "Edit Data" works."""

import io

import xlsxwriter
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm
from docx.text.paragraph import Paragraph

from jiedu.report.chart import FONTS, Chart, number_format
from jiedu.report.excel_chart import write_chart_data
from jiedu.report.templating import fill
from jiedu.report.text import printable

_INLINE = """
<w:drawing {namespaces}><wp:inline>
  <wp:extent cx="{width}" cy="{height}"/><wp:docPr id="{number}" name="Chart {number}"/>
  <a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart">
    <c:chart r:id="{relation}"/>
  </a:graphicData></a:graphic>
</wp:inline></w:drawing>"""


def add_chart(paragraph: Paragraph, chart: Chart, number: int, room: int) -> None:
    """`number` must be new to the document, and `room` is the width between the margins."""
    package, is_bars = paragraph.part.package, chart.kind == "bars"
    xml = printable(fill("chart.xml", "en", chart=chart, fonts=FONTS, number_format=number_format)).encode()
    part = Part(PackURI(f"/word/charts/chart{number}.xml"), CONTENT_TYPE.DML_CHART, xml, package)
    name = PackURI(f"/word/embeddings/chart{number}.xlsx")
    part.relate_to(Part(name, CONTENT_TYPE.SML_SHEET, _workbook(chart), package), RELATIONSHIP_TYPE.PACKAGE)
    drawing = parse_xml(
        _INLINE.format(
            namespaces=nsdecls("w", "wp", "a", "c", "r"),
            width=min(room, Cm(15 if is_bars or len(chart.values) > 12 else 12)),
            height=Cm(2.2 + 0.6 * len(chart.values) if is_bars else 5.7 if chart.plots[1:] else 5),
            number=number,
            relation=paragraph.part.relate_to(part, RELATIONSHIP_TYPE.CHART),
        )
    )
    next(drawing.iter(qn("wp:docPr"))).set("descr", printable(chart.caption))
    paragraph.paragraph_format.line_spacing = 1
    paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
    paragraph.add_run().element.append(drawing)


def _workbook(chart: Chart) -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        write_chart_data(workbook.add_worksheet("Sheet1"), 0, chart)
    return content.getvalue()
