UPDATE orders SET amount = amount + 1 WHERE id % 20 = 0;
DELETE FROM orders WHERE id % 100 = 1;
