-- The sales that were loaded against the same rows in a plain file.
CREATE TEMP MACRO digest(id, day, amount) AS sum(hash(concat_ws('|', id, day::DATE, amount::DECIMAL(12, 2))) >> 16);
INSERT INTO findings
SELECT 'digest of the sales', (SELECT digest(order_id, order_date, amount) FROM fact_sales),
  (SELECT digest(order_id, order_date, amount) FROM 'plain.csv');
