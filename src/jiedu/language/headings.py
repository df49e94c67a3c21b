"""Telling a report's headings from its prose."""

import re

_LONGEST = 80  # Bytes, so a Chinese character counts as three.
_PROSE = re.compile(r"[,，%％]|[。！？；.!?;][\"'”’)）]*$|\d\.\d+\D*[万亿元]")
_NUMBERING = re.compile(
    r"^[#>*•\s-]*(?:第.{1,3}[章节][、：:\s]*|[(（]?(?:[一二三四五六七八九十]+|\d{1,2}(?:\.\d{1,2})*)[)）、.．\s](?!\d)\s*)?"
)
_LEAD_IN = re.compile(
    r"\*\*([^*]{2,40}?)[：:.]?\*\*[：:]|\*\*([^*]{2,40}?)[：:.]\*\*|【([^】]{2,20})】[：:]?|([^\W\d][^\d：:,，。.]{1,23})[：:]"
)


def is_heading(paragraph: str) -> bool:
    """Marked as one, or short and without a sentence's punctuation."""
    return paragraph.startswith("#") or (len(paragraph.encode()) <= _LONGEST and not _PROSE.search(paragraph))


def unnumbered(paragraph: str) -> str:
    """Without its bullet, numbering or heading marks."""
    bold = paragraph.startswith("**")
    return "**" * bold + _NUMBERING.sub("", paragraph)


def lead_in(paragraph: str) -> tuple[str, str]:
    """The heading that a paragraph opens with, as in "偿债能力：……", and the rest."""
    found = _LEAD_IN.match(paragraph)
    if found is None:
        return "", paragraph
    return found[found.lastindex or 0], paragraph[found.end() :].strip()
