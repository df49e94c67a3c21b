"""Markdown: a heading for each commentary and section. The table's own words never become markup."""

import re
from collections.abc import Sequence

from jiedu.commentary import Commentary
from jiedu.report.text import printable

# Site generators read {{ x }} as a template, and GitHub reads $x$ as maths, though not $5.
_MARKUP = re.compile(r"[\\`*_\[\]<>{}|~#]|\$(?!\d)|&(?=#?\w+;)")
_BLOCK_START = re.compile(r"^(\d*)([-+=]|[.)](?= ))")


def render(commentaries: Sequence[Commentary]) -> str:
    blocks = []
    for commentary in commentaries:
        blocks.append(f"# {_escape(commentary.title or commentary.id)}")
        for section in commentary.sections:
            if section.topic:
                blocks.append(f"## {_escape(section.topic)}")
            blocks.append(_BLOCK_START.sub(r"\1\\\2", _escape(section.text)))
    return "\n\n".join(blocks) + "\n"


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))
