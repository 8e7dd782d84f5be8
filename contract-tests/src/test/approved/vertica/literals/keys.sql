-- The statements that each step has the driver execute. They are exact, but for the line breaks.
-- To accept a change, run the tests with -Dapprove=true and review the difference.
--
-- These pages of Vertica's manual, at docs.vertica.com, allow them:
--   SELECT
--   DELETE
--   MERGE
--   COPY
--   CREATE TABLE
--   CREATE TEMPORARY TABLE
--   LOCK TABLE
--   SHOW
--   COMMIT
--   LABEL
--   IN
--   Levels of constraint enforcement
--   MERGE optimization
--   COLUMNS
--   CONSTRAINT_COLUMNS

-- A new table with a key, and whole documents, for the optimised plan
--   vertica-load:keyed?strategy=merge&primaryKey=id
--   body: [{id: 1, v: 1, w: 1}, {id: 2, v: 2, w: 2}]
SELECT /*+LABEL('keyed')*/ column_name, data_type, CASE WHEN column_set_using <> '' THEN 'DEFAULT' ELSE column_default END, NOT is_nullable, is_identity, t.table_schema
FROM v_catalog.columns t
WHERE LOWER(t.table_name) = LOWER('keyed'::VARCHAR(128))
ORDER BY ordinal_position;
CREATE TABLE IF NOT EXISTS "keyed" ("id" INT, "v" INT, "w" INT, PRIMARY KEY ("id") ENABLED);
SELECT /*+LABEL('keyed')*/ column_name, data_type, CASE WHEN column_set_using <> '' THEN 'DEFAULT' ELSE column_default END, NOT is_nullable, is_identity, t.table_schema
FROM v_catalog.columns t
WHERE LOWER(t.table_name) = LOWER('keyed'::VARCHAR(128))
ORDER BY ordinal_position;
SHOW SEARCH_PATH;
SELECT /*+LABEL('keyed')*/ c.constraint_id, c.constraint_type, c.is_enabled, c.column_name, t.table_schema
FROM v_catalog.tables t LEFT JOIN v_catalog.constraint_columns c ON c.table_id = t.table_id
WHERE LOWER(t.table_name) = LOWER('keyed'::VARCHAR(128));
SHOW SEARCH_PATH;
CREATE LOCAL TEMPORARY TABLE IF NOT EXISTS "camel_vertica_stage_N" ("id" int, "v" int, "w" int, "load_place" INT, "load_shape" VARCHAR(4)) ON COMMIT DELETE ROWS
ORDER BY "id" SEGMENTED BY HASH("id") ALL NODES;
COPY /*+LABEL('keyed')*/ "camel_vertica_stage_N" ("id", "v", "w", "load_place", "load_shape")
FROM local STDIN DELIMITER '|' NULL E'\003' ENFORCELENGTH ABORT ON ERROR returnrejected NO COMMIT;
LOCK TABLE "keyed" IN EXCLUSIVE MODE;
MERGE /*+LABEL('keyed')*/ INTO "keyed" t USING "camel_vertica_stage_N" s ON t."id" = s."id" WHEN MATCHED THEN UPDATE SET "id" = s."id", "v" = s."v", "w" = s."w" WHEN NOT MATCHED THEN INSERT ("id", "v", "w")
VALUES (s."id", s."v", s."w");
commit;

-- The same plan beside deletes
--   vertica-load:keyed?strategy=merge&primaryKey=id&deleteWhen=$gone
--   body: [{id: 1, gone: true}, {id: 2, v: 3, w: 3}]
SELECT /*+LABEL('keyed')*/ column_name, data_type, CASE WHEN column_set_using <> '' THEN 'DEFAULT' ELSE column_default END, NOT is_nullable, is_identity, t.table_schema
FROM v_catalog.columns t
WHERE LOWER(t.table_name) = LOWER('keyed'::VARCHAR(128))
ORDER BY ordinal_position;
SHOW SEARCH_PATH;
SELECT /*+LABEL('keyed')*/ c.constraint_id, c.constraint_type, c.is_enabled, c.column_name, t.table_schema
FROM v_catalog.tables t LEFT JOIN v_catalog.constraint_columns c ON c.table_id = t.table_id
WHERE LOWER(t.table_name) = LOWER('keyed'::VARCHAR(128));
SHOW SEARCH_PATH;
COPY /*+LABEL('keyed')*/ "camel_vertica_stage_N" ("id", "v", "w", "load_place", "load_shape")
FROM local STDIN DELIMITER '|' NULL E'\003' ENFORCELENGTH ABORT ON ERROR returnrejected NO COMMIT;
LOCK TABLE "keyed" IN EXCLUSIVE MODE;
DELETE /*+LABEL('keyed')*/
FROM "keyed"
WHERE EXISTS (SELECT 1
FROM "camel_vertica_stage_N" s
WHERE "keyed"."id" = s."id" AND SUBSTRING(COALESCE(s."load_shape", '100D'), 4, 1) <> 'W');
MERGE /*+LABEL('keyed')*/ INTO "keyed" t USING (SELECT *
FROM "camel_vertica_stage_N" s
WHERE SUBSTRING(COALESCE(s."load_shape", '100D'), 4, 1) <> 'D') s ON t."id" = s."id" WHEN MATCHED THEN UPDATE SET "id" = s."id", "v" = s."v", "w" = s."w" WHEN NOT MATCHED THEN INSERT ("id", "v", "w")
VALUES (s."id", s."v", s."w");
commit;

-- A delete that may be older than its row
--   vertica-load:keyed?strategy=merge&primaryKey=id&incrementalKey=v&deleteWhen=$gone
--   body: [{id: 2, v: 4, gone: true}]
SELECT /*+LABEL('keyed')*/ column_name, data_type, CASE WHEN column_set_using <> '' THEN 'DEFAULT' ELSE column_default END, NOT is_nullable, is_identity, t.table_schema
FROM v_catalog.columns t
WHERE LOWER(t.table_name) = LOWER('keyed'::VARCHAR(128))
ORDER BY ordinal_position;
SHOW SEARCH_PATH;
SELECT /*+LABEL('keyed')*/ c.constraint_id, c.constraint_type, c.is_enabled, c.column_name, t.table_schema
FROM v_catalog.tables t LEFT JOIN v_catalog.constraint_columns c ON c.table_id = t.table_id
WHERE LOWER(t.table_name) = LOWER('keyed'::VARCHAR(128));
SHOW SEARCH_PATH;
COPY /*+LABEL('keyed')*/ "camel_vertica_stage_N" ("id", "v", "w", "load_place", "load_shape")
FROM local STDIN DELIMITER '|' NULL E'\003' ENFORCELENGTH ABORT ON ERROR returnrejected NO COMMIT;
LOCK TABLE "keyed" IN EXCLUSIVE MODE;
DELETE /*+LABEL('keyed')*/
FROM "keyed"
WHERE ("id", "v") IN (SELECT t."id", t."v"
FROM "camel_vertica_stage_N" s JOIN "keyed" t ON t."id" = s."id"
WHERE s."v" >= t."v");
DELETE /*+LABEL('keyed')*/
FROM "keyed"
WHERE "v" IS NULL AND EXISTS (SELECT 1
FROM "camel_vertica_stage_N" s
WHERE "keyed"."id" = s."id");
commit;
