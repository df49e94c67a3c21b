"""Finds where a past text paraphrases its table's title or a label, so that the real one can be copied."""

import re

from jiedu.edat.grounding.focus import FIGURES, Focus
from jiedu.edat.grounding.scene import Scene
from jiedu.edat.style.wording import Word, Wording
from jiedu.edat.words import words_of

_SHARE_OF = re.compile(r"[在所]?占.{1,20}?(?:比例|比重|比率|比)(?=[^{]*\{shares?\})")
_STEM = 5  # Letters that "imports" and "imported" have in common.


def as_title(sentence: str, scene: Scene, wording: Wording) -> str | None:
    """Turns "This chart shows how … developed" into "This chart shows {whole}"."""
    verb = next((word for word in wording.scan(sentence)[:6] if word.kind == "shows"), None)
    if verb is None:
        return None
    opening, rest = sentence[: verb.end] + " " * (wording.language == "en"), sentence[verb.end :]
    if scene.title.question and wording.language == "en":
        about = "the results of a survey on" if scene.is_survey else "the figures for"
        return f'{opening}{about} the question "{{question}}"'
    is_title = _overlap(scene.title.subject or scene.title.whole, rest, wording) >= 0.4
    return opening + _slot("whole", sentence, scene) if is_title else None


def with_names(text: str, focus: Focus, wording: Wording) -> str | None:
    """The clause with a name in place of its foreign words, if that is all they are."""
    text = _SHARE_OF.sub("占比", text)
    words = wording.scan(text)
    stretches = _stretches(words, focus)
    for stretch in reversed(stretches):
        start, end = stretch[0].start, stretch[-1].end
        figure = next((word for word in words if word.meaning in FIGURES and word.end + 1 == start), None)
        if wording.language == "zh":
            slot = "{label}" if stretch is stretches[0] and _comes_first(stretch, words) else None
        elif figure:
            slot, start = _after_figure(text[start:end], focus, wording), start - 1
        else:
            slot = _english_name(text[start:end], focus, wording)
        if slot is None:
            return None
        text = text[:start] + slot + text[end:]
    text = re.sub(r"\b(?:[Tt]he|[Aa]n?|[Ii]ts) (?=\{subject)", "", text)  # The printer gives it its article.
    names = re.findall(r"\{(?:label|subject|counted)", text)
    has_verb = any(word.kind in ("verbs", "move") or word.meaning in ("composed", "stable") for word in words)
    return text if len(names) <= 1 and has_verb else None


def _stretches(words: tuple[Word, ...], focus: Focus) -> list[list[Word]]:
    """Runs of foreign words and the names among them, which no verb or figure interrupts."""
    names = ("label",) if focus.scene.many_entities else ("label", "entity")
    runs: list[list[Word]] = [[]]
    for word in words:
        if word.kind == "foreign" or (word.kind == "slot" and word.meaning in names):
            runs[-1].append(word)
        elif word.kind in ("slot", "verbs", "move"):
            runs.append([])
    is_alone = (
        focus.scene.title.subject and len(focus.scene.series) == 1 and focus.scene.facts.language == "en"
    )
    return [run for run in runs if any(word.kind == "foreign" or is_alone for word in run)]


def _comes_first(stretch: list[Word], words: tuple[Word, ...]) -> bool:
    """In Chinese, what stands before the verb of a figure is that figure's name."""
    stated = [word for word in words if word.meaning in (*FIGURES, "largest", "steady", "stable")]
    is_short = stretch[-1].end - stretch[0].start <= 24
    return is_short and bool(stated) and stretch[-1].end <= stated[0].start


def _after_figure(phrase: str, focus: Focus, wording: Wording) -> str | None:
    """In "27 ships": the thing counted, or a unit that the figure prints anyway."""
    scene = focus.scene
    phrase = _spelt(phrase, focus)
    if _overlap(scene.title.counted, phrase, wording) >= 0.5 and len(scene.series) == 1:
        return " " + _slot("counted", phrase, scene)
    return "" if _overlap(phrase, focus.fact.unit.name, wording) == 1 else None


def _english_name(phrase: str, focus: Focus, wording: Wording) -> str | None:
    scene = focus.scene
    phrase = _spelt(phrase, focus)
    if _overlap(phrase, f"{scene.facts.table.title} {focus.series.label}", wording) < 0.5:
        return None
    if len(scene.series) == 1 and _overlap(scene.title.subject, phrase, wording) >= 0.4:
        return _slot("subject", phrase, scene)
    return "{label}" if _overlap(focus.series.label, phrase, wording) >= 0.5 else None


def _spelt(phrase: str, focus: Focus) -> str:
    return phrase.replace("{label}", focus.series.label).replace("{entity}", focus.series.entity)


def _slot(name: str, phrase: str, scene: Scene) -> str:
    """For "Norway: Population", the style is the word that the house puts before Norway."""
    if not scene.title.owner:
        return f"{{{name}}}"
    found = re.search(rf"\b(in|of|for) (?:the )?{re.escape(scene.title.owner)}", phrase)
    return f"{{{name}:{found[1] if found else 'for'}}}"


def _overlap(part: str, whole: str, wording: Wording) -> float:
    """The share of the content words of `part` that are in `whole`."""
    content = " ".join(word.text for word in wording.scan(part) if word.kind != "free")
    stems = {word[:_STEM].rstrip("s") for word in words_of(content) if not word.isdigit()}
    return len(stems & {word[:_STEM].rstrip("s") for word in words_of(whole)}) / max(len(stems), 1)
