-- The sales as a spreadsheet in continental Europe saves them.
COPY (SELECT * REPLACE (strftime(order_date::DATE, '%d/%m/%Y') AS order_date, replace(amount, '.', ',') AS amount)
      FROM read_csv('day1/sales.csv', all_varchar = true)) TO 'european/sales.csv' (HEADER, DELIMITER ';');
