dimensions:
  price: { file: prices.csv, key: id, history: [price], changed_at: changed }

facts:
  readings: { file: readings.csv, key: number, time: taken, links: { price: id } }
