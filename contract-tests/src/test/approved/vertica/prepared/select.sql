-- The statements that each step has the driver execute. They are exact, but for the line breaks.
-- To accept a change, run the tests with -Dapprove=true and review the difference.
--
-- These pages of Vertica's manual, at docs.vertica.com, allow them:
--   SELECT
--   LABEL
--   IN
--   LIMIT clause
--   OFFSET clause

-- A whole table
--   vertica-select:people
--   body: {}
SELECT /*+LABEL('people')*/ *
FROM "people";

-- Every clause
--   vertica-select:people?label=Ann's page&outputFields=id, name&where=city = $city&orderBy=id DESC&limit=$size&offset=1
--   body: {city: "O'Fallon", size: 10}
SELECT /*+LABEL('Ann''s page')*/ id, name
FROM "people"
WHERE (city = ?)
ORDER BY id DESC
LIMIT 10 OFFSET 1;

-- One row: a second is enough to fail
--   vertica-select:people?outputType=SelectOne&where=id = $id
--   body: {id: -1}
SELECT /*+LABEL('people')*/ *
FROM "people"
WHERE (id = ?)
LIMIT 2;

-- A list
--   vertica-select:people?where=id IN ($ids)
--   body: {ids: [1, 2, 3]}
SELECT /*+LABEL('people')*/ *
FROM "people"
WHERE (id IN (?, ?, ?));

-- An empty list
--   vertica-select:people?where=id IN ($ids)
--   body: {ids: []}
SELECT /*+LABEL('people')*/ *
FROM "people"
WHERE (id IN (CAST(NULL AS INT)) IS TRUE);

-- An optional filter
--   vertica-select:people?missingAsNull=true&where=$id IS NULL OR id = $id
--   body: {}
SELECT /*+LABEL('people')*/ *
FROM "people"
WHERE (NULL IS NULL OR id = ?);

-- A number that is finer than its column
--   vertica-select:people?where=id < $n
--   body: {n: 1.9}
SELECT /*+LABEL('people')*/ *
FROM "people"
WHERE (id < ?::VARCHAR(128)::NUMERIC(18,1));

-- A table with a TIME column
--   vertica-select:events
--   body: {}
SELECT /*+LABEL('events')*/ * , CAST("opens" AS VARCHAR) AS "#text0"
FROM "events";
