-- Members with 300 columns of numbers, texts and dates, and the same with one value changed in each.
CREATE TEMP TABLE cell AS
SELECT i AS id, printf('c%03d', c) AS name,
  CASE c % 3 WHEN 0 THEN rnd(i, c, 100000)::VARCHAR WHEN 1 THEN 'Text ' || rnd(i, c, 500)
    ELSE (DATE '2020-01-01' + rnd(i, c, 2000)::INT)::VARCHAR END AS value
FROM range(scaled(50000)) r(i), range(1, 300) s(c);
CREATE TEMP TABLE wide AS PIVOT cell ON name USING first(value) GROUP BY id;
COPY (FROM wide ORDER BY id) TO 'wide/first.csv' (HEADER);
COPY (SELECT * REPLACE (c001 || '!' AS c001) FROM wide ORDER BY id) TO 'wide/second.csv' (HEADER);
