CREATE TABLE customers (id INT PRIMARY KEY, city VARCHAR(40));
CREATE TABLE orders (id INT, customer INT, city VARCHAR(40), amount NUMERIC(8, 2));
