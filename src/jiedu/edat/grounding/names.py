"""What a row is called within a sentence."""

import re

from jiedu.edat.grounding import setting
from jiedu.edat.grounding.notation import Notation
from jiedu.edat.grounding.scene import Scene, identity
from jiedu.facts import Formatter, Series

_SPARE_MEASURE = re.compile(r"(?<=[量额入本润格价酬)）])数量$|(?<=销售)销售")
_FOOTNOTE = re.compile(r"\*|[①-⑩]$")
_QUOTES = ' "“”'
_MOSTLY = 0.7
_REMARK = re.compile(
    r"\b(?:I|[Mm]y|[Yy]es|[Nn]o|[Nn]ot|[Nn]ever|\w+n.t|is|are|it|[Hh]as|[Hh]ave|[Vv]ery|[Ss]omewhat|[Aa]gree|[Dd]isagree)\b|[,;:]"
    r"|^[Ww](?:ill|ould) [a-z]"
)


class Names:
    def __init__(self, notation: Notation, formatter: Formatter, is_prose: bool) -> None:
        self._own, self._common = notation.names, set(notation.common_words)
        self._formatter, self.language, self._is_prose = formatter, formatter.language, is_prose

    def label(self, series: Series, scene: Scene) -> str:
        others = [other.label for other in scene.series if other is not series]
        own = self._own.get(identity(series))
        if own and self._is_prose:
            # A product's 销售毛利率 is not 综合毛利率, and 应收账款 is unclear beside 应收账款余额.
            may_say_more = self.language == "zh" and not series.meaning.code and own not in series.label
            if may_say_more or series.label in own or any(own in other for other in others):
                own = None
        if own and own not in others:
            return self.inside(own)
        if setting.BARE_TOTAL.fullmatch(series.label):
            return self._total(series, scene)
        if series.is_derived or series.meaning.code or series.qualifier or series.meaning.aspect == "other":
            return self.inside(_SPARE_MEASURE.sub("", self._formatter.name(series)))
        if self.language == "en" and scene.many_entities and scene.many_labels and not series.key:
            return f'"{_FOOTNOTE.sub("", series.label).strip(_QUOTES)}"'
        return self._row(series.label, [other.label for other in scene.series] * (not series.key))

    def _total(self, series: Series, scene: Scene) -> str:
        name, whole = self._formatter.name(series), setting.whole_of(series, scene)
        if whole or series.meaning.aspect != "value":
            return whole if whole.endswith("总额") else whole + name
        quantity = setting.quantity(series, scene)
        return name + quantity if quantity and name != "总额" else f"表中{name}"

    def entity(self, series: Series, scene: Scene) -> str:
        if series.entity == scene.facts.own:
            return scene.facts.entity
        return self._row(series.entity, [other.entity for other in scene.series])

    def _row(self, name: str, rows: list[str]) -> str:
        """Among names, Orange is a name too."""
        firsts = {row.partition(" ")[0].lower() for row in rows if row[:1].isalpha()}
        is_name = len(firsts & self._common) < _MOSTLY * len(firsts) or (rows and not name[1:].islower())
        return self._quoted(_FOOTNOTE.sub("", name).strip() if is_name else self.inside(name))

    def inside(self, name: str) -> str:
        """As it stands within a sentence: "Net sales" loses its capital, and "New York" keeps it."""
        first, *rest = _FOOTNOTE.sub("", name).strip().split(" ")
        is_common = first.istitle() or first.partition("-")[0].istitle()
        starts_name = bool(rest) and rest[0].istitle() and rest[0].lower() in self._common
        if is_common and first.partition("-")[0].lower() in self._common and not starts_name:
            first = first[0].lower() + first[1:]
        return " ".join([first, *rest])

    def _quoted(self, name: str) -> str:
        """A survey's answer, such as "No, never", is not a noun."""
        if self.language == "zh":
            return f"“{name}”" if "，" in name else name
        is_remark = (name.count(" ") > 6 or _REMARK.search(name)) and '"' not in name
        return f'"{name[0].upper()}{name[1:]}"' if is_remark else name
