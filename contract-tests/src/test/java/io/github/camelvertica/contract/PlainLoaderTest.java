package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DialectSource;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableWriter;
import io.github.camelvertica.spi.Traits;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.util.Map;
import javax.sql.DataSource;
import org.apache.camel.spi.Registry;
import org.junit.jupiter.api.Test;

/**
 * The strategies on a stand-in for a plainer database: PostgreSQL, used through nothing but a default {@link TableWriter},
 * and with few parameters in a statement.
 */
@OnDatabase(Engine.POSTGRESQL)
class PlainLoaderTest extends LoadStrategyContract {
    private static final int MAX_PARAMETERS = 16;

    @Override
    protected void bindToRegistry(Registry registry) throws Exception {
        super.bindToRegistry(registry);
        Dialect postgres = account.dialect();
        Dialect plain = overriding(
                Dialect.class,
                postgres,
                Map.of(
                        "loader",
                        (Loader) (table, session) -> new TableWriter(table),
                        "traits",
                        new Traits(MAX_PARAMETERS, 10, 100, Traits.Trait.TRANSACTIONS)));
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
    void aMergeNeedsNeitherMergeNorCopy() throws SQLException {
        db.execute("CREATE TABLE t (id INT, v TEXT)", "INSERT INTO t VALUES (1, 'old')");

        request("vertica-load:t?strategy=merge&primaryKey=id", numbered(10, id -> {}));

        assertThat(spy.takeStatements())
                .filteredOn(sql -> sql.matches("(INSERT|UPDATE|MERGE).*"))
                .map(sql -> sql.replaceFirst(" .*?\"(t|camel_vertica_stage).*", " $1"))
                .containsExactly(
                        "INSERT camel_vertica_stage",
                        "INSERT camel_vertica_stage",
                        "INSERT camel_vertica_stage",
                        "UPDATE t",
                        "INSERT t");
        assertJson(db.rows("SELECT COUNT(*), MAX(v) FROM t"), "[[10, 'new']]");
    }
}
