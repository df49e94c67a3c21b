"""Which of a tree's domains a section or a sentence belongs to."""

import re
from functools import cached_property

from jiedu.commentary import Commentary, Section
from jiedu.facts import TOPICS, Formatter, Series
from jiedu.language.script import fold
from jiedu.language.units import any_of
from jiedu.lexicon import Lexicon


def series_of(section: Section) -> list[Series]:
    """What a section speaks of, in the order that it prints them."""
    printed = (figure.fact for sentence in section.sentences for figure in sentence.figures)
    grounds = (fact for sentence in section.sentences for fact in sentence.grounds)
    return list(dict.fromkeys(fact.series for fact in (*printed, *grounds)))


class Domains:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    @cached_property
    def _words(self) -> re.Pattern[str]:
        words = any_of(word for words in self._lexicon.values() for word in words)
        return re.compile(rf"(?<![a-z])(?:{words or '(?!)'})")

    def of_text(self, text: str, least: int = 1) -> str | None:
        """The domain whose words weigh most in the text, if it has at least `least` of them."""
        found = set(self._words.findall(fold(text)))
        weights = {
            name: sum(words[word] for word in sorted(shared)) / max(words.values())
            for name, words in self._lexicon.items()
            if len(shared := found & words.keys()) >= least
        }
        return max(weights, key=weights.__getitem__, default=None)

    def of_section(self, section: Section) -> str | None:
        """By its heading, else by its indicators: the rest of its words are much the same everywhere."""
        series = series_of(section)
        if not series:
            return None
        headings = [section.topic, *_translations(section.topic)]  # The tree may be in the other language.
        for heading in map(fold, headings):
            for name in self._lexicon:
                if heading and (heading.startswith(fold(name)) or fold(name).startswith(heading)):
                    return name
        names = (f"{one.label}. {one.indicator.zh}. {one.indicator.en}" for one in series)
        return self.of_text(". ".join(headings)) or self.of_text(". ".join(names))

    def order(self, commentary: Commentary) -> int:
        """Put sections in their domains' order. One with no domain keeps its place. Counts the rest."""
        sections, ranks = commentary.sections, {name: rank for rank, name in enumerate(self._lexicon)}
        found = {place: ranks[name] for place, one in enumerate(sections) if (name := self.of_section(one))}
        ordered = [sections[place] for place in sorted(found, key=found.__getitem__)]
        for place, section in zip(found, ordered, strict=True):
            sections[place] = section
        return len(found)


def _translations(heading: str) -> list[str]:
    both = ([Formatter("zh").topic(topic), Formatter("en").topic(topic)] for topic in TOPICS)
    return next((names for names in both if fold(heading) in map(fold, names)), [])
