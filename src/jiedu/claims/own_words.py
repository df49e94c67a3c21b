"""Stage 1: a text about one's own table keeps to it, so there most unknown words change no subject."""

from __future__ import annotations

from itertools import pairwise, takewhile
from typing import TYPE_CHECKING

from jiedu.claims.atoms import key_of, terms
from jiedu.claims.cues import Cue
from jiedu.claims.tokens import VERB_TAGS, Token, has_cue
from jiedu.claims.vocabulary import count_of, cue_words, is_among, listed
from jiedu.facts import Series
from jiedu.language.mentions import NumberMention, find_numbers
from jiedu.language.script import has_han
from jiedu.language.units import NO_UNIT

if TYPE_CHECKING:
    from jiedu.claims.index import Index

_MAY_BE_KIND = (Cue.WORD, Cue.SLICE, Cue.SELF, Cue.BUDGET)
_PLAIN = (Cue.IS, Cue.IN, Cue.PERIOD)
_POINTERS = {"全": Cue.SELF, "本": Cue.SELF, "我": Cue.SELF, "该": Cue.SAME, "各": Cue.SOFT}
_CLAUSE = 12  # Tokens.
_EDGE = Token(Cue.STOP, 0, 0, "")


def read_as_own(tokens: list[Token], index: Index) -> None:
    _read_besides(tokens, index)
    _read_met(tokens)
    said = [_EDGE, *(token for token in tokens if token.cue is not Cue.FILLER or token.text == "only"), _EDGE]
    for position, (before, token, after) in enumerate(zip(said, said[1:], said[2:], strict=False), 1):
        if _is_kind(token, index) or _is_suffix(before, token, index) or _opens_kind(token, after, index):
            token.cue, token.value = Cue.SOFT, None
        elif token.cue is Cue.WORD and (is_among(token.text, "doings") or _is_verb(before, token, after)):
            token.value = VERB_TAGS[1]
        elif (
            token.text == "no" and after.cue is Cue.NAME and _is_nil(said[position + 1 : position + _CLAUSE])
        ):
            token.cue, token.value = Cue.FIGURE, NumberMention(token.start, token.end, 0, NO_UNIT, 0, 1e-9)
        elif token.text in listed("only") and after.cue is Cue.NAME and _is_one_of_many(after, index):
            token.cue = Cue.ONLY
        elif token.cue is Cue.SELF and index.entity_count > 1 and _is_that_one(token, index):
            token.cue = Cue.SAME
        elif token.cue is Cue.WORD and token.text[1:] in listed("places") and token.text[0] in _POINTERS:
            token.cue, token.value = _POINTERS[token.text[0]], None
        elif token.text == "shares" and any(t.text == "the" and t.end + 1 == token.start for t in tokens):
            token.cue = Cue.SELF
        elif token.text == "but" and before.cue is Cue.STEADY and after.cue is Cue.PERIOD:
            token.cue = Cue.EXCEPT
        elif token.text in ("less", "minus") and _are_lines(before, after):
            token.cue = Cue.EXCEPT  # "EBITDA less capex"
        elif token.text == "since" and after.cue in (Cue.PEAK, Cue.TROUGH) and after.text.endswith("ing"):
            token.cue = Cue.THEN
        elif token.text == "sales" and token.cue is Cue.NAME and not token.value.rows:
            token.value = index.sold or token.value
        elif token.text == "平" and before.cue is Cue.COUNT:
            token.cue = Cue.FLAT
        elif token.cue is Cue.PEERS and after.cue is Cue.WITHIN and index.entity_count > 1:
            token.cue = Cue.SOFT  # 在可比公司中
        elif token.cue is Cue.NAME and after.cue is Cue.PERIOD and _ends_firm(token, tokens):
            token.cue, token.value = Cue.SELF, None
        elif token.cue is Cue.FIGURE and _is_in_label(token, said[max(position - 4, 0) : position + 3]):
            token.cue = Cue.FILLER
        elif token.text in listed("negating") and (rest := _all_but([after], index)):
            token.cue, after.value = Cue.FILLER, index.group(token.text + after.text, rest)


def _are_lines(*tokens: Token) -> bool:
    return all(token.cue is Cue.NAME and token.value.rows and not token.is_entity for token in tokens)


def _is_that_one(token: Token, index: Index) -> bool:
    """Among regions, "the region" is the one last named."""
    is_kind = token.text.startswith("the ") and token.text[4:] not in listed("firms")
    return token.text in listed("that_one") or (is_kind and terms(token.text[4:]) <= index.kinds)


def _ends_firm(name: Token, tokens: list[Token]) -> bool:
    """The 汽车 of 驰远汽车2025年… is not the row 汽车销售收入."""
    if (
        name.text not in listed("company_endings")
        or name.is_entity
        or any(row.label == name.text for row in name.value.rows)
    ):
        return False
    earlier = list(takewhile(lambda t: t.cue is not Cue.STOP, tokens[: tokens.index(name)][:-4:-1]))
    is_unknown = all(
        key_of(t.text) not in cue_words(True).values and t.cue in (Cue.WORD, Cue.FILLER) for t in earlier
    )
    return is_unknown and sum(len(token.text) for token in earlier) == 2


def _read_met(tokens: list[Token]) -> None:
    """In 完成了上半年目标 a period parts the verb from the budget."""
    for verb, period, budget in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if verb.text in listed("meets") and verb.cue is Cue.FILLER and period.cue is Cue.PERIOD:
            verb.cue = Cue.ABOVE if budget.cue is Cue.BUDGET else verb.cue


def _read_besides(tokens: list[Token], index: Index) -> None:
    """水泥、熟料以外的业务 are the rest of the rows."""
    for position, (word, after) in enumerate(pairwise(tokens)):
        if word.text not in listed("besides") or after.cue is not Cue.OF:
            continue
        named = list(takewhile(lambda token: token.cue in (Cue.NAME, Cue.AND), tokens[:position][::-1]))
        is_excepted = has_cue(tokens[max(position - len(named) - 1, 0) : position], Cue.EXCEPT)
        if not is_excepted and (rest := _all_but([t for t in named if t.cue is Cue.NAME], index)):
            word.cue, word.value = Cue.NAME, index.group(word.text, rest)
            for token in named:
                token.cue = Cue.FILLER


def _is_in_label(figure: Token, near: list[Token]) -> bool:
    """As in "customers with over $100,000 in ARR", for the row "Customers over $100K ARR"."""
    labels = {token.value.label for token in near if token.cue is Cue.NAME}
    numbers = (number for label in labels for number in find_numbers(label))
    return figure.value.bound in ("over", "under") and any(n.value == figure.value.value for n in numbers)


def _all_but(names: list[Token], index: Index) -> list[Series]:
    """The rows of 非车险 or "non-food": those that the named ones are listed with."""
    if not all(name.cue is Cue.NAME and _is_one_of_many(name, index) for name in names):
        return []
    named = [row for name in names for row in name.value.rows]
    return [row for column in index.columns(named) for row in column if row not in named]


def _is_nil(rest: list[Token]) -> bool:
    """ "No dividend was paid in 2020" gives the figure 0, but "No store grew" does not."""
    clause = list(takewhile(lambda token: token.cue not in (Cue.STOP, Cue.COMMA, Cue.BUT), rest))
    is_line = not clause[0].is_entity and bool(clause[0].value.rows)
    return is_line and all(token.cue in _PLAIN or token.text in listed("nil_verbs") for token in clause[1:])


def _is_kind(token: Token, index: Index) -> bool:
    """ "The store" and 三厂 only say what the rows are."""
    is_piece = token.cue is Cue.NAME and token.value.is_nickname and len(token.value.rows) > 1
    if not (index.kinds and (is_piece or (token.cue in _MAY_BE_KIND and not token.is_verb))):
        return False
    if token.cue is Cue.BUDGET and index.names_budget:
        return False
    if token.cue is Cue.SELF:  # 平台, in a table of platforms that has a total too.
        return terms(token.text) <= index.kinds and has_han(token.text) and token.text not in listed("firms")
    is_all = has_han(token.text) and len(token.text) == 2 and count_of(token.text[0]) > 1
    is_all = is_all and any(row.entity.endswith(token.text[1]) for row in index.rows[:50])
    return is_all or terms(token.text.removeprefix("各")) <= index.kinds


def _opens_kind(word: Token, after: Token, index: Index) -> bool:
    """Under the header "Staff group", those words name no headcount."""
    is_line = word.cue is Cue.NAME and not word.is_entity and word.text.isascii()
    return is_line and after.text.isalpha() and terms(f"{word.text} {after.text}") <= index.kinds


def _is_suffix(name: Token, word: Token, index: Index) -> bool:
    """The 岗 of 研发岗, under the header 岗位; and the 光伏 of 东湖光伏, which is that plant's group."""
    if name.is_entity and word.is_entity and word.start - name.end <= 1 and word.value.is_group:
        return name.value.rows.keys() <= word.value.rows.keys()
    is_joined = name.is_entity and name.end == word.start and word.cue is Cue.WORD and len(word.text) == 1
    return is_joined and any(word.text in kind for kind in index.kinds)


def _is_verb(before: Token, word: Token, after: Token) -> bool:
    """As in "...and now funds 60% of assets"."""
    is_plain = word.text.isascii() and word.text.endswith("s") and word.value is None
    return is_plain and before.cue in (Cue.NOW, Cue.SAME, Cue.SELF) and after.cue is Cue.FIGURE


def _is_one_of_many(token: Token, index: Index) -> bool:
    return token.is_entity or not token.value.rows.keys().isdisjoint(index.members)
