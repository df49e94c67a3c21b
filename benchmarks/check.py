"""How `jiedu check` scales: ten times the companies and ten times the text. The data is invented."""

import random
import time
import tracemalloc

import jiedu
from jiedu.files import Upload

SIZES = (200, 2000)


def market(companies):
    """A panel, and a paragraph on each company with one false claim."""
    chance = random.Random(0)
    rows, paragraphs = ["股票代码,股票简称,年份,营业收入(万元),净利润(万元),总资产(万元)"], []
    for number in range(companies):
        first, second = divmod(number, 90)  # Two rare characters, so that every name differs.
        name = bytes([0xDD, 0xA1 + first, 0xDC, 0xA1 + second]).decode("gb2312") + "实业"
        years = {year: [chance.randint(1000, 9000) for _ in range(3)] for year in (2022, 2023, 2024)}
        rows += [",".join(map(str, (600000 + number, name, year, *cells))) for year, cells in years.items()]
        (revenue, profit, assets), before = years[2024], years[2023][0]
        change = f"{'增长' if revenue > before else '下降'}{abs(revenue / before - 1):.1%}"
        paragraphs.append(
            f"{name}2024年实现营业收入{revenue}万元，同比{change}。"
            f"净利润为{profit}万元，总资产{assets + 500}万元。"
        )
    return Upload("market.csv", "\n".join(rows).encode()), "\n".join(paragraphs)


def measure(companies):
    table, text = market(companies)
    start = time.process_time()
    result = jiedu.check(table, text)
    seconds = time.process_time() - start
    tracemalloc.start()  # In a run of its own, as it slows Python down.
    jiedu.check(table, text)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print(
        f"{companies:5} companies: {len(result.claims):5} claims, {len(result.wrong)} wrong,"
        f" {seconds:.2f} CPU s ({len(result.claims) / seconds:,.0f} claims a second), {peak:.0f} MB"
    )
    return seconds, peak


if __name__ == "__main__":
    jiedu.check(*market(20))  # Load the word lists first.
    small, large = map(measure, SIZES)
    print(f"ten times the input: {large[0] / small[0]:.1f}x the time, {large[1] / small[1]:.1f}x the memory")
