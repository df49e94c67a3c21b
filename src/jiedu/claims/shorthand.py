"""Stage 4: names that a writer shortens or paraphrases, and words that only describe the company."""

from __future__ import annotations

from jiedu.claims.atoms import key_of, plain
from jiedu.claims.cases import Case
from jiedu.claims.coverage import covers
from jiedu.claims.cues import NOUNS, Cue
from jiedu.claims.index import Grade, Index, Name
from jiedu.claims.labels import is_count, is_ratio, note_kind
from jiedu.claims.modifiers import is_elsewhere
from jiedu.claims.precision import is_convertible
from jiedu.claims.statements import Statement
from jiedu.claims.subjects import Subject, says_nothing
from jiedu.claims.tokens import FIRM_TAGS, Token, has_cue
from jiedu.claims.vocabulary import expression, is_among, listed, vocabulary
from jiedu.facts import Series
from jiedu.language.script import has_han
from jiedu.language.units import CURRENCIES, PERCENT

_NAMING = {*NOUNS, Cue.SHARE, Cue.SHARE_OF, Cue.AND} - {Cue.SELF, Cue.SAME}


def spell_out(statement: Statement, last: Case | None, index: Index) -> None:
    """Rewrite the words before the verb as a writer who shortened nothing would have them."""
    head = statement.head
    if len(index.subjects) == 1 and head:
        for token in head if index.entity_count == 1 and not (index.is_excerpt or index.segments) else ():
            token.cue = Cue.SELF if token.is_entity and not token.value.is_group else token.cue
        del head[: _company_words(statement, last is None, index)]
    joint = statement.marks.get(Cue.FROM)
    if joint in head and statement.says("made_of"):  # 存货主要由原材料和在产品构成 goes on about those two.
        head[:] = [token for token in head[head.index(joint) + 1 :] if token.cue is not Cue.QUALITY]
    for position, token in enumerate(head):  # 销售、管理费用
        model = next((later for later in head[position + 2 :] if later.cue is Cue.NAME), None)
        if model and head[position + 1].cue is Cue.AND and has_han(token.text):
            is_short = token.cue is Cue.WORD or len(token.text) < len(model.text) - 1
            if is_short and (name := index.completed(token.text, model.text)):
                token.cue, token.value = Cue.NAME, name
    if (
        has_cue(head[:2], Cue.AND)
        and statement.lines[2:]
        and statement.lines[-1].value.key == "period_expenses"
    ):
        statement.lines[-1].cue = Cue.SOFT  # 销售、管理、研发三项费用
    for token in (*head, *statement.whole) if statement.whole or Cue.SHARE in statement.marks else ():
        token.cue = Cue.SOFT if token.text == "mix" else token.cue
    if not index.is_excerpt and has_cue(statement.clause.tokens, Cue.NAME):
        _soften(statement.clause.tokens)
        _drop_false_names(statement, index)
    _read_ratio_word(statement, last, index)
    if not index.is_excerpt:
        _read_latter(statement, last)
        _read_peers(statement, index)
        _read_whole_first(statement, last, index)
        _read_sectors(statement, index)
        _read_multiple(statement, index)
    is_ratio_read = Cue.SHARE in statement.marks and statement.marks[Cue.SHARE].cue in (Cue.WORD, Cue.NAME)
    if not (index.is_excerpt or is_ratio_read):
        _add_hinted_line(statement, last, index)


def _drop_false_names(statement: Statement, index: Index) -> None:
    """销售 before an amount of money is not 销售人数, and the 全省 of 居全省第一 is only where it ranks."""
    is_money = statement.groups and all(group.unit in CURRENCIES for group in statement.groups)
    for token in (token for token in (*statement.head, *statement.tail) if token.cue is Cue.NAME):
        rows, extreme = token.value.rows, statement.extreme
        is_unsuited = (
            is_money
            and (token.value.is_nickname or token.value.key in listed("head_counts"))
            and not token.is_entity
            and all(map(is_count, rows))
        )
        is_field = (
            extreme and token.end == extreme.start and token.is_entity and rows.keys() <= set(index.totals)
        )
        # "The largest liability" does not speak of total liabilities.
        is_class = (
            extreme and token.start > extreme.start and all(row.role == "total" and row.key for row in rows)
        )
        is_class = (
            is_class and not statement.groups and index.entity_count == 1 and statement.says("one_item")
        )
        # "Received 900 chats" does not speak of "Calls received".
        is_verb = token.text.endswith("ed") and not (token.value.is_exact or token.is_entity)
        later = (t.value.rows for t in statement.lines if t.start > token.end)
        is_verb = is_verb and any(other and rows.keys().isdisjoint(other) for other in later)
        # "Lost 112 employees", beside a column of leavers.
        is_gone = token.value.key == "staff" and statement.move and statement.move.text in listed("losing")
        is_verb = is_verb or bool(is_gone and index.indicator("leavers").rows)
        if rows and (is_unsuited or is_field or is_class or is_verb):
            token.cue, token.value = Cue.SOFT, None


def _read_latter(statement: Statement, last: Case | None) -> None:
    """后者 is the entity or the line that was named last, and 前者 the one before."""
    named = [token for token in last.statement.clause.tokens if token.cue is Cue.NAME] if last else []
    named = [token for token in named if token.is_entity] or named
    for token in statement.clause.tokens if named else ():
        if token.text in listed("latter") or (token.text in listed("former") and named[1:]):
            token.cue, token.value = Cue.NAME, named[-1 if token.text in listed("latter") else -2].value


def _read_peers(statement: Statement, index: Index) -> None:
    """Beside the peers' average and the issuer's own row, 可比公司均值 and 发行人 are those rows' names."""
    facts = index.subjects[0]
    if len(index.subjects) > 1 or len(facts.entities) < 2:
        return
    mean = next((row for row in index.aggregates if expression("average").search(plain(row.entity))), None)
    issuer = next((row for row in facts.series if row.entity == facts.own), None)
    for token in (*statement.head, *statement.whole):
        if token.cue is Cue.PEERS and mean and Cue.AVERAGE in statement.marks:
            token.cue, token.value = Cue.NAME, _name_of(mean)
            del statement.marks[Cue.AVERAGE]
        elif token.cue is Cue.SELF and issuer and token in statement.whole:
            token.cue, token.value = Cue.NAME, _name_of(issuer)


def _read_whole_first(statement: Statement, last: Case | None, index: Index) -> None:
    """In 承担了全网34%的客流 the total is the whole, and the subject is still the last clause's."""
    named = [token for token in statement.head if token.is_entity]
    is_total = len(named) == 1 and named[0].value.rows.keys() <= set(index.totals)
    if (
        last
        and is_total
        and statement.whole
        and statement.groups
        and named[0].end == statement.groups[0].figures[0].start
    ):
        statement.head.remove(named[0])
        statement.whole.insert(0, named[0])


def _name_of(row: Series) -> Name:
    rows = (other for other in row.facts.series if other.entity == row.entity)
    return Name(row.entity, dict.fromkeys(rows), is_entity=True)


def _read_sectors(statement: Statement, index: Index) -> None:
    """三次产业结构为8∶41∶51 gives the three sectors' shares."""
    names = [index.indicator(f"{sector}_industry") for sector in ("primary", "secondary", "tertiary")]
    if not (statement.says("three_way") and statement.groups and all(name.rows for name in names)):
        return
    start = statement.clause.start
    joined = (((Cue.AND, None), (Cue.NAME, name)) for name in names)
    statement.head[:] = [Token(cue, start, start, "", value) for pair in joined for cue, value in pair][1:]
    statement.marks.setdefault(Cue.SHARE, statement.head[0])
    for figure in (figure for group in statement.groups for figure in group.figures):
        figure.value = figure.value._replace(unit=PERCENT)


def _read_multiple(statement: Statement, index: Index) -> None:
    """ "12 times earnings" is the P/E, and an unknown word before 率 is no row's share."""
    word = next((token for token in statement.clause.tokens if token.text in ("earnings", "eps")), None)
    if word and statement.says("times_earnings") and (name := index.indicator("pe")).rows:
        word.cue, word.value = Cue.NAME, name
        statement.head, statement.whole = [*(t for t in statement.head if t is not word), word], []
    rate = statement.marks.get(Cue.SHARE)
    for token in statement.head if rate and rate.text == "率" else ():
        if rate and token.cue is Cue.WORD and token.end == rate.start:
            token.cue = Cue.QUALITY


def _soften(tokens: list[Token]) -> None:
    """ "The hotel's revenue" and "tax payments" add nothing to the name, but "hotel revenue" may."""
    names = [token for token in tokens if token.cue is Cue.NAME]
    for word in (token for token in tokens if token.cue is Cue.WORD):
        is_before = any(0 <= name.start - word.end <= 1 for name in names)
        is_after = any(0 <= word.start - name.end <= 1 for name in names)
        if (is_among(word.text, "harmless") and not is_before) or (
            is_after and is_among(word.text, "counted")
        ):
            word.cue, word.value = Cue.SOFT, None


def _read_ratio_word(statement: Statement, last: Case | None, index: Index) -> None:
    """ "The margin" and 费用率 are those of the row named before them, in this clause or the last."""
    phrase = [*statement.head, *statement.tail]
    is_its_own = last and not index.is_excerpt and statement.says("its_margin")
    words = (t for t in phrase if t.cue is Cue.WORD or (is_its_own and t.cue is Cue.NAME))
    word = next((t for t in words if expression("ratio_word").fullmatch(t.text)), None)
    if word is None:
        return
    named = [row for token in statement.lines if token is not word for row in token.value.rows]
    row = next(iter(named or (last.subject.rows if last else ())), None)
    is_margin = not word.text.startswith(("费用", "成本"))
    key = vocabulary("indicators")["margins"].get(row.key) if row and is_margin and not named else None
    is_profit = (
        row and is_margin and not index.is_excerpt and expression("profit_row").search(plain(row.label))
    )
    if (
        last
        and last.measure == "share"
        and is_margin
        and not (named or index.is_excerpt or statement.says("its_margin"))
    ):
        word.cue, word.value = Cue.SAME, None  # The one just given.
    elif key and row and (index.is_excerpt or (index.indicator(key).rows and not index.owner_of(row))):
        word.cue, word.value = Cue.NAME, index.indicator(key)
    elif (
        row
        and (named or is_profit or (row.indicator.nature == "cost" and not is_margin))
        and not is_ratio(row)
    ):
        for part in (statement.head, statement.tail):
            part[:] = [token for token in part if token is not word]
        statement.marks[Cue.SHARE] = word


def _add_hinted_line(statement: Statement, last: Case | None, index: Index) -> None:
    """Where no line is named, a unit or a verb may stand for one: 3,985家, "employed 5,310"."""
    is_named = statement.lines or any(t.cue is Cue.NAME and not t.is_entity for t in statement.whole)
    is_one_line = len({row.label for row in index.main_rows[:50]}) == 1
    if is_named or is_one_line or has_cue(statement.head, Cue.SLICE) or not statement.clause.has_predicate:
        return
    unit = next((group.unit for group in statement.groups if group.unit not in ("%", "points", "times")), "")
    is_pair = last and len(last.parts) > 1  # "A and B fell, by 9 in all."
    said = [token for token in statement.head if not (is_pair and token.cue is Cue.TOTAL)]
    is_known = last and last.subject.grade and last.subject.rows[0] not in last.subject.guesses
    earlier = last.subject.rows[0] if last and is_known and says_nothing(said) else None
    words = statement.clause.words
    for token in (token for token in statement.clause.tokens if token.is_entity):
        words = words.replace(token.text, " ")
    is_per = any(group.figures[0].value.unit.per for group in statement.groups)
    hints = [((), [] if is_per else index.counted_in(unit)), *index.hints(words)]
    if any(group.unit == "%" for group in statement.groups) and not (unit or statement.move):
        # A percentage is likelier a rate's than a share.
        hints.sort(key=lambda hint: not any(row.unit.name == "%" for row in hint[1]))
    elif statement.groups and not unit and statement.groups[0].counts:  # "Sold 300 bikes"
        hints.sort(key=lambda hint: all(row.unit.name in CURRENCIES for row in hint[1]))
    for key, found in hints:
        rows = [row for row in found if not unit or (row.unit.name in CURRENCIES) == (unit in CURRENCIES)]
        bare = next((group for group in statement.groups[:1] if not group.unit), None)
        is_count_of_it = bare and earlier and earlier.unit.name not in CURRENCIES
        is_counted = (bare and bare.counts) or statement.says("fewer")
        is_count_of_it = is_count_of_it or (is_counted and any(map(is_count, rows)))
        rows = [row for row in rows if not (is_count_of_it and row.unit.name in CURRENCIES)]
        is_weak = key in map(key_of, listed("weak_hints")) and not (
            key == ("volume",) and earlier and is_ratio(earlier)
        )
        rows = [row for row in rows if len(row.periods) > 1 or Cue.GROWTH not in statement.marks]
        is_size = key in map(key_of, listed("sizes"))
        if not rows or (is_size and (len(index.subjects) == 1 or not any(row.key for row in rows))):
            continue
        spoken = [token for token in statement.head if set(key_of(token.text)) & set(key)]
        ends = [t.end for t in statement.head if t.cue is Cue.WORD and not t.is_verb]
        if spoken and spoken[0].cue is Cue.SOFT and any(0 <= spoken[0].start - end <= 1 for end in ends):
            return  # "Fuel costs" are not the costs that the table has.
        is_weak = is_weak or bool(not key and earlier and is_convertible(unit, earlier.unit.name))
        if earlier and (is_weak or earlier in rows or _are_profits(earlier, rows[0])):
            return
        for part in (statement.head, statement.tail):
            part[:] = [t for t in part if t.cue is Cue.NAME or not set(key_of(t.text)) <= set(key)]
        end = max((token.end for token in statement.head), default=statement.clause.start)
        name = Name(rows[0].label, dict.fromkeys(rows), grade=Grade.LIKELY, is_nickname=True)
        # Apart, so no word is a piece of it.
        statement.head.append(Token(Cue.NAME, end + 2, end + 2, "", name))
        return


def _are_profits(*rows: Series) -> bool:
    return all(row.indicator.nature == "profit" for row in rows)


def _company_words(statement: Statement, is_first: bool, index: Index) -> int:
    """How many opening words name or describe the company, as in "the Swiss watch maker"."""
    head, company = statement.head, plain(index.subjects[0].entity)
    if head[0].cue is Cue.WORD and len(head[0].text) > 1 and company.startswith(head[0].text):
        head[0].cue = Cue.SELF
    for position, token in enumerate(head):
        is_described = position and (not has_han(token.text) or head[0].cue is Cue.SELF)  # 这家物流企业
        if token.cue is Cue.SELF and is_described and not index.table.is_ranking:
            return position
        if token.cue not in (Cue.WORD, Cue.NAME, Cue.SELF) or (token.cue is Cue.NAME and token.value.rows):
            break
    is_firm = [token.cue for token in head[:2]] == [Cue.WORD, Cue.NAME] and head[0].end == head[1].start
    is_firm = is_firm and len(head[0].text) > 1
    if is_firm and head[1].value.is_nickname and head[1].text in listed("company_endings") and not company:
        return 2 * has_cue(head[2:], Cue.NAME)  # The 软件 of 云砚软件 is not 软件许可收入.
    # A table that names no company belongs to the one that its text opens with: 澜溪2024年…
    opening = [token for token in head if statement.when and token.end <= statement.when[0].start]
    is_name = all(t.cue is Cue.WORD for t in opening) and any(t.value in FIRM_TAGS for t in opening)
    is_nameless = not (company or index.table.title) and len(index.table.by_entity) == 1
    return len(opening) if is_first and is_name and is_nameless else _firm_name(head, index)


def _firm_name(head: list[Token], index: Index) -> int:
    """The words of 岳川建材, where the table is one company's and does not say which."""
    title = index.table.title
    if (
        index.is_excerpt
        or index.subjects[0].entity
        or not (has_han(title) and expression("plain_title").match(title))
    ):
        return 0
    for size, token in enumerate(head[:3], 1):
        if size > 1 and token.text in listed("company_endings") and not token.is_verb:
            return size if has_cue(head[size:], Cue.NAME) else 0
        if token.cue is not Cue.WORD:
            break
    return 0


def paraphrased(case: Case, subject: Subject) -> Subject:
    """A long label is seldom quoted exactly. One that is nearly the clause's own words is meant."""
    statement, index, is_share = case.statement, case.index, case.measure == "share"
    if not statement.groups or (subject.grade is Grade.EXACT and not is_share):
        return subject
    end = min(token.start for token in (statement.groups[0].figures[0], statement.move) if token)
    said = [t for t in statement.clause.tokens if t.end <= end and t.cue in _NAMING]
    row = index.likeness.paraphrased(
        ("" if has_han(statement.clause.words) else " ").join(t.text for t in said)
    )
    if row is None or not all(covers(index, t, row) for t in said if t.cue in (Cue.SLICE, Cue.NAME)):
        return subject
    is_unlike = row.unit.name == "%" and all(group.unit in CURRENCIES for group in statement.groups)
    if is_unlike or is_elsewhere(statement.head, row, index):
        return subject
    if is_share != (row.unit.name == "%") and (note_kind(row) or case.measure != "level"):
        return subject
    if is_share:
        case.whole, case.whole_words = None, []
    rows = [row, *(other for other in subject.rows if other is not row and subject.grade)]
    return Subject(rows, max(subject.grade, Grade.LIKELY), subject.names, subject.entity)
