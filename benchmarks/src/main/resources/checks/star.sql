-- The star against in/sales*.csv and against every customer file that it was given, which "seen" holds.
CREATE TEMP TABLE observed AS
SELECT DISTINCT customer_id, segment, city, code AS country,
  CASE WHEN updated_at = min(updated_at) OVER (PARTITION BY customer_id) THEN TIMESTAMP '1900-01-01'
       ELSE updated_at END AS since
FROM 'seen/*.csv' JOIN 'ref/spellings.csv' ON value = country;

-- Each side is summed up as a count, totals and a digest of every sale with what its keys lead to.
CREATE TEMP TABLE given AS
SELECT count(*) AS sales, sum(amount) AS amount, sum(quantity) AS quantity,
  sum(hash(concat_ws('|', order_id, order_date, product_id, channel_name))) AS links,
  sum(hash(concat_ws('|', order_id, s.customer_id, segment, city, country))) AS versions
FROM read_csv('in/sales*.csv', types = {amount: 'DECIMAL(12,2)'}) s
ASOF JOIN observed o ON o.customer_id = s.customer_id AND order_date::TIMESTAMP >= since;

CREATE TEMP TABLE loaded AS
SELECT count(*) AS sales, sum(amount) AS amount, sum(quantity) AS quantity,
  sum(hash(concat_ws('|', order_id, d.date, p.product_id, channel.value))) AS links,
  sum(hash(concat_ws('|', order_id, c.customer_id, segment, city, country))) AS versions
FROM fact_sales
LEFT JOIN dim_customer c USING (customer_key)
LEFT JOIN dim_product p USING (product_key)
LEFT JOIN dim_date d USING (date_key)
LEFT JOIN channel USING (channel_key);

INSERT INTO findings
SELECT unnest(['sales', 'amount', 'quantity', 'digest of the links', 'digest of the point-in-time keys']),
  unnest([l.sales, l.amount, l.quantity, l.links % 999999999989, l.versions % 999999999989]),
  unnest([g.sales, g.amount, g.quantity, g.links % 999999999989, g.versions % 999999999989])
FROM loaded l, given g;

INSERT INTO findings VALUES
  ('current customers', (SELECT count(*) FROM dim_customer WHERE customer_key > 0 AND is_current),
    (SELECT count(DISTINCT customer_id) FROM observed)),
  ('products', (SELECT count(*) FROM dim_product WHERE product_key > 0), (SELECT count(*) FROM 'day1/products.csv'));
