"""Runs the rules over each subject's facts."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from jiedu.analyst.draft import Draft
from jiedu.analyst.phrasebook import LANGUAGES, Phrasebook, overrides
from jiedu.analyst.rules.budget import budget
from jiedu.analyst.rules.cash_flow import cash_flow
from jiedu.analyst.rules.economy import economy
from jiedu.analyst.rules.efficiency import efficiency
from jiedu.analyst.rules.growth import growth
from jiedu.analyst.rules.market import market
from jiedu.analyst.rules.notes import DIAGNOSIS, notes
from jiedu.analyst.rules.outlook import outlook
from jiedu.analyst.rules.peers import peers
from jiedu.analyst.rules.profitability import profitability
from jiedu.analyst.rules.ranking import ranking
from jiedu.analyst.rules.remainder import remainder
from jiedu.analyst.rules.solvency import solvency
from jiedu.analyst.rules.structure import structure
from jiedu.analyst.rules.traffic import traffic
from jiedu.analyst.rules.watched import watched
from jiedu.commentary import Brief, Commentary, Section
from jiedu.errors import OptionError
from jiedu.facts import Facts, Settings, load_settings
from jiedu.language.notices import notice
from jiedu.language.script import Language, fold
from jiedu.language.units import NO_UNIT

# In the order of the commentary. A later rule leaves out what an earlier one has said.
RULES: dict[str, Callable[[Draft], None]] = {
    "budget": budget,
    "growth": growth,
    "profitability": profitability,
    "solvency": solvency,
    "efficiency": efficiency,
    "cash_flow": cash_flow,
    "traffic": traffic,
    "economy": economy,
    "market": market,
    "structure": structure,
    "ranking": ranking,
    "trend": remainder,
    "peers": peers,
    "outlook": outlook,
}
TOPICS = (*RULES, "routes", "others", "watched")  # With the sections that rules add beside their own.
ROW_RULES = ("budget", "structure", "ranking", "trend", "outlook")  # The rest are for one company.
SHORT_SECTIONS = 3


class Analyst:
    """Writes from rules, and so needs no training."""

    def __init__(self, settings: Settings | None = None) -> None:
        self._settings = settings or load_settings(None)
        overrides(self._settings)  # A fault in the user's phrases shows now, whichever language is used.
        self._phrasebooks: dict[Language, Phrasebook] = {}

    def write(self, subjects: list[Facts], brief: Brief) -> list[Commentary]:
        """Topics that the analyst does not know may be a trained model's, and are passed over."""
        asked = [topic for name in brief.topics if (topic := self._topic(name))]
        return [self._write(facts, brief, asked) for facts in subjects]

    def check_topics(self, names: Iterable[str]) -> None:
        for name in names:
            if self._topic(name) is None:
                zh = self._phrases("zh")
                choices = ", ".join(f"{topic} ({zh.word(f'headings.{topic}')})" for topic in TOPICS)
                raise OptionError(f"There is no topic {name!r}.", f"Choose from {choices}.")

    def _topic(self, name: str) -> str | None:
        """A topic by its key or its heading. 盈利 will do for 盈利能力, and 现金流量 for 现金流."""
        wanted = fold(name).strip().replace("-", " ").replace("_", " ")
        for topic in TOPICS if len(wanted) > 1 else ():
            headings = (self._phrases(language).word(f"headings.{topic}") for language in LANGUAGES)
            for known in (topic.replace("_", " "), *map(fold, headings)):
                if known.startswith(wanted) or wanted.startswith(known):
                    return topic
        return None

    def _phrases(self, language: Language) -> Phrasebook:
        if language not in self._phrasebooks:
            self._phrasebooks[language] = Phrasebook(language, self._settings)
        return self._phrasebooks[language]

    def _write(self, facts: Facts, brief: Brief, asked: list[str]) -> Commentary:
        language = brief.language or facts.language
        draft = Draft(facts, self._phrases(language), brief.length)
        fitting = ROW_RULES if facts.is_ranking else ("trend",) if draft.names.is_the_subject else RULES
        # A topic of the diagnosis can stand alone. The others are whatever the earlier rules leave.
        stands_alone = asked and set(asked) <= set(DIAGNOSIS)
        for topic in fitting:
            if not stands_alone or topic in asked:
                RULES[topic](draft)
                watched(draft, topic)
        if asked:
            headings = set(map(draft.heading, asked))
            draft.sections = [section for section in draft.sections if section.topic in headings]
        elif brief.length == "short":
            draft.sections = _weightiest(draft.sections, keep=draft.heading("growth"))
        notes(draft, asked)
        return Commentary(
            facts.id,
            draft.names.title,
            language,
            draft.sections,
            facts,
            [*facts.table.warnings, *facts.warnings, *_withheld_units(draft)],
        )


def _withheld_units(draft: Draft) -> list[str]:
    """Only of the lines that were printed."""
    bare = {series for series in draft.facts.series if series.borrows_unit and series.unit == NO_UNIT}
    names = [fact.series.label for fact in draft.printed() if fact.series in bare] if bare else []
    return [notice("unit_withheld", names=list(dict.fromkeys(names)))] if names else []


def _weightiest(sections: list[Section], keep: str) -> list[Section]:
    best = sorted(
        sections, key=lambda section: (section is not sections[0] and section.topic != keep, -section.weight)
    )[:SHORT_SECTIONS]
    return [section for section in sections if any(section is chosen for chosen in best)]
