-- The customers and sales with other keys: one text of 64 characters, and a region with a number.
CREATE TEMP MACRO region(id) AS 'R' || substr(id, 2)::BIGINT % 50;
CREATE TEMP MACRO number(id) AS substr(id, 2)::BIGINT // 50;
COPY (SELECT sha256(customer_id) AS customer_id, name, city FROM 'day1/customers.csv') TO 'keys/long-customers.csv' (HEADER);
COPY (SELECT md5(order_id::VARCHAR) AS order_id, sha256(customer_id) AS customer_id, quantity FROM 'day1/sales.csv')
TO 'keys/long-sales.csv' (HEADER);
COPY (SELECT region(customer_id) AS region, number(customer_id) AS number, name, city FROM 'day1/customers.csv')
TO 'keys/composite-customers.csv' (HEADER);
COPY (SELECT order_id // 4 AS order_id, order_id % 4 AS line, region(customer_id) AS region, number(customer_id) AS number, quantity
      FROM 'day1/sales.csv') TO 'keys/composite-sales.csv' (HEADER);
