"""Templates, filled in so that every figure keeps its place in the text and its fact.

A new language is a file in `phrases/` with the same keys as the others.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from string import Formatter as TemplateParser
from typing import Any, get_args

import yaml

from jiedu.commentary import Figure, Sentence
from jiedu.facts import Fact, Formatter, Settings
from jiedu.language.script import Language

Slot = Fact | Sentence | str | None
Template = tuple[tuple[str, str, str], ...]  # Runs of (literal text, slot, view).

LANGUAGES: tuple[Language, ...] = get_args(Language)
# These slots hold words. Every other slot holds a fact, which a template prints through one of VIEWS.
WORD_SLOTS = {"name", "other", "names", "subject", "when", "against", "earlier", "first", "second"}
VIEWS = ("", "size", "change", "verb", "when", "count", "out_of")
_PATTERNS = (
    "grammar.stands_alone",
    "grammar.takes_article",
    "names.common_noun",
    "names.counted_noun",
    "names.singular",
)
_LEVELS = ("value", "high", "low")


class Phrasebook:
    """One language's phrases, with the user's own in place of the built-in ones."""

    def __init__(self, language: Language, settings: Settings) -> None:
        self.language = language
        self.formatter = Formatter(language)
        self._texts = {**_built_in(language), **overrides(settings).get(language, {})}
        self._templates: dict[str, Template] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._texts

    def word(self, key: str) -> str:
        """A phrase that has no slots."""
        return self._texts[key]

    def fill(self, key: str, slots: Mapping[str, Slot], exact: bool = False) -> Sentence:
        """Facts among `slots` that the template leaves unprinted become its grounds."""
        template = self._templates.get(key)
        if template is None:
            template = self._templates[key] = _parse(self._texts[key])
        text = ""
        figures: list[Figure] = []
        unprinted = dict(slots)
        for literal, name, view in template:
            text += literal
            slot = slots.get(name)
            if slot is None:
                continue
            if isinstance(slot, str):
                text += slot
            elif isinstance(slot, Sentence):
                shift = len(text)
                figures += [Figure(start + shift, end + shift, fact) for start, end, fact in slot.figures]
                text += slot.text
            else:
                words, figure = self._show(slot, view, exact)
                text += words
                if figure and (found := words.rfind(figure)) >= 0:
                    start = len(text) - len(words) + found
                    figures.append(Figure(start, start + len(figure), slot))
                    unprinted.pop(name, None)
        grounds: list[Fact] = []
        for slot in unprinted.values():
            if isinstance(slot, Sentence):
                grounds += slot.grounds
            elif isinstance(slot, Fact):
                grounds.append(slot)
        return Sentence(text, tuple(figures), tuple(grounds))

    def _show(self, fact: Fact, view: str, exact: bool) -> tuple[str, str]:
        """A fact's words, and the figure among them."""
        formatter = self.formatter
        if view == "verb":
            return formatter.verb(fact), ""
        if view == "when":
            return formatter.when(fact), ""
        if view == "change":
            return formatter.change(fact), formatter.figure(fact)
        if view == "count":
            spelled = self.word("grammar.numerals").split()
            figure = spelled[fact.count - 1] if 0 < fact.count <= len(spelled) else str(fact.count)
        elif view == "out_of":
            figure = f"{fact.count:,}"
        elif view == "size":
            figure = self._figure(replace(fact, value=abs(fact.value)), exact)
        else:
            figure = self._figure(fact, exact)
        return figure, figure

    def _figure(self, fact: Fact, exact: bool) -> str:
        is_printed = fact.kind in _LEVELS and not fact.series.is_derived
        is_unwieldy = fact.unit.scale == 1e3 and abs(fact.value) >= 1e6  # "49,645 thousand".
        return self.formatter.figure(fact, exact and is_printed and not is_unwieldy)


def overrides(settings: Settings) -> dict[str, dict[str, str]]:
    """The user's phrases by language. A misspelt key or slot is an error, with its line."""
    checked: dict[str, dict[str, str]] = {}
    for language, phrases in settings.phrases.items():
        if language not in LANGUAGES or not isinstance(phrases, Mapping):
            remedy = f"Put phrases under {' or '.join(LANGUAGES)}."
            raise settings.error(f"{language!r} is not a language with phrases.", remedy, "phrases", language)
        checked[language] = {}
        for path, text in _leaves(phrases):
            key = ".".join(path)
            if fault := _fault(key, text):
                raise settings.error(*fault, "phrases", language, *path)
            checked[language][key] = text
    return checked


def _fault(key: str, text: Any) -> tuple[str, str] | None:
    models = [texts[key] for texts in map(_built_in, LANGUAGES) if key in texts]
    if not models:
        from difflib import get_close_matches

        near = get_close_matches(key, _built_in("zh"), n=3, cutoff=0.4)
        return f"There is no phrase {key!r}.", f"The nearest are {', '.join(near) or 'none'}."
    if not isinstance(text, str):
        return f"The phrase {key!r} is not text.", "Put it in quotation marks."
    if key in _PATTERNS:
        return _pattern_fault(key, text)
    try:
        template = _parse(text)
    except ValueError:
        return f"The braces of {key!r} do not pair up.", "Write a slot as {name}, and a brace as {{."
    known = sorted({name for model in models for _, name, _ in _parse(model) if name})
    for _, name, view in template:
        if name and name not in known:
            return f"The phrase {key!r} has no slot {{{name}}}.", f"Its slots: {', '.join(known) or 'none'}."
        if view and (name in WORD_SLOTS or view not in VIEWS):
            return f"{{{name}}} cannot be shown as {view!r}.", f"A figure's views: {', '.join(VIEWS[1:])}."
    return None


def _pattern_fault(key: str, text: str) -> tuple[str, str] | None:
    try:
        re.compile(text)
    except re.error as error:
        return f"{key!r} is not a valid pattern: {error.msg}.", "Write a regular expression."
    return None


def _parse(text: str) -> Template:
    runs = []
    for literal, field, _, _ in TemplateParser().parse(text):
        name, _, view = (field or "").partition(".")
        runs.append((literal, name, view))
    return tuple(runs)


@cache
def _built_in(language: Language) -> dict[str, str]:
    text = (files("jiedu.analyst") / "phrases" / f"{language}.yaml").read_text(encoding="utf-8")
    tree = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return {".".join(path): phrase for path, phrase in _leaves(tree)}


def _leaves(tree: Mapping[Any, Any], path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in tree.items():
        if isinstance(value, Mapping):
            yield from _leaves(value, (*path, str(key)))
        else:
            yield (*path, str(key)), value
