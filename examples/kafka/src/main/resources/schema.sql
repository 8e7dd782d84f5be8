CREATE TABLE order_changes (lsn BIGINT NOT NULL, op CHAR(1) NOT NULL, id INT NOT NULL, amount NUMERIC(8, 2));
CREATE TABLE orders (id INT, customer INT, amount NUMERIC(8, 2));
