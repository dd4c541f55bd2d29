tables:
  bands: { file: bands.csv }

facts:
  sales:
    file: in/sales.*
    key: order_id
    columns:
      amount: decimal(12,2)
      band: { lookup: bands.band, match: "this.amount >= that.low and this.amount < that.high" }
