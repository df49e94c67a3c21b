"""A topic tree as text, JSON, a table or a page."""

import json
import os

from jiedu.report import format_among
from jiedu.topics import Tree

FORMATS = ("text", "json", "html", "csv")


def show(tree: Tree | str | os.PathLike[str], format: str = "text") -> str:
    """`html` is an offline explorer. `csv` has a row for each subtopic, with its shares over time."""
    format = format_among(FORMATS, format, None)
    tree = Tree.load(tree)
    if format == "html":
        from jiedu.report import explorer

        return explorer.render(tree)
    if format == "csv":
        from jiedu.topics.render import csv_lines

        rows = tree.rows()
        return "".join(csv_lines([rows[0], *(row.values() for row in rows)]))
    return json.dumps(tree.to_dict(), ensure_ascii=False) if format == "json" else tree.to_text()
