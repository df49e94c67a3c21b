"""Matched passages to pairs: each gets its topic, and the rows that the house uses for that topic."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from pathlib import PurePath

from jiedu.facts import Facts, Formatter, Series
from jiedu.language.mentions import find_periods
from jiedu.language.script import fold, language_of
from jiedu.learning.matching import Block, Match, block_of
from jiedu.tables.records import Record, Table

_OPENING = 20  # Characters.
_USUAL = 0.2  # The share of a topic's passages that must use a row for all its pairs to hold it.

# Words that head commentary without saying what it is on.
_EMPTY_WORDS = re.compile(
    r"(?:情况)?(?:分析|点评|评论|评语|评述|解读|说明|备注|正文|文本)$|情况$|方面$"
    r"|(?:^|\s+)(?:comments?|commentary|remarks?|analysis|narrative|notes?|text)$",
    re.IGNORECASE,
)


def pairs_of(matches: Sequence[Match]) -> list[Table]:
    """Passages in a row on one subject and topic become one text."""
    topics = _topics(matches)
    sizes = Counter(topics)
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for match, topic in zip(matches, topics, strict=True):
        uses[topic].update(set(map(_identity, match.rows)))
    usual = {topic: {row for row, n in uses[topic].items() if n >= _USUAL * sizes[topic]} for topic in sizes}
    keys = [(topic, _subject(one), id(one.facts.table)) for one, topic in zip(matches, topics, strict=True)]
    runs = groupby(zip(keys, matches, strict=True), itemgetter(0))
    return [_pair([match for _, match in run], topic, usual[topic]) for (topic, *_), run in runs]


def _subject(match: Match) -> tuple[object, ...]:
    facts = match.facts
    return id(match.table), *facts.entities, facts.period and facts.period.end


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
            topics.append("" if max(counts.values()) == 1 else _row_topic(match, heading))
    return topics


def _heading(match: Match) -> str:
    """Without the entity and period that differ from report to report."""
    heading = match.passage.heading
    for start, end, _ in reversed(find_periods(heading)):
        heading = heading[:start] + heading[end:]
    heading = heading.replace(match.facts.entity, "").strip(" -—:：,")
    return _EMPTY_WORDS.sub("", heading).strip()


def _row_topic(match: Match, heading: str) -> str:
    first = match.rows[0]
    words = Formatter(language_of(match.passage.text))
    topic = "growth" if first is first.facts.revenue else first.indicator.topic
    return words.topic(topic) or first.block or heading or first.parent or first.label


def _pair(matches: list[Match], topic: str, usual: set[str]) -> Table:
    """With rows that this text passes over too, so that a model learns what to choose."""
    facts, table = matches[0].facts, matches[0].facts.table
    wanted = usual.union(_identity(series) for match in matches for series in match.rows)
    blocks = {block for match in matches for series in match.rows for block in _blocks(series)}
    by_entity: dict[str, list[Record]] = defaultdict(list)
    texts = [match.passage.text for match in matches]
    owner = facts.entity or _unmarked_owner(facts, texts[0])
    for series in (*facts.series, *facts.derived):
        if _identity(series) in wanted and (series.key or _blocks(series) & blocks):
            entity = owner if len(facts.entities) == 1 else series.entity
            by_entity[entity] += _records(series, facts, entity)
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


def _unmarked_owner(facts: Facts, text: str) -> str:
    """The first cell, or the file's name, is the company if a text on its accounts opens with it."""
    table = facts.table
    first_cells = (grid[0][0] for grid in table.sheets.values() if grid and grid[0])
    for name in map(str.strip, (*first_cells, PurePath(table.id).stem) if facts.domain == "finance" else ()):
        is_other = find_periods(name) or any(name in one.label or one.label in name for one in facts.series)
        if len(name) > 2 and name in text[: len(name) + _OPENING] and not is_other:
            return name
    return ""


def _blocks(series: Series) -> set[Block]:
    return set(map(block_of, series.records.values()))


def _records(series: Series, facts: Facts, entity: str) -> list[Record]:
    """A line as it is understood in its whole table, up to the period that was written about."""
    label = Formatter(facts.language).name(series) if series.meaning.code else series.label
    return [
        Record(
            entity, label, fact.period, fact.value, fact.unit, fact.cells[0], fact.decimals,
            series.role, series.parent, series.measure, series.block,  # type: ignore[arg-type]
        )
        for fact in series.values()
        if not (fact.period and facts.period and fact.period.end > facts.period.end)
    ]  # fmt: skip
