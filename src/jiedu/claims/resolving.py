"""Stage 4: finding a subject from the names in a phrase or, failing those, from its other words."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import islice

from jiedu.claims.atoms import key_of, plain, terms
from jiedu.claims.coverage import covers
from jiedu.claims.cues import NOUNS, Cue
from jiedu.claims.index import Grade, Index, Name
from jiedu.claims.labels import note_kind
from jiedu.claims.modifiers import company_names, is_elsewhere, modifiers
from jiedu.claims.rows import is_pooled
from jiedu.claims.subjects import MOST_ROWS, Subject, says_nothing, table_names
from jiedu.claims.tokens import FIRM_TAGS, PLACE_TAGS, Token, has_cue
from jiedu.claims.vocabulary import is_among, listed, other_names
from jiedu.claims.worked import Worked
from jiedu.facts import Series
from jiedu.facts.breakdown import is_place
from jiedu.language.script import has_han
from jiedu.language.units import CURRENCIES
from jiedu.tables.vocabulary import GRAND_TOTAL

_BRACKETED = re.compile(r"\(([^()]{2,})\)")


def resolve(head: list[Token], tail: list[Token], index: Index, before: Subject | None) -> Subject:
    """`before` is the last subject. It supplies the entity, or the product line, that this one leaves out."""
    head = _without_false_nicknames(head, index)
    named = table_names(head)
    has_line = any(not token.value.is_entity for token in named)
    has_entity = any(token.value.is_entity for token in named)
    named += [t for t in table_names(tail) if not (has_entity if t.value.is_entity else has_line)]
    shared = [
        row for token in named if token.value.is_nickname and not token.is_entity for row in token.value.rows
    ]
    # "Received 900 chats", beside "Calls received" and "Chats received".
    named += [t for t in table_names(tail) if t not in named and not t.value.rows.keys().isdisjoint(shared)]
    entity = next((token.value for token in named if token.value.is_entity), None)
    lines = [token.value for token in named if not token.value.is_entity]
    carried = _carried_entity(head, index, before)
    if entity or lines:
        subject = _named(lines, entity, [*head, *tail], index, before)
        _weigh_other_words(subject, head, tail, named, index)
    else:
        subject = _described([*head, *tail], index, carried, before)
        if (
            subject.grade < Grade.LIKELY
            and not subject.is_sliced
            and (pool := _unnamed_rows([*head, *tail], index))
        ):
            nearby = [row for row in (before.rows[:1] if before else ()) if row in pool]
            subject = subject.widened(
                dict.fromkeys([*nearby, *(row for row in pool if not carried or row in carried.rows)])
            )
    if entity and any(token.text == "or" for token in tail):  # "very or somewhat effective" is two rows.
        subject.grade = min(subject.grade, Grade.LOOSE)
    if subject.rows and is_elsewhere(head, subject.rows[0], index):
        subject.grade, subject.is_sliced = Grade.OTHER, True
    subject.entity = entity or carried
    return subject


def _unnamed_rows(phrase: list[Token], index: Index) -> list[Series]:
    """The rows that unknown words may paraphrase. Indicators and the things in a list go by known names."""
    if index.is_excerpt:
        return []
    if says_nothing(phrase):
        return index.main_rows
    is_other = any(
        token.cue in (Cue.NAME, Cue.SLICE, Cue.QUALITY, Cue.PEERS)
        or (token.value in FIRM_TAGS and (has_han(token.text) or token is not phrase[0]))
        or key_of(token.text) in other_names("names").values
        for token in phrase
    )
    is_listed = index.members or len(index.subjects) > 1
    return [] if is_other or is_listed else [row for row in index.main_rows if not row.indicator.known]


def _without_false_nicknames(phrase: list[Token], index: Index) -> list[Token]:
    """Beside the name of another row, a piece of a label is only a word: 集装箱收入 is not 集装箱吞吐量."""
    lines = [token for token in table_names(phrase) if not token.is_entity]
    main = next((token for token in lines[::-1] if not token.value.is_nickname), None)
    if main is None or len(lines) == 1:
        return phrase
    rows = list(main.value.rows)
    if (
        lines[-1].value.is_nickname
        and lines[-1].start - main.end in (0, 1)
        and _only_measures(lines[-1], main)
    ):
        return [token for token in phrase if token is not lines[-1]]
    if any(token is not main and set(token.value.rows) <= index.holding(main.value) for token in lines):
        return [token for token in phrase if token is not main]  # 高端…收入 is 高端酒收入.
    false = [
        token
        for token in lines
        if token.value.is_nickname
        and token.value.rows.keys().isdisjoint(rows)
        and _part_or_both(rows, list(token.value.rows))[1] is Grade.LOOSE
        and _part_or_both(list(token.value.rows), rows)[1] is Grade.LOOSE
    ]
    cues = {
        t: Cue.SOFT if t.text.endswith("量") and not rows[0].key and t.start == main.end else Cue.WORD
        for t in false
    }
    return [replace(token, cue=cues[token], value=None) if token in cues else token for token in phrase]


def _only_measures(word: Token, name: Token) -> bool:
    """After a whole label, a piece of another says only what it is in: "research grant income"."""
    is_exact = name.value.is_exact and name.value.rows.keys().isdisjoint(word.value.rows)
    units = [{row.unit.name for row in token.value.rows} for token in (word, name)]
    return is_exact and units[1] <= units[0] and not any(row.key for row in name.value.rows)


def _carried_entity(phrase: list[Token], index: Index, before: Subject | None) -> Name | None:
    """In a table of peers 公司 is the issuer; in a panel it is the company last named."""
    is_issuer = has_cue(phrase, Cue.SELF) and len(index.subjects) == 1
    is_all = has_cue(phrase, Cue.TOTAL) and not (index.is_excerpt or has_cue(phrase, Cue.SAME))
    is_all = is_all and not (before and before.entity and before.entity.is_group)
    return before.entity if before and not (is_issuer or is_all) else None


def _named(
    lines: list[Name], entity: Name | None, phrase: list[Token], index: Index, before: Subject | None
) -> Subject:
    """The rows that fit every name. The last line that is named is the one spoken of."""
    grade = min((name.grade for name in lines), default=Grade.EXACT)
    owner = entity or _carried_entity(phrase, index, before)
    rows = _within(owner, lines[-1] if lines else None, index) if owner else []
    is_not_theirs = owner and not rows and index.segments and all(row.is_derived for row in lines[-1].rows)
    if not (rows or entity or is_not_theirs) and not (owner and len(index.subjects) > 1):
        rows = list(islice(lines[-1].rows, 10 * MOST_ROWS))
        rows = [row for row in rows if row.entity == row.facts.own and len(index.subjects) == 1] or rows
    if not rows:
        return Subject([], Grade.OTHER, lines)
    for name in reversed(lines[:-1]):
        if both := [row for row in rows if row in name.rows]:
            rows = both
        elif not has_cue(phrase, Cue.WITHIN):
            rows, sure = _part_or_both(rows, _within(name, entity, index)[:MOST_ROWS])
            grade = min(grade, sure)
    is_line_carried = False
    for name in before.names if before and len(rows) > 1 and not has_cue(phrase, Cue.TOTAL) else ():
        if both := [row for row in rows if row in name.rows]:
            is_line_carried = is_line_carried or not lines
            rows, lines = both, [name, *lines]
    rows = ([row for row in rows if not (index.is_note(row) or is_place(row))] or rows)[:MOST_ROWS]
    if lines and lines[-1].theme:
        return Subject(rows, grade if len({row.entity for row in rows}) == 1 else Grade.LOOSE, lines[-1:])
    if len({(row.entity, row.key or row.label, row.measure) for row in rows}) > 1:
        rows, sure = _choose(rows, phrase, index, bool(lines))
        grade = min(grade, sure)
    return Subject(rows, grade, list(dict.fromkeys(lines)), is_line_open=is_line_carried or not lines)


def _within(name: Name, other: Name | None, index: Index) -> list[Series]:
    """The rows of both. A ratio that is worked out belongs to the entity of its items."""
    if other is None or other is name:
        return list(name.rows)
    entity, line = (name, other) if name.is_entity else (other, name)
    owner, key = next(iter(entity.rows)), next(iter(line.rows)).key
    own = owner.facts.get(key) if key else None
    held = index.holding(line) if owner in index.segments else ()
    rows = (
        [own]
        if own and own.entity == owner.entity and own in line.rows and owner not in index.segments
        else []
    )
    rows += [row for row in entity.rows if row in line.rows or row in held]
    rows += (
        [row for row in line.rows if isinstance(row, Worked) and row.owner == index.owner_of(owner)]
        if not rows
        else []
    )
    return list(dict.fromkeys(rows))


def _part_or_both(last: list[Series], other: list[Series]) -> tuple[list[Series], Grade]:
    """出口收入 names two rows. If one is the other's total it means the part; otherwise, perhaps neither."""
    for parts, wholes in ((other, last), (last, other)):
        for part in parts[:1]:
            totals = [b.total for b in part.facts.breakdowns if part in b.parts]
            if any(whole in totals or whole.label == part.parent for whole in wholes):
                return parts, Grade.EXACT
    top = last[0]
    is_whole = (top.role == "total" or top.key.endswith("revenue")) and not top.facts.table.is_pair
    is_smaller = any(
        not r.key and r.unit.name == top.unit.name and r.largest < top.largest for r in other[:1]
    )
    if is_smaller and ((is_whole and len(last) == 1) or other[0].role == "part"):
        return other, Grade.LIKELY
    return [*other, *last], Grade.LOOSE


def _choose(
    rows: list[Series], phrase: list[Token], index: Index, has_line: bool
) -> tuple[list[Series], Grade]:
    """Among several rows that fit the names: by the other words, or else the total or the main line."""
    named = table_names(phrase)
    words = " ".join(token.text for token in phrase if token.cue in NOUNS and token not in named)
    alike = index.likeness.alike(words, rows)
    if len(alike) == 1 and alike[0][0] >= 0.5:
        return [alike[0][1]], Grade.LIKELY
    marked = [row for row in rows if any(note in words for note in _BRACKETED.findall(plain(row.label)))]
    if len(marked) == 1:  # 母公司资产负债率 is 资产负债率（母公司）.
        return marked, Grade.EXACT
    overall = [row for row in rows if index.poll and row.label == index.poll.overall]
    if len(overall) == 1 and not has_line:
        return overall, Grade.LIKELY
    summed = [row for row in rows if GRAND_TOTAL.fullmatch(plain(row.measure))]
    if len(summed) == 1 and len({row.label for row in rows}) == 1 and not index.is_excerpt:
        return list(dict.fromkeys([*summed, *rows])), Grade.LIKELY  # Beside "Restricted" and "Unrestricted".
    keys = {token.value.key for token in phrase if token.cue is Cue.NAME}
    is_one_entity = len(set(map(index.owner_of, rows))) == 1
    main = [row for row in rows if is_one_entity and row.key and (row.key in keys or not row.measure)]
    main = main or [row for row in rows if row.role == "total"]
    first = main if has_line and len(main) == 1 else [row for _, row in alike]
    if has_line and not (is_one_entity or index.is_excerpt):  # With no one named, it is everyone's.
        if totals := [row for row in rows if row in index.totals or (row.is_derived and row.role == "total")]:
            return totals, Grade.EXACT if len(totals) == 1 else Grade.LIKELY
        if len(column := index.column_of(rows[0])) > 1:
            first = [index.sum_of(column), *first]
    is_few = is_one_entity and len(rows) <= 3
    is_piece = all(token.value.is_nickname for token in named if not token.is_entity)  # 库存 of 库存周转天数
    if first is main and main[0].key and (main[0].key in keys or not is_piece):
        spoken = {token.text for token in named}
        return list(
            dict.fromkeys([*(row for row in rows if row.label in spoken and not row.measure), *main])
        ), Grade.EXACT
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
        t for t in modifiers(head, tail, named) if not any(covers(index, t, r) for r in subject.rows[:4])
    ]
    firms = company_names(others, head) if row.indicator.known else []
    if firms and not row.facts.entity and not (index.table.title and has_han(firms[0].text)):
        others, firms = [token for token in others if token not in firms], []
    # A row that is no indicator itself, such as a product, is usually that product's revenue.
    cues = {
        Cue.SOFT if t.cue is Cue.NAME and t.value.key.endswith("revenue") and not row.key else t.cue
        for t in others
    }
    is_located = is_account and any(
        token.value in PLACE_TAGS and token.start > named[0].start for token in others
    )
    is_stranger = len(index.subjects) > 1 and Cue.WORD in cues and not any(token.is_entity for token in named)
    is_stranger = is_stranger and not has_cue(head, Cue.SAME)
    is_stranger = is_stranger and others[0].start < named[0].start  # Perhaps a company that the table lacks.
    is_stranger = is_stranger and (others[0].value in FIRM_TAGS or has_han(others[0].text))
    is_stranger = is_stranger and not (
        is_among(others[0].text, "doings") or is_among(others[0].text, "harmless") or has_cue(head, Cue.TOTAL)
    )
    if is_stranger and others[0] is head[0] and others[0].text.isascii() and is_pooled(row):
        subject.rows, is_stranger = [row], False  # Any first word has a capital, and no company's is the sum.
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
    narrowing = {Cue.SLICE, Cue.NAME, Cue.PER} if row.unit.scale > 1 else {Cue.SLICE, Cue.NAME}
    is_slice = is_part or bool(row.indicator.known and cues & {Cue.SLICE, Cue.PER, Cue.NAME})
    is_slice = is_slice or bool(cues & narrowing and subject.names and not index.is_excerpt)
    is_cost = any(key_of(t.text)[0] in listed("outlays") for t in others) and _is_of_sales(row, index)
    if firms or is_located or is_stranger or is_quality or is_slice or is_cost:
        subject.grade, subject.is_sliced = Grade.OTHER, True
    elif cues - {Cue.SOFT}:
        is_free_prose = (not subject.names or len(index.main_rows) == 1) and not has_han(others[0].text)
        if not index.is_excerpt and row in index.members:  # The words describe the table's one measure.
            is_free_prose = not any(
                key_of(token.text) in other_names("names").values
                or (token.end == named[0].start and not token.is_verb)  # 高压线束 is a part of 线束.
                for token in others
            )
            subject.is_described = is_free_prose
        is_free_prose = is_free_prose and Cue.NAME not in cues
        subject.grade = min(subject.grade, Grade.LIKELY if is_free_prose else Grade.LOOSE)
        subject.is_sliced = not is_free_prose
    elif cues:
        subject.grade = min(subject.grade, Grade.LIKELY)
    if any(token.cue is Cue.TOTAL and token.start >= named[-1].end for token in head) and not row.key:
        subject.grade = min(subject.grade, Grade.LIKELY)
    if subject.grade in (Grade.LOOSE, Grade.LIKELY) and subject.names and len(index.subjects) == 1:
        words = " ".join(token.text for token in [*head, *tail] if token.cue in NOUNS)
        is_settled = subject.names[-1].is_exact and not index.is_excerpt and row in index.members
        is_settled = is_settled or bool(isinstance(row, Worked) and row.quotient)
        alike = [
            s
            for part, s in index.likeness.alike(words)
            if part > 0.8 and s.entity == row.entity and not (note_kind(s) or is_settled)
        ]
        is_vague = not (
            subject.names[-1].is_exact or subject.names[-1].is_nickname or row.indicator.nature == "profit"
        )
        is_summed = has_cue(head, Cue.TOTAL) and (index.is_excerpt or not subject.names[-1].is_exact)
        is_total = is_summed or (is_vague and not any(token.is_entity for token in named))
        subject.rows = list(dict.fromkeys([*subject.rows, *alike, *(index.totals if is_total else ())]))


def _is_of_sales(row: Series, index: Index) -> bool:
    return row in index.members and not index.is_excerpt and not index.context.isdisjoint(("sale", "revenue"))


def _described(phrase: list[Token], index: Index, entity: Name | None, before: Subject | None) -> Subject:
    """No row is named in full: take the likeliest rows, or what the title describes."""
    nearby = before.rows[:4] if before and before.grade else []
    words = [token for token in phrase if token.cue in (Cue.WORD, Cue.SLICE, Cue.NAME, Cue.PEERS)]
    said = " ".join(token.text for token in phrase if token.cue in NOUNS and token.cue is not Cue.SELF)
    alike = index.likeness.alike(said, entity.rows if entity and len(index.subjects) > 1 else None)
    alike = [pair for pair in alike if not note_kind(pair[1])] or alike
    wholes = index.main_rows if len(index.main_rows) == 1 else index.totals[:MOST_ROWS]
    wholes = [row for row in wholes if not note_kind(row)] or wholes
    heading = terms(index.table.title.rpartition(">")[2])
    is_titled = all(terms(token.text) <= heading for token in words)
    close = [row for part, row in alike if part >= 0.5 and not (is_titled and wholes)]
    rows = [*close, *wholes, *nearby, *(row for _, row in alike)]
    if before and nearby and words and not close and _is_its_measure(words, phrase, before, index):
        return Subject([*nearby, *wholes], Grade.LIKELY, before.names)
    if wholes and not (index.is_excerpt or entity or close) and _is_of_all(phrase):
        rows = wholes
    elif words and all(terms(token.text) & index.context for token in words):
        rows += index.main_rows[:MOST_ROWS]  # The title says what is measured, and the rows say whose it is.
    rows = list(dict.fromkeys(rows))
    if not rows or (not (index.is_excerpt or alike or wholes) and says_nothing(phrase)):
        return Subject([], Grade.OTHER)

    best = rows[0]
    covered = [token for token in words if covers(index, token, best)]
    part = len(covered) / len(words) if words else 1.0
    is_foreign = any(token.cue is Cue.NAME and token not in covered for token in words)
    if is_foreign and best.indicator.known:
        return Subject(rows, Grade.OTHER, is_sliced=True)
    is_rate = (
        any(token.cue is Cue.NAME and token.text.endswith("率") for token in words)
        and best.unit.name in CURRENCIES
    )
    if is_rate or any(token.cue is Cue.QUALITY for token in phrase):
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
    is_related = part >= 0.25 or (alike and alike[0][0] >= 0.3)
    is_unnamed = (
        best in wholes and (best.role == "total" or not index.table.title) and not best.indicator.known
    )
    if is_related or is_unnamed or best not in nearby:
        return Subject(rows, Grade.LOOSE if is_related or is_unnamed else Grade.OTHER)
    return Subject(rows, Grade.LOOSE, guesses=() if index.is_excerpt else rows)


def _is_of_all(phrase: list[Token]) -> bool:
    """ "Total throughput" and "company-wide sales" are no one row's."""
    first = next((token for token in phrase if token.cue in NOUNS), None)
    return first is not None and (first.text == "total" or first.text.endswith("wide"))


def _is_its_measure(words: list[Token], phrase: list[Token], before: Subject, index: Index) -> bool:
    """其收入, in a table of 收入 by line; or "sales", straight after one of the things that are listed."""
    row = before.rows[0]
    is_sales = all(token.cue is Cue.NAME and token.value.key.endswith("revenue") for token in words)
    is_listed = bool(before.names) and not index.is_excerpt and row in index.members
    is_anothers = has_cue(phrase, Cue.TOTAL, Cue.SELF)
    return (is_sales and is_listed and not is_anothers) or all(covers(index, token, row) for token in words)
