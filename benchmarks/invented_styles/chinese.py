"""Eight invented Chinese styles."""

from invented_styles.kit import band, growth, move, num, sign, style


@style("{}{}主要会计数据", "科技/电气/药业/材料", 1, (2, 3), "{y}年")
def zh_annual(t):
    sales = t.row("营业收入", "万元", 30000, 900000, 2, 0.3, comma=",")
    *_, old, net = t.part("归母净利润", "万元", sales, -0.06, 0.16, 2, ",")
    research = t.part("研发投入", "万元", sales, 0.02, 0.08, 2, ",")
    profit = f"实现归母净利润{num(net, 2, ',')}万元，" if net > 0 else f"归母净亏损{num(net, 2, ',')}万元，"
    if old * net < 0:
        profit += "同比扭亏为盈" if net > 0 else "同比由盈转亏"
    else:
        words = ("同比增长{}%", "同比下降{}%") if net > 0 else ("亏损同比扩大{}%", "亏损同比收窄{}%")
        profit += move(growth([old, net], 1, 2), *words, "与上年基本持平", 2)
    return (
        f"报告期内，公司实现营业收入{num(sales[-1] / 10000, 2)}亿元，"
        + move(growth(sales, 1, 2), "同比增长{}%", "同比下降{}%", "与上年基本持平", 2)
        + f"；{profit}。"
        + t.remark("业绩变动主要系下游需求变化所致。", "报告期内，公司完成了生产基地搬迁。")
        + f"全年研发投入{num(research[-1], 2, ',')}万元，"
        + f"占营业收入的{num(research[-1] / sales[-1] * 100, 2)}%。"
    )


@style("{} {} 单季财务数据", "股份/食品/电子", 4, (5,), "{y}Q{n}")
def zh_broker(t):
    sales = t.row("营业收入", "亿元", 8, 120, 2)
    net, margin = t.part("净利润", "亿元", sales, 0.08, 0.13, 2), t.row("毛利率", "%", 20, 48, 1, 0.06)

    def both(v):
        return f"{v[-1]}亿元（同比{growth(v, 4):+}%，环比{growth(v):+}%）".replace("-0.0%", "+0.0%")

    verdict = band(growth(net, 4), "业绩表现亮眼", 20, "业绩稳中有升", 3, "业绩总体平稳", -3, "业绩短期承压")
    return (
        f"{verdict}。{t.now}公司[实现|录得]营收{both(sales)}，净利润{both(net)}。"
        f"[盈利能力方面|盈利端]，单季毛利率{margin[-1]}%，同比"
        + move(margin[-1] - margin[0], "[提升|提高]{}pct。", "[下滑|回落]{}pct。", "持平。")
    )


@style("{}{}费用预算执行表", "集团/实业", 12, (2, 3), "{y}年{n}月")
def zh_budget(t):
    lines, over = [], []
    for mark, item in zip("一二三", ("销售费用", "管理费用", "研发费用"), strict=False):
        plan = t.row(item + "预算", "万元", 120, 900, still=0.6)
        spent = t.part(item + "实际", "万元", plan, 0.8, 1.16, 1)[-1]
        gap = move(spent - plan[-1], "超支{}万元", "节余{}万元", "与预算一致")
        lines.append(f"（{mark}）{item}支出{spent}万元，预算执行率{num(spent / plan[-1] * 100)}%，{gap}。")
        over += [item] * (spent > plan[-1])
    close = f"请对{'、'.join(over)}加强管控。" if over else "各项费用均控制在预算以内。"
    return "\n".join([f"{t.n}月份费用预算执行情况如下：", *lines, close])


@style("{}{}分业务收入", "控股/环境/智造", 1, (2, 3, 4), "{y}")
def zh_segments(t):
    names = t.some(("设备销售", "工程服务", "运营维护", "配件耗材"), 3, 4)
    rows = {name: t.row(name, "万元", 2000, 60000, swing=0.3) for name in names}
    total = t.put("合计", "万元", [sum(column) for column in zip(*rows.values(), strict=False)])
    ranked = sorted(rows.items(), key=lambda row: -row[1][-1])
    parts = [
        f"{name}{v[-1]}万元，{move(growth(v), '增长{}%', '下降{}%', '基本持平')}，"
        f"占比{num(v[-1] / total[-1] * 100)}%"
        for name, v in ranked
    ]
    return (
        f"{t.year}年，{t.name}各项业务合计收入{total[-1]}万元，"
        + move(total[-1] - total[-2], "比上年增加{}万元", "比上年减少{}万元", "与上年持平", 0)
        + f"。分板块看，{'；'.join(parts)}。"
        + t.remark("年内公司调整了区域销售架构。", "行业招标节奏有所变化。")
    )


@style("{}{}监管指标", "银行/农商银行", 4, (2, 3, 4), "{y}年第{n}季度")
def zh_bank(t):
    t.topic = t.rng.choice(("资产质量", "存贷规模", "资本充足"))

    def points(name, v):
        change = move(v[-1] - v[-2], "上升{}个百分点", "下降{}个百分点", "持平", 2)
        return f"{name}{v[-1]}%，较上季末{change}"

    start = f"截至{t.year}年{t.n * 3}月末，本行"
    if t.topic == "资产质量":
        bad = t.row("不良贷款率", "%", 0.7, 2.4, 2, 0.08, 0.2)
        cover = t.row("拨备覆盖率", "%", 150, 380, 2, 0.06)
        verdict = sign(bad[-1] - bad[-2], "资产质量管控压力加大", "资产质量稳中向好", "资产质量保持稳定")
        return f"{start}{points('不良贷款率', bad)}；{points('拨备覆盖率', cover)}。{verdict}。"
    if t.topic == "资本充足":
        capital = t.row("资本充足率", "%", 11, 15.5, 2, 0.04, 0.1)
        core = t.part("核心一级资本充足率", "%", capital, 0.72, 0.76, 2)
        verdict = band(capital[-1], "资本实力较为雄厚", 14, "资本水平总体适中", 12, "资本补充需求较为迫切")
        return f"{start}{points('资本充足率', capital)}；{points('核心一级资本充足率', core)}。{verdict}。"
    deposits = t.row("存款余额", "亿元", 300, 4000, 2, 0.05)
    loans = t.part("贷款余额", "亿元", deposits, 0.68, 0.74, 2)
    parts = [
        f"各项{name}余额{v[-1]}亿元，较上季末{move(v[-1] - v[-2], '增加{}亿元', '减少{}亿元', '持平', 2)}"
        for name, v in (("存款", deposits), ("贷款", loans))
    ]
    return f"{start}{'；'.join(parts)}。存贷比为{num(loans[-1] / deposits[-1] * 100, 2)}%。"


@style("{}{}主要经济指标", "市/县", 1, (2, 3, 4, 5), "{y}年")
def zh_bulletin(t):
    pool = (
        ("工业增加值", "亿元"),
        ("固定资产投资", "亿元"),
        ("社会消费品零售总额", "亿元"),
        ("粮食产量", "万吨"),
        ("进出口总额", "亿美元"),
        ("旅游接待人数", "万人次"),
        ("货运量", "万吨"),
        ("快递业务量", "万件"),
        ("商品房销售面积", "万平方米"),
        ("全社会用电量", "亿千瓦时"),
        ("税收收入", "亿元"),
    )
    rows = [(name, unit, t.row(name, unit, 20, 600, 1, 0.14, 0.05)) for name, unit in t.some(pool, 3, 5)]
    parts = [
        f"{name}{v[-1]}{unit}，{'' if i else '比上年'}{move(growth(v), '增长{}%', '下降{}%', '持平')}"
        for i, (name, unit, v) in enumerate(rows)
    ]
    parts[0] = parts[0].replace("比上年持平", "与上年持平")
    rises = sum(growth(v) > 0 for _, _, v in rows)
    tally = "全部实现增长" if rises == len(rows) else f"中有{rises}项实现增长" if rises else "均未实现增长"
    return f"初步核算，{t.year}年全{t.name[-1]}{'；'.join(parts)}。{len(rows)}项主要指标{tally}。"


@style("{} {} 门店月报", "路店/广场店", 12, (2, 3, 4), "{y}-{n:02}")
def zh_weather(t):
    sales = t.row("销售额", "万元", 30, 160, 1, 0.22)
    orders, gripes = t.part("订单数", "单", sales, 130, 160), t.row("投诉量", "件", 2, 25, 0, 0.45, 0.15)
    sky = band(growth(sales), "艳阳高照", 10, "多云转晴", 0, "阴有小雨", -10, "暴雨预警")
    return (
        f"【{t.name}{t.n}月天气：{sky}】本月进账{sales[-1]}万元，"
        + move(growth(sales), "比上月升温{}%", "比上月降温{}%", "和上月一个温度")
        + f"；接单{orders[-1]}单，客单价{num(sales[-1] * 10000 / orders[-1])}元。投诉{gripes[-1]}件，"
        + move(
            gripes[-1] - gripes[-2],
            "多了{}件，记得带伞！",
            "少了{}件，乌云散开啦！",
            "不多不少，风平浪静。",
            0,
        )
        + t.remark("隔壁商场本月在搞店庆。", "新品奶盖已经上架啦。")
    )


@style("{}{}生产月报", "一厂/二厂/铸造厂", 12, (3, 4, 5), "{y}年{n}月")
def zh_plant(t):
    made, passed = t.row("产量", "吨", 2000, 18000, swing=0.12), t.row("一次合格率", "%", 95, 99.8, 1, 0.012)
    power = t.row("吨产品电耗", "千瓦时", 380, 620, 0, 0.05, 0.15)
    peak = (
        "，为近{}个月最高"
        if made[-1] > max(made[:-1])
        else "，为近{}个月最低"
        if made[-1] < min(made[:-1])
        else ""
    )
    return (
        f"一、产量：{t.n}月[完成|产出]{made[-1]}吨，环比"
        + move(growth(made), "[增产|增长]{}%", "[减产|下降]{}%", "基本持平")
        + peak.format(len(made))
        + f"。\n二、质量：一次合格率{passed[-1]}%，"
        + band(passed[-1], "处于优良水平", 98.5, "处于正常水平", 97, "水平偏低，[需限期整改|须尽快整改]")
        + f"。\n三、能耗：吨产品电耗{power[-1]}千瓦时，较上月"
        + move(power[-1] - power[-2], "[增加|上升]{}千瓦时。", "[降低|减少]{}千瓦时。", "持平。", 0)
    )
