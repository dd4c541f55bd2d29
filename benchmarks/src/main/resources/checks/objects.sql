INSERT INTO findings
SELECT 'sales with their product', (SELECT count(*) FROM fact_sales_100 JOIN dim_product_100 USING (product_100_key) WHERE NOT is_inferred),
  (SELECT count(*) FROM 'sales.csv');
