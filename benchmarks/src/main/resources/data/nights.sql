-- 100 nights. In each, one customer in 1,000 moves, and a hundredth of day 2's sales to day 1's customers arrives.
COPY (SELECT * REPLACE ('Moved from ' || city AS city, TIMESTAMP '2026-01-01' + to_minutes(night::INT) AS updated_at)
      FROM (SELECT *, substr(customer_id, 2)::BIGINT % 1000 AS night FROM 'day1/customers.csv') WHERE night < 100)
TO 'nights/customers' (HEADER, PARTITION_BY night, OVERWRITE_OR_IGNORE, FORMAT csv);
COPY (SELECT *, order_id % 100 AS night FROM read_csv('day2/sales.csv', types = {amount: 'DECIMAL(12,2)'})
      SEMI JOIN 'day1/customers.csv' USING (customer_id))
TO 'nights/sales' (HEADER, PARTITION_BY night, OVERWRITE_OR_IGNORE, FORMAT csv);
