-- The statements that each step has the driver execute. They are exact, but for the line breaks.
-- To accept a change, run the tests with -Dapprove=true and review the difference.
--
-- These pages of Vertica's manual, at docs.vertica.com, allow them:
--   SELECT
--   INSERT
--   UPDATE
--   CREATE TABLE
--   LOCK TABLE
--   COMMIT
--   LABEL
--   IN
--   LIMIT clause
--   Levels of constraint enforcement
--   GET_CURRENT_EPOCH
--   Epochs

-- The first position, with its table
--   sql-execute:add?sql=INSERT INTO people (id) VALUES ($id)&checkpoint=feed&checkpointKey=$part&position=$id
CREATE TABLE IF NOT EXISTS "camel_vertica_checkpoints" (checkpoint_name VARCHAR(200) NOT NULL, checkpoint_key VARCHAR(1000) NOT NULL, last_position VARCHAR(1000) NOT NULL, tracks VARCHAR(1000) NOT NULL, format_version INTEGER NOT NULL, write_id VARCHAR(36), updated_at TIMESTAMP WITH TIME ZONE, PRIMARY KEY (checkpoint_name, checkpoint_key) ENABLED);
SELECT /*+LABEL('add')*/ checkpoint_key, last_position, write_id, format_version, tracks
FROM "camel_vertica_checkpoints"
WHERE checkpoint_name = 'feed'::VARCHAR(128) AND checkpoint_key IN (''::VARCHAR(128));
INSERT /*+LABEL('add')*/ INTO people (id)
VALUES (5);
LOCK TABLE "camel_vertica_checkpoints" IN EXCLUSIVE MODE;
INSERT /*+LABEL('add')*/ INTO "camel_vertica_checkpoints" (checkpoint_name, checkpoint_key, last_position, tracks, format_version, write_id, updated_at) SELECT 'feed'::VARCHAR(128), moved.k, moved.p, 'a position for each key'::VARCHAR(128), 1, 'ID'::VARCHAR(128), 'TIME'::TIMESTAMPTZ
FROM (SELECT '0'::VARCHAR(128) AS k, '5'::VARCHAR(128) AS p, 1 AS n) moved
WHERE NOT EXISTS (SELECT 1
FROM "camel_vertica_checkpoints"
WHERE checkpoint_name = 'feed'::VARCHAR(128) AND checkpoint_key = moved.k);
commit;

-- A later position
--   sql-execute:add?sql=INSERT INTO people (id) VALUES ($id)&checkpoint=feed&checkpointKey=$part&position=$id
SELECT /*+LABEL('add')*/ checkpoint_key, last_position, write_id, format_version, tracks
FROM "camel_vertica_checkpoints"
WHERE checkpoint_name = 'feed'::VARCHAR(128) AND checkpoint_key IN ('0'::VARCHAR(128));
INSERT /*+LABEL('add')*/ INTO people (id)
VALUES (6);
LOCK TABLE "camel_vertica_checkpoints" IN EXCLUSIVE MODE;
UPDATE /*+LABEL('add')*/ "camel_vertica_checkpoints" SET last_position = CASE checkpoint_key WHEN '0'::VARCHAR(128) THEN '6'::VARCHAR(128) END, write_id = 'ID'::VARCHAR(128), updated_at = 'TIME'::TIMESTAMPTZ
WHERE checkpoint_name = 'feed'::VARCHAR(128) AND format_version = 1 AND (checkpoint_key = '0'::VARCHAR(128) AND last_position = '5'::VARCHAR(128));
commit;

-- A poll by a column
--   vertica-select:people?checkpoint=ids&incrementalKey=id&lag=0s&outputType=SelectList
SELECT /*+LABEL('people')*/ checkpoint_key, last_position, write_id, format_version, tracks
FROM "camel_vertica_checkpoints"
WHERE checkpoint_name = 'ids'::VARCHAR(128) AND checkpoint_key IN (''::VARCHAR(128));
SELECT /*+LABEL('people')*/ 1
FROM "people"
WHERE "id" IS NULL
LIMIT 1;
SELECT /*+LABEL('people')*/ MAX("id")
FROM "people"
WHERE "id" > 6;
SELECT /*+LABEL('people')*/ *
FROM "people"
WHERE "id" > 6 AND "id" <= 7;
LOCK TABLE "camel_vertica_checkpoints" IN EXCLUSIVE MODE;
UPDATE /*+LABEL('people')*/ "camel_vertica_checkpoints" SET last_position = CASE checkpoint_key WHEN ''::VARCHAR(128) THEN '7'::VARCHAR(128) END, write_id = 'ID'::VARCHAR(128), updated_at = 'TIME'::TIMESTAMPTZ
WHERE checkpoint_name = 'ids'::VARCHAR(128) AND format_version = 1 AND (checkpoint_key = ''::VARCHAR(128) AND last_position = '6'::VARCHAR(128));
commit;

-- A poll by commits
--   vertica-select:people?checkpoint=epochs&outputType=SelectList
SELECT /*+LABEL('people')*/ checkpoint_key, last_position, write_id, format_version, tracks
FROM "camel_vertica_checkpoints"
WHERE checkpoint_name = 'epochs'::VARCHAR(128) AND checkpoint_key IN (''::VARCHAR(128));
SELECT /*+LABEL('people')*/ 1
FROM "people"
WHERE 1 = 0;
SELECT /*+LABEL('people')*/ epoch
FROM "people"
WHERE 1 = 0;
SELECT /*+LABEL('people')*/ GET_CURRENT_EPOCH();
SELECT /*+LABEL('people')*/ *
FROM "people"
WHERE epoch > N AND epoch <= N;
LOCK TABLE "camel_vertica_checkpoints" IN EXCLUSIVE MODE;
UPDATE /*+LABEL('people')*/ "camel_vertica_checkpoints" SET last_position = CASE checkpoint_key WHEN ''::VARCHAR(128) THEN 'N'::VARCHAR(128) END, write_id = 'ID'::VARCHAR(128), updated_at = 'TIME'::TIMESTAMPTZ
WHERE checkpoint_name = 'epochs'::VARCHAR(128) AND format_version = 1 AND (checkpoint_key = ''::VARCHAR(128) AND last_position = 'N'::VARCHAR(128));
commit;
