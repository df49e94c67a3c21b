"""The choices made after training, by writing past tables again and comparing with their texts."""

from collections.abc import Sequence
from dataclasses import replace

from sacrebleu import BLEU

from jiedu.edat.model import Model
from jiedu.edat.pattern.cutting import without_causes
from jiedu.edat.pattern.learning import Learned
from jiedu.edat.style.drafts import Text
from jiedu.edat.style.phrases import phrases_of
from jiedu.edat.style.wording import Wording
from jiedu.edat.writer import HouseWriter

_LENGTHS = (0, 0.5, 0.6, 0.7, 0.8, 0.9, 1)  # As shares of the past texts' mean length.
_MOST_TRIED = 40
_MOST_GUESSED, _ROUNDS = 100, 20
_MISPLACED = 0.1  # The share of a phrase's uses.
_AS_GOOD = 0.85  # As a share of the other writer's BLEU.


def tune_length(model: Model, checks: Sequence[Text], is_prose: bool) -> float | None:
    """Dropping what a table cannot support leaves prose short. Find the length with the best BLEU."""
    if not checks:
        return None
    metric = _metric(model, [text.original for text in checks])
    writer, best = _writer(model), -1.0
    for least in (round(share * model.usual) for share in (_LENGTHS if is_prose else (0,))):
        passages = writer.decode([text.scene for text in checks], least, vet=False)
        written = [" ".join(sentence.text for sentence in passage) for passage in passages]
        bleu = metric.corpus_score(written, None).score
        if bleu > best:
            model.least, best = least, bleu
    return best


def withdraw_guesses(model: Model, texts: Sequence[Text], wording: Wording) -> None:
    """In a regular style, words that the network often puts where the house did not are a guess.

    They may be a month's name, or a grade by some rule that was not found.
    """
    texts = texts[:_MOST_GUESSED]
    for _ in range(_ROUNDS):
        passages = _writer(model).decode([text.scene for text in texts], model.least, vet=False)
        written = [
            (" ".join(s.text for s in one).lower(), t.original.lower())
            for one, t in zip(passages, texts, strict=True)
        ]
        clauses = []
        for clause in model.grammar.clauses:
            own = (phrase.lower() for phrase in phrases_of(clause.text, wording))
            uses = ([phrase in theirs for ours, theirs in written if phrase in ours] for phrase in own)
            is_guess = any(hits.count(False) > 1 + _MISPLACED * len(hits) for hits in uses)
            clauses.append(replace(clause, needs=clause.needs | {"never"}) if is_guess else clause)
        if clauses == model.grammar.clauses:
            return
        model.grammar = replace(model.grammar, clauses=clauses)


def adopt_patterns(model: Model, learned: Sequence[Learned]) -> list[Learned]:
    """A pattern is kept unless the network is clearly nearer to the house's texts."""
    adopted = []
    for one in learned:
        texts = [text._replace(original=without_causes(text)) for text in one.texts[:_MOST_TRIED]]
        by_network = bleu_of(model, texts)
        by_pattern = bleu_of(replace(model, patterns=[replace(one.pattern, is_backed=False)]), texts)
        one.pattern.is_backed = by_network >= _AS_GOOD * by_pattern
        adopted += [one] * (by_pattern >= _AS_GOOD * by_network)
    model.patterns = [one.pattern for one in adopted]
    return adopted


def bleu_of(model: Model, texts: Sequence[Text]) -> float:
    passages = _writer(model).passages([text.scene for text in texts])
    written = [" ".join(sentence.text for line in lines for sentence in line) for lines in passages]
    return _metric(model, [text.original for text in texts]).corpus_score(written, None).score


def _metric(model: Model, references: list[str]) -> BLEU:
    return BLEU(tokenize="zh" if model.language == "zh" else "13a", references=[references])


def _writer(model: Model) -> HouseWriter:
    return HouseWriter(model, fallback=None)  # type: ignore[arg-type]
