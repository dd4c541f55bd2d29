CREATE TEMP MACRO digest(a, b, c, d) AS sum(hash(concat_ws('|', a, b, c, d)) >> 16);
INSERT INTO findings
SELECT 'digest of the members', (SELECT digest(id, c001, c150, c299) FROM dim_thing WHERE is_current AND thing_key > 0),
  (SELECT digest(id, c001, c150, c299) FROM 'things.csv');
