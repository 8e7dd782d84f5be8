-- The statements that each step has the driver execute. They are exact, but for the line breaks.
-- To accept a change, run the tests with -Dapprove=true and review the difference.
--
-- These pages of Vertica's manual, at docs.vertica.com, allow them:
--   SELECT
--   INSERT
--   UPDATE
--   DELETE
--   COPY
--   CREATE TEMPORARY TABLE
--   SHOW
--   COMMIT
--   LABEL
--   IN
--   COLUMNS
--   CONSTRAINT_COLUMNS

-- Many documents
--   sql-execute:many?sql=INSERT INTO stock VALUES ($id, 0)
--   body: [{id: 0}, {id: 1}, {id: 2}, {id: 3}, {id: 4}, {id: 5}, {id: 6}, {id: 7}, {id: 8}, {id: 9}, {id: 10}, {id: 11}, {id: 12}, {id: 13}, {id: 14}, {id: 15}, {id: 16}, {id: 17}, {id: 18}, {id: 19}]
INSERT /*+LABEL('many')*/ INTO stock
VALUES (0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0), (7, 0), (8, 0), (9, 0), (10, 0), (11, 0), (12, 0), (13, 0), (14, 0), (15, 0), (16, 0), (17, 0), (18, 0), (19, 0);

-- Many documents
--   sql-execute:many?sql=UPDATE stock SET n = 1 WHERE id = $id
--   body: [{id: 0}, {id: 1}, {id: 2}, {id: 3}, {id: 4}, {id: 5}, {id: 6}, {id: 7}, {id: 8}, {id: 9}, {id: 10}, {id: 11}, {id: 12}, {id: 13}, {id: 14}, {id: 15}, {id: 16}, {id: 17}, {id: 18}, {id: 19}]
SELECT /*+LABEL('many')*/ column_name, data_type, CASE WHEN column_set_using <> '' THEN 'DEFAULT' ELSE column_default END, NOT is_nullable, is_identity, t.table_schema
FROM v_catalog.columns t
WHERE LOWER(t.table_name) = LOWER('stock'::VARCHAR(128))
ORDER BY ordinal_position;
SHOW SEARCH_PATH;
SELECT /*+LABEL('many')*/ c.constraint_id, c.constraint_type, c.is_enabled, c.column_name, t.table_schema
FROM v_catalog.tables t LEFT JOIN v_catalog.constraint_columns c ON c.table_id = t.table_id
WHERE LOWER(t.table_name) = LOWER('stock'::VARCHAR(128));
SHOW SEARCH_PATH;
CREATE LOCAL TEMPORARY TABLE IF NOT EXISTS "camel_vertica_stage_N" ("#0" INT, "#1" INT) ON COMMIT DELETE ROWS;
COPY /*+LABEL('many')*/ "camel_vertica_stage_N" ("#0", "#1")
FROM local STDIN DELIMITER '|' NULL E'\003' ENFORCELENGTH ABORT ON ERROR returnrejected NO COMMIT;
UPDATE /*+LABEL('many')*/ stock SET n = 1 
FROM "camel_vertica_stage_N"
WHERE "#1" = 0 AND id = "#0";
commit;

-- Many documents
--   sql-execute:many?sql=DELETE FROM stock WHERE id = $id
--   body: [{id: 0}, {id: 1}, {id: 2}, {id: 3}, {id: 4}, {id: 5}, {id: 6}, {id: 7}, {id: 8}, {id: 9}, {id: 10}, {id: 11}, {id: 12}, {id: 13}, {id: 14}, {id: 15}, {id: 16}, {id: 17}, {id: 18}, {id: 19}]
SELECT /*+LABEL('many')*/ column_name, data_type, CASE WHEN column_set_using <> '' THEN 'DEFAULT' ELSE column_default END, NOT is_nullable, is_identity, t.table_schema
FROM v_catalog.columns t
WHERE LOWER(t.table_name) = LOWER('stock'::VARCHAR(128))
ORDER BY ordinal_position;
SHOW SEARCH_PATH;
SELECT /*+LABEL('many')*/ c.constraint_id, c.constraint_type, c.is_enabled, c.column_name, t.table_schema
FROM v_catalog.tables t LEFT JOIN v_catalog.constraint_columns c ON c.table_id = t.table_id
WHERE LOWER(t.table_name) = LOWER('stock'::VARCHAR(128));
SHOW SEARCH_PATH;
COPY /*+LABEL('many')*/ "camel_vertica_stage_N" ("#0", "#1")
FROM local STDIN DELIMITER '|' NULL E'\003' ENFORCELENGTH ABORT ON ERROR returnrejected NO COMMIT;
DELETE /*+LABEL('many')*/
FROM stock 
WHERE (id) IN (SELECT "#0"
FROM "camel_vertica_stage_N"
WHERE "#1" = 0);
commit;
