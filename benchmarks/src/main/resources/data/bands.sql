-- 1,000 bands that tile the amounts of the sales.
COPY (SELECT i AS band, i * 2 AS low, i * 2 + 2 AS high FROM range(1000) r(i)) TO 'bands/bands.csv' (HEADER);
