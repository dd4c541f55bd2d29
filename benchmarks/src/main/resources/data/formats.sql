-- The sales in other formats.
CREATE TEMP VIEW sales AS FROM read_csv('day1/sales.csv', types = {amount: 'DECIMAL(12,2)'});
COPY sales TO 'formats/sales.parquet';
COPY sales TO 'formats/sales.jsonl' (FORMAT json);
COPY sales TO 'formats/sales.csv.gz' (HEADER);
