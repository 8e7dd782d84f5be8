-- The statements that each step has the driver execute. They are exact, but for the line breaks.
-- To accept a change, run the tests with -Dapprove=true and review the difference.
--
-- These pages of Vertica's manual, at docs.vertica.com, allow them:
--   SELECT
--   INSERT
--   DELETE
--   MERGE
--   COPY
--   CREATE TABLE
--   CREATE TEMPORARY TABLE
--   ALTER TABLE
--   LOCK TABLE
--   SHOW
--   COMMIT
--   LABEL
--   COLUMNS
--   CONSTRAINT_COLUMNS

-- An append
--   vertica-load:people?strategy=append
--   body: [{id: 5, name: 'Eve'}]
SELECT /*+LABEL('people')*/ column_name, data_type, CASE WHEN column_set_using <> '' THEN 'DEFAULT' ELSE column_default END, NOT is_nullable, is_identity, t.table_schema
FROM v_catalog.columns t
WHERE LOWER(t.table_name) = LOWER(?::VARCHAR(128))
ORDER BY ordinal_position;
SHOW SEARCH_PATH;
COPY /*+LABEL('people')*/ "people" ("id", "name", "city", "score")
FROM local STDIN DELIMITER '|' NULL E'\003' ENFORCELENGTH ABORT ON ERROR returnrejected NO COMMIT;
commit;

-- A replace
--   vertica-load:people?strategy=replace
--   body: [{id: 1, name: 'Ann'}]
SELECT /*+LABEL('people')*/ column_name, data_type, CASE WHEN column_set_using <> '' THEN 'DEFAULT' ELSE column_default END, NOT is_nullable, is_identity, t.table_schema
FROM v_catalog.columns t
WHERE LOWER(t.table_name) = LOWER(?::VARCHAR(128))
ORDER BY ordinal_position;
SHOW SEARCH_PATH;
CREATE LOCAL TEMPORARY TABLE IF NOT EXISTS "camel_vertica_stage_N" ("id" int, "name" varchar(20), "city" varchar(20), "score" numeric(6,2), "load_place" INT, "load_shape" VARCHAR(5)) ON COMMIT DELETE ROWS;
COPY /*+LABEL('people')*/ "camel_vertica_stage_N" ("id", "name", "city", "score", "load_place", "load_shape")
FROM local STDIN DELIMITER '|' NULL E'\003' ENFORCELENGTH ABORT ON ERROR returnrejected NO COMMIT;
DELETE /*+LABEL('people')*/
FROM "people";
INSERT /*+LABEL('people')*/ INTO "people" ("id", "name") SELECT s."id", s."name"
FROM "camel_vertica_stage_N" s;
commit;

-- A merge of keys that ascend
--   vertica-load:people?strategy=merge&primaryKey=id
--   body: [{id: 1, name: 'A'}, {id: 2, name: 'B'}]
SELECT /*+LABEL('people')*/ column_name, data_type, CASE WHEN column_set_using <> '' THEN 'DEFAULT' ELSE column_default END, NOT is_nullable, is_identity, t.table_schema
FROM v_catalog.columns t
WHERE LOWER(t.table_name) = LOWER(?::VARCHAR(128))
ORDER BY ordinal_position;
SHOW SEARCH_PATH;
SELECT /*+LABEL('people')*/ c.constraint_id, c.constraint_type, c.is_enabled, c.column_name, t.table_schema
FROM v_catalog.tables t LEFT JOIN v_catalog.constraint_columns c ON c.table_id = t.table_id
WHERE LOWER(t.table_name) = LOWER(?::VARCHAR(128));
SHOW SEARCH_PATH;
CREATE LOCAL TEMPORARY TABLE IF NOT EXISTS "camel_vertica_stage_N" ("id" int, "name" varchar(20), "city" varchar(20), "score" numeric(6,2), "load_place" INT, "load_shape" VARCHAR(5)) ON COMMIT DELETE ROWS
ORDER BY "id" SEGMENTED BY HASH("id") ALL NODES;
COPY /*+LABEL('people')*/ "camel_vertica_stage_N" ("id", "name", "city", "score", "load_place", "load_shape")
FROM local STDIN DELIMITER '|' NULL E'\003' ENFORCELENGTH ABORT ON ERROR returnrejected NO COMMIT;
LOCK TABLE "people" IN EXCLUSIVE MODE;
MERGE /*+LABEL('people')*/ INTO "people" t USING "camel_vertica_stage_N" s ON t."id" = s."id" WHEN MATCHED THEN UPDATE SET "name" = s."name" WHEN NOT MATCHED THEN INSERT ("id", "name")
VALUES (s."id", s."name");
commit;

-- A merge of partial documents whose keys may repeat
--   vertica-load:people?strategy=merge&primaryKey=id&incrementalKey=score
--   body: [{id: 2, score: 1, name: 'Bo'}, {id: 1, score: 2}]
SELECT /*+LABEL('people')*/ column_name, data_type, CASE WHEN column_set_using <> '' THEN 'DEFAULT' ELSE column_default END, NOT is_nullable, is_identity, t.table_schema
FROM v_catalog.columns t
WHERE LOWER(t.table_name) = LOWER(?::VARCHAR(128))
ORDER BY ordinal_position;
SHOW SEARCH_PATH;
SELECT /*+LABEL('people')*/ c.constraint_id, c.constraint_type, c.is_enabled, c.column_name, t.table_schema
FROM v_catalog.tables t LEFT JOIN v_catalog.constraint_columns c ON c.table_id = t.table_id
WHERE LOWER(t.table_name) = LOWER(?::VARCHAR(128));
SHOW SEARCH_PATH;
COPY /*+LABEL('people')*/ "camel_vertica_stage_N" ("id", "name", "city", "score", "load_place", "load_shape")
FROM local STDIN DELIMITER '|' NULL E'\003' ENFORCELENGTH ABORT ON ERROR returnrejected NO COMMIT;
LOCK TABLE "people" IN EXCLUSIVE MODE;
MERGE /*+LABEL('people')*/ INTO "people" t USING "camel_vertica_stage_N" s ON t."id" = s."id" WHEN MATCHED AND (t."score" IS NULL OR s."score" >= t."score") THEN UPDATE SET "name" = CASE WHEN SUBSTRING(COALESCE(s."load_shape", '1101W'), 2, 1) = '1' THEN s."name" ELSE t."name" END, "score" = s."score" WHEN NOT MATCHED THEN INSERT ("id", "name", "score")
VALUES (s."id", s."name", s."score");
commit;

-- A window
--   vertica-load:events?strategy=delete+insert&incrementalKey=day&intervalStart=2024-01-01
--   body: [{day: '2024-01-02'}]
SELECT /*+LABEL('events')*/ column_name, data_type, CASE WHEN column_set_using <> '' THEN 'DEFAULT' ELSE column_default END, NOT is_nullable, is_identity, t.table_schema
FROM v_catalog.columns t
WHERE LOWER(t.table_name) = LOWER(?::VARCHAR(128))
ORDER BY ordinal_position;
SHOW SEARCH_PATH;
CREATE LOCAL TEMPORARY TABLE IF NOT EXISTS "camel_vertica_stage_N" ("day" date, "seen" timestamp, "sent" timestamptz, "opens" time, "took" interval day to second, "token" uuid, "done" boolean, "ratio" float, "load_place" INT, "load_shape" VARCHAR(9)) ON COMMIT DELETE ROWS;
COPY /*+LABEL('events')*/ "camel_vertica_stage_N" ("day", "seen", "sent", "opens", "took", "token", "done", "ratio", "load_place", "load_shape")
FROM local STDIN DELIMITER '|' NULL E'\003' ENFORCELENGTH ABORT ON ERROR returnrejected NO COMMIT;
DELETE /*+LABEL('events')*/
FROM "events"
WHERE "day" >= ? AND "day" <= ?;
INSERT /*+LABEL('events')*/ INTO "events" ("day") SELECT s."day"
FROM "camel_vertica_stage_N" s;
commit;

-- A new table of one column
--   vertica-load:made?strategy=append
--   body: {name: ''}
SELECT /*+LABEL('made')*/ column_name, data_type, CASE WHEN column_set_using <> '' THEN 'DEFAULT' ELSE column_default END, NOT is_nullable, is_identity, t.table_schema
FROM v_catalog.columns t
WHERE LOWER(t.table_name) = LOWER(?::VARCHAR(128))
ORDER BY ordinal_position;
CREATE TABLE IF NOT EXISTS "made" ("name" VARCHAR(4096));
SELECT /*+LABEL('made')*/ column_name, data_type, CASE WHEN column_set_using <> '' THEN 'DEFAULT' ELSE column_default END, NOT is_nullable, is_identity, t.table_schema
FROM v_catalog.columns t
WHERE LOWER(t.table_name) = LOWER(?::VARCHAR(128))
ORDER BY ordinal_position;
SHOW SEARCH_PATH;
COPY /*+LABEL('made')*/ "made" ("name", camel_vertica_filler FILLER VARCHAR(1))
FROM local STDIN DELIMITER '|' NULL E'\003' ENFORCELENGTH ABORT ON ERROR returnrejected NO COMMIT;
commit;

-- A new column
--   vertica-load:made?strategy=append&onNewField=add
--   body: {price: 1.5}
SELECT /*+LABEL('made')*/ column_name, data_type, CASE WHEN column_set_using <> '' THEN 'DEFAULT' ELSE column_default END, NOT is_nullable, is_identity, t.table_schema
FROM v_catalog.columns t
WHERE LOWER(t.table_name) = LOWER(?::VARCHAR(128))
ORDER BY ordinal_position;
SHOW SEARCH_PATH;
ALTER TABLE "made" ADD COLUMN "price" NUMERIC(38,18);
SELECT /*+LABEL('made')*/ column_name, data_type, CASE WHEN column_set_using <> '' THEN 'DEFAULT' ELSE column_default END, NOT is_nullable, is_identity, t.table_schema
FROM v_catalog.columns t
WHERE LOWER(t.table_name) = LOWER(?::VARCHAR(128))
ORDER BY ordinal_position;
SHOW SEARCH_PATH;
COPY /*+LABEL('made')*/ "made" ("name", "price")
FROM local STDIN DELIMITER '|' NULL E'\003' ENFORCELENGTH ABORT ON ERROR returnrejected NO COMMIT;
commit;
