package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DialectSource;
import io.github.camelvertica.spi.LoadSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.Tables;
import io.github.camelvertica.spi.Traits;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.apache.camel.spi.Registry;
import org.junit.jupiter.api.Test;

/**
 * The strategies on a stand-in for a plainer database: PostgreSQL, used without transactions, COPY, temporary tables or
 * conditions in a MERGE, and with few parameters in a statement.
 */
@OnDatabase(Engine.POSTGRESQL)
class LoadQuirksTest extends LoadStrategyContract {
    private static final int MAX_PARAMETERS = 16;

    @Override
    protected void bindToRegistry(Registry registry) throws Exception {
        super.bindToRegistry(registry);
        Dialect postgres = account.dialect();
        Dialect plain = overriding(
                Dialect.class,
                postgres,
                Map.of("loader", new PlainLoader(postgres.tables()), "traits", new Traits(MAX_PARAMETERS, 10, 100)));
        DialectSource source = () -> plain;
        registry.bind("db", DataSource.class, overriding(DataSource.class, spy.dataSource(), Map.of("unwrap", source)));
    }

    private static <T> T overriding(Class<T> type, T target, Map<String, Object> results) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> results.containsKey(method.getName())
                        ? results.get(method.getName())
                        : method.invoke(target, arguments)));
    }

    @Test
    void manyRowsAreStagedInSmallInsertsAndAppliedInOne() throws SQLException {
        db.execute("CREATE TABLE t (id INT, v TEXT)");

        request("vertica-load:t?strategy=append", numbered(10, id -> {}));

        assertThat(spy.takeStatements())
                .filteredOn(sql -> sql.startsWith("INSERT"))
                .map(sql -> sql.startsWith("INSERT INTO \"t\"") ? "target" : "staging")
                .containsExactly("staging", "staging", "staging", "target");
        assertThat(db.value("SELECT COUNT(*) FROM t")).isEqualTo(10L);
    }

    @Test
    void aMergeHasBothClausesAndNoConditions() throws SQLException {
        db.execute("CREATE TABLE t (id INT)");

        load("t?strategy=merge&primaryKey=id&incrementalKey=id", "{id: 1}");

        assertThat(spy.takeStatements())
                .filteredOn(sql -> sql.startsWith("MERGE"))
                .singleElement()
                .asString()
                .contains("WHEN MATCHED THEN", "WHEN NOT MATCHED THEN");
    }

    @Test
    void stagingThatACrashLeftIsDroppedOnceItIsOld() throws SQLException {
        String suffix = "_" + "a".repeat(32);
        String running =
                "camel_vertica_stage_" + Instant.now().minusSeconds(3_600).getEpochSecond() + suffix;
        db.execute(
                "CREATE TABLE t (id INT)",
                "CREATE TABLE camel_vertica_stage_1700000000" + suffix + " (id INT)",
                "CREATE TABLE " + running + " (id INT)");

        loadFailure("t?strategy=replace", "[{id: 1}, {id: 'x'}]");

        assertThat(stagingTables()).containsExactly(running);
    }

    private record PlainLoader(Tables postgres) implements Loader {
        @Override
        public Set<Quirk> quirks() {
            return Set.of(Quirk.NO_TEMPORARY_TABLES, Quirk.NARROW_MERGE);
        }

        @Override
        public String createStaging(String table, List<String> columns) {
            return postgres.createTable(table, columns, List.of());
        }

        @Override
        public void replace(String table, BoundSql condition, List<String> columns, String query, LoadSession session)
                throws SQLException {
            session.update(session.sql()
                    .text("WITH deleted AS (DELETE FROM " + table + " WHERE ")
                    .append(condition == null ? session.sql().text("TRUE") : condition)
                    .text(") " + Loader.insertInto(table, columns) + " " + query));
        }
    }
}
