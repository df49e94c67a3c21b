"""A rule-generated stand-in for the paper's THS set: verdicts without figures, on real companies' ratios.

Each pair has one topic's ratios for a quarter and for the same quarter a year before. Its text says how
the first ratio moved, then judges each ratio against bands. The bands are rules of thumb, chosen without
regard to the network's value intervals.
"""

import csv
import gzip
from bisect import bisect
from collections import defaultdict
from random import Random

# Topic: (column, label, unit, band edges, the verdict in each band).
RULES = {
    "偿债能力": [
        (
            "currentratio",
            "流动比率",
            None,
            (1, 2),
            ("短期偿债压力较大", "短期偿债有一定保障", "短期偿债保障充分"),
        ),
        (
            "adratio",
            "资产负债率",
            "%",
            (35, 65),
            ("财务结构稳健", "负债水平适中", "负债水平偏高，需关注财务风险"),
        ),
    ],
    "盈利能力": [
        (
            "gross_profit_rate",
            "毛利率",
            "%",
            (15, 40),
            ("产品附加值偏低", "主营业务获利一般", "产品附加值较高"),
        ),
        ("net_profit_ratio", "净利率", "%", (0, 12), ("经营出现亏损", "经营效益尚可", "经营效益突出")),
    ],
    "营运能力": [
        ("inventory_turnover", "存货周转率", "次", (1, 4), ("存货变现较慢", "存货周转正常", "存货变现很快")),
        ("arturnover", "应收账款周转率", "次", (2, 8), ("回款速度偏慢", "回款情况一般", "销售回款及时")),
    ],
    "成长能力": [
        (
            "mbrg",
            "主营业务收入增长率",
            "%",
            (0, 20),
            ("主营业务出现萎缩", "主营业务平稳发展", "主营业务快速扩张"),
        ),
        ("nprg", "净利润增长率", "%", (0, 30), ("利润有所下滑", "利润稳步增加", "利润增长强劲")),
    ],
    "现金流量": [
        (
            "cashflowratio",
            "现金流量比率",
            "%",
            (0, 25),
            ("经营现金入不敷出", "现金偿付能力一般", "经营现金充裕"),
        ),
        (
            "cf_sales",
            "销售现金比率",
            None,
            (0, 0.15),
            ("销售未能带来现金", "收入含金量一般", "收入含金量较高"),
        ),
    ],
}
MOVES = ("明显削弱", "有所削弱", "维持稳定", "有所增强", "明显增强")
MOVE_EDGES = (-0.4, -0.1, 0.1, 0.4)
SHARES = {"train": (0, 0.8), "valid": (0.8, 0.9), "test": (0.9, 1)}


def splits(panel, companies, seed=0):
    """Pairs-file rows for train, valid and test. No company is in two of them."""
    quarters = defaultdict(dict)
    with gzip.open(panel, "rt", encoding="utf-8") as lines:
        for row in csv.DictReader(lines):
            quarters[row["code"]][row["period"]] = row
    random = Random(seed)
    pairs = [list(_pairs(quarters[code], random)) for code in random.sample(sorted(quarters), companies)]
    return {
        name: [pair for some in pairs[int(start * companies) : int(stop * companies)] for pair in some]
        for name, (start, stop) in SHARES.items()
    }


def _pairs(quarters, random):
    earlier = {period: f"{int(period[:4]) - 1}{period[4:]}" for period in quarters}
    for topic, rules in RULES.items():
        complete = [
            (now, quarters[earlier[period]])
            for period, now in quarters.items()
            if earlier[period] in quarters
            and all(
                row[rule[0]] not in ("", "--") for row in (now, quarters[earlier[period]]) for rule in rules
            )
        ]
        if complete:
            yield _pair(topic, rules, *random.choice(complete))


def _pair(topic, rules, now, before):
    new, old = (float(row[rules[0][0]]) for row in (now, before))
    move = MOVES[bisect(MOVE_EDGES, (new - old) / max(abs(old), 1e-9))]
    levels = [verdicts[bisect(edges, float(now[column]))] for column, _, _, edges, verdicts in rules]
    records = [
        {
            "entity": now["name"],
            "attribute": label,
            "period": row["period"],
            "value": row[column],
            "unit": unit,
        }
        for column, label, unit, _, _ in rules
        for row in (now, before)
    ]
    text = f"公司{topic}{move}，{'，'.join(levels)}。"
    return {
        "id": f"{now['code']}-{topic}",
        "title": topic,
        "topic": topic,
        "records": records,
        "texts": [text],
    }
