-- The baseline: copy the three day-1 files into plain tables, nothing else.
CREATE TABLE customers (customer_id text, name text, email text, segment text, city text, country text,
  manager_id text, updated_at timestamp);
CREATE TABLE products (product_id text, name text, category text, price numeric(12, 2));
CREATE TABLE sales (order_id bigint, order_date date, customer_id text, product_id text, channel_name text,
  quantity bigint, amount numeric(12, 2));
\copy customers FROM 'day1/customers.csv' CSV HEADER
\copy products FROM 'day1/products.csv' CSV HEADER
\copy sales FROM 'day1/sales.csv' CSV HEADER
