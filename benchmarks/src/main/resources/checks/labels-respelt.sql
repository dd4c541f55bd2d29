INSERT INTO findings
SELECT 'digest of the labels', (SELECT sum(hash(id || label) >> 16) FROM fact_events),
  (SELECT sum(hash(id || code) >> 16) FROM 'rows.csv' JOIN 'spellings.csv' ON value = label);
