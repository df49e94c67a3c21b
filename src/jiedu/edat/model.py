"""A trained model, and its folder."""

import os
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Protocol

import numpy as np

from jiedu import store
from jiedu.commentary import Writer
from jiedu.edat.config import Config
from jiedu.edat.grounding.grammar import Grammar
from jiedu.edat.grounding.notation import Notation
from jiedu.edat.grounding.scene import FIELDS, Scene
from jiedu.edat.inputs import Source, Vocabulary
from jiedu.edat.network import Layers, Network, Sizes
from jiedu.edat.numpy_layers import NumpyLayers
from jiedu.edat.pattern.pattern import Pattern
from jiedu.edat.themes import Themes
from jiedu.errors import ModelError
from jiedu.language.script import Language

KIND, FORMAT, VARIANT = "model", 2, "edat"


class AnyModel(Protocol):
    """Ours, or one of the paper's."""

    @property
    def variant(self) -> str: ...
    @property
    def themes(self) -> Themes: ...
    def writer(self, fallback: Writer) -> Writer: ...


@dataclass
class Model:
    language: Language
    config: Config
    words: Vocabulary
    themes: Themes
    grammar: Grammar
    notation: Notation
    outlines: dict[str, list[str]]  # The indicators that each topic's tables usually hold.
    derived: list[str]  # The ratios that the house works out for itself.
    least: int  # How many words a text has before it may end.
    usual: int  # The mean length of the past texts.
    weights: dict[str, np.ndarray]
    variant: str = VARIANT
    patterns: list[Pattern] = field(default_factory=list)

    @property
    def sizes(self) -> Sizes:
        return Sizes(len(self.words), self.grammar.tokens, FIELDS)

    @cached_property
    def network(self) -> Network:
        return self.on(NumpyLayers(self.weights))

    def on(self, layers: Layers) -> Network:
        return Network(self.config, self.sizes, self.themes.arrays(self.words), layers)

    def source(self, scene: Scene, fields: list[list[list[str]]] | None = None) -> Source:
        topic = self.themes.number(scene.topic, scene.title_words)
        return scene.source(fields or scene.fields(), self.words, topic)

    def writer(self, fallback: Writer) -> Writer:
        from jiedu.edat.writer import HouseWriter

        return HouseWriter(self, fallback)

    def save(self, folder: str | os.PathLike[str]) -> None:
        data = {
            "variant": self.variant,
            "language": self.language,
            "config": asdict(self.config),
            "words": self.words.items,
            "themes": vars(self.themes),
            "grammar": self.grammar.to_dict(),
            "notation": vars(self.notation),
            "outlines": self.outlines,
            "derived": self.derived,
            "least": self.least,
            "usual": self.usual,
            "patterns": [vars(pattern) for pattern in self.patterns],
        }
        store.save(folder, KIND, FORMAT, data, self.weights)


def load(folder: str | os.PathLike[str]) -> AnyModel:
    """Open a folder that `jiedu train` made."""
    saved = store.load(folder, KIND, FORMAT)
    data = saved.data | {"patterns": []} if saved.version == 1 else saved.data
    try:
        if data["variant"] != VARIANT:
            from jiedu.edat import paper

            return paper.load(saved)
        return Model(
            data["language"],
            Config(**data["config"]),
            Vocabulary(data["words"]),
            Themes(**data["themes"]),
            Grammar.from_dict(data["grammar"]),
            Notation(**data["notation"]),
            data["outlines"],
            data["derived"],
            data["least"],
            data["usual"],
            saved.arrays,
            patterns=[Pattern.from_dict(one) for one in data["patterns"]],
        )
    except (KeyError, TypeError) as error:
        raise ModelError("This model is incomplete.", "Train it again.", file=folder) from error
