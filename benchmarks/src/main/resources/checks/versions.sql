INSERT INTO findings
SELECT 'readings with the price of their minute',
  (SELECT count(*) FROM fact_readings JOIN dim_price USING (price_key) WHERE price = date_diff('minute', TIMESTAMP '2020-01-01', taken)),
  (SELECT count(*) FROM 'readings.csv');
