-- Precedes every generator. The variable "scale" is set already.
-- hash() may differ between DuckDB versions, so every tool gets the same generated files.
CREATE TEMP MACRO rnd(i, salt, n) AS (hash(hash(i::BIGINT * 64 + salt)) % n::UBIGINT)::BIGINT;
CREATE TEMP MACRO scaled(n) AS greatest(20, (n * getvariable('scale')::DOUBLE)::BIGINT);
