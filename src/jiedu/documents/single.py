"""One txt, md, docx or pdf file as paragraphs."""

import io
import re
from pathlib import PurePath
from typing import Any

from jiedu import files
from jiedu.errors import UnreadableError, needs_extra
from jiedu.language.headings import NUMBERING

DOCUMENT_SUFFIXES = (".txt", ".md", ".markdown", ".docx", ".pdf")

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MARKS = {f"{_WORD}tab": " ", f"{_WORD}br": " ", f"{_WORD}cr": " ", f"{_WORD}noBreakHyphen": "-"}
# Text that Word keeps but does not show: moved text's old place, and a text box's copy for old versions.
_UNSHOWN = (f"{_WORD}moveFrom", "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")
_OUTLINED = "w:pPr/w:outlineLvl[@w:val < 9]"  # Level 9 is body text.
_OPENS_ITEM = re.compile(rf"[#>|*•-]|{NUMBERING}")
_ENDS_SENTENCE = re.compile(r"[.!?:。！？：][\"'”’)）]*$")


def read_text(file: files.File) -> str:
    """The document's paragraphs, one to a line."""
    return "\n".join(read_paragraphs(file))


def read_paragraphs(file: files.File, marked: bool = False) -> list[str]:
    """Headings, paragraphs and table cells, in reading order. The kind of file is told from its contents.

    `marked` starts a Word heading with "# " and a Word table's cell with "| ", as Markdown has them.
    """
    name, content = files.name_of(file), files.read_bytes(file)
    suffix = PurePath(name).suffix.lower()
    if content.startswith(b"PK\x03\x04"):
        paragraphs = _docx(content, name, marked)
    elif content.startswith(b"%PDF") or suffix == ".pdf":
        paragraphs = _unwrap(_pdf(content, name))
    elif content.startswith((b"\xd0\xcf\x11\xe0", b"{\\rtf")) or suffix == ".docx":
        raise UnreadableError(
            "This is an old, damaged or password-protected Word file.", "Save it as .docx.", file=name
        )
    elif "\0" in (text := files.decode(content, name)):
        raise UnreadableError("This is not a text document.", "Give a txt, md, docx or pdf file.", file=name)
    else:
        paragraphs = _unwrap(text)
    return [paragraph.strip() for paragraph in paragraphs if paragraph.strip()]


def _unwrap(text: str) -> list[str]:
    """Lines to paragraphs. A line runs on into the next when it is long and stops in mid-sentence."""
    paragraphs: list[list[str]] = []
    previous = ""
    for line in map(str.strip, text.splitlines()):
        is_long = len(previous.encode(errors="replace")) >= 60  # A Chinese character counts as three.
        is_open = is_long and previous[0] not in "#|" and not _ENDS_SENTENCE.search(previous[-6:])
        if line and is_open and not _OPENS_ITEM.match(line):
            paragraphs[-1].append(line if max(previous[-1], line[0]) >= "\u3000" else f" {line}")
        else:
            paragraphs.append([line])
        previous = line
    return ["".join(lines) for lines in paragraphs]


def _docx(content: bytes, name: str, marked: bool) -> list[str]:
    import docx

    try:
        document = docx.Document(io.BytesIO(content))
        body, styles = document.element.body, document.styles.element
    except Exception as error:  # The zip, XML and package layers each raise errors of their own.
        raise UnreadableError(
            "This is not a Word document, or it is damaged.", "Save it again as .docx.", file=name
        ) from error
    for element in list(body.iter(*_UNSHOWN)):
        element.getparent().remove(element)
    # Walk the XML: `Paragraph.text` leaves out tracked insertions and form fields.
    paragraphs: dict[Any, list[str]] = {paragraph: [] for paragraph in body.iter(f"{_WORD}p")}
    for piece in body.iter(f"{_WORD}t", *_MARKS):
        if (paragraph := next(piece.iterancestors(f"{_WORD}p"), None)) is not None:
            paragraphs[paragraph].append(_MARKS.get(piece.tag) or piece.text or "")
    texts = {paragraph: text for paragraph, pieces in paragraphs.items() if (text := "".join(pieces).strip())}
    if not marked:
        return list(texts.values())
    headings = set(styles.xpath(f"w:style[{_OUTLINED} or w:name/@w:val='Title']/@w:styleId"))
    return [_mark(paragraph, headings) + text for paragraph, text in texts.items()]


def _mark(paragraph: Any, headings: set[str]) -> str:
    if paragraph.xpath("ancestor::w:tc"):
        return "| "
    return "# " if paragraph.style in headings or paragraph.xpath(_OUTLINED) else ""


def _pdf(content: bytes, name: str) -> str:
    with needs_extra("topics"):
        import pypdf

    try:
        text = "\n".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(content)).pages)
    except Exception as error:  # pypdf documents that a broken file may raise anything.
        raise UnreadableError(
            "This PDF is damaged or needs a password.", "Save an unprotected copy.", file=name
        ) from error
    if not text.strip():
        raise UnreadableError("This PDF holds only images.", "Run text recognition (OCR) on it.", file=name)
    return text
