DROP TABLE IF EXISTS quickstart_customers;
DROP TABLE IF EXISTS quickstart_orders;
CREATE TABLE quickstart_customers (id INT PRIMARY KEY, name VARCHAR(40), city VARCHAR(40));
CREATE TABLE quickstart_orders (id INT, ordered_on DATE, amount NUMERIC(9,2), name VARCHAR(40), city VARCHAR(40));
