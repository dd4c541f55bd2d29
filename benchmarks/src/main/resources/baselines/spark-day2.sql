-- The second day written by hand for Spark and Iceberg, with no checks and no change record.
CACHE TABLE changes AS
WITH sent AS (
  SELECT c.customer_id, c.name, c.email, c.segment, c.city, s.code AS country, c.manager_id, c.updated_at, m.name AS manager_name
  FROM customers c LEFT JOIN spellings s ON s.value = c.country LEFT JOIN customers m ON m.customer_id = c.manager_id
), compared AS (
  SELECT e.*, d.customer_key AS former_key, e.customer_id IS NULL AS gone,
         e.customer_id IS NOT NULL AND NOT (e.segment, e.city, e.country) <=> (d.segment, d.city, d.country) AS moved,
         NOT (e.name, e.email, e.manager_id, e.manager_name) <=> (d.name, d.email, d.manager_id, d.manager_name) AS edited
  FROM sent e FULL JOIN (SELECT * FROM lake.main.dim_customer WHERE is_current) d ON d.customer_id = e.customer_id
)
SELECT *, (SELECT max(customer_key) FROM lake.main.dim_customer) + row_number() OVER (ORDER BY customer_id) AS next_key
FROM compared WHERE gone OR moved OR edited;
MERGE INTO lake.main.dim_customer d
USING (SELECT former_key AS merge_key, * FROM changes WHERE former_key IS NOT NULL UNION ALL SELECT NULL, * FROM changes WHERE moved) c
ON d.customer_key = c.merge_key
WHEN MATCHED AND (c.gone OR c.moved) THEN UPDATE SET valid_to = coalesce(c.updated_at, TIMESTAMP_NTZ '2026-01-03'), is_current = false
WHEN MATCHED THEN UPDATE SET name = c.name, email = c.email, manager_id = c.manager_id, manager_name = c.manager_name
WHEN NOT MATCHED THEN INSERT (customer_key, customer_id, name, email, segment, city, country, manager_id, updated_at, manager_name,
                              valid_from, valid_to, is_current)
  VALUES (c.next_key, c.customer_id, c.name, c.email, c.segment, c.city, c.country, c.manager_id, c.updated_at, c.manager_name,
          if(c.former_key IS NULL, TIMESTAMP_NTZ '1900-01-01', c.updated_at), TIMESTAMP_NTZ '9999-12-31', true);
MERGE INTO lake.main.fact_sales f
USING (SELECT * FROM changes WHERE moved) c
ON f.customer_key = c.former_key AND f.date_key > year(c.updated_at) * 10000 + month(c.updated_at) * 100 + day(c.updated_at)
WHEN MATCHED THEN UPDATE SET customer_key = c.next_key;
MERGE INTO lake.main.fact_sales f
USING (
  SELECT order_id, year(order_date) * 10000 + month(order_date) * 100 + day(order_date) AS date_key,
         customer_key, product_key, channel_key, quantity, amount
  FROM sales s
  LEFT JOIN lake.main.dim_customer c ON c.customer_id = s.customer_id AND order_date >= valid_from AND order_date < valid_to
  LEFT JOIN lake.main.dim_product USING (product_id)
  LEFT JOIN lake.main.channel ON value = channel_name
) s ON f.order_id = s.order_id
WHEN MATCHED THEN UPDATE SET *
WHEN NOT MATCHED THEN INSERT *;
