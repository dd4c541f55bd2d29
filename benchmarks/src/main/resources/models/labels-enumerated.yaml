enumerations:
  labels: { of: [events.label] }

facts:
  events:
    file: rows.csv
    key: id
    links: { labels: label }
