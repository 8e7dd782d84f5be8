-- The statements that each step has the driver execute. They are exact, but for the line breaks.
-- To accept a change, run the tests with -Dapprove=true and review the difference.

-- An append
--   vertica-load:people?strategy=append
--   body: [{id: 5, name: 'Eve'}]
SHOW CREATE TABLE `people`;
INSERT INTO `people` (`id`, `name`)
VALUES (5, 'Eve');

-- A replace
--   vertica-load:people?strategy=replace
--   body: [{id: 1, name: 'Ann'}]
SHOW CREATE TABLE `people`;
SHOW TABLES LIKE 'camel_vertica_stage_*';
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
MERGE INTO `people` t USING (SELECT *
FROM inline(array(struct(?, ?, 1), struct(?, ?, 2))) AS keys (`id`, `name`, `load_place`)) s ON t.`id` = s.`id` WHEN MATCHED THEN UPDATE SET `name` = s.`name` WHEN NOT MATCHED THEN INSERT (`id`, `name`)
VALUES (s.`id`, s.`name`);

-- A merge of partial documents whose keys may repeat
--   vertica-load:people?strategy=merge&primaryKey=id&incrementalKey=score
--   body: [{id: 2, score: 1, name: 'Bo'}, {id: 1, score: 2}]
SHOW CREATE TABLE `people`;
MERGE INTO `people` t USING (SELECT *
FROM inline(array(struct(?, ?, CAST(? AS DECIMAL(6, 2)), CAST(NULL AS STRING), 1), struct(?, CAST(NULL AS STRING), CAST(? AS DECIMAL(6, 2)), ?, 2))) AS keys (`id`, `name`, `score`, `load_shape`, `load_place`)) s ON t.`id` = s.`id` WHEN MATCHED AND (t.`score` IS NULL OR s.`score` >= t.`score`) THEN UPDATE SET `name` = CASE WHEN SUBSTRING(COALESCE(s.`load_shape`, '1101W'), 2, 1) = '1' THEN s.`name` ELSE t.`name` END, `score` = s.`score` WHEN NOT MATCHED THEN INSERT (`id`, `name`, `score`)
VALUES (s.`id`, s.`name`, s.`score`);

-- A window
--   vertica-load:events?strategy=delete+insert&incrementalKey=day&intervalStart=2024-01-01
--   body: [{day: '2024-01-02'}]
SHOW CREATE TABLE `events`;
CREATE TABLE IF NOT EXISTS `camel_vertica_stage_N` (`day` DATE, `seen` TIMESTAMP_NTZ, `sent` TIMESTAMP, `opens` VARCHAR(40), `took` VARCHAR(40), `token` VARCHAR(40), `done` BOOLEAN, `ratio` FLOAT, `load_place` BIGINT, `load_shape` STRING) USING DELTA;
INSERT INTO `camel_vertica_stage_N` (`day`, `seen`, `sent`, `opens`, `took`, `token`, `done`, `ratio`, `load_place`, `load_shape`)
VALUES (CAST('2024-01-02' AS DATE), NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL);
MERGE INTO `events` t USING `camel_vertica_stage_N` s ON FALSE WHEN NOT MATCHED THEN INSERT (`day`)
VALUES (s.`day`) WHEN NOT MATCHED BY SOURCE AND `day` >= CAST(? AS DATE) AND `day` <= CAST(? AS DATE) THEN DELETE;
DROP TABLE IF EXISTS `camel_vertica_stage_N`;

-- A new table of one column
--   vertica-load:made?strategy=append
--   body: {name: ''}
SHOW CREATE TABLE `made`;
CREATE TABLE IF NOT EXISTS `made` (`name` STRING) USING DELTA;
SHOW CREATE TABLE `made`;
INSERT INTO `made` (`name`)
VALUES ('');

-- A new column
--   vertica-load:made?strategy=append&onNewField=add
--   body: {price: 1.5}
SHOW CREATE TABLE `made`;
ALTER TABLE `made` ADD COLUMN `price` DECIMAL(38, 18);
SHOW CREATE TABLE `made`;
INSERT INTO `made` (`price`)
VALUES (CAST('1.500000000000000000' AS DECIMAL(38, 18)));
