CREATE TABLE orders AS
SELECT id::bigint, md5(id::text) AS note, (id % 100000 / 100.0)::numeric(9, 2) AS amount, date '2025-01-01' + id % 365 AS day
FROM generate_series(1, :rows) id;
ANALYZE orders;
