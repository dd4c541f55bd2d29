CREATE TEMP TABLE exported (LIKE orders);
\copy exported FROM 'out/orders.csv' (FORMAT csv, HEADER)
DO $$ BEGIN
  ASSERT NOT EXISTS ((TABLE orders EXCEPT ALL TABLE mart.orders) UNION ALL (TABLE mart.orders EXCEPT ALL TABLE orders)), 'the target differs';
  ASSERT NOT EXISTS ((TABLE orders EXCEPT ALL TABLE exported) UNION ALL (TABLE exported EXCEPT ALL TABLE orders)), 'the export differs';
  ASSERT NOT EXISTS (SELECT FROM pg_tables WHERE tablename LIKE '\_starwright\_work%'), 'work tables are left';
END $$;
