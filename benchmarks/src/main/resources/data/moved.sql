-- Every customer moved in 2024, among the sales that are loaded already.
COPY (SELECT * REPLACE ('Moved from ' || city AS city,
        TIMESTAMP '2024-01-01' + to_seconds(rnd(substr(customer_id, 2), 20, 365 * 86400)) AS updated_at)
      FROM 'day1/customers.csv') TO 'moved/customers.csv' (HEADER);
