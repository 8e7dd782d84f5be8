CREATE TABLE wallets (id INT PRIMARY KEY, owner VARCHAR(40) UNIQUE, balance INT CHECK (balance >= 0));
CREATE TABLE requests (wallet INT, owner VARCHAR(40), amount INT);
CREATE TABLE files (name VARCHAR(200) PRIMARY KEY);
CREATE TABLE rejects (file VARCHAR(200), error VARCHAR(80), reason VARCHAR(1000));
