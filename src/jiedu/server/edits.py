"""A person's changes to sentences, put into the commentary and checked against the table."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from jiedu.claims import Claim, Linked, Linker
from jiedu.commentary import Commentary, Figure, Section, Sentence
from jiedu.errors import OptionError
from jiedu.report.labels import LABELS


class Edit(BaseModel):
    id: str  # The commentary's.
    original: str
    text: str = Field(max_length=2000)


_EDITS: TypeAdapter[list[Edit]] = TypeAdapter(Annotated[list[Edit], Field(max_length=500)])


class Checked(NamedTuple):
    """One sentence of a commentary. `claims` is None unless it was edited."""

    section: int
    original: str
    text: str
    claims: list[Claim] | None


def parse_edits(text: str) -> list[Edit]:
    try:
        return _EDITS.validate_json(text)
    except ValidationError as error:
        raise OptionError(
            f"edits: {error.errors()[0]['msg']}.", 'Send a JSON list of {"id", "original", "text"}.'
        ) from error


def apply_edits(commentary: Commentary, edits: Sequence[Edit]) -> list[Checked]:
    """Change the commentary in place. An edit that the table contradicts is kept, with a warning."""
    wanted = {edit.original: " ".join(edit.text.split()) for edit in edits if edit.id == commentary.id}
    checked = []
    for number, section in enumerate(commentary.sections):
        originals = [sentence.text for sentence in section.sentences]
        found = dict(_rewrite(section, wanted, commentary)) if wanted.keys() & originals else {}
        checked += [Checked(number, text, wanted.get(text, text), found.get(text)) for text in originals]
    say = LABELS[commentary.language]
    wrong = [claim for sentence in checked for claim in sentence.claims or () if claim.verdict == "wrong"]
    notes = [say["edit_wrong"].format(claim.text, claim.expected or claim.reason) for claim in wrong]
    commentary.warnings = [*commentary.warnings, *notes]
    return checked


def _rewrite(
    section: Section, wanted: dict[str, str], commentary: Commentary
) -> Iterator[tuple[str, list[Claim]]]:
    """The whole section is linked, because a sentence may take its subject and period from the one before."""
    texts = [wanted.get(sentence.text, sentence.text) for sentence in section.sentences]
    linked = Linker(commentary.facts, commentary.language).link(" ".join(texts))
    sentences, start = [], 0
    for sentence, text in zip(section.sentences, texts, strict=True):
        if sentence.text in wanted:
            claims = [
                claim for claim in linked.claims if claim.start < start + len(text) and claim.end > start
            ]
            yield sentence.text, claims if text else []
            sentence = _traced(text, start, linked, claims)
        if text:
            sentences.append(sentence)
        start += len(text) + 1
    section.sentences = sentences


def _traced(text: str, start: int, linked: Linked, claims: list[Claim]) -> Sentence:
    """Only a figure in a supported claim leads back to a cell."""
    figures = tuple(
        Figure(mention.start - start, mention.end - start, mention.facts[0])
        for claim in claims
        for mention in linked.mentions
        if claim.verdict == "supported" and mention.kind == "figure" and mention.facts
        if max(claim.start, start) <= mention.start < min(claim.end, start + len(text))
    )
    grounds = tuple(fact for claim in claims for fact in claim.facts)
    return Sentence(text, figures, grounds)
