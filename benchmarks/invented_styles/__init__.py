"""Sixteen house styles of table commentary. All names and figures are invented, the texts rule-generated.

STYLES[name](rng, new, reverse) returns one pair. `new` uses unseen names and years and drops the remarks;
`reverse` reverses each row over time. In the templates, [a|b] marks synonymous wordings.
"""

from invented_styles import chinese, english
from invented_styles.kit import STYLES

__all__ = ["STYLES", "chinese", "english"]
