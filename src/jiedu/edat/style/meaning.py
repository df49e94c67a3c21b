"""Works out when a clause is true, from its slots and its words. One that could mislead gets no meaning."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from jiedu.edat.grounding.clause import Clause
from jiedu.edat.grounding.focus import CHANGES, FIGURES
from jiedu.edat.style.wording import Word, Wording

# Slot: the traits that it needs, and the dimensions that it names. A leading dot stands for the base.
_SLOTS = {
    "entity": ("entity", "entity"),
    "label": ("label", "label"),
    "whole": ("whole titled stayed new:title", "subject"),
    "question": ("question titled stayed new:title", "subject"),
    "subject": ("subject titled new:subject", "subject"),
    "counted": ("counted titled alone count new:subject", "subject label"),
    "when": ("when", ""),
    "heading": ("heading", ""),
    "period": ("period", "period"),
    "periods": ("values undated:periods", "periods"),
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
_REMARKS = {
    "next",
    "steady",
    "stable",
    "highest",
    "lowest",
    "peak",
    "biggest",
    "leader",
    "second",
    "third",
    ".flat",
}
_OVER_TIME = {"steady", "stable", "values", "shares", "largest"}
# "Grew by 2.3%" may be how a house words the value of a growth rate. Elsewhere it would be false.
_YEAR = re.compile("[年岁]|year|annual", re.IGNORECASE)
_WORD_NEEDS = {
    "money": re.compile(r"(?:generated|earned|spent|burned|invested) \{value\} of \{label\}"),
    "positive": re.compile(r"(?:盈利|赚得?|流入|profit of |earn(?:ed|ing) |surplus of )\{value\}"),
}
_VALUE_AS_CHANGE = re.compile(
    r"(?:\bby |\{move:[^{}至]*\}(?: of)? ?[了为约达]*)(?:(?:about|around|approximately|some|roughly) )?"
    r"\{(?:values?|before|shares?)\}|\{(?:value|share)\} \{move"
)
# "12% of {label} were {entity}" and 占{label} make a part or a whole of something that may be neither.
_AS_PART = re.compile(
    r"\{value\} (?:of|had|was|were|are|is|(?:in )?\{(?:label|subject)|\{entity)|占\{(?:label|entity)"
    r"|(?:leading|top|largest|biggest) \{label"
)
# What the words round a name need of it.
_NAME_NEEDS = {
    # "The revenue" and "revenue rose", but not "the 0-14 years".
    "noun": r"(?<!figure for )(?<!\} for )\{label\}(?= \w)|\w(?<!for) \{label\}",
    # In a new sentence, "the figure" of a table with several columns could be any of them.
    "one_label": r"^The figure for \{entity",
    # Over several rows, the title's subject is no one row's figure.
    "alone": r"^(?!.*(?:\{entity|for \{label)).*\{subject",
    "several": r"^\W*\{entity\}\{label\}[为分]",  # Otherwise the name adds nothing.
    "a_list": r"among \{subject",
    "a_quantity": r"^(?=.*(?:\{entity|for \{label))(?!.*among \{subject).*\{subject",
    # A lone column header is less exact than the title.
    "worth_naming": r"(?:^|, |while )\{label\} \w|for \{label\}",
    "singular": r"\{subject[^}]*\} (?:was|is|has)\b",
    "plural": r"\{subject[^}]*\} (?:were|are|have)\b",
    "owned": r"\{(?:whole|subject|counted):",
    "unowned": r"\{(?:whole|subject|counted)\}",
}
_ASIDE = re.compile(r",? (?:compared|followed by|versus|against|and \{value)")
_CHANGE = re.compile(rf"([+＋]?)\{{({'|'.join(CHANGES)})\}}")
_CONTRAST = re.compile(r"compar|from|versus|\bvs|against|[从由自较比]", re.IGNORECASE)


class Style(NamedTuple):
    """What training found out about a clause in the house's own words."""

    needs: frozenset[str]
    names_label: bool = False  # It calls its indicator by a name that only this house uses.
    is_plain: bool = False


PLAIN = Style(frozenset(), is_plain=True)  # Of the sentences in wording.yaml.


class Meanings:
    def __init__(self, wording: Wording, usage: Mapping[str, int]) -> None:
        """`usage`: how often the house uses each direction word, to pair each with its usual opposite."""
        self.wording, self.usage = wording, usage

    def clause(self, text: str, opens: bool, base: str, style: Style | None = None) -> Clause | None:
        """Without a style, every word must be in wording.yaml."""
        words = self.wording.scan(text)
        is_verbatim = style is not None and not style.is_plain
        is_of_year = any(word.kind == "foreign" and _YEAR.search(word.text) for word in words)  # 略输去岁
        if is_verbatim and not any(word.kind == "slot" and word.meaning in FIGURES for word in words):
            words = tuple(word for word in words if word.kind == "slot")  # A verdict is kept word for word.
        kinds = {word.kind for word in words}
        slots = {word.meaning for word in words if word.kind == "slot"} | (kinds & {"move"})
        conditions = {trait for word in words if word.kind == "condition" for trait in word.meaning.split()}
        learned = style.needs if style else frozenset()
        text = self._rewritten(text, words, "move" in slots or bool({f"{base}.up", f"{base}.down"} & learned))
        claim = _of_claim(slots, conditions, base) - ({"never"} if style else set())
        # With a verb but no claim that we know, it asserts something and we cannot tell what.
        is_unclear = "foreign" in kinds or ("verbs" in kinds and not claim) or not _is_balanced(text)
        if _VALUE_AS_CHANGE.search(text) or (
            not style and (is_unclear or not _is_sound(text, slots, conditions))
        ):
            return None

        needs = {trait for slot in slots for trait in _SLOTS[slot][0].split()}
        needs |= {trait for trait in conditions if trait[0] != "+"} - {"composed", "share"}
        needs |= {need for need, words in _NAME_NEEDS.items() if not is_verbatim and re.search(words, text)}
        needs |= {need for need, words in _WORD_NEEDS.items() if words.search(text)}
        needs |= {"annual"} if is_of_year else set()
        is_zh_label = self.wording.language == "zh" and "label" in slots
        if "entity" in needs and (is_verbatim or is_zh_label or text == "{entity}"):
            needs = needs - {"entity"} | {"entity_if_any"}  # It still reads well without the name.
        if is_verbatim and "known" in needs:  # The house's own "we" needs no name either.
            needs = needs - {"known"} | {"entity_if_any"}
        if "then" in slots or (conditions & _GAPS and self.wording.language == "en"):
            needs.add("new:.gap")  # What it is compared with is said once.
        named = {name for slot in slots for name in _SLOTS[slot][1].split()}
        named |= {trait[1:] for trait in conditions if trait[0] == "+"}
        named |= {"label"} if "alone" in needs or (style and style.names_label) else set()
        says = {f"said:{name}" for name in named}
        needs |= claim - says
        if "said:period" in needs and "said:periods" in says:
            return None
        if not opens and _ASIDE.match(text):
            says = set()  # What follows could be about the row before this one.
        needs = {re.sub(r"(?:^|(?<=:))\.", base + ".", trait).rstrip(".") for trait in needs}
        return Clause(text, opens, base, frozenset(needs | learned), frozenset({*says, "stayed"}))

    def _rewritten(self, text: str, words: tuple[Word, ...], has_direction: bool) -> str:
        """Direction words become slots. A change that no word gives a direction prints its own sign."""
        for word in reversed(words):
            if word.kind == "bounds":
                text = text[: word.start] + text[word.end :].lstrip()
            elif word.kind == "move":
                is_up, opposites = self.wording.moves[word.text.lower()]
                pair = [word.text.lower(), max(opposites, key=lambda other: self.usage.get(other, 0))]
                slot = f"{{move:{'/'.join(pair if is_up else pair[::-1])}}}"
                text = text[: word.start] + slot + text[word.end :]
        return _CHANGE.sub(
            lambda found: f"{{{found[2]}{':signed' * bool(found[1] or not has_direction)}}}", text
        )


def _is_balanced(text: str) -> bool:
    return all(text.count(a) == text.count(b) for a, b in ("()", "（）", "“”")) and not text.count('"') % 2


def _is_sound(text: str, slots: set[str], conditions: set[str]) -> bool:
    """Each word that points at something must have that thing in its own clause."""
    compares = bool(slots & {"move", "before", *CHANGES}) or ".flat" in conditions
    has_base = bool("then" in slots or conditions & _GAPS)
    return all(
        [
            not _AS_PART.search(text),
            compares or not has_base,
            "before" not in slots or has_base or ("move" in slots and _CONTRAST.search(text)),
            "move" in slots or has_base or not slots & set(CHANGES),
            "move" in slots or not (conditions & {"steady", ".under5", ".over20"}),
            bool(slots & {"share", "shares"}) == ("share" in conditions),
            not ("move" in slots and slots & {"share", "shares", "values"}),
            ("largest" in slots) == ("composed" in conditions),
            not conditions & {".good", ".bad"} or slots & {"label", *FIGURES},
        ]
    )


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
    elif not figures or conditions & _REMARKS:
        needs.add("new:remark")
    is_implied = not ("then" in slots or conditions & {*_GAPS, "steady"})
    if slots & {"move", "before", *CHANGES} and is_implied:
        needs.add(".regular" if base == "last" else "never")
    return needs
