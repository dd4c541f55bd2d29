UPDATE shop.customers SET city = 'Accra', updated_at = '2024-03-02 09:00' WHERE customer_id = 7;
INSERT INTO shop.orders VALUES (601, 7, '2024-03-03', 19.90, '2024-03-03 10:00');
