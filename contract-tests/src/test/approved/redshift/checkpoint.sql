-- The statements that each step has the driver execute. They are exact, but for the line breaks.
-- To accept a change, run the tests with -Dapprove=true and review the difference.

-- The first position, with its table
--   sql-execute:add?sql=INSERT INTO people (id) VALUES ($id)&checkpoint=feed&checkpointKey=$part&position=$id
SELECT checkpoint_key, last_position, write_id, format_version, tracks
FROM "camel_vertica_checkpoints"
WHERE checkpoint_name = CAST(? AS varchar(65535)) AND checkpoint_key IN (CAST(? AS varchar(65535)));
CREATE TABLE IF NOT EXISTS "camel_vertica_checkpoints" (checkpoint_name VARCHAR(200) NOT NULL, checkpoint_key VARCHAR(1000) NOT NULL, last_position VARCHAR(1000) NOT NULL, tracks VARCHAR(1000) NOT NULL, format_version INTEGER NOT NULL, write_id VARCHAR(36), updated_at TIMESTAMP WITH TIME ZONE);
LOCK "camel_vertica_checkpoints";
INSERT INTO people (id)
VALUES (?);
INSERT INTO "camel_vertica_checkpoints" (checkpoint_name, checkpoint_key, last_position, tracks, format_version, write_id, updated_at) SELECT CAST(? AS varchar(65535)), moved.k, moved.p, CAST(? AS varchar(65535)), 1, CAST(? AS varchar(65535)), CAST(? AS timestamptz)
FROM (SELECT CAST(? AS varchar(65535)) AS k, CAST(? AS varchar(65535)) AS p, 1 AS n) moved
WHERE NOT EXISTS (SELECT 1
FROM "camel_vertica_checkpoints"
WHERE checkpoint_name = CAST(? AS varchar(65535)) AND checkpoint_key = moved.k);

-- A later position
--   sql-execute:add?sql=INSERT INTO people (id) VALUES ($id)&checkpoint=feed&checkpointKey=$part&position=$id
SELECT checkpoint_key, last_position, write_id, format_version, tracks
FROM "camel_vertica_checkpoints"
WHERE checkpoint_name = CAST(? AS varchar(65535)) AND checkpoint_key IN (CAST(? AS varchar(65535)));
LOCK "camel_vertica_checkpoints";
INSERT INTO people (id)
VALUES (?);
UPDATE "camel_vertica_checkpoints" SET last_position = CASE checkpoint_key WHEN CAST(? AS varchar(65535)) THEN CAST(? AS varchar(65535)) END, write_id = CAST(? AS varchar(65535)), updated_at = CAST(? AS timestamptz)
WHERE checkpoint_name = CAST(? AS varchar(65535)) AND format_version = 1 AND (checkpoint_key = CAST(? AS varchar(65535)) AND last_position = CAST(? AS varchar(65535)));

-- A poll by a column
--   vertica-select:people?checkpoint=ids&incrementalKey=id&lag=0s&outputType=SelectList
SELECT checkpoint_key, last_position, write_id, format_version, tracks
FROM "camel_vertica_checkpoints"
WHERE checkpoint_name = CAST(? AS varchar(65535)) AND checkpoint_key IN (CAST(? AS varchar(65535)));
SELECT 1
FROM "people"
WHERE "id" IS NULL
LIMIT 1;
SELECT MAX("id")
FROM "people"
WHERE "id" > ?;
SELECT *
FROM "people"
WHERE "id" > ? AND "id" <= ?;
LOCK "camel_vertica_checkpoints";
UPDATE "camel_vertica_checkpoints" SET last_position = CASE checkpoint_key WHEN CAST(? AS varchar(65535)) THEN CAST(? AS varchar(65535)) END, write_id = CAST(? AS varchar(65535)), updated_at = CAST(? AS timestamptz)
WHERE checkpoint_name = CAST(? AS varchar(65535)) AND format_version = 1 AND (checkpoint_key = CAST(? AS varchar(65535)) AND last_position = CAST(? AS varchar(65535)));
