-- One day's files, as the loads that are written by hand for Spark read them.
CREATE TEMP VIEW customers (customer_id STRING, name STRING, email STRING, segment STRING, city STRING, country STRING,
  manager_id STRING, updated_at TIMESTAMP_NTZ)
USING csv OPTIONS (path '${folder}/${day}/customers.csv', header true, timestampNTZFormat 'yyyy-MM-dd HH:mm:ss');
CREATE TEMP VIEW products (product_id STRING, name STRING, category STRING, price DECIMAL(12,2))
USING csv OPTIONS (path '${folder}/day1/products.csv', header true);
CREATE TEMP VIEW sales (order_id BIGINT, order_date DATE, customer_id STRING, product_id STRING, channel_name STRING,
  quantity BIGINT, amount DECIMAL(12,2))
USING csv OPTIONS (path '${folder}/${day}/sales.csv', header true);
CREATE TEMP VIEW spellings USING csv OPTIONS (path '${folder}/ref/spellings.csv', header true);
