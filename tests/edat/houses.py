"""Invented companies, figures and house styles."""

import json
import random

NAMES = ["Arlow", "Brindle", "Corvex", "Dunmere", "Eskdale", "Farrow", "Glenby", "Harlow", "Ivers", "Jarrow"]


def pair(entity, rows, text="", title="", unit="万元", years=(2023, 2024), topic=None):
    """`rows`: each label's values, oldest first."""
    records = [
        {"entity": entity, "attribute": label, "period": str(year), "value": str(value), "unit": unit}
        for label, values in rows.items()
        for year, value in zip(years, values, strict=True)
    ]
    return {"title": title, "topic": topic, "records": records, "texts": [text] * bool(text)}


def save(path, pairs):
    path.write_text("\n".join(json.dumps(one, ensure_ascii=False) for one in pairs), encoding="utf-8")
    return path


def desk_text(entity, year, sales, costs):
    """A style whose verbs and verdicts are in none of jiedu's word lists."""

    def moved(old, new):
        return f"{'ticked north' if new > old else 'ticked south'} {abs(new / old - 1) * 100:.1f}%"

    verdict = "Full steam ahead." if sales[1] > sales[0] else "Batten down the hatches."
    return (
        f"Desk note on {entity}: in FY{year % 100}, revenue {moved(*sales)} to ${sales[1]:,}m. "
        f"Over on the cost side, operating expenses {moved(*costs)} to ${costs[1]:,}m. {verdict}"
    )


def desk_pairs(count, seed=0, reverse=False):
    rng = random.Random(seed)

    def values(low, high):
        first = rng.randint(low, high)
        return [first, round(first * (1 + rng.uniform(0.03, 0.4)) ** rng.choice((-1, 1)))][
            :: -1 if reverse else 1
        ]

    pairs = []
    for number in range(count):
        entity, year = (
            f"{NAMES[number % 10]} {['Mills', 'Foods', 'Works', 'Lines'][seed % 4]}",
            2020 + number % 5,
        )
        sales, costs = values(900, 4000), values(200, 800)
        rows = {"Revenue": sales, "Operating expenses": costs}
        text = desk_text(entity, year, sales, costs)
        pairs.append(pair(entity, rows, text, unit="USD million", years=(f"FY{year - 1}", f"FY{year}")))
    return pairs
