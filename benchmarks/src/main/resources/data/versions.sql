-- One member with a price for each minute, and readings at random times among them.
COPY (SELECT 'one' AS id, i AS price, TIMESTAMP '2020-01-01' + to_minutes(i) AS changed FROM range(scaled(100000)) r(i))
TO 'versions/prices.csv' (HEADER);
COPY (SELECT i AS number, 'one' AS id, TIMESTAMP '2020-01-01' + to_seconds(rnd(i, 1, 60 * scaled(100000))) AS taken
      FROM range(scaled(10000000)) r(i)) TO 'versions/readings.csv' (HEADER);
