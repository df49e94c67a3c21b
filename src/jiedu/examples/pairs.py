"""Rule-generated tables with commentary in an invented house style."""

from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from random import Random
from typing import Any

import yaml

from jiedu.examples.names import company
from jiedu.language.script import Language

_STEP = {"amount": Decimal(1), "rate": Decimal("0.1"), "ratio": Decimal("0.01")}
_YEARS = 3
_SHARE_WITH_CAUSE = 0.1


def house_pairs(
    count: int = 200, seed: int = 0, language: Language = "zh", reverse: bool = False
) -> list[dict[str, Any]]:
    """Rows of a pairs file: one for each company and topic.

    `reverse` gives the same tables with each row's values in the opposite order, and the texts to match.
    """
    style = yaml.safe_load(Path(__file__).with_name("house_style.yaml").read_bytes())
    random = Random(seed)
    pairs = []
    for number in range(count):
        firm, place = divmod(number, len(style["topics"]))
        topic, entity = style["topics"][place], company(firm, language)
        year = 2019 + firm % 6
        rows = [(item, _series(item, random)[:: -1 if reverse else 1]) for item in topic["indicators"]]
        aside = random.choice(style[language]["asides"]) if random.random() < _SHARE_WITH_CAUSE else ""
        improved = sum((values[-1] > values[-2]) != ("lower_is_better" in item) for item, values in rows)
        first, second = (_clause(item, values, style[language], language) for item, values in rows)
        verdict = style[language]["verdicts"][improved].format(subject=topic["subject"][language])
        text = style[language]["text"].format(
            verdict=verdict, year=year, aside=aside, first=first, second=second
        )
        records = [
            {
                "entity": entity,
                "attribute": item[language],
                "period": str(period),
                "value": f"{value:,}",
                "unit": _unit(item, style[language], language) or None,
            }
            for item, values in rows
            for period, value in enumerate(values, start=year - _YEARS + 1)
        ]
        name = topic["name"][language]
        pairs.append(
            {
                "id": f"invented-{number + 1}",
                "title": name,
                "topic": name,
                "records": records,
                "texts": [text],
            }
        )
    return pairs


def _series(item: dict[str, Any], random: Random) -> list[Decimal]:
    """A walk whose every step is large enough to have a direction."""
    value = random.uniform(*item["range"])
    largest = 0.45 if item["kind"] == "amount" else 0.2
    values = []
    for _ in range(_YEARS):
        values.append(Decimal(value).quantize(_STEP[item["kind"]]))
        value *= (1 + random.uniform(0.03, largest)) ** random.choice((-1, 1))
    return values


def _unit(item: dict[str, Any], words: dict[str, Any], language: Language) -> str:
    return {"amount": words["money"], "rate": "%"}.get(item["kind"]) or item.get("unit", {}).get(language, "")


def _clause(item: dict[str, Any], values: list[Decimal], words: dict[str, Any], language: Language) -> str:
    before, value = values[-2:]
    change = abs(value - before) * (100 / before if item["kind"] == "amount" else 1)
    return words[item["kind"]].format(
        name=item[language].lower(),
        value=f"{value:,}",
        before=f"{before:,}",
        unit=_unit(item, words, language),
        change=change.quantize(_STEP["rate"], ROUND_HALF_UP),
        moved=words["moved"][value > before],
        compared=words["compared"][value > before],
    )
