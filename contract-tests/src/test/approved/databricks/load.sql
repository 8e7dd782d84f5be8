-- The statements that each step has the driver execute. They are exact, but for the line breaks.
-- To accept a change, run the tests with -Dapprove=true and review the difference.

-- An append
--   vertica-load:people?strategy=append
--   body: [{id: 5, name: 'Eve'}]
SHOW CREATE TABLE `people`;
SELECT table_schema, table_name
FROM system.information_schema.tables
WHERE table_catalog = current_catalog();
CREATE TABLE IF NOT EXISTS `camel_vertica_stage_N` (`id` INT, `name` VARCHAR(20), `city` VARCHAR(20), `score` DECIMAL(6,2), `load_place` BIGINT, `load_shape` STRING) USING DELTA;
INSERT INTO `camel_vertica_stage_N` (`id`, `name`, `city`, `score`, `load_place`, `load_shape`)
VALUES (5, 'Eve', NULL, NULL, 0, NULL);
INSERT INTO `people` (`id`, `name`) SELECT s.`id`, s.`name`
FROM `camel_vertica_stage_N` s;
DROP TABLE IF EXISTS `camel_vertica_stage_N`;

-- A replace
--   vertica-load:people?strategy=replace
--   body: [{id: 1, name: 'Ann'}]
SHOW CREATE TABLE `people`;
SELECT table_schema, table_name
FROM system.information_schema.tables
WHERE table_catalog = current_catalog();
CREATE TABLE IF NOT EXISTS `camel_vertica_stage_N` (`id` INT, `name` VARCHAR(20), `city` VARCHAR(20), `score` DECIMAL(6,2), `load_place` BIGINT, `load_shape` STRING) USING DELTA;
INSERT INTO `camel_vertica_stage_N` (`id`, `name`, `city`, `score`, `load_place`, `load_shape`)
VALUES (1, 'Ann', NULL, NULL, 0, NULL);
INSERT OVERWRITE `people` (`id`, `name`) SELECT s.`id`, s.`name`
FROM `camel_vertica_stage_N` s;
DROP TABLE IF EXISTS `camel_vertica_stage_N`;

-- A merge of keys that ascend
--   vertica-load:people?strategy=merge&primaryKey=id
--   body: [{id: 1, name: 'A'}, {id: 2, name: 'B'}]
SHOW CREATE TABLE `people`;
SELECT table_schema, table_name
FROM system.information_schema.tables
WHERE table_catalog = current_catalog();
CREATE TABLE IF NOT EXISTS `camel_vertica_stage_N` (`id` INT, `name` VARCHAR(20), `city` VARCHAR(20), `score` DECIMAL(6,2), `load_place` BIGINT, `load_shape` STRING) USING DELTA;
INSERT INTO `camel_vertica_stage_N` (`id`, `name`, `city`, `score`, `load_place`, `load_shape`)
VALUES (1, 'A', NULL, NULL, 0, NULL), (2, 'B', NULL, NULL, 1, NULL);
MERGE INTO `people` t USING `camel_vertica_stage_N` s ON t.`id` = s.`id` WHEN MATCHED THEN UPDATE SET `name` = s.`name` WHEN NOT MATCHED THEN INSERT (`id`, `name`)
VALUES (s.`id`, s.`name`);
DROP TABLE IF EXISTS `camel_vertica_stage_N`;

-- A merge of partial documents whose keys may repeat
--   vertica-load:people?strategy=merge&primaryKey=id&incrementalKey=score
--   body: [{id: 2, score: 1, name: 'Bo'}, {id: 1, score: 2}]
SHOW CREATE TABLE `people`;
SELECT table_schema, table_name
FROM system.information_schema.tables
WHERE table_catalog = current_catalog();
CREATE TABLE IF NOT EXISTS `camel_vertica_stage_N` (`id` INT, `name` VARCHAR(20), `city` VARCHAR(20), `score` DECIMAL(6,2), `load_place` BIGINT, `load_shape` STRING) USING DELTA;
INSERT INTO `camel_vertica_stage_N` (`id`, `name`, `city`, `score`, `load_place`, `load_shape`)
VALUES (2, 'Bo', NULL, CAST('1.00' AS DECIMAL(6, 2)), 0, NULL), (1, NULL, NULL, CAST('2.00' AS DECIMAL(6, 2)), 1, '1001');
SELECT MIN(`score`), MAX(`score`)
FROM `camel_vertica_stage_N`;
MERGE INTO `people` t USING (SELECT *
FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY `id`
ORDER BY CASE WHEN `score` IS NULL THEN 1 ELSE 0 END, `score` DESC, `load_place` DESC) AS `load_rank`
FROM `camel_vertica_stage_N`) ranked
WHERE `load_rank` = 1) s ON t.`id` = s.`id` WHEN MATCHED AND (t.`score` IS NULL OR s.`score` >= t.`score`) THEN UPDATE SET `name` = CASE WHEN SUBSTRING(COALESCE(s.`load_shape`, '1101'), 2, 1) = '1' THEN s.`name` ELSE t.`name` END, `score` = s.`score` WHEN NOT MATCHED THEN INSERT (`id`, `name`, `score`)
VALUES (s.`id`, s.`name`, s.`score`);
DROP TABLE IF EXISTS `camel_vertica_stage_N`;

-- A window
--   vertica-load:events?strategy=delete+insert&incrementalKey=day&intervalStart=2024-01-01
--   body: [{day: '2024-01-02'}]
SHOW CREATE TABLE `events`;
SELECT table_schema, table_name
FROM system.information_schema.tables
WHERE table_catalog = current_catalog();
CREATE TABLE IF NOT EXISTS `camel_vertica_stage_N` (`day` DATE, `seen` TIMESTAMP_NTZ, `sent` TIMESTAMP, `opens` VARCHAR(40), `took` VARCHAR(40), `token` VARCHAR(40), `done` BOOLEAN, `ratio` FLOAT, `load_place` BIGINT, `load_shape` STRING) USING DELTA;
INSERT INTO `camel_vertica_stage_N` (`day`, `seen`, `sent`, `opens`, `took`, `token`, `done`, `ratio`, `load_place`, `load_shape`)
VALUES (CAST('2024-01-02' AS DATE), NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL);
SELECT MIN(`day`), MAX(`day`)
FROM `camel_vertica_stage_N`;
MERGE INTO `events` t USING (SELECT *
FROM (SELECT s.`day`
FROM `camel_vertica_stage_N` s) AS staged (`day`)) s ON FALSE WHEN NOT MATCHED THEN INSERT (`day`)
VALUES (s.`day`) WHEN NOT MATCHED BY SOURCE AND `day` >= CAST(? AS DATE) AND `day` <= CAST(? AS DATE) THEN DELETE;
DROP TABLE IF EXISTS `camel_vertica_stage_N`;

-- A new table of one column
--   vertica-load:made?strategy=append
--   body: {name: ''}
SHOW CREATE TABLE `made`;
CREATE TABLE IF NOT EXISTS `made` (`name` STRING) USING DELTA;
SHOW CREATE TABLE `made`;
SELECT table_schema, table_name
FROM system.information_schema.tables
WHERE table_catalog = current_catalog();
CREATE TABLE IF NOT EXISTS `camel_vertica_stage_N` (`name` STRING, `load_place` BIGINT, `load_shape` STRING) USING DELTA;
INSERT INTO `camel_vertica_stage_N` (`name`, `load_place`, `load_shape`)
VALUES ('', 0, NULL);
INSERT INTO `made` (`name`) SELECT s.`name`
FROM `camel_vertica_stage_N` s;
DROP TABLE IF EXISTS `camel_vertica_stage_N`;

-- A new column
--   vertica-load:made?strategy=append&onNewField=add
--   body: {price: 1.5}
SHOW CREATE TABLE `made`;
ALTER TABLE `made` ADD COLUMN `price` DECIMAL(38, 18);
SHOW CREATE TABLE `made`;
SELECT table_schema, table_name
FROM system.information_schema.tables
WHERE table_catalog = current_catalog();
CREATE TABLE IF NOT EXISTS `camel_vertica_stage_N` (`name` STRING, `price` DECIMAL(38,18), `load_place` BIGINT, `load_shape` STRING) USING DELTA;
INSERT INTO `camel_vertica_stage_N` (`name`, `price`, `load_place`, `load_shape`)
VALUES (NULL, CAST('1.500000000000000000' AS DECIMAL(38, 18)), 0, NULL);
INSERT INTO `made` (`price`) SELECT s.`price`
FROM `camel_vertica_stage_N` s;
DROP TABLE IF EXISTS `camel_vertica_stage_N`;
