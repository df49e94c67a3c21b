"""Stage 4: which rows a phrase means, and how sure that is."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from itertools import islice

from jiedu.claims.atoms import terms
from jiedu.claims.cues import NOUNS, Cue
from jiedu.claims.index import Index, Name, note_kind
from jiedu.claims.tokens import FIRM_TAGS, PLACE_TAGS, Token, has_cue
from jiedu.claims.vocabulary import listed
from jiedu.facts import Series
from jiedu.language.script import has_han
from jiedu.language.units import CURRENCIES

_PREPOSITIONS = (Cue.IN, Cue.OF, Cue.FROM, Cue.PER)
_MOST_ROWS = 200


class Grade(IntEnum):
    OTHER = 0  # Something that the table does not hold. No figure can support it.
    LOOSE = 1  # Only a precise figure can tie it to these rows.
    LIKELY = 2
    EXACT = 3


@dataclass(eq=False, slots=True)
class Subject:
    rows: list[Series]  # Likeliest first.
    grade: Grade
    names: list[Name] = field(default_factory=list)
    entity: Name | None = None
    confirmed: set[Series] = field(default_factory=set)  # Rows that a precise figure has tied it to.
    is_sum: bool = False  # It is the rows added up, and not any one of them.
    is_sliced: bool = False  # An unknown word narrows it, and so may narrow the next subject too.

    @property
    def theme(self) -> str:
        return self.names[-1].theme if self.names else ""

    def capped(self, grade: Grade) -> Subject:
        """The same rows, less surely."""
        sure = Grade.EXACT if self.confirmed else self.grade
        rows = [row for row in self.rows if row in self.confirmed or self.is_sum] or self.rows
        return Subject(rows, min(sure, grade), self.names, self.entity, is_sum=self.is_sum)


def split(phrase: list[Token]) -> list[list[Token]]:
    """The items of "A, B and C"."""
    items: list[list[Token]] = [[]]
    for token in phrase:
        last = items[-1][-1] if items[-1] else None
        is_next = (
            last
            and token.cue is last.cue is Cue.NAME
            and token.start > last.end + 1
            and not has_han(token.text)
        )
        if token.cue is Cue.AND or (is_next and any(t.cue is Cue.AND for t in phrase)):
            items.append([])
        if token.cue is not Cue.AND:
            items[-1].append(token)
    items = [item for item in items if any(token.cue in NOUNS for token in item)]
    is_list = len(items) > 1 and any(_table_names(item) for item in items)
    return items if is_list else [phrase]


def says_nothing(phrase: list[Token]) -> bool:
    """Whether it leaves the subject to be carried over: it is empty, or "it", "the balance" or a verb."""
    return not any(
        token.cue in (Cue.NAME, Cue.SLICE, Cue.TOTAL, Cue.PEERS, Cue.QUALITY)
        or (token.cue is Cue.WORD and not token.is_verb)
        or (token.text in listed("vague_nouns") and phrase[0].cue is not Cue.SAME)
        for token in phrase
    )


def _table_names(phrase: list[Token]) -> list[Token]:
    return [token for token in phrase if token.cue is Cue.NAME and token.value.rows]


def resolve(head: list[Token], tail: list[Token], index: Index, before: Subject | None) -> Subject:
    """`before` is the last subject. It supplies the entity, or the product line, that this one leaves out."""
    named = _table_names(head)
    has_line = any(not token.value.is_entity for token in named)
    has_entity = any(token.value.is_entity for token in named)
    named += [t for t in _table_names(tail) if not (has_entity if t.value.is_entity else has_line)]
    entity = next((token.value for token in named if token.value.is_entity), None)
    lines = [token.value for token in named if not token.value.is_entity]
    carried = _carried_entity(head, index, before)
    if entity or lines:
        subject = _named(lines, entity, [*head, *tail], index, before)
        _weigh_other_words(subject, head, tail, named, index)
    else:
        subject = _described([*head, *tail], index, carried, before)
    if entity and any(token.text == "or" for token in tail):  # "very or somewhat effective" is two rows.
        subject.grade = min(subject.grade, Grade.LOOSE)
    subject.entity = entity or carried
    return subject


def _carried_entity(phrase: list[Token], index: Index, before: Subject | None) -> Name | None:
    """In a table of peers 公司 is the issuer; in a panel it is the company last named."""
    is_issuer = has_cue(phrase, Cue.SELF) and len(index.subjects) == 1
    return before.entity if before and not is_issuer else None


def _named(
    lines: list[Name], entity: Name | None, phrase: list[Token], index: Index, before: Subject | None
) -> Subject:
    """The rows that fit every name. The last line that is named is the one spoken of."""
    grade = Grade.EXACT if all(name.is_exact for name in lines) else Grade.LIKELY
    owner = entity or _carried_entity(phrase, index, before)
    rows = _within(owner, lines[-1] if lines else None) if owner else []
    if not rows and not entity and not (owner and len(index.subjects) > 1):
        rows = list(islice(lines[-1].rows, 10 * _MOST_ROWS))
        rows = [row for row in rows if row.entity == row.facts.own and len(index.subjects) == 1] or rows
    if not rows:
        return Subject([], Grade.OTHER, lines)
    for name in reversed(lines[:-1]):
        if both := [row for row in rows if row in name.rows]:
            rows = both
        elif not has_cue(phrase, Cue.WITHIN):
            rows, sure = _part_or_both(rows, _within(name, entity)[:_MOST_ROWS])
            grade = min(grade, sure)
    rows = [row for row in rows if not note_kind(row)] or rows
    for name in before.names if before and len(rows) > 1 and not has_cue(phrase, Cue.TOTAL) else ():
        if both := [row for row in rows if row in name.rows]:
            rows, lines = both, [name, *lines]
    rows = rows[:_MOST_ROWS]
    if lines and lines[-1].theme:
        return Subject(rows, grade if len({row.entity for row in rows}) == 1 else Grade.LOOSE, lines[-1:])
    if len({(row.entity, row.key or row.label, row.measure) for row in rows}) > 1:
        rows, sure = _choose(rows, phrase, index, bool(lines))
        grade = min(grade, sure)
    return Subject(rows, grade, list(dict.fromkeys(lines)))


def _within(name: Name, other: Name | None) -> list[Series]:
    """The rows of both. A ratio that is worked out belongs to the entity of its items."""
    if other is None or other is name:
        return list(name.rows)
    entity, line = (name, other) if name.is_entity else (other, name)
    owner, key = next(iter(entity.rows)), next(iter(line.rows)).key
    own = owner.facts.get(key) if key else None
    rows = [own] if own and own.entity == owner.entity and own in line.rows else []
    return list(dict.fromkeys([*rows, *(row for row in entity.rows if row in line.rows)]))


def _part_or_both(last: list[Series], other: list[Series]) -> tuple[list[Series], Grade]:
    """出口收入 names two rows. If one is the other's total it means the part; otherwise, perhaps neither."""
    for parts, wholes in ((other, last), (last, other)):
        for part in parts[:1]:
            totals = [b.total for b in part.facts.breakdowns if part in b.parts]
            if any(whole in totals or whole.label == part.parent for whole in wholes):
                return parts, Grade.EXACT
    return [*other, *last], Grade.LOOSE


def _choose(
    rows: list[Series], phrase: list[Token], index: Index, has_line: bool
) -> tuple[list[Series], Grade]:
    """Among several rows that fit the names: by the other words, or else the total or the main line."""
    named = _table_names(phrase)
    words = " ".join(token.text for token in phrase if token.cue in NOUNS and token not in named)
    alike = index.alike(words, rows)
    if len(alike) == 1 and alike[0][0] >= 0.5:
        return [alike[0][1]], Grade.LIKELY
    keys = {token.value.key for token in phrase if token.cue is Cue.NAME}
    is_one_entity = len({row.entity for row in rows}) == 1
    main = [row for row in rows if is_one_entity and row.key and (row.key in keys or not row.measure)]
    main = main or [row for row in rows if row.role == "total"]
    first = main if has_line and len(main) == 1 else [row for _, row in alike]
    is_few = is_one_entity and len(rows) <= 3
    if first is main and main[0].key:
        return main, Grade.EXACT
    return list(dict.fromkeys([*first, *rows])), Grade.LIKELY if is_few or first is main else Grade.LOOSE


def _weigh_other_words(
    subject: Subject, head: list[Token], tail: list[Token], named: list[Token], index: Index
) -> None:
    """A word that the table's labels lack may turn the subject into something else."""
    if not subject.rows:
        return
    row = subject.rows[0]
    is_account = row.indicator.known and not index.table.one_commentary
    others = [
        t for t in _modifiers(head, tail, named) if not any(index.covers(t, r) for r in subject.rows[:4])
    ]
    firms = _company_names(others, head) if row.indicator.known else []
    if firms and not row.facts.entity and not (index.table.title and has_han(firms[0].text)):
        others, firms = [token for token in others if token not in firms], []
    # A row that is no indicator itself, such as a product, is usually that product's revenue.
    cues = {
        Cue.SOFT if t.cue is Cue.NAME and t.value.key.endswith("revenue") and not row.key else t.cue
        for t in others
    }
    is_place = is_account and any(
        token.value in PLACE_TAGS and token.start > named[0].start for token in others
    )
    is_stranger = len(index.subjects) > 1 and Cue.WORD in cues and not any(token.is_entity for token in named)
    is_stranger = is_stranger and others[0].start < named[0].start  # Perhaps a company that the table lacks.
    is_quality = any(token.cue is Cue.QUALITY and token.text not in row.label.lower() for token in head)
    # Where the table names its company, a noun just before an indicator names a part of it: "cargo revenue".
    is_part = (
        is_account
        and bool(row.facts.entity or index.table.title)
        and any(
            word.cue is Cue.WORD and not word.is_verb and 0 <= named[0].start - word.end <= 1
            for word in others
        )
    )
    is_slice = is_part or (row.indicator.known and cues & {Cue.SLICE, Cue.PER, Cue.NAME})
    if firms or is_place or is_stranger or is_quality or is_slice:
        subject.grade, subject.is_sliced = Grade.OTHER, True
    elif cues - {Cue.SOFT}:
        is_free_prose = (
            (not subject.names or len(index.main_rows) == 1)
            and not has_han(others[0].text)
            and Cue.NAME not in cues
        )
        subject.grade = min(subject.grade, Grade.LIKELY if is_free_prose else Grade.LOOSE)
        subject.is_sliced = not is_free_prose
    elif cues:
        subject.grade = min(subject.grade, Grade.LIKELY)
    if any(token.cue is Cue.TOTAL and token.start >= named[-1].end for token in head) and not row.key:
        subject.grade = min(subject.grade, Grade.LIKELY)
    if subject.grade in (Grade.LOOSE, Grade.LIKELY) and subject.names and len(index.subjects) == 1:
        words = " ".join(token.text for token in [*head, *tail] if token.cue in NOUNS)
        alike = [
            s for part, s in index.alike(words) if part > 0.8 and s.entity == row.entity and not note_kind(s)
        ]
        is_total = any(token.cue is Cue.TOTAL for token in head) or not (
            subject.names[-1].is_exact or row.indicator.nature == "profit"
        )
        subject.rows = list(dict.fromkeys([*subject.rows, *alike, *(index.totals if is_total else ())]))


def _modifiers(head: list[Token], tail: list[Token], named: list[Token]) -> list[Token]:
    """The words that qualify the subject, as against the verbs and objects that follow it."""
    found = []
    last_name = max((token.start for token in named if token in head), default=None)
    verbs = [token for token in head if token.is_verb and not has_han(token.text)]
    if verbs and last_name and verbs[0].start < last_name and not _is_participle(verbs[0], head, named):
        head = head[head.index(verbs[0]) :]  # "The railroad finished the year with debt of..."
    for phrase in (head, tail):
        is_governed = False
        for token in phrase:
            is_governed = is_governed or (token.cue in _PREPOSITIONS and not has_han(token.text))
            is_foreign = token.cue is Cue.NAME and not token.value.rows
            if token.cue not in (Cue.WORD, Cue.SLICE, Cue.SOFT, Cue.PER, Cue.PEERS) and not is_foreign:
                continue
            follows = last_name is not None and token.start > last_name
            is_adverb = (
                follows
                and token.cue is Cue.WORD
                and has_han(token.text)
                and set(token.text).isdisjoint(listed("quantity_characters"))
            )
            is_predicate = token.is_verb or is_adverb
            if is_predicate and not has_han(token.text) and not _is_participle(token, head, named):
                continue
            if phrase is tail and follows and token.cue is not Cue.SLICE and token.value not in PLACE_TAGS:
                continue  # "...on strong demand"
            if not follows or is_governed or (phrase is head and not is_predicate):
                found.append(token)
    return found


def _is_participle(verb: Token, head: list[Token], named: list[Token]) -> bool:
    """As in "restated revenue", but not "Acme restated revenue"."""
    has_subject = any(token.cue in NOUNS and token.end < verb.start for token in head)
    return not has_subject and any(name.start == verb.end + 1 for name in named)


def _company_names(others: list[Token], head: list[Token]) -> list[Token]:
    """The words of 澜溪科技 or "Acme's"."""
    for position, token in enumerate(head):
        if token.text == "'s" or (token.cue is Cue.WORD and token.text.endswith(listed("company_endings"))):
            words = [word for word in head[max(position - 2, 0) : position + 1] if word in others]
            if any(word.value in (*FIRM_TAGS, *PLACE_TAGS) for word in words):
                return words
    return []


def _described(phrase: list[Token], index: Index, entity: Name | None, before: Subject | None) -> Subject:
    """No row is named in full: take the likeliest rows, or what the title describes."""
    nearby = before.rows[:4] if before and before.grade else []
    words = [token for token in phrase if token.cue in (Cue.WORD, Cue.SLICE, Cue.NAME, Cue.PEERS)]
    said = " ".join(token.text for token in phrase if token.cue in NOUNS and token.cue is not Cue.SELF)
    alike = index.alike(said, entity.rows if entity and len(index.subjects) > 1 else None)
    alike = [pair for pair in alike if not note_kind(pair[1])] or alike
    wholes = index.main_rows if len(index.main_rows) == 1 else index.totals[:_MOST_ROWS]
    wholes = [row for row in wholes if not note_kind(row)] or wholes
    heading = terms(index.table.title.rpartition(">")[2])
    is_titled = all(terms(token.text) <= heading for token in words)
    close = [row for part, row in alike if part >= 0.5 and not (is_titled and wholes)]
    rows = [*close, *wholes, *nearby, *(row for _, row in alike)]
    if before and nearby and words and not close and all(index.covers(token, nearby[0]) for token in words):
        return Subject([*nearby, *wholes], Grade.LIKELY, before.names)  # 其收入, in a table of 收入 by line.
    if words and all(terms(token.text) & index.context for token in words):
        rows += index.main_rows[:_MOST_ROWS]  # The title says what is measured, and the rows say whose it is.
    rows = list(dict.fromkeys(rows))
    if not rows:
        return Subject([], Grade.OTHER)

    best = rows[0]
    covered = [token for token in words if index.covers(token, best)]
    part = len(covered) / len(words) if words else 1.0
    is_foreign = any(token.cue is Cue.NAME and token not in covered for token in words)
    if is_foreign and best.indicator.known:
        return Subject(rows, Grade.OTHER, is_sliced=True)
    is_ratio = (
        any(token.cue is Cue.NAME and token.text.endswith("率") for token in words)
        and best.unit.name in CURRENCIES
    )
    if is_ratio or any(token.cue is Cue.QUALITY for token in phrase):
        return Subject(rows, Grade.LOOSE)
    if best in wholes:
        is_some = has_cue(phrase, Cue.SAME) and has_cue(phrase, Cue.TOTAL)  # 这两项合计
        is_likely = (
            len(wholes) == 1 and not is_some and (is_titled or (len(index.main_rows) == 1 and part >= 0.4))
        )
    elif has_han(said):
        is_likely = False  # 货币资金 is not 其他货币资金, though every character of it matches.
    else:
        is_likely = len(alike) == 1 and alike[0][0] >= 0.75 and part >= 0.6
    if is_likely and (
        words
        or has_cue(phrase, Cue.TOTAL)
        or not any(token.text in listed("vague_nouns") for token in phrase)
    ):
        return Subject(rows, Grade.LIKELY) if words else Subject([best], Grade.EXACT)
    is_related = part >= 0.25 or (alike and alike[0][0] >= 0.3) or best in nearby
    is_unnamed = (
        best in wholes and (best.role == "total" or not index.table.title) and not best.indicator.known
    )
    return Subject(rows, Grade.LOOSE if is_related or is_unnamed else Grade.OTHER)
