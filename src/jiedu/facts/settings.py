"""The user's settings file: their own indicators, bands and phrases."""

from __future__ import annotations

import difflib
import math
import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import TYPE_CHECKING, Any

from jiedu.errors import OptionError
from jiedu.facts.catalogue import TOPICS, Band, Catalogue, Indicator, built_in
from jiedu.files import Upload, read_text, yaml_root
from jiedu.language.numbers import parse_number
from jiedu.language.script import fold, has_han

if TYPE_CHECKING:
    import yaml

_GOOD = {"up": 1, "down": -1, "neither": 0}
_FIELDS = ("zh", "en", "aliases", "topic", "kind", "good", "importance")
_DEPTH = 8


@dataclass
class Settings:
    catalogue: Catalogue = field(default_factory=built_in)
    phrases: dict[str, Any] = field(default_factory=dict)  # For the analyst, which checks them.
    file: str = ""
    lines: dict[tuple[str, ...], int] = field(default_factory=dict)

    def error(self, problem: str, remedy: str, *keys: str) -> OptionError:
        """An error at the line of `keys`, such as ("phrases", "zh", "rise")."""
        paths = (keys[:depth] for depth in range(len(keys), 0, -1))
        line = next((self.lines[path] for path in paths if path in self.lines), 1)
        return OptionError(problem, remedy, file=self.file, place=f"line {line}")


def load_settings(source: str | PathLike[str] | Upload | Settings | None) -> Settings:
    if source is None or isinstance(source, Settings):
        return source or Settings()
    settings = Settings(built_in().copy(), file=source.name if isinstance(source, Upload) else str(source))
    sections = _mapping(settings, _parse(settings, read_text(source)), ("indicators", "bands", "phrases"))
    for name, entry in _mapping(settings, sections.get("indicators"), None, "indicators").items():
        _add_indicator(settings, name, _mapping(settings, entry, _FIELDS, "indicators", name))
    for name, band in _mapping(settings, sections.get("bands"), None, "bands").items():
        _set_band(settings, name, band)
    settings.phrases = _mapping(settings, sections.get("phrases"), None, "phrases")
    return settings


def _parse(settings: Settings, text: str) -> Any:
    remedy = 'Indent with spaces, put a half-width ": " after each name, and quote text that starts with {.'
    root = yaml_root(text, settings.file, remedy)
    return _plain(settings, root, (), set()) if root else None


def _plain(settings: Settings, node: yaml.Node, path: tuple[str, ...], seen: set[int]) -> Any:
    if isinstance(node.value, str):
        return node.value
    if len(path) > _DEPTH or id(node) in seen:
        raise settings.error(
            "This is nested too deeply, or repeats a block by an alias.", "Write it out.", *path
        )
    seen.add(id(node))
    if node.tag.endswith("seq"):
        return [_plain(settings, item, (*path, str(number)), seen) for number, item in enumerate(node.value)]
    found: dict[str, Any] = {}
    for key, value in node.value:
        name = key.value.strip() if isinstance(key.value, str) else ""
        settings.lines[*path, name] = key.start_mark.line + 1
        if name in found or not name:
            problem = f"“{name}” is given twice." if name else "A name is missing here."
            raise settings.error(problem, "Give each name once.", *path, name)
        found[name] = _plain(settings, value, (*path, name), seen)
    return found


def _mapping(settings: Settings, value: Any, allowed: Collection[str] | None, *path: str) -> dict[str, Any]:
    if not value:
        return {}
    if not isinstance(value, dict):
        remedy = 'Write each as "name: value", with a half-width colon and a space.'
        raise settings.error("Names and their values were expected here.", remedy, *path)
    for name in value:
        _choice(settings, name, allowed or value, *path, name)
    return value


def _choice(settings: Settings, value: Any, choices: Collection[str], *path: str) -> str:
    if not isinstance(value, str) or value not in choices:
        raise settings.error(f"“{value}” is not allowed here.", f"Use one of: {', '.join(choices)}.", *path)
    return value


def _existing(catalogue: Catalogue, name: str) -> Indicator | None:
    return catalogue.indicators.get(name) or catalogue.find(name)


def _add_indicator(settings: Settings, name: str, entry: dict[str, Any]) -> None:
    path = ("indicators", name)
    for key, value in entry.items():
        texts = value if key == "aliases" and isinstance(value, list) else [value]
        if not all(isinstance(text, str) and text.strip() for text in texts):
            raise settings.error(f"“{key}” needs plain text.", "Write it after the colon.", *path, key)
    changes: dict[str, Any] = {key: entry[key].strip() for key in ("zh", "en") if key in entry}
    choices = {
        "topic": TOPICS,
        "kind": ("flow", "balance", "rate"),
        "good": _GOOD,
        "importance": list("012345"),
    }
    for key in choices.keys() & entry:
        changes[key] = _choice(settings, fold(entry[key]).strip(), choices[key], *path, key)
    if "good" in changes:
        changes["good"] = _GOOD[changes["good"]]
    if "importance" in changes:
        changes["importance"] = int(changes["importance"])

    indicator = _existing(settings.catalogue, name)
    if indicator is None:
        if "kind" not in changes:
            remedy = "If it is new, give its kind: flow, balance or rate." + _suggestion(settings, name)
            raise settings.error(f"“{name}” is not in the catalogue.", remedy, *path)
        own = name if has_han(name) else name.replace("_", " ")
        indicator = Indicator(name, own, own, importance=3)
    elif changes.keys() & {"zh", "en"}:
        changes["traits"] = indicator.traits | {"renamed"}
    aliases = entry.get("aliases", [])
    if isinstance(aliases, str):
        aliases = [aliases]
    # People who type Chinese separate names with full-width commas, which YAML takes for text.
    names = [part.strip() for alias in aliases for part in re.split("[，、]", alias)] + aliases
    settings.catalogue.add(replace(indicator, **changes), [name, *names])


def _set_band(settings: Settings, name: str, value: Any) -> None:
    path = ("bands", name)
    indicator = _existing(settings.catalogue, name)
    if indicator is None:
        remedy = "Define it under “indicators” first." + _suggestion(settings, name)
        raise settings.error(f"“{name}” is not in the catalogue.", remedy, *path)
    band = None
    if value not in ("none", "null"):
        if isinstance(value, list) and len(value) == 2:
            value = {"low": value[0], "high": value[1]}
        if not isinstance(value, dict) or not value.keys() & {"low", "high"}:
            raise settings.error("A band needs its ends.", "Write [low, high], or none to drop it.", *path)
        entry = _mapping(settings, value, ("low", "high", "source"), *path)
        low = _end(settings, indicator, entry["low"], *path, "low") if "low" in entry else -math.inf
        high = _end(settings, indicator, entry["high"], *path, "high") if "high" in entry else math.inf
        if low > high:
            raise settings.error(f"The band's low end, {low:g}, is above its high end.", "Swap them.", *path)
        if indicator.unit == "%" and "large" in indicator.traits and 0 < min(abs(low) or high, high) < 1:
            raise settings.error("This band is in per cent.", "Write 40 or 40% rather than 0.4.", *path)
        band = Band(low, high, str(entry.get("source") or "your settings"))
    settings.catalogue.indicators[indicator.key] = replace(indicator, band=band)


def _end(settings: Settings, indicator: Indicator, text: Any, *path: str) -> float:
    number = parse_number(text) if isinstance(text, str) else None
    if number is None:
        raise settings.error(f"“{text}” is not a number.", "Write it like 1.5 or 60%.", *path)
    return number.value / 100 if number.unit.name == "%" and indicator.is_multiple else number.value


def _suggestion(settings: Settings, name: str) -> str:
    names = [text for i in settings.catalogue.indicators.values() for text in (i.key, i.zh)]
    return "".join(f" Did you mean {near}?" for near in difflib.get_close_matches(name, names, 1))
