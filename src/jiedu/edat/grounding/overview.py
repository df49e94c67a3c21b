"""What is true of a table as a whole, whichever figure is in focus."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from jiedu.edat.grounding.bounds import MOST_SERIES, Bound, measures_of
from jiedu.edat.grounding.scene import Scene, identity
from jiedu.facts import Fact

_SCALE = re.compile(r"^(?:(?!per ).)*(?:thousand|[mb]illion|trillion|1[,.]?000)", re.IGNORECASE)
_DATE = re.compile(r"(?:19|20|')\d\d\W*$|^(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w*\.? \d|^Week")
_MOST_SERIES_COMPARED = 4


def table_traits(scene: Scene, titled: bool, bounds: Sequence[Bound] = ()) -> frozenset[str]:
    measures = measures_of(scene) if bounds else {}
    figures = [*(f"table:{t}" for t in _of_figures(scene)), *(b.trait for b in bounds if b.holds(measures))]
    figures += ["no_loss"] * all(fact.value >= 0 for fact in scene.figures)
    return frozenset([*_of_shape(scene, titled), *_of_title(scene), *figures])


def _of_shape(scene: Scene, titled: bool) -> Iterator[str]:
    """What a reader need not be told, because the table has only one of it."""
    label = scene.series[0].label
    keeps_scale = _SCALE.search(label) is not None  # It could not be read as a unit, and must not be lost.
    yield from ["titled"] if titled else ["untitled", "said:subject"]
    yield "several" if scene.many_entities else "said:entity"
    if not (titled or scene.many_entities):
        yield "entity_if_any"
    if not scene.many_labels and not keeps_scale and (titled or not label):
        yield "said:label"
    if not (scene.many_labels or scene.many_entities or keeps_scale):
        yield "alone"
    if not (scene.many_labels or keeps_scale):
        is_quantity = scene.title.measures(label, (series.entity for series in scene.series))
        yield from ["a_list"] * scene.title.is_list + ["a_quantity"] * is_quantity
    elif not scene.many_entities and len({series.unit for series in scene.series}) == 1:
        # The columns are kinds of one quantity.
        yield from ["a_quantity"] * scene.title.measures("", (series.label for series in scene.series))
    if not scene.many_labels:
        yield "one_label"
    if scene.many_labels or not titled:
        yield "worth_naming"
    if not scene.periods:
        yield "said:period"
    if scene.facts.is_financial:
        yield "bank"
    if scene.is_survey:
        yield "survey"
    yield f"topic:{scene.topic or scene.title.heading}"


def _of_title(scene: Scene) -> Iterator[str]:
    title = scene.title
    yield from (
        part for part in ("whole", "subject", "counted", "question", "heading") if getattr(title, part)
    )
    yield "owned" if title.owner else "unowned"
    yield "plural" if title.is_plural else "singular"
    # Rows that are dates, although they could not be read as periods, are not all of the title's date.
    if title.when and not scene.periods and not _DATE.search(scene.series[0].entity):
        yield "when"


def _of_figures(scene: Scene) -> Iterator[str]:
    """What a verdict may rest on: "revenue:up", "roe:level:high", "profit:outgrew:revenue"."""
    if len(scene.series) > MOST_SERIES or scene.many_entities:
        return
    changes: dict[str, Fact] = {}
    for row, (series, run) in enumerate(scene.runs.items()):
        if not run:
            continue
        name, last = identity(series), run[-1]
        if change := series.change(last.period):
            changes[name] = change
            yield from (f"{name}:{_direction(change)}", f"row{row}:{_direction(change)}")
        if series.key and series.indicator.kind == "rate":
            yield f"{name}:level:{series.level(last.period)}"
    yield "+".join(sorted({_direction(change) for change in changes.values()}))
    yield "+".join(sorted({("neutral", "good", "bad")[change.good] for change in changes.values()}))
    rates = {name: change.value for name, change in changes.items() if change.kind == "rate"}
    for first, second in permutations(list(rates)[:_MOST_SERIES_COMPARED], 2):
        if rates[first] > rates[second]:
            yield f"{first}:outgrew:{second}"


def _direction(change: Fact) -> str:
    return ("flat", "up", "down")[change.direction]
