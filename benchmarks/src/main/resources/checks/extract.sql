-- The customers who are not deleted are those of the last extract, each with the name of their manager.
INSERT INTO findings VALUES
  ('customers who are not deleted',
    (SELECT count(*) FROM dim_customer WHERE customer_key > 0 AND is_current AND NOT is_deleted),
    (SELECT count(*) FROM 'in/customers.csv')),
  ('customers with a wrong manager',
    (SELECT count(*) FROM dim_customer c JOIN 'in/customers.csv' m ON m.customer_id = c.manager_id
     WHERE c.manager_name IS DISTINCT FROM m.name), 0);
