CREATE TABLE IF NOT EXISTS csv_orders (
  id INT PRIMARY KEY,
  customer VARCHAR(80) NOT NULL,
  ordered_on DATE NOT NULL,
  amount NUMERIC(9,2)
)
