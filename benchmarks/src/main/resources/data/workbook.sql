-- The rows of the workbook, which is written from this file.
COPY (FROM read_csv('day1/sales.csv', all_varchar = true) LIMIT scaled(500000)) TO 'workbook/sales.csv' (HEADER);
