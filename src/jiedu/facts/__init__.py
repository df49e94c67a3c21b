"""Records to facts: what each line means, what follows from its figures, and how to say so."""

from jiedu.facts.breakdown import Breakdown
from jiedu.facts.catalogue import TOPICS, Band, Catalogue, Indicator
from jiedu.facts.fact import Fact, add, cells_of, compare, multiple, share
from jiedu.facts.formatter import Formatter
from jiedu.facts.panel import subjects
from jiedu.facts.rounding import round_half_away
from jiedu.facts.series import Series
from jiedu.facts.settings import Settings, load_settings
from jiedu.facts.subject import Facts

__all__ = [
    "TOPICS",
    "Band",
    "Breakdown",
    "Catalogue",
    "Fact",
    "Facts",
    "Formatter",
    "Indicator",
    "Series",
    "Settings",
    "add",
    "cells_of",
    "compare",
    "load_settings",
    "multiple",
    "round_half_away",
    "share",
    "subjects",
]
