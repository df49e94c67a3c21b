"""Stage 1: a text about one's own table keeps to it, so there most unknown words change no subject."""

from __future__ import annotations

from itertools import takewhile
from typing import TYPE_CHECKING

from jiedu.claims.atoms import key_of, terms
from jiedu.claims.cues import Cue
from jiedu.claims.the_rest import read_the_rest
from jiedu.claims.tokens import VERB_TAGS, Token
from jiedu.claims.vocabulary import count_of, cue_words, is_among, listed
from jiedu.language.mentions import NumberMention, find_numbers
from jiedu.language.script import has_han
from jiedu.language.units import NO_UNIT

if TYPE_CHECKING:
    from jiedu.claims.index import Index

_MAY_BE_KIND = (Cue.WORD, Cue.SLICE, Cue.SELF, Cue.BUDGET, Cue.PEERS)
_PLAIN = (Cue.IS, Cue.IN, Cue.PERIOD, Cue.AND)
_POINTERS = {"全": Cue.SELF, "本": Cue.SELF, "我": Cue.SELF, "该": Cue.SAME, "各": Cue.SOFT}
_CLAUSE = 12  # Tokens.
_EDGE = Token(Cue.STOP, 0, 0, "")


def read_as_own(tokens: list[Token], index: Index) -> None:
    read_the_rest(tokens, index)
    _read_beside_fillers(tokens)
    for at in reversed(range(1, len(tokens) - 1)):  # "...with margin up to 20%"
        if tokens[at].text == "up to" and (tokens[at - 1].cue, tokens[at + 1].cue) == (Cue.NAME, Cue.FIGURE):
            start, end = tokens[at].start, tokens[at].end
            tokens[at : at + 1] = Token(Cue.UP, start, start + 2, "up"), Token(Cue.TO, end - 2, end, "to")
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
        elif token.text in listed("only") and after.cue is Cue.NAME and index.is_one_of_many(after.value):
            token.cue = Cue.ONLY
        elif token.text == "sales" and token.cue is Cue.NAME and not token.value.rows:
            token.value = index.sold or token.value
        elif token.cue is Cue.FIGURE and _is_in_label(token, said[max(position - 4, 0) : position + 3]):
            token.cue = Cue.FILLER
        elif _is_off_budget(before, token, after, index):
            token.cue, token.value = Cue.ABOVE if token.text == "over" else Cue.BELOW, None
            token.text += "spent"
        elif cue := _job(before, token, after, index):
            token.cue, token.value = cue, None


def _job(before: Token, token: Token, after: Token, index: Index) -> Cue | None:
    """That of a word which has it only from the words beside it, or from what the rows are."""
    word, is_among_many = token.text, index.entity_count > 1
    if token.cue is Cue.SELF and is_among_many and _is_that_one(token, index):
        return Cue.SAME
    if token.cue is Cue.WORD and word[1:] in listed("places"):
        return _POINTERS.get(word[0])
    if token.cue is Cue.PEERS and after.cue is Cue.WITHIN and is_among_many:
        return Cue.SOFT  # 在可比公司中
    if word == "but" and before.cue is Cue.STEADY and after.cue is Cue.PERIOD:
        return Cue.EXCEPT  # "In every month but August"
    if word in ("less", "minus") and _are_lines(before, after):
        return Cue.EXCEPT  # "EBITDA less capex"
    if word == "record" and before.cue is Cue.NAME and not before.is_entity and after.cue is not Cue.NAME:
        return Cue.SOFT  # "Its on-time record"
    if token.cue is Cue.PERIOD and before.text in listed("maturing"):
        return Cue.WORD  # "The notes due 2028"
    if token.cue is Cue.NAME and len(word) == 1 and (before.cue, before.end) == (Cue.FIGURE, token.start):
        return Cue.WORD  # In 10胜3平 each figure comes before its name.
    if (
        word == "loss"
        and after.cue is Cue.NAME
        and after.value.is_exact
        and not (after.is_entity or after.value.key)
    ):
        return Cue.SOFT  # "The loss allowance"
    if token.cue is Cue.SLICE and word == "人均" and index.is_per_head:
        return Cue.SOFT
    if _is_piece(token) and any(_is_piece(t) and _are_strangers(token, t) for t in (before, after)):
        return Cue.WORD  # 储能电池 is neither 瀚珀储能 nor 沐晟电池.
    if _is_piece(token) and before.is_entity and _are_strangers(before, token):
        return Cue.SOFT  # The 价格 of 猪肉价格 is not 居民消费价格.
    if word == "between them" and before.cue is Cue.GAP:
        return Cue.SAME
    if word == "with" and before.text in listed("feelings"):
        return Cue.IN
    if word == "since" and after.cue in (Cue.PEAK, Cue.TROUGH) and after.text.endswith("ing"):
        return Cue.THEN
    return Cue.FLAT if word == "平" and before.cue is Cue.COUNT else None


def _is_piece(token: Token) -> bool:
    return token.is_entity and token.value.is_nickname and has_han(token.text)


def _are_strangers(first: Token, second: Token) -> bool:
    is_joined = first.end == second.start or second.end == first.start
    return is_joined and first.value.rows.keys().isdisjoint(second.value.rows)


def _is_off_budget(before: Token, word: Token, after: Token, index: Index) -> bool:
    """As in "IT ran 20% over in May"."""
    is_last = after.cue in (Cue.STOP, Cue.COMMA, Cue.IN, Cue.AND, Cue.BUT, Cue.CUMULATIVE)
    return word.text in ("over", "under") and before.cue is Cue.FIGURE and is_last and index.has_budget


def _are_lines(*tokens: Token) -> bool:
    return all(token.cue is Cue.NAME and token.value.rows and not token.is_entity for token in tokens)


def _is_that_one(token: Token, index: Index) -> bool:
    """Among regions, "the region" is the one last named."""
    is_kind = token.text.startswith("the ") and token.text[4:] not in listed("firms")
    return token.text in listed("that_one") or (is_kind and terms(token.text[4:]) <= index.kinds)


def _read_beside_fillers(tokens: list[Token]) -> None:
    """Some words need the fillers around them, which later stages do not see."""
    padded = [_EDGE, _EDGE, *tokens, _EDGE, _EDGE]
    for position, token in enumerate(tokens, 2):
        after = padded[position + 1]
        if token.text == "shares" and padded[position - 1].text == "the":
            token.cue = Cue.SELF
        elif (
            token.cue is Cue.FIGURE
            and padded[position - 1].text in listed("notes")
            and not token.value.unit.name
        ):
            token.cue = Cue.FILLER  # "(note 19)"
        elif after.cue is Cue.PERIOD and _ends_firm(token, padded[position - 2 : position]):
            token.cue, token.value = Cue.SELF, None
        elif (
            token.cue is Cue.FILLER
            and token.text in listed("meets")
            and _opens_budget(padded[position + 1 : position + 5])
        ):
            token.cue = Cue.ABOVE  # 完成了上半年目标


def _opens_budget(after: list[Token]) -> bool:
    """Whether the words name a budget and go on to no share of it."""
    cues = [token.cue for token in after[after[0].cue in (Cue.PERIOD, Cue.FILLER, Cue.NAME) :]]
    return cues[0] is Cue.BUDGET and Cue.FIGURE not in cues


def _ends_firm(name: Token, before: list[Token]) -> bool:
    """The 汽车 of 驰远汽车2025年… is not the row 汽车销售收入."""
    if name.cue is not Cue.NAME or name.is_entity or name.text not in listed("company_endings"):
        return False
    words = list(takewhile(lambda token: token.cue is not Cue.STOP, before[::-1]))
    is_unknown = all(
        t.cue in (Cue.WORD, Cue.FILLER) and key_of(t.text) not in cue_words().values for t in words
    )
    is_label = any(row.label == name.text for row in name.value.rows)
    return is_unknown and sum(len(word.text) for word in words) == 2 and not is_label


def _is_in_label(figure: Token, near: list[Token]) -> bool:
    """As in "customers with over $100,000 in ARR", for the row "Customers over $100K ARR"."""
    labels = {token.value.label for token in near if token.cue is Cue.NAME}
    numbers = (number for label in labels for number in find_numbers(label))
    return figure.value.is_bound and any(n.value == figure.value.value for n in numbers)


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
