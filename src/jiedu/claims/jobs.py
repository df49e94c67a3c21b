"""Stage 3: words that have their job only from the words beside them."""

from __future__ import annotations

from functools import cache
from itertools import pairwise

from jiedu.claims.cues import EARLIER, MOMENTS, MULTIPLES, PREDICATES, SIGNS, Cue
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.vocabulary import expression, listed
from jiedu.language.script import has_han
from jiedu.language.units import CURRENCIES

_STATES = {Cue.LOSS: Cue.NEGATIVE, Cue.GAIN: Cue.POSITIVE}
_SIGNED = frozenset({*SIGNS, Cue.GROWTH, Cue.DECLINE, Cue.CAGR, Cue.SHARE})


def with_jobs(tokens: list[Token]) -> list[Token]:
    for position, token in enumerate(tokens[:-1]):
        if token.text == "off" and is_percent(tokens[max(position - 1, 0) : position]):
            token.cue = Cue.BELOW
        elif (token.text in _movable() and token.cue not in (Cue.NAME, Cue.PERIOD)) or token.cue is Cue.SOFT:
            token.cue = _job(token, tokens[position + 1], tokens[position + 2 : position + 4])
        elif token.text == "after" and tokens[position + 1].cue is Cue.PERIOD and has_cue(tokens, Cue.STREAK):
            token.cue = Cue.SINCE
        elif token.text in ("up", "down", "improvement", "increase", "decrease") and _is_on_figure(
            tokens[position + 1 : position + 4]
        ):
            tokens[position + 1].cue = Cue.FROM
        elif token.text == "lead" and tokens[position + 1].text == "over":  # "A's lead over B"
            token.cue, tokens[position + 1].cue = Cue.GAP, Cue.AND
        elif token.text == "lead" and token.cue is Cue.MOST and tokens[position + 1].cue in (Cue.IS, Cue.OF):
            token.cue = Cue.GAP
        elif token.text in listed("by_rate") and tokens[position + 1].cue in (Cue.GROWTH, Cue.UP, Cue.DOWN):
            token.cue = Cue.FILLER  # "The steepest percentage cut"
        elif token.text == "suffered" and tokens[position + 1].cue in (Cue.MOST, Cue.FIGURE, Cue.DOWN):
            token.cue = Cue.FILLER
        elif token.text == "自" and is_percent(tokens[max(position - 1, 0) : position]):
            token.cue = Cue.CONTRIBUTION  # 七成来自华东
        elif (
            token.text == "的"
            and tokens[position + 1].text == "比"
            and has_cue(tokens[position + 2 :][:1], Cue.IS)
        ):
            tokens[position + 1].cue = Cue.SHARE  # 甲与乙的比为…
        elif token.text == "but" and has_cue(tokens[:position], Cue.COUNT) and position < 3:
            token.cue = Cue.EXCEPT  # "All regions but one"
    if not any(token.cue is Cue.FIGURE and token.value.is_bound for token in tokens):
        tokens = [token for token in tokens if not _is_length(token)]
    for token in tokens if is_percent(tokens) else ():
        if token.cue is Cue.ABOVE and token.text.startswith("完成"):
            token.cue = Cue.BUDGET  # 完成目标的104%
    for figure, *between, word in (*pairwise(tokens), *zip(tokens, tokens[1:], tokens[2:], strict=False)):
        if word.text == "added" and figure.cue is Cue.FIGURE and all(t.cue is Cue.IS for t in between):
            if has_cue(tokens, *SIGNS):
                break
            word.cue = Cue.UP  # "40 MW was added"
    cues = {token.cue for token in tokens}
    if cues.isdisjoint(PREDICATES) and has_cue(tokens, Cue.ONLY, Cue.COUNT, Cue.STREAK):  # 唯一亏损的业务
        is_of_rows = tokens[-1].cue is not Cue.WORD and not has_cue(tokens, Cue.SPAN)
        for token in (token for token in tokens if is_of_rows and token.text in listed("states")):
            token.cue = _STATES.get(token.cue, token.cue)
    if Cue.PERIOD in cues and not cues.isdisjoint((Cue.YEAR_BEFORE, Cue.NOW)):
        tokens = _with_years(tokens)
    if {Cue.FROM, Cue.PERIOD} <= cues:
        tokens = _with_ends(tokens)
    if not cues.isdisjoint((Cue.WITH, Cue.COMPARED, Cue.AND)):
        tokens = _with_versus(tokens)
    return _with_signs(tokens) if Cue.FIGURE in cues and cues.isdisjoint(_SIGNED) else tokens


@cache
def _movable() -> frozenset[str]:
    """The words that `_job` may give another job."""
    lists = map(listed, ("losing", "rising", "falling", "changes", "seasons", "leading", "meets"))
    words = ("over", "under", "on", "positive", "negative", "first", "tops", "crossed", "加")
    return frozenset(words).union(*lists)


def _is_on_figure(after: list[Token]) -> bool:
    """As in "down on the 41% of 2022", but not "up on 9% more capacity"."""
    is_figure = after[0].text == "on" and has_cue(after[1:2], Cue.FIGURE)
    return is_figure and not has_cue(after[2:], *SIGNS, Cue.NAME, Cue.WORD)


def _is_of_line(words: list[Token]) -> bool:
    return has_cue(words[1:], Cue.NAME, Cue.SOFT) and words[1].text != "net"


def _is_length(token: Token) -> bool:
    """Periods are counted by "below 95% in only three months", but not by "doubled in only three years"."""
    return token.cue is Cue.COUNT and bool(expression("length").fullmatch(token.text))


def _job(token: Token, following: Token, further: list[Token]) -> Cue:
    is_counted = following.cue is Cue.FIGURE or (following.text == "net" and has_cue(further[:1], Cue.FIGURE))
    if is_counted and token.text in listed("losing"):  # "Lost $5 million", but "lost $5 million of sales".
        is_money = following.cue is Cue.FIGURE and following.value.unit.name in CURRENCIES
        return Cue.LOSS if is_money and not _is_of_line(further) else Cue.DOWN
    is_added = following.cue in (Cue.NAME, Cue.OF) and has_cue(further[:1], Cue.FIGURE)  # 新增会员710万
    if (is_counted or is_added) and token.text in listed("rising"):
        return Cue.UP
    if token.text == "加" and following.cue is Cue.TO:
        return Cue.UP
    if token.text == "tops" and is_counted:
        return Cue.ABOVE
    if token.text == "crossed" and following.cue is Cue.WORD:  # "5,000 cars crossed the bridge."
        return Cue.FILLER
    if token.text in listed("seasons"):
        return Cue.FILLER if following.cue is Cue.PERIOD else token.cue
    if following.text.startswith("all ") and token.text in listed("leading"):
        following.cue = Cue.SOFT  # "Led all regions"
    if (
        token.text in listed("leading") and following.cue is Cue.NAME and not has_han(token.text)
    ):  # "A led B by 5"
        return Cue.ABOVE
    if token.text in listed("rising") and following.cue is Cue.MOST:
        return Cue.UP
    if token.text in listed("falling"):
        return Cue.DOWN if is_counted else Cue.FILLER
    if token.text in listed("changes") and following.cue in (Cue.IS, Cue.FIGURE):
        return Cue.GROWTH
    is_of_budget = following.cue is Cue.BUDGET or (
        following.cue in (Cue.SAME, Cue.PERIOD) and has_cue(further[:1], Cue.BUDGET)
    )
    is_of_budget = is_of_budget and not (
        token.text == "on" and following.start > token.end + 1 and has_cue(further[:1], Cue.OF)
    )
    if is_of_budget and (token.text in ("over", "under", "on") or token.text in listed("meets")):
        if has_han(token.text) and has_cue(further, Cue.FIGURE):  # 完成了预算的103%
            return token.cue
        return Cue.BELOW if token.text == "under" else Cue.FLAT if token.text == "on" else Cue.ABOVE
    if token.text in ("positive", "negative") and following.cue is Cue.WORD:  # "a negative influence"
        return Cue.WORD
    if token.cue is Cue.SOFT and token.text in listed("kinds") and following.cue is Cue.NAME:
        # "product sales"
        return Cue.SOFT if has_han(token.text) or following.start > token.end + 1 else Cue.WORD
    is_since = following.cue in (Cue.UP, Cue.DOWN) and has_cue(further[:1], Cue.SINCE)
    if token.text == "first" and following.cue not in (Cue.ABOVE, Cue.BELOW, Cue.FIGURE) and not is_since:
        return Cue.FILLER
    return token.cue


def _with_years(tokens: list[Token]) -> list[Token]:
    """去年6月 and "June of last year" are one period, which is kept a year before those that name no year."""
    result: list[Token] = []
    for token in tokens:
        cues = [each.cue for each in (*result[-2:], token)]
        if (
            cues[-2:] in ([Cue.YEAR_BEFORE, Cue.PERIOD], [Cue.NOW, Cue.PERIOD])
            and token.start - result[-1].end < 2
        ):
            period, year, size = token, result[-1], 1
        elif cues == [Cue.PERIOD, Cue.OF, Cue.YEAR_BEFORE] or cues[-2:] == [Cue.PERIOD, Cue.YEAR_BEFORE]:
            size = 1 + (cues[-2] is Cue.OF)
            period, year = result[-size], token
        else:
            result.append(token)
            continue
        if period.value.calendar != "yearless":
            result.append(token)
            continue
        earlier = period.value.year_before() if year.cue is Cue.YEAR_BEFORE else period.value
        result[-size:] = [Token(Cue.PERIOD, min(period.start, year.start), token.end, year.text, earlier)]
    return result


def _with_ends(tokens: list[Token]) -> list[Token]:
    """In "fell from May to June" the months are two ends, and no span."""
    for at, (joint, token) in enumerate(pairwise(tokens), 1):
        is_range = joint.text == "from" and token.cue is Cue.PERIOD and " to " in token.text
        if is_range and 1 < token.value.months < 12 and has_cue(tokens[:at], Cue.UP, Cue.DOWN, *MULTIPLES):
            last, middle = token.value._replace(months=1), token.start + token.text.index(" to ")
            first = Token(Cue.PERIOD, token.start, middle, "", last.shifted(1 - token.value.months))
            ends = [
                first,
                Token(Cue.TO, middle, middle, "to"),
                Token(Cue.PERIOD, middle + 4, token.end, "", last),
            ]
            return [*tokens[:at], *ends, *tokens[at + 1 :]]
    return tokens


def _with_versus(tokens: list[Token]) -> list[Token]:
    """与 means "against" in 与上年相比 and 与上年持平, and otherwise "and"."""
    result: list[Token] = []
    pending = None
    for token in tokens:
        is_last_than = token.text == "比" and token is tokens[-1]  # 和上年比，
        is_last_than = is_last_than or (
            token.cue is Cue.GAP and pending == 0 and has_cue(result[-1:], *MOMENTS)
        )
        if token.cue is Cue.WITH or token.text == "和":
            pending, token = len(result), Token(Cue.AND, token.start, token.end, token.text)
        elif (token.cue in (Cue.COMPARED, Cue.FLAT) or is_last_than) and pending is not None:
            result[pending].cue, pending = Cue.VERSUS, None
        elif token.cue is Cue.ALL and result and result[-1].cue is Cue.NAME and not result[-1].is_entity:
            pending = None  # 收入与利润均持平
        elif token.cue is Cue.COMPARED:
            token = Token(Cue.VERSUS, token.start, token.end, token.text)
        result.append(token)
    return result


def _with_signs(tokens: list[Token]) -> list[Token]:
    """With no verb, the sign of "+5%" or 同比-3% stands for one."""
    for position, token in enumerate(tokens):
        if token.cue is not Cue.FIGURE or has_cue(tokens[max(position - 1, 0) : position], Cue.IS, Cue.TO):
            continue
        near = tokens[max(position - 1, 0) : position + 2]
        is_change = has_cue(near, Cue.ON_YEAR, Cue.ON_PERIOD, Cue.VERSUS, *EARLIER) and is_percent([token])
        if token.text[0] == "+" or (token.value.value < 0 and is_change and Cue.VERSUS is not near[0].cue):
            verb = Token(
                Cue.UP if token.text[0] == "+" else Cue.DOWN, token.start, token.start, token.text[0]
            )
            return [*tokens[:position], verb, *tokens[position:]]
    return tokens


def is_percent(tokens: list[Token]) -> bool:
    return any(token.cue is Cue.FIGURE and token.value.unit.name in ("%", "points") for token in tokens)
