-- The star's input, in day1, day2 and ref.
-- Scale 1: 1,000,000 customers, 20,000 products, 10,000,000 sales. 0.1: a tenth. 0.0001: 1,000 sales.
-- Every day-1 updated_at is before every day-1 sale. Day-2 changes fall on 2026-01-01 and day-2 sales on
-- 2026-01-01 and 2026-01-02, so a point-in-time lookup and a current-row lookup give different keys.
SET VARIABLE nc = (1000000 * getvariable('scale')::DOUBLE)::BIGINT;
SET VARIABLE np = greatest(20, (20000 * getvariable('scale')::DOUBLE)::BIGINT);
SET VARIABLE ns = (10000000 * getvariable('scale')::DOUBLE)::BIGINT;

CREATE TEMP MACRO pick(l, i, salt) AS l[1 + rnd(i, salt, len(l))];
CREATE TEMP MACRO cid(i) AS printf('C%07d', i);
CREATE TEMP MACRO segment_name(n) AS ['Consumer', 'Corporate', 'Home Office', 'Small Business', 'Public'][1 + n % 5];

CREATE TEMP TABLE country AS FROM (VALUES
  (0, 'US', 'USA', 'United States'), (1, 'GB', 'GBR', 'United Kingdom'), (2, 'DE', 'DEU', 'Germany'),
  (3, 'FR', 'FRA', 'France'), (4, 'IT', 'ITA', 'Italy'), (5, 'ES', 'ESP', 'Spain'),
  (6, 'NL', 'NLD', 'Netherlands'), (7, 'SE', 'SWE', 'Sweden'), (8, 'PL', 'POL', 'Poland'),
  (9, 'CH', 'CHE', 'Switzerland'), (10, 'CA', 'CAN', 'Canada'), (11, 'MX', 'MEX', 'Mexico'),
  (12, 'BR', 'BRA', 'Brazil'), (13, 'AR', 'ARG', 'Argentina'), (14, 'JP', 'JPN', 'Japan'),
  (15, 'CN', 'CHN', 'China'), (16, 'IN', 'IND', 'India'), (17, 'AU', 'AUS', 'Australia'),
  (18, 'ZA', 'ZAF', 'South Africa'), (19, 'KR', 'KOR', 'South Korea')) t(n, code, code3, name);
CREATE TEMP TABLE spelling AS
  SELECT n * 4 + k AS n, [code, code3, name, upper(name)][k + 1] AS value, code FROM country, range(4) r(k);
COPY (SELECT code, name FROM country ORDER BY n) TO 'ref/countries.csv' (HEADER);
COPY (SELECT value, code FROM spelling ORDER BY n) TO 'ref/spellings.csv' (HEADER);

-- fate, per thousand, on day 2: 0-24 new segment, 25-49 new city, 50-54 gone.
CREATE TEMP TABLE customer AS
SELECT i, cid(i) AS customer_id,
  pick(['Anna', 'Ben', 'Carla', 'David', 'Elena', 'Farid', 'Grace', 'Hiro', 'Ines', 'Jonas', 'Kavya', 'Liam',
        'Maria', 'Noah', 'Olga', 'Pedro'], i, 1) || ' ' ||
  pick(['Smith', 'Mueller', 'Rossi', 'Garcia', 'Tanaka', 'Silva', 'Kowalski', 'Dubois', 'Patel', 'Kim', 'Jansen',
        'Berg', 'Chen', 'Brown', 'Lopez', 'Novak'], i, 2) AS name,
  'u' || i || '@example.com' AS email,
  rnd(i, 3, 5) AS segment_n, rnd(i, 4, 5000) AS city_n, s.value AS country,
  CASE WHEN i > 1 AND rnd(i, 6, 10) > 0 THEN cid(1 + rnd(i, 7, greatest(1, i // 10))) END AS manager_id,
  TIMESTAMP '2020-01-01' + to_seconds(rnd(i, 8, 1000 * 86400)) AS updated_at,
  rnd(i, 9, 1000) AS fate, i > getvariable('nc') AS is_new
FROM range(1, getvariable('nc') + getvariable('nc') // 100 + 1) r(i) JOIN spelling s ON s.n = rnd(i, 5, 80);

COPY (SELECT customer_id, name, email, segment_name(segment_n) AS segment, 'City ' || city_n AS city, country,
        manager_id, updated_at
      FROM customer WHERE NOT is_new ORDER BY i) TO 'day1/customers.csv' (HEADER);

COPY (SELECT customer_id, name, email,
        segment_name(segment_n + (NOT is_new AND fate < 25)::INT) AS segment,
        'City ' || (city_n + (NOT is_new AND fate BETWEEN 25 AND 49)::INT) AS city, country, manager_id,
        CASE WHEN is_new OR fate < 50 THEN TIMESTAMP '2026-01-01' + to_seconds(1 + rnd(i, 10, 86399))
             ELSE updated_at END AS updated_at
      FROM customer WHERE is_new OR fate NOT BETWEEN 50 AND 54 ORDER BY i) TO 'day2/customers.csv' (HEADER);

COPY (SELECT printf('P%05d', i) AS product_id, 'Product ' || i AS name, 'Category ' || rnd(i, 11, 40) AS category,
        ((100 + rnd(i, 12, 19900)) * 0.01)::DECIMAL(10, 2) AS price
      FROM range(1, getvariable('np') + 1) r(i)) TO 'day1/products.csv' (HEADER);

CREATE TEMP MACRO sale(lo, hi, first_day, days, customers) AS TABLE
SELECT i AS order_id, first_day + rnd(i, 13, days)::INT AS order_date, 1 + rnd(i, 14, customers) AS c,
  printf('P%05d', p) AS product_id,
  pick(['web', 'store', 'phone', 'app', 'partner', 'mail'], i, 16) AS channel_name, quantity,
  (quantity * (100 + rnd(p, 12, 19900)) * 0.01)::DECIMAL(12, 2) AS amount
FROM (SELECT i, 1 + rnd(i, 15, getvariable('np')) AS p, 1 + rnd(i, 17, 9) AS quantity FROM range(lo, hi + 1) r(i));

COPY (SELECT order_id, order_date, cid(c) AS customer_id, product_id, channel_name, quantity, amount
      FROM sale(1, getvariable('ns'), DATE '2023-01-01', 1096, getvariable('nc'))) TO 'day1/sales.csv' (HEADER);

-- New customers buy only on 2026-01-02, after they exist. A gone customer's sale goes to 2025-12-31, before it went.
COPY (SELECT order_id,
        CASE WHEN is_new THEN DATE '2026-01-02' WHEN fate BETWEEN 50 AND 54 THEN DATE '2025-12-31'
             ELSE order_date END AS order_date,
        customer_id, product_id, channel_name, quantity, amount
      FROM sale(getvariable('ns') + 1, getvariable('ns') + getvariable('ns') // 20, DATE '2026-01-01', 2,
                getvariable('nc') + getvariable('nc') // 100) s
      JOIN customer ON customer.i = s.c ORDER BY order_id) TO 'day2/sales.csv' (HEADER);
