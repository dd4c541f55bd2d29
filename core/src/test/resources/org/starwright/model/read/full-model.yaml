description: Every form that a model can take, from Ålesund to 東京
engine: duckdb
warehouse: out/shop.duckdb
timezone: Europe/Oslo
variables: { how: merge }
environments:
  prod: { warehouse: prod.duckdb, tables: { orders: { tolerate: 0 } } }

tables:
  Orders:
    stored_as: OrderBook
    file: [a.csv, b/*.csv]
    read: { delimiter: tab, encoding: windows-1252, header_row: 3, decimal: ",", nulls: [NULL, "#N/A"], pad: true }
    load: ${how}
    key: Order ID
    update: []
    tolerate: 1.5%
    rules: [{ check: amount > 0, severity: warning, message: Free }]
    columns:
      amount: decimal(12,2)
      sold_on: { type: date, format: dd/MM/yyyy, required: true }
      origin: { source: _file, default: 007, trim: false }
      net: { expr: Amount * 0.8 }
      land: { translate: land, dictionary: Country, system: origin, take: Alpha 2 }
      latest: { lookup: Orders.Amount, match: { Buyer: Seller }, take: last, order_by: day }
      label:
        first: value
        refresh: false
        lookup:
          - { lookup: bands.label, match: this.amount < that.high, when: amount > 0 }
          - customer.name
  bands: { rows: [{ high: 10, label: small }], store: false }
  months: { dates: { from: 2002.01.31, to: 2014-12-31, every: month } }

views:
  recent: |
    select *
    from orders

dictionaries:
  country:
    master: { file: countries.csv, keep: [code, name, alpha_2] }
    translation: { sql: select * from recent }

enumerations:
  channel: { of: sales.channel }

dimensions:
  customer:
    file: customers.csv
    key: id
    ignore: [case]
    history: all
    fixed: origin
    changed_at: updated_at
    deletes: { when: gone }
    personal: [name]
    tree: { parent: Manager ID, label: name }
    hierarchies: { geography: [country, city] }
  flags: { combine: [wrap, note] }
  date:
    calendar:
      from: 2020-01-01
      to: 2030-12-31
      week_start: sunday
      locale: pt_BR
      fiscal: { start_month: 2, named_by: start, weeks: 4-5-4, ends_on: friday, rule: last }
      holidays: [NO, { from: months }]
      periods: { season: { from: months } }
  time: { clock: { every: 15 minutes } }

facts:
  sales:
    from: raw.orders
    key: [order_id, line]
    time: sold_on
    deletes: { missing_within: order_id }
    links:
      customer: buyer
      flags: [wrap, note]
      shipped: { dimension: date, by: shipped_on, unmatched: reject }
    measures:
      amount: avg
      stock: { sum: units, over_time: last, where: counted }
      lines: { count: "*" }
      ratio: { formula: stock / lines, format: "0.0" }

relations:
  - orders.buyer -> customer.id
  - sales.(order_id, day) -> orders.(Order ID, sold_on)
