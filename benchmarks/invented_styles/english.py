"""Eight invented English styles."""

import itertools

from invented_styles.kit import (
    band,
    growth,
    listing,
    move,
    num,
    rounded,
    sign,
    style,
)


@style("{} results, {}", " Inc./ Corp./ Systems", 4, (5,), "Q{n} {y}")
def en_earnings(t):
    sales = t.row("Revenue", "USD million", 80, 900, 1, 0.1)
    net = t.part("Net income", "USD million", sales, -0.06, 0.16, 1)
    margin = t.row("Gross margin", "%", 32, 64, 1, 0.03)

    def result(x):
        return f"net {'income' if x > 0 else 'loss'} of ${abs(x)} million"

    quarter = ("first", "second", "third", "fourth")[t.n - 1]
    return (
        f"{t.name} [reported|posted] {quarter}-quarter revenue of ${sales[-1]} million, "
        + move(growth(sales, 4, 0), "[up|an increase of] {}%", "[down|a decrease of] {}%", "flat", 0)
        + " year over year. Gross margin "
        + move(
            (margin[-1] - margin[0]) * 100,
            "[expanded|widened] {} basis points to",
            "[contracted|narrowed] {} basis points to",
            "was unchanged at",
            0,
        )
        + f" {margin[-1]}%. The company recorded {'a ' * (net[-1] < 0)}{result(net[-1])}, "
        f"[compared with|versus] {'a ' * (net[0] < 0)}{result(net[0])} a year earlier."
    )


@style("{}: financial highlights {}", " plc/ Group plc", 1, (2, 3), "{y}")
def en_trading(t):
    sales = t.row("Turnover", "£m", 60, 950, 1)
    profit = t.part("Operating profit", "£m", sales, 0.07, 0.13, 1)
    dividend = t.row("Dividend per share", "pence", 4, 30, 1, 0.12, 0.35)

    def line(v):
        verb = move(growth(v), "rose by {} per cent to", "fell by {} per cent to", "was flat at")
        return f"{verb} £{v[-1]}m ({t.year - 1}: £{v[-2]}m)"

    kind = band(growth(profit), "an excellent", 15, "a solid", 0, "a challenging")
    action = sign(dividend[-1] - dividend[-2], "raised to", "reduced to", "maintained at")
    return (
        f"{t.year} was {kind} year for the Group. Turnover {line(sales)} and operating profit "
        f"{line(profit)}, giving a margin of {num(profit[-1] / sales[-1] * 100)} per cent. "
        + t.remark("Currency movements affected the result. ", "A new chair joined in the spring. ")
        + f"The dividend is {action} {dividend[-1]}p per share."
    )


@style("{} budget variance, {}", " Division/ Services", 12, (2, 3), "{mon} {y}")
def en_variance(t):
    lines, net = [], 0
    for item, low, high, good in (
        ("Sales", 1800, 6000, 1),
        ("Payroll", 600, 1100, -1),
        ("Overheads", 150, 500, -1),
    ):
        plan = t.row(f"{item} budget", "$000", low, high, 0, 0.08, 0.4, ",")
        actual = t.part(f"{item} actual", "$000", plan, 0.89, 1.11, 0, ",")[-1]
        gap = (actual - plan[-1]) * good
        share = rounded(gap / plan[-1] * 100)
        note = f"${abs(gap):,}k ({abs(share)}%) {'favourable' if gap > 0 else 'adverse'}"
        lines.append(
            f"- {item}: ${actual:,}k vs budget ${plan[-1]:,}k; {note if gap else 'on budget'}."
            + " Owner to explain." * (share <= -5)
        )
        net += gap
    total = sign(net, f"${net:,}k favourable", f"${-net:,}k adverse", "nil")
    return "\n".join([f"{t.month} net variance: {total}.", *lines])


@style("{} net sales by region, {}", " AG/ NV/ SE", 1, (2, 3, 4), "FY{y}")
def en_regions(t):
    names = t.some(("Europe", "North America", "Asia Pacific", "Latin America"), 3, 4)
    rows = {name: t.row(name, "EUR million", 260, 2400, comma=",") for name in names}
    total = t.put("Total", "EUR million", [sum(column) for column in zip(*rows.values(), strict=False)], ",")
    top = max(names, key=lambda name: rows[name][-1])
    text = f"Group net sales amounted to EUR {total[-1]:,} million ({total[-2]:,}), " + move(
        growth(total), "an increase of {}%.", "a decrease of {}%.", "in line with last year."
    )
    for verb, way in (("grew", 1), ("declined", -1)):
        group = sorted((n for n in names if growth(rows[n]) * way > 0), key=lambda n: -abs(growth(rows[n])))
        if group:
            text += f" Sales {verb} in {listing([f'{n} ({growth(rows[n]):+}%)' for n in group])}."
    joint = "joint " * (sum(v[-1] == rows[top][-1] for v in rows.values()) > 1)
    return (
        f"{text} {top} was the {joint}largest region, at {num(rows[top][-1] / total[-1] * 100, 0)}%"
        " of the total."
    )


@style("{} operations scorecard, {}", " Support/ Logistics", 12, (2, 3, 4), "{y}-{n:02}")
def en_scorecard(t):
    pool = (
        ("Orders shipped", 1),
        ("Tickets resolved", 1),
        ("New accounts", 1),
        ("Renewals", 1),
        ("Site visits", 1),
        ("Complaints", -1),
        ("Late deliveries", -1),
        ("Open tickets", -1),
        ("Returns", -1),
        ("Billing errors", -1),
    )
    lines, reds = [], 0
    for name, good in t.some(pool, 3, 5):
        v = t.row(name, None, *((400, 9000) if good > 0 else (30, 700)), swing=0.15, still=0.1)
        flag = band(growth(v) * good, "GREEN", 0, "AMBER", -5, "RED")
        change = move(growth(v), "up {}% on", "down {}% on", "level with")
        lines.append(f"{flag} – {name}: {v[-1]:,}, {change} {t.last_month}.")
        reds += flag == "RED"
    count = (
        "No measures need",
        "One measure needs",
        "Two measures need",
        "Three measures need",
        "Four measures need",
        "Five measures need",
    )[reds]
    return "\n".join([*lines, f"{count} escalation."])


@style("{} crew update, {}", " Labs/ Software", 4, (2, 3, 4), "{y} Q{n}")
def en_voyage(t):
    users = t.row("Subscribers", None, 3000, 60000, swing=0.2)
    churn, cash = t.row("Churn rate", "%", 1.5, 8, 1, 0.25, 0.15), t.row("Cash", "USD million", 2, 30, 1)
    wind = band(
        growth(users), "Full sail!", 8, "Steady as she goes.", 0, "Choppy waters.", -8, "All hands on deck!"
    )
    return (
        f"Captain's log, Q{t.n} {t.year}. {wind} We have {users[-1]:,} subscribers aboard, "
        + move(
            users[-1] - users[-2],
            f"{users[-1] - users[-2]:,} more than",
            f"{users[-2] - users[-1]:,} fewer than",
            "the same as",
            0,
        )
        + " last quarter. Churn, our "
        + "leak in the hull, "
        + sign(
            churn[-1] - churn[-2],
            f"widened from {churn[-2]}% to",
            f"was patched from {churn[-2]}% to",
            "held at",
        )
        + f" {churn[-1]}%. The treasure chest holds ${cash[-1]}M"
        + band(cash[-1], " — plenty for the voyage.", 10, " — mind the rations.")
        + t.remark(" A rival launched a free plan.", " Our mobile app left port this quarter.")
    )


@style("{} annual credit review, {}", " Holdings/ Industries", 1, (3, 4, 5), "{y}")
def en_credit(t):
    t.topic, top, bottom, low, high, ratio, bands = t.rng.choice(
        (
            (
                "Leverage",
                "Net debt",
                "EBITDA",
                1,
                5.5,
                "Net debt to EBITDA",
                ("high", 4, "moderate", 2, "low"),
            ),
            (
                "Liquidity",
                "Current assets",
                "Current liabilities",
                0.7,
                2.3,
                "The current ratio",
                ("strong", 1.5, "adequate", 1, "weak"),
            ),
            (
                "Coverage",
                "EBIT",
                "Interest expense",
                1.2,
                8,
                "Interest cover",
                ("ample", 5, "fair", 3, "thin"),
            ),
        )
    )
    base = t.row(bottom, "USD million", 20, 300, 1)
    centre = t.rng.uniform(low, high)
    above = t.part(top, "USD million", base, centre * 0.85, centre * 1.15, 1)
    *_, old, now = [rounded(a / b) for a, b in zip(above, base, strict=False)]
    way = (now - old) * (-1 if t.topic == "Leverage" else 1)
    trend = sign(way, f"improved to {now}x from {old}x", f"weakened to {now}x from {old}x", f"stayed {now}x")
    top, bottom = (name if name.isupper() else name.lower() for name in (top, bottom))
    return (
        f"We assess {t.name} as having {band(now, *bands)} {t.topic.lower()}. {ratio} {trend} in "
        f"{t.year}, on {top} of USD{above[-1]:,} million and {bottom} of USD{base[-1]:,} million."
    )


@style("{} traffic statistics, {}", " Airport/ International", 12, (3, 4, 5), "{mon} {y}")
def en_traffic(t):
    people = t.row("Passengers", "thousand", 1100, 4800, 0, 0.12)
    cargo, load = t.row("Cargo", "tonnes", 3000, 40000, comma=","), t.row("Load factor", "%", 68, 92, 1, 0.05)
    steps = [b - a for a, b in itertools.pairwise(people)]
    run = len(list(itertools.takewhile(lambda step: step * steps[-1] > 0, reversed(steps))))
    streak = (
        ""
        if run < 2
        else (
            f" It was the {('second', 'third', 'fourth')[run - 2]} monthly "
            f"{'rise' if steps[-1] > 0 else 'fall'} in a row."
        )
    )
    return (
        f"In {t.month}, {t.name} [handled|welcomed] {num(people[-1] / 1000, 2)} million passengers, "
        + move(growth(people), "{}% more than", "{}% fewer than", "about as many as")
        + f" in {t.last_month}.{streak} Cargo "
        + move(growth(cargo), "[climbed|rose] {}% to", "[dropped|fell] {}% to", "was steady at")
        + f" {cargo[-1]:,} tonnes, [while|and] flights were {load[-1]}% full ("
        + move(load[-1] - load[-2], "+{} pts", "-{} pts", "no change")
        + ")."
        + t.remark(" Runway works affected the schedule.", " A new lounge opened during the month.")
    )
