connections:
  db: { url: "jdbc:postgresql://127.0.0.1:%s/postgres", user: starwright, password: "%s" }
engine: { spark: { master: "%s", conf: { %s } } }
tables:
  orders: { connection: db, table: public.orders, key: id }
targets:
  mart: { connection: db, schema: mart, restorable: true }
exports:
  - { object: orders, file: out/orders.csv }
  - { object: orders, file: out/orders.parquet }
