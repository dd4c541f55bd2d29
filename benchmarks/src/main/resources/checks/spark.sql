-- Each table that Spark built, exported, is DuckDB's: the same rows, with the same keys.
CREATE TEMP MACRO compared(name) AS TABLE
SELECT name || ' rows', (SELECT count(*) FROM read_parquet('out/' || name || '.parquet')), (SELECT count(*) FROM query_table(name))
UNION ALL
SELECT name || ' rows that Spark lacks', count(*), 0
FROM (FROM query_table(name) EXCEPT ALL FROM read_parquet('out/' || name || '.parquet'));

INSERT INTO findings FROM compared('dim_customer');
INSERT INTO findings FROM compared('dim_product');
INSERT INTO findings FROM compared('dim_date');
INSERT INTO findings FROM compared('channel');
INSERT INTO findings FROM compared('fact_sales');
