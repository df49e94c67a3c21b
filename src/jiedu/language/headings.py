"""Telling a report's headings from its prose."""

import re

_LONGEST = 80  # Bytes, so a Chinese character counts as three.
_PROSE = re.compile(r"[,，%％]|[。！？；.!?;][\"'”’)）]*$|\d\.\d+\D*[万亿元]")


def _marked(number: str) -> str:
    """As in 一、, （一） and 1. A stop before a digit is a decimal point."""
    return rf"(?:[(（]?{number}[)）]、?|{number}(?:、|[.．](?!\d)))"


_HAN = "[一二三四五六七八九十]{1,3}"
HAN_NUMBERING = _marked(_HAN)
NUMBERING = rf"(?:{HAN_NUMBERING}|{_marked('[0-9]{1,2}')}|[①-⑳])"
# Prose also has chapters and "2.1 Revenue". In a table's label, such a number may be part of the name.
_OUTLINE = rf"第.{{1,3}}[章节][、：:\s]*|(?:{_HAN}|\d{{1,2}}(?:\.\d{{1,2}})*)[)）、.．\s](?!\d)"
_MARKS = re.compile(rf"^[#>*•\s-]*(?:(?:{NUMBERING}|{_OUTLINE})\s*)?")
_LEAD_IN = re.compile(
    r"\*\*([^*]{2,40}?)[：:.]?\*\*[：:]|\*\*([^*]{2,40}?)[：:.]\*\*|【([^】]{2,20})】[：:]?|([^\W\d][^\d：:,，。.]{1,23})[：:]"
)


def is_heading(paragraph: str) -> bool:
    """Marked as one, or short and without a sentence's punctuation."""
    return paragraph.startswith("#") or (len(paragraph.encode()) <= _LONGEST and not _PROSE.search(paragraph))


def unnumbered(paragraph: str) -> str:
    """Without its bullet, numbering or heading marks."""
    bold = paragraph.startswith("**")
    return "**" * bold + _MARKS.sub("", paragraph)


def lead_in(paragraph: str) -> tuple[str, str]:
    """The heading that a paragraph opens with, as in "偿债能力：……", and the rest."""
    found = _LEAD_IN.match(paragraph)
    if found is None:
        return "", paragraph
    return found[found.lastindex or 0], paragraph[found.end() :].strip()
