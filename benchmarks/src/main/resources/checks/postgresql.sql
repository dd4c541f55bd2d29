-- The server's copies of the two largest tables against the warehouse, row for row.
CREATE TEMP TABLE copied_sales AS FROM fact_sales LIMIT 0;
CREATE TEMP TABLE copied_customers AS FROM dim_customer LIMIT 0;
COPY copied_sales FROM 'fact_sales.csv' (HEADER);
COPY copied_customers FROM 'dim_customer.csv' (HEADER);

INSERT INTO findings VALUES
  ('sales on the server', (SELECT count(*) FROM copied_sales), (SELECT count(*) FROM fact_sales)),
  ('sales that it lacks', (SELECT count(*) FROM (FROM fact_sales EXCEPT ALL FROM copied_sales)), 0),
  ('customers on the server', (SELECT count(*) FROM copied_customers), (SELECT count(*) FROM dim_customer)),
  ('customers that it lacks', (SELECT count(*) FROM (FROM dim_customer EXCEPT ALL FROM copied_customers)), 0);
