"""The words that a table lends to a text: its owner's name, whole or shortened, a row's name, or a unit."""

import re
from collections.abc import Iterator
from typing import Any

from jiedu.edat.pattern.frame import NOW, Frame, Pick
from jiedu.facts import Formatter

Name = tuple[Any, ...]  # ("name", source, form, count), ("member", pick, form) or ("unit", pick).

HEADS = ("name", "member", "unit")

_LEGAL_FORM = re.compile(
    r"(?:股份|集团)?有限(?:责任)?公司$|,? (?:Ltd|Limited|Inc|plc|PLC|Corp|LLC|Co|AG)\.?$"
)
_AFTER_NUMBER = re.compile(r"\D*$")
_LONGEST = 6  # Characters or words.


def all_names(picks: list[Pick], by_position: bool, is_titled: bool) -> Iterator[Name]:
    """Of two that always agree, the first is taken. `is_titled`: titles differ, and may hold names."""
    yield from (("member", pick, form) for form in ("whole", "lower", "short") for pick in picks)
    yield from (("unit", pick) for pick in picks if by_position)
    yield from (("name", "entity", form, 0) for form in ("whole", "short"))
    for source in ("entity", "bare", *["title"] * is_titled):
        yield from (
            ("name", source, form, n) for form in ("first", "but_last") for n in range(1, _LONGEST + 1)
        )
    yield from [("name", "title", "whole", 0)] * is_titled


def text_of(name: Name, frame: Frame) -> str:
    """Empty if the table has none."""
    if name[0] == "name":
        whole = frame.facts.table.title if name[1] == "title" else frame.facts.entity
        return _shortened(whole.removeprefix("The ") if name[1] == "bare" else whole, *name[2:])
    member = frame.member(name[1])
    if name[0] == "unit":
        fact = frame.figure((name[1], ""), NOW)
        found = fact and _AFTER_NUMBER.search(Formatter(frame.facts.language).figure(fact, exact=True))
        return found[0].strip() if found else ""
    if name[2] == "lower":
        return member[:1].lower() + member[1:] if member[:2].istitle() else member
    return _without_shared_end(member, frame.members) if name[2] == "short" else member


def _shortened(name: str, form: str, count: int) -> str:
    if form == "whole":
        return name
    name = _LEGAL_FORM.sub("", name)
    joint = " " * name.isascii()
    parts = name.split() if joint else list(name)
    kept = {"short": parts, "first": parts[:count], "but_last": parts[:-count]}[form]
    text = joint.join(kept).rstrip(",")
    # One character is no name, and a title's date is not part of one.
    return text if len(text) > 1 and not (count and re.search(r"\d", text)) else ""


def _without_shared_end(member: str, members: list[str]) -> str:
    """Among water companies, "Ormeby Water" is Ormeby."""
    ends = (member[at:] for at in range(1, len(member)) if member[at] == " " or not member.isascii())
    return member.removesuffix(next((end for end in ends if all(one.endswith(end) for one in members)), ""))
