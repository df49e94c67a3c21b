"""Invented company names."""

from itertools import product

from jiedu.language.script import Language

_PARTS = {
    "zh": ("岚澹沐栖霁汀砚棠屿芮", "桥川禾岭帆洲", ("食品", "电气", "材料", "医疗", "物流", "装备", "光电")),
    "en": (
        ("Alder", "Brack", "Corr", "Dun", "Elm", "Fen", "Gald", "Hollin", "Ister", "Jarn"),
        ("mere ", "holt ", "wick ", "stead ", "combe ", "garth "),
        ("Foods", "Electric", "Materials", "Medical", "Freight", "Tools", "Optics"),
    ),
}


def company(number: int, language: Language = "zh") -> str:
    """A different name for each number."""
    heads, middles, trades = _PARTS[language]
    stems = [head + middle for middle, head in product(middles, heads)]
    lap, place = divmod(number, len(stems) * len(trades))
    # The counts of stems and trades share no factor, so a lap meets each combination once.
    return stems[place % len(stems)] + trades[place % len(trades)] + (f" {lap + 1}" if lap else "")
