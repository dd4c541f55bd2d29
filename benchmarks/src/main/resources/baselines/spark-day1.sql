-- The first load written by hand for Spark and Iceberg, with no checks and no change record. Keys have gaps.
CREATE TABLE lake.main.dim_customer AS
SELECT monotonically_increasing_id() + 1 AS customer_key, c.customer_id, c.name, c.email, c.segment, c.city, s.code AS country,
       c.manager_id, c.updated_at, m.name AS manager_name,
       TIMESTAMP_NTZ '1900-01-01' AS valid_from, TIMESTAMP_NTZ '9999-12-31' AS valid_to, true AS is_current
FROM customers c LEFT JOIN spellings s ON s.value = c.country LEFT JOIN customers m ON m.customer_id = c.manager_id;
CREATE TABLE lake.main.dim_product AS SELECT monotonically_increasing_id() + 1 AS product_key, * FROM products;
CREATE TABLE lake.main.dim_date AS SELECT explode(sequence(DATE '2002-01-01', DATE '2030-12-31')) AS date;
CREATE TABLE lake.main.channel AS
SELECT pos + 1 AS channel_key, col AS value FROM posexplode(array('app', 'mail', 'partner', 'phone', 'store', 'web'));
CREATE TABLE lake.main.fact_sales AS
SELECT order_id, year(order_date) * 10000 + month(order_date) * 100 + day(order_date) AS date_key,
       customer_key, product_key, channel_key, quantity, amount
FROM sales s
LEFT JOIN lake.main.dim_customer c ON c.customer_id = s.customer_id AND order_date >= valid_from AND order_date < valid_to
LEFT JOIN lake.main.dim_product USING (product_id)
LEFT JOIN lake.main.channel ON value = channel_name;
