-- The versions that hold on each extract's day, and are not deleted, are that extract's rows.
CREATE TEMP TABLE given AS SELECT parse_filename(filename, true)::DATE AS day, * FROM read_csv('in/*.csv', filename = true);

INSERT INTO findings VALUES
  ('digest of the extracts',
    (SELECT sum(hash(concat_ws('|', day, customer_id, segment, city))) % 999999999989
     FROM dim_customer JOIN (SELECT DISTINCT day FROM given) ON day >= valid_from AND day < valid_to
     WHERE customer_key > 0 AND NOT is_deleted
       -- A new member's first version reaches back before it appeared.
       AND (day, customer_id) IN (SELECT (day, customer_id) FROM given)),
    (SELECT sum(hash(concat_ws('|', day, customer_id, segment, city))) % 999999999989 FROM given)),
  ('customers who are not deleted',
    (SELECT count(*) FROM dim_customer WHERE customer_key > 0 AND is_current AND NOT is_deleted),
    (SELECT count(*) FROM 'in/2026-01-02.csv'));
