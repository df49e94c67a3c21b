"""Invented corpora: documents drawn from small lists of words."""

import random

import jiedu

WORDS = {
    "bank": "银行 贷款 存款 净息差 利率 信贷 网点 储蓄 理财 不良率 拨备 柜台 授信 分行 利息",
    "solar": "光伏 装机 组件 硅料 电站 逆变器 并网 发电 电池片 屋顶 日照 电网 硅片 支架 补贴",
    "farm": "水稻 化肥 农民 播种 收割 灌溉 农田 秧苗 农药 亩产 粮食 耕地 丰收 种子 农机",
    "drug": "药品 临床 疫苗 医院 患者 制药 处方 疗效 医保 新药 试验 药房 医生 剂量 病房",
    "house": "楼盘 房价 住宅 地块 开发商 房贷 户型 物业 租金 公寓 二手房 中介 土地 楼市 预售",
    "school": "学校 教师 课程 学生 考试 招生 课堂 教材 校园 作业 毕业 学费 高考 教学 班级",
    "car": "电池 整车 轿车 车型 驾驶 底盘 轮胎 车身 销量 试驾 座椅 续航 车主 刹车 变速箱",
    "storage": "电池 电站 调峰 电网 容量 放电 抽水 并网 调频 液流 集装箱 负荷 变流器 峰谷 电价",
    "recipe": "鸡蛋 酱油 翻炒 葱花 大蒜 小火 锅中 白糖 生姜 切片 料酒 面粉 腌制 番茄 出锅",
    "bank_en": "bank loan deposit lender mortgage credit savings branch borrower teller overdraft reserves",
    "solar_en": "solar panel inverter rooftop sunlight module grid silicon wafer array megawatt installer",
}
COMMON = {False: "今年 情况 增长 市场 水平 持续", True: "year growth market level outlook quarter"}
DOMAINS = {"银行": ["银行", "贷款"], "光伏": ["光伏", "组件"]}


def texts(subject, count, seed=0, length=10, without=()):
    draw, is_english = random.Random(f"{subject}{seed}"), subject.endswith("_en")
    own = [word for word in WORDS[subject].split() if word not in without]
    common = COMMON[is_english].split() if subject != "recipe" else ["持续", *own]
    comma, stop = (" and ", ". ") if is_english else ("，", "。")
    return [comma.join(draw.choices(own, k=length) + draw.choices(common, k=3)) + stop for _ in range(count)]


def mine(documents, domains=DOMAINS, **options):
    return jiedu.mine(documents, domains=domains, **{"vectors": "corpus", **options})


def domains_of(tree, documents):
    return [assignment.domain for assignment in jiedu.assign(tree, documents)]


def _word(*numbers):
    return "q" + "x".join("".join(chr(97 + int(digit)) for digit in str(number)) for number in numbers) + "z"


def planted(seed=0, domains=4, each=80, length=50, pool=30):
    """Under each domain: two subtopics with aspects 0 and 1, except in the last, and two private ones.

    Returns the texts, each one's (domain, subtopic, aspect or None), and the domains' seeds.
    """
    draw, documents, truth = random.Random(seed), [], []
    zipf = [1 / (rank + 3) for rank in range(pool)]

    def take(count, *name):
        return draw.choices([_word(*name, rank) for rank in range(pool)], zipf, k=count)

    for domain in range(domains):
        for subtopic in range(4):
            aspect = subtopic if subtopic < 2 and domain < domains - 1 else None
            for _ in range(each):
                kinds = draw.choices("rdsa", (2, 2.5, 3, 2.5), k=length)
                words = take(kinds.count("r"), 0) + take(kinds.count("d"), 1, domain)
                words += take(kinds.count("s"), 2, domain, subtopic)
                words += take(kinds.count("a"), *((2, domain, subtopic) if aspect is None else (3, aspect)))
                draw.shuffle(words)
                documents.append(" ".join(words))
                truth.append((f"d{domain}", subtopic, aspect))
    return documents, truth, {f"d{d}": [_word(1, d, rank) for rank in range(3)] for d in range(domains)}
