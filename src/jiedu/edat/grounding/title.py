"""The parts of a title that a sentence may copy. Each is copied whole, so the subject cannot change."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from jiedu.edat.grounding.headings import SELECTION, Headings, headings_of
from jiedu.language.units import split_unit

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ch|il|ust|ber)|e|y|t)?\.?"
_YEAR = r"(?:FY ?)?(?:1[6-9]|2[01])\d\d(?:/\d{2,4})?"
_TIME_WORD = (
    rf"(?:{_YEAR}|{_MONTH}|[QH][1-4]|FY|\d\d?(?:st|nd|rd|th)?|first|second|third|fourth|quarters?|half|fiscal"
    r"|financial|years?|seasons?|spring|summer|autumn|fall|winter|week|end|the|of|to|and|until|through)"
)
_TIME = re.compile(
    rf",?\s+(?P<lead>(?:from|between|in|as of|as at|as on|for|during|since|until|on)\s+)?"
    rf"(?P<time>(?:{_TIME_WORD}\b[ ,–-]+)*{_YEAR}\b(?: (?:season|fiscal year|financial year)\b)?)"
    r"(?(lead)(?! (?:U\.S\. )?(?:dollars|prices))|$)",
    re.IGNORECASE,
)
_PHRASE_END = re.compile(r"$|,| \(| (?:in|by|with|and|for|as|at|on|among|to|from|worldwide)\b")
_GROUPING = re.compile(r",\s+(?:sorted |broken down )?by\s.*$")
_LOOSE_END = re.compile(
    r",? (?:(?:with|and) (?:an? )?(?:forecast|projection|estimate).*|in|in the \w+ years?)$"
)
_NOTE = re.compile(r"\s*\(([^()]*)\)$")
_SCALE = re.compile(r"in (?:1[,.]?000|thousand|[mb]illion|trillion)s?\b(?!.* per )")
_QUESTION = re.compile(
    r"\?|^(?:how|what|which|who|why|when|where|do|did|have|are|is|if|would|please)\s", re.I
)
_AFTER_HEAD = re.compile(
    r" (?:of|in|on|for|from|to|at|by|per|with|among|worldwide|\w+ed (?:by|in|to|from))\b"
)
_LIST = re.compile(r"(?:the )?(?:leading|most|top|largest|biggest|best|main|major|highest)\b", re.IGNORECASE)
_QUANTITIES = (
    "number", "share", "value", "volume", "rate", "price", "revenue", "revenues", "sales", "income",
    "turnover", "expenditure", "spending", "production", "consumption", "population", "employment",
)  # fmt: skip
_WHO = re.compile(r"\b(?:who|that|which)\b")
_ANSWER = re.compile(
    r"^(?:I|yes|no|not|never|none|will|would|do|does|did|have|has|\w+n['’]t)\b|\b(?:not|never|disagree)\b",
    re.I,
)
_COUNT = re.compile(r"^(?:total )?number of ", re.IGNORECASE)


class Title(NamedTuple):
    whole: str = ""  # Without its unit, which the figures bring.
    subject: str = ""  # What is measured: the whole, without its time.
    owner: str = ""  # "Norway" in "Norway: Population"; it is in neither of the above.
    when: str = ""  # Its time, where that is one time and not a range.
    note: str = ""  # A closing bracket that qualifies the figures: " (per 1,000 people)".
    question: str = ""
    headings: Headings = Headings()

    @property
    def heading(self) -> str:
        return self.headings.last

    @property
    def is_plural(self) -> bool:
        head = _AFTER_HEAD.split(self.subject, maxsplit=1)[0]
        return head.endswith("s") and not head.endswith(("ss", "us", "'s"))

    @property
    def is_list(self) -> bool:
        """Whether it names the rows ("Leading exporters"), not the figures ("Value of exports")."""
        return _LIST.match(self.subject) is not None

    @property
    def is_selection(self) -> bool:
        return SELECTION.search(self.whole or self.question) is not None

    def measures(self, label: str, rows: Iterable[str] = ()) -> bool:
        """Whether the subject is the quantity that a column is headed with or, with no header, any."""
        head = _AFTER_HEAD.split(self.subject, maxsplit=1)[0].lower().split()[-1:]
        words = label.lower().replace("percentage", "share").split() or _QUANTITIES
        if _WHO.search(self.subject) and any(map(_ANSWER.search, rows)):
            return False  # Such rows say what people do instead, so they are not groups of those who do.
        return not self.is_list and any(word.replace("percentage", "share") in words for word in head)

    @property
    def before_time(self) -> int:
        """How much of the whole comes before its time or grouping."""
        found = _TIME.search(self.whole) or _GROUPING.search(self.whole)
        return found.start() if found else len(self.whole)

    @property
    def counted(self) -> str:
        """What follows "Number of"."""
        return _COUNT.sub("", self.subject) if _COUNT.match(self.subject) and not self.note else ""


def title_of(text: str, has_unit: bool) -> Title:
    """`has_unit`: the figures print their own unit, so the title need not."""
    text = " ".join(text.replace("\\n", " ").replace("*", "").split())
    headings = headings_of(text)
    if _QUESTION.search(text):
        return Title(question=text, headings=headings)
    note = ""
    if (bracket := _NOTE.search(text)) and not bracket[1].isupper():
        is_unit = has_unit and (split_unit(text)[0] == text[: bracket.start()] or _SCALE.match(bracket[1]))
        text, note = text[: bracket.start()], "" if is_unit else bracket[0]
    owner, _, whole = text.rpartition(": ")
    # "Euro area: …" has an owner. "Gender pay gap: …" is a theme, and nothing is "in" it.
    is_name = sum(word.islower() and word not in ("of", "and", "the") for word in owner.split()) < 2
    if len(owner.split()) > 4 or _TIME.search(owner) or not is_name:
        owner, whole = "", text
    whole = whole.rstrip(". ")
    # A time can be cut out only where it ends a phrase: not from "during the 2018 flu season".
    is_woven_in = any(not _PHRASE_END.match(whole, time.end()) for time in _TIME.finditer(whole))
    subject = _LOOSE_END.sub("", _TIME.sub("", _GROUPING.sub("", whole)))
    return Title(
        whole,
        "" if is_woven_in or re.search(rf"{_YEAR}|: ", subject) else subject,
        owner,
        "" if is_woven_in else _when(whole),
        note,
        headings=headings,
    )


def _when(title: str) -> str:
    time = _TIME.search(title)
    if not time or len(re.findall(_YEAR, title)) > 1 or re.search(r"\b(?:to|and)\b|[–-]", time["time"]):
        return ""
    return (
        time["time"]
        if (time["lead"] or "in ").lower() in ("in ", "as of ", "as on ", "during ", "on ")
        else ""
    )
