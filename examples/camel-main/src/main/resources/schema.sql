CREATE TABLE customers (id INT PRIMARY KEY, city VARCHAR(40));
CREATE TABLE orders (id INT PRIMARY KEY, customer INT, city VARCHAR(40), amount NUMERIC(8, 2), shipping NUMERIC(8, 2));
CREATE TABLE imports (file VARCHAR(200), orders INT);
