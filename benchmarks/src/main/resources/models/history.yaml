# The star without its dictionary and enumeration.
dimensions:
  date:
    calendar: { from: 2002-01-01, to: 2030-12-31 }
  product: { file: day1/products.csv, key: product_id }
  customer:
    file: in/customers.csv
    key: customer_id
    columns:
      manager_name: { lookup: customer.name, match: { manager_id: customer_id } }
    history: [segment, city, country]
    changed_at: updated_at
    deletes: missing

facts:
  sales:
    file: in/sales*.csv
    key: order_id
    time: order_date
    links: { customer: customer_id, product: product_id, date: order_date }
    measures: { amount: sum, quantity: sum }
