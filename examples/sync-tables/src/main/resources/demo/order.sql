UPDATE orders SET status = 'shipped' WHERE id = (SELECT MIN(id) FROM orders WHERE status = 'placed');
INSERT INTO orders (customer_id) SELECT id FROM customers ORDER BY random() LIMIT 1;
INSERT INTO order_lines SELECT lastval(), line, 'item-' || line, line * 4.25 FROM generate_series(1, 2) line;
