"""Tables, numbers and wording that the styles share."""

import itertools
import re
from decimal import ROUND_HALF_UP, Decimal

STYLES = {}
NAMES = {  # (past, new)
    "zh": ("岚屿 澄栎 沐川 砚禾 霁峰 栖澜 禾璟 朔沅 樾洲 珩远 芮岭 翎浦", "漱岳 昀汀 茗崎 梧砾 棠溆 翊蓼"),
    "en": (
        "Aldermoss Brayvale Corwick Dunmarle Elvarrow Fenharrow Garrendale Hollinder Ivermoor Jessamy",
        "Kelthorne Lorrimark Marrowgate Norvessa Ostlebury Pellwyn",
    ),
}
MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]


def rounded(x, places=1):
    return Decimal(x).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def num(x, places=1, comma=""):
    return format(abs(rounded(x, places)), comma + "f")


def growth(values, lag=1, places=1):
    return rounded((values[-1] - values[-1 - lag]) * 100 / values[-1 - lag], places)


def sign(x, up, down, flat):
    return up if x > 0 else down if x < 0 else flat


def move(x, up, down, flat, places=1):
    """Word a change by its sign once rounded; {} stands for its size."""
    return sign(rounded(x, places), up, down, flat).format(num(x, places))


def band(x, *steps):
    """Given word, floor, word, floor, ..., word, return the first word whose floor x reaches."""
    return next((word for word, floor in zip(steps[::2], steps[1::2], strict=False) if x >= floor), steps[-1])


def listing(items):
    return items[0] if len(items) == 1 else ", ".join(items[:-1]) + " and " + items[-1]


class Table:
    """One entity's table, drawn row by row."""

    def __init__(self, rng, new, reverse, lang, suffix, per_year, lengths, label):
        self.rng, self.new, self.reverse, self.records, self.topic = rng, new, reverse, [], None
        self.name = rng.choice(NAMES[lang][new].split()) + rng.choice(suffix.split("/"))
        count = rng.choice(lengths)
        first, last = (2022, 2026) if new else (2011, 2021)
        end = rng.randrange(first * per_year + count - 1, (last + 1) * per_year)
        dates = [(i // per_year, i % per_year + 1) for i in range(end - count + 1, end + 1)]
        self.periods = [label.format(y=y, n=n, mon=MONTHS[n - 1][:3]) for y, n in dates]
        self.year, self.n = dates[-1]
        self.now, self.month, self.last_month = self.periods[-1], MONTHS[self.n - 1], MONTHS[self.n - 2]

    def put(self, attribute, unit, values, comma=""):
        self.records += [
            {
                "entity": self.name,
                "attribute": attribute,
                "period": period,
                "unit": unit,
                "value": format(v, comma + "f"),
            }
            for period, v in zip(self.periods, values, strict=False)
        ]
        return values

    def row(self, attribute, unit, low, high, places=0, swing=0.18, still=0.0, comma=""):
        """A random walk within low..high, unchanged from one period to the next with probability `still`."""
        x, values = self.rng.uniform(low, high), []
        for _ in self.periods:
            values.append(rounded(x, places))
            step = x * self.rng.uniform(-swing, swing)
            if self.rng.random() >= still:
                x += step if low <= x + step <= high else -step if low <= x - step <= high else 0
        return self.put(attribute, unit, values[::-1] if self.reverse else values, comma)

    def part(self, attribute, unit, whole, low, high, places=0, comma=""):
        """A row that is a random, never zero, multiple of another."""
        shares = [Decimal(self.rng.uniform(low, high)) for _ in whole]
        values = [
            rounded(w * s, places)
            for w, s in zip(whole, shares[::-1] if self.reverse else shares, strict=False)
        ]
        return self.put(attribute, unit, [v or Decimal(1).scaleb(-places) for v in values], comma)

    def some(self, items, low, high):
        chosen = self.rng.sample(range(len(items)), self.rng.randint(low, high))
        return [items[i] for i in sorted(chosen)]

    def remark(self, *remarks):
        chance, remark = self.rng.random(), self.rng.choice(remarks)
        return remark if chance < 0.2 and not self.new else ""


def style(title, suffix, per_year, lengths, label):
    """Register a function from Table to text as a style."""

    def register(write):
        def generate(rng, new=False, reverse=False):
            t = Table(rng, new, reverse, write.__name__[:2], suffix, per_year, lengths, label)
            pieces = [p.split("|") for p in re.split(r"\[(.*?)\]", write(t))]
            texts = ["".join(p) for p in itertools.product(*pieces)]
            pair = {
                "title": title.format(t.name, t.now),
                "topic": t.topic,
                "records": t.records,
                "texts": [texts[int(rng.random() * len(texts))]],
            }
            return {**pair, "all": texts} if len(texts) > 1 else pair

        STYLES[write.__name__] = generate
        return write

    return register
