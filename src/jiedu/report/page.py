"""HTML: one offline file. Many entities get an index, and a report each."""

import base64
import gzip
import json
from collections.abc import Sequence

from markupsafe import Markup

from jiedu.commentary import Commentary
from jiedu.report.excerpts import excerpts
from jiedu.report.templating import fill
from jiedu.report.view import Report, most_notable_first, pieces

_LAID_OUT = 30  # Past this many, reports are packed, and the browser lays out only the one being read.
_PACK = 25  # Reports that are compressed together share their markup, at little cost to open one.


def render(commentaries: Sequence[Commentary]) -> str:
    ordered = most_notable_first(commentaries)
    first = Report(ordered[0])
    language = ordered[0].language
    if len(ordered) == 1:
        return fill("report.html", language, title=first.title, article=article(ordered[0]))
    is_packed = len(ordered) > _LAID_OUT
    return fill(
        "index.html",
        language,
        title=first.collection_title,
        reports=[Report(commentary) for commentary in ordered],
        articles=[] if is_packed else [article(commentary) for commentary in ordered],
        packs=[_pack(ordered[n : n + _PACK]) for n in range(0, len(ordered), _PACK)] if is_packed else [],
        pack_size=_PACK,
    )


def article(commentary: Commentary, *, with_sources: bool = True) -> Markup:
    """One report, without the page around it."""
    report = Report(commentary)
    cited = excerpts(report.facts.table, report.cells) if with_sources else []
    return Markup(fill("article.html", commentary.language, report=report, pieces=pieces, excerpts=cited))


def _pack(commentaries: Sequence[Commentary]) -> str:
    articles = json.dumps([article(commentary) for commentary in commentaries], ensure_ascii=False)
    return base64.b64encode(gzip.compress(articles.encode(), 6, mtime=0)).decode()
