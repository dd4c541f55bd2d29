facts:
  events: { file: rows.csv, key: id }
