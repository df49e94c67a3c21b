# The domains of the invented documents, each with a few seed words.
成长能力: [营业收入, 增长, 订单, 销量]
盈利能力: [毛利率, 利润, 成本, 售价]
偿债能力: [负债, 借款, 偿还, 授信]
营运能力: [周转, 存货, 应收账款, 库存]
现金流: [现金流, 现金, 回款, 支付]
