"""What the user knows beforehand: domains, and perhaps subtopics and aspects, each with seed words."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import yaml

from jiedu import files, limits
from jiedu.errors import OptionError
from jiedu.topics.nodes import OTHER
from jiedu.topics.tokens import spelling

Seeds = dict[str, list[str]]  # A name, to its seed words as `spelling` gives them.

_EXAMPLE = "Write each on its own line, like this: energy: [solar, wind]"
# What a Chinese keyboard, a word processor or a tab key puts where YAML wants plain signs.
_TYPED = str.maketrans(
    {
        "：": ": ",
        "【": "[",
        "】": "]",
        "［": "[",
        "］": "]",
        "，": ", ",
        "\u3000": "  ",
        "\t": "  ",
    }
)


@dataclass
class Outline:
    domains: Seeds = field(default_factory=dict)
    subtopics: dict[str, Seeds] = field(default_factory=dict)  # By domain.
    aspects: Seeds = field(default_factory=dict)

    def voters(self, domain: str) -> list[str]:
        """The seeds of a domain and of its subtopics."""
        below = [seed for seeds in self.subtopics.get(domain, {}).values() for seed in seeds]
        return list(dict.fromkeys(self.domains[domain] + below))

    @property
    def seeds(self) -> set[str]:
        lists = [*map(self.voters, self.domains), *self.aspects.values()]
        return {seed for seeds in lists for seed in seeds}


def read_outline(source: files.File | Mapping[str, Any] | None) -> Outline:
    """From a YAML file, or from the mapping that such a file would give."""
    if source is None:
        return Outline()
    if isinstance(source, list | tuple | set) and not isinstance(source, files.Upload):
        source = dict.fromkeys(sorted(source) if isinstance(source, set) else source)  # Names alone.
    if isinstance(source, Mapping):
        return _Reader("").outline(yaml.compose(yaml.safe_dump(_plain(source), sort_keys=False)))
    name, text = files.name_of(source), files.read_text(source).translate(_TYPED)
    limits.check(len(text), limits.DOMAINS_CHARACTERS, "characters", name, "Keep the most telling seeds.")
    return _Reader(name).outline(files.yaml_root(text.replace(":[", ": ["), name, _EXAMPLE))


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(str, value))
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else str(value or "")


@dataclass
class _Reader:
    file: str

    def error(self, node: yaml.Node | None, problem: str, remedy: str = _EXAMPLE) -> OptionError:
        place = f"line {node.start_mark.line + 1}" if node and self.file else ""
        return OptionError(problem, remedy, file=self.file, place=place)

    def outline(self, root: yaml.Node | None) -> Outline:
        entries, outline = self.entries(root, "domains"), Outline()
        if isinstance(entries.get("aspects"), yaml.MappingNode):
            outline.aspects = self.named(entries.pop("aspects"), "aspects")
        if list(entries) == ["domains"] and isinstance(entries["domains"], yaml.MappingNode):
            entries = self.entries(entries["domains"], "domains")
        if len(entries) > limits.DOMAINS:
            raise self.error(root, f"There are more than {limits.DOMAINS} domains.", "Group some of them.")
        for name, node in entries.items():
            if name.lower() == OTHER:
                raise self.error(node, f'"{OTHER}" is kept for what fits no domain.', "Rename or remove it.")
            if not isinstance(node, yaml.MappingNode):
                outline.domains[name] = self.words(node, name)
                continue
            parts = self.entries(node, f"the parts of {name}")
            if unknown := [key for key in parts if key not in ("seeds", "subtopics")]:
                raise self.error(
                    parts[unknown[0]],
                    f'"{unknown[0]}" is not a part of a domain.',
                    "A domain has `seeds` and `subtopics`; `aspects` stands beside the domains.",
                )
            outline.domains[name] = self.words(parts["seeds"], name) if "seeds" in parts else []
            if "subtopics" in parts:
                outline.subtopics[name] = self.named(parts["subtopics"], "subtopics")
        return outline

    def entries(self, node: yaml.Node | None, what: str) -> dict[str, yaml.Node]:
        if not isinstance(node, yaml.MappingNode) or not node.value:
            raise self.error(node, f"Expected the names of {what}, each with its seed words.")
        entries: dict[str, yaml.Node] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode) or not key.value.strip():
                raise self.error(key, "A name is missing here.")
            if key.value.strip() in entries:
                raise self.error(key, f'"{key.value}" is given twice.', "Join its two lists.")
            entries[key.value.strip()] = value
        return entries

    def named(self, node: yaml.Node, what: str) -> Seeds:
        return {name: self.words(value, name) for name, value in self.entries(node, what).items()}

    def words(self, node: yaml.Node, name: str) -> list[str]:
        """The seeds in a list or on a line. A name without any is its own seed."""
        items = node.value if isinstance(node, yaml.SequenceNode) else [node]
        for item in items:
            if not isinstance(item, yaml.ScalarNode):
                raise self.error(item, f"The seeds of {name} must be a list of words.")
        return terms_of(",".join(item.value for item in items)) or terms_of(name)


def terms_of(text: str) -> list[str]:
    """The terms of a list as people type one. A space parts Chinese words, but not English ones."""
    parts = re.split(r"[,;，；、\r\n]|(?<=[\u3400-\u9fff])\s+(?=[\u3400-\u9fff])", text)
    return list(dict.fromkeys(term for term in map(spelling, parts) if term))


def read_terms(source: files.File | Iterable[str]) -> list[str]:
    """A user's dictionary or stop words: a list, or a file with one to a line, as in jieba's dictionaries."""
    if isinstance(source, str | os.PathLike | files.Upload):
        lines = [line for line in files.read_text(source).splitlines() if not line.startswith("#")]
        source = [re.sub(r"(?<=[^\x00-\x7f])(\s+\d+)?(\s+[a-z]{1,3})?\s*$", "", line) for line in lines]
    return terms_of(",".join(source))
