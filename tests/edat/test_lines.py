"""A house's verdicts keep within the lines that its past texts show."""

import random

import numpy as np
import pytest
from edat.houses import NAMES, pair

from jiedu.edat.grounding.bounds import bounds_in
from jiedu.edat.style.ranges import Measured


def lines(values, is_use):
    uses = np.array([is_use(value) for value in values])
    found = Measured(["cover"], np.array([values], dtype=float)).learn(uses, np.ones_like(uses))
    return [bound.trait.removeprefix("table:cover:") for bound in found.bounds]


@pytest.mark.parametrize(
    ("is_use", "expected"),
    [
        (lambda value: 35 <= value < 65, ["over35", "under65"]),
        (lambda value: value < -10, ["under-10"]),
        (lambda value: value >= 20 or value == -48.5, ["over20"]),  # One slip does not move a line.
        (lambda value: value % 3 == 1, []),
    ],
)
def test_a_line_is_drawn_at_the_roundest_number_that_fits(is_use, expected):
    assert lines([1.5 * step + 1 for step in range(-40, 60)], is_use) == expected


def test_a_figure_on_the_line_stays_on_its_side():
    assert lines([*range(-20, 21)], lambda value: value > 0) == ["above0"]
    assert lines([*range(-20, 21)], lambda value: value >= 0) == ["over0"]


def test_a_saved_line_reads_back():
    (bound,) = bounds_in(["table:roe:change:under-2.5", "table:roe:up", "last.over5"])
    assert [bound.holds({"roe:change": value}) for value in (-3, -2.5)] == [True, False]
    assert not bound.holds({})


def reviews(count, seed):
    """One word for two ratios, each with its own line, and a verdict on the size of a change."""
    rng = random.Random(seed)
    for number in range(count):
        beds, staff = ([rng.randrange(*span, 2) + 0.5 for _ in "12"] for span in ((56, 99), (2, 30)))
        step = beds[1] - beds[0]
        text = (
            f"2024年床位使用率为{beds[1]}%，{'亮起红灯' if beds[1] > 85 else '尚在绿区'}；"
            f"护士流失率为{staff[1]}%，{'亮起红灯' if staff[1] > 15 else '尚在绿区'}。"
            f"{'院务会将专题研究' if step > 15 else '院务会照常跟踪'}。"
        )
        name = f"{NAMES[number % 10]}医院"
        yield pair(name, {"床位使用率": beds, "护士流失率": staff}, unit="%") | {"texts": [text]}


def test_a_verdict_follows_the_houses_own_lines(trained, write):
    model, _ = trained(list(reviews(120, seed=0)))
    pairs = list(reviews(40, seed=1))
    written = [(one.text, pair["texts"][0]) for one, pair in zip(write(pairs, model), pairs, strict=True)]
    # Between two lines that fit the past texts equally well, the closing verdict is left out.
    assert all(text in (whole, whole[:-8]) for text, whole in written)
    assert sum(text == whole for text, whole in written) >= 36
