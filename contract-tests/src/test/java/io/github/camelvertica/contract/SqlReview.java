package io.github.camelvertica.contract;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

/** Compares the SQL of each operation with its approved file. A subclass says which database, and where its files are. */
abstract class SqlReview extends Contract {
    private static final String LOOKUP = "vertica-lookup:people?cache=never&onMiss=passThrough&";

    private final String directory;
    private ApprovedSql approved;

    SqlReview(String directory) {
        this.directory = directory;
    }

    @BeforeEach
    void createTables(TestInfo test) throws SQLException {
        createPeople();
        db.execute("CREATE TABLE events (day DATE, seen TIMESTAMP, sent TIMESTAMPTZ, opens " + orText("TIME")
                + ", took " + orText("INTERVAL") + ", token " + orText("UUID") + ", done BOOLEAN, ratio FLOAT)");
        approved = new ApprovedSql(
                directory + "/" + test.getTestMethod().orElseThrow().getName());
    }

    private String orText(String type) {
        return hasType(type) ? type : "VARCHAR(40)";
    }

    private void show(String title, String uri, String body) {
        spy.takeStatements();
        request(uri, json(body));
        approved.add(List.of(title, "  " + uri, "  body: " + body), spy.takeStatements());
    }

    /** What has run since this was last called. The spy misses a COPY, which a subclass may be able to see. */
    List<String> takeLoadStatements() {
        return spy.takeStatements();
    }

    /** Comment lines that say where the database's manual allows these statements. */
    String sourcesFor(List<String> statements) {
        return "";
    }

    void verify() throws IOException {
        approved.verify(this::sourcesFor);
    }

    void showLoad(String title, String uri, String body) {
        takeLoadStatements();
        request(uri, json(body));
        approved.add(
                List.of(title, "  " + uri, "  body: " + body),
                takeLoadStatements().stream()
                        .map(sql -> sql.replaceAll("(camel_vertica_[a-z]+)_[0-9a-f_]{32,}", "$1_N"))
                        .toList());
    }

    @Test
    void load() throws IOException {
        String load = "vertica-load:people?strategy=";
        showLoad("An append", load + "append", "[{id: 5, name: 'Eve'}]");
        showLoad("A replace", load + "replace", "[{id: 1, name: 'Ann'}]");
        showLoad(
                "A merge of keys that ascend",
                load + "merge&primaryKey=id",
                "[{id: 1, name: 'A'}, {id: 2, name: 'B'}]");
        showLoad(
                "A merge of partial documents whose keys may repeat",
                load + "merge&primaryKey=id&incrementalKey=score",
                "[{id: 2, score: 1, name: 'Bo'}, {id: 1, score: 2}]");
        showLoad(
                "A window",
                "vertica-load:events?strategy=delete+insert&incrementalKey=day&intervalStart=2024-01-01",
                "[{day: '2024-01-02'}]");
        showLoad("A new table of one column", "vertica-load:made?strategy=append", "{name: ''}");
        showLoad("A new column", "vertica-load:made?strategy=append&onNewField=add", "{price: 1.5}");
        verify();
    }

    /** Ids, times and epochs differ from run to run. */
    private void showCheckpoint(String title, String uri, Runnable action) {
        takeLoadStatements();
        action.run();
        approved.add(
                List.of(title, "  " + uri),
                takeLoadStatements().stream()
                        .map(sql -> sql.replaceAll("'\\p{XDigit}{8}-[-\\p{XDigit}]{27}'", "'ID'")
                                .replaceAll("'\\d{4}-\\d\\d-\\d\\d [^']+'", "'TIME'"))
                        .map(sql -> title.contains("commits") ? sql.replaceAll("(epoch (?:>|<=) |')\\d+", "$1N") : sql)
                        .toList());
    }

    @Test
    void checkpoint() throws Exception {
        needs(Capability.TRANSACTIONS);
        String insert =
                "sql-execute:add?sql=INSERT INTO people (id) VALUES ($id)&checkpoint=feed&checkpointKey=$part&position=$id";
        showCheckpoint("The first position, with its table", insert, () -> request(insert, json("{part: 0, id: 5}")));
        showCheckpoint("A later position", insert, () -> request(insert, json("{part: 0, id: 6}")));
        showPoll(
                "A poll by a column",
                "vertica-select:people?checkpoint=ids&incrementalKey=id&lag=0s&outputType=SelectList");
        if (db.engine().isVertica()) {
            showPoll("A poll by commits", "vertica-select:people?checkpoint=epochs&outputType=SelectList");
        }
        verify();
    }

    /** The second, which has a position to start from. */
    private void showPoll(String title, String uri) throws Exception {
        routes(route -> route.from(uri + "&startScheduler=false").routeId(title).to("direct:out"));
        Runnable poll = (Runnable) context.getRoute(title).getConsumer();
        poll.run();
        db.execute("INSERT INTO people (id) SELECT MAX(id) + 1 FROM people");
        showCheckpoint(title, uri, poll);
    }

    @Test
    void select() throws IOException {
        show("A whole table", "vertica-select:people", "{}");
        show(
                "Every clause",
                "vertica-select:people?label=Ann's page&outputFields=id, name&where=city = $city&orderBy=id DESC&limit=$size&offset=1",
                "{city: \"O'Fallon\", size: 10}");
        show(
                "One row: a second is enough to fail",
                "vertica-select:people?outputType=SelectOne&where=id = $id",
                "{id: -1}");
        show("A list", "vertica-select:people?where=id IN ($ids)", "{ids: [1, 2, 3]}");
        show("An empty list", "vertica-select:people?where=id IN ($ids)", "{ids: []}");
        show("An optional filter", "vertica-select:people?missingAsNull=true&where=$id IS NULL OR id = $id", "{}");
        show("A number that is finer than its column", "vertica-select:people?where=id < $n", "{n: 1.9}");
        show("A table with a TIME column", "vertica-select:events", "{}");
        verify();
    }

    @Test
    void lookup() throws IOException {
        String ids = "[{id: 1}, {id: 2}]";
        String cities = "[{city: 'Oslo'}, {city: 'Rome'}]";
        show("One document", LOOKUP + "keys=id", "{id: 1}");
        show("Integer keys", LOOKUP + "keys=id", ids);
        show(
                "Keys of two numbers",
                LOOKUP + "keys=id,score&outputFields=name",
                "[{id: 1, score: 1.5}, {id: 2, score: 2}]");
        show("Text keys, which only the database can match", LOOKUP + "keys=city&matches=all&orderBy=id", cities);
        show("A condition that differs by document", LOOKUP + "where=id > $id&outputFields=name&matches=all", ids);
        show("The first match", LOOKUP + "keys=city&outputFields=name&matches=first&orderBy=score DESC", cities);
        show(
                "An aggregate: the first query finds out that it is one",
                LOOKUP + "keys=city&outputValue=MAX(id)",
                cities);
        show("A preloaded table", "vertica-lookup:people?keys=id&outputFields=name&preload=true", ids);
        verify();
    }

    @Test
    void execute() throws IOException {
        String insert = "sql-execute:add?sql=INSERT INTO people (id, name) VALUES ($id, $name)";
        String event =
                "sql-execute:log?sql=INSERT INTO events VALUES ($day, $seen, $sent, $opens, $took, $token, $done, $ratio)";
        show("One document", insert, "{id: 5, name: 'a\\\\b'}");
        show("Many documents. A JDBC batch is shown once", insert, "[{id: 6, name: 'Fay'}, {id: 7, name: null}]");
        show(
                "An update",
                "sql-execute:rate?sql=UPDATE people SET score = $score WHERE id = $id",
                "[{id: 1, score: 2.5}, {id: 2, score: 3}]");
        show(
                "Each type",
                event,
                "{day: '2024-02-29', seen: '2024-02-29T12:00', sent: '2024-02-29T12:00+01:00', opens: '09:00', took: 'PT26H',"
                        + " token: '123e4567-e89b-12d3-a456-426614174000', done: true, ratio: 0.1}");
        show(
                "A time that the JVM's zone skips, and one with microseconds",
                "sql-execute:log?sql=INSERT INTO events (seen, opens) VALUES ($seen, $opens)",
                "{seen: '2024-03-10T02:30', opens: '09:00:00.000001'}");
        show(
                "A script",
                "sql-execute:renew?sql=CREATE TABLE archive (id INT); DELETE FROM people WHERE id = $id",
                "{id: 5}");
        verify();
    }
}
