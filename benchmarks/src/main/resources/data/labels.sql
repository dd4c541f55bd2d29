-- Rows with a label of 10 or of 100,000 distinct values, and the dictionaries that know them by name.
CREATE TEMP MACRO entries(n) AS TABLE SELECT 'L' || i AS code, 'Label number ' || i AS name FROM range(n) r(i);
CREATE TEMP MACRO labelled(n) AS TABLE
SELECT i AS id, DATE '2023-01-01' + rnd(i, 1, 1096)::INT AS day, 'Label number ' || rnd(i, 2, n) AS label,
  1 + rnd(i, 3, 9) AS quantity, (rnd(i, 4, 100000) * 0.01)::DECIMAL(12, 2) AS amount
FROM range(1, scaled(10000000) + 1) r(i);
COPY (FROM entries(10)) TO 'labels/master-10.csv' (HEADER);
COPY (FROM labelled(10)) TO 'labels/rows-10.csv' (HEADER);
COPY (FROM entries(scaled(100000))) TO 'labels/master-100000.csv' (HEADER);
COPY (FROM labelled(scaled(100000))) TO 'labels/rows-100000.csv' (HEADER);
COPY (FROM entries(scaled(100000)) WHERE NOT code LIKE '%00') TO 'labels/master-incomplete.csv' (HEADER);
-- Dictionaries in which a system has five of those labels for each code.
CREATE TEMP MACRO kinds(n) AS TABLE SELECT 'K' || i AS code, 'Kind ' || i AS name FROM range(n // 5 + 1) r(i);
CREATE TEMP MACRO spellings(n) AS TABLE
SELECT 'Label number ' || i AS value, 'K' || i // 5 AS code, 'crm' AS system FROM range(n) r(i);
COPY (FROM kinds(10)) TO 'labels/kinds-10.csv' (HEADER);
COPY (FROM spellings(10)) TO 'labels/spellings-10.csv' (HEADER);
COPY (FROM kinds(scaled(100000))) TO 'labels/kinds-100000.csv' (HEADER);
COPY (FROM spellings(scaled(100000))) TO 'labels/spellings-100000.csv' (HEADER);
