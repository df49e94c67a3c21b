"""The fixed words of reports, in each language."""

from jiedu.language.script import Language

_BOTH = {
    "colon": (": ", "："),
    "summary": ("Summary", "摘要"),
    "notes": ("Notes on the data", "数据说明"),
    "sources": ("Source cells", "数据来源"),
    "trace_hint": (
        "Point at an underlined figure, or tab to it, to see its formula and cells.",
        "指向或选中带下划线的数字，可查看算式和来源单元格。",
    ),
    "trimmed": ("Cited rows and columns only", "仅列出引用的行和列"),
    "commentary": ("Commentary", "解读"),
    "data": ("Data", "数据"),
    "chart_data": ("Chart data", "图表数据"),
    "contents": ("Contents", "目录"),
    "report_count": ("{:,} reports, the most notable first", "共{:,}份报告，最值得关注的在前"),
    "charts_limited": ("the first {} have charts", "前{}份附有图表"),
    "name": ("Name", "名称"),
    "finding": ("Main finding", "主要发现"),
    "filter": ("Filter by name, code or finding", "按名称、代码或内容筛选"),
    "more": ("Show more", "显示更多"),
    "back": ("All reports", "全部报告"),
    "no_match": ("Nothing matches.", "没有匹配的结果。"),
    "figure": ("Figure", "数字"),
    "meaning": ("What it is", "含义"),
    "formula": ("Formula", "算式"),
    "as_given": ("As the table gives it", "表中原数"),
    "cells": ("Cells", "单元格"),
    "figures": ("Where the figures come from", "数字溯源"),
    "part_of": ("{} of {:,} shown", "共{1:,}项，图示{0}项"),
    "year_to_date": ("first {} months", "各年1-{}月"),
    "actual": ("Actual", "实际"),
    "budget": ("Budget", "预算"),
    "against_budget": ("Actual against budget", "实际与预算"),
    "median": ("Median", "中位数"),
    "composition": ("Composition", "构成"),
    "comparison": ("Comparison", "对比"),
    "and": (" and ", "与"),
    "edit_wrong": (
        "An edited sentence disagrees with the table: “{}”. The table gives: {}",
        "修改后的文字与表格不符：“{}”。应为：{}",
    ),
    "shown": ("Showing {:,} of {:,}.", "共{1:,}份，显示前{0:,}份。"),
    "check": ("Check of the text against the table", "文字与表格核对"),
    "supported": ("Supported", "有依据"),
    "wrong": ("Wrong", "有误"),
    "unverifiable": ("Unverifiable", "无法核实"),
    "expected": ("The table gives: ", "应为："),
    "no_claims": ("The text states nothing that this table can test.", "文中没有可用此表核对的内容。"),
    "topics": ("Topic tree", "主题树"),
    "overview": ("Overview", "概览"),
    "documents": ("Documents", "文档"),
    "document_count": ("{:,} documents", "{:,}篇文档"),
    "unassigned": ("Unassigned", "未归类"),
    "domains": ("Domains", "领域"),
    "domain": ("Domain", "领域"),
    "subtopics": ("Subtopics", "子主题"),
    "aspects": ("Shared aspects", "共享方面"),
    "aspect": ("Shared aspect", "共享方面"),
    "grid": ("Domains by aspect", "领域与方面"),
    "grid_hint": (
        "An aspect is a theme that recurs under several domains. Each cell counts documents.",
        "“方面”是在多个领域中反复出现的话题。格中数字为文档数。",
    ),
    "no_aspects": ("No aspect is shared between domains.", "各领域之间没有共享的方面。"),
    "words": ("Words", "主题词"),
    "passages": ("Typical passages", "典型段落"),
    "trend": ("Share of documents over time", "文档占比的变化"),
    "search": ("Search topics, words and passages", "搜索主题、词语和段落"),
    "results": ("Search results", "搜索结果"),
    "other": ("Other", "其他"),
}

LABELS: dict[Language, dict[str, str]] = {
    "en": {key: english for key, (english, _) in _BOTH.items()},
    "zh": {key: chinese for key, (_, chinese) in _BOTH.items()},
}


def capitalised(text: str) -> str:
    """For a name that starts a line. Unlike `str.capitalize`, it leaves "EBITDA margin" alone."""
    return text[:1].upper() + text[1:]
