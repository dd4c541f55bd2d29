-- The sales in 5,000 files, or fewer where there are not so many sales.
SET partitioned_write_max_open_files = 500;
COPY (SELECT *, (order_id - 1) * 5000 // scaled(10000000) AS piece FROM read_csv('day1/sales.csv', types = {amount: 'DECIMAL(12,2)'}))
TO 'pieces' (HEADER, PARTITION_BY piece, OVERWRITE_OR_IGNORE, FORMAT csv);
