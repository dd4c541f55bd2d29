dimensions:
  customer: { file: customers.csv, key: customer_id }

facts:
  sales:
    file: sales.csv
    key: order_id
    links: { customer: customer_id }
