package io.github.camelvertica.contract;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.camelvertica.document.MissingValueException;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.testkit.Engine;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The options that fit messy fields to columns, and columns to fields. */
abstract class LoadFieldContract extends LoadingContract {

    private Map<String, Kind> kindsOf(String table) {
        Columns columns = ((Row) request("vertica-select:" + table + "?limit=1&outputType=SelectOne", null)).columns();
        return IntStream.range(0, columns.size())
                .boxed()
                .collect(toMap(columns.names()::get, i -> columns.types().get(i).kind()));
    }

    @Test
    void aMessyCsvFileLoadsWithOneUri() throws SQLException {
        db.execute(
                "CREATE TABLE t (airport_name VARCHAR(9), left_at TIMESTAMP, delay INT, price NUMERIC(6,2), source VARCHAR(9))");

        bodyOf(send(
                "vertica-load:t?strategy=append&inputFormat=csv&pattern.left_at=yyyy/MM/dd HH:mm&nullValues=NA,-&round=true&column.source=:#file",
                "Airport Name,leftAt,DELAY,price,source\nOslo,2001/01/31 00:47, NA ,12.345,forged\nRome,-,2.5,-0.005,\n",
                Map.of("file", "a.csv")));

        assertJson(
                rowsOf("t"),
                "[{airport_name: 'Oslo', left_at: '2001-01-31T00:47', delay: null, price: 12.35, source: 'a.csv'},"
                        + " {airport_name: 'Rome', left_at: null, delay: 3, price: -0.01, source: 'a.csv'}]");
        assertThat(loadFailure("t?strategy=append&column.source=:#file", "{delay: 1}"))
                .isInstanceOf(MissingValueException.class);
        assertThat(loadFailure("t?strategy=append&pattern.left=epochDays", "{delay: 1}"))
                .hasMessageContaining("Did you mean left_at?");
    }

    @Test
    void aChangeEventsEnvelopeLoadsWithOneUri() {
        String uri =
                "t?strategy=merge&primaryKey=id&incrementalKey=lsn&deleteWhen=$op = 'd'&onNewField=ignore&column.id=$after.id,$before.id"
                        + "&column.name=$after.name&column.born=$after.born&pattern.born=epochDays&column.lsn=$source.lsn";

        load(
                uri,
                "[{op: 'c', before: null, after: {id: 1, name: 'Ann', born: 19782}, source: {lsn: 9}},"
                        + " {op: 'c', before: null, after: {id: 2, name: 'Bo', born: null}, source: {lsn: 10}}]");
        load(
                uri,
                "[{op: 'u', after: {id: 1, name: 'Anna'}, source: {lsn: 11}, ts_ms: 5}, {op: 'd', before: {id: 2}, after: null, source: {lsn: 12}}]");

        assertJson(rowsOf("t"), "[{id: 1, name: 'Anna', born: '2024-02-29', lsn: 11}]");
    }

    @Test
    void aFieldOfTheColumnsOwnNameHasTheFirstClaimToIt() throws SQLException {
        db.execute("CREATE TABLE t (id INT, a_b INT, ab INT, first_seen INT)");

        load("t?strategy=append&onNewField=ignore", "[{_id: 9, id: 1, AB: 2, a_b: 3}, {_id: 2}]");

        assertJson(
                rowsOf("t"),
                "[{id: 1, a_b: 3, ab: 2, first_seen: null}, {id: 2, a_b: null, ab: null, first_seen: null}]");
        assertThat(loadFailure("t?strategy=append&onNewField=ignore", "{id: 1, 'a-b': 1}"))
                .hasMessageContaining("several columns");
        assertThat(loadFailure("t?strategy=append", "{firstSeen: 1, 'first seen': 2}"))
                .hasMessageContaining("given twice");
        assertThat(loadFailure("t?strategy=append&onNewField=ignore", "{colour: 'red'}"))
                .hasMessageContaining("no field that has a column");

        load("fresh?strategy=append", "[{user_id: 1, id: 1, _id: 2}, {userId: 2}]");
        assertJson(rowsOf("fresh"), "[{user_id: 1, id: 1, _id: 2}, {user_id: 2, id: null, _id: null}]");
    }

    @Test
    void typesAreInferredFromTextOnlyWhereNoValueChanges() {
        request(
                "vertica-load:t?strategy=append&inputFormat=csv&inferTypes=true&nullValues=NA&type.note=VARCHAR(5)",
                """
            n,price,ok,seen,at_utc,zip,phone,gene,mixed,blank,note
            10,2,TRUE,2024-02-29,2024-02-29 10:00:00 UTC,90210,4712,12E3,2024-02-30,,1
            NA,-0.50,false,,2024-02-29T10:00+01:00,00501,+4712,1,2024-02-29," ",2
            """);

        assertThat(kindsOf("t"))
                .containsAllEntriesOf(Map.of(
                        "n",
                        Kind.INTEGER,
                        "price",
                        Kind.DECIMAL,
                        "ok",
                        Kind.BOOLEAN,
                        "seen",
                        Kind.DATE,
                        "at_utc",
                        Kind.TIMESTAMP_TZ));
        assertThat(kindsOf("t"))
                .extractingByKeys("zip", "phone", "gene", "mixed", "blank", "note")
                .containsOnly(Kind.TEXT);
        assertJson(
                request("vertica-select:t?outputFields=zip,n,price&orderBy=zip", null),
                "[{zip: '00501', n: null, price: -0.5}, {zip: '90210', n: 10, price: 2}]");
    }

    @Test
    void aNewIncrementalKeyOrdersAsWhatItsTextSpells() {
        String merge = "vertica-load:t?strategy=merge&primaryKey=id&incrementalKey=version&inputFormat=csv";

        request(merge, "id,version,v\n01,9,old\n");
        request(merge, "id,version,v\n01,10,new\n01,8,older\n");

        assertJson(rowsOf("t"), "[{id: '01', version: 10, v: 'new'}]");
    }

    @Test
    void numbersOfAnySizeMakeANumericColumn() {
        request(
                "vertica-load:t?strategy=append",
                "[{\"id\": 1, \"p\": 3.2e-45}, {\"id\": 2, \"p\": 10.5}, {\"id\": 3, \"p\": 9.5}]");

        assertJson(
                request("vertica-select:t?orderBy=p", null),
                "[{id: 1, p: 3.2e-45}, {id: 3, p: 9.5}, {id: 2, p: 10.5}]");
    }

    @Test
    void anErrorNamesTheLimitTheColumnsTypeAndTheWayOut() throws SQLException {
        db.execute("CREATE TABLE t (id INT, price NUMERIC(6,2))");

        assertThat(loadFailure("t?strategy=append", "{price: 12.345}"))
                .hasMessageContainingAll("has 3 decimals", "(6,2) keeps 2", "round=true");
        assertThat(loadFailure("t?strategy=append&round=true", "{price: 9999.995}"))
                .hasMessageContaining("5 digits before the point")
                .hasMessageNotContaining("round=true");
        assertThat(loadFailure("t?strategy=append", "[{id: 1.5}, {id: 2.5}]"))
                .hasMessageContaining("Every document failed on id, so change its column")
                .hasMessageNotContaining("rejectUri");
        assertThat(loadFailure("t?strategy=append", "[{id: 1.5}, {id: 2.5}, {id: 3}]"))
                .hasMessageContainingAll("rejectUri", "round=true");
        assertThat(loadFailure("t?strategy=append", "[{id: 'n/a'}, {id: 3}]")).hasMessageContaining("nullValues");
        assertThat(loadFailure("t?strategy=append", "[{id: 1, x: 1}, {id: 2, x: 2}]"))
                .hasMessageContaining("onNewField")
                .hasMessageNotContaining("rejectUri");
    }

    @Test
    void longerTextWidensItsColumn() throws SQLException {
        assumeTrue(
                db.engine().isVertica() || db.engine() == Engine.POSTGRESQL,
                "The manual claims it for no other database");
        db.execute("CREATE TABLE t (id INT, code VARCHAR(2))", "INSERT INTO t VALUES (1, 'ab')");

        load("t?strategy=append&widenColumns=true", "[{id: 2, code: 'åäö'}, {id: 3, code: 'abcd'}]");

        assertJson(db.column("SELECT code FROM t ORDER BY id"), "['ab', 'åäö', 'abcd']");
    }

    @Test
    void aKeyThatIsTooFineIsNeverOrderedAsText() {
        String merge = "vertica-load:t?strategy=merge&primaryKey=id&incrementalKey=seen";
        Map<String, Object> document = Map.of("id", 1, "seen", Instant.parse("2024-01-01T00:00:00.0000005Z"));

        assertThat(failure(merge, document)).hasMessageContaining("round=true");
        request(merge + "&round=true", document);

        assertJson(rowsOf("t"), "[{id: 1, seen: '2024-01-01T00:00:00.000001Z'}]");
    }
}
