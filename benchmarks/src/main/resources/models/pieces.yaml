facts:
  sales:
    file: in/*/*.csv
    key: order_id
    columns:
      amount: decimal(12,2)
