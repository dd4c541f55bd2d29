-- Precedes every check, which adds what it found and what the input says to this table.
CREATE TEMP TABLE findings (what VARCHAR, found DECIMAL(38, 2), expected DECIMAL(38, 2));
ATTACH 'warehouse.duckdb' AS warehouse (READ_ONLY);
USE warehouse;
