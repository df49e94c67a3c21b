"""Stage 4: whether the words beside a name add anything to what a row's labels and the title say."""

from __future__ import annotations

from collections.abc import Iterable

from jiedu.claims.atoms import key_of, roots, terms
from jiedu.claims.cues import Cue
from jiedu.claims.labels import is_change
from jiedu.claims.rows import Rows
from jiedu.claims.tokens import Token
from jiedu.claims.vocabulary import listed, other_names, synonyms
from jiedu.facts import Series
from jiedu.language.script import has_han
from jiedu.language.units import CURRENCIES


def covers(index: Rows, token: Token, series: Series) -> bool:
    """Whether a word adds nothing to what the row's own labels and the title say."""
    word = token.text
    labels = (series.entity, series.label, series.measure, series.block, series.parent, series.unit.name)
    own = terms(" ".join((*labels, series.facts.entity)))
    if len(word) == 1 and has_han(word):
        return any(word in term for term in own | index.context)
    is_quantity = not index.is_excerpt and series.unit.name not in CURRENCIES
    is_quantity = is_quantity and bool(index.members or series.unit.name)
    if is_quantity and word in listed("volumes"):
        return series.unit.name != "%"  # "Wind output"
    if word == "人均" and "平均" in series.label and not index.is_excerpt:
        return True
    is_changed = word in listed("changing") and is_change(series)  # "Prices", beside inflation rates
    if not index.is_excerpt and (
        is_changed or (token.cue is Cue.WORD and word.isascii() and roots(word) & roots(series.label))
    ):
        return True
    meant = other_names("names").values.get(key_of(word), ())
    others = ((" " if same[0].isascii() else "").join(same) for key in meant for same in synonyms(key))
    if any(terms(other) <= index.context for other in others):
        return True  # "Students", under the title "Enrolment".
    aliases = index.catalogue.aliases.get(token.value.key, ()) if token.cue is Cue.NAME else ()
    if aliases:  # 主营业务收入 shares most of its characters with 主营业务成本.
        names = [word] if series.key else [word, *aliases]
        return any(terms(name) <= own | index.context for name in names)
    wanted = terms(word)
    return 2 * sum(term in own or term in index.context for term in wanted) > len(wanted)


def knows(index: Rows, phrase: Iterable[Token], series: Series) -> bool:
    """Whether every noun of the phrase that the linker does not know is one that `covers` accepts."""
    return all(covers(index, t, series) for t in phrase if t.cue is Cue.WORD and not t.is_verb)
