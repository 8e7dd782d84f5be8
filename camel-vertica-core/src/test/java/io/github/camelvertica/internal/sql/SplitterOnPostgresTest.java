package io.github.camelvertica.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.internal.jdbc.Vendors;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** PostgreSQL is the judge: any random script that it accepts gives the same values when we have split it. */
@OnDatabase(Engine.POSTGRESQL)
class SplitterOnPostgresTest {
    private static final Lexicon LEXICON =
            Vendors.ofScheme("postgresql").orElseThrow().dialect().lexicon();

    private final Random random = new Random(1);

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String junk() {
        return any("", "'", "''", "\\", "\\'", ";", "$a", ":#h", "$$", "--", "/*", "*/", "\"", "\n")
                + any("", "'", "\\", ";", "$a", "$t$", "é", "(", "\r");
    }

    private String string() {
        return String.format(any("'%s'", "E'%s'", "e'%s'", "$$%s$$", "$t$%s$t$", "text'%s'"), junk());
    }

    private String gap() {
        return any(" ", "\n", "\r\n", " /*" + junk() + "*/", " --" + junk() + "\n");
    }

    private String statement() {
        return "SELECT " + string() + gap()
                + any("", "'" + junk() + "'", "||" + string(), "a$b", "\"x" + junk() + "\"");
    }

    @Test
    void splitsWhereTheServerDoes(TestDatabase db) throws SQLException {
        int accepted = 0;
        // In this mode the driver leaves the splitting to the server.
        try (Connection connection = DriverManager.getConnection(db.jdbcUrl() + "&preferQueryMode=simple");
                Statement server = connection.createStatement()) {
            server.setEscapeProcessing(false);
            for (int i = 0; i < 1_500; i++) {
                String script = statement() + ";" + gap() + statement();
                List<String> whole;
                try {
                    whole = values(server, script);
                } catch (SQLException malformed) {
                    continue;
                }
                accepted++;
                SqlText scanned = SqlText.scan(script, LEXICON);
                List<List<String>> apart = new ArrayList<>();
                for (SqlText statement : scanned.statements()) {
                    apart.add(values(server, statement.toString()));
                }
                assertThat(apart)
                        .as(script)
                        .isEqualTo(whole.stream().map(List::of).toList());
                assertThat(scanned.has(Token.Type.PLACEHOLDER)).as(script).isFalse();
            }
        }
        assertThat(accepted).isGreaterThan(200);
    }

    private static List<String> values(Statement server, String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        for (boolean more = server.execute(sql); more; more = server.getMoreResults()) {
            ResultSet row = server.getResultSet();
            row.next();
            values.add(row.getString(1));
        }
        return values;
    }
}
