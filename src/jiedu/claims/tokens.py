"""The pieces that a text is cut into."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from jiedu.claims.cues import Cue
from jiedu.claims.vocabulary import (
    listed,
)

if TYPE_CHECKING:
    pass

PROPER = "nr"  # The segmenter's tag for a proper noun, also given to a capitalised word.
FIRM_TAGS = (PROPER, "nz", "nt")
PLACE_TAGS = (PROPER, "ns")
VERB_TAGS = ("v", "listed")  # From the segmenter, and from the vocabulary. Either may be a noun after all.


@dataclass(slots=True, eq=False)
class Token:
    """`value` is a NumberMention, a Period, a Name, a word's part of speech, or the hedge on "doubled".

    For a phrase with a count, it is that count and the months in a step, or the number of rows ranked.
    """

    cue: Cue
    start: int
    end: int
    text: str  # In the plain spelling.
    value: Any = None

    @property
    def is_verb(self) -> bool:
        if self.cue is not Cue.WORD:
            return False
        return self.value in VERB_TAGS or self.text.endswith(("ed", "ing")) or self.text in listed("verbs")

    @property
    def is_entity(self) -> bool:
        return self.cue is Cue.NAME and self.value.is_entity


def has_cue(tokens: list[Token], *cues: Cue) -> bool:
    return bool(tokens) and not {token.cue for token in tokens}.isdisjoint(cues)
