CREATE TABLE customers (id INT PRIMARY KEY, name VARCHAR(40) NOT NULL, city VARCHAR(40));
CREATE TABLE orders (
  id SERIAL PRIMARY KEY,
  customer_id INT NOT NULL REFERENCES customers,
  status VARCHAR(10) NOT NULL DEFAULT 'placed',
  placed TIMESTAMPTZ NOT NULL DEFAULT now()
);
CREATE TABLE order_lines (order_id INT REFERENCES orders, line INT, item VARCHAR(20), price NUMERIC(8, 2), PRIMARY KEY (order_id, line));
INSERT INTO customers VALUES (1, 'Ann', 'Oslo'), (2, 'Bo', 'Rome'), (3, 'Cy', 'Lima');
