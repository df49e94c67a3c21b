"""The topic explorer: one offline page with the tree, its shared aspects, trends and search."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from jiedu.facts import Formatter
from jiedu.language.dates import parse_period
from jiedu.report.chart import COLOURS, Chart, Plot
from jiedu.report.labels import LABELS
from jiedu.report.templating import fill
from jiedu.report.timeline import tick_labels, with_gaps
from jiedu.topics.nodes import OTHER, Aspect, Subtopic, Topic

if TYPE_CHECKING:
    from jiedu.topics import Tree

_SHADES = 4


class _Crossing(NamedTuple):
    """Where a domain meets an aspect."""

    subtopics: list[Subtopic]  # Largest first.
    documents: int


def render(tree: Tree, title: str = "") -> str:
    say = LABELS[tree.language]
    topics: list[Topic] = [*tree.domains, *tree.subtopics, *tree.aspects]
    grid = [
        (aspect, [_crossing(domain.subtopics, aspect) for domain in tree.domains]) for aspect in tree.aspects
    ]
    fullest = max((crossing.documents for _, row in grid for crossing in row), default=0) or 1
    ticks, places = _time_axis(tree)

    def name(topic: Topic) -> str:
        return say["other"] if topic.label == OTHER else topic.label

    def trend(shown: Sequence[Topic]) -> Chart | None:
        largest = sorted((topic for topic in shown if any(topic.trend)), key=lambda topic: -topic.documents)
        plots = [
            Plot(name(topic), [None if at is None else 100 * topic.trend[at] for at in places], [])
            for topic in largest[: len(COLOURS)]
        ]
        part = f" · {say['part_of'].format(len(plots), len(largest))}" if len(plots) < len(largest) else ""
        return Chart("line", say["trend"] + part, "%", ticks, plots) if plots and ticks else None

    return fill(
        "explorer.html",
        tree.language,
        title=title or say["topics"],
        tree=tree,
        topics=topics,
        by_id={topic.id: topic for topic in topics},
        anchors={topic.id: f"topic-{number}" for number, topic in enumerate(topics)},
        grid=grid,
        shade=lambda documents: round((documents / fullest) ** 0.5 * (_SHADES - 1)),
        name=name,
        trend=trend,
    )


def _time_axis(tree: Tree) -> tuple[list[str], list[int | None]]:
    """The axis's labels, and the place of each in a topic's trend. A period with no documents is a gap."""
    places = {period: at for at, label in enumerate(tree.periods) if (period := parse_period(label))}
    if len(places) < 2:
        return [], []
    axis = with_gaps(sorted(places))
    return tick_labels(axis, Formatter(tree.language))[0], list(map(places.get, axis))


def _crossing(subtopics: list[Subtopic], aspect: Aspect) -> _Crossing:
    shared = sorted((s for s in subtopics if s.aspect == aspect.id), key=lambda s: -s.documents)
    return _Crossing(shared, sum(subtopic.documents for subtopic in shared))
