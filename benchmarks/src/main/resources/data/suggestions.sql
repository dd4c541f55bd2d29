-- 100,000 names of two made-up words, and every tenth of them with one letter mistyped.
CREATE TEMP MACRO word(i, salt) AS array_to_string(
  ['bcdfghklmnprstvz'[1 + rnd(i, salt + k, 16)] || 'aeiou'[1 + rnd(i, salt + k + 4, 5)] FOR k IN range(4)], '');
CREATE TEMP TABLE entry AS
SELECT i, 'E' || i AS code, word(i, 0) || ' ' || word(i, 8) AS name FROM range(scaled(100000)) r(i);
COPY (SELECT code, name FROM entry) TO 'suggestions/master.csv' (HEADER);
COPY (SELECT i AS id, name[:place - 1] || 'x' || name[place + 1:] AS label, code AS meant
      FROM (SELECT *, 1 + rnd(i, 20, 17) AS place FROM entry WHERE i % 10 = 0)) TO 'suggestions/rows.csv' (HEADER);
