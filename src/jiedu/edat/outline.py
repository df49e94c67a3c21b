"""A table's passages: one for a pair, and for a whole statement one for each of the house's topics."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from jiedu.commentary import Brief
from jiedu.edat.grounding.scene import Scene, identity, main_series, with_derived
from jiedu.edat.words import words_of
from jiedu.facts import Facts, Formatter, Series
from jiedu.language.script import fold
from jiedu.tables.records import Table

if TYPE_CHECKING:
    from jiedu.edat.model import Model

_USUAL = 0.15  # The share of a topic's tables that an indicator must be in.
_MOST_INDICATORS = 12
_RECENT = 4  # Periods: a statement may go back decades, and commentary does not.
_FAMILIAR = 0.34  # The share of a table's words that the model must have seen.


def learn_outlines(scenes: Sequence[Scene]) -> dict[str, list[str]]:
    """For each topic, its usual indicators in their usual order. Pairs without a topic come under ""."""
    rows: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for scene in scenes:
        items = dict.fromkeys(
            identity(series) for series in scene.series if series.key or series.role == "item"
        )
        for row, name in enumerate(items):
            rows[scene.topic or ""][name].append(row)
    sizes = Counter(scene.topic or "" for scene in scenes)
    outlines = {}
    for topic, places in rows.items():
        counts = Counter({name: len(found) for name, found in places.items() if name})
        usual = [
            name for name, count in counts.most_common(_MOST_INDICATORS) if count >= _USUAL * sizes[topic]
        ]
        outlines[topic] = sorted(usual, key=lambda name: sum(places[name]) / len(places[name]))
    return outlines


def scenes_of(facts: Facts, model: Model, brief: Brief) -> list[Scene]:
    """None at all for a table unlike those that the model was trained on."""
    if not main_series(facts):
        return []
    scenes = [] if facts.table.one_commentary else _by_topic(facts, model)
    if not scenes:
        whole = Scene(facts, _topic(facts.table, model), with_derived(facts, model.derived))
        scenes = [whole] if whole.figures and _is_familiar(whole, model) else []
    return [scene for scene in scenes if not brief.topics or _is_wanted(scene, brief.topics)]


def _topic(table: Table, model: Model) -> str | None:
    """A model that took its topics from a tree knows them by the tree's names."""
    if not model.themes.centre:
        return table.topic
    return list(model.themes.words)[model.themes.number(table.topic, words_of(table.title))]


def _by_topic(facts: Facts, model: Model) -> list[Scene]:
    own = {identity(series): series for series in reversed(main_series(facts))}
    scenes = []
    for topic, names in model.outlines.items():
        found = (own.get(name) or _catalogued(facts, name) for name in names)
        present = list(
            dict.fromkeys(series for series in found if series and series.applies and series.value())
        )
        if present:
            scenes.append(Scene(facts, topic or None, present, _RECENT))
    return scenes


def _catalogued(facts: Facts, name: str) -> Series | None:
    """A ratio that the table lets us derive, or the nearest line of the same kind, under its own name."""
    stand_in = facts.revenue if name == "revenue" else facts.profit if name == "net_profit" else None
    return facts.get(name, *["weighted_roe"] * (name == "roe")) or stand_in


def _is_familiar(scene: Scene, model: Model) -> bool:
    if scene.facts.table.topic in model.outlines:
        return True
    if not scene.facts.table.one_commentary and scene.many_labels and len(scene.series) > _MOST_INDICATORS:
        return False  # A whole statement, of which the house covers no topic.
    labels = {word for series in scene.series for word in words_of(series.label)}
    words = [word for word in labels.union(scene.title_words) if not word.isdigit()]
    return bool(words) and sum(word in model.words for word in words) >= _FAMILIAR * len(words)


def _is_wanted(scene: Scene, wanted: Sequence[str]) -> bool:
    """By the house's name for the topic, or by the catalogue's."""
    key = scene.series[0].indicator.topic
    names = {scene.topic or "", key, Formatter("zh").topic(key), Formatter("en").topic(key)}
    return not {fold(name) for name in names}.isdisjoint(map(fold, wanted))
