INSERT INTO findings
SELECT 'sales in their band', count(*) FILTER (band = floor(amount / 2)), (SELECT count(*) FROM 'plain.csv')
FROM fact_sales;
