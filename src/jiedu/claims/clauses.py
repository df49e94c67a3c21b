"""Stage 2: tokens become sentences, and sentences become clauses that each say one thing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from jiedu.claims.cues import EXTREMES, MOMENTS, MULTIPLES, NOUNS, PREDICATES, SIGNS, Cue
from jiedu.claims.tokens import Token, has_cue
from jiedu.claims.vocabulary import expression, listed
from jiedu.language.script import has_han

_PAUSES = frozenset({Cue.COMMA, Cue.BREAK, Cue.OPEN, Cue.CLOSE})
_OPENERS = frozenset({Cue.BUT, Cue.CAUSE, Cue.RESULT, Cue.NEXT})
_MAY_CUT = (
    _PAUSES
    | _OPENERS
    | {Cue.THEN, Cue.FIGURE, Cue.NAME, Cue.AND, Cue.WITHIN, Cue.IN, Cue.OF, Cue.UP, Cue.DOWN}
    | {Cue.FROM, Cue.GAIN, Cue.LOSS, Cue.COUNT, Cue.CONTRIBUTION, Cue.IS}
)
# In tokens. They keep the work linear in a text without punctuation.
_LOOK_AHEAD = 40
_LONGEST = 300
_RESTATED = (("%", "points"), ("points", "%"))


@dataclass(slots=True)
class Clause:
    tokens: list[Token]  # Without fillers and pauses.
    start: int
    end: int  # Before its closing punctuation.
    cause: bool = False
    aside: bool = False  # It stands in brackets.
    fresh: bool = False  # It follows a semicolon.
    opens_list: bool = False  # It ends with a colon.
    words: str = ""  # Its words in the plain spelling, fillers too.

    def opens_with(self, name: str) -> bool:
        """Whether its first word is in the vocabulary's list of that name."""
        return bool(self.tokens) and self.tokens[0].text in listed(name)

    @property
    def has_predicate(self) -> bool:
        return not PREDICATES.isdisjoint([token.cue for token in self.tokens])


def sentences(tokens: list[Token]) -> Iterator[list[Clause]]:
    sentence: list[Token] = []
    for token in [*tokens, Token(Cue.STOP, 0, 0, "")]:
        if token.cue is not Cue.STOP:
            sentence.append(token)
            continue
        if clauses := [clause for clause in _clauses(sentence) if not _is_definition(clause)]:
            _mark_causes(clauses)
            yield clauses
        sentence = []


def _is_definition(clause: Clause) -> bool:
    """It only says how the subject is worked out: "(assets less liabilities)"."""
    is_formula = clause.aside and expression("formula").fullmatch(clause.words)
    return bool(is_formula or expression("definition").match(clause.words))


def _clauses(sentence: list[Token]) -> list[Clause]:
    for position, token in enumerate(sentence):
        if token.text in ("受", "受到") and _is_passive(sentence, position):
            token.cue = Cue.WORD
    tokens = _without_asides([token for token in sentence if token.cue is not Cue.FILLER])
    cuts: list[Token] = []
    seen: set[Cue] = set()
    last: Token | None = None
    start = 0
    for position, token in enumerate(tokens):
        if position - start > _LONGEST or (
            token.cue in _MAY_CUT
            and _is_cut(token, last, seen, tokens[position + 1 : position + _LOOK_AHEAD])
        ):
            cuts.append(token)
            seen, start = set(), position
        seen.add(token.cue)
        last = token if token.cue not in _PAUSES else last

    kept, cut = set(tokens), set(cuts)
    clauses: list[Clause] = []
    clause: Clause | None = None
    aside = fresh = False
    for token in sentence:
        if token in cut:
            if clause and token.text == ":":
                clause.opens_list = True
            clause = None
            aside = token.cue is Cue.OPEN or (aside and token.cue is not Cue.CLOSE)
            fresh = token.text == ";"
            if token.cue in _PAUSES:
                continue
        if clause is None:
            clauses.append(clause := Clause([], token.start, token.end, aside=aside, fresh=fresh))
        clause.words += " " * (token.start > clause.end or not clause.words) + token.text
        clause.end = token.end
        if token in kept and token.cue not in _PAUSES:
            clause.tokens.append(token)
    return clauses


def _is_passive(sentence: list[Token], position: int) -> bool:
    """盈利空间受到挤压 gives no cause."""
    rest = "".join(token.text for token in sentence[position:]).partition(",")[0]
    return (
        position > 0 and sentence[position - 1].cue not in _PAUSES and not expression("affected").search(rest)
    )


def _without_asides(tokens: list[Token]) -> list[Token]:
    """Brackets start a clause only if they state something. Hedges are already part of their figures."""
    dropped: set[Token] = set()
    opened = None
    for position, token in enumerate(tokens):
        if token.cue is Cue.OPEN:
            opened = position
        elif token.cue is Cue.CLOSE and opened is not None:
            if not any(inner.cue in PREDICATES for inner in tokens[opened:position]):
                dropped |= {tokens[opened], token}
            opened = None
        elif token.cue in MULTIPLES and [t.text for t in tokens[max(position - 1, 0) : position]] == ["than"]:
            dropped.update(tokens[max(position - 2, 0) : position])
        elif token.cue is Cue.FIGURE and is_of_budget(tokens[position + 1 : position + 4]):
            token.value = token.value._replace(bound="exact")
        elif token.cue is Cue.FIGURE and token.value.bound != "exact":
            dropped.update(_hedge(tokens[max(position - 2, 0) : position], token))
    return [token for token in tokens if token not in dropped]


def is_of_budget(after: list[Token]) -> bool:
    """Whether the words after a figure make it the budget, as in 低于95%的目标 and "a $5m annual target"."""
    cues = [token.cue for token in after[:3] if token.cue not in (Cue.CUMULATIVE, Cue.WHOLE_YEAR)]
    if after and has_han(after[0].text):
        return cues[:2] == [Cue.OF, Cue.BUDGET]
    return bool(expression("budget_after").match(" ".join(token.text for token in after[:3])))


def _hedge(before: list[Token], figure: Token) -> list[Token]:
    if not before or figure.start - before[-1].end > 1:
        return []
    if before[-1].text == "than" or " ".join(token.text for token in before) in listed("hedges"):
        return before
    if figure.value.bound == "nearly" and before[-1].text in listed("hedges"):
        return before[-1:]
    if before[-1].cue in (Cue.ABOVE, Cue.BELOW):
        if not figure.value.is_bound or before[-1].text[-1] == "出":  # 高出近15个百分点
            return []
        return [token for token in before if token is before[-1] or token.cue is Cue.NOT]
    return before[-1:] if before[-1].text in listed("hedges") else []


def _is_cut(token: Token, last: Token | None, seen: set[Cue], ahead: list[Token]) -> bool:
    cue = token.cue
    is_said = not seen.isdisjoint(PREDICATES)
    if cue is Cue.COMMA:
        return not (last and ahead and _runs_on(last, seen, ahead))
    if cue is Cue.BREAK:
        return not (token.text == ":" and ahead and _is_heading(seen, ahead[0]))
    if cue in _PAUSES:
        return True
    if cue in _OPENERS:
        ends_clause = not ahead or ahead[0].cue in _PAUSES
        return bool(seen) and not ends_clause and (is_said or Cue.BUDGET in seen or cue is not Cue.BUT)
    is_said = is_said or (cue is Cue.AND and last is not None and last.cue is Cue.BUDGET and Cue.IN in seen)
    if not is_said or last is None:
        return False
    if cue is Cue.IS:  # "Sales of 9 at a margin of 20%"
        return token.text == "at" and last.cue is Cue.FIGURE and _is_line_and_figure(ahead)
    rest = _up_to_pause(ahead)
    says_more = any(later.cue in PREDICATES for later in rest)
    if cue is Cue.COUNT:  # 三升两降
        return Cue.COUNT in seen and says_more
    if cue in (Cue.GAIN, Cue.LOSS, Cue.CONTRIBUTION):  # 以62亿元的收入赚了7亿元
        return (
            has_han(token.text)
            and Cue.FIGURE in seen
            and last.cue is Cue.NAME
            and has_cue(rest[: 4 if cue is Cue.CONTRIBUTION else 1], Cue.FIGURE)
        )
    if cue in (Cue.IN, Cue.OF, Cue.UP, Cue.DOWN, Cue.FROM):
        return Cue.FIGURE in seen and not has_han(token.text) and _opens_second(token, last, seen, rest)
    if cue is Cue.THEN and not has_han(token.text):  # "...after an 11% drop in 2023"
        return says_more
    if cue is Cue.FIGURE and {Cue.FIGURE, Cue.NAME} <= seen and last.cue not in (*SIGNS, Cue.VERSUS, Cue.OF):
        # "Traffic rose 9% on 12% more capacity."
        is_change = bool(rest) and rest[0].cue in SIGNS and not has_han(rest[0].text)
        return is_change and has_cue(rest[1:3], Cue.NAME) and not has_cue(rest[1:2], Cue.VERSUS, Cue.FROM)
    if (
        cue is Cue.NAME
        and not has_han(token.text)
        and (Cue.NAME in seen or last.cue in (Cue.BUDGET, *MOMENTS))
    ):
        is_free = last.cue in (Cue.FIGURE, Cue.UP, Cue.DOWN, Cue.BUDGET, *MOMENTS) or has_cue(
            rest[1:2], Cue.FIGURE
        )
        return is_free and has_cue(rest[:1], Cue.UP, Cue.DOWN)  # "Profit fell as costs rose."
    if cue is Cue.AND:
        return says_more and (not _is_list(last, rest) or _is_share(last, rest))
    if cue is Cue.NAME and has_han(token.text) and Cue.NAME in seen:  # 量增价跌
        is_next = last.cue in (Cue.UP, Cue.DOWN) and has_cue(rest[:1], Cue.UP, Cue.DOWN)
        return says_more and (is_next or last.cue is Cue.FIGURE)
    is_its_count = last.cue is Cue.FIGURE and seen == {Cue.FIGURE, Cue.COMMA}  # ", 40 of which are in Leeds"
    return cue is Cue.WITHIN and Cue.FIGURE in seen and not is_its_count


def _is_line_and_figure(ahead: list[Token]) -> bool:
    is_line = has_cue(ahead[:1], Cue.NAME, Cue.WORD) and not ahead[0].is_entity
    return is_line and [later.cue for later in ahead[1:3]] == [Cue.OF, Cue.FIGURE]


def _is_heading(seen: set[Cue], following: Token) -> bool:
    """What stands before the colon of "Revenue: 920" or "Best margin: Acme" belongs to what follows."""
    said = seen & PREDICATES
    return following.is_entity and said <= EXTREMES.keys() if said else following.cue is Cue.FIGURE


def _opens_second(token: Token, last: Token, seen: set[Cue], rest: list[Token]) -> bool:
    """Whether a second row gets its own figure: "a profit of 2 on sales of 9", "9% lifted profit by 3%"."""
    cues = [later.cue for later in rest[:3] if later.cue is not Cue.SELF]
    if token.text == "on" and cues == [Cue.FIGURE, Cue.OF, Cue.NAME] and Cue.OF in seen:
        return True  # "42% of profit on 30% of sales"
    if token.cue in (Cue.IN, Cue.FROM) and cues[:1] == [Cue.FIGURE]:  # "sales of $9 on 40 orders"
        is_apart = token.cue is Cue.IN or seen.isdisjoint((*SIGNS, Cue.TO))
        return is_apart and Cue.NAME in seen and is_counting(rest)
    if token.cue in (Cue.IN, Cue.FROM):
        is_apart = token.cue is Cue.IN or seen.isdisjoint((*SIGNS, Cue.TO, Cue.LOSS))
        return is_apart and cues == [Cue.NAME, Cue.OF, Cue.FIGURE] and not rest[0].is_entity
    if token.cue is Cue.OF:  # "65% of our revenue of $38 million"
        is_compared = not seen.isdisjoint((Cue.VERSUS, Cue.FROM, *SIGNS))
        return last.cue is Cue.NAME and cues[:1] == [Cue.FIGURE] and Cue.OF in seen and not is_compared
    return Cue.NAME in seen and cues[:2] in ([Cue.NAME, Cue.BY], [Cue.NAME, Cue.TO])


def is_counting(tokens: list[Token]) -> bool:
    """Whether they open with a figure and the line that it is of: "40 orders", "$9 of extra spend"."""
    if not tokens or tokens[0].cue is not Cue.FIGURE:
        return False
    nouns = [token for token in tokens[1:4] if token.cue not in (Cue.OF, Cue.UP)]
    is_line = has_cue(nouns[:1], Cue.NAME) and not nouns[0].is_entity
    return tokens[0].value.unit.name == "units" or (is_line and tokens[0].value.unit.name != "%")


def _up_to_pause(tokens: list[Token]) -> list[Token]:
    for position, token in enumerate(tokens):
        if token.cue in (Cue.COMMA, Cue.BREAK) or token.cue in _OPENERS:
            return tokens[:position]
    return tokens


def _is_list(last: Token, rest: list[Token]) -> bool:
    """Whether the word after a joining word is one more item of the kind before it."""
    following, *others = rest
    if last.cue is Cue.FIGURE and following.cue is Cue.FIGURE:  # But not "$8 billion and 612 stores".
        units = last.value.unit.name, following.value.unit.name
        is_apart = "%" not in units[1:] and not has_han(following.text) and units not in _RESTATED
        is_apart = is_apart and following.start - last.end > len(" or ")
        return units[0] in ("", units[1]) or not (has_cue(others[:2], Cue.NAME) or is_apart)
    is_own = [token.cue for token in others[:3]] == [Cue.NAME, Cue.OF, Cue.FIGURE]  # "a June rate of 5%"
    is_own = is_own or (following.cue is Cue.NOW and has_cue(others, Cue.FIGURE))  # "and now averages 5"
    return (
        last.cue in MOMENTS and following.cue in MOMENTS and not (has_cue(others[:1], *PREDICATES) or is_own)
    )


def _is_share(last: Token, rest: list[Token]) -> bool:
    """Two things are said by "$5 million, or 20% of revenue", but one by "20% and 30% of revenue"."""
    if not (last.cue is rest[0].cue is Cue.FIGURE and [token.text for token in rest[1:2]] == ["of"]):
        return False
    return rest[0].value.unit.name == "%" != last.value.unit.name


def _runs_on(last: Token, seen: set[Cue], ahead: list[Token]) -> bool:
    """Whether a comma parts the items of a list, or the pieces of "rose $4, or 12%, to $37"."""
    first = ahead[0]
    item = ahead[1] if first.cue is Cue.AND and len(ahead) > 1 else first
    if last.cue is Cue.FIGURE and item.cue is Cue.FIGURE:
        is_alike = last.value.unit.name in ("", item.value.unit.name)
        is_alike = is_alike and (
            first is not item
            or item.start - last.end < 3
            or {item.value.bound, last.value.bound} <= {"about", "nearly"}
        )
        after = ahead[ahead.index(item) + 1 :]
        if first.text == "or" and item.value.unit.name == "%" and [t.text for t in after[:1]] == ["of"]:
            return False
        return not _is_share(last, ahead[ahead.index(item) :]) and (
            first.text == "or" or (is_alike and (not after or after[0].cue not in (*SIGNS, Cue.OF)))
        )
    if last.cue is Cue.PERIOD and item.cue is Cue.PERIOD:
        return (
            Cue.VERSUS not in seen
            and _is_list(last, [item, *ahead[ahead.index(item) + 1 :]])
            and (
                seen.isdisjoint(PREDICATES)
                or not any(token.cue in PREDICATES for token in _up_to_pause(ahead))
            )
        )
    if has_han(first.text):
        return False
    rest = _up_to_pause(ahead)
    is_bare = Cue.FIGURE not in seen and all(token.cue in (Cue.NAME, Cue.AND) for token in rest)
    if (
        last.cue is Cue.NAME
        and item.cue is Cue.NAME
        and (seen <= NOUNS | {Cue.COMMA} or (is_bare and Cue.COUNT not in seen))
    ):
        return any(token.cue is Cue.AND for token in ahead[:5])
    if seen.isdisjoint(PREDICATES):
        return False
    if (
        first.cue in (Cue.TO, Cue.FROM)
        or first.text == "than"
        or (first.text == "at" and Cue.FIGURE not in seen)
    ):
        return True
    if first.cue in (Cue.ABOVE, Cue.BELOW) and last.cue is Cue.FIGURE and seen.isdisjoint(SIGNS):
        return Cue.AND in seen and last.value.unit.name == "%"  # "It is $4, or 12%, above"
    is_time = first.cue in (Cue.VERSUS, Cue.ON_YEAR, Cue.ON_PERIOD, Cue.IN)
    return is_time and not any(token.cue in PREDICATES for token in rest)


def _mark_causes(clauses: list[Clause]) -> None:
    """A cause given after a statement runs to the next semicolon. One given before it is a single clause."""
    is_said = runs_on = is_listed = False
    for clause in clauses:
        cues = [token.cue for token in clause.tokens]
        if not is_listed and (clause.fresh or cues[:1] == [Cue.BUT]):
            runs_on = False
        is_said = is_said and not clause.fresh
        clause.cause = runs_on or Cue.CAUSE in cues or bool(expression("cause_frame").match(clause.words))
        runs_on = runs_on or (
            clause.cause and is_said and not expression("leading_cause").match(clause.words)
        )
        is_listed = is_listed or (clause.cause and clause.opens_list)
        runs_on = runs_on or is_listed
        is_said = is_said or (not clause.cause and clause.has_predicate)
