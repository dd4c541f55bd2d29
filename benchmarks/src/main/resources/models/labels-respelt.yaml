dictionaries:
  kinds:
    master: { file: kinds.csv }
    translation: { file: spellings.csv }

facts:
  events:
    file: rows.csv
    key: id
    columns:
      label: { translate: label, dictionary: kinds, system: "'crm'" }
