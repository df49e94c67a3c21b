"""Matched passages to pairs: each gets its topic, and the rows that the house uses for that topic."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from jiedu.facts import Facts, Formatter, Series
from jiedu.language.mentions import find_periods
from jiedu.language.script import fold, language_of
from jiedu.learning.matching import Match
from jiedu.tables.records import Record, Table

# Words that head commentary without saying what it is on.
_EMPTY_WORDS = re.compile(
    r"(?:情况)?(?:分析|点评|评论|评语|评述|解读|说明|备注|正文|文本)$|情况$|方面$"
    r"|(?:^|\s+)(?:comments?|commentary|remarks?|analysis|narrative|notes?|text)$",
    re.IGNORECASE,
)


def pairs_of(matches: Sequence[Match]) -> list[Table]:
    """Passages in a row on one subject and topic become one text."""
    topics = _topics(matches)
    usual: dict[str, dict[str, None]] = defaultdict(dict)
    for match, topic in zip(matches, topics, strict=True):
        usual[topic] |= dict.fromkeys(map(_identity, match.rows))
    pairs = []
    runs = groupby(zip(matches, topics, strict=True), lambda one: (_subject(one[0]), one[1]))
    for (_, topic), run in runs:
        pairs.append(_pair([match for match, _ in run], topic, usual[topic]))
    return pairs


def _subject(match: Match) -> tuple[object, ...]:
    facts = match.facts
    return id(facts.table), *facts.entities, facts.period


def _identity(series: Series) -> str:
    """The same for one line in any table, and for its share, growth and budget columns."""
    return series.meaning.stem or fold(series.label)


def _topics(matches: Sequence[Match]) -> list[str]:
    """The house's own heading, where it has one that recurs and tells a subject's passages apart.

    Otherwise the topic of the passage's first row, or none where each subject has a single passage.
    """
    counts = Counter(map(_subject, matches))
    headings = [_heading(match) for match in matches]
    uses = Counter(heading for heading, _ in set(zip(headings, map(_subject, matches), strict=True)))
    kinds: dict[tuple[object, ...], set[str]] = defaultdict(set)
    for match, heading in zip(matches, headings, strict=True):
        kinds[_subject(match)].add(heading)
    topics = []
    for match, heading in zip(matches, headings, strict=True):
        subject = _subject(match)
        is_alone = counts[subject] == 1
        recurs = match.passage.cell is not None or uses[heading] >= min(2, len(counts))
        if heading and recurs and (is_alone or len(kinds[subject]) > 1):
            topics.append(heading)
        else:
            topics.append("" if max(counts.values()) == 1 else _row_topic(match))
    return topics


def _heading(match: Match) -> str:
    """Without the entity and period that differ from report to report."""
    heading = match.passage.heading
    for start, end, _ in reversed(find_periods(heading)):
        heading = heading[:start] + heading[end:]
    heading = heading.replace(match.facts.entity, "").strip(" -—:：,")
    return _EMPTY_WORDS.sub("", heading).strip()


def _row_topic(match: Match) -> str:
    first = match.rows[0]
    words = Formatter(language_of(match.passage.text))
    topic = "growth" if first is first.facts.revenue else first.indicator.topic
    return words.topic(topic) or first.block or first.parent or first.label


def _pair(matches: list[Match], topic: str, usual: dict[str, None]) -> Table:
    facts, table = matches[0].facts, matches[0].facts.table
    blocks = {series.block for match in matches for series in match.rows}
    by_entity: dict[str, list[Record]] = defaultdict(list)
    for series in (*facts.series, *facts.derived):
        if _identity(series) in usual and (series.key or series.block in blocks):
            by_entity[facts.entity if len(facts.entities) == 1 else series.entity] += _records(series, facts)
    texts = [match.passage.text for match in matches]
    return replace(
        table,
        id=matches[0].passage.place,
        title=table.title if table.is_ranking or not topic else topic,
        topic=topic or None,
        by_entity=dict(by_entity),
        is_pair=True,
        texts=((" " * (language_of(texts[0]) == "en")).join(texts),),
        basis="ytd" if facts.basis == "ytd" else "single" if facts.basis else None,
        warnings=[],
        entity_warnings={},
        remarks=(),
    )


def _records(series: Series, facts: Facts) -> list[Record]:
    """A line as it is understood in its whole table, up to the period that was written about."""
    entity = facts.entity if len(facts.entities) == 1 else series.entity
    label = Formatter(facts.language).name(series) if series.meaning.code else series.label
    return [
        Record(
            entity, label, fact.period, fact.value, fact.unit, fact.cells[0], fact.decimals,
            series.role, series.parent, series.measure, series.block,  # type: ignore[arg-type]
        )
        for fact in series.values()
        if not (fact.period and facts.period and fact.period.end > facts.period.end)
    ]  # fmt: skip
