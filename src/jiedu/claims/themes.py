"""Verdicts on a whole topic, such as "liquidity improved", and the indicators that bear on each."""

from functools import cache

from jiedu.claims import words_en, words_zh
from jiedu.claims.atoms import Phrases, key_of

KEYS = {
    "profitability": ("net_margin", "weighted_roe", "roe", "operating_margin", "gross_margin", "roa"),
    "liquidity": ("current_ratio", "quick_ratio", "cash_ratio"),
    "solvency": ("debt_ratio", "current_ratio", "quick_ratio", "interest_cover"),
    "leverage": ("debt_ratio", "debt_to_equity", "equity_multiplier"),
    "efficiency": ("asset_turnover", "receivables_turnover", "inventory_turnover"),
}


@cache
def theme_names() -> Phrases[str]:
    found: Phrases[str] = Phrases()
    for theme in KEYS:
        for name in (*words_zh.THEMES[theme].split(), *words_en.THEMES[theme].split(",")):
            found.add(key_of(name.strip()), theme)
    return found
