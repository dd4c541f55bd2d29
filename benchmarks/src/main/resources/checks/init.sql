-- The model that was written makes the sales a fact that links to the customers.
INSERT INTO findings
SELECT 'linked sales', count(*), (SELECT count(*) FROM 'data/sales.csv') FROM fact_sales WHERE customers_key > 0;
