"""Stage 4: the words around a row's name that may turn it into something else."""

from __future__ import annotations

from itertools import pairwise, zip_longest

from jiedu.claims.coverage import covers
from jiedu.claims.cues import NOUNS, Cue
from jiedu.claims.index import Index
from jiedu.claims.tokens import FIRM_TAGS, PLACE_TAGS, Token, has_cue
from jiedu.claims.vocabulary import listed
from jiedu.facts import Series
from jiedu.language.script import has_han

_PREPOSITIONS = (Cue.IN, Cue.OF, Cue.FROM, Cue.PER)


def modifiers(head: list[Token], tail: list[Token], named: list[Token]) -> list[Token]:
    """The words that qualify the subject, as against the verbs and objects that follow it."""
    found = []
    last_name = max((token.start for token in named if token in head), default=None)
    verbs = [token for token in head if token.is_verb and not has_han(token.text)]
    if verbs and last_name and verbs[0].start < last_name and not _is_participle(verbs[0], head, named):
        head = head[head.index(verbs[0]) :]  # "The railroad finished the year with debt of..."
    for phrase in (head, tail):
        is_governed = False
        for token in phrase:
            is_governed = is_governed or (token.cue in _PREPOSITIONS and not has_han(token.text))
            is_foreign = token.cue is Cue.NAME and not token.value.rows
            if token.cue not in (Cue.WORD, Cue.SLICE, Cue.SOFT, Cue.PER, Cue.PEERS) and not is_foreign:
                continue
            if token.text in listed("kinds") and any(0 <= token.start - name.end <= 1 for name in named):
                continue  # "The cargo division"
            follows = last_name is not None and token.start > last_name
            is_adverb = (
                follows
                and token.cue is Cue.WORD
                and has_han(token.text)
                and set(token.text).isdisjoint(listed("quantity_characters"))
            )
            is_predicate = token.is_verb or is_adverb
            if is_predicate and not has_han(token.text) and not _is_participle(token, head, named):
                continue
            if is_foreign and all(name.is_entity for name in named):
                found.append(token)  # "Acme has the highest margin", in a table without margins.
                continue
            if phrase is tail and follows and token.cue is not Cue.SLICE and token.value not in PLACE_TAGS:
                continue  # "...on strong demand"
            if token.cue is Cue.WORD and not (follows or _is_attached(token, phrase)):
                continue  # "We note that receivables..."
            if not follows or is_governed or (phrase is head and not is_predicate):
                found.append(token)
    return found


def _is_attached(word: Token, phrase: list[Token]) -> bool:
    """Whether an English word is a proper name, or runs on into a row's name with no little word between."""
    if has_han(word.text) or word.value in FIRM_TAGS or not has_cue(phrase, Cue.NAME):
        return True
    for token, following in pairwise(phrase[phrase.index(word) :]):
        if following.start > token.end + 1 and token.cue not in _PREPOSITIONS:
            return False
        if following.cue is Cue.NAME:
            break
    return True


def _is_participle(verb: Token, head: list[Token], named: list[Token]) -> bool:
    """As in "restated revenue", but not "Acme restated revenue"."""
    has_subject = any(token.cue in NOUNS and token.end < verb.start for token in head)
    return not has_subject and any(name.start == verb.end + 1 for name in named)


def is_elsewhere(head: list[Token], row: Series, index: Index) -> bool:
    """Whether it is someone else's figure ("a rival's sales") or another place's ("Eastern Europe")."""
    if index.is_excerpt:
        return False
    for word, following in zip_longest(head, head[1:]):
        if word.cue is Cue.NAME:
            break
        is_place = word.text in listed("compass") and following and following.cue is Cue.NAME
        is_industry = word.cue is Cue.PEERS and row.indicator.known and row.facts.domain == "finance"
        is_object = (
            following
            and following.cue is not Cue.OF
            and following.start > word.end + 1
            and word is not head[0]
        )
        is_anothers = word.text in listed("outsiders") and not is_object and following is not None
        is_outsider = (is_industry or is_anothers) and not any(t.is_entity for t in head)
        if (is_place or is_outsider) and not covers(index, word, row):
            return True
    return False


def company_names(others: list[Token], head: list[Token]) -> list[Token]:
    """The words of 澜溪科技 or "Acme's"."""
    for position, token in enumerate(head):
        if token.text == "'s" or (
            token.cue is Cue.WORD and token.text.endswith((*listed("company_endings"),))
        ):
            words = [word for word in head[max(position - 2, 0) : position + 1] if word in others]
            if any(word.value in (*FIRM_TAGS, *PLACE_TAGS) for word in words):
                return words
    return []
