INSERT INTO findings
SELECT 'digest of the links', (SELECT sum(hash(concat_ws('|', order_id, line, region, number)) >> 16) FROM fact_sales JOIN dim_customer USING (customer_key)),
  (SELECT sum(hash(concat_ws('|', order_id, line, region, number)) >> 16) FROM 'sales.csv');
