-- The main columns of Vertica's system tables.
CREATE SCHEMA v_catalog;
SET search_path TO v_catalog, stand_in;

CREATE VIEW schemata AS
SELECT oid::int8 AS schema_id,
       CASE WHEN oid = pg_my_temp_schema() THEN 'v_temp_schema' ELSE spelled(oid, nspname) END AS schema_name,
       'dbadmin'::text AS schema_owner,
       nspname IN ('v_catalog', 'v_internal') AS is_system_schema
FROM pg_namespace
WHERE oid = pg_my_temp_schema() OR nspname !~ '^(pg_|information_schema$|stand_in$)';

CREATE VIEW stand_in.relations AS
SELECT schema_id, schema_name, is_system_schema, oid, spelled(oid, relname) AS name, relkind, relpersistence
FROM pg_class JOIN schemata ON schema_id = relnamespace::int8
WHERE relkind IN ('r', 'v');

CREATE VIEW tables AS
SELECT schema_id AS table_schema_id, schema_name AS table_schema, oid::int8 AS table_id, name AS table_name,
       'dbadmin'::text AS owner_name, relpersistence = 't' AS is_temp_table, false AS is_system_table,
       EXISTS (SELECT FROM pg_attribute WHERE attrelid = oid AND attname = '__raw__') AS is_flextable,
       ''::text AS table_definition
FROM relations WHERE relkind = 'r';

CREATE VIEW views AS
SELECT schema_id AS table_schema_id, schema_name AS table_schema, oid::int8 AS table_id, name AS table_name,
       'dbadmin'::text AS owner_name, pg_get_viewdef(oid) AS view_definition, false AS is_system_view,
       relpersistence = 't' AS is_local_temp_view
FROM relations WHERE relkind = 'v' AND NOT is_system_schema;

CREATE VIEW all_tables AS
SELECT schema_name, oid::int8 AS table_id, name AS table_name,
       CASE WHEN is_system_schema THEN 'SYSTEM TABLE' WHEN relkind = 'v' THEN 'VIEW'
            WHEN relpersistence = 't' THEN 'LOCAL TEMPORARY' ELSE 'TABLE' END AS table_type,
       NULL::text AS remarks
FROM relations;

CREATE FUNCTION stand_in.declared(type oid, modifier int) RETURNS text STABLE RETURN (
  SELECT CASE WHEN typname = 'float8' THEN 'float'
              WHEN typname LIKE 'time%' THEN typname || CASE WHEN modifier < 0 THEN '' ELSE '(' || modifier || ')' END
              ELSE translate(regexp_replace(format_type(type, modifier), '^(stand_in\.)?v_', ''), '_', ' ') END
  FROM pg_type WHERE oid = type);

CREATE VIEW stand_in.attributes AS
SELECT r.oid::int8 AS table_id, schema_name AS table_schema, name AS table_name, is_system_schema AS is_system_table,
       spelled(r.oid, attname) AS column_name,
       CASE WHEN typname = 'int8' THEN 'int'
            WHEN typname = '_int8' THEN 'array[int8](65000)'
            WHEN typname LIKE '\_%' THEN 'array[' || declared(typelem, atttypmod) || '](65000)'
            ELSE declared(atttypid, atttypmod)
       END AS data_type,
       CASE WHEN typname LIKE 'v\_%' THEN atttypmod WHEN typname = 'bool' THEN 1 WHEN typname = 'uuid' THEN 16
            WHEN typname = 'numeric' THEN ((atttypmod - 4 >> 16) / 19 + 1) * 8 ELSE 8 END AS data_type_length,
       CASE WHEN typname LIKE 'v\_%' THEN atttypmod END AS character_maximum_length,
       CASE WHEN typname = 'numeric' THEN atttypmod - 4 >> 16 END AS numeric_precision,
       CASE WHEN typname = 'numeric' THEN atttypmod - 4 & 65535 END AS numeric_scale,
       row_number() OVER (PARTITION BY r.oid ORDER BY attnum) AS ordinal_position,
       NOT attnotnull AS is_nullable,
       -- Vertica shows a default without the casts that PostgreSQL adds.
       regexp_replace(coalesce(pg_get_expr(adbin, adrelid), ''), '::((stand_in\.)?v_\w+|text|regclass)', '', 'g') AS column_default,
       ''::text AS column_set_using, attidentity <> '' AS is_identity
FROM relations r
JOIN pg_attribute ON attrelid = r.oid AND attnum > 0 AND NOT attisdropped
JOIN pg_type ON pg_type.oid = atttypid
LEFT JOIN pg_attrdef ON adrelid = r.oid AND adnum = attnum;

CREATE VIEW columns AS SELECT * FROM attributes WHERE table_id IN (SELECT table_id FROM tables);
CREATE VIEW view_columns AS SELECT * FROM attributes WHERE table_id IN (SELECT table_id FROM views);

CREATE FUNCTION stand_in.disabled_key(kind text, key anyelement) RETURNS bool IMMUTABLE LANGUAGE sql AS 'SELECT true';
CREATE VIEW constraint_columns AS
SELECT c.oid::int8 AS constraint_id, conrelid::int8 AS table_id, spelled(conrelid, attname) AS column_name,
       coalesce(disabled, contype::text) AS constraint_type, disabled IS NULL AS is_enabled
FROM pg_constraint c
JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey)
CROSS JOIN substring(pg_get_constraintdef(c.oid) FROM 'disabled_key\(''(.)') AS disabled;

-- The driver's getSchemas reads this.
CREATE SCHEMA v_internal;
CREATE VIEW v_internal.vs_schemata AS SELECT schema_name AS name FROM schemata;
