-- The statements that each step has the driver execute. They are exact, but for the line breaks.
-- To accept a change, run the tests with -Dapprove=true and review the difference.

-- One document
--   sql-execute:add?sql=INSERT INTO people (id, name) VALUES ($id, $name)
--   body: {id: 5, name: 'a\\b'}
INSERT INTO people (id, name)
VALUES (?, ?);

-- Many documents. A JDBC batch is shown once
--   sql-execute:add?sql=INSERT INTO people (id, name) VALUES ($id, $name)
--   body: [{id: 6, name: 'Fay'}, {id: 7, name: null}]
INSERT INTO people (id, name)
VALUES (?, ?), (?, ?);

-- An update
--   sql-execute:rate?sql=UPDATE people SET score = $score WHERE id = $id
--   body: [{id: 1, score: 2.5}, {id: 2, score: 3}]
UPDATE people SET score = CAST(? AS DECIMAL(6, 2))
WHERE id = ?;
UPDATE people SET score = CAST(? AS DECIMAL(6, 2))
WHERE id = ?;

-- Each type
--   sql-execute:log?sql=INSERT INTO events VALUES ($day, $seen, $sent, $opens, $took, $token, $done, $ratio)
--   body: {day: '2024-02-29', seen: '2024-02-29T12:00', sent: '2024-02-29T12:00+01:00', opens: '09:00', took: 'PT26H', token: '123e4567-e89b-12d3-a456-426614174000', done: true, ratio: 0.1}
INSERT INTO events
VALUES (CAST(? AS DATE), CAST(? AS TIMESTAMP_NTZ), CAST(? AS TIMESTAMP), ?, ?, ?, ?, CAST(? AS FLOAT));

-- A time that the JVM's zone skips, and one with microseconds
--   sql-execute:log?sql=INSERT INTO events (seen, opens) VALUES ($seen, $opens)
--   body: {seen: '2024-03-10T02:30', opens: '09:00:00.000001'}
INSERT INTO events (seen, opens)
VALUES (CAST(? AS TIMESTAMP_NTZ), ?);

-- A script
--   sql-execute:renew?sql=CREATE TABLE archive (id INT); DELETE FROM people WHERE id = $id
--   body: {id: 5}
CREATE TABLE archive (id INT);
DELETE
FROM people
WHERE id = ?;
