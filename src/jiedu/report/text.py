"""Plain text: a title, then a line for each section."""

import re
from collections.abc import Sequence

from jiedu.commentary import Commentary

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def render(commentaries: Sequence[Commentary]) -> str:
    return printable("\n".join(map(_one, commentaries)))


def printable(text: str) -> str:
    """Without the control characters that a cell may hold, which steer a terminal and break XML."""
    return _CONTROLS.sub(" ", text)


def _one(commentary: Commentary) -> str:
    colon = "：" if commentary.language == "zh" else ": "
    lines = [commentary.title] if commentary.title else []
    lines += [f"{s.topic}{colon}{s.text}" if s.topic else s.text for s in commentary.sections]
    return "".join(f"{line}\n" for line in lines)
