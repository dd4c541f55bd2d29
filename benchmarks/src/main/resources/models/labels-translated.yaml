dictionaries:
  labels:
    master: { file: master.csv }

facts:
  events:
    file: rows.csv
    key: id
    columns:
      label: { translate: label, dictionary: labels }
