\copy star.fact_sales TO 'fact_sales.csv' CSV HEADER
\copy star.dim_customer TO 'dim_customer.csv' CSV HEADER
