"""A tree as text and as JSON."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from jiedu.topics.nodes import OTHER, Assignment, Topic

if TYPE_CHECKING:
    from jiedu.topics.tree import Tree

_BARS = "▁▂▃▄▅▆▇█"
_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def summary(tree: Tree) -> str:
    other = sum(domain.documents for domain in tree.domains if domain.id == OTHER)
    counts = (
        (tree.documents, "document"),
        (sum(domain.id != OTHER for domain in tree.domains), "domain"),
        (len(tree.subtopics), "subtopic"),
        (len(tree.aspects), "shared aspect"),
    )
    parts = [f"{number:,} {noun}{'' if number == 1 else 's'}" for number, noun in counts]
    return f'{", ".join(parts)}; {other:,} in "{OTHER}", {tree.unassigned:,} unassigned'


def to_text(tree: Tree) -> str:
    comma = "、" if tree.language == "zh" else ", "
    lines = [summary(tree)]
    if len(tree.periods) > 1:
        lines.append(f"Bars show each topic's share from {tree.periods[0]} to {tree.periods[-1]}.")

    def words(topic: Topic) -> str:
        own = [word for word, weight in zip(topic.words, topic.weights, strict=True) if weight]
        return comma.join((own or topic.words)[:10])

    for domain in tree.domains:
        lines += ["", _heading(domain), f"{'│' if domain.subtopics else ' '}  {words(domain)}"]
        for subtopic in domain.subtopics:
            branch, stem = "└ " if subtopic is domain.subtopics[-1] else "├│"
            shares = f"  [{subtopic.aspect}]" if subtopic.aspect else ""
            lines += [f"{branch}─ {_heading(subtopic)}{shares}", f"{stem}     {words(subtopic)}"]
    if tree.aspects:
        lines += ["", "Shared aspects"]
    for aspect in tree.aspects:
        lines += [_heading(aspect), f"   {words(aspect)}", f"   in {', '.join(aspect.subtopics)}"]
    return "\n".join(lines)


def _heading(topic: Topic) -> str:
    name = topic.id if topic.label == topic.id else f"{topic.id}  {topic.label}"
    highest = max(topic.trend, default=0) or 1
    bars = "".join(_BARS[round(share / highest * (len(_BARS) - 1))] for share in topic.trend)
    return f"{name} ({topic.documents:,})" + (f"  {bars}" if len(bars) > 1 else "")


def to_dict(tree: Tree) -> dict[str, Any]:
    def common(topic: Topic) -> dict[str, Any]:
        return {
            "id": topic.id,
            "label": topic.label,
            "words": topic.words,
            "documents": topic.documents,
            "passages": [{"id": document, "text": text} for document, text in topic.passages],
            "trend": topic.trend,
        }

    return {
        "documents": tree.documents,
        "unassigned": tree.unassigned,
        "language": tree.language,
        "periods": tree.periods,
        "words": tree.words,
        "domains": [
            {
                **common(domain),
                "name": domain.name,
                "seeds": domain.seeds,
                "subtopics": [{**common(topic), "aspect": topic.aspect} for topic in domain.subtopics],
            }
            for domain in tree.domains
        ],
        "aspects": [{**common(aspect), "subtopics": aspect.subtopics} for aspect in tree.aspects],
        "settings": vars(tree.settings),
        "warnings": tree.warnings,
    }


def csv_lines(rows: Iterable[Iterable[Any]]) -> Iterator[str]:
    """Lines of CSV. Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    line = io.StringIO()
    writer = csv.writer(line, lineterminator="\n")
    for row in rows:
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA) else cell for cell in row
        )
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def assignment_lines(tree: Tree, assignments: Iterable[Assignment], format: str) -> Iterator[str]:
    """JSON Lines, or CSV with a column of shares for each domain."""
    if format == "json":
        encode = json.JSONEncoder(ensure_ascii=False).encode
        return (encode(assignment.to_dict()) + "\n" for assignment in assignments)
    labels = {subtopic.id: subtopic.label for subtopic in tree.subtopics}
    names = [*(domain.name for domain in tree.domains if domain.id != OTHER), OTHER]
    rows = (
        [
            a.id,
            a.domain,
            a.subtopic,
            labels.get(a.subtopic or ""),
            *(a.shares.get(name, 0) for name in names),
            a.reason,
        ]
        for a in assignments
    )
    first = list(islice(rows, 1))  # Before the header, so that an unreadable corpus prints nothing.
    header = ["id", "domain", "subtopic", "label", *(f"share of {name}" for name in names), "reason"]
    return csv_lines(chain([header], first, rows))
