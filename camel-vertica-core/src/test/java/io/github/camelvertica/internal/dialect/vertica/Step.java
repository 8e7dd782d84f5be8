package io.github.camelvertica.internal.dialect.vertica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.RunOptions;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.BoundSql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs SQL with placeholders as an endpoint does, through an account with one connection. */
final class Step implements AutoCloseable {
    final Account account;
    final Database database;

    Step(String url) {
        this(url, RunOptions.defaults("step"));
    }

    Step(String url, RunOptions options) {
        account = new Account(url);
        account.setMaximumPoolSize(1);
        account.setConnectionTimeout(Duration.ofSeconds(5));
        database = new Database(account, options);
    }

    /** The first column of a query, as a select or a lookup reads it. */
    List<Object> column(String sql, Object... values) {
        return rows(sql, values).stream().map(row -> row.valueAt(0)).toList();
    }

    List<Row> rows(String sql, Object... values) {
        return database.run(Intent.SINGLE, session -> {
            try (Execution execution = session.query(bind(sql, Value::toCompare, session, values))) {
                return execution.allRows();
            }
        });
    }

    /** The first value of a query that reaches the server as it was written. */
    Object executed(String sql) {
        return database.run(Intent.SINGLE, session -> {
            try (Execution execution = session.execute(session.sql().text(sql))) {
                return execution.allRows().get(0).valueAt(0);
            }
        });
    }

    long update(String sql, Object... values) {
        return database.run(Intent.SINGLE, session -> session.update(bind(sql, Value::toWrite, session, values)));
    }

    /** One batch, with a row for each value of the statement's only placeholder. The values must give one text. */
    long batch(String sql, Object... values) {
        return database.run(Intent.TRANSACTION, session -> {
            List<BoundSql> batch = new ArrayList<>();
            for (Object value : values) {
                batch.add(bind(sql, Value::toWrite, session, value));
            }
            assertThat(batch).allMatch(batch.get(0)::hasSameTextAs);
            return session.updateAll(batch);
        });
    }

    StatementException failure(String query) {
        StatementException failure = catchThrowableOfType(StatementException.class, () -> rows(query));
        assertThat(failure).as("the failure of %s", query).isNotNull();
        return failure;
    }

    private static BoundSql bind(String sql, TypedSql.Converter converter, Session session, Object... values)
            throws SQLException {
        SqlTemplate template =
                new SqlTemplate(SqlText.scan(sql, session.dialect().lexicon()));
        TypedSql typed = TypedSql.describe(template, converter, session);
        Argument[] arguments = new Argument[values.length];
        Arrays.setAll(arguments, i -> converter.convert(typed.types().get(i), values[i]));
        return typed.write(arguments, session.sql());
    }

    @Override
    public void close() {
        account.close();
    }
}
