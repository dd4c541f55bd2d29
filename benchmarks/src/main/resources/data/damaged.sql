-- The sales, with a word for an amount nine tenths of the way down.
COPY (SELECT * REPLACE (CASE WHEN order_id::BIGINT = scaled(9000000) THEN 'twelve' ELSE amount END AS amount)
      FROM read_csv('day1/sales.csv', all_varchar = true)) TO 'damaged/sales.csv' (HEADER);
