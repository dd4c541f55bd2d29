dimensions:
  customer: { file: customers.csv, key: [region, number] }

facts:
  sales:
    file: sales.csv
    key: [order_id, line]
    links: { customer: [region, number] }
