"""Pairs from what users have: a pairs file, a commentary column, or a folder of tables and reports."""

from jiedu.learning.outcome import Dropped, Pairs
from jiedu.learning.reader import PairsSource, read_pairs

__all__ = ["Dropped", "Pairs", "PairsSource", "read_pairs"]
