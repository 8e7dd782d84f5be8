-- The statements that each step has the driver execute. They are exact, but for the line breaks.
-- To accept a change, run the tests with -Dapprove=true and review the difference.

-- A whole table
--   vertica-select:people
--   body: {}
SELECT *
FROM `people`;

-- Every clause
--   vertica-select:people?label=Ann's page&outputFields=id, name&where=city = $city&orderBy=id DESC&limit=$size&offset=1
--   body: {city: "O'Fallon", size: 10}
SELECT id, name
FROM `people`
WHERE (city = ?)
ORDER BY id DESC
LIMIT 10 OFFSET 1;

-- One row: a second is enough to fail
--   vertica-select:people?outputType=SelectOne&where=id = $id
--   body: {id: -1}
SELECT *
FROM `people`
WHERE (id = ?)
LIMIT 2;

-- A list
--   vertica-select:people?where=id IN ($ids)
--   body: {ids: [1, 2, 3]}
SELECT *
FROM `people`
WHERE (id IN (?, ?, ?));

-- An empty list
--   vertica-select:people?where=id IN ($ids)
--   body: {ids: []}
SELECT *
FROM `people`
WHERE (id IN (SELECT CAST(NULL AS INT)
WHERE 1 = 0));

-- An optional filter
--   vertica-select:people?missingAsNull=true&where=$id IS NULL OR id = $id
--   body: {}
SELECT *
FROM `people`
WHERE (NULL IS NULL OR id = CAST(? AS INT));

-- A number that is finer than its column
--   vertica-select:people?where=id < $n
--   body: {n: 1.9}
SELECT *
FROM `people`
WHERE (id < CAST(? AS DECIMAL(18, 1)));

-- A table with a TIME column
--   vertica-select:events
--   body: {}
SELECT * , CAST(`seen` AS STRING) AS `#text0`, CAST(`sent` AS STRING) AS `#text1`
FROM `events`;
