"""Reports and commentary cells, cut into passages that each know their headings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from jiedu.language.headings import is_heading, lead_in, unnumbered
from jiedu.language.periods import Period
from jiedu.tables.records import Cell, Remark


@dataclass(frozen=True)
class Passage:
    text: str
    place: str
    heading: str = ""  # The nearest one.
    context: tuple[str, ...] = ()  # The report's name and every heading so far, which may name who and when.
    entity: str | None = None  # These three are known for a cell of commentary.
    period: Period | None = None
    cell: Cell | None = None
    lead: str = ""  # The heading as it stood before the text, if they shared a line.


def report_passages(paragraphs: Sequence[str], name: str) -> Iterator[Passage]:
    """Each paragraph of prose. The report's own tables are left out."""
    heading, context = "", (name,)
    for number, paragraph in enumerate(paragraphs, 1):
        if paragraph.startswith("|") or not any(map(str.isalpha, paragraph)):
            continue
        bare = unnumbered(paragraph)
        if is_heading(paragraph):
            context += (bare,)  # type: ignore[assignment]
            is_caption = paragraph.startswith(("单位", "表", "图", "Table", "Figure", "!["))
            heading = heading if is_caption else bare.strip("*【】：: ")
            continue
        own, text = lead_in(bare)
        text, lead = text.replace("**", ""), bare.removesuffix(text).replace("**", "") if own else ""
        yield Passage(text, f"{name}, paragraph {number}", own or heading, context, lead=lead)


def remark_passages(remark: Remark, name: str) -> Iterator[Passage]:
    """A cell may hold several paragraphs, with headings of their own."""
    lines = [line.strip() for line in remark.text.splitlines() if line.strip()]
    place = f"{name}, {remark.cell.address}"
    for passage in list(report_passages(lines, name)) or [Passage(" ".join(lines), place)]:
        heading = passage.heading or remark.header
        yield replace(
            passage,
            place=place,
            heading=heading,
            entity=remark.entity,
            period=remark.period,
            cell=remark.cell,
        )
