"""How often `jiedu check` supports true sentences and catches planted faults.

    python benchmarks/check_faults.py real DATA/tables/prospectus_zh/test.jsonl.gz
    python benchmarks/check_faults.py untouched DATA/tables/prospectus_zh/test.jsonl.gz
    python benchmarks/check_faults.py written tests/claims/wordings/*.txt

`real` takes sentences from a pairs file's own texts and changes one fact in each. It chooses them without the
checker: a sentence counts as true when it names a row in the table's words, and each of its figures is a cell
of that row, or a change between two of that row's periods; or, whatever its words, if each figure is a cell.
"""

import argparse
import random
import re
import sys
from collections import Counter, defaultdict
from itertools import permutations
from pathlib import Path

from jiedu.claims import Linker
from jiedu.facts import subjects
from jiedu.language.mentions import find_numbers, find_periods
from jiedu.tables import read_tables

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from claims.wordings import Wording, read_wordings

KINDS = ("true", "figure", "direction", "period", "row", "unit")
SENTENCE = re.compile(r"[^。；\n]+?(?:[。；\n]|(?<![A-Z])\.(?= [A-Z])|$)")
CAUSE = re.compile(r"，[^，]{0,12}(?:主要|原因|由于|系)|,? (?:primarily|mainly|due to|driven by|because)")
OPPOSITES = {
    "增长": "下降",
    "增加": "减少",
    "上升": "下降",
    "提高": "降低",
    "increased": "decreased",
    "rose": "fell",
}
OPPOSITES |= {down: up for up, down in reversed(OPPOSITES.items())}
NOT_A_ROW = re.compile("合计|总计|[Tt]otal|占|比")
SCALES = {"万元": "亿元", "亿元": "万元", "个百分点": "%", "million": "billion", "billion": "million"}


def rows_of(table):
    """Each row's label, and the records of its columns. Among several entities the label is the entity."""
    rows = defaultdict(lambda: defaultdict(list))
    for record in table.records:
        label = record.entity if len(table.by_entity) > 1 else record.indicator
        if record.value is not None:
            rows[label][record.indicator, record.measure, record.unit.name].append(record)
    return rows


def states(number, columns):
    """How a figure follows from a row: "cell", "change" or not at all."""
    for records in columns.values():
        for record in records:
            sizes = (record.value, record.value * number.unit.scale / record.unit.scale)
            if any(
                abs(number.value - size) <= number.step / 2 for size in sizes[: 1 + (not record.unit.name)]
            ):
                return "cell"
        for new, old in permutations([record for record in records if record.period][:6], 2):
            gap = abs(new.value - old.value)
            is_rate = number.unit.name == "%" and new.unit.name != "%"
            is_gap = (number.unit.name == "points") == (new.unit.name == "%") and number.unit.name != "%"
            change = gap / old.value * 100 if is_rate and old.value > 0 else gap if is_gap else None
            if (
                new.period > old.period
                and change is not None
                and abs(change - number.value) <= number.step / 2
            ):
                return "change"
    return None


def true_sentences(table):
    """The text before each, the sentence up to any cause, and the row that it names, if any."""
    rows = rows_of(table)
    for text in table.texts:
        for found in SENTENCE.finditer(text):
            sentence = CAUSE.split(found[0])[0]
            numbers = find_numbers(sentence)
            named = [label for label in rows if len(rows) == 1 or (len(label) > 1 and label in sentence)]
            label = max(named, key=len, default=None)
            if label is not None and numbers and all(states(number, rows[label]) for number in numbers):
                yield text[: found.start()], sentence, label
            elif opening := quoting_cells(sentence, rows):
                yield text[: found.start()], opening, None


def quoting_cells(sentence, rows):
    """The opening clauses whose figures are all cells, each with digits enough to rule out chance."""
    opening = ""
    for pause in re.finditer(r"，(?!\d{3})|$", sentence):
        numbers = find_numbers(sentence[: pause.start()])
        if not all(
            abs(number.value) >= 100 * number.step
            and any(states(number, columns) == "cell" for columns in rows.values())
            for number in numbers
        ):
            break
        if len(numbers) > len(find_numbers(opening)):
            opening = sentence[: pause.start()]
    return opening


def faults(table, sentence, label, chance):
    rows = rows_of(table)
    numbers = [
        number for number in find_numbers(sentence) if number.bound in ("exact", "about") and number.value
    ]
    if not numbers:
        return
    number = chance.choice(numbers)
    written = sentence[number.start : number.end]
    label = label or next(label for label in rows if states(number, rows[label]) == "cell")

    def with_figure(text):
        return sentence[: number.start] + text + sentence[number.end :]

    if digits := re.search(r"\d[\d,]*(?:\.\d+)?", written):
        size = float(digits[0].replace(",", "")) * (1 + chance.choice((-1, 1)) * chance.uniform(0.06, 0.3))
        changed = with_figure(written.replace(digits[0], f"{size:,.{number.decimals}f}"))
        if not all(states(each, rows[label]) for each in find_numbers(changed)):
            yield "figure", changed
    for scale, other in SCALES.items():
        if scale in written and all(r.unit.name or r.unit.scale > 1 for c in rows[label].values() for r in c):
            yield "unit", with_figure(written.replace(scale, other))
    verbs = [
        verb
        for verb in re.finditer("|".join(OPPOSITES), sentence)
        if any(0 <= each.start - verb.end() <= 4 for each in numbers)
    ]
    if verbs:
        verb = chance.choice(verbs)
        yield "direction", sentence[: verb.start()] + OPPOSITES[verb[0]] + sentence[verb.end() :]
    yield from period_faults(sentence, rows[label], numbers, chance)
    is_subject = len(label) > 1 and label in sentence[: numbers[0].start]
    others = [
        other
        for other in rows
        if len(other) > 1 and other not in sentence and is_subject and not NOT_A_ROW.search(other)
        and not any(states(each, rows[other]) for each in numbers)
        and {key[1:] for key in rows[other]} == {key[1:] for key in rows[label]}
    ]  # fmt: skip
    if others:
        yield "row", sentence.replace(label, chance.choice(others))


def period_faults(sentence, columns, numbers, chance):
    """The one period named becomes another of the row's; or two figures of a list change places."""
    periods = find_periods(sentence)
    records = next(iter(columns.values()))
    if len(periods) == 1 and not re.search("分别|respectively", sentence):
        start, end, period = periods[0]
        same = {r.value for r in records if r.period and r.period.end.year == period.end.year}
        years = [
            r.period.end.year
            for r in records
            if r.period and r.period.end.month == period.end.month and r.value not in same
        ]
        if same and years and str(period.end.year) in sentence[start:end]:
            changed = sentence[start:end].replace(str(period.end.year), str(chance.choice(years)))
            yield "period", sentence[:start] + changed + sentence[end:]
    elif (
        len(numbers) > 2
        and sentence[numbers[0].end : numbers[1].start] == "、"
        and numbers[0].value != numbers[1].value
    ):
        first, second = (sentence[number.start : number.end] for number in numbers[:2])
        yield "period", f"{sentence[: numbers[0].start]}{second}、{first}{sentence[numbers[1].end :]}"


def real_cases(path, most):
    chance = random.Random(0)
    for table in read_tables(path)[:most]:
        linker = Linker(subjects(table))
        for before, sentence, label in true_sentences(table):
            yield Wording(linker, "true", sentence, before)
            for kind, changed in faults(table, sentence, label, chance):
                yield Wording(linker, kind, changed, before)


def print_untouched(paths, most):
    """Each claim called wrong in the texts as their authors wrote them, and the count of each verdict."""
    tables = [table for path in paths for table in read_tables(path)[:most]]
    claims = [
        c for table in tables for text in table.texts for c in Linker(subjects(table)).link(text).claims
    ]
    for claim in claims:
        if claim.verdict == "wrong":
            print(f"{claim.text}\n    {claim.expected}")
    print(dict(Counter(claim.verdict for claim in claims)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("source", choices=("real", "untouched", "written"))
    parser.add_argument("files", nargs="+")
    parser.add_argument("--most", type=int, help="tables or wordings to take from each file")
    parser.add_argument("--misses", action="store_true", help="print each sentence that got another verdict")
    options = parser.parse_args()
    if options.source == "untouched":
        return print_untouched(options.files, options.most)
    counts = defaultdict(Counter)
    is_real = options.source == "real"
    for path in options.files:
        for case in real_cases(path, options.most) if is_real else read_wordings(path)[: options.most]:
            linker, kind, sentence, before = case
            verdict = case.verdict(figures_only=is_real)
            counts[kind][verdict] += 1
            if options.misses and verdict != {"true": "supported", "open": "unverifiable"}.get(kind, "wrong"):
                claims = [c for c in linker.link(before + sentence).claims if c.start >= len(before)]
                notes = [f"{c.text}: {c.expected or c.reason}" for c in claims if c.verdict != "supported"]
                print(f"{kind} -> {verdict}: {sentence.strip()}\n    {notes[:2]}")
    print(f"{'kind':12}{'cases':>6}{'supported':>11}{'wrong':>8}{'unverifiable':>14}")
    for kind in dict.fromkeys([*(kind for kind in KINDS if kind in counts), *counts]):
        total = counts[kind].total()
        supported, wrong, other = (counts[kind][v] / total for v in ("supported", "wrong", "unverifiable"))
        print(f"{kind:12}{total:6}{supported:11.1%}{wrong:8.1%}{other:14.1%}")


if __name__ == "__main__":
    main()
