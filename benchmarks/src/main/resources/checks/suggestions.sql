INSERT INTO findings
SELECT 'mistyped values with the right suggestion', count(*) FILTER (suggestion = meant), count(*)
FROM 'rows.csv' LEFT JOIN audit.unmatched ON value = label;
