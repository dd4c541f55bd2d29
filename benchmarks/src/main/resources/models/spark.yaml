  # These follow star.yaml's own environments.
  spark:
    engine: { spark: { master: "%s", conf: { %s } } }
  exported:
    engine: { spark: { master: "local[2]" } }
    exports:
      - { object: customer, file: out/dim_customer.parquet }
      - { object: product, file: out/dim_product.parquet }
      - { object: date, file: out/dim_date.parquet }
      - { object: channel, file: out/channel.parquet }
      - { object: sales, file: out/fact_sales.parquet }
