CREATE SCHEMA shop;
CREATE TABLE shop.customers (
  customer_id integer PRIMARY KEY,
  name text NOT NULL,
  city text,
  updated_at timestamp NOT NULL);
CREATE TABLE shop.orders (
  order_id integer PRIMARY KEY,
  customer_id integer REFERENCES shop.customers,
  ordered_on date NOT NULL,
  amount numeric(10, 2) NOT NULL,
  updated_at timestamp NOT NULL);

INSERT INTO shop.customers
SELECT n, 'Customer ' || n, (ARRAY['Lisbon', 'Oslo', 'Quito'])[n % 3 + 1], '2024-01-01' FROM generate_series(1, 30) n;
INSERT INTO shop.orders
SELECT n, n % 30 + 1, DATE '2024-01-01' + n / 10, n * 37 % 5000 / 100.0, DATE '2024-01-01' + n / 10
FROM generate_series(1, 600) n;

-- A table that older reports read, with names of its own.
CREATE SCHEMA reports;
CREATE TABLE reports."TIME_DIM" (
  "DayID" integer PRIMARY KEY,
  "NativeDate" date NOT NULL,
  "Year" smallint NOT NULL,
  "MonthName" varchar(9) NOT NULL);
