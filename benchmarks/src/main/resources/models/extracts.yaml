dimensions:
  customer:
    file: in/*.csv
    key: customer_id
    history: [segment, city]
    snapshot_at: cast(left(_file, 10) as date)
    deletes: missing
