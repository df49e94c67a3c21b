"""The Word document that a report starts from: ours, or the user's template."""

import io
import zipfile
from typing import NamedTuple

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import CONTENT_TYPE
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Pt, RGBColor
from lxml.etree import XMLSyntaxError

from jiedu.errors import UnreadableError
from jiedu.files import File, name_of, read_bytes
from jiedu.language.script import Language
from jiedu.report.chart import FONTS

_INK, _MUTED, _ACCENT = "1B2430", "5D6877", "1F4E79"
_TEMPLATE_TYPE = b"application/vnd.openxmlformats-officedocument.wordprocessingml.template.main+xml"


class _Look(NamedTuple):
    size: float
    colour: str
    before: float
    after: float
    bold: bool = False
    keep_with_next: bool = False
    outline: int | None = None


_LOOKS = {
    "Title": _Look(22, _INK, 0, 6, bold=True, keep_with_next=True),
    "Subtitle": _Look(10, _MUTED, 0, 10),
    "Heading 1": _Look(14, _ACCENT, 14, 5, bold=True, keep_with_next=True, outline=0),
    "Heading 2": _Look(12, _ACCENT, 12, 4, bold=True, keep_with_next=True, outline=1),
    "Body Text": _Look(10, _INK, 3, 3),
    "Quote": _Look(9.5, _MUTED, 3, 6),
    "Key Figure": _Look(13, _INK, 3, 3, bold=True),
    "Table Text": _Look(8.5, _INK, 2, 2),
}

_TABLE_STYLE = f"""
<w:style {nsdecls("w")} w:type="table" w:customStyle="1" w:styleId="ReportTable">
  <w:name w:val="Report Table"/>
  <w:tblPr>
    <w:tblBorders>
      <w:bottom w:val="single" w:sz="4" w:color="B9C2CD"/>
      <w:insideH w:val="single" w:sz="4" w:color="E1E6EC"/>
    </w:tblBorders>
    <w:tblCellMar><w:left w:w="90" w:type="dxa"/><w:right w:w="90" w:type="dxa"/></w:tblCellMar>
  </w:tblPr>
  <w:tcPr><w:vAlign w:val="center"/></w:tcPr>
  <w:tblStylePr w:type="firstRow">
    <w:rPr><w:b/></w:rPr><w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="E9F0F8"/></w:tcPr>
  </w:tblStylePr>
</w:style>"""


def new_document(language: Language, template: File | None) -> Document:
    """A document with every style that a report uses. A template's own styles are left as they are."""
    document = _blank(language) if template is None else _open(template)
    for name, look in _LOOKS.items():
        if template is None and name in document.styles:
            document.styles[name].delete()
        if name not in document.styles:
            _define(document, name, look)
    if "Report Table" not in document.styles:
        document.styles.element.append(parse_xml(_TABLE_STYLE))
    return document


def _open(template: File) -> Document:
    # A .dotx differs from a .docx only in its declared type, which python-docx refuses.
    content = io.BytesIO()
    try:
        with (
            zipfile.ZipFile(io.BytesIO(read_bytes(template))) as source,
            zipfile.ZipFile(content, "w") as copy,
        ):
            for name in source.namelist():
                part = source.read(name)
                if name == "[Content_Types].xml":
                    part = part.replace(_TEMPLATE_TYPE, CONTENT_TYPE.WML_DOCUMENT_MAIN.encode())
                copy.writestr(name, part)
        return docx.Document(content)
    except (zipfile.BadZipFile, KeyError, ValueError, XMLSyntaxError) as error:
        raise UnreadableError(
            "This is not a Word template.", "Save it from Word as .docx or .dotx.", file=name_of(template)
        ) from error


def _blank(language: Language) -> Document:
    document = docx.Document()
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = Cm(2.2)
    page.top_margin = page.bottom_margin = Cm(1.9)
    page.footer_distance = Cm(1)

    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = FONTS[0], Pt(10)
    normal.element.rPr.rFonts.set(qn("w:eastAsia"), FONTS[1])
    normal.element.rPr.append(OxmlElement("w:lang", {qn("w:val"): "en-GB", qn("w:eastAsia"): "zh-CN"}))
    if language == "zh":  # Quotation marks and dashes then take their Chinese forms.
        normal.element.rPr.rFonts.set(qn("w:hint"), "eastAsia")
    for mode in document.settings.element.xpath(".//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")  # Otherwise Word opens the report in "Compatibility Mode".

    footer = page.footer.paragraphs[0]
    footer.style.font.size = Pt(9)
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    number.append(footer.add_run("1").element)
    footer._p.append(number)
    document.core_properties.author = document.core_properties.comments = ""
    return document


def _define(document: Document, name: str, look: _Look) -> None:
    is_words_own = name not in ("Key Figure", "Table Text")
    style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=is_words_own)
    style.base_style = document.styles.default(WD_STYLE_TYPE.PARAGRAPH)
    style.quick_style = True
    style.font.size, style.font.color.rgb = Pt(look.size), RGBColor.from_string(look.colour)
    style.font.bold = look.bold or None
    layout = style.paragraph_format
    layout.space_before, layout.space_after = Pt(look.before), Pt(look.after)
    layout.line_spacing = 1.15 if name == "Body Text" else 1
    layout.keep_with_next = look.keep_with_next
    if name == "Quote":
        layout.left_indent = Cm(0.75)
    if look.outline is not None:
        style.element.pPr.append(OxmlElement("w:outlineLvl", {qn("w:val"): str(look.outline)}))
