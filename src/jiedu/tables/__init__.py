"""Files and data frames to records."""

from jiedu.tables.options import ReadOptions
from jiedu.tables.reader import read_tables
from jiedu.tables.sheets import Source

__all__ = ["ReadOptions", "Source", "read_tables"]
