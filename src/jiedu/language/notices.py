"""Warnings about a table's data. They are printed under the commentary, and so follow its language."""

from collections.abc import Sequence

from jiedu.language.script import Language

_WORDING = {
    "hidden_sheet": ("Sheet {name} is hidden, and was not read.", "工作表“{name}”已隐藏，未读取。"),
    "unread_block": (
        "{place}: {problem} This block was left out. {remedy}",
        "{place}：这一块表格的结构无法确定，未采用。{problem} {remedy}",
    ),
    "no_header": ("{place}: This column has no header, and was left out.", "{place}：该列没有表头，未采用。"),
    "undated_column": (
        "{place}: {text!r} is not a period, so its column was left out.",
        "{place}：“{text}”不是期间，该列未采用。",
    ),
    "undated_row": (
        "{place}: {text!r} is not a period, so its row was left out.",
        "{place}：“{text}”不是期间，该行未采用。",
    ),
    "blank_period": (
        "{place}: The period is blank, so its row was left out.",
        "{place}：期间为空，该行未采用。",
    ),
    "uncalculated": (
        "{place}: This formula is uncalculated, and counts as missing. "
        "Open the file in a spreadsheet program and save it again.",
        "{place}：公式尚未计算，按缺失处理。请用电子表格软件打开文件并重新保存。",
    ),
    "not_a_figure": (
        "{place}: {text!r} is not a figure, and counts as missing.",
        "{place}：“{text}”不是数字，按缺失处理。",
    ),
    "two_scales": (
        "The title and the header {name!r} state different scales, so the figures were left out. "
        "Correct one of them.",
        "标题与表头“{name}”所写的数量级不同，数值均未采用。请更正其中一处。",
    ),
    "yen_or_yuan": (
        "¥ may be yen or yuan, so no currency is printed. Write JPY or CNY in its place.",
        "¥可能指日元或人民币，故未写币种。请在表中改写为 JPY 或 CNY。",
    ),
    "too_large": (
        "The figure at {place} is impossibly large, so it was left out.",
        "{place}的数值大得不合常理，未采用。",
    ),
    "conflict": (
        "Conflicting figures for “{name}” at {place} were left out. "
        "Remove the repeat, or give each line its own name.",
        "“{name}”在{place}的数值相互矛盾，均未采用。请删除重复项，或为各行取不同的名称。",
    ),
    "unit_change": (
        "Likely unit change in “{name}” at {place}: about {factor:,} times out of line "
        "with the other periods, so it was left out. Check the unit.",
        "“{name}”在{place}处疑似单位变化：与其他各期相差约{factor:,}倍，未采用。请核对单位。",
    ),
    "mislabelled": (
        "This vendor heads {name} with % but gives plain ratios: read as ratios.",
        "{name}的表头标为%，但该数据源给出的是比值，已按比值理解。",
    ),
    "unit_withheld": (
        "The table's unit may not apply to {names}, so none is printed. State one in the label to get it.",
        "整表的单位未必适用于{names}，故未加单位。可在名称后注明其单位。",
    ),
    "unfinished": (
        "The figures for {name} may be incomplete, so an earlier period is written about. "
        "If they are whole, name that period with --period.",
        "{name}的数据可能不完整，故评述的是此前一期。如确为完整数据，请用--period指定该期。",
    ),
    "more": ("There are {count:,} more like these.", "另有{count:,}处类似情况。"),
}


class Notice(str):
    """A warning in English that also knows its Chinese."""

    zh = ""


def notice(key: str, names: Sequence[str] = (), **slots: object) -> str:
    english, chinese = _WORDING[key]
    shown = [f"“{name}”" for name in names[:5]]
    more = "…" * (len(names) > 5)
    said = Notice(english.format(names=", ".join(shown) + more, **slots))
    said.zh = chinese.format(names="、".join(shown) + more, **slots)
    return said


def in_language(warning: str, language: Language) -> str:
    return warning.zh if language == "zh" and isinstance(warning, Notice) else str(warning)
