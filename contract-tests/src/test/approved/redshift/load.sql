-- The statements that each step has the driver execute. They are exact, but for the line breaks.
-- To accept a change, run the tests with -Dapprove=true and review the difference.

-- An append
--   vertica-load:people?strategy=append
--   body: [{id: 5, name: 'Eve'}]
SELECT a.attname, format_type(a.atttypid, a.atttypmod), pg_get_expr(d.adbin, d.adrelid), a.attnotnull, pg_get_expr(d.adbin, d.adrelid) LIKE '"identity"(%', n.nspname, c.relname
FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid JOIN pg_namespace n ON n.oid = c.relnamespace LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
WHERE a.attnum > 0 AND NOT a.attisdropped AND c.relkind = 'r' AND LOWER(c.relname) = LOWER(CAST(? AS varchar(65535)))
ORDER BY a.attnum;
SELECT current_schemas(true);
INSERT INTO "people" ("id", "name")
VALUES (?, ?);

-- A replace
--   vertica-load:people?strategy=replace
--   body: [{id: 1, name: 'Ann'}]
SELECT a.attname, format_type(a.atttypid, a.atttypmod), pg_get_expr(d.adbin, d.adrelid), a.attnotnull, pg_get_expr(d.adbin, d.adrelid) LIKE '"identity"(%', n.nspname, c.relname
FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid JOIN pg_namespace n ON n.oid = c.relnamespace LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
WHERE a.attnum > 0 AND NOT a.attisdropped AND c.relkind = 'r' AND LOWER(c.relname) = LOWER(CAST(? AS varchar(65535)))
ORDER BY a.attnum;
SELECT current_schemas(true);
CREATE TEMPORARY TABLE "camel_vertica_stage_N" ("id" integer, "name" character varying(20), "city" character varying(20), "score" numeric(6,2), "load_place" bigint, "load_shape" varchar(5));
INSERT INTO "camel_vertica_stage_N" ("id", "name", "city", "score", "load_place", "load_shape")
VALUES (?, ?, NULL, NULL, ?, NULL);
LOCK "people";
DELETE
FROM "people";
INSERT INTO "people" ("id", "name") SELECT s."id", s."name"
FROM "camel_vertica_stage_N" s;
DROP TABLE IF EXISTS "camel_vertica_stage_N";

-- A merge of keys that ascend
--   vertica-load:people?strategy=merge&primaryKey=id
--   body: [{id: 1, name: 'A'}, {id: 2, name: 'B'}]
SELECT a.attname, format_type(a.atttypid, a.atttypmod), pg_get_expr(d.adbin, d.adrelid), a.attnotnull, pg_get_expr(d.adbin, d.adrelid) LIKE '"identity"(%', n.nspname, c.relname
FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid JOIN pg_namespace n ON n.oid = c.relnamespace LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
WHERE a.attnum > 0 AND NOT a.attisdropped AND c.relkind = 'r' AND LOWER(c.relname) = LOWER(CAST(? AS varchar(65535)))
ORDER BY a.attnum;
SELECT current_schemas(true);
LOCK "people";
UPDATE "people" t SET "name" = s."name"
FROM (SELECT CAST(? AS "int4") AS "id", CAST(? AS varchar(65535)) AS "name", 1 AS "load_place"
UNION ALL SELECT CAST(? AS "int4"), CAST(? AS varchar(65535)), 2) s
WHERE t."id" = s."id";
INSERT INTO "people" ("id", "name") SELECT s."id", s."name"
FROM (SELECT CAST(? AS "int4") AS "id", CAST(? AS varchar(65535)) AS "name", 1 AS "load_place"
UNION ALL SELECT CAST(? AS "int4"), CAST(? AS varchar(65535)), 2) s
WHERE NOT EXISTS (SELECT 1
FROM "people" t
WHERE t."id" = s."id");

-- A merge of partial documents whose keys may repeat
--   vertica-load:people?strategy=merge&primaryKey=id&incrementalKey=score
--   body: [{id: 2, score: 1, name: 'Bo'}, {id: 1, score: 2}]
SELECT a.attname, format_type(a.atttypid, a.atttypmod), pg_get_expr(d.adbin, d.adrelid), a.attnotnull, pg_get_expr(d.adbin, d.adrelid) LIKE '"identity"(%', n.nspname, c.relname
FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid JOIN pg_namespace n ON n.oid = c.relnamespace LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
WHERE a.attnum > 0 AND NOT a.attisdropped AND c.relkind = 'r' AND LOWER(c.relname) = LOWER(CAST(? AS varchar(65535)))
ORDER BY a.attnum;
SELECT current_schemas(true);
LOCK "people";
UPDATE "people" t SET "name" = CASE WHEN SUBSTRING(COALESCE(s."load_shape", '1101W'), 2, 1) = '1' THEN s."name" ELSE t."name" END, "score" = s."score"
FROM (SELECT CAST(? AS "int4") AS "id", CAST(? AS varchar(65535)) AS "name", CAST(? AS numeric(6, 2)) AS "score", CAST(NULL AS varchar(65535)) AS "load_shape", 1 AS "load_place"
UNION ALL SELECT CAST(? AS "int4"), CAST(NULL AS varchar(65535)), CAST(? AS numeric(6, 2)), CAST(? AS varchar(65535)), 2) s
WHERE t."id" = s."id" AND (t."score" IS NULL OR s."score" >= t."score");
INSERT INTO "people" ("id", "name", "score") SELECT s."id", s."name", s."score"
FROM (SELECT CAST(? AS "int4") AS "id", CAST(? AS varchar(65535)) AS "name", CAST(? AS numeric(6, 2)) AS "score", CAST(NULL AS varchar(65535)) AS "load_shape", 1 AS "load_place"
UNION ALL SELECT CAST(? AS "int4"), CAST(NULL AS varchar(65535)), CAST(? AS numeric(6, 2)), CAST(? AS varchar(65535)), 2) s
WHERE NOT EXISTS (SELECT 1
FROM "people" t
WHERE t."id" = s."id");

-- A window
--   vertica-load:events?strategy=delete+insert&incrementalKey=day&intervalStart=2024-01-01
--   body: [{day: '2024-01-02'}]
SELECT a.attname, format_type(a.atttypid, a.atttypmod), pg_get_expr(d.adbin, d.adrelid), a.attnotnull, pg_get_expr(d.adbin, d.adrelid) LIKE '"identity"(%', n.nspname, c.relname
FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid JOIN pg_namespace n ON n.oid = c.relnamespace LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
WHERE a.attnum > 0 AND NOT a.attisdropped AND c.relkind = 'r' AND LOWER(c.relname) = LOWER(CAST(? AS varchar(65535)))
ORDER BY a.attnum;
SELECT current_schemas(true);
CREATE TEMPORARY TABLE "camel_vertica_stage_N" ("day" date, "seen" timestamp without time zone, "sent" timestamp with time zone, "opens" time without time zone, "took" character varying(40), "token" character varying(40), "done" boolean, "ratio" double precision, "load_place" bigint, "load_shape" varchar(9));
INSERT INTO "camel_vertica_stage_N" ("day", "seen", "sent", "opens", "took", "token", "done", "ratio", "load_place", "load_shape")
VALUES (?, NULL, NULL, NULL, NULL, NULL, NULL, NULL, ?, NULL);
LOCK "events";
DELETE
FROM "events"
WHERE "day" >= ? AND "day" <= ?;
INSERT INTO "events" ("day") SELECT s."day"
FROM "camel_vertica_stage_N" s;
DROP TABLE IF EXISTS "camel_vertica_stage_N";

-- A new table of one column
--   vertica-load:made?strategy=append
--   body: {name: ''}
SELECT a.attname, format_type(a.atttypid, a.atttypmod), pg_get_expr(d.adbin, d.adrelid), a.attnotnull, pg_get_expr(d.adbin, d.adrelid) LIKE '"identity"(%', n.nspname, c.relname
FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid JOIN pg_namespace n ON n.oid = c.relnamespace LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
WHERE a.attnum > 0 AND NOT a.attisdropped AND c.relkind = 'r' AND LOWER(c.relname) = LOWER(CAST(? AS varchar(65535)))
ORDER BY a.attnum;
SELECT table_schema, table_name
FROM information_schema.tables
WHERE table_catalog = current_database();
CREATE TABLE IF NOT EXISTS "made" ("name" varchar(4096));
SELECT a.attname, format_type(a.atttypid, a.atttypmod), pg_get_expr(d.adbin, d.adrelid), a.attnotnull, pg_get_expr(d.adbin, d.adrelid) LIKE '"identity"(%', n.nspname, c.relname
FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid JOIN pg_namespace n ON n.oid = c.relnamespace LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
WHERE a.attnum > 0 AND NOT a.attisdropped AND c.relkind = 'r' AND LOWER(c.relname) = LOWER(CAST(? AS varchar(65535)))
ORDER BY a.attnum;
SELECT current_schemas(true);
INSERT INTO "made" ("name")
VALUES (?);

-- A new column
--   vertica-load:made?strategy=append&onNewField=add
--   body: {price: 1.5}
SELECT a.attname, format_type(a.atttypid, a.atttypmod), pg_get_expr(d.adbin, d.adrelid), a.attnotnull, pg_get_expr(d.adbin, d.adrelid) LIKE '"identity"(%', n.nspname, c.relname
FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid JOIN pg_namespace n ON n.oid = c.relnamespace LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
WHERE a.attnum > 0 AND NOT a.attisdropped AND c.relkind = 'r' AND LOWER(c.relname) = LOWER(CAST(? AS varchar(65535)))
ORDER BY a.attnum;
SELECT current_schemas(true);
ALTER TABLE "made" ADD COLUMN "price" numeric(38, 18);
SELECT a.attname, format_type(a.atttypid, a.atttypmod), pg_get_expr(d.adbin, d.adrelid), a.attnotnull, pg_get_expr(d.adbin, d.adrelid) LIKE '"identity"(%', n.nspname, c.relname
FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid JOIN pg_namespace n ON n.oid = c.relnamespace LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
WHERE a.attnum > 0 AND NOT a.attisdropped AND c.relkind = 'r' AND LOWER(c.relname) = LOWER(CAST(? AS varchar(65535)))
ORDER BY a.attnum;
SELECT current_schemas(true);
INSERT INTO "made" ("price")
VALUES (?);
