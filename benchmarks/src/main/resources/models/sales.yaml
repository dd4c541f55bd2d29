facts:
  sales:
    file: in/sales.*
    key: order_id
    columns:
      amount: decimal(12,2)
