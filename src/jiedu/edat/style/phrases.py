"""Learns a house's own phrases, and when each is used.

A word outside wording.yaml is either the house's style or news that no table holds. Style is what the house
writes again and again, about different companies. Whatever held every time it was written, such as a
rise, becomes a condition of writing it again.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import chain
from operator import and_

from jiedu.edat.grounding.bounds import bounds_in
from jiedu.edat.grounding.clause import Cursor
from jiedu.edat.grounding.scene import identity
from jiedu.edat.style.drafts import Draft, Text
from jiedu.edat.style.meaning import Style
from jiedu.edat.style.ranges import Lines
from jiedu.edat.style.wording import Wording

_ANY_SLOT = re.compile(r"\{[^{}]*\}")
_DIGIT = re.compile(r"\d")
_FORMULAIC = 0.75  # The share of its clauses with figures whose wording such a house has used three times.
_FREQUENT = 0.04  # In other houses, the share of texts in which a phrase must appear.
_ALWAYS = 0.8  # The share of a topic's texts that makes a remark a habit, whatever the figures.
_NEARLY_ALL = 0.97
_CHANCE = 0.002
_DIRECTION = re.compile(r"(?:last|step|first)\.(?:up|down)|table:.*:(?:up|down)")
_TELLING = re.compile(
    r"(?:last|step|first)\.(?:up|down|flat|good|bad|over\d+|under\d+)|table:(?!.*None).*|level:(?!None).*"
    r"|positive|negative|steady|peak|highest|lowest|biggest|leader|second|third|next|likewise|opposite"
)


@dataclass
class _Uses:
    texts: set[int] = field(default_factory=set)
    entities: set[str] = field(default_factory=set)
    drafts: list[tuple[int, Draft]] = field(default_factory=list)


def phrases_of(clause: str, wording: Wording) -> list[str]:
    """The stretches between a clause's slots that wording.yaml cannot vouch for."""
    stretches = [stretch.strip() for stretch in _ANY_SLOT.split(clause)]
    # Without a figure or a name, "增长方面承压" is a verdict although each of its words is known.
    doubtful = ("foreign",) if len(stretches) > 1 else ("foreign", "move")
    return [one for one in stretches if any(word.kind in doubtful for word in wording.scan(one))]


class Phrases:
    def __init__(self, texts: Sequence[Text], wording: Wording) -> None:
        self.wording = wording
        self.needs: dict[str, frozenset[str]] = {}
        self.labels: dict[str, frozenset[str]] = {}  # The indicator, if it is only ever used of one.
        self.is_formulaic = _is_formulaic(texts)
        common = self._common(texts)
        traits = {number: dict(_traits(texts[number])) for uses in common.values() for number in uses.texts}
        rates, lines = _Rates(traits, [text.scene.topic for text in texts]), Lines([t.scene for t in texts])
        self._by_row: dict[tuple[str, str], frozenset[str]] = {}  # Where each indicator has its own lines.
        for phrase, uses in common.items():
            always = _always(uses, traits)
            needs, is_rule = self._conditions(phrase, uses, always, rates, lines)
            is_rule = is_rule and len(uses.drafts) == len(uses.texts)
            by_row = {}
            for row, own in {} if is_rule else _by_row(uses).items():
                found, is_own_rule = self._conditions(phrase, own, _always(own, traits), rates, lines)
                if found and is_own_rule:
                    by_row[phrase, row] = frozenset({*found, f"is:{row}"})
            if by_row:  # Then it is not safe to say of an indicator whose lines are not known.
                self._by_row, needs = self._by_row | by_row, {"never"}
            if needs is not None:
                self.needs[phrase] = frozenset(needs)
                alone = (one.exact.strip() == phrase and not _follows_comma(one) for _, one in uses.drafts)
                stands_alone = is_rule and all(alone)
                self.labels[phrase] = frozenset(t for t in always if t.startswith("is:") and not stands_alone)
        self.bounds = bounds_in(chain(*self.needs.values(), *self._by_row.values()))

    def _conditions(
        self, phrase: str, uses: _Uses, always: set[str], rates: "_Rates", lines: Lines
    ) -> tuple[set[str] | None, bool]:
        """What the phrase needs, or None if it is news; and whether lines are the house's rule for it."""
        draft = uses.drafts[0][1]
        topics = Counter(rates.topics[number] for number in uses.texts)
        chances = {
            trait: rates.chance(trait, topics) for trait in sorted(always) if _TELLING.fullmatch(trait)
        }
        telling: set[str] = set()
        for trait in sorted((t for t in chances if chances[t] < _CHANCE), key=chances.__getitem__):
            # One that only follows from the others is left out. Of two that always agree, either may matter.
            is_twin = any(chances[trait] == chances[other] for other in telling)
            if is_twin or rates.chance(trait, topics, telling) < _CHANCE:
                telling.add(trait)
        bounded, log_chance, is_rule = lines.around(uses.texts, telling)
        needs = bounded | self._directions(phrase, draft, always, rates)
        if draft.stated:
            return needs, is_rule
        if needs or telling:  # A verdict learned on profits is not for a loss that narrows.
            needs |= always & {"no_loss"}
        if len(topics) == 1 < len(set(rates.topics) - {None}):
            needs |= {trait for trait in always if trait.startswith("topic:")}
        # A remark is kept if the table predicts it, or it is a habit.
        is_rating = draft.lead.strip() in (":", "：")  # "Status: amber"
        is_judgement = is_rating or self.wording.verdict.search(phrase) or self.wording.moves_in(phrase)
        is_habit = any(count >= _ALWAYS * rates.topics.count(topic) for topic, count in topics.items())
        # There are so many sizes that one of them would predict a rare piece of news by accident.
        is_predicted = any(
            chances[trait] < _CHANCE**2 or is_judgement or (len(uses.texts) >= 5 and not trait[-1].isdigit())
            for trait in telling
        )
        is_bounded = log_chance < (0 if is_judgement else 2 * math.log(_CHANCE))
        return needs if is_habit or is_predicted or is_bounded else None, is_rule

    def _common(self, texts: Sequence[Text]) -> dict[str, _Uses]:
        found: dict[str, _Uses] = defaultdict(_Uses)
        for number, text in enumerate(texts):
            for draft in (draft for draft in text.drafts if not draft.reason):
                for phrase in (
                    one for one in phrases_of(draft.exact, self.wording) if self._is_general(one, text)
                ):
                    found[phrase].texts.add(number)
                    found[phrase].entities.add(_entity(text))
                    found[phrase].drafts.append((number, draft))
        least = 3 if self.is_formulaic else max(5, _FREQUENT * len(texts))
        common = {
            phrase: uses
            for phrase, uses in found.items()
            if len(uses.texts) >= least and not _DIGIT.search(phrase)
        }
        entities = {_entity(text) for text in texts}
        if len(entities) >= 3:
            return {phrase: uses for phrase, uses in common.items() if len(uses.entities) > 1}
        return {
            phrase: uses
            for phrase, uses in common.items()
            if not has_name(phrase, self.wording, "" in entities)
        }

    def _is_general(self, phrase: str, text: Text) -> bool:
        return not (_names(phrase, text) or self.wording.looks_outside(phrase, text.scene.facts))

    def _directions(self, phrase: str, draft: Draft, always: set[str], rates: "_Rates") -> set[str]:
        """Texts that only ever report rises cannot show whether a phrase would suit a fall."""
        directions = {trait for trait in always if _DIRECTION.fullmatch(trait)}
        if draft.exact.strip() == phrase:
            is_remark = len(self.wording.scan(phrase)) > 3 or self.wording.verdict.search(phrase)
            return {trait for trait in directions if is_remark and rates.is_universal(trait)}
        says_direction = any(word.kind == "move" for word in self.wording.scan(draft.exact))
        is_heading = draft.exact.lstrip().startswith(phrase) and phrase[-1] in "】]:："
        if is_heading or (says_direction and not self.wording.verdict.search(phrase)):
            return set()
        return {trait for trait in directions if trait.startswith(draft.base)}

    def style(self, draft: Draft, is_last: bool, label_unsaid: bool = False) -> Style | None:
        """None unless the clause has phrases of the house's own, and no other foreign words."""
        phrases = phrases_of(draft.exact, self.wording)
        if not phrases or not all(phrase in self.needs for phrase in phrases):
            return None
        row = identity(draft.focus.series) if draft.focus else ""
        needs = frozenset().union(*(self._by_row.get((one, row), self.needs[one]) for one in phrases))
        labels = frozenset().union(*(self.labels[phrase] for phrase in phrases))
        is_closing = is_last and "{" not in draft.exact and not _follows_comma(draft)
        if labels and "{label}" not in draft.exact and not is_closing:
            return Style(needs | labels, label_unsaid and bool(draft.stated))
        if draft.focus and draft.focus.scene.many_labels and not draft.focus.series.key:
            return Style(needs | labels)  # A wait "shortens", and admissions do not.
        return Style(needs)


def _always(uses: _Uses, traits: dict[int, dict[int, frozenset[str]]]) -> set[str]:
    counts = Counter(trait for number, draft in uses.drafts for trait in traits[number][id(draft)])
    return {trait for trait, count in counts.items() if count >= _NEARLY_ALL * len(uses.drafts)}


def _by_row(uses: _Uses) -> dict[str, _Uses]:
    """A phrase that is used of several indicators, split up. "High" is 2 for one and 70 for another."""
    rows: dict[str, _Uses] = defaultdict(_Uses)
    for number, draft in uses.drafts:
        if draft.focus:
            own = rows[identity(draft.focus.series)]
            own.texts.add(number)
            own.drafts.append((number, draft))
    return {row: own for row, own in rows.items() if len(rows) > 1 and len(own.texts) >= 3}


def has_name(phrase: str, wording: Wording, is_unnamed: bool) -> bool:
    """In one company's texts, its towns recur as its style does; so does its name, if no table has it."""
    foreign = [word for word in wording.scan(phrase) if word.kind == "foreign"]
    if wording.language == "en":
        return any(word.start and word.text.istitle() for word in foreign)
    import rjieba

    text = phrase[foreign[0].start : foreign[-1].end] if foreign else ""
    return any(tag in ("nr", "ns", "nt", "nz", "nrt", "t") for _, tag in rjieba.tag(text, is_unnamed))


def _names(phrase: str, text: Text) -> bool:
    """Whether it has the start of its company's name, as a short form does."""
    name = text.scene.facts.entity
    start = name.partition(" ")[0] if name.isascii() else name[:2]
    return len(start) > 1 and start.lower() != "the" and start in phrase


def _entity(text: Text) -> str:
    return text.scene.facts.entity or text.scene.series[0].entity


def _is_formulaic(texts: Sequence[Text]) -> bool:
    """Whether the house follows a pattern. One that gives few figures is judged by all its clauses."""
    drafts = [draft for text in texts for draft in text.drafts if draft.reason != "cause"]
    stating = [draft for draft in drafts if draft.stated]
    judged = stating if len(stating) > len(texts) / 2 else drafts
    counts = Counter(draft.exact for draft in judged if draft.exact).values()
    return sum(count for count in counts if count >= 3) >= _FORMULAIC * len(judged)


def _traits(text: Text) -> Iterator[tuple[int, frozenset[str]]]:
    cursor = Cursor.start(text.scene, titled=False)
    for draft in text.drafts:
        if draft.focus and draft.focus is not cursor.focus:
            cursor = cursor.point(draft.focus)
        yield id(draft), cursor.traits


class _Rates:
    """At which clauses of each topic each trait holds, as the bits of a number."""

    def __init__(self, traits: dict[int, dict[int, frozenset[str]]], topics: Sequence[str | None]) -> None:
        self.topics = topics
        self._holds: dict[str | None, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        self._total: Counter[str] = Counter()
        for number, clauses in traits.items():
            holds = self._holds[topics[number]]
            for held in clauses.values():
                bit = holds["clause"] + 1
                self._total.update(held)
                for trait in (*held, "clause"):
                    holds[trait] |= bit

    def chance(self, trait: str, uses: Counter[str | None], given: Iterable[str] = ()) -> float:
        """How likely it is to hold at every use by accident, where the `given` traits hold."""
        chance, kind = 1.0, "clause" if trait.startswith("table:") else "last" if "." in trait else "focus"
        for topic, count in uses.items():
            holds = self._holds[topic]
            among = reduce(and_, (holds[other] for other in given), holds[kind])
            share = (among & holds[trait]).bit_count() / among.bit_count() if among else 1
            chance *= min(share / _NEARLY_ALL, 1) ** count
        return chance

    def is_universal(self, trait: str) -> bool:
        opposite = re.sub("up$|down$", lambda found: "down" if found[0] == "up" else "up", trait)
        return self._total[opposite] <= (1 - _NEARLY_ALL) * self._total[trait]


def _follows_comma(draft: Draft) -> bool:
    """A verdict there is read as one on the figure before it."""
    return draft.lead.strip() in (",", "，")
