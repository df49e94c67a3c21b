"""Works out when a clause is true, from its slots and its words. One that could mislead gets no meaning."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from jiedu.edat.clause import Clause
from jiedu.edat.focus import CHANGES, FIGURES
from jiedu.edat.wording import Word, Wording

# Slot: the traits that it needs, and the dimensions that it names. A leading dot stands for the base.
_SLOTS = {
    "entity": ("entity", "entity"),
    "label": ("label", "label"),
    "whole": ("whole titled stayed new:title", "subject"),
    "question": ("question titled stayed new:title", "subject"),
    "subject": ("subject alone new:subject", "subject label"),
    "counted": ("counted alone count new:subject", "subject label"),
    "when": ("when", ""),
    "period": ("period", "period"),
    "periods": ("values", "periods"),
    "then": (".", ""),
    "value": ("new:value", ""),
    "values": ("values new:values", ""),
    "share": ("share new:share", ""),
    "shares": ("shares new:shares", ""),
    "largest": ("largest new:largest", ""),
    "before": ("new:.before", ""),
    "move": (".move", ""),
    **{form: (f".{form} new:.{form}", "") for form in CHANGES},
}
_GAPS = {".year", ".month", ".quarter", ".adjacent", ".year_end"}
_REMARKS = {"steady", "stable", "highest", "lowest", "peak", "biggest", "leader", "second", "third", ".flat"}
_OVER_TIME = {"steady", "stable", "values", "shares", "largest"}
# "Grew by 2.3%" may be how a house words the value of a growth rate. Elsewhere it would be false.
_VALUE_AS_CHANGE = re.compile(
    r"(?:\bby |\{move:[^{}至]*\}(?: of)? ?[了为约达]*)(?:(?:about|around|approximately|some|roughly) )?"
    r"\{(?:values?|before|shares?)\}|\{(?:value|share)\} \{move"
)
# "12% of {label} were {entity}" and 占{label} make a part or a whole of something that may be neither.
_AS_PART = re.compile(r"\{value\} (?:of|had|was|were|are|is|\{(?:label|entity|subject))|占\{(?:label|entity)")
_AS_NOUN = re.compile(r"\b(?:the|an?|highest|lowest|largest|its|their) \{label\}", re.IGNORECASE)
_CONTRAST = re.compile(r"compar|from|versus|\bvs|against|[从由自较比]", re.IGNORECASE)


class Style(NamedTuple):
    """What training found out about a clause in the house's own words."""

    needs: frozenset[str]
    names_label: bool = False  # It calls its indicator by a name that only this house uses.
    is_verbatim: bool = True  # With no figure in it, its words are not read for conditions.


class Meanings:
    def __init__(self, wording: Wording, usage: Mapping[str, int]) -> None:
        """`usage`: how often the house uses each direction word, to pair each with its usual opposite."""
        self.wording, self.usage = wording, usage

    def clause(self, text: str, opens: bool, base: str, style: Style | None = None) -> Clause | None:
        """Without a style, every word must be in wording.yaml."""
        words = self.wording.scan(text)
        if (
            style
            and style.is_verbatim
            and not any(word.meaning in FIGURES for word in words if word.kind == "slot")
        ):
            words = tuple(word for word in words if word.kind == "slot")  # A verdict is kept word for word.
        elif not style and (any(word.kind == "foreign" for word in words) or not _is_balanced(text)):
            return None
        text = self._rewritten(text, words)
        slots = {
            word.meaning if word.kind == "slot" else "move" for word in words if word.kind in ("slot", "move")
        }
        conditions = {trait for word in words if word.kind == "condition" for trait in word.meaning.split()}
        learned = style.needs if style else frozenset()
        if not _is_sound(text, slots, conditions, style is not None):
            return None
        if "move" not in slots and not {f"{base}.up", f"{base}.down"} & learned:
            text = re.sub(rf"\{{({'|'.join(CHANGES)})\}}", r"{\1:signed}", text)

        needs = {trait for slot in slots for trait in _SLOTS[slot][0].split()}
        needs |= {trait for trait in conditions if trait[0] != "+"} - {"composed", "share"}
        needs |= _of_names(text)
        named = {name for slot in slots for name in _SLOTS[slot][1].split()}
        named |= {trait[1:] for trait in conditions if trait[0] == "+"}
        named |= {"label"} if style and style.names_label else set()
        says = {f"said:{name}" for name in named}
        claim = _of_claim(slots, conditions, base)
        if not (claim or style or "new:title" in needs) and any(word.kind == "verbs" for word in words):
            return None  # It asserts something, and we cannot tell what.
        needs |= claim - says
        if "said:period" in needs and "said:periods" in says:
            return None
        needs = {re.sub(r"(?:^|(?<=:))\.", base + ".", trait).rstrip(".") for trait in needs}
        return Clause(text, opens, base, frozenset(needs | learned), frozenset({*says, "stayed"}))

    def _rewritten(self, text: str, words: tuple[Word, ...]) -> str:
        for word in reversed(words):
            if word.kind == "bounds":
                text = text[: word.start] + text[word.end :].lstrip()
            elif word.kind == "move":
                is_up, opposites = self.wording.moves[word.text.lower()]
                pair = [word.text.lower(), max(opposites, key=lambda other: self.usage.get(other, 0))]
                text = f"{text[: word.start]}{{move:{'/'.join(pair if is_up else pair[::-1])}}}{text[word.end :]}"
        return text


def _is_balanced(text: str) -> bool:
    return all(text.count(a) == text.count(b) for a, b in ("()", "（）", "“”")) and not text.count('"') % 2


def _is_sound(text: str, slots: set[str], conditions: set[str], is_style: bool) -> bool:
    """Each word that points at something must have that thing in its own clause."""
    compares = bool(slots & {"move", "before", *CHANGES}) or ".flat" in conditions
    has_base = bool("then" in slots or conditions & _GAPS)
    if is_style:
        return not _VALUE_AS_CHANGE.search(text)
    return all(
        [
            not _VALUE_AS_CHANGE.search(text) and not _AS_PART.search(text),
            compares or not has_base,
            "before" not in slots or has_base or ("move" in slots and _CONTRAST.search(text)),
            "move" in slots or not (slots & set(CHANGES) or conditions & {"steady", ".slight", ".sharp"}),
            bool(slots & {"share", "shares"}) == ("share" in conditions),
            not ("move" in slots and slots & {"share", "shares", "values"}),
            ("largest" in slots) == ("composed" in conditions),
            not conditions & {".good", ".bad"} or slots & {"label", *FIGURES},
        ]
    )


def _of_names(text: str) -> set[str]:
    """ "The {label}" suits Revenue, but not Agriculture."""
    links = re.findall(r"\{(?:whole|subject|counted)(:\w+)?\}", text)
    return {"owned" if link else "unowned" for link in links} | ({"noun"} if _AS_NOUN.search(text) else set())


def _of_claim(slots: set[str], conditions: set[str], base: str) -> set[str]:
    """A claim needs the reader to know whose it is, of what, and when."""
    figures = slots & {*FIGURES, "largest"}
    if not (figures or "move" in slots or conditions & _REMARKS):
        return set()
    needs = {"said:entity", "said:label", "said:subject"}
    if slots & {"values", "shares"}:
        needs.add("said:periods")
    elif figures - {"largest"} or not (slots | conditions) & _OVER_TIME:
        needs.add("said:period")
    if "estimate" not in conditions:
        needs.add("actual")
    if "move" in slots and not figures:
        needs.add("new:.move")
    elif not figures:
        needs.add("new:remark")
    is_implied = not ("then" in slots or conditions & {*_GAPS, "steady"})
    if slots & {"move", "before", *CHANGES} and is_implied:
        needs.add(".regular" if base == "last" else "never")
    return needs
