-- Follows every check.
CREATE TEMP TABLE verdict AS
SELECT error(string_agg(concat(what, ': found ', found, ', expected ', expected), '; '))
FROM findings WHERE found IS NULL OR found IS DISTINCT FROM expected HAVING count(*) > 0;
