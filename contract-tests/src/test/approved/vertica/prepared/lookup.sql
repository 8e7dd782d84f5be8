-- The statements that each step has the driver execute. They are exact, but for the line breaks.
-- To accept a change, run the tests with -Dapprove=true and review the difference.
--
-- These pages of Vertica's manual, at docs.vertica.com, allow them:
--   SELECT
--   LABEL
--   IN
--   UNION clause
--   LIMIT clause
--   Window order clause
--   NULL sort order

-- One document
--   vertica-lookup:people?cache=never&onMiss=passThrough&keys=id
--   body: {id: 1}
SELECT /*+LABEL('people')*/ *
FROM "people"
WHERE "id" = ?
LIMIT 2;

-- Integer keys
--   vertica-lookup:people?cache=never&onMiss=passThrough&keys=id
--   body: [{id: 1}, {id: 2}]
SELECT /*+LABEL('people')*/ *, "id" AS "#tag1"
FROM "people"
WHERE "id" IN (?, ?)
LIMIT 102000;

-- Keys of two numbers
--   vertica-lookup:people?cache=never&onMiss=passThrough&keys=id,score&outputFields=name
--   body: [{id: 1, score: 1.5}, {id: 2, score: 2}]
SELECT /*+LABEL('people')*/ name, "id" AS "#tag1", "score" AS "#tag2"
FROM "people"
WHERE ("id", "score") IN ((?, ?), (?, ?))
LIMIT 102000;

-- Text keys, which only the database can match
--   vertica-lookup:people?cache=never&onMiss=passThrough&keys=city&matches=all&orderBy=id
--   body: [{city: 'Oslo'}, {city: 'Rome'}]
SELECT /*+LABEL('people')*/ "people".*, "#ordinal" AS "#tag1"
FROM (SELECT ?::VARCHAR(128) AS "#key1", 1 AS "#ordinal"
UNION ALL SELECT ?::VARCHAR(128), 2) AS "#keys"
CROSS JOIN "people"
WHERE "city" = "#key1"
ORDER BY id
LIMIT 102000;

-- A condition that differs by document
--   vertica-lookup:people?cache=never&onMiss=passThrough&where=id > $id&outputFields=name&matches=all
--   body: [{id: 1}, {id: 2}]
SELECT /*+LABEL('people')*/ name, "#ordinal" AS "#tag1"
FROM (SELECT ?::INT AS "#key1", 1 AS "#ordinal"
UNION ALL SELECT ?::INT, 2) AS "#keys"
CROSS JOIN "people"
WHERE (id > "#key1")
LIMIT 102000;

-- The first match
--   vertica-lookup:people?cache=never&onMiss=passThrough&keys=city&outputFields=name&matches=first&orderBy=score DESC
--   body: [{city: 'Oslo'}, {city: 'Rome'}]
SELECT /*+LABEL('people')*/ *
FROM (SELECT name, "#ordinal" AS "#tag1", ROW_NUMBER() OVER (PARTITION BY "#ordinal"
ORDER BY score DESC NULLS LAST) AS "#rank"
FROM (SELECT ?::VARCHAR(128) AS "#key1", 1 AS "#ordinal"
UNION ALL SELECT ?::VARCHAR(128), 2) AS "#keys"
CROSS JOIN "people"
WHERE "city" = "#key1") AS "#ranked"
WHERE "#rank" = 1
LIMIT 102000;

-- An aggregate: the first query finds out that it is one
--   vertica-lookup:people?cache=never&onMiss=passThrough&keys=city&outputValue=MAX(id)
--   body: [{city: 'Oslo'}, {city: 'Rome'}]
SELECT /*+LABEL('people')*/ MAX(id)
FROM "people"
WHERE 1 = 0;
SELECT /*+LABEL('people')*/ MAX(id), "#ordinal" AS "#tag1"
FROM (SELECT ?::VARCHAR(128) AS "#key1", 1 AS "#ordinal"
UNION ALL SELECT ?::VARCHAR(128), 2) AS "#keys"
CROSS JOIN "people"
WHERE "city" = "#key1"
GROUP BY "#ordinal"
LIMIT 102000;

-- A preloaded table
--   vertica-lookup:people?keys=id&outputFields=name&preload=true
--   body: [{id: 1}, {id: 2}]
SELECT /*+LABEL('people')*/ name, "id" AS "#tag1", DENSE_RANK() OVER (ORDER BY "id") AS "#tag2"
FROM "people"
WHERE "id" IS NOT NULL
LIMIT 100001;
