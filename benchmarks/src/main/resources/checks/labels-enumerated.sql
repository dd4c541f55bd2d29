INSERT INTO findings
SELECT 'digest of the labels', (SELECT sum(hash(id || value) >> 16) FROM fact_events JOIN labels USING (labels_key)),
  (SELECT sum(hash(id || label) >> 16) FROM 'rows.csv');
